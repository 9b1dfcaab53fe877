"""Kicks that were made on the board: the coaches say what came of them."""

from msgspec.structs import replace

from hangtime.core.actions.registry import ExtraPoint, FieldGoal, Kickoff, Onside, Punt, Result
from hangtime.core.base.football import END_ZONE, GOAL
from hangtime.core.base.forms import Refusal
from hangtime.core.referee import fumbles, kicks, returns, tries
from hangtime.core.referee.ruling import Ruling, illegal, on_field, players, spot_of, told
from hangtime.core.rulebook.game_rules import BoardKicking


def kick(r: Ruling, kicking: BoardKicking, result: Result) -> None:
    match result:
        case Onside():
            kicks.kicked(r, result, None)
            team = r.offense if told(result, "recovered") else r.defense
            kicks.onside_ends(r, team, on_field(kicking.onside_spot + _moved_by(r)))
        case FieldGoal(result="blocked") | Punt(result="blocked"):
            _blocked(r, result)
        case FieldGoal():
            if result.ball_on is not None or result.recovered:
                raise illegal(
                    "ball_on and recovered go with result blocked. Add that, or drop them."
                )
            kicks.field_goal(r, result, told(result, "good"))
        case ExtraPoint():
            tries.entered(r, result)
        case Kickoff() | Punt() if result.result:
            _not_returned(r, kicking, result)
        case Kickoff() | Punt():
            _returned(r, kicking, result)


def _moved_by(r: Ruling) -> int:
    """How far a safety or a penalty has moved this kickoff."""
    return r.game.ball_on - r.rules.spots.kickoff


def _returned(r: Ruling, kicking: BoardKicking, result: Kickoff | Punt) -> None:
    to_goal, landed = GOAL - r.game.ball_on, returns.caught(r, result)
    if landed is None and result.ball_on is None:
        raise Refusal(
            "bad_field",
            f"{result.form.action} needs the ball_on where the return ended, "
            "or yards and return_yards, or a result such as touchback.",
        )
    if result.ball_on == 0 and (landed or 0) <= 0 and not result.recovered:
        _touchback(r, kicking, result)
        return
    if landed is not None:
        if isinstance(result, Punt) and landed < (farthest := to_goal - kicking.longest_punt):
            if result.caught_on is not None:
                raise illegal(f"No punt goes that far. From here, caught_on is {farthest} or more.")
            landed = farthest
            if result.yards is None and result.return_yards is not None:
                result = replace(result, ball_on=None)  # it only served to find the landing
        _check_landing(result, landed, to_goal)
        landed = max(landed, -END_ZONE)
    spot, yards = returns.run_back(result, landed)
    is_run_back = result.return_yards is not None or not (
        result.ball_on is None or result.recovered
    )
    is_run_back &= spot > 0
    if landed is not None and not is_run_back:
        landed = max(landed, 0)  # a kick that stays in the end zone is measured to the goal line
    kicks.kicked(r, result, None if landed is None else to_goal - landed)
    if is_run_back:
        kicks.run_back(r, result, yards)
    kicks.received(r, result, spot)


def _check_landing(result: Kickoff | Punt, landed: int, to_goal: int) -> None:
    is_muffed_there = result.recovered and result.ball_on is None
    if landed < -END_ZONE and (result.return_yards or is_muffed_there):
        given = "return_yards" if result.return_yards else "recovered"
        raise illegal(f"A kick beyond the end line is a touchback. Leave out {given}.")
    if landed > to_goal:
        raise illegal(
            "That puts the catch behind the kick. "
            "Count ball_on and caught_on from the receivers' goal line."
        )


def _blocked(r: Ruling, result: Punt | FieldGoal) -> None:
    if isinstance(result, FieldGoal) and result.good:
        raise illegal("A blocked kick is no good. Leave out good, or the result.")
    r.note("blocked", r.defense, name=result.form.action, players=players(result))
    r.set(hash="middle")
    went, back = (result.yards, result.return_yards) if isinstance(result, Punt) else (0, None)
    loose = r.game.ball_on + (went or 0)
    if result.recovered:  # it never changed hands, so it is a down like any other
        kept = min(loose, GOAL) if result.ball_on is None else result.ball_on
        r.note("block_kept", r.offense, yards=kept - r.game.ball_on)
        fumbles.after_tackle(r, kept, result.end, result)
        return
    spot = spot_of(result.ball_on, GOAL - loose, back, "return_yards")
    fumbles.after_return(r, r.defense, GOAL - loose if spot is None else spot, result.end, result)


def _not_returned(r: Ruling, kicking: BoardKicking, result: Kickoff | Punt) -> None:
    if result.ball_on is not None or result.return_yards or result.recovered:
        raise illegal(
            f"The rule book spots the ball after result {result.result}. Give one or the other."
        )
    r.counts = isinstance(result, Punt)  # a kickoff for which the board never ran is no play
    if result.result == "touchback":
        _touchback(r, kicking, result)
    else:
        r.note("illegal", r.offense)
        r.end_with(r.defense, on_field(kicking.illegal_kickoff - _moved_by(r)))


def _touchback(r: Ruling, kicking: BoardKicking, result: Kickoff | Punt) -> None:
    to_goal = GOAL - r.game.ball_on
    if isinstance(result, Punt) and to_goal > kicking.longest_punt:
        r.note("too_far")
        kicks.kicked(r, result, kicking.longest_punt)
        r.end_with(r.defense, to_goal - kicking.longest_punt)
    else:
        kicks.kicked(r, result, to_goal)
        kicks.received(r, result, 0)
