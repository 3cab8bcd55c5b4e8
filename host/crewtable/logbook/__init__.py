"""The logbook on the computer: its file, what it adds up to, export and import."""
