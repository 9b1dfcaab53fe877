"""The journal's tables, and games on their way in and out of them. Every call blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from hangtime.core import match
from hangtime.core.match import Match
from hangtime.core.reports import Summary, summary
from hangtime.core.rulebook import RuleBook
from hangtime.core.season import fixtures
from hangtime.problem import Problem

NAME = "journal.db"
FORMAT = 1
APPLICATION_ID = int.from_bytes(b"Hang")

# Games are ordered by `number`, as a Pi's date can't be trusted. SQLite does not notice a changed
# byte within a value, hence the checksums.
_TABLES = f"""
BEGIN;
CREATE TABLE books (number INTEGER PRIMARY KEY, body TEXT NOT NULL, crc INTEGER NOT NULL);
CREATE TABLE games (
  number INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, started TEXT NOT NULL, rules TEXT NOT NULL,
  book INTEGER NOT NULL REFERENCES books, head INTEGER NOT NULL, clock_ms INTEGER,
  finished INTEGER NOT NULL, fixture TEXT
);
CREATE TABLE records (
  game INTEGER NOT NULL REFERENCES games, number INTEGER NOT NULL, body TEXT NOT NULL,
  crc INTEGER NOT NULL, PRIMARY KEY (game, number)
) WITHOUT ROWID;
CREATE TABLE game_on (id TEXT);
INSERT INTO game_on VALUES (NULL);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT};
COMMIT;
"""
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)


class Damaged(Exception):
    pass


class Stored(NamedTuple):
    match: Match
    started: str


@contextmanager
def noticing_damage() -> Iterator[None]:
    """Raises `Damaged` if the fault is in the file. Other errors are the disk's, and pass."""
    try:
        yield
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise Damaged(str(error)) from None
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE:
            raise Damaged(str(error)) from None
        raise


def connect(path: Path, mode: str) -> sqlite3.Connection:
    # A memory card may spoil the rest of a sector that it was writing: so no "powersafe overwrite".
    link = sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}&psow=0", uri=True, timeout=0.5)
    link.text_factory = lambda text: text.decode()  # its own error for bad text has no code
    return link


def has_tables(link: sqlite3.Connection, path: Path) -> bool:
    """False for a new file. Raises for one that this release must not use."""
    (owner,) = link.execute("PRAGMA application_id").fetchone()
    (version,) = link.execute("PRAGMA user_version").fetchone()
    if version > FORMAT:
        raise Problem(
            f"{path} has format {version}, and this Hangtime knows format {FORMAT}. "
            "Upgrade Hangtime, or use another --data-dir."
        )
    if (owner, version) == (APPLICATION_ID, FORMAT):
        return True
    if link.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Damaged("it is not a Hangtime journal")
    return False


def open_to_write(path: Path) -> sqlite3.Connection:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)
    # Even to close a writer may change the file. But a power cut during the switch to WAL leaves a
    # rollback journal, and nothing can be read until a writer has played that back.
    with closing(connect(path, "rw" if Path(f"{path}-journal").exists() else "ro")) as look:
        is_new = not has_tables(look, path)
    link = connect(path, "rw")
    try:
        # One append and one flush for each commit. NORMAL would lose the last ones in a power cut.
        link.execute("PRAGMA journal_mode = WAL")
        link.execute("PRAGMA synchronous = FULL")
        link.execute("PRAGMA cache_size = -128")  # KiB, not 2,000: what is written is seldom read
        if is_new:
            link.executescript(_TABLES)
    except sqlite3.Error:
        link.close()
        raise
    return link


def write_game(link: sqlite3.Connection, stored: Stored, first: int) -> None:
    """Within the caller's transaction. The records before `first` are there already."""
    played = stored.match
    row = link.execute("SELECT number FROM games WHERE id = ?", (played.id,)).fetchone()
    number = row[0] if row else _add_game(link, stored)
    link.execute(
        "UPDATE games SET head = ?, clock_ms = ?, finished = ? WHERE number = ?",
        (played.head, played.game.clock_ms, played.game.phase == "final", number),
    )
    link.execute("DELETE FROM records WHERE game = ? AND number > ?", (number, first))
    link.executemany(
        "INSERT INTO records VALUES (?, ?, ?, ?)",
        (
            (number, index, entry.decode(), crc32(entry))
            for index, entry in enumerate(played.entries[first:], first + 1)
        ),
    )


