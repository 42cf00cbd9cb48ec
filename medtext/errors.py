class CurbsideError(Exception):
    """A failure whose message is written for the user, and holds no question text or credential."""
