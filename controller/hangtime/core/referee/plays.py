"""Plays from scrimmage: runs, passes and interceptions."""

from hangtime.core.actions.registry import Interception, Play
from hangtime.core.base.football import END_ZONE, GOAL
from hangtime.core.base.forms import Refusal
from hangtime.core.referee import fumbles, returns
from hangtime.core.referee.ruling import Ruling, illegal, players, spot_of

NO_GAIN = ("incomplete", "throwaway")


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
    caught = returns.caught(r, result)
    if caught is None and result.ball_on is None:
        raise Refusal(
            "bad_field",
            "interception needs yards to the catch and return_yards, or else the final ball_on.",
        )
    if caught is not None and not -END_ZONE <= caught <= GOAL + END_ZONE:
        most = GOAL + END_ZONE - r.game.ball_on
        least = -END_ZONE - r.game.ball_on
        raise illegal(f"That catch is off the field. From here, give yards from {least} to {most}.")
    spot, yards = returns.run_back(result, caught and min(caught, GOAL))
    r.note("interception", r.defense, yards=yards, players=players(result))
    r.set(hash=result.hash or r.game.hash)
    returns.end(r, result, spot)
