"""The real daemon on the real lgpio, whose chip is the kernel's gpio-sim."""

import os
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

from tests.rigs.live_table import LiveTable
from tests.rigs.pins import BOARD_PINS, PINS, Pins
from tests.rigs.waiting import until

_TRACING = Path("/sys/kernel/tracing")
_WRITE = re.compile(r" ([\d.]+): gpio_value: (\d+) set (\d)")
_DUTY = re.compile(r" ([\d.]+): pwm_apply: .* period=(\d+) duty_cycle=(\d+)")
LAUNCH_S = 120


def sh(script: str) -> str:
    done = subprocess.run(script, shell=True, capture_output=True, text=True)
    assert done.returncode == 0, f"{script}\n{done.stdout}{done.stderr}"
    return done.stdout.strip()


class Chip:
    """The kernel traces each write to a line, so no pulse is too short to be seen."""

    def __init__(self) -> None:
        self.on_output: Callable[[int, int, float], None] = lambda *_: None  # as a bench's
        sh("modprobe gpio_sim; mount -t configfs config /sys/kernel/config")
        chip = Path("/sys/kernel/config/gpio-sim/pi")
        (chip / "bank").mkdir(parents=True)
        (chip / "bank/num_lines").write_text("54")
        (chip / "live").write_text("1")
        self._lines = Path("/sys/devices/platform/gpio-sim.0/gpiochip0")
        self._first = int(re.findall(r"GPIOs (\d+)", sh("cat /sys/kernel/debug/gpio"))[0])
        # gpiozero knows a Pi by this line.
        Path("/run/cpuinfo").write_text("Revision\t: c03114\n")
        sh("mount --bind /run/cpuinfo /proc/cpuinfo")
        (_TRACING / "trace_clock").write_text("mono")
        (_TRACING / "events/gpio/gpio_value/filter").write_text("get == 0")
        (_TRACING / "events/gpio/gpio_value/enable").write_text("1")
        self._marks = 0
        threading.Thread(target=self._follow, daemon=True).start()

    def set(self, gpio: int, level: int) -> None:
        """As a button does. A claim with a pull-up undoes it, where a real button would win."""
        self.pull_of(gpio).write_text("pull-up" if level else "pull-down")

    def flip(self, gpio: int) -> None:
        self.set(gpio, 1 - self.level(gpio))

    def pull_of(self, gpio: int) -> Path:
        return self._lines / f"sim_gpio{gpio}/pull"

    def level(self, gpio: int) -> int:
        return int((self._lines / f"sim_gpio{gpio}/value").read_text())

    def catch_up(self) -> None:
        """Waits until `on_output` has had every write so far."""
        before = self._marks
        (_TRACING / "trace_marker").write_text("mark")
        until(lambda: self._marks > before)

    def close(self) -> None:
        """It outlives each table."""

    def _follow(self) -> None:
        with (_TRACING / "trace_pipe").open() as trace:
            for line in trace:
                if write := _WRITE.search(line):
                    self.on_output(int(write[2]) - self._first, int(write[3]), float(write[1]))
                elif duty := _DUTY.search(line):
                    percent = 100 * int(duty[3]) // max(int(duty[2]), 1)
                    self.on_output(BOARD_PINS["speed"], percent, float(duty[1]))
                self._marks += "tracing_mark_write" in line


chip = cache(Chip)


class KernelPins(Pins):
    def __init__(self) -> None:
        self.bench, self.pico, self.board, self.gpios = chip(), None, None, PINS
        self.bench.catch_up()
        self._writes, self.bench.on_output = [], self._on_output

    @property
    def writes(self) -> list[tuple[int, float]]:
        """Catching up at every look would slow the emulator."""
        return self._writes

    @property
    def options(self) -> list[str]:
        return ["--host", "127.0.0.1"]

    def press(self, *buttons: str) -> None:
        """Slowly, as the emulator may stand still for most of a quick tap."""
        for button in buttons:
            self.hold(button)
            time.sleep(0.15)
            self.let_go(button)
            time.sleep(0.15)


class KernelTable(LiveTable):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.pins.close()
        self.pins = KernelPins()

    def launch(self, *options: str, **settings: object) -> "KernelTable":
        """An emulated launch outlasts the usual waits."""
        super().launch(*options, **settings)
        until(lambda: self.process.poll() is not None or self.answers(), LAUNCH_S, poll_s=0.1)
        assert self.process.poll() is None, "the table did not start"
        return self

    def answers(self) -> bool:
        try:
            return bool(self.http.state())
        except TimeoutError:
            return False


@contextmanager
def kernel_table() -> Iterator[KernelTable]:
    with tempfile.TemporaryDirectory() as folder, closing(KernelTable(Path(folder))) as table:
        try:
            yield table
        except Exception as error:
            if table.process:
                error.add_note(table.process.log)
            if table.phone:
                error.add_note("\n".join(map(str, table.phone.messages["event"][-12:])))
            raise
        assert not table.process or "Traceback" not in table.process.log, table.process.log


@contextmanager
def real_time(priority: int) -> Iterator[None]:
    """For this thread, and for the threads and programs that it starts meanwhile."""
    os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(priority))
    try:
        yield
    finally:
        os.sched_setscheduler(0, os.SCHED_OTHER, os.sched_param(0))
