"""Measurements for `crewtable doctor`, which runs them from the REPL and draws the conclusions."""
