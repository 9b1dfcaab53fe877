"""A league, and what a command did to it, as text for a terminal."""

import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice

from hangtime.cli.printing import plain, print_columns, print_line
from hangtime.core.base.text import quote
from hangtime.core.base.words import amount, spell
from hangtime.core.league.league import Entry, League
from hangtime.core.league.ledger import Ledger, Slot, told
from hangtime.core.league.merge import Outcome
from hangtime.core.league.overview import Meeting, Overview
from hangtime.core.league.playoffs import Bracket, Pairing
from hangtime.core.league.standings import Row

_MOST_LOOKALIKES = 10


def print_leagues(leagues: Sequence[League]) -> None:
    rows = [(each.name, each.id, each.rules, len(each.clubs)) for each in leagues]
    print_columns(("League", "Id", "Rules", "Teams"), rows)


def print_schedule(league: Overview) -> None:
    rows: list[tuple[object, ...]] = []
    for week in league.schedule:
        rows += [_meeting(week.week or "Extra", game) for game in week.games]
        if week.byes:
            rows.append((week.week, "", "", "", f"Bye: {', '.join(week.byes)}"))
    rows += [_meeting(spell(game.round or ""), game) for game in league.playoff_games]
    print_columns(("Week", "Game", "Home", "Away", "Result"), rows)


def print_standings(rows: Sequence[Row]) -> None:
    columns: dict[str, list[object]] = {
        "#": list(range(1, len(rows) + 1)),
        "Team": [row.team for row in rows],
        "Division": [row.division for row in rows],
        "Coach": [row.coach for row in rows],
        **{key.upper(): [getattr(row, key) for row in rows] for key in ("w", "l", "t")},
        "PCT": [f"{row.pct:.3f}".removeprefix("0").rjust(5) for row in rows],
        "Points": ["" if row.points is None else row.points for row in rows],
        **{key.upper(): [getattr(row, key) for row in rows] for key in ("pf", "pa", "diff")},
        "Tie broken by": [(row.tiebreak or "").replace("_", " ") for row in rows],
    }
    used = {name: cells for name, cells in columns.items() if any(cell != "" for cell in cells)}
    print_columns(list(used or columns), list(zip(*used.values(), strict=True)))


def print_bracket(bracket: Bracket, projected: bool) -> None:
    if not bracket.rounds:
        print("Fewer than two teams have played the games that the playoffs ask for.")
        return
    if projected:
        print("The playoffs have not begun. By today's standings they would be:\n")
    seeded = {team: f"({seed}) {team}" for seed, team in enumerate(bracket.seeds, 1)}
    rows = []
    for each in bracket.rounds:
        for game in each.games:
            teams = (seeded.get(team or "", "?") for team in (game.home, game.away))
            rows.append((spell(each.name), *teams, _result(game)))
        rows += [(spell(each.name), seeded[team], "", "Bye") for team in each.byes]
    print_columns(("Round", "Home", "Away", "Result"), rows)
    _print_champion(bracket)


def print_founding(league: League) -> None:
    counts = Counter(team for week in league.weeks for game in week for team in game)
    games = max(counts.values())
    print_line(
        f"{league.name}: {len(league.clubs)} teams play {amount(games, 'game')} each, "
        f"in {amount(len(league.weeks), 'week')}, by the rules {league.rules}."
    )
    for name in (league.clubs[team].name for team, count in counts.items() if count < games):
        print_line(f"With an odd number of teams and of games, {name} has one game fewer.")
    if (playoffs := league.season.playoffs) and playoffs.least_games > games:
        print_notes(
            [f"The rule book's playoffs take only teams with {playoffs.least_games} games."]
        )


def print_entry(ledger: Ledger, entry: Entry) -> None:
    slot = next(slot for slot in ledger.slots if slot.entry == entry)
    where = f"Week {slot.week}, game {slot.number}" if slot.week else f"Extra game {slot.number}"
    print_line(f"{spell(slot.round) or where}: {told(entry.result)}.")
    _print_consequences(ledger)


def print_removal(ledger: Ledger, gone: Slot) -> None:
    what = told(gone.result) if gone.result else "the unfinished game on the table"
    print_line(f"Removed from {gone.title}: {what}.")
    for slot in ledger.slots:
        if (slot.number, slot.pair) == (gone.number, gone.pair) and slot.result:
            print_line(f"Its game on the table counts instead: {told(slot.result)}.")
    _print_consequences(ledger)


def print_import(before: Ledger, after: Ledger, counts: Counter[Outcome]) -> None:
    corrected = f" Corrected: {counts['corrected']}." if counts["corrected"] else ""
    print(f"Results added: {counts['added']}.{corrected} Already there: {counts['already']}.")
    if extra := len(after.regular) - len(before.regular):
        print(f"Outside the schedule, and counted as extra games: {extra}.")
    if before.league.seeds != after.league.seeds:
        print("The playoffs have begun, seeded by the standings.")
    _print_consequences(after)


def print_lookalikes(pairs: Iterable[tuple[str, str]]) -> None:
    print_notes(
        f"{quote(one)} and {quote(other)} count as two teams. If they are one, correct the "
        "spelling. If not, list the teams with --teams."
        for one, other in islice(pairs, _MOST_LOOKALIKES)
    )


def print_notes(notes: Iterable[str]) -> None:
    for note in notes:
        print(plain(f"Note: {note}"), file=sys.stderr)


def _print_consequences(ledger: Ledger) -> None:
    if ledger.bracket:
        _print_champion(ledger.bracket)
    print_notes(ledger.notes())


def _print_champion(bracket: Bracket) -> None:
    if bracket.champion:
        print()
        print_line(f"Champion: {bracket.champion}")


def _meeting(week: int | str, game: Meeting) -> tuple[object, ...]:
    result = _result(game) or ("Unfinished" if game.game else "")
    # The date has no column of its own, which a long list of byes would push far out.
    return week, game.number or "", game.home, game.away, f"{result:<7}  {game.date or ''}"


def _result(game: Meeting | Pairing) -> str:
    if game.forfeit:
        return f"Forfeit by {game.forfeit}"
    return "" if game.home_score is None else f"{game.home_score}-{game.away_score}"
