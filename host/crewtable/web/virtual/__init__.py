"""The playable virtual table."""
