"""The rules of The Crew."""
