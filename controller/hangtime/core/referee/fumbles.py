"""Fumbles, of two kinds: a second roll says who recovers, or a coin does."""

from hangtime.core.actions.registry import Result
from hangtime.core.base.football import GOAL, Team
from hangtime.core.base.forms import Refusal
from hangtime.core.referee.dice import Dice
from hangtime.core.referee.ruling import Ruling, players
from hangtime.core.referee.state import Pending, Question
from hangtime.core.rulebook.game_rules import CoinFumbles


def after_tackle(r: Ruling, spot: int, end: str, result: Result) -> None:
    kind = r.rules.fumbles
    if not kind or not 0 < spot < GOAL or end not in ("tackle", "knocked_over"):
        r.end_at(spot)
    elif end == "tackle":
        r.ask("fumble", spot, result)
    elif isinstance(kind, CoinFumbles):
        r.note("fumble", r.offense, players=players(result))
        r.ask("knocked_over_coin", spot, result)
    else:
        r.ask("knocked_over", spot, result)


def fumble(r: Ruling, asked: Pending, roll: Dice) -> None:
    kind = r.rules.fumbles
    assert kind
    if roll.alike not in kind.doubles:
        _held(r, asked)
        return
    r.note("fumble", r.offense, players=players(asked.play))
    r.ask("fumble_coin" if isinstance(kind, CoinFumbles) else "recovery", asked.spot, asked.play)


def recovery(r: Ruling, asked: Pending, roll: Dice) -> None:
    at_the_spot(r, asked, r.offense if roll.total % 2 else r.defense)


def knocked_over(r: Ruling, asked: Pending, roll: Dice) -> None:
    if roll.total % 2:
        _held(r, asked)
        return
    r.note("fumble", r.offense, players=players(asked.play))
    _lost(r, asked, "scoop")


def at_the_spot(r: Ruling, asked: Pending, team: Team) -> None:
    if team == r.offense:
        r.note("fumble_kept", team)
        r.end_at(asked.spot)
    else:
        _lost(r, asked, None)


def coin(r: Ruling, asked: Pending, team: Team) -> None:
    if team == r.offense:
        at_the_spot(r, asked, team)
    else:
        _lost(r, asked, "fumble_return")


def rolled_return(r: Ruling, asked: Pending, roll: Dice) -> None:
    kind = r.rules.fumbles
    assert isinstance(kind, CoinFumbles)
    _returned(r, asked, GOAL if roll.total == kind.return_scores_on else asked.spot + roll.total)


def scoop(r: Ruling, asked: Pending, spot: int | None) -> None:
    if spot is None:
        raise Refusal("bad_field", "answer needs the ball_on where the defense's run ended.")
    _returned(r, asked, spot)


def _held(r: Ruling, asked: Pending) -> None:
    r.note("no_fumble", r.offense)
    r.end_at(asked.spot)


def _lost(r: Ruling, asked: Pending, then: Question | None) -> None:
    r.note("fumble_lost", r.offense)
    if then and not r.game.in_long_play:
        r.ask(then, GOAL - asked.spot, asked.play)
    else:
        r.end_with(r.defense, GOAL - asked.spot)


def _returned(r: Ruling, asked: Pending, spot: int) -> None:
    r.note("fumble_return", r.defense, yards=min(spot, GOAL) - asked.spot)
    r.end_with(r.defense, spot)
