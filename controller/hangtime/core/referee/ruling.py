"""The ruling on one command as it is being made, and the moves that all rules are made of."""

from typing import Any

from msgspec.structs import replace

from hangtime.core.actions.registry import Result
from hangtime.core.base.football import GOAL, Team, other
from hangtime.core.base.forms import Refusal
from hangtime.core.referee.state import (
    Ended,
    Fact,
    Game,
    JustPlayed,
    Kind,
    Pending,
    Question,
    ends_a_half,
)
from hangtime.core.rulebook.game_rules import Rules

PLAYERS = ("runner", "passer", "receiver", "tackler", "defender", "kicker", "returner")


def illegal(rule: str) -> Refusal:
    return Refusal("illegal", rule)


def told(result: Result, field: str) -> bool:
    if (value := getattr(result, field)) is None:
        raise Refusal("bad_field", f"{result.form.action} needs {field}: true or false.")
    return bool(value)


def players(result: Result) -> dict[str, int]:
    return {role: n for role in PLAYERS if (n := getattr(result, role, None)) is not None}


def spot_of(ball_on: int | None, start: int, yards: int | None, key: str = "yards") -> int | None:
    """`ball_on`, or the spot that `yards` from `start` make. `key` is their field's name."""
    if yards is None:
        return ball_on
    spot = min(max(start + yards, 0), GOAL)
    if ball_on not in (None, spot):
        raise Refusal("bad_field", f"{key} makes ball_on {spot}. Give only one of the two.")
    return spot


def on_field(spot: int) -> int:
    return min(max(spot, 1), GOAL - 1)


def marked_off(spot: int, yards: int) -> int:
    """Forward, or back for negative yards, and at most half the way to that goal line."""
    return spot + (min(yards, (GOAL - spot) // 2) if yards > 0 else -min(-yards, spot // 2))


class Ruling:
    def __init__(self, rules: Rules, game: Game) -> None:
        self.rules = rules
        self.game = game
        self.facts: list[Fact] = []
        # What the move that ended a play leaves for `periods.settle`.
        self.ended: Ended | None = None
        self.counts = True
        self.penalized = False  # so it doesn't count, and no period ends on it
        self.stops_clock = False
        self.long_play_to: int | None = None  # None if the ball was lost

    @property
    def offense(self) -> Team:
        return self.game.possession

    @property
    def defense(self) -> Team:
        return other(self.game.possession)

    def set(self, **changes: Any) -> None:
        self.game = replace(self.game, **changes)

    def note(self, kind: Kind, team: Team | None = None, **details: Any) -> None:
        self.facts.append(Fact(kind, team, **details))

    def ask(
        self, question: Question, spot: int = 0, result: Result | None = None, **more: Any
    ) -> None:
        self.set(pending=Pending(question, spot, result.as_command() if result else {}, **more))

    def wipe_out(self, last: JustPlayed) -> None:
        """Go back to that play's snap. Timeouts since then stay used, and the clock runs on."""
        now, was = self.game, last.before
        if now.period == was.period:
            was = replace(was, clock_ms=now.clock_ms, added_plays=now.added_plays)
        if now.period == was.period or not ends_a_half(self.rules, was):
            was = replace(was, timeouts=now.timeouts)
        self.game = replace(was, real_dice=now.real_dice, recent=now.recent, may_choose=False)
        self.set(nullified=None, declined=None)
        self.note("wiped_out")
        if now.score != was.score:
            self.note("no_score")

    def award(self, kind: Kind, team: Team, **details: Any) -> None:
        points = getattr(self.rules.points, "two_point" if kind == "try_returned" else kind)
        self.set(score=self.game.score | {team: self.game.score[team] + points})
        self.note(kind, team, points=points, **details)
        self.stops_clock = True

    # Where the ball goes next

    def first_down(self, team: Team, spot: int) -> None:
        to_go = min(self.rules.to_gain, GOAL - spot)
        self.set(phase="scrimmage", possession=team, ball_on=spot, down=1, to_go=to_go)

    def new_possession(self, team: Team, spot: int) -> None:
        self.first_down(team, on_field(spot))
        self.note("possession", team, yards=self.game.ball_on)
        self.stops_clock = True

    def line_up_kickoff(self, team: Team, spot: int | None = None) -> None:
        fouls = self.game.kickoff_fouls
        yards = fouls.get(other(team), 0) - fouls.get(team, 0)
        self.first_down(team, marked_off(spot or self.rules.spots.kickoff, yards))
        self.set(phase="kickoff", hash="middle")

    def line_up_try(self, team: Team) -> None:
        self.first_down(team, GOAL - self.rules.spots.two_point)
        self.set(phase="try", hash="middle")

    def finish(self) -> None:
        self.set(phase="final", winner=self.game.leader or "tie", pending=None)
        self.note("final", self.game.leader)

    # The ways in which a play ends

    def end_at(self, spot: int) -> None:
        """The offense has kept the ball, and is down at `spot`."""
        game, offense = self.game, self.offense
        self.ended = Ended(offense, spot)
        if game.in_long_play:
            self.long_play_to = spot
        elif spot >= GOAL:
            self.touchdown(offense)
        elif spot <= 0:
            self.award("safety", self.defense)
            self.line_up_kickoff(offense, self.rules.spots.free_kick)
        elif spot >= game.ball_on + game.to_go:
            self.note("first_down", offense)
            self.first_down(offense, spot)
        elif game.down >= self.rules.downs:
            self.note("turnover_on_downs", offense)
            self.new_possession(self.defense, GOAL - spot)
        else:
            self.set(ball_on=spot, down=game.down + 1, to_go=game.ball_on + game.to_go - spot)

    def end_with(self, team: Team, spot: int, touchback: int | None = None) -> None:
        """After a kick or a turnover, `team` has the ball at its own `spot`."""
        out = spot if spot > 0 else touchback or self.rules.spots.turnover_touchback
        self.ended = Ended(team, min(out, GOAL))
        if self.game.in_long_play:
            return
        if spot >= GOAL:
            self.touchdown(team)
            return
        if spot <= 0:
            self.note("touchback", team)
            self.set(hash="middle")
        self.new_possession(team, out)

    def end_in_kickoff(self) -> None:
        self.ended, self.stops_clock = Ended(self.offense, self.game.ball_on), True
        self.line_up_kickoff(self.offense)

    def touchdown(self, team: Team) -> None:
        self.award("touchdown", team)
        self.line_up_try(team)
