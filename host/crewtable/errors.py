"""The one kind of failure that users see as a message, never as a traceback."""


class CrewtableError(Exception):
    """Its text names the cause and, where there is one, the fix."""
