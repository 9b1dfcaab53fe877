"""A results file or a game's export, taken into a league. With any mistake, nothing is."""

from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from hangtime.config.files import blaming
from hangtime.core.league.league import respelled
from hangtime.core.league.ledger import PLAYOFF, Ledger
from hangtime.core.league.merge import Doubt, Imported, import_game, import_rows
from hangtime.core.league.results import Club
from hangtime.leagues.editor import objecting
from hangtime.leagues.exports import read_export
from hangtime.spreadsheets.dates import DateOrder
from hangtime.spreadsheets.mistakes import Mistakes
from hangtime.spreadsheets.results import read_results
from hangtime.system.problem import Problem


def from_spreadsheet(
    ledger: Ledger, path: Path, dates: DateOrder | None, doubt: Doubt, early: bool
) -> Imported:
    league, mistakes = ledger.league, Mistakes(path)
    read = read_results(path, [*league.clubs, *map(Club, league.former_names)], dates)
    rows = [(number, respelled(result, league.former_names)) for number, result in read.rows]
    for number, result in rows:
        if result.home == result.away:
            mistakes.add(number, f"both teams are now called {result.home}. Correct one.")
    mistakes.raise_any()
    with objecting(path):
        imported = import_rows(ledger, rows, doubt, early)
    for trouble in imported.troubles:
        mistakes.add(*trouble)
    mistakes.raise_any()
    return imported


def from_export(
    ledger: Ledger, path: Path, lines: Mapping[int, str], doubt: Doubt, playoff: bool
) -> Imported:
    """`playoff` makes it a playoff game, though it was not played as one."""
    with objecting(path), blaming(path):
        game_id, result = read_export(lines)
        if any(game.id == game_id for slot in ledger.slots for game in slot.games):
            return Imported.nothing_new(ledger)  # the journal's is never the older
        result = ledger.league.as_its_own(result)
        result = replace(result, round=PLAYOFF) if playoff else result
        imported = import_game(ledger, game_id, result, doubt)
    for _, trouble in imported.troubles:
        raise Problem(f"{path}: {trouble}")
    return imported
