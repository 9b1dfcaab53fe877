"""Kicks that were made on the board: the coaches say what came of them."""

from hangtime.core.base.football import END_ZONE, GOAL
from hangtime.core.base.forms import Fields, Refusal
from hangtime.core.referee import kicks
from hangtime.core.referee.plays import spot_of
from hangtime.core.referee.ruling import Ruling, illegal
from hangtime.core.rulebook.game_rules import BoardKicking


def kick(r: Ruling, kicking: BoardKicking, result: Fields) -> None:
    match result["action"]:
        case "onside":
            kicks.kicked(r, result, None)
            team = r.offense if _told(result, "recovered") else r.defense
            kicks.onside_ends(r, team, kicking.onside_spot)
        case "field_goal":
            kicks.field_goal(r, result, _told(result, "good"))
        case "extra_point":
            kicks.extra_point(r, result, _told(result, "good"))
        case _ if "result" in result:
            _not_returned(r, kicking, result)
        case _:
            _returned(r, kicking, result)


def _told(result: Fields, field: str) -> bool:
    if field not in result:
        raise Refusal("bad_field", f"{result['action']} needs {field}: true or false.")
    return bool(result[field])


def _returned(r: Ruling, kicking: BoardKicking, result: Fields) -> None:
    if "yards" not in result:
        if "ball_on" not in result or "return_yards" in result:
            raise Refusal(
                "bad_field",
                f"{result['action']} needs the ball_on where the return ended, "
                "or yards and return_yards, or a result such as touchback.",
            )
        kicks.kicked(r, result, None)
        kicks.received(r, result, result["ball_on"])
        return
    yards = min(result["yards"], kicking.longest_punt) if kicks.is_punt(result) else result["yards"]
    landed = GOAL - r.game.ball_on - yards
    if landed < -END_ZONE and result.get("return_yards"):
        raise illegal("A kick beyond the end line is a touchback. Leave out return_yards.")
    spot = spot_of(result, landed, "return_yards")
    kicks.kicked(r, result, min(yards, GOAL - r.game.ball_on))
    if spot is None:
        kicks.received(r, result, landed)
    else:
        kicks.received(r, result, spot, landed)


def _not_returned(r: Ruling, kicking: BoardKicking, result: Fields) -> None:
    outcome, line = result["result"], r.game.ball_on
    if outcome == "blocked":
        r.note("blocked", r.defense)
        r.set(hash="middle")
        loose = GOAL - line - result.get("yards", 0)
        spot = spot_of(result, loose, "return_yards")
        r.end_with(r.defense, loose if spot is None else spot)
        return
    if "ball_on" in result or result.get("return_yards"):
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
