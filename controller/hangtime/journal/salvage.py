"""What becomes of a damaged journal: its sound games are copied out, and it is set aside."""

import itertools
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from hangtime.journal import database
from hangtime.journal.database import Damaged, noticing_damage

# A database's log holds its latest commands. It is moved first, as SQLite deletes a stray one.
_ENDINGS = ("-wal", "-shm", "-journal", "")


def salvage(path: Path) -> tuple[Path, int]:
    """Returns where the damaged file now is, and how many games its successor has.

    The file stays until its successor is whole, so after a power cut the work begins again.
    """
    draft = path.with_stem(f"{path.stem}-draft")
    _remove(draft)
    try:
        with (
            closing(database.connect(path, "ro")) as old,
            closing(database.open_to_write(draft)) as new,
        ):
            with new:
                copied = _copy(old, new)
            new.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # closing would not report a full disk
        names = (path.with_stem(f"{path.stem}-damaged-{n}") for n in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        for ending in _ENDINGS:
            with suppress(FileNotFoundError):
                Path(f"{path}{ending}").rename(f"{aside}{ending}")
        draft.rename(path)
    finally:
        _remove(draft)
    return aside, copied


def _copy(old: sqlite3.Connection, new: sqlite3.Connection) -> int:
    ids, game_on, copied = [], None, 0
    with _if_readable():
        old.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that was cut short
        for (game_id,) in old.execute("SELECT id FROM games ORDER BY number"):
            ids.append(game_id)
    for game_id in dict.fromkeys(ids):
        stored = None
        with _if_readable():
            stored = database.read_game(old, game_id)
        if stored:
            database.write_game(new, stored, 0)
            copied += 1
    with _if_readable():
        game_on = database.game_on(old)
    database.write_game_on(new, game_on)
    return copied


@contextmanager
def _if_readable() -> Iterator[None]:
    with suppress(Damaged, sqlite3.Error), noticing_damage():
        yield


def _remove(path: Path) -> None:
    for ending in _ENDINGS:
        Path(f"{path}{ending}").unlink(missing_ok=True)
