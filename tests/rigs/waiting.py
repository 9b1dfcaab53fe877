"""Waits for a condition, and says which one if it never holds."""

import asyncio
import inspect
import linecache
import time


def until(condition, seconds=20, poll_s=0.005):
    """Returns the condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, _in_vain(seconds)
        time.sleep(poll_s)
    return value


async def eventually(condition, seconds=20):
    """`until` for a test on an event loop, which must keep turning."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, _in_vain(seconds)
        await asyncio.sleep(0.005)
    return value


def _in_vain(seconds):
    """The call's text and place, and the caller's texts and numbers, which it may depend on."""
    caller = inspect.currentframe().f_back.f_back
    file, _, function, _, _ = info = inspect.getframeinfo(caller)
    first, last = info.positions.lineno, info.positions.end_lineno
    text = " ".join(line.strip() for line in linecache.getlines(file)[first - 1 : last])
    values = [f"{k}={v!r:.80}" for k, v in caller.f_locals.items() if isinstance(v, str | int)]
    place = f"{file}:{first} in {function}({', '.join(values)})"
    return f"Waited {seconds} s in vain for `{text}` at {place}"
