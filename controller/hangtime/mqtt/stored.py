"""The data folder's small files, which hold secrets."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from hangtime.system.disk import Unreadable, make_folder, read_whole, write_whole
from hangtime.system.problem import Problem

T = TypeVar("T")

FORMAT = 1


class DamagedFile(Problem):
    """A table sets such a file aside, and goes on without it."""


class _Versioned(msgspec.Struct):
    format: int = FORMAT


def read_stored(path: Path, kind: type[T], if_damaged: str) -> T | None:
    try:
        data = read_whole(path)
        if (version := msgspec.json.decode(data, type=_Versioned).format) > FORMAT:
            raise Problem(
                f"{path} has format {version}, and this Hangtime knows format {FORMAT}. "
                "Upgrade Hangtime, or move the file away."
            )
        return msgspec.json.decode(data, type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError, Unreadable) as error:
        raise DamagedFile(f"{path} is damaged ({error}). {if_damaged}") from None
    except OSError as error:
        raise Problem(
            f"Can't read {path} ({error.strerror}). Use the account that runs the table."
        ) from None


def write_private(path: Path, data: bytes) -> None:
    with suppress(OSError):
        if path.read_bytes() == data:
            return  # which spares the memory card
    make_folder(path.parent)
    write_whole(path, data)
