"""What the latency group runs: timed play, and the baseline's firmware."""
