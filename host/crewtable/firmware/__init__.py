"""Turns the firmware's sources into the files that go on a board's flash."""
