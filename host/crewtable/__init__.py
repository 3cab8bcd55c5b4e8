"""The computer's side of crewtable."""
