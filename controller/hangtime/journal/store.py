"""The journal as its one writer has it: opened when needed, and replaced when damaged."""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from hangtime.core.reports import Summary
from hangtime.core.season.fixtures import Played
from hangtime.journal import database
from hangtime.journal.database import Damaged, Stored, noticing_damage
from hangtime.journal.salvage import salvage
from hangtime.problem import Problem

T = TypeVar("T")


class Store:
    """For one thread. Every call blocks, and raises `Problem` if the disk fails it."""

    def __init__(self, data_dir: Path, on_damage: Callable[[str], None]) -> None:
        self._path = data_dir / database.NAME
        self._on_damage = on_damage
        self._link: sqlite3.Connection | None = None
        self._inode = 0
        self._known: set[str] = set()  # games that are in this very file as the table has had them

    def write(self, changes: Sequence[tuple[Stored, int]], game_on: str | None) -> None:
        """Each game comes with the index of its first record that has changed."""

        def write(link: sqlite3.Connection) -> None:
            with link:
                for stored, first in changes:
                    database.write_game(link, stored, first * (stored.match.id in self._known))
                database.write_game_on(link, game_on)
            self._known.update(stored.match.id for stored, _ in changes)

        self._use(write)

    def take_up(self, game_id: str) -> Stored | None:
        """Read a game that may be played on."""
        if stored := self.read(game_id):
            self._known.add(game_id)
        return stored

    def read(self, game_id: str) -> Stored | None:
        return self._use(lambda link: database.read_game(link, game_id))

    def game_on(self) -> Stored | None:
        game_id = self._use(database.game_on)
        return self.take_up(game_id) if game_id else None

    def unfinished(self, limit: int) -> list[str]:
        return self._use(lambda link: database.unfinished(link, limit))

    def games(self, before: str | None, limit: int) -> list[Summary] | None:
        return self._use(lambda link: database.list_games(link, before, limit))

    def league_games(self) -> list[Played]:
        return self._use(database.league_games)

    def close(self) -> None:
        with self._naming_the_journal():
            try:
                self._leave_if_moved()
            finally:
                self._drop_link()

    def _use(self, work: Callable[[sqlite3.Connection], T]) -> T:
        with self._naming_the_journal():
            try:
                with noticing_damage():
                    return work(self._open())
            except Damaged as damage:
                self._drop_link()
                aside, copied = salvage(self._path)
                self._on_damage(
                    f"The journal was damaged ({damage}), and is set aside as {aside}. "
                    f"Games recovered from it: {copied}. If any is missing, restore a backup."
                )
                return work(self._open())

    @contextmanager
    def _naming_the_journal(self) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise Problem(
                f"Can't use the journal {self._path}: {cause}. "
                "Make room on the disk, mend its permissions, or change --data-dir."
            ) from None

    def _open(self) -> sqlite3.Connection:
        self._leave_if_moved()
        if not self._link:
            self._link = database.open_to_write(self._path)
            self._inode = self._path.stat().st_ino
        return self._link

    def _leave_if_moved(self) -> None:
        """On closing a file that was moved, replaced or deleted, SQLite leaves its log behind:
        lost to the old file, and taken by any new one for its own."""
        if not self._link or (self._path.exists() and self._path.stat().st_ino == self._inode):
            return
        busy = False
        try:
            busy, _, _ = self._link.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error:  # the log still has the old file's latest commands
            with suppress(FileNotFoundError):
                Path(f"{self._path}-wal").rename(f"{self._path}-wal-of-moved")
        if busy:
            raise Problem(
                f"The journal {self._path} was moved while another program was reading it. "
                "Close that program."
            )
        self._drop_link()
        # While a reader has it open, the log's index would give a new file the old one's length.
        Path(f"{self._path}-shm").unlink(missing_ok=True)

    def _drop_link(self) -> None:
        if self._link:
            self._link.close()
        self._link = None
        self._known.clear()
