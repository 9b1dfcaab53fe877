"""Which key gives which answer, and when the table tells of that.

`next` is always the usual answer. Of two answers, `up` is the first and `down` the second. Of
three, `down` is still the second, and `up` is the rare one.
"""

from collections import Counter
from collections.abc import Collection

from hangtime.core.base import words
from hangtime.core.panel.menu import Choice, Menu

Keys = dict[str, Choice]
TOLD = 2  # times, until the coaches know it


def keys_of(asked: Menu, next_is_free: bool) -> Keys:
    if asked.is_dial or asked.cursor is not None:
        return {}
    if len(asked.choices) <= 2:
        keys = dict(zip(("up", "down"), asked.choices, strict=False))
        return {"next": asked.usual, **keys} if asked.usual and next_is_free else keys
    keys = dict(zip(("next", "down", "up"), asked.choices, strict=False))
    return {key: choice for key, choice in keys.items() if key != "next" or next_is_free}


def hint(keys: Keys, names: Collection[str]) -> list[str]:
    """Within a sentence, only the teams' `names` keep their capitals."""
    return [
        f"{words.KEYS[key]} {each.label if each.label in names else each.label.lower()}."
        for key, each in keys.items()
        if key == "next" or each != keys.get("next")
    ]


class Hints:
    def __init__(self) -> None:
        self._told: Counter[tuple[str, ...]] = Counter()

    def while_new(self, said: list[str], about: str = "", times: int = TOLD) -> list[str]:
        self._told[about, *said] += 1
        return said if self._told[about, *said] <= times else []
