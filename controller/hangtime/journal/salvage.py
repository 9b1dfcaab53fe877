"""Recovers the latest version of each game, from a damaged journal and the second copies."""

import shutil
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, closing, suppress
from functools import lru_cache
from pathlib import Path
from tempfile import TemporaryDirectory
from zlib import crc32

from hangtime.core.base.football import Team
from hangtime.core.base.text import printable
from hangtime.journal import checks, database, games, stamps
from hangtime.journal.copies import Copies, Copy
from hangtime.journal.damage import Damaged, unless_damaged

MOST_NAMED = 10
LONGEST_FIXED = 32_000  # bytes. The work grows with the square of the length


class Salvage:
    """It only reads. After `copy_into`, `account` says what came of it."""

    def __init__(self, path: Path, copies: Copies) -> None:
        self.bad_copies: list[tuple[str, int]] = []  # each a game's id and revision
        self._path = path
        self._copies = copies
        self._numbers: dict[int, str] = {}  # of the games that have been recovered
        self._names: dict[str, str] = {}  # of the games that are known to have been there
        self._lost: list[str] = []
        self._behind: list[str] = []
        self._is_listed = False  # the old journal's list of games could be read to its end
        self._has_every_commit = not database.has_log(path)  # the first source does

    def copy_into(self, new: sqlite3.Connection) -> None:
        with ExitStack() as stack:
            sources = self._open_sources(stack)
            listed = self._list(sources)
            on = self._game_on(sources)
            displaced, in_play = [], []
            for game_id in dict.fromkeys([*listed, *self._copies.revisions]):
                if not (found := self._latest(game_id, sources, listed.get(game_id, []), on)):
                    self._lost.append(game_id)
                elif found.number in self._numbers:  # a journal from elsewhere has its place
                    displaced.append(found)
                else:
                    self._add(new, found, found.number)
                if found and found.in_play:
                    in_play.append((found.number, game_id))
        for found in sorted(displaced, key=lambda each: each.number):
            self._add(new, found, max(self._numbers) + 1)
        # A row whose id was spoiled is no loss if its game is back under the right one.
        self._lost = [
            game_id
            for game_id in self._lost
            if not any(number in self._numbers for number in listed.get(game_id, []))
            or game_id in self._copies.revisions
        ]
        if in_play and all(game_id != on for _, game_id in in_play):
            on = max(in_play)[1]
        games.write_game_on(new, on if on in self._numbers.values() else None)

    @property
    def has_losses(self) -> bool:
        return bool(self._lost) or self._is_unsure

    @property
    def _is_unsure(self) -> bool:
        """Games are numbered from 1, so a gap shows that one had no second copy."""
        return not self._is_listed and len(self._numbers) < max(self._numbers, default=1)

    def account(self, most_named: int | None = MOST_NAMED) -> str:
        def named(ids: list[str]) -> str:
            names = [self._names.get(each) or printable(each, 64) for each in ids[:most_named]]
            more = len(ids) - len(names)
            return "; ".join(names) + (f"; and {more} more" if more else "")

        said = [f"Games recovered: {len(self._numbers)}."]
        if self._behind:
            said.append(f"The latest commands may be missing from {named(self._behind)}.")
        if self._lost:
            said.append(f"Lost: {named(self._lost)}.")
        if self._is_unsure:
            said.append("Its list of games can't be read, so others may be lost.")
        if self.has_losses:
            said.append("Restore a backup, or enter the results again.")
        else:
            said.append("Check the score." if self._behind else "None is lost.")
        return " ".join(said)

    def _open_sources(self, stack: ExitStack) -> list[sqlite3.Connection]:
        """The journal with its log, and without."""
        path, sources, log = self._path, [], None
        with unless_damaged():
            log = checks.look_at_log(path)
        if log and not log.is_stale and database.has_log(path):
            with unless_damaged():
                whole = _stand_in(path, stack) if checks.is_empty(path) else path
                sources.append(link := stack.enter_context(closing(database.open_to_read(whole))))
                stamp = stamps.read(link)
                self._has_every_commit = not stamp or stamp.commits >= log.commits
        if not checks.is_empty(path):
            with unless_damaged():
                link = stack.enter_context(closing(database.open_to_read(path, with_log=False)))
                # Format 1 has no revisions, which would show that a game there is out of date.
                if not sources or stamps.read(link):
                    sources.append(link)
        return sources

    def _list(self, sources: list[sqlite3.Connection]) -> dict[str, list[int]]:
        """Each game's numbers, unchecked."""
        listed: dict[str, list[int]] = {}
        for link in sources:
            for order in ("ASC", "DESC"):  # from both ends, to pass a page that can't be read
                with unless_damaged():
                    query = "SELECT number, CAST(id AS BLOB), CAST(started AS BLOB) FROM games"
                    for number, *texts in link.execute(f"{query} ORDER BY number {order}"):
                        game_id, started = ((t or b"").decode(errors="replace") for t in texts)
                        listed.setdefault(game_id, []).append(number)
                        name = f"the game {game_id} of {started.partition('T')[0]}"
                        self._names.setdefault(game_id, printable(name, 100))
                    self._is_listed |= link is sources[0]
        return listed

    def _game_on(self, sources: list[sqlite3.Connection]) -> str | None:
        for link in sources:
            with unless_damaged():
                return games.game_on(link)
        return None

    def _latest(
        self, game_id: str, sources: list[sqlite3.Connection], numbers: list[int], on: str | None
    ) -> Copy | None:
        revisions = list(self._copies.revisions.get(game_id, ()))
        found = list(self._from_copies(game_id))
        copied = max(revisions, default=0)
        is_current = False  # the journal's row can be taken for the last that was written
        for link in sources:
            for row in _rows(link, game_id, numbers):
                revisions.append(row.revision)
                if link is sources[0] and self._has_every_commit and row.revision >= copied:
                    is_current = True
                if any(each.revision >= row.revision for each in found):
                    continue
                with unless_damaged():
                    teams = games.standing(link, row).teams
                    self._names[game_id] = _name(game_id, row.started, teams)
                with unless_damaged():
                    stored = games.read_row(link, row, _fixed)
                    was_on = game_id == on or any(each.in_play for each in found)
                    in_play = was_on and not row.finished
                    found.append(Copy(stored, row.number, row.revision, in_play))
        if not found:
            return None
        best = max(found, key=lambda each: each.revision)
        self._names[game_id] = _name(game_id, best.stored.started, best.stored.match.game.teams)
        if best.revision < max(revisions) or (best.in_play and not is_current):
            self._behind.append(game_id)
        return best

    def _from_copies(self, game_id: str) -> Iterator[Copy]:
        for revision in self._copies.revisions.get(game_id, ()):
            try:
                yield self._copies.read(game_id, revision)
            except Damaged:
                self.bad_copies.append((game_id, revision))

    def _add(self, new: sqlite3.Connection, found: Copy, number: int) -> None:
        games.add_game(new, found.stored, number, found.revision)
        self._numbers[number] = found.stored.match.id


