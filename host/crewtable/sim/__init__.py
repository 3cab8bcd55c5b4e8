"""The virtual table: the unchanged firmware against simulated parts."""
