"""Dice: what each question rolls, what matters of that roll, and the table's own throw."""

from typing import Literal

from msgspec import Struct

from hangtime.core.actions.registry import Roll
from hangtime.core.base.forms import FACES, Luck, Refusal
from hangtime.core.referee.state import Question
from hangtime.core.rulebook.game_rules import DiceKicking, Rules

# Each is the field of `roll` that says just that much of real dice.
Matters = Literal["total", "doubles", "double", "triple", "even"]
_MATTERS: dict[Question, Matters] = {
    "flag": "double",
    "fumble": "double",
    "long_return": "triple",
    "recovery": "even",
    "knocked_over": "even",
}
_NEEDS: dict[Matters, str] = {
    "total": "The total decides this roll. Give total, or the faces as dice.",
    "doubles": "The faces decide this roll. Give both as dice, or doubles: true or false.",
    "double": "The faces decide this roll. Give both as dice, or double, or doubles=false.",
    "triple": "The faces decide this roll. Give all 3 as dice, or triple with the total.",
    "even": "Odd or even decides this roll. Give dice, total, or even: true or false.",
}


class Dice(Struct, frozen=True):
    """As much as is known of a roll, which is at least what matters."""

    total: int = 0
    faces: tuple[int, ...] = ()
    alike: int | None = None  # the face that every die shows
    even: bool = False


class Cup(Struct, frozen=True):
    fewest: int
    most: int
    matters: Matters


def cup_for(rules: Rules, question: Question) -> Cup:
    if question == "kick" and isinstance(rules.kicking, DiceKicking):
        return Cup(1, rules.kicking.most_dice, "total")
    if question == "fumble" and rules.fumbles and set(rules.fumbles.doubles) == set(FACES):
        return Cup(2, 2, "doubles")
    count = 3 if question == "long_return" else 2
    return Cup(count, count, _MATTERS.get(question, "total"))


def throw(cup: Cup, roll: Roll, luck: Luck) -> Roll:
    """The action with its dice in it, so that it gives the same game when it is replayed."""
    if roll.values().keys() - {"count"}:
        return roll
    count = roll.count or cup.most
    _check_count(cup, count)
    return Roll([FACES[luck(len(FACES))] for _ in range(count)])


def read(cup: Cup, roll: Roll) -> Dice:
    if roll.count:
        _check_count(cup, roll.count)
        cup = Cup(roll.count, roll.count, cup.matters)
    if roll.total and not cup.fewest <= roll.total <= cup.most * FACES[-1] and not roll.dice:
        span = f"{cup.fewest} to {cup.most * FACES[-1]}"
        raise Refusal("bad_field", f"This roll's total is from {span}, not {roll.total}.")
    by_doubles = cup.matters in ("doubles", "double")
    match sorted(roll.values().keys() - {"count"}):
        case ["dice"] | ["dice", "total"] if roll.dice:
            _check_count(cup, len(roll.dice))
            if roll.total not in (None, sum(roll.dice)):
                raise Refusal(
                    "bad_field", f"Those dice make {sum(roll.dice)}. Leave out the total."
                )
            return _of_faces(*roll.dice)
        case ["total"] if roll.total and cup.matters in ("total", "even"):
            return Dice(roll.total, even=roll.total % 2 == 0)
        case ["doubles"] if by_doubles and (not roll.doubles or cup.matters == "doubles"):
            return Dice(alike=FACES[0] if roll.doubles else None)
        case ["double"] if roll.double and by_doubles:
            return Dice() if roll.double == "none" else _of_faces(*[int(roll.double)] * 2)
        case ["total", "triple"] | ["triple"] if cup.matters == "triple" and roll.triple:
            return Dice(alike=FACES[0])
        case ["total", "triple"] if cup.matters == "triple" and roll.total:
            return Dice(roll.total)
        case ["even"] if cup.matters == "even":
            return Dice(even=bool(roll.even))
    raise Refusal("bad_field", _NEEDS[cup.matters])


def _of_faces(*faces: int) -> Dice:
    return Dice(sum(faces), faces, faces[0] if len(set(faces)) == 1 else None, sum(faces) % 2 == 0)


def _check_count(cup: Cup, count: int) -> None:
    if not cup.fewest <= count <= cup.most:
        wanted = cup.most if cup.fewest == cup.most else f"{cup.fewest} to {cup.most}"
        raise Refusal("bad_field", f"This roll takes {wanted} dice, not {count}.")
