"""From power-on to a running table, and the way back after a crash."""
