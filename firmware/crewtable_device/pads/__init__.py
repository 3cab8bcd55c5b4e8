"""The pads: which field is on when, and what lies on each."""
