"""Everyone at the table."""
