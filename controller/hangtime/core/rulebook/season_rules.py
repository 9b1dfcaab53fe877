"""The shape of a rule book's [season]. docs/rule-books.md describes each key."""

import itertools
from typing import Annotated, Literal

from msgspec import Meta, Struct

from hangtime.core.base.validation import Invalid, Name

Measure = Literal[
    "percentage", "points", "wins", "differential", "points_for", "points_against",
    "wins_among_tied", "differential_among_tied", "coin",
]  # fmt: skip
Award = Annotated[int, Meta(ge=-10, le=10)]


class Points(Struct, frozen=True):
    win: Award = 2
    tie: Award = 1
    loss: Award = 0


class Playoffs(Struct, frozen=True, kw_only=True):
    rounds: dict[Name, Annotated[int, Meta(ge=2, le=64)]]  # the most teams that are left in each
    division_winners_first: bool = False
    least_games: Annotated[int, Meta(ge=0, le=200)] = 0
    forfeits_count: bool = True

    @property
    def in_order(self) -> list[tuple[str, int]]:
        return sorted(self.rounds.items(), key=lambda pair: -pair[1])


class Season(Struct, frozen=True, kw_only=True):
    games: Annotated[int, Meta(ge=1, le=200)] | None = None  # for each team
    rank_by: tuple[Measure, ...] = ("percentage", "coin")
    points: Points = Points()
    playoffs: Playoffs | None = None


def check_season(season: Season) -> None:
    measures = season.rank_by
    if not measures or "coin" in measures[:-1] or len(set(measures)) < len(measures):
        raise Invalid(
            "season.rank_by",
            'must name each measure once, and any "coin" last, as in ["percentage", "coin"].',
        )
    if season.points != Points() and "points" not in measures:
        raise Invalid("season.points", 'does nothing unless "points" is in season.rank_by. Add it.')
    if season.playoffs:
        _check_rounds(season.playoffs.in_order)


def _check_rounds(rounds: list[tuple[str, int]]) -> None:
    at = "season.playoffs.rounds"
    if not rounds or rounds[-1][1] != 2:
        raise Invalid(at, "has no round of two teams. Add one, as in final = 2.")
    for (name, teams), (following, left) in itertools.pairwise(rounds):
        if not left < teams <= 2 * left:
            raise Invalid(
                f"{at}.{name}",
                f"can't be {teams}, as {following} has {left}. Make it from {left + 1} to "
                f"{2 * left}, or add a round between them.",
            )
