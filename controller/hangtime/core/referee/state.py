"""A game at one moment, and the facts that a command adds to it.

The journal stores these shapes: a new field needs a default, and none may change its meaning.
Every spot counts from the own goal line of the team that has the ball.
"""

from typing import Any, Literal

from msgspec import Struct, convert

from hangtime.core.actions.registry import RESULTS, Result
from hangtime.core.base.football import Hash, Phase, Team
from hangtime.core.rulebook.game_rules import OvertimeKind, Rules

Waiting = Literal["roll", "toss", "answer"]
Question = Literal[
    "opening_toss", "overtime_toss", "fumble_coin", "knocked_over_coin", "onside_coin",
    "foul_spot", "scoop", "touchback",
    "flag", "fumble", "recovery", "knocked_over", "fumble_return",
    "kick", "long_return", "short_return", "onside", "field_goal", "extra_point",
]  # fmt: skip
Kind = Literal[
    "new_game", "heads", "tails", "roll", "toss_won", "north_end", "possession", "corrected",
    "run", "pass", "sack", "incomplete", "throwaway", "kneel", "interception",
    "first_down", "turnover_on_downs", "no_fumble", "fumble", "fumble_kept", "fumble_lost",
    "kickoff", "punt", "onside", "onside_kept", "blocked", "illegal", "touchback", "fair_catch",
    "kickoff_return", "punt_return", "fumble_return",
    "touchdown", "safety", "field_goal", "extra_point", "two_point", "long_play",
    "field_goal_missed", "extra_point_missed", "two_point_missed",
    "flag", "no_penalty", "penalty", "declined", "timeout", "challenge_won", "challenge_lost",
    "clock_stops", "quarter", "half", "overtime", "level", "final",
]  # fmt: skip


class Fact(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    team: Team | None = None  # who did it, or gets it
    yards: int | None = None
    points: int = 0
    name: str = ""  # of a penalty, or how a play ended
    first_down: bool = False  # by this penalty
    dice: tuple[int, ...] = ()
    total: int | None = None
    players: dict[str, int] = {}


class Pending(Struct, frozen=True):
    """What the game must learn before it can go on."""

    question: Question
    spot: int = 0
    result: dict[str, Any] = {}  # the command that raised it
    penalty: str = ""

    @property
    def waiting(self) -> Waiting:
        if self.question.endswith(("_toss", "_coin")):
            return "toss"
        return "answer" if self.question in ("foul_spot", "scoop", "touchback") else "roll"

    @property
    def play(self) -> Result:
        return read_result(self.result)


class Nullified(Struct, frozen=True):
    """A result that a penalty has wiped out, and that stands if the penalty is declined."""

    result: dict[str, Any]
    ball_on: int
    down: int
    to_go: int
    penalty: Fact


class Overtime(Struct, frozen=True):
    first: Team
    done: int = 0  # possessions, or long plays, of this round
    long_play: bool = False
    to_beat: int = 0


class Game(Struct, frozen=True, kw_only=True):
    teams: dict[Team, str]
    spoken: dict[Team, str]
    playoff: bool = False
    solitaire: bool = False
    real_dice: bool = False
    overtime_kind: OvertimeKind | None = None

    phase: Phase = "kickoff"
    period: int = 1
    plays: int = 0
    added_plays: int = 0
    clock_ms: int | None = None
    score: dict[Team, int]
    timeouts: dict[Team, int]
    possession: Team = "home"
    ball_on: int
    down: int = 1
    to_go: int
    hash: Hash = "middle"
    winner: Team | Literal["tie"] | None = None

    opening_kicker: Team = "home"
    north: Team = "away"
    may_choose: bool = False  # the toss is made, and nothing has been played since
    owed_a_down: bool = False  # no period ends on a penalty
    pending: Pending | None = None
    nullified: Nullified | None = None
    overtime: Overtime | None = None

    @property
    def leader(self) -> Team | None:
        home, away = self.score["home"], self.score["away"]
        return None if home == away else "home" if home > away else "away"

    @property
    def in_long_play(self) -> bool:
        return self.overtime is not None and self.overtime.long_play


def read_result(command: dict[str, Any]) -> Result:
    return convert(command, RESULTS[command["action"]])


def in_overtime(rules: Rules, game: Game) -> bool:
    return game.period > rules.periods


def plays_allowed(rules: Rules, game: Game) -> int | None:
    return None if in_overtime(rules, game) or not rules.plays else rules.plays + game.added_plays


def time_left_ms(rules: Rules, game: Game) -> int | None:
    return None if in_overtime(rules, game) else game.clock_ms


def ends_a_half(rules: Rules, game: Game) -> bool:
    return game.period in (rules.periods // 2, rules.periods)


def is_last_play(rules: Rules, game: Game) -> bool:
    """Of a half."""
    allowed = plays_allowed(rules, game)
    return ends_a_half(rules, game) and (game.plays + 1 == allowed or game.clock_ms == 0)
