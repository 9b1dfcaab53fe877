"""Finds, reads and writes the leagues' files. Every call blocks, and may raise `Problem`."""

import logging
import os
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from fnmatch import fnmatchcase
from pathlib import Path

import msgspec

from hangtime.core.base.text import printable
from hangtime.core.base.validation import BAD_JSON, Invalid
from hangtime.core.league.league import FORMAT, League, flaw_of
from hangtime.core.rulebook.checks import check_book
from hangtime.leagues.first_format import FirstLeague, migrated
from hangtime.system import disk
from hangtime.system.problem import Problem
from hangtime.system.stored import DamagedFile, decode, format_of, unreadable

log = logging.getLogger(__name__)

# It comes first, and covers the rest. A file that the first release wrote has none.
_CHECKSUM = re.compile(rb'{"checksum":"(.{8})",', re.DOTALL)
_DELETED = ".deleted"
HOSTED = "hosted"  # the folder for a guest's copies of its host's leagues
COPIES = "copies"  # the folder for a second copy of each of the table's own

Stamp = tuple[int, int, int]


def _path_of(data_dir: Path, league_id: str) -> Path:
    return data_dir / f"league-{league_id}.json"


def _copy_of(path: Path) -> Path:
    return path.parent / COPIES / path.name


def is_id(text: str) -> bool:
    return bool(re.fullmatch("[0-9a-f]{6}", text))


def files(data_dir: Path) -> dict[str, Path]:
    """By the leagues' ids. The host's league hides one that a backup once brought from there."""
    return files_in(data_dir) | files_in(data_dir / HOSTED)


def files_in(data_dir: Path, ending: str = ".json") -> dict[str, Path]:
    try:
        names = sorted(os.listdir(data_dir))  # noqa: PTH208
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise unreadable(data_dir, error) from None
    ours = (name for name in names if fnmatchcase(name, f"league-{'[0-9a-f]' * 6}{ending}"))
    return {name.removeprefix("league-").removesuffix(ending): data_dir / name for name in ours}


def stamps(data_dir: Path) -> dict[str, Stamp]:
    """A league's differs once it has been written, or given another owner or mode."""
    found = {}
    for league_id, path in files(data_dir).items():
        with suppress(OSError):  # it has just been removed
            status = path.lstat()
            found[league_id] = status.st_ino, status.st_size, status.st_ctime_ns
    return found


def read(path: Path) -> League:
    try:
        return _parse(path, disk.read_whole(path))
    except disk.Unreadable as error:
        raise _damaged(path, str(error)) from None
    except OSError as error:
        raise unreadable(path, error) from None


def read_one(data_dir: Path, league_id: str) -> League:
    if path := files(data_dir).get(league_id):
        return read(path)
    raise Problem("That league is no longer on the table. Choose another.")


def _parse(path: Path, data: bytes) -> League:
    try:
        if format_of(data) == 1:
            league = migrated(msgspec.json.decode(data, type=FirstLeague))
        else:
            league = decode(path, data, League, FORMAT)
        check_book(league.book)
    except (*BAD_JSON, Invalid) as error:
        raise _damaged(path, str(error)) from None
    if path.stem != (own := _path_of(path.parent, league.id)).stem:
        raise _damaged(path, f"its name should be {own.name}")
    if flaw := flaw_of(league):
        raise _damaged(path, flaw)
    if (found := _CHECKSUM.match(data)) and found[1] != _checksum(data[found.end() :]):
        raise _damaged(path, "it has changed since it was written")
    return league


def read_all(data_dir: Path) -> tuple[list[League], list[str]]:
    """The leagues that can be read, newest first, and what is wrong with each of the others."""
    return _read_each(files(data_dir))


def _read_each(paths: dict[str, Path]) -> tuple[list[League], list[str]]:
    leagues, troubles = [], []
    for path in paths.values():
        try:
            leagues.append(read(path))
        except Problem as problem:
            troubles.append(str(problem))
    return sorted(leagues, key=lambda league: -league.order), troubles


