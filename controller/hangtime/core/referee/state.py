"""A game at one moment, and the facts that a command adds to it.

The journal stores these shapes: a new field needs a default, and none may change its meaning.
Every spot counts from the own goal line of the team that has the ball.
"""

from collections.abc import Iterable
from typing import Any, Literal, NamedTuple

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
    "wiped_out", "no_score", "offsetting", "loss_of_down", "on_the_kickoff",
    "too_far", "try_returned", "recovered_by", "plays_added", "changed", "block_kept",
]  # fmt: skip
CARRIES = ("run", "pass", "sack", "kneel")
KICKS = ("kickoff", "punt", "onside")
RETURNS = ("kickoff_return", "punt_return", "fumble_return", "interception")


class Fact(Struct, frozen=True, omit_defaults=True):
    kind: Kind
    team: Team | None = None  # who did it, or gets it
    yards: int | None = None
    points: int = 0
    name: str = ""  # of a penalty, a blocked kick or what was corrected, or how a play ended
    first_down: bool = False  # by this penalty
    dice: tuple[int, ...] = ()
    total: int | None = None
    players: dict[str, int] = {}
    again: bool = False  # it was wiped out with its play, and this much of it stands
    change: tuple[str, str] | None = None  # what a corrected value was and is, in words


class Pending(Struct, frozen=True):
    """What the game must learn before it can go on."""

    question: Question
    spot: int = 0
    result: dict[str, Any] = {}  # the command that raised it
    penalty: str = ""
    accepted: bool = False  # the coaches want that penalty, however good the play was
    carrier: Team | None = None  # of a ball that has changed hands, and `spot` is then its own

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


class Declined(Struct, frozen=True):
    """A penalty from the dice, which the table has declined for the team that was fouled."""

    penalty: str
    spot: int | None  # of the foul, if it needs one and that is known


class Ended(Struct, frozen=True):
    """Who held the ball at the end of a play, and where."""

    team: Team
    spot: int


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
    declined: Declined | None = None
    kickoff_fouls: dict[Team, int] = {}  # yards that are marked off on the next kickoff
    overtime: Overtime | None = None
    recent: dict[str, tuple[int, ...]] = {}  # players' numbers, latest first, as by "home.passer"

    @property
    def leader(self) -> Team | None:
        home, away = self.score["home"], self.score["away"]
        return None if home == away else "home" if home > away else "away"

    @property
    def in_long_play(self) -> bool:
        return self.overtime is not None and self.overtime.long_play


class JustPlayed(NamedTuple):
    """The play just entered, which a foul or a player's number may yet be added to."""

    before: Game
    result: Result
    facts: list[Fact]
    ended: Ended | None  # None while its dice are due

    @property
    def scorer(self) -> Team | None:
        """The point for a long play is no score of that play's."""
        return next((f.team for f in self.facts if f.points and f.kind != "long_play"), None)

    def has(self, *kinds: str) -> bool:
        return any(fact.kind in kinds for fact in self.facts)


def standing(facts: Iterable[Fact]) -> list[Fact]:
    """Those of one play's facts that no penalty has wiped out, without a declined penalty."""
    kept: list[Fact] = []
    for fact in facts:
        if fact.kind == "wiped_out":
            kept = []
        elif fact.kind == "declined":
            kept = [each for each in kept if each.kind != "penalty"]
        else:
            kept.append(fact)
    return kept


def to_beat(game: Game) -> int | None:
    """The gain that the second long play must pass."""
    overtime = game.overtime
    answering = overtime and overtime.long_play and overtime.done and game.phase != "final"
    return overtime.to_beat - game.ball_on if overtime and answering else None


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
