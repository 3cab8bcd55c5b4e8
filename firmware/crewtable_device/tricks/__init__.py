"""The dialogue that trick games share: seating, dealing, playing, passing and the result."""
