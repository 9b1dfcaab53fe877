"""Waits for a condition, and says which one if it never holds."""

import inspect
import linecache
import time


def until(condition, seconds=20, poll_s=0.005):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        if time.monotonic() >= deadline:
            call = _described(inspect.currentframe().f_back)
            raise AssertionError(f"Waited {seconds} s in vain for {call}")
        time.sleep(poll_s)
    return value


def _described(caller):
    """The call's text and place, and the caller's texts and numbers, which it may depend on."""
    file, _, function, _, _ = info = inspect.getframeinfo(caller)
    first, last = info.positions.lineno, info.positions.end_lineno
    text = " ".join(line.strip() for line in linecache.getlines(file)[first - 1 : last])
    values = [f"{k}={v!r:.80}" for k, v in caller.f_locals.items() if isinstance(v, str | int)]
    return f"`{text}` at {file}:{first} in {function}({', '.join(values)})"
