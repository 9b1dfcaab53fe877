"""Keeps the totals of a league's finished games, as reading every play again would take seconds.

The journal is the truth. A game's totals are used only while its row there is as it was when they
were added up, and a file that is missing, damaged or can't be written costs nothing but time.
Every call blocks.
"""

import gzip
import os
import sqlite3
import zlib
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from hangtime.core.base.validation import BAD_JSON
from hangtime.core.game.reports.totals import EDITION, GameTotals, totals_of
from hangtime.journal import games
from hangtime.journal.database import checksum
from hangtime.system import disk


class _Kept(Struct, frozen=True, array_like=True, gc=False):
    seal: int  # of the game's row, which has its revision and its last record's checksum
    totals: GameTotals


class _File(Struct, frozen=True):
    format: int
    games: dict[str, _Kept]


def path_of(data_dir: Path, league_id: str) -> Path:
    return data_dir / f"totals-{league_id}.json.gz"


def totals(
    link: sqlite3.Connection, data_dir: Path, league_id: str, rows: Iterable[games.Row]
) -> dict[str, GameTotals]:
    """`rows` are those of all the league's games. The file is brought up to date if it can be."""
    path = path_of(data_dir, league_id)
    before, now = _read(path), {}
    for row in rows:
        if row.finished:
            kept, seal = before.get(row.id), checksum(*row)
            if not kept or kept.seal != seal:
                kept = _Kept(seal, totals_of(games.read_row(link, row).match))
            now[row.id] = kept
    if now != before:
        _write(path, now)
    return {game_id: kept.totals for game_id, kept in now.items()}


def _read(path: Path) -> dict[str, _Kept]:
    """gzip's checksum covers all that is in it."""
    with suppress(OSError, zlib.error, *BAD_JSON):
        file = msgspec.json.decode(zlib.decompress(path.read_bytes(), wbits=31), type=_File)
        if file.format == EDITION:
            return file.games
    return {}


def _write(path: Path, kept: dict[str, _Kept]) -> None:
    data = gzip.compress(msgspec.json.encode(_File(EDITION, kept)), compresslevel=1, mtime=0)
    with suppress(OSError):  # under sudo, the service must be able to read it
        disk.write_whole(path, data, path.parent if os.geteuid() == 0 else None)
