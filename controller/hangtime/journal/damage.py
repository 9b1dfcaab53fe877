"""Tells a damaged file from a disk that is failing."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import msgspec

from hangtime.system.disk import Unreadable

_IN_THE_FILE = (
    *(sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR),
    *(sqlite3.SQLITE_CONSTRAINT, sqlite3.SQLITE_MISMATCH, sqlite3.SQLITE_TOOBIG),
)


class Damaged(Exception):
    pass


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Raises `Damaged` if the fault is in the file. Other errors are the disk's, and pass."""
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError, Unreadable) as error:
        raise Damaged(str(error)) from None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _IN_THE_FILE:
            raise Damaged(str(error)) from None
        raise


@contextmanager
def unless_damaged() -> Iterator[None]:
    with suppress(Damaged), noticing_damage():
        yield
