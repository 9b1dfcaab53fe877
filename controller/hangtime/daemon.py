"""The running table: the core, joined to the guard, the journal, the voice, MQTT and HTTP."""

import asyncio
import gc
import logging
import os
import secrets
import signal
import sys
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

import aiomqtt

from hangtime import systemd
from hangtime.config import Config
from hangtime.core.controller import Controller
from hangtime.core.envelope import Command
from hangtime.core.match import Match
from hangtime.core.messages import Event, RunEnded, Said, State
from hangtime.core.rulebook import RuleBook
from hangtime.core.season.fixtures import Fixture
from hangtime.guard.homes import supervise
from hangtime.journal.keeper import Keeper
from hangtime.leagues.desk import Desk
from hangtime.mqtt.connection import Connection, honor_cancellation
from hangtime.mqtt.inbox import Inbox
from hangtime.mqtt.service import MqttService
from hangtime.voice.voice import Voice
from hangtime.web.announcer import Announcer
from hangtime.web.server import WebServer

log = logging.getLogger(__name__)

RESTART_S = 2
# After each write to a phone, the loop may wait this long for a thread that is building a report.
THREADS_TURN_S = 0.0002

Watcher = Callable[[State | Event], None]


class Clock:
    """The table's `now_ms`: steady whatever the date does (safety rule 8).

    Its origin is random, so that an `at_ms` from an earlier launch is not recent in this one.
    """

    def __init__(self) -> None:
        self._origin_s = time.monotonic() - 1000 - secrets.randbelow(1_000_000)

    def now_ms(self) -> int:
        return int((time.monotonic() - self._origin_s) * 1000)

    def to_seconds(self, at_ms: int) -> float:
        return self._origin_s + at_ms / 1000


