"""Changing a file so that a power cut leaves the old one or the new. Every call blocks."""

import os
import tempfile
from pathlib import Path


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
    folder = os.open(target.parent, os.O_RDONLY)
    try:
        os.fsync(folder)  # else a power cut could undo the renaming
    finally:
        os.close(folder)
