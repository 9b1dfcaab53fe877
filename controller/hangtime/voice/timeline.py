"""Plans when each sound is played. Times are seconds on the monotonic clock."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hangtime.voice.sounds import RATE, SENTENCE_GAP_S, silence

LATE_S = 4  # words that would wait longer than this for their turn are dropped
OVERLAP_S = 0.08  # a number may begin over the last breath of a sentence
CATCH_UP_S = 1  # a sentence that a stall has delayed by no more than this is still said


class Sound(NamedTuple):
    starts_s: float
    samples: array[int]
    text: str = ""
    is_sentence: bool = False

    @property
    def ends_s(self) -> float:
        return self.starts_s + len(self.samples) / RATE


class Timeline:
    """Tones sound at once, sentences take turns, and a number is on its second or not at all.

    `sounds` is replaced and never changed, so the sound card's thread may read it at any time.
    """

    def __init__(self) -> None:
        self.sounds: tuple[Sound, ...] = ()
        self._tones: list[Sound] = []
        self._sentences: list[Sound] = []
        self._counts: list[Sound] = []
        self._alarm: Sound | None = None

    def cut(self, now_s: float) -> None:
        """Silence all that is being said, but an alarm. Numbers to come still hold."""
        self._sentences = [sound for sound in self._sentences if sound is self._alarm]
        self._counts = [count for count in self._counts if count.starts_s > now_s]
        self._lay_out(now_s)

    def tone(self, samples: array[int], earliest_s: float, now_s: float) -> None:
        self._tones = [Sound(earliest_s, samples)]
        self._lay_out(now_s)

    def say(
        self,
        speech: Sequence[tuple[str, array[int]]],
        earliest_s: float,
        now_s: float,
        patient: bool = False,
        is_alarm: bool = False,
    ) -> None:
        """With `is_alarm`, the first of them is one."""
        at_s = max([earliest_s, *(s.ends_s for s in self.sounds if s.starts_s <= earliest_s)])
        if self._sentences:
            at_s = max(at_s, self._sentences[-1].ends_s + SENTENCE_GAP_S)
        if at_s - earliest_s > LATE_S and not (patient or is_alarm):
            return
        first = len(self._sentences)
        for text, samples in speech:
            self._sentences.append(Sound(at_s, samples, text, is_sentence=True))
            at_s = self._sentences[-1].ends_s + SENTENCE_GAP_S
        if is_alarm:
            self._alarm = self._sentences[first]
        self._lay_out(now_s)

    def count(self, counts: Iterable[Sound], now_s: float) -> None:
        self._counts += counts
        self._lay_out(now_s)

    def uncount(self, now_s: float) -> None:
        self._counts = []
        self._lay_out(now_s)

    def _lay_out(self, now_s: float) -> None:
        self._sentences = [sound for sound in self._sentences if sound.ends_s > now_s]
        # A number that has lost its second stays lost, even if what drowned it is then cut.
        sounding = {id(sound) for sound in self.sounds if sound.ends_s > now_s}
        self._counts = [c for c in self._counts if c.starts_s > now_s or id(c) in sounding]
        spoken = list(self._sentences)
        for count in self._counts:
            if not any(_collide(count, other) for other in spoken):
                spoken.append(count)
        self.sounds = tuple(sorted([*self._tones, *spoken], key=lambda sound: sound.starts_s))


def _collide(one: Sound, other: Sound) -> bool:
    return one.starts_s < other.ends_s - OVERLAP_S and other.starts_s < one.ends_s - OVERLAP_S


class StreamClock:
    """Tells when a frame will be heard, from when the sound card asks for it.

    `queued_s` is how much the card holds, and `delay_s` is what the speaker adds.
    """

    def __init__(self, queued_s: float, delay_s: float) -> None:
        self._queued_s, self._delay_s = queued_s, delay_s
        self._origins: deque[float] = deque(maxlen=16)

    def heard_at_s(self, frame: int, now_s: float) -> float:
        # A callback can only come late, so the earliest tells when frame 0 was handed over.
        origin_s = now_s - frame / RATE
        self._origins.append(origin_s)
        if origin_s - min(self._origins) > self._queued_s:  # it ran dry, and plays this at once
            self._origins.clear()
            self._origins.append(origin_s - self._queued_s)
        return min(self._origins) + frame / RATE + self._queued_s + self._delay_s


class Mixer:
    """Turns the timeline into the stream's next frames."""

    def __init__(self, timeline: Timeline) -> None:
        self._timeline = timeline
        # The frame at which each sound began, fixed once, so that no sound skips as it plays.
        self._first_frames: dict[tuple[float, str], int] = {}

    def render(self, frame: int, frames: int, heard_at_s: float) -> array[int]:
        out = silence(frames / RATE)
        playing = {}
        next_turn = frame  # for a sentence, as a stall may have delayed the one before it
        for sound in self._timeline.sounds:
            due = frame + round((sound.starts_s - heard_at_s) * RATE)
            if due >= frame + frames:
                break
            key = (sound.starts_s, sound.text)
            first = self._first_frames.get(key)
            if first is None:
                if frame - due > RATE * (CATCH_UP_S if sound.is_sentence else OVERLAP_S):
                    continue  # its moment passed while the sound card was away
                first = max(due, next_turn if sound.is_sentence else frame)
            if sound.is_sentence:
                next_turn = max(next_turn, first + len(sound.samples))
            playing[key] = first
            part = sound.samples[max(frame - first, 0) : max(frame + frames - first, 0)]
            _add(out, max(first - frame, 0), part)
        self._first_frames = playing
        return out


def _add(out: array[int], at: int, part: array[int]) -> None:
    under = out[at : at + len(part)]
    if any(under):
        sums = (max(-32768, min(32767, a + b)) for a, b in zip(under, part, strict=True))
        part = array("h", sums)
    out[at : at + len(part)] = part
