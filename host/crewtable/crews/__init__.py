"""The crews at a family's table: their names, seats and campaigns."""
