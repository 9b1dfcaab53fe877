"""Who is seeded, and how the bracket is drawn again after each round."""

from collections.abc import Sequence

from msgspec import Struct

from hangtime.core.league.results import Club, Result
from hangtime.core.league.standings import standings
from hangtime.core.rulebook.season_rules import Playoffs, Season


class Misfit(Exception):
    """A playoff result that can't stand. The message has the cause and the fix."""

    def __init__(self, result: Result, cause: str, fix: str) -> None:
        super().__init__(f"{cause}. {fix}")
        self.result = result
        self.cause = cause


class Pairing(Struct, frozen=True):
    """The higher seed is at home. The teams are None until the round before is over."""

    round: str
    home: str | None = None
    away: str | None = None
    home_score: int | None = None
    away_score: int | None = None
    forfeit: str | None = None
    winner: str | None = None


class Round(Struct, frozen=True):
    name: str
    games: tuple[Pairing, ...]
    byes: tuple[str, ...]


class Bracket(Struct, frozen=True):
    """Public: see docs/seasons.md."""

    seeds: tuple[str, ...]
    games: tuple[Pairing, ...]  # those that can be played next
    rounds: tuple[Round, ...]
    champion: str | None


def seed(season: Season, clubs: Sequence[Club], results: Sequence[Result]) -> list[str]:
    if not (playoffs := season.playoffs):
        return []
    counted = [each for each in results if playoffs.forfeits_count or not each.forfeit]
    rows = [r for r in standings(season, clubs, counted) if r.w + r.l + r.t >= playoffs.least_games]
    if playoffs.division_winners_first:
        winners = {row.division: row.team for row in reversed(rows) if row.division}
        rows.sort(key=lambda row: winners.get(row.division) != row.team)
    return [row.team for row in rows[: max(playoffs.rounds.values())]]


def bracket(playoffs: Playoffs, seeds: Sequence[str], results: Sequence[Result]) -> Bracket:
    """Raises `Misfit`. Two teams meet at most once, so a result is known by its teams alone."""
    unused = _by_teams(results)
    left, rounds, is_known = list(seeds), [], True
    places = [teams for _, teams in playoffs.in_order[1:]] + [1]
    for (name, _), going_on in zip(playoffs.in_order, places, strict=True):
        if (count := min(len(left), playoffs.rounds[name]) - going_on) <= 0:
            continue
        if not is_known:
            rounds.append(Round(name, (Pairing(name),) * count, ()))
            continue
        resting = going_on - count
        pairs = zip(left[resting:going_on], reversed(left), strict=False)
        games = tuple(_pairing(name, *pair, unused.pop(frozenset(pair), None)) for pair in pairs)
        rounds.append(Round(name, games, tuple(left[:resting])))
        out = {
            game.away if game.winner == game.home else game.home for game in games if game.winner
        }
        left = [team for team in left if team not in out]
        is_known = len(out) == count
    due = tuple(game for each in rounds for game in each.games if game.home and not game.winner)
    for result in unused.values():
        _check_still_to_come(result, seeds, left, due)
    return Bracket(tuple(seeds), due, tuple(rounds), left[0] if rounds and not due else None)


def _by_teams(results: Sequence[Result]) -> dict[frozenset[str], Result]:
    found: dict[frozenset[str], Result] = {}
    for result in (each for each in results if each.round):
        teams = f"{result.away} at {result.home}"
        if not result.winner:
            raise Misfit(result, f"{teams} is a playoff game, and can't end tied", "Play overtime.")
        if found.setdefault(frozenset((result.home, result.away)), result) is not result:
            raise Misfit(result, f"{teams} has two playoff results", "Remove one.")
    return found


def _pairing(name: str, home: str, away: str, result: Result | None) -> Pairing:
    if not result:
        return Pairing(name, home, away)
    score = {result.home: result.home_score, result.away: result.away_score}
    return Pairing(
        name, home, away, score[home], score[away], result.forfeit or None, result.winner
    )


def _check_still_to_come(
    result: Result, seeds: Sequence[str], left: Sequence[str], due: Sequence[Pairing]
) -> None:
    """Two teams that are waiting for a round to end may play their next game early."""
    for team in (result.home, result.away):
        if team not in left:
            why = "went out in another game" if team in seeds else "is not seeded"
        elif game := next((game for game in due if team in (game.home, game.away)), None):
            why = f"meets {game.away if team == game.home else game.home} next"
        else:
            continue
        raise Misfit(
            result,
            f"{result.away} at {result.home} is not in the bracket, as {team} {why}",
            "Check the teams, or leave the round empty for a regular-season game.",
        )
