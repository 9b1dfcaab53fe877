"""The running table: the core, joined to the guard, the journal, the voice, MQTT and HTTP."""

import asyncio
import gc
import logging
import secrets
import signal
from collections.abc import AsyncIterator, Callable, Coroutine, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import aiomqtt
from msgspec.structs import replace

from hangtime.backups import swap
from hangtime.backups.live import LiveBackups
from hangtime.config.chosen import Chosen
from hangtime.config.live import Preferences
from hangtime.core.actions.command import Command
from hangtime.core.api.messages import Event, LinkState, RunEnded, Said, State, Wall
from hangtime.core.base.forms import Refusal
from hangtime.core.base.validation import Tree
from hangtime.core.controller import FAILED, Controller
from hangtime.core.game.fixtures import LeagueNews
from hangtime.core.game.match import Match
from hangtime.core.game.shelf import Fetched
from hangtime.core.motor.guard_link import Off, On
from hangtime.core.motor.motor import BEAT_MS, Hold
from hangtime.doctor import record
from hangtime.guard.keeping import KeptGuard
from hangtime.guard.runaway import RunawayFile
from hangtime.journal.live import LiveJournal
from hangtime.leagues.live import LiveLeagues
from hangtime.leagues.statistics.live import LiveStatistics
from hangtime.link.live import LiveLink
from hangtime.mqtt.connection import Connection
from hangtime.mqtt.inbox import Inbox
from hangtime.mqtt.service import MqttService
from hangtime.mqtt.twins import Twins
from hangtime.network.service import runs_as_service
from hangtime.system import priority, systemd
from hangtime.system.claims import tell_launch
from hangtime.system.clock import Clock
from hangtime.system.events import honor_cancellation
from hangtime.system.threads import in_thread
from hangtime.voice.voice import Voice
from hangtime.web.announcer import Announcer
from hangtime.web.console.console import Console
from hangtime.web.games import GameRoutes
from hangtime.web.leagues import LeagueRoutes
from hangtime.web.link import LinkRoutes
from hangtime.web.pairing import PairingRoutes
from hangtime.web.server import WebServer
from hangtime.web.statistics import StatisticsRoutes

log = logging.getLogger(__name__)

RESTART_S = 2

Watcher = Callable[[State | Event], None]


