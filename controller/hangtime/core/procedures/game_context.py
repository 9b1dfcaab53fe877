"""All that a procedure is told of the game. With no game on, the defaults hold."""

from collections.abc import Mapping

from msgspec import Struct, field

from hangtime.core.base import words
from hangtime.core.base.football import Team


class GameContext(Struct, frozen=True):
    hands: Mapping[str, Team] = {}  # by role, where each coach has a switch
    switch_words: Mapping[str, str] = field(default_factory=words.SWITCH_OF.copy)
    in_game: bool = False
    alone: bool = False
    barred: frozenset[str] = frozenset()
    plays: frozenset[str] = frozenset()  # the procedures whose result will be asked for

    def hand_of(self, role: str | None) -> Team | None:
        return self.hands.get(role or "")
