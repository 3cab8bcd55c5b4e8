"""Trick taking with four colours and a suit of trumps. It knows no mission and no game."""
