"""Where the leagues' files are, and whether any has changed. Every call blocks."""

import os
from contextlib import suppress
from fnmatch import fnmatchcase
from pathlib import Path

from hangtime.system.problem import Problem

Stamp = list[tuple[str, int, int, int]]


def path_of(data_dir: Path, league_id: str) -> Path:
    return data_dir / f"league-{league_id}.json"


def files(data_dir: Path) -> dict[str, Path]:
    """By the leagues' ids."""
    try:
        names = sorted(os.listdir(data_dir))  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise unreadable(data_dir, error) from None
    ours = (name for name in names if fnmatchcase(name, f"league-{'[0-9a-f]' * 6}.json"))
    return {name.removeprefix("league-").removesuffix(".json"): data_dir / name for name in ours}


def stamp(data_dir: Path) -> Stamp:
    """It differs once a league has been written, removed, or given another owner or mode."""
    stamps = []
    for league_id, path in files(data_dir).items():
        with suppress(OSError):  # it has just been removed
            status = path.lstat()
            stamps.append((league_id, status.st_ino, status.st_size, status.st_ctime_ns))
    return stamps


def unreadable(path: Path, error: OSError) -> Problem:
    return Problem(f"Can't read {path} ({error.strerror}). Use the account that runs the table.")
