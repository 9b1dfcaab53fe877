"""Logging that suits journald, and that can't hold up the daemon if its reader stalls."""

import logging
import os
import queue
import threading
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

MOST_WAITING = 1000
REMEMBERED = 200
LONGEST_REMEMBERED = 2000
_PRIORITIES = {logging.INFO: 6, logging.WARNING: 4}

# The time, the level and the text of the latest records, for the doctor's report.
recent: deque[tuple[float, int, str]] = deque(maxlen=REMEMBERED)


def to_stderr(level: int, text: str) -> None:
    """One line for each record. journald adds the time, and reads the priority from a prefix."""
    in_journal = "JOURNAL_STREAM" in os.environ and not os.isatty(2)
    prefix = f"<{_PRIORITIES.get(level, 3)}>" if in_journal else ""
    lines = "".join(f"{prefix}{line}\n" for line in text.splitlines())
    with suppress(OSError):
        os.write(2, lines.encode(errors="replace"))


def _shortened(text: str) -> str:
    """A traceback ends with its cause. Lines stay whole, as half a secret can't be found."""
    if len(text) <= LONGEST_REMEMBERED:
        return text
    return "...\n" + text[-LONGEST_REMEMBERED:].partition("\n")[2]


@contextmanager
def logging_to(write: Callable[[int, str], None]) -> Iterator[None]:
    waiting: queue.Queue[tuple[int, str] | None] = queue.Queue(MOST_WAITING)

    class Handler(logging.Handler):
        def emit(self, record: logging.LogRecord) -> None:
            text = self.format(record)
            recent.append((record.created, record.levelno, _shortened(text)))
            with suppress(queue.Full):
                waiting.put_nowait((record.levelno, text))

    def drain() -> None:
        for level, text in iter(waiting.get, None):
            write(level, text)

    logging.basicConfig(handlers=[Handler()], format="%(message)s", level=logging.INFO, force=True)
    logging.getLogger("aiohttp").setLevel(logging.CRITICAL)  # a bad request is the sender's trouble
    writer = threading.Thread(target=drain, daemon=True)
    writer.start()
    try:
        yield
    finally:
        with suppress(queue.Full):
            waiting.put_nowait(None)
        writer.join(1)
