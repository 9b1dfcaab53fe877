"""Checks the journal for damage. It reads no game's records, so a launch stays quick."""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from hangtime.journal import database, games, stamps
from hangtime.journal.copies import Copies
from hangtime.journal.damage import Damaged, noticing_damage, unless_damaged
from hangtime.journal.stamps import Stamp
from hangtime.system import disk


class Log(NamedTuple):
    is_stale: bool  # it is another file's, and must not be applied to this one
    file_commits: int  # as far as the file goes by itself
    commits: int  # as far as the log claims to go


def look_at_log(path: Path) -> Log:
    while True:
        if not database.has_log(path):
            return Log(False, 0, 0)
        own, found = _own_stamp(path), []
        with suppress(FileNotFoundError), noticing_damage():
            found = stamps.found_in(disk.read_whole(database.log_of(path)))
        if own == _own_stamp(path):  # else a running table has just emptied the log
            break
    commits = max((stamp.commits for stamp in found), default=0)
    if not own:
        return Log(False, 0, commits)  # the log may hold the very pages that the file has lost
    if own.mark == stamps.NO_MARK and not found:
        return Log(False, 0, 0)  # both are of format 1
    is_stale = not any(own.mark in (stamp.mark, stamp.follows) for stamp in found)
    return Log(is_stale, own.commits, commits)


def _own_stamp(path: Path) -> Stamp | None:
    """That of the file without its log. None if it is too damaged to tell."""
    if not is_empty(path):
        with unless_damaged(), closing(database.open_to_read(path, with_log=False)) as link:
            return stamps.blank(1) if database.version_of(link) == 1 else stamps.read(link)
    return None


def is_empty(path: Path) -> bool:
    """SQLite must not open such a file, as it would delete the log."""
    return not path.exists() or not path.stat().st_size


def is_new(path: Path, copies: Copies) -> bool:
    return not (path.exists() or database.has_log(path) or copies.revisions)


def check_header(path: Path) -> None:
    """One bit there makes SQLite refuse every write.

    Call it only with no connection open, as closing the file drops the process's locks on it.
    """
    with path.open("rb") as file:
        if file.read(19)[18:] not in (b"\1", b"\2"):
            raise Damaged("its header is not valid")


def open_checked(path: Path, log: Log, copies: Copies) -> sqlite3.Connection:
    """To read it as at one moment. Raises `Damaged`, or `Problem` for a newer format."""
    if is_empty(path):
        raise Damaged("it is empty" if path.exists() else "it is missing")
    with noticing_damage():
        link = database.open_to_read(path, with_log=not log.is_stale)
    try:
        with noticing_damage():
            database.check_format(link, path)
            _check_log(link, log)
            _check_games(link, copies)
    except BaseException:
        link.close()
        raise
    return link


def _check_log(link: sqlite3.Connection, log: Log) -> None:
    """SQLite drops a log from its first bad byte on, and says nothing."""
    if log.is_stale:
        if log.commits > log.file_commits + 1:
            raise Damaged("the log beside it belongs to another journal")
        return
    reached = stamp.commits if (stamp := stamps.read(link)) else 0
    # A power cut may tear the last commit, which nobody was told is saved.
    if reached < max(log.commits - 1, log.file_commits):
        raise Damaged("its log breaks off early")


def _check_games(link: sqlite3.Connection, copies: Copies) -> None:
    if link.execute("PRAGMA main.integrity_check(games)").fetchall() != [("ok",)]:
        raise Damaged("its list of games is broken")
    revisions = {row.id: row.revision for row in games.rows(link)}
    if (on := games.game_on(link)) and on not in revisions:
        raise Damaged("it lacks the game that is on")
    for game_id, (latest, *_) in copies.revisions.items():
        if revisions.get(game_id, -1) < latest:
            raise Damaged("it is older than the second copies of its games")
