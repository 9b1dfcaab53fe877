"""A date that jumps, a disk that hangs or has no room, and name look-ups that never end."""

import os
import resource
from contextlib import contextmanager, suppress
from pathlib import Path

from tests.rigs.waiting import until

FAKETIME = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)
# Each of SQLite's statements waits for as long as the file "hang" is there.
HANGING_DISK = """
import os, sqlite3, time
def hang(_):
    while os.path.exists("hang"):
        time.sleep(0.01)
def connect(*args, connect=sqlite3.connect, **options):
    link = connect(*args, **options)
    link.set_trace_callback(hang)
    return link
sqlite3.connect = connect
"""
# libfaketime 0.9.10 makes Python's own sleep fail.
_SLEEP = """
import select, time
time.sleep = lambda seconds: select.select([], [], [], seconds)
"""


def fake_the_date(live, patch=""):
    """Before the launch. Returns a function that moves it by an offset, such as "+3y"."""
    date = live.folder / "date"
    live.cli.env |= {
        "LD_PRELOAD": str(FAKETIME),
        "FAKETIME_TIMESTAMP_FILE": str(date),
        "FAKETIME_NO_CACHE": "1",
        "FAKETIME_DONT_FAKE_MONOTONIC": "1",
        "FAKETIME_FORCE_MONOTONIC_FIX": "0",  # or a thread that waits for the GIL spins
    }

    def set_date(offset):
        date.with_suffix(".new").write_text(offset)
        date.with_suffix(".new").replace(date)

    set_date("+0")
    live.cli.patch_python(_SLEEP + patch)
    return set_date


@contextmanager
def no_room():
    """The kernel lets this process add nothing to any file."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def hung_look_up(live, *options):
    """Launches the table, and holds it in its first look-up of a name.

    The C library reads this file before it asks anyone, and a pipe keeps its reader waiting.
    """
    os.mkfifo(pipe := live.folder / "host.conf")
    live.cli.env["RESOLV_HOST_CONF"] = str(pipe)
    live.launch(*options)

    def open_once_it_is_read():
        with suppress(OSError):
            return os.fdopen(os.open(pipe, os.O_WRONLY | os.O_NONBLOCK), "wb")

    with until(open_once_it_is_read):
        yield
