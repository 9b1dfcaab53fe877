"""What `controller/install` runs. It starts before Hangtime is there, on the standard library."""


class Failure(Exception):
    """Its message gives the cause and the fix."""
