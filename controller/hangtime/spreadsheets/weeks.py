"""Playoffs that a results file gives only as its last weeks. Their shape gives them away."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from hangtime.core.league.results import Result, ResultRow
from hangtime.spreadsheets.choices import Unchosen
from hangtime.spreadsheets.mistakes import Mistakes

_NUMBER = re.compile(r"\d{1,9}")


def check_last_weeks(
    rows: Sequence[ResultRow], weeks: Mapping[int, str], column: str, mistakes: Mistakes
) -> None:
    """`weeks` has each row's cell in that column. Raises `Unchosen` if playoffs end them."""
    by_week: dict[int, list[ResultRow]] = {}
    for row in rows:
        if row.result.round or not (number := _NUMBER.search(weeks[row.row])):
            return
        by_week.setdefault(int(number[0]), []).append(row)
    numbers = sorted(by_week)
    games = [[row.result for row in by_week[number]] for number in numbers]
    if length := _knockout_weeks(games):
        first = numbers[-length]
        sign = f"{column}s {first} to {numbers[-1]} look like playoffs, as only winners play on."
    elif _ends_in_a_final(games):
        first = numbers[-1]
        sign = f"{column} {first} looks like a final, as only the two best teams play on."
    else:
        return
    doubt = (
        f'{sign} Write "playoff" as the {column} of each such game, so that it stays out of the '
        f"standings. If there are no playoff games, choose to have no {column} column."
    )
    raise Unchosen(mistakes.line(by_week[first][0].row, doubt), "columns", columns={column: ""})


def _ends_in_a_final(weeks: Sequence[Sequence[Result]]) -> bool:
    """All have played equally often, and then two that no other team has outdone meet again."""
    if len(weeks) < 2 or len(weeks[-1]) != 1 or not weeks[-1][0].winner:
        return False
    season, pair = [game for week in weeks[:-1] for game in week], _teams(weeks[-1])
    played = Counter(team for game in season for team in (game.home, game.away))
    wins = Counter(game.winner for game in season)
    best_other = max((wins[team] for team in played.keys() - pair), default=0)
    return (
        len(played) > 3
        and len({*played.values()}) == 1
        and any(_teams([game]) == pair for game in season)
        and all(wins[team] >= best_other for team in pair)
    )


def _knockout_weeks(weeks: Sequence[Sequence[Result]]) -> int:
    """Back from the final, for as long as each week's winners play again and its losers don't."""
    if not weeks:
        return 0
    later, everyone = _teams(weeks[-1]), {team for week in weeks for team in _teams(week)}
    if len(weeks[-1]) == 2 and len(weeks) > 2 and _teams(weeks[-2]) == later != everyone:
        winners = {game.winner for game in weeks[-2]}  # a final, and a game for third place
        later = _teams(game for game in weeks[-1] if _teams([game]) == winners)
    if len(later) != 2:
        return 0
    length = 1
    for week in reversed(weeks[1:-1]):  # some week must be left for the regular season
        if any(_teams([game]) & later != {game.winner} for game in week):
            break
        later, length = later | _teams(week), length + 1
    return length if len(later) > 3 else 0  # of three teams, one has a week off in any schedule


def _teams(games: Iterable[Result]) -> set[str]:
    return {team for game in games for team in (game.home, game.away)}
