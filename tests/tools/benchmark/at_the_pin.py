"""Runs, starts and stops, timed at the relay's pin. All results are lists of milliseconds."""

import random
import subprocess
import sys
import time
from contextlib import closing

from hangtime.guard.bench import Bench
from tests.rigs.pins import PINS
from tests.rigs.waiting import until
from tests.tools.benchmark.conditions import (
    four_busy_processes,
    real_time,
    stolen_s,
    table_and_hall,
)

SHORT_S, LONG_S = 0.1, 4
STALL_S = 0.02  # the guard's 25 ms, as the kernel counts stolen time in hundredths
READY_PINS = {SHORT_S: 19, LONG_S: 20}
CONFIG = "rest_ms = 100\n" + "".join(
    f'buttons.b{pin} = {{ pin = {pin}, command = {{ action = "ready", seconds = {seconds} }} }}\n'
    for seconds, pin in READY_PINS.items()
)
BLINK = """
import sys
from gpiozero import DigitalOutputDevice
from hangtime.guard.wires import WiresFactory
relay = DigitalOutputDevice(17, pin_factory=WiresFactory(sys.argv[1]))
for line in sys.stdin:
    relay.blink(on_time=float(line), off_time=0, n=1)
"""

chance = random.Random(1)


def length_s(number):
    return LONG_S if number % 50 == 49 else SHORT_S


def spin(seconds):
    ends_at = time.monotonic() + min(seconds, 0.001)
    while time.monotonic() < ends_at:
        pass


def bounce_down(bench, pin):
    """A press that bounces four times in about 3 ms. Returns its first edge and its last."""
    first = time.monotonic()
    for level in (0, 1) * 4:
        bench.set(pin, level)
        time.sleep(chance.uniform(0.0001, 0.0005))
    last = time.monotonic()
    bench.set(pin, 0)
    return first, last


def start(table):
    """Returns how long the relay took to close, from the first edge of the press."""
    writes = len(table.pins.writes)
    first, _ = bounce_down(table.pins.bench, PINS["home"])
    time.sleep(0.05)
    table.pins.bench.set(PINS["home"], 1)
    until(lambda: len(table.pins.writes) > writes, seconds=2)
    return (table.pins.writes[writes][1] - first) * 1000


def timed_run(table, seconds):
    table.pins.bench.set(READY_PINS[seconds], 0)
    until(lambda: (table.http.state()["run"] or {}).get("mode") == "exact", poll_s=0.03)
    table.pins.bench.set(READY_PINS[seconds], 1)
    time.sleep(0.12 + chance.uniform(0, 0.01))
    start_ms = start(table)
    time.sleep(seconds)
    until(lambda: not table.pins.writes[-1][0])
    return start_ms, abs(table.pins.writes[-1][1] - table.pins.writes[-2][1] - seconds) * 1000


def blinked_run(blinker, writes, seconds):
    before = len(writes)
    blinker.stdin.write(b"%f\n" % seconds)
    time.sleep(seconds + 0.03)
    until(lambda: len(writes) >= before + 2 and not writes[-1][0])
    return abs(writes[-1][1] - writes[-2][1] - seconds) * 1000


def stopped_run(table, spikes):
    """Returns the stop's delay, or None if a spike stopped the run first.

    A spike is rightly a stop if a stall of the bench stretched it, or if it fell in a stall of the
    guard. Such a round is repeated.
    """
    time.sleep(0.13)
    stolen_before = stolen_s()  # the guard still doubts a moment after a stall
    start(table)
    time.sleep(0.02)
    widest_s = 0
    for number in range(spikes):
        pin = PINS[("stop", "home", "away")[number % 3]]
        began_at = time.monotonic()
        table.pins.bench.set(pin, 0)
        spin(0.0002)
        table.pins.bench.set(pin, 1)
        widest_s = max(widest_s, time.monotonic() - began_at)
        time.sleep(chance.uniform(0.0005, 0.004))
    time.sleep(0.005)
    if not table.pins.writes[-1][0]:
        time.sleep(0.01)  # the kernel counts stolen time at its next tick
        stall_s = round(stolen_s() - stolen_before, 2)
        if widest_s < 0.001 and stall_s < STALL_S:
            return None
        print(f"  (repeated: a spike took {widest_s * 1000:.1f} ms, a hypervisor {stall_s} s)")
        return stopped_run(table, spikes)
    _, last = bounce_down(table.pins.bench, PINS["stop"])
    time.sleep(0.03)
    until(lambda: not table.pins.writes[-1][0])  # a stall could hide so short a press
    table.pins.bench.set(PINS["stop"], 1)
    return (table.pins.writes[-1][1] - last) * 1000


def measure(rounds, spikes):
    starts, errors, blinks, stops, blink_writes = [], [], [], [], []
    with (
        table_and_hall() as (table, _),
        closing(
            Bench(table.folder / "blink", lambda _, *write: blink_writes.append(write))
        ) as bench,
        subprocess.Popen(
            [sys.executable, "-c", BLINK, bench.path], stdin=subprocess.PIPE, bufsize=0
        ) as blinker,
    ):
        table.start(config=CONFIG, audio=None).phone.close()
        until(lambda: blink_writes)
        with four_busy_processes(), real_time():
            for number in range(rounds):
                seconds = length_s(number)
                start_ms, error_ms = timed_run(table, seconds)
                starts.append(start_ms)
                errors.append(error_ms)
                blinks.append(blinked_run(blinker, blink_writes, seconds))
                stops.append(stopped_run(table, spikes))
    return starts, errors, blinks, stops


def with_a_sensor(rounds):
    """Also returns the rate of the sensor's edges."""
    errors, stops = [], []
    with table_and_hall() as (table, _):
        board = table.pins.wire_board("sense", "cutoff")
        board.is_unplugged = True  # the only edges are the chatter's
        table.start(config=CONFIG + board.config, audio=None).phone.close()
        with four_busy_processes(), board.chattering(2000), real_time():
            began_s = time.monotonic()
            for number in range(rounds):
                errors.append(timed_run(table, length_s(number))[1])
                stops.append(stopped_run(table, 0))
            hertz = board.chattered / (time.monotonic() - began_s)
    return errors, stops, hertz
