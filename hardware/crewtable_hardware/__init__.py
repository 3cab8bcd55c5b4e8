"""Turns a profile into all that a builder needs: circuit, parts list, drawings and enclosures."""
