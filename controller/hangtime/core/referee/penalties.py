"""Penalties: those that the coaches enter, and those that the dice give for a flag."""

from msgspec.structs import replace

from hangtime.core.actions import registry
from hangtime.core.actions.registry import Answer, Kickoff, Play, Result
from hangtime.core.base.football import GOAL
from hangtime.core.base.forms import Refusal
from hangtime.core.base.text import as_name, quote, suggest
from hangtime.core.referee import periods, results
from hangtime.core.referee.dice import Dice
from hangtime.core.referee.plays import spot_of
from hangtime.core.referee.ruling import Ruling, illegal, on_field
from hangtime.core.referee.state import Fact, Nullified, Pending, read_result
from hangtime.core.rulebook.game_rules import Penalty


def entered(r: Ruling, given: registry.Penalty) -> None:
    name = as_name(given.name or "")
    penalty = _named(r, name, given) if name else _unnamed(given)
    spot = None
    if penalty.yards is None:
        if r.game.phase == "kickoff":
            raise illegal(f"There is no {name} on a kickoff. Give on and yards instead.")
        spot = _foul_spot(r, given)
    _enforce(r, name, penalty, spot)
    r.set(nullified=None, may_choose=False)


def _named(r: Ruling, name: str, given: registry.Penalty) -> Penalty:
    if name not in r.rules.penalties:
        hint = suggest(name, r.rules.penalties)
        raise illegal(f"The rule book has no penalty {quote(name)}. {hint} Or give on and yards.")
    penalty = r.rules.penalties[name]
    on = penalty.on or given.on
    if not on:
        raise Refusal("bad_field", f"{name} needs on: offense or defense.")
    book: dict[str, object] = {"on": on, "first_down": penalty.first_down or penalty.yards is None}
    book |= {"yards": penalty.yards, "ball_on": None} if penalty.yards else {}
    if differs := [key for key, value in book.items() if getattr(given, key) not in (None, value)]:
        raise illegal(f"The rule book sets what {name} costs. Leave out {differs[0]}, or the name.")
    return replace(penalty, on=on)


def _unnamed(given: registry.Penalty) -> Penalty:
    if not given.on or not given.yards or given.ball_on is not None:
        raise Refusal("bad_field", "penalty needs a name, or else on and yards of 1 or more.")
    if given.on == "offense" and given.first_down:
        raise illegal("Only a penalty on the defense gives a first down. Leave out first_down.")
    return Penalty(on=given.on, yards=given.yards, first_down=bool(given.first_down))


def flagged(r: Ruling, result: registry.FromScrimmage | registry.ReturnedKick) -> None:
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


def flag_roll(r: Ruling, asked: Pending, roll: Dice) -> None:
    result = replace(asked.play, flag=None)
    if not roll.alike:
        r.note("no_penalty")
        results.stand(r, result)
        return
    doubles = r.rules.flags[asked.result["flag"]]
    name = doubles.odd if roll.alike % 2 else doubles.even
    if r.rules.penalties[name].yards is None:
        r.ask("foul_spot", 0, result, name)
    else:
        _nullify(r, result, name, None)


def foul_spot(r: Ruling, asked: Pending, given: Answer) -> None:
    if given.option == "decline":
        r.note("declined", r.defense)
        results.stand(r, asked.play)
    else:
        _nullify(r, asked.play, asked.penalty, _foul_spot(r, given))


def decline(r: Ruling, was: Nullified) -> None:
    r.facts.append(replace(was.penalty, kind="declined"))
    r.set(ball_on=was.ball_on, down=was.down, to_go=was.to_go, nullified=None, owed_a_down=False)
    results.stand(r, read_result(was.result))


def _foul_spot(r: Ruling, given: registry.Penalty | Answer) -> int:
    spot = spot_of(given.ball_on, r.game.ball_on, given.yards)
    if spot is None or spot < r.game.ball_on:
        raise Refusal(
            "bad_field",
            "This penalty needs the spot of the foul, at or beyond the line: "
            f"yards, or a ball_on from {r.game.ball_on} to {GOAL}.",
        )
    return on_field(spot)


def _nullify(r: Ruling, result: Result, name: str, spot: int | None) -> None:
    before = r.game
    fact = _enforce(r, name, r.rules.penalties[name], spot)
    r.set(nullified=Nullified(result.as_command(), before.ball_on, before.down, before.to_go, fact))


def _enforce(r: Ruling, name: str, penalty: Penalty, spot: int | None) -> Fact:
    """The down is played again, so the play is not over and doesn't count."""
    game, against_offense = r.game, penalty.on == "offense"
    line, marker = game.ball_on, game.ball_on + game.to_go
    if spot is None:
        assert penalty.yards
        half_way = (line if against_offense else GOAL - line) // 2
        spot = line + min(penalty.yards, half_way) * (-1 if against_offense else 1)
    automatic = not against_offense and (penalty.first_down or penalty.yards is None)
    team = r.offense if against_offense else r.defense
    first = game.phase == "scrimmage" and (automatic or spot >= marker)
    fact = Fact("penalty", team, abs(spot - line), name=name, first_down=first)
    r.facts.append(fact)
    if game.phase != "scrimmage" or first:
        r.first_down(r.offense, spot)
    else:
        r.set(ball_on=spot, to_go=marker - spot)
    r.set(phase=game.phase, owed_a_down=True)
    return fact
