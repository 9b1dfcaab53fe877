"""Reads the stored leagues for the daemon. Every call blocks, and keeps no league in memory."""

from pathlib import Path

import msgspec

from hangtime.core.game.fixtures import Fixture, Played
from hangtime.core.league import next_games
from hangtime.core.league.ledger import Ledger
from hangtime.core.league.overview import listing, overview
from hangtime.leagues import store
from hangtime.leagues.downloads import DOWNLOADS


def next_up(data_dir: Path, played: list[Played]) -> tuple[list[Fixture], list[str]]:
    """The games to offer, and what is wrong with any league."""
    stored, troubles = store.read_all(data_dir)
    return next_games.next_up(Ledger(league, played) for league in stored), troubles


def fixture(data_dir: Path, played: list[Played], value: str) -> Fixture:
    """Raises `Refusal` if there is none."""
    return next_games.find(_ledger(data_dir, played, value.partition("_")[0]), value)


def leagues(data_dir: Path) -> bytes:
    return msgspec.json.encode(listing(store.read_all(data_dir)[0]))


def page(data_dir: Path, played: list[Played], league_id: str, sheet: str | None) -> bytes | None:
    """The whole as JSON, or one sheet as CSV. None if there is no such league."""
    if not (ledger := _ledger(data_dir, played, league_id)):
        return None
    return (DOWNLOADS[sheet] if sheet else msgspec.json.encode)(overview(ledger))


def _ledger(data_dir: Path, played: list[Played], league_id: str) -> Ledger | None:
    path = store.files(data_dir).get(league_id)
    return Ledger(store.read(path), played) if path else None
