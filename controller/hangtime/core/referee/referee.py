"""The referee's one door: whether a command is allowed now, and the ruling on it."""

from collections.abc import Callable
from typing import Any

from hangtime.core.base.football import GOAL, Phase, Team, other
from hangtime.core.base.forms import Fields, Luck, Refusal
from hangtime.core.referee import (
    corrections,
    dice,
    dice_kicks,
    fumbles,
    overtime,
    penalties,
    periods,
    results,
)
from hangtime.core.referee.dice import COIN, Roll
from hangtime.core.referee.plays import spot_of
from hangtime.core.referee.ruling import Ruling, illegal
from hangtime.core.referee.state import Game, Pending, is_last_play, time_left_ms
from hangtime.core.rulebook.game_rules import Rules

RESULTS: dict[str, Phase] = {
    "play": "scrimmage",
    "interception": "scrimmage",
    "punt": "scrimmage",
    "field_goal": "scrimmage",
    "kickoff": "kickoff",
    "onside": "kickoff",
    "extra_point": "try",
    "two_point": "try",
}
FOLLOW_UPS = ("roll", "toss", "answer")
_OTHERS: dict[str, Callable[[Ruling, Fields], None]] = {
    "penalty": penalties.entered,
    "timeout": periods.timeout,
    "challenge": periods.challenge,
    "correct": corrections.correct,
}
_ON_ROLL: dict[str, Callable[[Ruling, Pending, Roll], None]] = {
    "flag": penalties.flag_roll,
    "fumble": fumbles.fumble,
    "recovery": fumbles.recovery,
    "knocked_over": fumbles.knocked_over,
    "fumble_return": fumbles.rolled_return,
    "kick": dice_kicks.distance,
    "long_return": dice_kicks.returned,
    "short_return": dice_kicks.returned,
    "onside": dice_kicks.onside,
    "field_goal": dice_kicks.field_goal,
    "extra_point": dice_kicks.extra_point,
}
_ON_TOSS: dict[str, Callable[[Ruling, Pending, Team], None]] = {
    "opening_toss": periods.opening_toss,
    "overtime_toss": overtime.toss,
    "fumble_coin": fumbles.coin,
    "knocked_over_coin": fumbles.at_the_spot,
    "onside_coin": dice_kicks.onside_coin,
}


def allowed(rules: Rules, game: Game) -> list[str]:
    return [a for a in (*RESULTS, *FOLLOW_UPS, *_OTHERS) if not rule_against(rules, game, a)]


def rule_against(rules: Rules, game: Game, action: str) -> str | None:
    if action == "correct":
        return None
    if game.phase == "final":
        return "The game is over."
    if game.pending:
        waiting = game.pending.waiting
        return None if action == waiting else f"The game is waiting for the {waiting}."
    if action in FOLLOW_UPS:
        return None if action == "answer" and choices(rules, game) else f"No {action} is due."
    if action in ("timeout", "challenge") and not any(game.timeouts.values()):
        return "Neither team has a timeout left." if rules.timeouts else "There are no timeouts."
    return _rule_against_result(rules, game, action) if action in RESULTS else None


def _rule_against_result(rules: Rules, game: Game, action: str) -> str | None:
    if RESULTS[action] != game.phase:
        return f"{action} belongs to the {RESULTS[action]} phase, and this is the {game.phase}."
    if action in ("punt", "field_goal") and game.in_long_play:
        return "The long play that breaks a tie is a run or a pass."
    longest = rules.kicking.longest_field_goal
    if action == "field_goal" and GOAL - game.ball_on > longest:
        return f"A field goal is tried from the opponent's {longest} or closer."
    trailing = game.leader == other(game.possession)
    if action == "onside" and rules.kicking.onside_only_trailing and not trailing:
        return "Only a team that is trailing may kick onside."
    if action == "extra_point" and overtime.must_go_for_two(rules, game):
        return "After the first team's touchdown and extra point, the second must go for two."
    return None


def may_kneel(rules: Rules, game: Game) -> bool:
    return not rules.kneel.last_play_only or is_last_play(rules, game)


def choices(rules: Rules, game: Game) -> list[str]:
    """The answers that may be given though the game is not waiting for one."""
    out_of_time = time_left_ms(rules, game) == 0 and game.phase != "try"
    possible = {
        "decline": game.nullified is not None,
        "kick": game.may_choose and not game.overtime,
        "change_ends": game.may_choose,
        "end_period": out_of_time and not game.owed_a_down,
    }
    return [option for option, holds in possible.items() if holds]


def judge(
    rules: Rules, game: Game, action: str, given: Fields, luck: Luck
) -> tuple[dict[str, Any], Ruling]:
    """The command with any dice that the table threw, and the ruling. `given` fits the grammar."""
    if rule := rule_against(rules, game, action):
        raise illegal(f"{rule} Possible now: {', '.join(allowed(rules, game))}.")
    r, asked = Ruling(rules, game), game.pending
    if action in RESULTS:
        _result(r, {"action": action, **given})
    elif action in _OTHERS:
        _OTHERS[action](r, given)
    elif asked:
        r.set(pending=None)
        given = _follow_up(r, asked, given, luck)
    else:
        _choose(r, given)
    if r.over:
        periods.settle(r)
    return {"action": action, **given}, r


def _result(r: Ruling, result: Fields) -> None:
    if result.get("kind") == "kneel" and not may_kneel(r.rules, r.game):
        raise illegal("A kneel is allowed only on a half's last play. Run or pass.")
    r.set(nullified=None, may_choose=False)
    if "flag" in result:
        penalties.flagged(r, result)
    else:
        results.stand(r, result)


def _follow_up(r: Ruling, asked: Pending, given: Fields, luck: Luck) -> Fields:
    if asked.waiting == "roll":
        cup = dice.cup_for(r.rules, asked.question)
        given = dice.throw(cup, given, luck)
        roll = dice.read(cup, given)
        r.note("roll", name=asked.question, dice=roll.faces, total=roll.total)
        _ON_ROLL[asked.question](r, asked, roll)
    elif asked.waiting == "toss":
        given = given or {"coin": COIN[luck(len(COIN))]}
        r.note(given["coin"])
        _ON_TOSS[asked.question](r, asked, "home" if given["coin"] == "heads" else "away")
    else:
        _answer(r, asked, given)
    return given


def _answer(r: Ruling, asked: Pending, given: Fields) -> None:
    if "option" in given and len(given) > 1:
        given = {}  # it is neither answer, so the question's own refusal says what it takes
    if asked.question == "foul_spot":
        penalties.foul_spot(r, asked, given)
    elif asked.question == "scoop":
        fumbles.scoop(r, asked, spot_of(given, asked.spot))
    else:
        dice_kicks.in_the_end_zone(r, asked, given.get("option"))


def _choose(r: Ruling, given: Fields) -> None:
    options = choices(r.rules, r.game)
    if len(given) != 1 or given.get("option") not in options:
        raise Refusal("bad_field", f"answer now needs option: one of {', '.join(options)}.")
    if given["option"] == "decline":
        assert r.game.nullified
        penalties.decline(r, r.game.nullified)
    elif given["option"] == "end_period":
        periods.turn(r)
    else:
        periods.choose(r, given["option"])
