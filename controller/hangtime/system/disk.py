"""Changing a file so that a power cut leaves the old one or the new. Every call blocks."""

import errno
import itertools
import os
import tempfile
from pathlib import Path


class Unreadable(Exception):
    """The card can't read a sector of the file, so trying again won't help."""


def read_whole(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        if error.errno in (errno.EIO, errno.EBADMSG, errno.EUCLEAN):
            raise Unreadable(f"{path.name}: {error.strerror}") from None
        raise


def write_whole(path: Path, data: bytes, owned_like: Path | None = None) -> None:
    """Only its owner can read the file."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder, path.name)
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT, 0o600), "wb") as file:
            if owned_like:
                owner = owned_like.stat()
                os.fchown(file.fileno(), owner.st_uid, owner.st_gid)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)


def move(source: Path, target: Path) -> None:
    source.replace(target)
    _flush(target.parent)


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Returns its new name, such as `phones.json.damaged-1`, which no earlier one had."""
    names = (Path(f"{path}.{why}-{number}") for number in itertools.count(1))
    move(path, aside := next(name for name in names if not name.exists()))
    return aside


def make_folder(path: Path) -> None:
    """Only its owner can enter it."""
    if not path.is_dir():
        path.mkdir(mode=0o700, parents=True, exist_ok=True)
        _flush(path.parent)


def _flush(path: Path) -> None:
    """Else a power cut could undo a change to the folder's list of names."""
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
