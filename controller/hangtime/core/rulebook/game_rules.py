"""The shape of a rule book's [game]. docs/rule-books.md describes each key."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from hangtime.core.base.text import suggest
from hangtime.core.base.validation import Invalid, Name

Side = Literal["offense", "defense"]
OvertimeKind = Literal["pro", "college"]
Flag = Literal["lineman", "receiver", "kicker"]
# The commands that a procedure can be the way to play, and the results that an answer can mean.
Played = Literal["play", "kickoff", "onside", "punt", "field_goal", "extra_point"]
Outcome = Literal[
    "run", "pass", "sack", "incomplete", "throwaway", "kneel", "interception",
    "touchback", "illegal", "blocked", "out_of_bounds",
]  # fmt: skip

Yards = Annotated[int, Meta(ge=1, le=99)]
Count = Annotated[int, Meta(ge=0, le=20)]
Total = Annotated[int, Meta(ge=2, le=12)]
Totals = Annotated[
    tuple[Total, Total],
    Meta(description="a low and a high total from 2 to 12, such as [3, 11]"),
]
Line = Annotated[str, Meta(pattern=r"^[1-9]\d?\Z", description="keyed by yard lines from 1 to 99")]


class Points(Struct, frozen=True):
    touchdown: Count = 6
    field_goal: Count = 3
    extra_point: Count = 1
    two_point: Count = 2
    safety: Count = 2
    long_play: Annotated[int, Meta(ge=1, le=20)] = 1


class Spots(Struct, frozen=True, kw_only=True):
    kickoff: Yards
    free_kick: Yards
    kickoff_touchback: Yards
    punt_touchback: Yards
    turnover_touchback: Yards
    missed_field_goal: Yards
    kick_behind_line: Count
    two_point: Yards


class Clock(Struct, frozen=True):
    minutes: Annotated[float, Meta(ge=1, le=120)]
    warning_minutes: Annotated[float, Meta(ge=0.5, le=120)] | None = None


class Kneel(Struct, frozen=True):
    loses: Count = 1
    exactly: bool = False
    last_play_only: bool = False


class BoardKicking(Struct, frozen=True, kw_only=True, tag_field="kind", tag="board"):
    longest_field_goal: Yards
    longest_punt: Yards
    illegal_kickoff: Yards
    onside_spot: Yards
    onside_only_trailing: bool = False


class DiceKicking(Struct, frozen=True, kw_only=True, tag_field="kind", tag="dice"):
    most_dice: Annotated[int, Meta(ge=1, le=20)]
    fair_catch_under: Yards
    long_punt: Yards
    onside_from: Total
    extra_point: Totals
    field_goals: dict[Line, Totals]  # by the farthest line of each zone
    onside_only_trailing: bool = False

    @property
    def longest_field_goal(self) -> int:
        return max(map(int, self.field_goals), default=0)

    def good_on(self, line: int) -> tuple[int, int]:
        return self.field_goals[str(min(n for n in map(int, self.field_goals) if n >= line))]


class BaseFumbles(Struct, frozen=True, kw_only=True, tag_field="kind"):
    doubles: Annotated[
        tuple[Annotated[int, Meta(ge=1, le=6)], ...],
        Meta(description="a list of faces from 1 to 6, such as [1, 2, 5, 6]"),
    ]
    on_returns: bool = False


class DiceFumbles(BaseFumbles, frozen=True, kw_only=True, tag="dice"):
    pass


class CoinFumbles(BaseFumbles, frozen=True, kw_only=True, tag="coin"):
    return_scores_on: Total | None = None


class Penalty(Struct, frozen=True, kw_only=True):
    on: Side | None = None
    yards: Yards | None = None  # None: a first down at the spot of the foul
    first_down: bool = False


class Doubles(Struct, frozen=True):
    odd: Name
    even: Name


class Overtime(Struct, frozen=True, kw_only=True):
    kind: OvertimeKind
    or_kind: OvertimeKind | None = None
    if_level: Literal["tie", "long_play", "repeat"]
    must_go_for_two: bool = True
    timeouts: Count = 0
    college_from: Yards = 25
    long_play_from: Yards = 50

    @property
    def kinds(self) -> tuple[OvertimeKind, ...]:
        return tuple(dict.fromkeys((self.kind, self.or_kind or self.kind)))


class Rules(Struct, frozen=True, kw_only=True):
    periods: Literal[1, 2, 4]
    plays: Annotated[int, Meta(ge=1, le=100)] | None = None
    clock: Clock | None = None
    kickoffs_count: bool = False
    downs: Annotated[int, Meta(ge=2, le=4)] = 4
    to_gain: Yards = 10
    timeouts: Count = 0
    timeout_adds_plays: Count = 0
    solitaire_home_receives: bool = False
    solitaire_shift: bool = False
    points: Points = Points()
    spots: Spots
    kneel: Kneel = Kneel()
    kicking: BoardKicking | DiceKicking
    fumbles: DiceFumbles | CoinFumbles | None = None
    penalties: dict[Name, Penalty] = {}
    flags: dict[Flag, Doubles] = {}
    overtime: Overtime | None = None
    # How the game and the procedures meet. The referee reads none of these.
    procedures: dict[Name, Played] = {}
    answers: dict[Name, Outcome] = {}
    barred_inside: dict[Name, Yards] = {}

    @property
    def period_ms(self) -> int | None:
        return round(self.clock.minutes * 60_000) if self.clock else None

    @property
    def most_timeouts(self) -> int:
        return max(self.timeouts, self.overtime.timeouts if self.overtime else 0)

    @property
    def warning_ms(self) -> int | None:
        minutes = self.clock and self.clock.warning_minutes
        return round(minutes * 60_000) if minutes else None


def check_game(rules: Rules) -> None:
    if not rules.plays and not rules.clock:
        raise Invalid("game", "has periods that never end. Give it plays, or a clock.")
    for name, penalty in rules.penalties.items():
        if penalty.on != "defense" and (penalty.first_down or not penalty.yards):
            raise Invalid(
                f"game.penalties.{name}",
                'gives a first down, so it needs on = "defense". Or give it yards alone.',
            )
    for flag, doubles in rules.flags.items():
        for key, name in (("odd", doubles.odd), ("even", doubles.even)):
            if name not in rules.penalties:
                problem = f'"{name}" is not in game.penalties. {suggest(name, rules.penalties)}'
                raise Invalid(f"game.flags.{flag}.{key}", problem)
            if not rules.penalties[name].on:
                raise Invalid(f"game.penalties.{name}.on", "is missing, and a flag needs it.")
    if isinstance(kicking := rules.kicking, DiceKicking):
        if not kicking.field_goals:
            raise Invalid("game.kicking.field_goals", "is empty. Add a zone, as in 20 = [3, 11].")
        ranges = {f"field_goals.{line}": totals for line, totals in kicking.field_goals.items()}
        for key, (low, high) in (ranges | {"extra_point": kicking.extra_point}).items():
            if low > high:
                raise Invalid(f"game.kicking.{key}", f"is backward. Write [{high}, {low}].")
