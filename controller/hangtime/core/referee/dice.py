"""Dice and the coin: what each question rolls, and the table's own throw."""

from msgspec import Struct

from hangtime.core.actions import registry
from hangtime.core.base.forms import FACES, Luck, Refusal
from hangtime.core.referee.state import Question
from hangtime.core.rulebook.game_rules import DiceKicking, Rules

_BY_FACES = ("flag", "fumble", "long_return")  # doubles or three of a kind decide these


class Dice(Struct, frozen=True):
    total: int
    faces: tuple[int, ...] = ()

    @property
    def alike(self) -> int | None:
        """The face that every die shows."""
        return self.faces[0] if len(set(self.faces)) == 1 else None


class Cup(Struct, frozen=True):
    fewest: int
    most: int
    faces_matter: bool


def cup_for(rules: Rules, question: Question) -> Cup:
    if question == "kick" and isinstance(rules.kicking, DiceKicking):
        return Cup(1, rules.kicking.most_dice, False)
    count = 3 if question == "long_return" else 2
    return Cup(count, count, question in _BY_FACES)


def throw(cup: Cup, roll: registry.Roll, luck: Luck) -> registry.Roll:
    """The action with its dice in it, so that it gives the same game when it is replayed."""
    if roll.dice or roll.total:
        return roll
    count = roll.count or cup.most
    _check_count(cup, count)
    return registry.Roll([FACES[luck(len(FACES))] for _ in range(count)])


def read(cup: Cup, roll: registry.Roll) -> Dice:
    if roll.count:
        _check_count(cup, roll.count)
        cup = Cup(roll.count, roll.count, cup.faces_matter)
    if roll.dice:
        _check_count(cup, len(roll.dice))
        if roll.total not in (None, total := sum(roll.dice)):
            raise Refusal("bad_field", f"Those dice make {total}. Leave out the total.")
        return Dice(total, tuple(roll.dice))
    if cup.faces_matter or not roll.total:
        raise Refusal("bad_field", f"The faces decide this roll. Give all {cup.most} as dice.")
    if not cup.fewest <= roll.total <= cup.most * FACES[-1]:
        span = f"{cup.fewest} to {cup.most * FACES[-1]}"
        raise Refusal("bad_field", f"This roll's total is from {span}, not {roll.total}.")
    return Dice(roll.total)


def _check_count(cup: Cup, count: int) -> None:
    if not cup.fewest <= count <= cup.most:
        wanted = cup.most if cup.fewest == cup.most else f"{cup.fewest} to {cup.most}"
        raise Refusal("bad_field", f"This roll takes {wanted} dice, not {count}.")
