"""A league on its way from the host, and as a guest keeps it. Every call blocks."""

import gzip
import zlib
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from hangtime.core.base.validation import BAD_JSON
from hangtime.core.game.fixtures import Played
from hangtime.core.game.match import Origin
from hangtime.core.league.league import Hosted, League
from hangtime.leagues import store
from hangtime.link.wire import unpacked
from hangtime.system.problem import Problem

LARGEST_UNPACKED = 20_000_000


def pack(data_dir: Path, league_id: str, played: list[Played], host: Origin) -> bytes:
    """Without its history, which names the owners' phones. Raises `Problem`."""
    league = store.read_one(data_dir, league_id)
    games = tuple(game if game.origin else replace(game, origin=host) for game in played)
    league = replace(league, changes=(), hosted=Hosted("", "", games))
    return gzip.compress(msgspec.json.encode(league), compresslevel=4, mtime=0)


def keep(data_dir: Path, packed: bytes, url: str, table: str) -> League:
    """Raises `Problem`, having left the earlier copy as it was."""
    league = None
    with suppress(zlib.error, *BAD_JSON):
        data = unpacked(packed, LARGEST_UNPACKED) or b""
        league = msgspec.json.decode(data, type=League)
    # A key that this release passes over would have it play by other rules than the host's.
    if not (league and league.hosted and store.is_id(league.id)) or (
        msgspec.json.encode(league) != data
    ):
        raise Problem("This table can't read the host's league. Install the same release on both.")
    league = replace(league, hosted=replace(league.hosted, url=url, table=table))
    with store.locked(folder := data_dir / store.HOSTED):
        if _read(store.files_in(folder).get(league.id)) != league:  # which spares the memory card
            store.write(folder, league)
    return league


def read_all(data_dir: Path) -> list[League]:
    """One that is damaged is left out, until the host sends it again."""
    return list(filter(None, map(_read, store.files_in(data_dir / store.HOSTED).values())))


def keep_only(data_dir: Path, league_ids: tuple[str, ...]) -> None:
    for league_id, path in store.files_in(data_dir / store.HOSTED).items():
        if league_id not in league_ids:
            with suppress(OSError):
                path.unlink()


def _read(path: Path | None) -> League | None:
    with suppress(Problem):
        return store.read(path) if path else None
    return None
