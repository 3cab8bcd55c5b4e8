"""Everyone on the computer."""
