"""What players press, see and hear."""
