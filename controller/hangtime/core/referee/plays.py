"""Plays from scrimmage: runs, passes, interceptions and the two-point try."""

from hangtime.core.actions.registry import Interception, Play, TwoPoint
from hangtime.core.base.football import END_ZONE, GOAL
from hangtime.core.base.forms import Refusal
from hangtime.core.referee import fumbles
from hangtime.core.referee.ruling import Ruling, illegal, players

NO_GAIN = ("incomplete", "throwaway")


def spot_of(ball_on: int | None, start: int, yards: int | None, key: str = "yards") -> int | None:
    """`ball_on`, or the spot that `yards` from `start` make. `key` is their field's name."""
    if yards is None:
        return ball_on
    spot = min(max(start + yards, 0), GOAL)
    if ball_on not in (None, spot):
        raise Refusal("bad_field", f"{key} makes ball_on {spot}. Give only one of the two.")
    return spot


def play(r: Ruling, result: Play) -> None:
    kind, line = result.kind, r.game.ball_on
    spot = _where_it_ended(r, result)
    end = result.end or "tackle"
    r.note(kind, r.offense, yards=spot - line, name=end, players=players(result))
    r.stops_clock = kind in NO_GAIN or end == "out_of_bounds"
    r.set(hash=result.hash or r.game.hash)
    if kind in ("run", "pass", "sack"):
        fumbles.after_tackle(r, spot, end, result)
    else:
        r.end_at(spot)


def _where_it_ended(r: Ruling, result: Play) -> int:
    kind, line = result.kind, r.game.ball_on
    spot = spot_of(result.ball_on, line, result.yards)
    if kind in NO_GAIN:
        if spot not in (None, line):
            raise illegal("An incompletion gains nothing. Leave out the yards, or use kind pass.")
        return line
    if kind == "kneel":
        kneel = r.rules.kneel
        usual = max(line - kneel.loses, 0)
        if kneel.exactly and spot not in (None, usual):
            raise illegal(f"A kneel always loses {kneel.loses}. Leave out the yards.")
        spot = usual if spot is None else spot
    if spot is None:
        raise Refusal("bad_field", f"A {kind} needs yards, negative for a loss, or ball_on.")
    if kind in ("sack", "kneel") and spot > line:
        raise illegal(f"A {kind} can't gain. Give its yards as a negative number.")
    return spot


def interception(r: Ruling, result: Interception) -> None:
    if result.yards is not None:
        caught = GOAL - r.game.ball_on - result.yards
    elif result.ball_on is not None and result.return_yards is None:
        caught = result.ball_on
    else:
        raise Refusal(
            "bad_field",
            "interception needs yards to the catch and return_yards, or else the final ball_on.",
        )
    if not -END_ZONE <= caught <= GOAL + END_ZONE:
        most = GOAL + END_ZONE - r.game.ball_on
        least = -END_ZONE - r.game.ball_on
        raise illegal(f"That catch is off the field. From here, give yards from {least} to {most}.")
    caught = min(caught, GOAL)
    spot = spot_of(result.ball_on, caught, result.return_yards, "return_yards")
    spot = caught if spot is None else spot
    returned = spot - caught if spot > 0 and result.yards is not None else None
    r.note("interception", r.defense, yards=returned, players=players(result))
    r.set(hash=result.hash or r.game.hash)
    r.end_with(r.defense, spot)


def two_point(r: Ruling, result: TwoPoint) -> None:
    if result.good:
        r.award("two_point", r.offense, players=players(result))
    else:
        r.note("two_point_missed", r.offense, players=players(result))
    r.counts = False
    r.end_in_kickoff()
