"""The loop, the user interface, and the context in which a game runs."""
