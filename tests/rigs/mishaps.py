"""A date that jumps and a disk that hangs, for a live table that is yet to be launched."""

from pathlib import Path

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
    """Returns a function that moves it by an offset, such as "+3y"."""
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
