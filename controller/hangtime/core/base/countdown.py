"""A countdown, and the moments at which it speaks."""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from hangtime.core.base import words

Speech = Literal["everything", "last_five", "tones", "silent"]


class Cue(Struct, frozen=True, order=True):
    at_ms: int
    text: str


class Countdown(Struct, frozen=True):
    name: str
    length_ms: int
    ends_at_ms: int
    paused_at_ms: int | None = None
    calls: tuple[Cue, ...] = ()  # timed from the start of the countdown

    @property
    def paused(self) -> bool:
        return self.paused_at_ms is not None

    def remaining_ms(self, now_ms: int) -> int:
        return max(
            self.ends_at_ms - (now_ms if self.paused_at_ms is None else self.paused_at_ms), 0
        )

    def pause(self, now_ms: int) -> "Countdown":
        return replace(self, paused_at_ms=now_ms)

    def resume(self, now_ms: int) -> "Countdown":
        return replace(self, ends_at_ms=now_ms + self.remaining_ms(now_ms), paused_at_ms=None)


def earliest(*deadlines: int | None) -> int | None:
    return min((at_ms for at_ms in deadlines if at_ms is not None), default=None)


def cues(countdown: Countdown, speech: Speech) -> list[Cue]:
    if countdown.paused:
        return []
    began_ms = countdown.ends_at_ms - countdown.length_ms
    seconds = range(1, (countdown.length_ms - 1) // 1000 + 1)
    said = {
        countdown.ends_at_ms - left * 1000: str(left)
        if left < 60
        else words.amount(left // 60, "minute")
        for left in seconds
        if _is_called(left, speech)
    }
    if speech in ("everything", "last_five"):
        said |= {began_ms + call.at_ms: call.text for call in countdown.calls}
    return sorted(Cue(at_ms, text) for at_ms, text in said.items())


def _is_called(left: int, speech: Speech) -> bool:
    if speech == "everything":
        return left <= 10 or left % (10 if left < 60 else 60) == 0
    return speech == "last_five" and left <= 5