class Daemon:
    def __init__(self, preferences: Preferences) -> None:
        self.config = config = preferences.config
        self._preferences = preferences
        self.watchers: list[Watcher] = []
        self.quit = asyncio.Event()
        self.backups = LiveBackups(lambda: preferences.config, self.state)
        settings = self.chosen.settings
        self._clock = Clock()
        is_service = runs_as_service(config)
        self._core = Controller(self.chosen.books, settings, secrets.randbelow, is_service)
        self._runaway = RunawayFile(config.data_dir)
        if self._runaway.is_due:
            self._core.recall_runaway()
        self._guard = KeptGuard(lambda: self.chosen.settings, self)
        self._on_stop: Callable[[], None] = lambda: None
        self.voice = Voice(settings, self._clock.to_seconds, lambda text: self._publish(Said(text)))
        self.voice.prefer(settings, self.chosen.audible)
        self._journal = LiveJournal(config.data_dir, self._core.games_held, self, swap.finish)
        self._leagues = LiveLeagues(
            config.data_dir, self._journal, self, self.backups.check_not_restoring
        )
        self._statistics = LiveStatistics(config.data_dir, self._journal, self._leagues)
        twins = Twins(config.settings.table, self._core.launch, self.set_fault)
        self._inbox = Inbox(self._obey, self._fetch, twins)
        self._mqtt = Connection(self._inbox, twins, self.state, config.settings.home_assistant)
        self._announcer = Announcer(config.settings, config.host, self.voice, self.state)
        self._broker = MqttService(
            settings, config.data_dir, config.host, self._mqtt, self.set_fault
        )
        self._link = LiveLink(self, config, self._broker, self._journal, self._leagues)
        self._linked: LinkState | None = None
        parts = self.backups, self._leagues, self._link
        self._console = Console(self, self._broker, self._announcer, self._core.codes, *parts)
        self._told: State | None = None
        self._ticker: asyncio.TimerHandle | None = None
        self._last_error = ""
        self._logged_faults: Mapping[str, str] = {}

    @property
    def chosen(self) -> Chosen:
        return self._preferences.chosen

    def state(self) -> State:
        state = self._core.state(self._core.stamp(self._clock.now_ms()))
        return replace(state, link=self._linked)

    async def run(self) -> None:
        """Until a signal, `quit` or a restore. Raises `Problem` if the guard can't start."""
        loop = asyncio.get_running_loop()
        for number in (signal.SIGTERM, signal.SIGINT, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:  # nohup
                loop.add_signal_handler(number, self.quit.set)
        priority.go_first()
        gc.freeze()  # or a full collection would hold up a stop, a rescue and the speaker
        loop.set_exception_handler(_log_unexpected)
        guards = (self._guard.run(), self._console.guide.run())
        jobs = (
            *guards,
            self._runaway.run(),
            self._journal.run(),
            self._serve(),
            self.backups.run(),
        )
        tasks = [loop.create_task(job) for job in jobs]
        quitting = loop.create_task(self.quit.wait())
        try:
            done, _ = await asyncio.wait([*tasks, quitting], return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            with self._flushing() as now_ms:
                self._core.shutting_down(now_ms)
            # The guards first: the motor stops at once, and MQTT is still there to say so.
            for task in (*tasks, quitting):
                task.cancel()
                await asyncio.wait([task])

    async def _serve(self) -> None:
        config, settings = self.config, self.config.settings
        await self._journal.tried.wait()
        await self._guard.up.wait()
        log.info("The table %s is up, with the rules %s.", settings.table, self.state().rules)
        self._tell_troubles()
        async with asyncio.TaskGroup() as group:
            group.create_task(self._preferences.tidy())
            group.create_task(self._recall_wiring())
            group.create_task(self._allow_free_runs())
            group.create_task(systemd.keep_alive())
            group.create_task(tell_launch(config.data_dir, self._core.launch))
            group.create_task(self._inbox.run())
            group.create_task(self._mqtt.beat_for_twins())
            group.create_task(self._leagues.run())
            group.create_task(self._statistics.run())
            group.create_task(self._console.network.run())
            group.create_task(self.voice.keep_speaker(self.set_fault))
            group.create_task(self.voice.keep_learning(lambda: self.chosen.books, self.set_fault))
            group.create_task(self._keep("broker", self._broker.run))
            group.create_task(self._keep("link", self._link.run))
            group.create_task(self._keep("http", self._serve_web))

    async def _serve_web(self) -> None:
        mqtt, announcer = self._broker, self._announcer
        pairing = PairingRoutes(mqtt, announcer, self._core.codes, lambda: self.state().now_ms)
        stored = GameRoutes(self._journal), LeagueRoutes(self._leagues)
        link = LinkRoutes(self._link)
        statistics = StatisticsRoutes(self._statistics)
        parts = pairing, *stored, link, statistics, self._console
        server = WebServer(self, mqtt, announcer, [*parts])
        await server.run(self.config.host, self.set_fault)

    async def _recall_wiring(self) -> None:
        self.set_fault("wiring", await in_thread(record.danger, self.config))

    async def _allow_free_runs(self) -> None:
        await self._journal.await_the_game()
        with self._flushing() as now_ms:
            self._core.launched(now_ms)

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

    # What the console asks

    def check_still(self, between_plays: bool = False) -> None:
        self._core.check_still(between_plays)

    async def prefer(self, changes: Tree) -> None:
        await asyncio.shield(self._preferences.change(changes, self))

    async def keep_speed(self) -> None:
        """It may change again while it is being stored."""
        kept = None
        while (speed := self.state().speed) != kept:
            await asyncio.shield(self._preferences.keep({"speed": speed}))
            kept = speed

    async def apply(self, before: Chosen, now: Chosen) -> None:
        while self.state().motor.on:  # a run that began while the change was being saved
            await asyncio.sleep(BEAT_MS / 1000)
        self.voice.prefer(now.settings, now.audible)
        with self._flushing() as now_ms:
            self._core.prefer(now.books, now.settings.volume, now_ms)
            if before.settings.speed != now.settings.speed:
                self._core.set_speed(now.settings.speed)
        self._tell_troubles()
        if before.settings.switch_mode != now.settings.switch_mode and not self._guard.is_lent:
            async with self._guard.lent():
                pass  # the next guard has the new mode

    @asynccontextmanager
    async def held(
        self, why: Hold, on_stop: Callable[[], None] = lambda: None
    ) -> AsyncIterator[None]:
        self.check_still(between_plays=True)
        async with self._guard.lent():
            self.check_still(between_plays=True)  # a play may have begun while the guard left
            self._hold(why, on_stop)
            try:
                yield
            finally:
                self._hold(None, lambda: None)

    def _hold(self, why: Hold | None, on_stop: Callable[[], None]) -> None:
        self._on_stop = on_stop
        with self._flushing() as now_ms:
            self._core.hold(why, now_ms)

    def follow_trial(self, report: On | Off) -> None:
        with self._flushing() as now_ms:
            self._core.follow_trial(report, now_ms)

    def _tell_troubles(self) -> None:
        self.set_fault("settings", " ".join(self.chosen.troubles) or None)

    # What the adapters tell the core

    def hear_guard(self, data: bytes) -> bool:
        intact = False  # after an error, some reports have gone unheard
        with self._flushing() as now_ms:
            intact = self._core.hear_guard(data, now_ms)
        return intact  # noqa: RET504 (an error is swallowed)

    def guard_lost(self) -> None:
        with self._flushing() as now_ms:
            self._core.guard_lost(now_ms)

    def relay_opened(self) -> None:
        with self._flushing() as now_ms:
            self._core.relay_opened(now_ms)

    def set_fault(self, code: str, message: str | None) -> None:
        if message == self._core.faults.get(code):
            return
        with self._flushing():
            self._core.set_fault(code, message)

    def saved(self, serial: int, on_disk: bool) -> None:
        with self._flushing() as now_ms:
            self._core.saved(serial, on_disk, now_ms)
        self._link.follow_journal()

    def is_in_play(self) -> bool:
        return self._core.is_in_play

    def loaded(self, stored: Match, was_on: bool) -> None:
        with self._flushing() as now_ms:
            self._core.loaded(stored, was_on, now_ms)

    def follow_leagues(self, news: LeagueNews) -> None:
        self._statistics.follow_leagues()
        with self._flushing() as now_ms:
            self._core.follow_leagues(news, now_ms)
            self.voice.follow_fixtures(news)
        self._link.follow_leagues()

    def follow_link(self, link: LinkState | None) -> None:
        if link != self._linked:
            self._linked = link
            self._publish(self.state())

    def show_wall(self, wall: Wall) -> None:
        self._mqtt.publish(wall)

    async def _fetch(self, command: Command) -> Fetched:
        """The stored game or the fixture that a command names. Raises `Refusal`."""
        try:
            return await self._journal.fetch(command) or await self._leagues.fetch(command)
        except Refusal:
            raise
        except Exception:
            log.exception("Please report this.")
            raise Refusal(*FAILED) from None

    def _obey(self, command: Command, fetched: Fetched) -> None:
        if not command.refusal and command.kind.entry.stops:
            self._on_stop()
        with self._flushing() as now_ms:
            self._core.command(command, now_ms, fetched)

    def _tick(self) -> None:
        with self._flushing() as now_ms:
            self._core.tick(now_ms)

    @contextmanager
    def _flushing(self) -> Iterator[int]:
        """Gives the time, and afterwards passes on what the core has made of it.

        An error that nobody foresaw stops the board, but must not end the table.
        """
        try:
            yield self._clock.now_ms()
            self._flush()
        except Exception as error:
            now_ms = self._clock.now_ms()
            self._core.halt(now_ms)
            self._guard.send(self._core.take_orders())
            self._tick_at(now_ms + BEAT_MS)
            if repr(error) != self._last_error:
                self._last_error = repr(error)
                log.exception("Please report this.")

    def _tick_at(self, at_ms: int) -> None:
        if self._ticker:
            self._ticker.cancel()
        self._ticker = asyncio.get_running_loop().call_at(self._clock.to_seconds(at_ms), self._tick)

    # What the core tells the adapters

    def _flush(self) -> None:
        core = self._core
        self._guard.send(core.take_orders())
        self._runaway.follow(core.has_run_away)
        self._log_faults()
        out = core.take()
        if out.save:
            self._journal.save(out.save)
            self._leagues.follow_games(core.match, out.save.for_league)
        self._tick_at(core.deadline_ms())
        without_time = core.state(0)
        if without_time != self._told:
            self._told = without_time
            self._publish(self.state())
            self._link.follow_game(without_time.game)
        for event in out.events:
            self._publish(event)
        for reply in out.replies:
            self._mqtt.publish(reply)
        self.voice.follow(core.match)
        self.voice.follow_menu(core.is_in_menu)
        self.voice.perform(out, core.spoken_countdown())
        if out.code_to_say:
            self._announcer.say_code(out.code_to_say)
        for errand in out.errands:
            self._console.errands.begin(errand)

    def _log_faults(self) -> None:
        before, self._logged_faults = self._logged_faults, self._core.faults
        for code in before.keys() - self._logged_faults.keys():
            log.info("The fault '%s' has cleared.", code)
        for code, message in self._logged_faults.items():
            if message != before.get(code):
                log.warning("%s", message)

    def _publish(self, news: State | Event) -> None:
        self._mqtt.publish(news)
        for watcher in self.watchers:
            watcher(news)
        if isinstance(news, RunEnded) and news.reason == "fault":
            log.warning("A fault ended a run after %.0f ms.", news.ran_ms)


def _log_unexpected(_: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    # aiomqtt leaves a lost connection's error unread, and may still ask to write to its socket.
    # The fault has already told of the loss. It also trips over a connection that was canceled.
    error, message = context.get("exception"), context["message"]
    late_writer = isinstance(error, OSError) and ".add_writer(" in message
    if not (late_writer or isinstance(error, aiomqtt.MqttError | asyncio.CancelledError)):
        log.error("%s", message, exc_info=error)
