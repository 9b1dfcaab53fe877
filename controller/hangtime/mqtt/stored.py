"""The data folder's small files, which hold secrets."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

import msgspec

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
    """Only its owner can read the file, and a power cut meanwhile leaves the old one or the new."""
    with suppress(OSError):
        if path.read_bytes() == data:
            return  # which spares the memory card
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    parent = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(parent)  # else a power cut could undo the renaming, and pair a revoked phone again
    finally:
        os.close(parent)
