"""A flag on a pass or a punt, and the penalty that the dice may make of it."""

from msgspec.structs import replace

from hangtime.core.actions.registry import (
    Answer,
    FromScrimmage,
    Kickoff,
    Play,
    Result,
    ReturnedKick,
)
from hangtime.core.base.football import other
from hangtime.core.referee import penalties, periods, results
from hangtime.core.referee.dice import Dice
from hangtime.core.referee.ruling import Ruling, illegal
from hangtime.core.referee.state import Declined, JustPlayed, Nullified, Pending, read_result


def flagged(r: Ruling, result: FromScrimmage | ReturnedKick) -> None:
    flag = result.flag
    if flag not in r.rules.flags:
        raise illegal(f"The rule book has no flag {flag}. Leave it out, or enter a penalty.")
    if isinstance(result, Kickoff) or (
        isinstance(result, Play) and result.kind in ("run", "kneel")
    ):
        raise illegal("A flag goes with a pass or a punt. Leave it out, or enter a penalty.")
    as_played = Ruling(r.rules, r.game)
    results.stand(as_played, replace(result, flag=None))  # so that it can't be refused later
    if as_played.stops_clock:
        periods.stop_clock_if_late(r)  # whatever the dice make of the flag
    r.note("flag", name=flag)
    r.ask("flag", 0, result)


def rolled(r: Ruling, asked: Pending, roll: Dice) -> None:
    result = replace(asked.play, flag=None)
    if not roll.alike:
        r.note("no_penalty")
        results.stand(r, result)
        return
    doubles = r.rules.flags[asked.result["flag"]]
    name = doubles.odd if roll.alike % 2 else doubles.even
    (_apply if asked.accepted else _weigh)(r, result, name, None)


def foul_spot(r: Ruling, asked: Pending, given: Answer) -> None:
    if given.option == "decline":
        r.note("declined", r.defense)
        results.stand(r, asked.play)
        return
    spot = penalties.foul_spot(r, asked.penalty, given)
    (_apply if asked.accepted else _weigh)(r, asked.play, asked.penalty, spot)


def decline(r: Ruling, was: Nullified) -> None:
    r.facts.append(replace(was.penalty, kind="declined"))
    r.set(ball_on=was.ball_on, down=was.down, to_go=was.to_go, nullified=None, owed_a_down=False)
    results.stand(r, read_result(was.result))


def accept(r: Ruling, was: Declined, last: JustPlayed) -> None:
    r.wipe_out(last)
    _apply(r, replace(last.result, flag=None), was.penalty, was.spot, accepted=True)


def _weigh(r: Ruling, result: Result, name: str, spot: int | None) -> None:
    """Choose for the team that was fouled."""
    if not _is_plainly_better(r, result, name, spot):
        _apply(r, result, name, spot)
        return
    r.note(
        "declined", r.offense if r.rules.penalties[name].on == "offense" else r.defense, name=name
    )
    r.set(declined=Declined(name, spot))
    results.stand(r, result)


def _is_plainly_better(r: Ruling, result: Result, name: str, spot: int | None) -> bool:
    """Whether the play, if nobody fumbles, is a score, a turnover, or a first down as far on."""
    penalty, played = r.rules.penalties[name], Ruling(r.rules, r.game)
    fouled = r.defense if penalty.on == "offense" else r.offense
    results.stand(played, replace(result, end="progress"))
    if not played.ended:
        return False  # a kick by dice, which is still to be rolled
    periods.settle(played)
    facts = {(fact.kind, fact.team) for fact in played.facts}
    takes_it = {("fumble_lost", other(fouled)), ("interception", fouled), ("blocked", fouled)}
    if (
        any(fact.points and fact.team == fouled for fact in played.facts)
        or ("turnover_on_downs", other(fouled)) in facts
        or (takes_it & facts and played.ended.team == fouled)
    ):
        return True
    # A first down is worth nothing if the half ends on it.
    if ("first_down", fouled) not in facts or played.game.phase != "scrimmage":
        return False
    if penalty.yards is None and spot is None:
        return False  # it can't be known until the spot is
    penalized = Ruling(r.rules, r.game)
    penalties.enforce(penalized, name, penalty, spot=spot)
    return played.game.ball_on >= penalized.game.ball_on


def _apply(r: Ruling, result: Result, name: str, spot: int | None, accepted: bool = False) -> None:
    before, penalty = r.game, r.rules.penalties[name]
    if penalty.yards is None and spot is None:
        r.ask("foul_spot", 0, result, penalty=name, accepted=accepted)
        return
    fact = penalties.enforce(r, name, penalty, spot=spot)
    r.set(nullified=Nullified(result.as_command(), before.ball_on, before.down, before.to_go, fact))
