"""Runs the real guard for the doctor, which takes the daemon's place."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Literal

from msgspec.structs import replace

from hangtime.core.motor.guard_link import Down, Hello, Link, Off, On, Refused, Report, Up
from hangtime.core.motor.motor import BEAT_MS, START_VALID_MS, Arming, Motor, Run
from hangtime.core.settings import Settings
from hangtime.doctor.news import News
from hangtime.guard.choosing import supervise
from hangtime.system.problem import Problem

_LOST = "The guard was lost. If it is a Pico, check its USB cable. Then try again."


class Probe:
    """The guard stays disarmed until `arm`. Any trouble with it halts the news, for good.

    It ignores any sensor until `sense`, and any speed pin stays low until `set_speed`.
    `on_move` hears of each move of a contact or the relay, as soon as it is known.
    """

    def __init__(
        self, settings: Settings, news: News, on_move: Callable[[Report], None] = lambda _: None
    ) -> None:
        self.faults: dict[str, str] = {}
        self.is_armed = False  # until the end of the run
        self.ender = ""  # of the last run. The guard says "command" if a button voided its start
        self._on_move = on_move
        self._news = news
        self._link = Link(list(settings.inputs))
        self._has_sensor = settings.pins.sense is not None
        # Or the motor would switch both on, as it does in play.
        plain = replace(settings, pins=replace(settings.pins, sense=None, speed=None))
        self._motor = Motor(plain, self._link)
        self._guard = supervise(settings, self)
        self._arming: Arming | None = None
        self._leaving = False

    @property
    def down(self) -> frozenset[str]:
        return frozenset(self._motor.down)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        """Leaving it opens the relay, as the daemon's end does."""
        tasks = [asyncio.create_task(job) for job in (self._guard.run(), self._beat())]
        for task in tasks:
            task.add_done_callback(self._ended)
        try:
            while not isinstance(await self._news.take(), Hello):
                pass
            yield
        finally:
            self._leaving = True
            for task in tasks:
                task.cancel()
            await asyncio.wait(tasks)

    def arm(self, length_ms: int, by_hand: bool) -> None:
        """For one exact run, which no hand switch can end, so that its end proves a stop."""
        self._news.check()
        serial = self._arming.serial + 1 if self._arming else 0
        self._arming = Arming(Run("exact", length_ms), by_hand, serial)
        self.is_armed = True
        self._motor.arm(self._arming, _now_ms())
        self._flush()

    def start(self) -> None:
        assert self._arming
        self._motor.start(self._arming, _now_ms() + START_VALID_MS, False, _now_ms())
        self._flush()

    def stop(self) -> None:
        self._motor.stop("command", _now_ms())
        self._flush()

    def sense(self, mode: Literal["on", "off", "barred"]) -> None:
        self._order("sense", mode)

    def set_speed(self, percent: int) -> None:
        self._order("speed", percent)

    def withhold(self, part: Literal["relay", "cutoff", "nothing"]) -> None:
        self._order("withhold", part)

    def has_stopped_within(self, ms: int) -> bool:
        return _now_ms() - ms < self._motor.stopped_ms

    # What the supervisor tells

    def hear_guard(self, data: bytes) -> bool:
        for report in self._link.read(data, _now_ms()):
            self._follow(report)
            self._news.put(report)
        self._flush()
        return not self._link.garbled

    def guard_lost(self) -> None:
        if self._motor.online and not self._leaving:
            self._news.halt(Problem(_LOST))
        self._motor.lost()

    def relay_opened(self) -> None:
        if run := self._motor.running:
            self._follow(Off(run.run_id, "table", "fault", _now_ms() - run.at_ms, _now_ms()))

    def set_fault(self, code: str, message: str | None) -> None:
        if message is None:
            self.faults.pop(code, None)
            return
        self.faults[code] = message
        if code == "guard":
            self._news.halt(Problem(message))

    def _follow(self, report: Report) -> None:
        motor = self._motor
        match report:
            case Hello(down):
                if self._arming:
                    self._news.halt(Problem(_LOST))
                motor.greeted(down)
                motor.arm(None, _now_ms())
                if self._has_sensor:
                    self._link.send("sense", "off")
            case Down() | Up():
                motor.contact_moved(report)
            case On():
                report = motor.started(report)
            case Off():
                self.is_armed = False
                self.ender = motor.ended(report)
            case Refused():
                motor.start_failed()
        self._on_move(report)

    async def _beat(self) -> None:
        while True:
            await asyncio.sleep(BEAT_MS / 1000)
            self._motor.beat()
            self._flush()

    def _order(self, *words: object) -> None:
        self._news.check()
        self._link.send(*words)
        self._flush()

    def _flush(self) -> None:
        self._guard.send(self._link.take_orders())

    def _ended(self, task: asyncio.Task[None]) -> None:
        if not task.cancelled():
            self._news.halt(task.exception() or Problem(_LOST))


def _now_ms() -> int:
    return time.monotonic_ns() // 1_000_000
