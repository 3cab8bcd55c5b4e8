"""The serial link to a host."""
