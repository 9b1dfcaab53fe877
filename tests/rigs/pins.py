"""A live table's pins: buttons to press, and the relay's pin to watch."""

import itertools
import time
from contextlib import contextmanager

from hangtime.guard.bench import Bench
from tests.rigs.fake_pico import FakePico
from tests.rigs.live_board import LiveBoard
from tests.rigs.waiting import until

RELAY = 17
PINS = {"stop": 27, "home": 22, "away": 23, "next": 24, "up": 5, "down": 6}
PINS |= {"undo": 25, "timeout": 26, "kickoff": 13, "enable": 16}
PICO_PINS = PINS | {"away": 21, "next": 20, "undo": 19}
BOARD_PINS = {"sense": 11, "cutoff": 10, "speed": 12}
PICO_BOARD_PINS = {"sense": 14, "cutoff": 18, "speed": 15}
REST_S = 0.55


class Pins:
    """They are on a bench, to which the Pi's guard or a Pico is wired."""

    def __init__(self, folder, pico=False):
        self._writes = []
        self.board = None
        self.bench = Bench(folder / "wires", self._on_output)
        self.pico = FakePico(folder, self.bench.path).plug() if pico else None
        self.gpios = PICO_PINS if pico else PINS

    @property
    def options(self):
        """What tells a command to use these pins."""
        if self.pico:
            return ["--serial", self.pico.port, "--host", "127.0.0.1"]
        return ["--wires", self.bench.path]

    def wire_board(self, *parts, seed=1):
        """Connects a modeled board by those of "sense", "cutoff" and "speed", or by all three.

        Call it before the launch, and give the table the result's `config`.
        """
        gpios = PICO_BOARD_PINS if self.pico else BOARD_PINS
        wired = {part: gpios[part] for part in parts or gpios}
        self.board = LiveBoard(self.bench, RELAY, wired, seed)
        return self.board

    def close(self):
        if self.board:
            self.board.close()
        if self.pico:
            self.pico.unplug()
        self.bench.close()

    def press(self, *buttons):
        for button in buttons:
            with self._pressed(button):
                pass

    def hold(self, button):
        self.bench.set(self.gpios[button], 0)

    def let_go(self, button):
        self.bench.set(self.gpios[button], 1)

    @property
    def writes(self):
        """Each write to the relay's pin: its level and its time. None lags behind its report."""
        self.bench.catch_up()
        return self._writes

    @property
    def edges(self):
        """When the relay's pin changed, counting from the level it was claimed at."""
        return [
            after[1] for before, after in itertools.pairwise(self.writes) if before[0] != after[0]
        ]

    @property
    def motor_on(self):
        return len(self.edges) % 2 == 1

    @property
    def runs_s(self):
        return [off - on for on, off in zip(self.edges[::2], self.edges[1::2], strict=False)]

    def start_by_hand(self, hand="home"):
        time.sleep(REST_S)
        before = len(self.edges)
        with self._pressed(hand):
            until(lambda: len(self.edges) > before)

    @contextmanager
    def _pressed(self, button):
        self.hold(button)
        time.sleep(0.08)
        yield
        self.let_go(button)
        time.sleep(0.06)

    def _on_output(self, gpio, level, at_s):
        if gpio == RELAY:
            self._writes.append((level, at_s))
        if self.board:
            self.board.on_output(gpio, level, at_s)
