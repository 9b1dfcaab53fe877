"""The return of a kick or an interception: where it began, how far it went, and how it ended."""

from hangtime.core.actions.registry import Interception, ReturnedKick
from hangtime.core.base.football import GOAL
from hangtime.core.base.forms import Refusal
from hangtime.core.referee import fumbles
from hangtime.core.referee.ruling import Ruling, spot_of

Returned = Interception | ReturnedKick


def caught(r: Ruling, result: Returned) -> int | None:
    """From the catching team's goal line, if it is given or can be worked out."""
    if result.yards is not None:
        spot = GOAL - r.game.ball_on - result.yards
        if result.caught_on not in (None, max(spot, 0)):
            raise Refusal("bad_field", f"yards makes caught_on {spot}. Give only one of the two.")
        return spot
    if result.caught_on is not None:
        return result.caught_on
    if result.ball_on is not None and result.return_yards is not None and not result.recovered:
        return result.ball_on - result.return_yards
    return None


def run_back(result: Returned, start: int | None) -> tuple[int, int | None]:
    """The spot, for the team that ends with the ball, and the return's yards if they are known."""
    if result.recovered and result.ball_on is not None:
        return result.ball_on, result.return_yards
    if start is None:
        assert result.ball_on is not None
        return result.ball_on, None if result.ball_on else 0
    spot = spot_of(result.ball_on, start, result.return_yards, "return_yards")
    spot = start if spot is None else spot
    return GOAL - spot if result.recovered else spot, spot - start if spot > 0 else 0


def end(r: Ruling, result: Returned, spot: int, touchback: int | None = None) -> None:
    if result.recovered:
        r.note("fumble", r.defense)
        r.note("fumble_lost", r.defense)
        fumbles.after_return(r, r.offense, spot, result.end, result)
    else:
        fumbles.after_return(r, r.defense, spot, result.end, result, touchback)
