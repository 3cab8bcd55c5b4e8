"""What the latency and deal groups run: timed people, and the baseline's firmware."""
