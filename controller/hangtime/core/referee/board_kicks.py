"""Kicks that were made on the board: the coaches say what came of them."""

from hangtime.core.actions import registry
from hangtime.core.actions.registry import Kickoff, Punt, Result, ReturnedKick
from hangtime.core.base.football import END_ZONE, GOAL
from hangtime.core.base.forms import Refusal
from hangtime.core.referee import kicks
from hangtime.core.referee.plays import spot_of
from hangtime.core.referee.ruling import Ruling, illegal
from hangtime.core.rulebook.game_rules import BoardKicking


def kick(r: Ruling, kicking: BoardKicking, result: Result) -> None:
    match result:
        case registry.Onside():
            kicks.kicked(r, result, None)
            team = r.offense if _told(result, "recovered") else r.defense
            kicks.onside_ends(r, team, kicking.onside_spot)
        case registry.FieldGoal():
            kicks.field_goal(r, result, _told(result, "good"))
        case registry.ExtraPoint():
            kicks.extra_point(r, result, _told(result, "good"))
        case Kickoff() | Punt() if result.result:
            _not_returned(r, kicking, result)
        case ReturnedKick():
            _returned(r, kicking, result)


def _told(result: Result, field: str) -> bool:
    if (told := getattr(result, field)) is None:
        raise Refusal("bad_field", f"{result.form.action} needs {field}: true or false.")
    return bool(told)


def _returned(r: Ruling, kicking: BoardKicking, result: ReturnedKick) -> None:
    if result.yards is None:
        if result.ball_on is None or result.return_yards is not None:
            raise Refusal(
                "bad_field",
                f"{result.form.action} needs the ball_on where the return ended, "
                "or yards and return_yards, or a result such as touchback.",
            )
        kicks.kicked(r, result, None)
        kicks.received(r, result, result.ball_on)
        return
    yards = min(result.yards, kicking.longest_punt) if kicks.is_punt(result) else result.yards
    landed = GOAL - r.game.ball_on - yards
    if landed < -END_ZONE and result.return_yards:
        raise illegal("A kick beyond the end line is a touchback. Leave out return_yards.")
    spot = spot_of(result.ball_on, landed, result.return_yards, "return_yards")
    kicks.kicked(r, result, min(yards, GOAL - r.game.ball_on))
    if spot is None:
        kicks.received(r, result, landed)
    else:
        kicks.received(r, result, spot, landed)


def _not_returned(r: Ruling, kicking: BoardKicking, result: Kickoff | Punt) -> None:
    outcome, line = result.result, r.game.ball_on
    if outcome == "blocked":
        r.note("blocked", r.defense)
        r.set(hash="middle")
        loose = GOAL - line - (result.yards or 0)
        spot = spot_of(result.ball_on, loose, result.return_yards, "return_yards")
        r.end_with(r.defense, loose if spot is None else spot)
        return
    if result.ball_on is not None or result.return_yards:
        raise illegal(
            f"The rule book spots the ball after result {outcome}. Give one or the other."
        )
    r.counts = kicks.is_punt(result)  # a kickoff for which the board never ran is no play
    if outcome == "touchback":
        kicks.kicked(r, result, GOAL - line)
        kicks.received(r, result, 0)
    else:
        r.note("illegal", r.offense)
        kicks.received(r, result, kicking.illegal_kickoff)
