"""What is wrong with the table, and saying so."""

from hangtime.core.api.outbox import Outbox
from hangtime.core.base import words

WARNING_MS = 3000  # long enough to hear that the game is not being saved


class Faults:
    def __init__(self, out: Outbox) -> None:
        self.messages: dict[str, str] = {}  # by code
        self._out = out
        self._warned: tuple[int, int | None] = (0, None)  # at which of the game's moves, and when

    def set(self, code: str, message: str | None, moves: int) -> None:
        was_faulty = code in self.messages
        if message is None:
            self.messages.pop(code, None)
        else:
            self.messages[code] = message
        if code == "journal" and not was_faulty:
            self._warned = (moves, None)
        if was_faulty != (message is not None) and code in words.FAULTS:
            self._out.add(words.FAULTS[code][was_faulty])

    def warn_again(self, moves: int, now_ms: int) -> None:
        """A failed save is told behind its play's news, where the next press may cut it off.

        So the next game command begins with the warning, until it has once had time to be heard.
        """
        warned_at, at_ms = self._warned
        heard = at_ms is not None and now_ms - at_ms >= WARNING_MS
        if "journal" in self.messages and warned_at != moves and not heard:
            self._warned = (moves, now_ms)
            self._out.warn(words.FAULTS["journal"][0])
