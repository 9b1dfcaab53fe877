"""The panel's contacts, which tell the observer of each spell for which they are pressed."""

import math
import threading
import time
from collections import Counter
from contextlib import contextmanager

from tests.tools.night.observer import HANDS


class Switches:
    """To press `enable` is to switch it off. Two who press one contact make one press."""

    def __init__(self, live, observer, stop_opens):
        self.stop_opens = stop_opens
        self._opened_by_a_press = ("enable", "stop") if stop_opens else ("enable",)
        self._live, self._spells = live, observer.spells
        self._holders = Counter()
        self._lock = threading.RLock()
        for name in self._opened_by_a_press:
            live.pins.hold(name)

    def is_still(self, name, for_s):
        spells = self._spells[name]
        return not spells or spells[-1][1] < time.monotonic() - for_s

    @contextmanager
    def held(self, name, chance, bounces=3):
        self._move(name, True, chance, bounces)
        try:
            yield
        finally:
            self._move(name, False, chance, bounces)

    def tap(self, name, chance, bounces=3):
        with self.held(name, chance, bounces):
            time.sleep(chance.uniform(0.06, 0.15))

    def spike(self, name, seconds=0.0002):
        """For an instant the contact reads as the opposite of what it is."""
        with self._lock:
            held = self._holders[name] > 0
            self._set(name, not held)
            ends_at = time.monotonic() + seconds
            while time.monotonic() < ends_at:
                pass
            self._set(name, held)

    def _move(self, name, pressed, chance, bounces):
        with self._lock:
            self._holders[name] += 1 if pressed else -1
            if self._holders[name] == pressed:
                for level in (pressed, not pressed) * bounces:
                    self._set(name, level)
                    time.sleep(chance.uniform(0.0001, 0.0008))
                self._set(name, pressed)

    def _set(self, name, pressed):
        """A stall may hide when the pin moved, so the guard gets the benefit of the doubt."""
        spells, before = self._spells[name], time.monotonic()
        self._live.pins.bench.set(
            self._live.pins.gpios[name], int(pressed == (name in self._opened_by_a_press))
        )
        at = before if pressed == (name in HANDS) else time.monotonic()
        if pressed:
            spells.append((at, math.inf))
        else:
            spells[-1] = (spells[-1][0], at)
