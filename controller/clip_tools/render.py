"""Render the missing clips and those named, and delete the clips that are no longer listed."""

import argparse
import difflib
import itertools
import math
import sys
from collections.abc import Iterator

from clip_tools.catalog import CLIPS, phrases
from clip_tools.hearing import JUDGE, QUICK, Transcriber
from clip_tools.sound import RATE, decode, master, onset
from clip_tools.speaking import Narrator
from clip_tools.transcript import sounds_like, words

ATTEMPTS = 240
TAKES = 40
STRICT_TAKES = 24  # these must convince both models, the rest only the judge
LATEST_ONSET = 0.005
HIGHEST_PEAK = 0.9
# Seconds. A countdown says a number every second, and the calls open a short window to act in.
LONGEST = {
    **dict.fromkeys(map(str, range(1, 11)), 0.7),
    **dict.fromkeys(("pivot", "receiver", "call-it", "declare-it"), 0.8),
}


class Studio:
    def __init__(self) -> None:
        self._narrator = Narrator()
        self._quick = Transcriber(QUICK)
        self._judge = Transcriber(JUDGE)

    def record(self, name: str, text: str) -> tuple[bytes, str]:
        """The first take that is understood, or else the closest, and what the judge heard."""
        misheard = []
        for number, ogg in enumerate(itertools.islice(self._usable_takes(name, text), TAKES)):
            samples = decode(ogg)
            if number < STRICT_TAKES and not sounds_like(self._quick.transcribe(samples), text):
                continue
            heard = self._judge.transcribe(samples)
            if sounds_like(heard, text):
                return ogg, heard
            misheard.append((ogg, heard))
        if not misheard:
            sys.exit(f"{name}: too few takes of {text!r} keep to the limits on timing and peak")
        return max(misheard, key=lambda take: likeness(take[1], text))

    def _usable_takes(self, name: str, text: str) -> Iterator[bytes]:
        longest = LONGEST.get(name, math.inf)
        for ogg in map(master, self._narrator.takes(text, ATTEMPTS)):
            samples = decode(ogg)
            timely = onset(samples) <= LATEST_ONSET and len(samples) / RATE <= longest
            if timely and abs(samples).max() < HIGHEST_PEAK:
                yield ogg


def likeness(heard: str, text: str) -> float:
    return difflib.SequenceMatcher(None, " ".join(words(heard)), " ".join(words(text))).ratio()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="clips to render again, such as 7 or call-it")
    again = parser.parse_args().names
    texts = phrases()
    if unknown := [name for name in again if name not in texts]:
        parser.error(f"no such clip: {', '.join(unknown)}")

    for path in CLIPS.glob("*.ogg"):
        if path.stem not in texts:
            path.unlink()
            print(f"{path.stem}: deleted")
    names = [name for name in texts if name in again or not (CLIPS / f"{name}.ogg").exists()]
    if not names:
        return 0

    studio = Studio()
    misheard = []
    for name in names:
        ogg, heard = studio.record(name, texts[name])
        (CLIPS / f"{name}.ogg").write_bytes(ogg)
        print(f"{name}: heard {heard!r}", flush=True)
        if not sounds_like(heard, texts[name]):
            misheard.append(name)
    if misheard:
        print(f"Not understood, so render again or reword: {' '.join(misheard)}")
    return 1 if misheard else 0


if __name__ == "__main__":
    sys.exit(main())
