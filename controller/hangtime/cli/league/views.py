"""The commands that show a league, or work out a results file alone. None changes anything."""

import sys
from pathlib import Path

from hangtime.cli.league import league_text
from hangtime.cli.league.options import (
    AsCsv,
    Dates,
    ResultsFile,
    TeamsFile,
    WhichLeague,
    editor_of,
)
from hangtime.cli.options import AsJson, ConfigFile, DataDir, Rules, only_one, rule_book
from hangtime.cli.printing import print_json
from hangtime.config.loading import data_folder
from hangtime.core.league import playoffs
from hangtime.core.league.lookalikes import lookalikes
from hangtime.core.league.overview import Overview, listing, overview
from hangtime.core.league.playoffs import Bracket
from hangtime.core.league.standings import standings as rank
from hangtime.core.rulebook.season_rules import Season
from hangtime.leagues import downloads, store
from hangtime.spreadsheets.dates import DateOrder
from hangtime.spreadsheets.results import Results, read_results
from hangtime.spreadsheets.teams import read_teams
from hangtime.system.problem import Problem


def leagues(as_json: AsJson = False, config: ConfigFile = None, data_dir: DataDir = None) -> None:
    """List the stored leagues, the newest first."""
    folder = data_folder(config, data_dir)
    stored, troubles = store.read_all(folder)
    if as_json:
        print_json(listing(stored))
    elif stored:
        league_text.print_leagues(stored)
    elif not troubles:
        print(f"No league is stored in {folder}.")
    if troubles:
        raise Problem("\n".join(troubles))


def schedule(
    as_json: AsJson = False,
    csv: AsCsv = False,
    league: WhichLeague = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
) -> None:
    """Show each week's games, results and byes."""
    only_one(json=as_json, csv=csv)
    shown = _stored(config, data_dir, league)
    if as_json:
        print_json(shown.schedule)
    elif csv:
        sys.stdout.buffer.write(downloads.schedule_csv(shown))
    else:
        league_text.print_schedule(shown)


def standings(
    results: ResultsFile = None,
    teams: TeamsFile = None,
    rules: Rules = None,
    dates: Dates = None,
    as_json: AsJson = False,
    csv: AsCsv = False,
    league: WhichLeague = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
) -> None:
    """Show the standings, and what broke each tie."""
    only_one(json=as_json, csv=csv)
    _check_source(results, league, teams=teams, rules=rules, dates=dates)
    if results:
        season, read = _from_files(results, teams, rules, dates, config)
        rows = rank(season, read.clubs, read.games)
    else:
        rows = _stored(config, data_dir, league).standings
    if as_json:
        print_json(rows)
    elif csv:
        sys.stdout.buffer.write(downloads.standings_csv(rows))
    else:
        league_text.print_standings(rows)


def bracket(
    results: ResultsFile = None,
    teams: TeamsFile = None,
    rules: Rules = None,
    dates: Dates = None,
    as_json: AsJson = False,
    csv: AsCsv = False,
    league: WhichLeague = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
) -> None:
    """Show the playoffs. Until they begin, it is how they would be drawn today."""
    only_one(json=as_json, csv=csv)
    _check_source(results, league, teams=teams, rules=rules, dates=dates)
    if results:
        season, read = _from_files(results, teams, rules, dates, config)
        drawn, projected = _draw(season, read, results), False
    else:
        shown = _stored(config, data_dir, league)
        drawn, projected = shown.bracket, not shown.playoffs_begun
    if not drawn:
        raise Problem("The rule book has no [season.playoffs], so the standings decide the season.")
    if as_json:
        print_json(drawn)
    elif csv:
        sys.stdout.buffer.write(downloads.bracket_csv(drawn))
    else:
        league_text.print_bracket(drawn, projected)


def _stored(config: Path | None, data_dir: Path | None, league: str | None) -> Overview:
    shown = overview(editor_of(config, data_dir, league).ledger())
    league_text.print_notes(shown.notes)
    return shown


def _check_source(results: Path | None, league: str | None, **for_results: object) -> None:
    only_one(results=results, league=league)
    for name, value in for_results.items():
        if value and not results:
            raise Problem(f"--{name} goes with --results. Leave it out for a stored league.")


def _from_files(
    results: Path,
    teams: Path | None,
    rules: str | None,
    dates: DateOrder | None,
    config: Path | None,
) -> tuple[Season, Results]:
    _, book = rule_book(config, rules)
    read = read_results(results, read_teams(teams) if teams else None, dates)
    if not teams:
        league_text.print_lookalikes(lookalikes(read.clubs, read.games))
    return book.season or Season(), read


def _draw(season: Season, read: Results, path: Path) -> Bracket | None:
    if not season.playoffs:
        return None
    try:
        seeds = playoffs.seed(season, read.clubs, read.games)
        return playoffs.bracket(season.playoffs, seeds, read.games)
    except playoffs.Misfit as misfit:
        row = next(number for number, result in read.rows if result is misfit.result)
        raise Problem(f"{path}: row {row}: {misfit}") from None
