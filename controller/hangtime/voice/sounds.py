"""Audio for a text or a tone: 16-bit mono samples at `RATE`."""

from __future__ import annotations

import math
import os
import subprocess
from array import array
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from pathlib import Path

import miniaudio

from hangtime.core.api.outbox import Tone
from hangtime.core.base.football import Team
from hangtime.core.referee.phrases import TEAM_NAMES
from hangtime.system.problem import Problem
from hangtime.voice import vocabulary

RATE = 22050
CLIPS = Path(__file__).parent / "clips"
WORD_GAP_S = 0.03
SENTENCE_GAP_S = 0.12
MOST_OWN_WORDS_S = 600  # 26 MB

# Pitch in hertz and length in seconds: up to start, down to stop, and a low buzz for no.
_TONES: dict[Tone, tuple[tuple[int, float], ...]] = {
    "start": ((880, 0.05), (1320, 0.07)),
    "stop": ((660, 0.05), (440, 0.07)),
    "refused": ((220, 0.07), (0, 0.03), (220, 0.07)),
    "time": ((1047, 0.25),),
}
_TONE_PEAK = 9000
_FADE_FRAMES = 60


@cache
def tone(name: Tone) -> array[int]:
    samples = array("h")
    for hertz, seconds in _TONES[name]:
        frames = round(seconds * RATE)
        for i in range(frames):
            fade = min(i / _FADE_FRAMES, (frames - i) / _FADE_FRAMES, 1)
            samples.append(round(_TONE_PEAK * fade * math.sin(math.tau * hertz * i / RATE)))
    return samples


def silence(seconds: float) -> array[int]:
    return array("h", bytes(2 * round(seconds * RATE)))


def _in_a_row(parts: Iterable[array[int]], gap_s: float) -> array[int]:
    samples = array("h")
    for part in parts:
        samples += silence(gap_s) + part if samples else part
    return samples


def _decode(encoded: bytes) -> array[int]:
    samples: array[int] = miniaudio.decode(encoded, nchannels=1, sample_rate=RATE).samples
    return samples


@cache
def _codebooks() -> bytes:
    """Every clip has the same, and they are over a quarter of it. So memory holds them once."""
    return (CLIPS / "1.ogg").read_bytes().partition(b"\x05vorbis")[2].partition(b"OggS")[0]


@lru_cache(maxsize=64)
def _decode_clip(*around_codebooks: bytes) -> array[int]:
    return _decode(_codebooks().join(around_codebooks))


class Sounds:
    def __init__(self) -> None:
        # All in memory from the start, so that a failing disk can't hold up the daemon.
        self._clips = {p.stem: p.read_bytes().split(_codebooks()) for p in CLIPS.glob("*.ogg")}
        self._own_words: dict[str, array[int]] = {}
        self._teams: Mapping[Team, str] = {}
        self._spoken: Mapping[Team, str] = {}
        self._names: dict[str, array[int]] = {}  # by how they are spoken
        # Apart from the own words, which would take the place of a team's spoken name in a game.
        self._fixtures: dict[str, tuple[str, ...]] = {}  # the parts of each label
        self._fixture_parts: dict[str, array[int]] = {}

    def speech(self, text: str) -> array[int]:
        """A sentence that has neither clips nor a rendering is left out."""
        ending = f"-{vocabulary.clip_name(text)}"
        if labels := [label for label in self._fixtures if ending.endswith(f"-{label}")]:
            label = max(labels, key=len)
            return self._fixture(ending.removesuffix(label), self._fixtures[label])
        text = vocabulary.mark_teams(text, self._teams, self._known())
        return _in_a_row(map(self._join, vocabulary.sentences(text)), SENTENCE_GAP_S)

    def warm_up(self) -> None:
        """This blocks. Else the first run would have its sounds made on the daemon's loop."""
        for name in _TONES:
            tone(name)
        for number in range(1, 10):
            self._join(str(number))

    def lacking(self, phrases: Iterable[str]) -> list[str]:
        known = self._known()
        return [text for text in dict.fromkeys(phrases) if not vocabulary.can_say(text, known)]

    def name_teams(self, written: Mapping[Team, str], spoken: Mapping[Team, str]) -> None:
        """They are "Home team" and "Away team" until `render_names` has been."""
        self._teams, self._spoken = written, spoken

    def render_names(self) -> None:
        """This blocks."""
        names = filter(vocabulary.is_pronounceable, self._spoken.values())
        self._names = {
            name: self._join(name) if vocabulary.can_say(name, self._clips) else _espeak(name)
            for name in names
        }

    def name_fixtures(self, parts: Mapping[str, tuple[str, ...]]) -> bool:
        """By their labels. True if they have changed, and `render_fixtures` is due."""
        before = self._fixtures
        self._fixtures = {vocabulary.clip_name(label): each for label, each in parts.items()}
        return self._fixtures != before

    def render_fixtures(self) -> None:
        """This blocks."""
        parts = dict.fromkeys(part for each in self._fixtures.values() for part in each)
        self._fixture_parts = {
            part: self._fixture_parts.get(part) or _espeak(part)
            for part in parts
            if not vocabulary.can_say(part, self._clips)
        }

    def render(self, phrases: Iterable[str]) -> None:
        """Have espeak-ng say a league's own words ahead of need. This blocks."""
        total = 0
        for phrase in phrases:
            samples = self._own_words[vocabulary.clip_name(phrase)] = _espeak(phrase)
            total += len(samples)
            if total > MOST_OWN_WORDS_S * RATE:
                raise Problem(
                    f"The rule book's own words last over {MOST_OWN_WORDS_S} s, and the rest are "
                    "not spoken. Shorten its `say` texts."
                )

    def _fixture(self, lead: str, parts: Iterable[str]) -> array[int]:
        """`lead` is what comes before its label, such as the key that chooses it."""
        said = (self._fixture_parts.get(part) or self._join(part) for part in parts)
        return _in_a_row([self._join(lead), *said], WORD_GAP_S)

    def _join(self, sentence: str) -> array[int]:
        names = vocabulary.spell_out(sentence, self._known()) or ()
        return _in_a_row(map(self._sound_of, names), WORD_GAP_S)

    def _known(self) -> set[str]:
        return {*self._clips, *self._own_words.copy(), *vocabulary.TEAM_OF_MARK}

    def _sound_of(self, name: str) -> array[int]:
        if team := vocabulary.TEAM_OF_MARK.get(name):
            return self._names.get(self._spoken.get(team, "")) or self._join(TEAM_NAMES[team])
        return _decode_clip(*self._clips[name]) if name in self._clips else self._own_words[name]


class EspeakFailed(Problem):
    """It may work on another try."""


def _espeak(phrase: str) -> array[int]:
    try:
        # The text goes by standard input, where it can't be taken for an option.
        wav = subprocess.run(
            ["espeak-ng", "-v", "en-us+f3", "-z", "--stdin", "--stdout"],
            input=phrase.encode(),
            # It would open the sound server though it plays nothing, and wait for a frozen one.
            env={**os.environ, "PULSE_SERVER": ""},
            capture_output=True,
            check=True,
            timeout=20,
        ).stdout
        return _decode(wav)
    except (OSError, subprocess.SubprocessError, miniaudio.MiniaudioError):
        raise EspeakFailed(
            f'Your own words and names, such as "{phrase}", are not spoken, because espeak-ng '
            "is missing or failed. To fix it, run `sudo apt install espeak-ng`."
        ) from None