class Daemon:
    def __init__(self, config: Config, rules: str, book: RuleBook) -> None:
        self.watchers: list[Watcher] = []
        self.quit = asyncio.Event()
        self._config = config
        self._book = book
        self._clock = Clock()
        self._core = Controller(book, rules, config.settings, secrets.randbelow)
        self._guard = supervise(config.settings, self)
        self._voice = Voice(
            config.settings, self._clock.to_seconds, lambda text: self._tell(Said(text))
        )
        self._journal = Keeper(config.data_dir, self._core.scorer, self)
        self._leagues = Desk(config.data_dir, self._core.scorer, self._journal, self)
        self._inbox = Inbox(self._obey, self._prepare)
        self._mqtt = Connection(self._inbox, self.state, config.settings.home_assistant)
        self._announcer = Announcer(config.settings, config.host, self._voice, self.state)
        self._announcing: asyncio.Task[None] | None = None
        self._told: State | None = None
        self._ticker: asyncio.TimerHandle | None = None

    def state(self) -> State:
        return self._core.state(self._clock.now_ms())

    async def run(self) -> None:
        """Until a signal or `quit`. Raises `Problem` if the guard can't start."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                loop.add_signal_handler(number, self.quit.set)
        with suppress(PermissionError):
            os.nice(-10)  # the broker inherits it: on a busy machine, phones still hear promptly
        sys.setswitchinterval(THREADS_TURN_S)
        gc.freeze()  # or a full collection would hold up a stop, a rescue and the speaker
        loop.set_exception_handler(_log_unexpected)
        jobs = (self._guard.run(), self._journal.run(), self._serve())
        tasks = [loop.create_task(job) for job in jobs]
        quitting = loop.create_task(self.quit.wait())
        try:
            done, _ = await asyncio.wait([*tasks, quitting], return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            # The guard first: the motor stops at once, and MQTT is still there to say so.
            for task in (*tasks, quitting):
                task.cancel()
                await asyncio.wait([task])

    async def _serve(self) -> None:
        config, settings = self._config, self._config.settings
        await self._journal.tried.wait()
        self._core.launched(self._clock.now_ms())
        self._flush()
        await self._guard.up.wait()
        log.info("The table %s is up, with the rules %s.", settings.table, self.state().rules)
        mqtt = MqttService(settings, config.data_dir, config.host, self._mqtt, self.set_fault)

        def serve_web() -> Coroutine[Any, Any, None]:
            server = WebServer(
                settings, mqtt, self._announcer, self.state, self._journal, self._leagues
            )
            return server.run(config.host, self.set_fault)

        async with asyncio.TaskGroup() as group:
            group.create_task(systemd.keep_alive())
            group.create_task(self._inbox.run())
            group.create_task(self._leagues.run())
            group.create_task(self._voice.keep_speaker(self.set_fault))
            group.create_task(self._voice.keep_learning(self._book, self.set_fault))
            group.create_task(self._keep("broker", mqtt.run))
            group.create_task(self._keep("http", serve_web))

    async def _keep(self, fault: str, service: Callable[[], Coroutine[Any, Any, None]]) -> None:
        """Not even an error that nobody foresaw in the network's code may end play (rule 7)."""
        while True:
            try:
                await service()
            except Exception as error:
                honor_cancellation()
                message = f"The {fault} service failed, and is being restarted: {error!r}"
                if message != self._core.faults.get(fault):
                    log.exception("Please report this.")
                self.set_fault(fault, message)
            await asyncio.sleep(RESTART_S)

    # What the adapters tell the core

    def hear_guard(self, data: bytes) -> bool:
        sound = self._core.hear_guard(data, self._clock.now_ms())
        self._flush()
        return sound

    def guard_lost(self) -> None:
        self._core.guard_lost(self._clock.now_ms())
        self._flush()

    def relay_opened(self) -> None:
        self._core.relay_opened(self._clock.now_ms())
        self._flush()

    def set_fault(self, code: str, message: str | None) -> None:
        if message == self._core.faults.get(code):
            return
        if message:
            log.warning("%s", message)
        else:
            log.info("The fault '%s' has cleared.", code)
        self._core.set_fault(code, message)
        self._flush()

    def saved(self, serial: int, on_disk: bool) -> None:
        self._core.saved(serial, on_disk, self._clock.now_ms())
        self._flush()

    def loaded(self, stored: Match, was_on: bool) -> None:
        if was_on:
            self._core.resume_game(stored, self._clock.now_ms())
        else:
            self._core.scorer.shelve(stored)
        self._flush()

    def offer(self, fixtures: list[Fixture]) -> None:
        self._core.scorer.offer(fixtures)
        self._voice.follow_fixtures(fixtures)
        self._flush()

    async def _prepare(self, command: Command) -> None:
        await self._journal.prepare(command)
        await self._leagues.prepare(command)

    def _obey(self, command: Command) -> None:
        self._core.command(command, self._clock.now_ms())
        self._core.scorer.asked_for = None
        self._flush()

    def _tick(self) -> None:
        self._core.tick(self._clock.now_ms())
        self._flush()

    # What the core tells the adapters

    def _flush(self) -> None:
        core = self._core
        self._guard.send(core.link.take_orders())
        self._journal.follow()
        self._leagues.follow()
        if self._ticker:
            self._ticker.cancel()
        due_s = self._clock.to_seconds(core.deadline_ms())
        self._ticker = asyncio.get_running_loop().call_at(due_s, self._tick)
        out = core.out.take()
        timeless = core.state(0)
        if timeless != self._told:
            self._told = timeless
            self._tell(self.state())
        for event in out.events:
            self._tell(event)
        for reply in out.replies:
            self._mqtt.publish(reply)
        self._voice.follow(core.scorer.match)
        self._voice.perform(out, core.count())
        if out.asks_address and (not self._announcing or self._announcing.done()):
            self._announcing = asyncio.create_task(self._announcer.say_address())

    def _tell(self, news: State | Event) -> None:
        self._mqtt.publish(news)
        for watcher in self.watchers:
            watcher(news)
        if isinstance(news, RunEnded) and news.reason == "fault":
            log.warning("A fault ended a run after %.0f ms.", news.ran_ms)


def _log_unexpected(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    # aiomqtt leaves a lost connection's error unread, and may still ask to write to its socket.
    # The fault has already told of the loss.
    error, message = context.get("exception"), context["message"]
    late_writer = isinstance(error, OSError) and ".add_writer(" in message
    if not (late_writer or isinstance(error, aiomqtt.MqttError)):
        log.error("%s", message, exc_info=error)
