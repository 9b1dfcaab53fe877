"""The guard's home on a Pico: the core, between the pins and USB. See docs/firmware.md.

A guard lives from a `setup` until its link is lost. Between lives the relay is open.
"""

import gc
import select
import sys
from time import sleep_ms  # type: ignore[attr-defined]

import machine
import micropython

from hangtime_guard import ticks
from hangtime_guard.core import Guard
from hangtime_guard.framing import VERSION, LineReader, LineWriter
from hangtime_guard.pico_pins import Pins, now

WATCHDOG_MS = 250
# Longer than any turn of the loop with a collection in it, so neither can fall on a run's end.
LAST_STRETCH_US = 40_000
_POLL_MS = 2
_MOST_BYTES = 32  # in one turn
_COLLECT_AFTER_BYTES = 16_384  # a collection takes longer, the more garbage there is
_SETTLE_MS = 50  # for the pull-ups to charge the buttons' filters
_BUTTON_PINS = [pin for pin in range(28) if pin not in (17, 23, 24, 25)]
_WATCHDOG_CTRL = 0x40058000  # on an RP2040


class Usb:
    def __init__(self) -> None:
        self._readable, self._writable = select.poll(), select.poll()
        self._readable.register(sys.stdin.buffer, select.POLLIN)
        self._writable.register(sys.stdout.buffer, select.POLLOUT)

    def read(self) -> bytes:
        """No more than one line, as each takes a while to obey."""
        data = b""
        while len(data) < _MOST_BYTES and self._readable.poll(0 if data else _POLL_MS):
            data += sys.stdin.buffer.read(1)
            if data.endswith(b"\n"):
                break
        return data

    def write(self, data: bytes) -> None:
        """What finds the buffer full is dropped, and the lines' numbers will show it.

        What fits only in part waits for the host, until the watchdog resets the Pico.
        """
        if data and self._writable.poll(0):
            sys.stdout.buffer.write(data)


class Setup:
    def __init__(self, words: list[str]) -> None:
        self.rest_us = int(words[0])
        self.hold = bool(["toggle", "hold"].index(words[1]))
        wiring = words.pop() if len(words) % 2 else "open"
        self.names = words[2::2]
        # The pins that a press opens.
        closed = ["open", "closed"].index(wiring) and "stop" in self.names
        self.reversed = 1 << self.names.index("stop") if closed else 0
        self.numbers = [int(word) for word in words[3::2]]
        sound = {number for number in self.numbers if number in _BUTTON_PINS}
        if len(sound) != len(self.names) or not 0 < self.rest_us <= 5_000_000:
            raise ValueError(words)


class Life:
    def __init__(self, setup: Setup, pins: Pins, usb: Usb) -> None:
        self._pins = pins
        self._usb = usb
        self._relay = False
        sleep_ms(_SETTLE_MS)
        self._closed = pins.read()[0]
        self._due_at = now()
        self.guard = Guard(now(), setup.names, self._closed, setup.rest_us, setup.hold)

    def turn(self) -> None:
        guard, pins = self.guard, self._pins
        data = self._usb.read()
        if guard.ends_at is not None and ticks.diff(guard.ends_at, now()) < LAST_STRETCH_US:
            opened_at = pins.see_out()
            if pins.tripped is None:
                guard.expire(opened_at)
        if pins.tripped is not None:
            guard.tripped(pins.tripped_at, pins.tripped)
        # The clock first: a stall after the pins were read would make a spike look long.
        at = now()
        closed, moved = pins.read()
        news = data or moved or closed != self._closed or self._relay != guard.relay
        if news or ticks.due(self._due_at, at):
            self._closed = closed
            guard.step(at, closed, moved, data)
            self._copy_relay()
            self._due_at = ticks.add(at, guard.wait_us(at))
            self._usb.write(guard.take_output())

    def _copy_relay(self) -> None:
        guard, pins = self.guard, self._pins
        if guard.relay:
            closing, opening = guard.tripwires()
            if not self._relay:
                guard.switched_at(pins.close_relay())
            pins.watch(closing, opening, guard.ends_at)
        else:
            pins.open_relay()
        self._relay = guard.relay


def _await_setup(usb: Usb, watchdog: machine.WDT) -> Setup | None:
    """None if the firmware is told to leave."""
    reader = LineReader()
    name = LineWriter().line(("pico", VERSION))
    usb.write(name)
    while True:
        watchdog.feed()
        for words in filter(None, reader.feed(usb.read())):
            if words == ["leave"]:
                return None
            try:
                if words[0] == "setup":
                    return Setup(words[1:])
            except (IndexError, ValueError):
                pass
            usb.write(name)


def serve(relay: machine.Pin) -> None:
    """Until `leave`. After an error the watchdog is left running, and starts the Pico afresh."""
    micropython.kbd_intr(-1)  # or a stray Ctrl-C would end the program
    gc.threshold(_COLLECT_AFTER_BYTES)  # type: ignore[attr-defined]
    watchdog = machine.WDT(timeout=WATCHDOG_MS)
    usb = Usb()
    while setup := _await_setup(usb, watchdog):
        pins = Pins(relay, setup.numbers, setup.reversed)
        try:
            life = Life(setup, pins, usb)
            while life.guard.linked:
                watchdog.feed()
                life.turn()
        finally:
            pins.release()
    machine.mem32[_WATCHDOG_CTRL] = 0  # MicroPython has no call that stops the watchdog
