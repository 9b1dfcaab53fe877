"""Ties a log to its own journal, because SQLite would apply any log to any file.

Each commit writes a stamp: a count, a random mark, and the mark that it replaces. So a file's own
log has that file's mark in it, however much of the log has reached the file.
"""

import re
import secrets
import sqlite3
from typing import NamedTuple

from hangtime.journal.damage import Damaged

_PATTERN = re.compile(rb"hangtime stamp (\d{3}) (\d{12}) ([0-9a-f]{16}) ([0-9a-f]{16})")
NO_MARK = "0" * 16  # that of a journal of format 1


class Stamp(NamedTuple):
    format: int
    commits: int
    mark: str
    follows: str

    def __str__(self) -> str:
        # Of one length, so that SQLite overwrites the last one and leaves none of it on the page.
        return f"hangtime stamp {self.format:03} {self.commits:012} {self.mark} {self.follows}"


def blank(version: int) -> Stamp:
    return Stamp(version, 0, NO_MARK, NO_MARK)


def found_in(data: bytes) -> list[Stamp]:
    return [
        Stamp(int(version), int(commits), mark.decode(), follows.decode())
        for version, commits, mark, follows in _PATTERN.findall(data)
    ]


def read(link: sqlite3.Connection) -> Stamp | None:
    """None if the file has none, or none that can be made out."""
    if not link.execute("SELECT 1 FROM sqlite_master WHERE name = 'stamp'").fetchone():
        return None
    row = link.execute("SELECT CAST(text AS BLOB) FROM stamp").fetchone()
    return next(iter(found_in((row and row[0]) or b"")), None)


def renew(link: sqlite3.Connection) -> None:
    """Within the caller's transaction."""
    if not (last := read(link)):
        raise Damaged("its stamp can't be read")
    stamp = Stamp(last.format, last.commits + 1, secrets.token_hex(8), last.mark)
    link.execute("UPDATE stamp SET text = ?", (str(stamp),))
