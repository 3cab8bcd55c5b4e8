"""What the host needs for any trick game: records, verdicts, stories and simulated players."""
