"""Dice and the coin: what each question rolls, and the table's own throw."""

from msgspec import Struct

from hangtime.core.base.forms import FACES, Fields, Luck, Refusal
from hangtime.core.referee.state import Question
from hangtime.core.rulebook.game_rules import DiceKicking, Rules

COIN = ("heads", "tails")
_BY_FACES = ("flag", "fumble", "long_return")  # doubles or three of a kind decide these


class Roll(Struct, frozen=True):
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


def throw(cup: Cup, given: Fields, luck: Luck) -> Fields:
    """The command with its dice in it, so that it gives the same game when it is replayed."""
    if "dice" in given or "total" in given:
        return given
    count = given.get("count", cup.most)
    _check_count(cup, count)
    return {"dice": [FACES[luck(len(FACES))] for _ in range(count)]}


def read(cup: Cup, given: Fields) -> Roll:
    if count := given.get("count"):
        _check_count(cup, count)
        cup = Cup(count, count, cup.faces_matter)
    if "dice" in given:
        faces = tuple(given["dice"])
        _check_count(cup, len(faces))
        if given.get("total", sum(faces)) != sum(faces):
            raise Refusal("bad_field", f"Those dice make {sum(faces)}. Leave out the total.")
        return Roll(sum(faces), faces)
    if cup.faces_matter:
        raise Refusal("bad_field", f"The faces decide this roll. Give all {cup.most} as dice.")
    if not cup.fewest <= given["total"] <= cup.most * FACES[-1]:
        span = f"{cup.fewest} to {cup.most * FACES[-1]}"
        raise Refusal("bad_field", f"This roll's total is from {span}, not {given['total']}.")
    return Roll(given["total"])


def _check_count(cup: Cup, count: int) -> None:
    if not cup.fewest <= count <= cup.most:
        wanted = cup.most if cup.fewest == cup.most else f"{cup.fewest} to {cup.most}"
        raise Refusal("bad_field", f"This roll takes {wanted} dice, not {count}.")
