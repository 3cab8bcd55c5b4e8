"""Solstice on the host: records, verdicts, stories, and players for the virtual table."""
