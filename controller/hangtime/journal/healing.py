"""Replaces a damaged journal with a repaired one. The damaged files are kept, with a note."""

import itertools
from contextlib import suppress
from pathlib import Path

from hangtime.journal import database
from hangtime.journal.copies import Copies
from hangtime.journal.damage import Damaged
from hangtime.journal.salvage import Salvage
from hangtime.system import disk

_READY = ".healed"  # the ending of a successor that is whole, and waits for its place


def heal(path: Path, damage: Damaged) -> str:
    """Returns what the user must be told. The old files stay until their successor is whole."""
    aside, copies = _free_name(path), Copies(path.parent)
    salvage = Salvage(path, copies)
    head = f"The journal was damaged ({damage}), and what was left of it is kept as {aside}."
    with database.drafting(aside.with_suffix(_READY)) as new:
        salvage.copy_into(new)
        disk.write_whole(aside.with_suffix(".txt"), f"{head} {salvage.account(None)}\n".encode())
    _swap(path, aside)
    for game_id, revision in salvage.bad_copies:
        copies.set_aside(game_id, revision)
    return f"{head} {salvage.account()}"


def finish_healing(path: Path) -> str | None:
    """After a power cut in the midst of `heal`. Returns what the user must be told, if anything."""
    for ready in path.parent.glob(f"{path.stem}-damaged-*{_READY}"):
        _swap(path, aside := ready.with_suffix(path.suffix))
        return f"The journal was damaged. {aside.with_suffix('.txt')} says what was recovered."
    return None


def set_log_aside(path: Path) -> Path:
    aside = disk.set_aside(database.log_of(path), "stale")
    Path(f"{path}-shm").unlink(missing_ok=True)
    return aside


def _free_name(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in itertools.count(1))
    return next(
        name for name in names if not any(Path(f"{name}{e}").exists() for e in database.ENDINGS)
    )


def _swap(path: Path, aside: Path) -> None:
    if not path.exists() and not aside.exists():
        aside.touch(mode=0o600)  # so that no later note takes this one's name
    for ending in database.ENDINGS:
        with suppress(FileNotFoundError):
            disk.move(Path(f"{path}{ending}"), Path(f"{aside}{ending}"))
    disk.move(aside.with_suffix(_READY), path)
