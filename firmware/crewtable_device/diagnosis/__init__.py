"""Measurements of the parts, for the self-test and for `crewtable doctor` at the REPL."""