def write_game_on(link: sqlite3.Connection, game_id: str | None) -> None:
    link.execute("UPDATE game_on SET id = ?1 WHERE id IS NOT ?1", (game_id,))


def game_on(link: sqlite3.Connection) -> str | None:
    return next((game_id for (game_id,) in link.execute("SELECT id FROM game_on")), None)


def unfinished(link: sqlite3.Connection, limit: int) -> list[str]:
    """The latest first."""
    query = "SELECT id FROM games WHERE NOT finished ORDER BY number DESC LIMIT ?"
    return [game_id for (game_id,) in link.execute(query, (limit,))]


def read_game(link: sqlite3.Connection, game_id: str) -> Stored | None:
    row = link.execute(
        "SELECT games.number, started, rules, head, clock_ms, fixture, CAST(body AS BLOB), crc "
        "FROM games LEFT JOIN books ON books.number = book WHERE id = ?",
        (game_id,),
    ).fetchone()
    if not row:
        return None
    number, started, rules, head, clock_ms, fixture, body, crc = row
    book = msgspec.json.decode(_checked(body, crc), type=RuleBook)
    query = "SELECT CAST(body AS BLOB), crc FROM records WHERE game = ? ORDER BY number"
    entries = tuple(_checked(*record) for record in link.execute(query, (number,)))
    if head not in range(1, len(entries) + 1):
        raise Damaged(f"the game {game_id} lacks records")
    game = replace(match.read(entries[head - 1]).game, clock_ms=clock_ms)
    return Stored(Match(game_id, rules, book, entries, head, game, fixture), started)


def list_games(link: sqlite3.Connection, before: str | None, limit: int) -> list[Summary] | None:
    """The latest first. None if there is no game `before`."""
    below = link.execute("SELECT number FROM games WHERE id = ?", (before,)).fetchone()
    if before is not None and not below:
        return None
    rows = link.execute(
        "SELECT id, started, rules, CAST(body AS BLOB), crc FROM games "
        "LEFT JOIN records ON game = games.number AND records.number = head "
        "WHERE games.number < ? ORDER BY games.number DESC LIMIT ?",
        (below[0] if below else 2**62, limit),
    )
    return [
        summary(game_id, started, rules, match.read(_checked(body, crc)).game)
        for game_id, started, rules, body, crc in rows
    ]


def league_games(link: sqlite3.Connection) -> list[fixtures.Played]:
    """In the order in which they began."""
    rows = link.execute(
        "SELECT id, fixture, started, CAST(body AS BLOB), crc FROM games "
        "LEFT JOIN records ON game = games.number AND records.number = head "
        "WHERE fixture IS NOT NULL ORDER BY games.number"
    )
    return [
        fixtures.played(game_id, fixture, started, match.read(_checked(body, crc)).game)
        for game_id, fixture, started, body, crc in rows
    ]


def _add_game(link: sqlite3.Connection, stored: Stored) -> int | None:
    body = msgspec.json.encode(stored.match.book)
    book = (body.decode(), crc32(body))
    row = link.execute("SELECT number FROM books WHERE body = ? AND crc = ?", book).fetchone()
    number = (
        row[0] if row else link.execute("INSERT INTO books VALUES (NULL, ?, ?)", book).lastrowid
    )
    return link.execute(
        "INSERT INTO games VALUES (NULL, ?, ?, ?, ?, 0, NULL, 0, ?)",
        (stored.match.id, stored.started, stored.match.book_name, number, stored.match.fixture),
    ).lastrowid


def _checked(body: bytes | None, crc: int | None) -> bytes:
    if body is None or crc32(body) != crc:
        raise Damaged("a record fails its checksum")
    return body
