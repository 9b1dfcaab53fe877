"""What a penalty costs, and how it is marked off on a down that is then played again."""

from msgspec.structs import replace

from hangtime.core.actions import registry
from hangtime.core.base.football import GOAL, Team
from hangtime.core.base.forms import Refusal
from hangtime.core.base.text import as_name, quote, suggest
from hangtime.core.referee.ruling import Ruling, illegal, marked_off, on_field, spot_of
from hangtime.core.referee.state import Fact
from hangtime.core.rulebook.game_rules import Penalty, Rules, Side

_OF_A_PLAY = ("foul_on", "on_return", "loss_of_down")


def before_the_snap(r: Ruling, given: registry.Penalty) -> None:
    if of_a_play := [name for name in _OF_A_PLAY if name in given.values()]:
        raise illegal(f"{of_a_play[0]} is for a foul in the play just entered. Add during=true.")
    r.set(nullified=None, declined=None, may_choose=False)
    if is_offsetting(given):
        r.note("offsetting")
        return
    name, penalty = read(r.rules, given, r.offense)
    enforce(r, name, penalty, spot=None if penalty.yards else foul_spot(r, name, given))


def is_offsetting(given: registry.Penalty) -> bool:
    if given.offsetting and (more := given.values().keys() - {"offsetting", "during"}):
        raise illegal(f"Fouls by both teams cost nothing. Leave out {min(more)}, or offsetting.")
    return bool(given.offsetting)


def read(rules: Rules, given: registry.Penalty, offense: Team) -> tuple[str, Penalty]:
    """Its name, if it is one of the book's, and its cost, with the side that it is on."""
    on: Side | None = given.on
    if given.team:
        on = "offense" if given.team == offense else "defense"
        if given.on not in (None, on):
            raise Refusal("bad_field", f"The {given.team} team is the {on}. Give team or on.")
    if name := as_name(given.name or ""):
        return name, _named(rules, name, replace(given, on=on))
    if not on or not given.yards or given.ball_on is not None:
        raise Refusal(
            "bad_field", "penalty needs a name, or else on or team, and yards of 1 or more."
        )
    if on == "offense" and given.first_down:
        raise illegal("Only a penalty on the defense gives a first down. Leave out first_down.")
    return "", Penalty(on=on, yards=given.yards, first_down=bool(given.first_down))


def _named(rules: Rules, name: str, given: registry.Penalty) -> Penalty:
    if name not in rules.penalties:
        hint = suggest(name, rules.penalties)
        raise illegal(f"The rule book has no penalty {quote(name)}. {hint} Or give on and yards.")
    penalty = rules.penalties[name]
    on = penalty.on or given.on
    if not on:
        raise Refusal("bad_field", f"{name} needs on: offense or defense.")
    if given.on not in (None, on):
        raise illegal(f"{name} is a foul by the {on}. For another, give yards and no name.")
    book: dict[str, object] = {"first_down": penalty.first_down or penalty.yards is None}
    book |= {"yards": penalty.yards, "ball_on": None} if penalty.yards else {}
    if differs := [key for key, value in book.items() if getattr(given, key) not in (None, value)]:
        raise illegal(f"The rule book sets what {name} costs. Leave out {differs[0]}, or the name.")
    return replace(penalty, on=on)


def foul_spot(r: Ruling, name: str, given: registry.Penalty | registry.Answer) -> int:
    """For a penalty that puts the ball there."""
    if r.game.phase == "kickoff":
        raise illegal(f"There is no {name} on a kickoff. Give on and yards instead.")
    spot = spot_of(given.ball_on, r.game.ball_on, given.yards)
    if isinstance(given, registry.Penalty) and given.foul_on is not None:
        spot = GOAL - given.foul_on
    if spot is None or spot < r.game.ball_on:
        raise Refusal(
            "bad_field",
            "This penalty needs the spot of the foul, at or beyond the line: "
            f"yards, or a ball_on from {r.game.ball_on} to {GOAL}.",
        )
    return on_field(spot)


def enforce(
    r: Ruling, name: str, penalty: Penalty, start: int | None = None, spot: int | None = None
) -> Fact:
    """From `start`, or else the line, to the `spot` of the foul if the penalty has no yards."""
    game, against_offense = r.game, penalty.on == "offense"
    start, marker = start or game.ball_on, game.ball_on + game.to_go
    if spot is None:
        assert penalty.yards
        spot = marked_off(start, -penalty.yards if against_offense else penalty.yards)
    automatic = not against_offense and (penalty.first_down or penalty.yards is None)
    first = game.phase == "scrimmage" and (automatic or spot >= marker)
    earned = start >= marker
    team = r.offense if against_offense else r.defense
    fact = Fact("penalty", team, abs(spot - start), name=name, first_down=first and not earned)
    r.facts.append(fact)
    if first and earned:
        r.note("first_down", r.offense)
    if game.phase != "scrimmage" or first:
        r.first_down(r.offense, spot)
    else:
        r.set(ball_on=spot, to_go=marker - spot)
    r.set(phase=game.phase, owed_a_down=True)
    return fact
