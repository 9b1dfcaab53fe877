"""The journal's file: its SQL tables, its format, and connections to it. Every call blocks."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from zlib import crc32

from hangtime.journal import stamps
from hangtime.journal.damage import Damaged, noticing_damage
from hangtime.system import disk
from hangtime.system.stored import newer

NAME = "journal.db"
FORMAT = 2
APPLICATION_ID = int.from_bytes(b"Hang")
ENDINGS = ("-wal", "-shm", "-journal", "")  # the file is last, as SQLite deletes a stray log

# Games are ordered by `number`, as a Pi's date can't be trusted. SQLite does not notice a changed
# byte within a value, hence the checksums.
_FORMAT_1 = f"""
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
"""
# What a game's seal is the checksum of: its row, and what ties it to its book and its records.
SEALED = (
    "games.number, id, started, rules, book, head, clock_ms, finished, fixture, "
    "revision, length, book_crc, head_crc"
)
_FIRST_SEALS = f"""
SELECT game, revision, length, book_crc, head_crc, checksum({SEALED}) AS seal
FROM games JOIN (
  SELECT number AS game, 0 AS revision,
    (SELECT max(number) FROM records WHERE game = its.number) AS length,
    (SELECT crc FROM books WHERE number = book) AS book_crc,
    (SELECT crc FROM records WHERE game = its.number AND number = head) AS head_crc
  FROM games AS its
) ON game = games.number
"""
_FORMAT_2 = f"""
CREATE TABLE seals (
  game INTEGER PRIMARY KEY REFERENCES games, revision INTEGER NOT NULL, length INTEGER NOT NULL,
  book_crc INTEGER NOT NULL, head_crc INTEGER NOT NULL, seal INTEGER NOT NULL
);
INSERT INTO seals {_FIRST_SEALS};
CREATE TABLE stamp (text TEXT NOT NULL);
INSERT INTO stamp VALUES ('{stamps.blank(FORMAT)}');
PRAGMA user_version = {FORMAT};
"""


def checksum(*values: object) -> int:
    return crc32(ascii(values).encode())


def connect(path: Path | None, options: str) -> sqlite3.Connection:
    """With no `path`, to a scratch file that goes when it is closed."""
    # A memory card may spoil the rest of a sector that it was writing: so no "powersafe overwrite".
    uri = f"{path.absolute().as_uri()}?{options}&psow=0" if path else ""
    link = sqlite3.connect(uri, uri=True, timeout=0.5)
    link.text_factory = lambda text: text.decode()  # its own error for bad text has no code
    link.create_function("checksum", -1, checksum, deterministic=True)
    return link


def open_to_read(path: Path, with_log: bool = True) -> sqlite3.Connection:
    """It changes neither the file nor its log, and needs no room on the disk."""
    if not with_log:
        return _reader(path, "immutable=1")
    try:
        with noticing_damage():
            return _reader(path, "mode=ro")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise
    # The log's index can't be written, so the disk is full or read-only, and there is no writer.
    return _reader(path, "mode=ro&readonly_shm=1" if has_log(path) else "immutable=1")


def _reader(path: Path, options: str) -> sqlite3.Connection:
    link = connect(path, options)
    try:
        link.execute("PRAGMA writable_schema = ON")  # SQLite then reads a file that was cut short
        link.execute("PRAGMA cache_size = -128")
        link.execute("PRAGMA temp_store = MEMORY")
        link.execute("BEGIN")
        if not link.execute("SELECT 1 FROM sqlite_master WHERE name = 'stamp'").fetchone() and (
            version_of(link) == 1
        ):
            link.execute(f"CREATE TEMP VIEW seals AS {_FIRST_SEALS}")
    except BaseException:
        link.close()
        raise
    return link


def has_log(path: Path) -> bool:
    return (log := log_of(path)).exists() and log.stat().st_size > 0


def log_of(path: Path) -> Path:
    return Path(f"{path}-wal")


def version_of(link: sqlite3.Connection) -> int:
    return int(link.execute("PRAGMA user_version").fetchone()[0])


def check_format(link: sqlite3.Connection, path: Path) -> None:
    """Raises for a file that this release must not use."""
    (owner,) = link.execute("PRAGMA application_id").fetchone()
    version, stamp = version_of(link), stamps.read(link)
    if owner != APPLICATION_ID:
        raise Damaged("it is not a Hangtime journal")
    # The stamp has the format too, so that one bad bit is not taken for a later release's work.
    one_bit_off = stamp and (version ^ stamp.format).bit_count() == 1
    if version > FORMAT and not one_bit_off:
        raise newer(path, version, FORMAT)
    if version != (stamp.format if stamp else 1):
        raise Damaged("its format can't be read")


def open_to_write(path: Path) -> sqlite3.Connection:
    """Of a file that has passed `checks.open_checked`, or is missing."""
    if not path.exists():
        with drafting(path):
            pass
    link = connect(path, "mode=rw")
    try:
        # One append and one flush for each commit. NORMAL would lose the last ones in a power cut.
        link.execute("PRAGMA journal_mode = WAL")
        link.execute("PRAGMA synchronous = FULL")
        link.execute("PRAGMA journal_size_limit = 0")  # no stamps are left from an earlier log
        link.execute("PRAGMA cache_size = -128")  # KiB, not 2,000: what is written is seldom read
        if version_of(link) == 1:
            link.executescript(f"BEGIN IMMEDIATE; {_FORMAT_2}")
            with link:
                stamps.renew(link)
    except BaseException:
        link.close()
        raise
    return link


@contextmanager
def drafting(path: Path) -> Iterator[sqlite3.Connection]:
    """A new journal, which gets its name once it is whole. So an empty one is always damage."""
    draft = path.with_name("journal-draft.db")
    disk.make_folder(path.parent)
    _remove(draft)
    try:
        draft.touch(mode=0o600)
        with closing(connect(draft, "mode=rw")) as link:
            link.execute("PRAGMA synchronous = FULL")
            make_tables(link)
            with changing(link):
                yield link
            link.execute("PRAGMA journal_mode = WAL")
        disk.move(draft, path)
    finally:
        _remove(draft)


def make_tables(link: sqlite3.Connection) -> None:
    link.executescript(f"BEGIN; {_FORMAT_1} {_FORMAT_2}")
    with link:
        stamps.renew(link)


@contextmanager
def changing(link: sqlite3.Connection) -> Iterator[None]:
    """One transaction."""
    before = link.total_changes
    with link:
        yield
        if link.total_changes != before:
            stamps.renew(link)


def empty_log(link: sqlite3.Connection) -> bool:
    """Move what the log holds into the file. False if a reader is in the way: it does not wait."""
    (patience_ms,) = link.execute("PRAGMA busy_timeout").fetchone()
    link.execute("PRAGMA busy_timeout = 0")
    try:
        return not link.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]
    finally:
        link.execute(f"PRAGMA busy_timeout = {patience_ms}")


def _remove(path: Path) -> None:
    for ending in ENDINGS:
        Path(f"{path}{ending}").unlink(missing_ok=True)
