"""What a host can call by name. Each module has `answer(requests, argument)`.

That returns bytes, or yields a long reply in parts.
"""