def _rows(link: sqlite3.Connection, game_id: str, numbers: list[int]) -> list[games.Row]:
    """By their numbers, as the index of ids may be what is damaged."""
    rows: list[games.Row] = []
    for number in dict.fromkeys(numbers):
        with unless_damaged():
            rows += games.rows(link, "WHERE games.number = ?", number)
    return [row for row in rows if row.id == game_id]


def _name(game_id: str, started: str, teams: Mapping[Team, str]) -> str:
    day = started.partition("T")[0]
    return printable(f"{teams['away']} at {teams['home']} ({day}, {game_id})", 200)


def _stand_in(path: Path, stack: ExitStack) -> Path:
    """A file of one blank page, beside a copy of the log, which may have all that it needs."""
    stand_in = Path(stack.enter_context(TemporaryDirectory()), path.name)
    stand_in.write_bytes(bytes(4096))
    shutil.copyfile(database.log_of(path), database.log_of(stand_in))
    return stand_in


@lru_cache(maxsize=4)  # a rule book is asked for again by each of its games
def _with_a_bit_changed(body: bytes, crc: int | None) -> bytes | None:
    trial = bytearray(body)
    for index, byte in enumerate(body):
        for bit in range(8):
            trial[index] = byte ^ 1 << bit
            if crc32(trial) == crc:
                return bytes(trial)
        trial[index] = byte
    return None


def _fixed(body: bytes | None, crc: int | None) -> bytes:
    """A checksum can tell which single bit is bad. That saves a game with no second copy yet."""
    with suppress(Damaged):
        return games.checked(body, crc)
    return games.checked(body and _with_a_bit_changed(body[:LONGEST_FIXED], crc), crc)
