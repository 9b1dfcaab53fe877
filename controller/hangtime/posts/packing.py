"""Puts a site's files into a folder or a zip file.

Beside them goes a list of their checksums. A later publishing changes only the files that it lists,
and only while they are as they were written, so it can destroy nothing of the user's.
"""

import os
import re
import tempfile
import time
import zipfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import BinaryIO, Literal

import msgspec
from msgspec import Struct

from hangtime.core.base.validation import BAD_JSON
from hangtime.posts.site import Files
from hangtime.system import disk
from hangtime.system.problem import Problem

LIST = "hangtime-site.json"
_OUR_KIND = re.compile(r"(games/)?[a-z0-9-]+\.(html|css|png)")


class _List(Struct, frozen=True):
    format: Literal[1]
    files: dict[str, list[str]]  # a file has two checksums while it is being replaced


def write_zip(files: Files, out: BinaryIO) -> None:
    """`out` may be a pipe."""
    sums = {}
    with zipfile.ZipFile(out, "w") as zipped:

        def add(name: str, data: bytes) -> None:
            entry = zipfile.ZipInfo(name, max(time.localtime()[:6], (1980, 1, 1, 0, 0, 0)))
            entry.external_attr = 0o100644 << 16  # a web server must be able to read it
            zipped.writestr(entry, data, zipfile.ZIP_DEFLATED)

        for name, data in files:
            add(name, data)
            sums[name] = [_sum(data)]
        add(LIST, msgspec.json.encode(_List(1, sums)))


def write_folder(files: Files, folder: Path) -> None:
    """Raises `Problem`. An earlier site stays as it is until the whole of the new one is made."""
    try:
        if not folder.is_dir():
            folder.mkdir(parents=True)
            _hand_over(folder)
        with disk.locked(folder), tempfile.TemporaryDirectory(prefix=".", dir=folder) as drafts:
            _replace(files, folder, Path(drafts))
    except FileExistsError as error:
        raise Problem(
            f"{error.filename} is a file, where the site needs a folder. "
            "Move it away, or choose another folder."
        ) from None
    except OSError as error:
        raise Problem(
            f"Can't write the site to {folder} ({error.strerror}). Choose another folder, "
            "or make room if the disk is full."
        ) from None


def _replace(files: Files, folder: Path, drafts: Path) -> None:
    old, new = _listed(folder), {}
    (drafts / "games").mkdir()
    for name, data in files:
        if os.path.lexists(path := folder / name) and not _is_ours(path, old.get(name, [])):
            raise _in_the_way(path)
        (drafts / name).write_bytes(data)
        new[name] = [_sum(data)]
    if any("/" in name for name in new) and not (folder / "games").is_dir():
        (folder / "games").mkdir()
        _hand_over(folder / "games")

    def put(name: str) -> None:
        (drafts / name).replace(folder / name)
        _hand_over(folder / name)

    def put_list(sums: dict[str, list[str]]) -> None:
        (drafts / LIST).write_bytes(msgspec.json.encode(_List(1, sums)))
        put(LIST)

    # If this is cut short, the next publishing still knows the files of both sites.
    put_list({name: old.get(name, []) + new.get(name, []) for name in old | new})
    for name in new:
        put(name)
    for name in old.keys() - new.keys():
        if _is_ours(folder / name, old[name]):
            (folder / name).unlink()
    put_list(new)


def _listed(folder: Path) -> dict[str, list[str]]:
    try:
        listed = msgspec.json.decode((folder / LIST).read_bytes(), type=_List).files
    except FileNotFoundError:
        return {}
    except BAD_JSON:
        raise _in_the_way(folder / LIST) from None
    return {name: sums for name, sums in listed.items() if _OUR_KIND.fullmatch(name)}


def _is_ours(path: Path, sums: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _sum(path.read_bytes()) in sums


def _in_the_way(path: Path) -> Problem:
    return Problem(
        f"{path} is in the site's way. Hangtime did not write it, or it has been changed since. "
        "Move it away, or choose another folder. Nothing has been published."
    )


def _hand_over(path: Path) -> None:
    with suppress(OSError):  # a memory stick's files have no owners
        disk.hand_over(path.parent, path)


def _sum(data: bytes) -> str:
    return sha256(data).hexdigest()
