"""Everything that goes over the serial port: the link to the firmware, and the REPL."""
