"""The checks of `doctor` on the table's own screen. It runs in place of the table."""
