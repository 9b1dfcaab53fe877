"""Changes a file so that a power cut leaves the old one or the new."""

import os
from pathlib import Path


def read(path: Path) -> bytes | None:
    return path.read_bytes() if path.exists() else None


def write(path: Path, data: bytes, mode: int = 0o644) -> None:
    if read(path) == data:
        return
    draft = _draft_of(path)
    try:
        with os.fdopen(os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def link(path: Path, target: Path) -> None:
    draft = _draft_of(path)
    draft.symlink_to(target)
    _put_in_place(draft, path)


def _draft_of(path: Path) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.hangtime-new")
    draft.unlink(missing_ok=True)
    return draft


def _put_in_place(draft: Path, path: Path) -> None:
    draft.replace(path)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)
