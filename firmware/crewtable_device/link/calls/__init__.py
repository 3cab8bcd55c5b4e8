"""What a host can call by name. Each module has `answer(requests, argument)`."""
