"""Reads and writes the data folder's JSON files, each of which says what format it has."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from hangtime.core.base.validation import BAD_JSON
from hangtime.system.disk import Unreadable, make_folder, read_whole, write_whole
from hangtime.system.problem import Problem

T = TypeVar("T")


class DamagedFile(Problem):
    """A table sets such a file aside, and goes on without it."""


class _Versioned(msgspec.Struct):
    format: int = 1


def format_of(data: bytes) -> int:
    return msgspec.json.decode(data, type=_Versioned).format


def decode(path: Path, data: bytes, kind: type[T], known_format: int) -> T:
    """The format is looked at first, so that a later release's file is not taken for damage."""
    if (found := format_of(data)) > known_format:
        raise newer(path, found, known_format)
    return msgspec.json.decode(data, type=kind)


def newer(path: Path, found: int, known: int) -> Problem:
    return Problem(
        f"{path} has format {found}, and this Hangtime knows format {known}. "
        "Upgrade Hangtime, or use another --data-dir."
    )


def unreadable(path: Path, error: OSError) -> Problem:
    return Problem(f"Can't read {path} ({error.strerror}). Use the account that runs the table.")


def read_private(path: Path, kind: type[T], if_damaged: str, known_format: int = 1) -> T | None:
    """One of the small files, such as those that hold logins. None if it is not there."""
    try:
        return decode(path, read_whole(path), kind, known_format)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (*BAD_JSON, Unreadable) as error:
        raise DamagedFile(f"{path} is damaged ({error}). {if_damaged}") from None
    except OSError as error:
        raise unreadable(path, error) from None


def write_private(path: Path, data: bytes) -> None:
    with suppress(OSError):
        if path.read_bytes() == data:
            return  # which spares the memory card
    make_folder(path.parent)
    write_whole(path, data)
