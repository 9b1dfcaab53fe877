"""How trouble reaches the user: as a `Problem` that ends a command, or as a fault in the state."""

from collections.abc import Callable

# Takes a fault's code and its message, or None when the fault has cleared.
SetFault = Callable[[str, str | None], None]


class Problem(Exception):
    """Its message names the cause and the fix, and is shown as it is, with no traceback."""