def deleted(data_dir: Path) -> list[League]:
    on_table = files(data_dir)  # a restore may have brought one back
    leagues, _ = _read_each(files_in(data_dir, _DELETED))
    return [league for league in leagues if league.id not in on_table]


def was_deleted(data_dir: Path, league_id: str) -> bool:
    return league_id in files_in(data_dir, _DELETED)


@contextmanager
def locked(data_dir: Path) -> Iterator[None]:
    """Hold it from reading a league to writing it. Another command waits its turn."""
    with ExitStack() as held:
        with _writing(data_dir):
            disk.make_folder(data_dir)
            held.enter_context(disk.locked(data_dir))
        yield


def write(data_dir: Path, league: League) -> None:
    """Within `locked`. The old file stays until the new one has been read back whole."""
    path = _path_of(data_dir, league.id)
    rest = msgspec.json.encode(league)[1:] + b"\n"
    data = b'{"checksum":"%s",%s' % (_checksum(rest), rest)
    with _writing(path), disk.writing_whole(path, _owned_like(data_dir)) as file:
        file.write(data)
        file.seek(0)
        if _parse(path, file.read()) != league:
            raise Problem(f"{path} did not read back as it was written, and is left as it was.")
    if not league.hosted:  # the host sends that again
        _write_copy(path, data)


def heal(data_dir: Path, league_id: str) -> None:
    """Mends a damaged file from its second copy, or else brings that copy up to date.

    It needs no lock: nothing writes a damaged league, and it is called again after each write.
    """
    path = _path_of(data_dir, league_id)
    with suppress(OSError, Problem):  # reading the league says what is wrong
        data, second = _held_in(path), _held_in(_copy_of(path))
        if data == second:
            return
        try:
            _parse(path, data)
        except DamagedFile:
            _parse(path, second)
            os.link(path, aside := disk.free_name(path, "damaged"))
            disk.write_whole(path, second, _owned_like(data_dir))
            log.warning("%s was mended from its second copy. The damaged file is %s.", path, aside)
        else:
            _write_copy(path, data)


def _held_in(path: Path) -> bytes:
    with suppress(FileNotFoundError, disk.Unreadable):
        return disk.read_whole(path)
    return b""


def _write_copy(path: Path, data: bytes) -> None:
    """If this fails there is no copy, as an old one would take results back."""
    copy = _copy_of(path)
    try:
        disk.make_folder(copy.parent)
        disk.hand_over(path.parent, copy.parent)
        disk.write_whole(copy, data, _owned_like(path.parent))
    except OSError:
        _drop_copy(path)


def _drop_copy(path: Path) -> None:
    with suppress(OSError):
        _copy_of(path).unlink()


def _owned_like(data_dir: Path) -> Path | None:
    """Under sudo, the service must still be able to read what is written."""
    return data_dir if os.geteuid() == 0 else None


def set_aside(data_dir: Path, league: League) -> Path:
    """Within `locked`. Returns where its file now is."""
    path = _path_of(data_dir, league.id)
    aside = path.with_suffix(_DELETED)
    with _writing(path):
        disk.move(path, aside)
    _drop_copy(path)
    return aside


def bring_back(data_dir: Path, league: League) -> None:
    """Within `locked`."""
    path = _path_of(data_dir, league.id)
    with _writing(path):
        disk.move(path.with_suffix(_DELETED), path)


def _checksum(data: bytes) -> bytes:
    return b"%08x" % zlib.crc32(data.rstrip())


def _damaged(path: Path, cause: str) -> DamagedFile:
    fix = "Restore it from a backup, or move it out of that folder."
    if os.path.exists(_copy_of(path)):  # noqa: PTH110 (False too if it can't be looked at)
        fix = f"A running table mends it from its second copy. If it stays so, {fix.lower()}"
    cause = printable(cause, 300)
    return DamagedFile(f"{path} is damaged ({cause}), and is left as it is. {fix}")


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Problem(
            f"Can't write {path} ({error.strerror}). "
            "Use the account that runs the table, or make room if the disk is full."
        ) from None
