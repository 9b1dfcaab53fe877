"""The data folder's small files, which hold secrets."""

from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

from hangtime.disk import write_whole
from hangtime.problem import Problem

T = TypeVar("T")


def read_stored(path: Path, kind: type[T], if_damaged: str) -> T | None:
    try:
        return msgspec.json.decode(path.read_bytes(), type=kind)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Problem(
            f"Can't read {path} ({error.strerror}). Use the account that runs the table."
        ) from None
    except msgspec.DecodeError as error:
        raise Problem(
            f"{path} is damaged, or from a newer Hangtime ({error}). {if_damaged}"
        ) from None


def write_private(path: Path, data: bytes) -> None:
    with suppress(OSError):
        if path.read_bytes() == data:
            return  # which spares the memory card
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    write_whole(path, data)
