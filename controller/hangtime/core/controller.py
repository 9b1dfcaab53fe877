"""The whole table behind one door: feed it bytes, commands and the time, then take what is due.

After each call, send `take_orders()` to the guard, act on `take()`, and call `tick` again by
`deadline_ms()`. If the outbox has something to save, call `saved` once that has been tried.
"""

from collections.abc import Mapping

from msgspec.structs import replace

from hangtime.core.actions.action import Action
from hangtime.core.actions.command import Command
from hangtime.core.actions.registry import Repeat, Result, Start
from hangtime.core.api.codes import Codes
from hangtime.core.api.messages import RunEnded, RunStarted, State
from hangtime.core.api.outbox import Outbox
from hangtime.core.api.replies import Replies
from hangtime.core.base.countdown import Countdown
from hangtime.core.base.forms import Luck, Refusal
from hangtime.core.base.text import quote
from hangtime.core.base.words import Say
from hangtime.core.game.books import Books
from hangtime.core.game.changes import Changes
from hangtime.core.game.clock import GameClock
from hangtime.core.game.fixtures import LeagueNews
from hangtime.core.game.match import Match
from hangtime.core.game.scorer import Scorer
from hangtime.core.game.shelf import Fetched
from hangtime.core.motor.guard_link import (
    Down,
    Hello,
    Link,
    Off,
    On,
    Refused,
    Report,
    Sensed,
    Up,
)
from hangtime.core.motor.motor import BEAT_MS, START_REFUSALS, START_VALID_MS, Hold, Motor
from hangtime.core.motor.sensor import MESSAGES
from hangtime.core.panel.buttons import Panel
from hangtime.core.play import dispatch, public_state
from hangtime.core.play.alarm import Alarm
from hangtime.core.play.bare_words import BareWords
from hangtime.core.play.faults import Faults
from hangtime.core.play.handlers import Host, Parts
from hangtime.core.play.sideline import Sideline
from hangtime.core.procedures.runner import Runner
from hangtime.core.settings import Settings

_WHY_BARRED = {"stop": Say.STOP_IS_HELD, "enable": Say.SAFETY_OFF}

# With no game a hand switch gives a free run, and the coaches have yet to hear that theirs is gone.
PUT_AWAY_REST_MS = 6000

FAILED = ("failed", "An error stopped that command. Check the game, and please report the log.")


class Controller:
    def __init__(
        self, books: Books, settings: Settings, luck: Luck, as_service: bool = False
    ) -> None:
        self._settings = settings
        self._out = out = Outbox()
        self._faults = Faults(out)
        self._link = Link(list(settings.inputs))
        self._motor = motor = Motor(settings, self._link)
        self._runner = runner = Runner(books.pick()[1], settings, motor, out)
        self._changes, clock = Changes(), GameClock()
        self._scorer = scorer = Scorer(books, luck, clock, self._changes, self._speed_of)
        self._sideline = Sideline(runner, scorer, clock, len(settings.pins.hands), luck, out)
        self._alarm = Alarm(motor.sensor, self._sideline, out)
        self.codes = Codes(luck)
        host = Host(settings.volume, as_service)
        self._parts = Parts(
            motor, runner, clock, scorer, self._sideline, self.codes, luck, out, host
        )
        self._panel = Panel(self._parts, settings)
        self._words = BareWords(self._parts)
        self.launch = f"{luck(16**8):08x}"
        self._replies = Replies(self.launch, motor.stamp, out)
        self._beat_at_ms = 0
        self._greeted = self._launched = False
        self._hands_answer = False  # a press of one is a Set or a choice, and no start
        # A start's reply waits for the guard's word, but no longer than this.
        self._start_until_ms: int | None = None

    @property
    def rev(self) -> str:
        return f"{self.launch}-{self._sideline.serial}"

    @property
    def faults(self) -> Mapping[str, str]:
        fault = self._motor.sensor.fault
        return ({fault: MESSAGES[fault]} if fault else {}) | self._faults.messages

    @property
    def match(self) -> Match | None:
        return self._scorer.match

    @property
    def is_in_menu(self) -> bool | None:
        """Whether a coach has the panel's menu open. None during a play."""
        return None if self.is_in_play else self._panel.is_asking

    @property
    def is_in_play(self) -> bool:
        return self._motor.busy or not self._runner.idle

    @property
    def has_run_away(self) -> bool:
        return self._motor.sensor.has_run_away

    def recall_runaway(self) -> None:
        """At launch, before any guard: nobody gave the all clear before the last launch ended."""
        if self._settings.pins.sense is not None:
            self._motor.sensor.fault = "board_runaway"

    def games_held(self) -> dict[str, Match]:
        return self._scorer.games_held()

    def state(self, now_ms: int) -> State:
        return public_state.state_of(self._parts, self.rev, self.faults, now_ms)

    def stamp(self, now_ms: int) -> int:
        """The time for a state to give, which must do for a start even just after a stop."""
        return min(self._motor.stamp(now_ms), now_ms + 1)

    def take_orders(self) -> bytes:
        return self._link.take_orders()

    def take(self) -> Outbox:
        return self._out.take(self._changes.take(self.match))

    def spoken_countdown(self) -> Countdown | None:
        """That of a timed run, or else the step's."""
        if run := self._motor.running:
            timed = run.mode != "open"
            return Countdown("run", run.length_ms, run.at_ms + run.length_ms) if timed else None
        return self._runner.countdown

    def deadline_ms(self) -> int:
        deadlines = (
            self._beat_at_ms,
            self._start_until_ms,
            self._motor.keepalive_until_ms,
            self._runner.deadline_ms(),
            self._sideline.deadline_ms(),
            self._panel.deadline_ms(),
            self._replies.deadline_ms(),
        )
        return min(at_ms for at_ms in deadlines if at_ms is not None)

    def tick(self, now_ms: int) -> None:
        motor = self._motor
        if now_ms >= self._beat_at_ms:
            self._beat_at_ms = now_ms + BEAT_MS
            motor.beat()
        if self._start_until_ms is not None and now_ms >= self._start_until_ms:
            self._start_refused("guard", now_ms)
        if motor.keepalive_until_ms is not None and now_ms >= motor.keepalive_until_ms:
            motor.stop("keepalive", now_ms, cut=True)
        self._replies.tick(now_ms)
        self.codes.tick(now_ms)
        self._runner.tick(now_ms)
        self._sideline.follow(now_ms)
        self._panel.follow(now_ms)
        self._panel.tick(now_ms)
        self._alarm.tick(self._panel.is_asking or bool(motor.hold), now_ms)
        if not self._panel.is_asking and not motor.busy:
            self._sideline.put_away_if_left(now_ms)
            if not motor.hold and self._sideline.follow_league(now_ms):
                motor.rest_hands(now_ms + PUT_AWAY_REST_MS)
        self._catch_up(now_ms)

    def command(self, command: Command, now_ms: int, fetched: Fetched = None) -> None:
        self.tick(now_ms)
        if self._replies.is_repeat(command, now_ms):
            return
        command = self._words.meaning(command, now_ms)
        serial, rev = self._changes.serial, self.rev
        try:
            preview = self._obey(command, fetched, now_ms)
            self._sideline.follow(now_ms)
        except Refusal as refusal:
            self._replies.send(command, refusal, now_ms)
        except Exception:
            self._replies.send(command, Refusal(*FAILED), now_ms)
            raise
        else:
            if rev != self.rev:
                self._words.moved_play(command, now_ms)
            if command.preview:
                self._replies.send(command, None, now_ms, preview=preview)
            elif command.kind is Start:
                self._replies.wait_for_guard(command)
            elif serial != self._changes.serial:
                self._replies.wait_for_disk(command, self._changes.serial, now_ms)
            else:
                self._replies.send(command, None, now_ms)
        self._catch_up(now_ms)

    def saved(self, serial: int, on_disk: bool, now_ms: int) -> None:
        """The journal has tried to keep the game as it was at that `Save`."""
        self._replies.disk_answered(serial, on_disk, now_ms)

    def loaded(self, stored: Match, was_on: bool, now_ms: int) -> None:
        """At launch, the game that was on goes on, with its clock paused and nothing readied.

        If it is finished, or the coaches have begun something else, it is only put on the shelf.
        """
        if was_on and not stored.game.winner and not self._changes.serial and self._runner.idle:
            self._sideline.resume_game(stored, now_ms)
            self._panel.expect_sets()
        else:
            self._scorer.shelve(stored)

    def launched(self, now_ms: int) -> None:
        """It is known whether a game is on, and so whether a hand switch may give a free run."""
        self._launched = True
        self._catch_up(now_ms)

    def hear_guard(self, data: bytes, now_ms: int) -> bool:
        """False if the lines were garbled: the guard must then be given up as lost."""
        self._runner.tick(now_ms)
        for report in self._link.read(data, now_ms):
            # If the report before this one moved play on, a run reported now belongs to the past.
            self._catch_up(now_ms)
            self._hear(report, now_ms)
        self.tick(now_ms)
        return not self._link.garbled

    def guard_lost(self, now_ms: int) -> None:
        self._motor.lost()
        self._panel.forget_presses()
        self._start_refused("guard", now_ms)

    def relay_opened(self, now_ms: int) -> None:
        """The relay is known to be open, though the guard never said that the run had ended."""
        if run := self._motor.running:
            end = Off(run.run_id, "table", "fault", now_ms - run.at_ms, now_ms)
            self._runner.run_ended(end, now_ms)

    def hold(self, why: Hold | None, now_ms: int) -> None:
        """With a reason, the table takes no command but a stop."""
        self._motor.hold = why
        if why and self._parts.clock.runs:
            self._sideline.pause(now_ms)

    def follow_trial(self, report: On | Off, now_ms: int) -> None:
        """The guide's runs are told like any other, but are no part of play."""
        motor, events = self._motor, self._out.events
        if isinstance(report, On):
            motor.trial = replace(report, at_ms=now_ms)
            events.append(RunStarted(report.mode, report.length_ms, report.by))
        elif run := motor.trial:
            motor.trial = None
            events.append(RunEnded(report.reason, run.length_ms, report.ran_ms, report.by))

    def set_fault(self, code: str, message: str | None) -> None:
        self._faults.set(code, message, self._scorer.moves)
        if code == "wiring":
            self._motor.set_miswired(message is not None)

    def follow_leagues(self, news: LeagueNews, now_ms: int) -> None:
        self._parts.host.leagues_rev = news.revision
        self._scorer.follow_leagues(news)
        self._catch_up(now_ms)

    def check_still(self, between_plays: bool = False) -> None:
        """Raises `Refusal` if a change to the table would now disturb play."""
        if self._motor.busy or self._motor.trial:
            raise Refusal("not_now", "The board is running. Try again once it has stopped.")
        if between_plays and self._motor.hold:
            raise Refusal("not_now", START_REFUSALS[self._motor.hold][1])
        if between_plays and not self._runner.idle:
            raise Refusal("not_now", "A play is under way. Finish it or cancel it first.")

    def prefer(self, books: Books, volume: int, now_ms: int) -> None:
        self._parts.host.volume = volume
        self._sideline.use_books(books)
        self._catch_up(now_ms)

    def set_speed(self, percent: int) -> None:
        self._motor.set_speed(percent)

    def halt(self, now_ms: int) -> None:
        """After an error that nobody foresaw."""
        self._motor.stop("table", now_ms, cut=True)

    def shutting_down(self, now_ms: int) -> None:
        self._scorer.keep_clock(now_ms, at_once=True)

    def _obey(self, command: Command, fetched: Fetched, now_ms: int) -> str | None:
        """Or, for a preview, only say what would come of it."""
        if command.refusal:
            raise command.refusal
        if command.rev not in (None, self.rev):
            raise Refusal(
                "old_rev",
                f"The table has moved on from rev {quote(command.rev)} to {quote(self.rev)}. "
                "Look at the state, then send the command again if it still fits.",
            )
        kind = command.kind
        if command.preview:
            return self._scorer.preview(kind, command.fields)
        dispatch.obey(self._parts, kind, command.fields, now_ms, command.auto_roll, fetched)
        if kind is Repeat:
            self._panel.explain()
        return None

    def _speed_of(self, entered: Action) -> int | None:
        """A play keeps the speed of its run, though it may be entered after a change."""
        was_run = self._runner.has_run and (self._runner.place or self._sideline.awaits_result)
        is_its_result = was_run and isinstance(entered, Result)
        return self._motor.last_runs_speed if is_its_result else self._motor.speed

    def _answer_starter(self, refusal: Refusal | None, now_ms: int) -> None:
        self._replies.guard_answered(refusal, now_ms)
        self._start_until_ms = None

    def _start_refused(self, why: str, now_ms: int) -> None:
        if self._motor.starting is not None:
            if why == "guard":
                self._motor.stop("table", now_ms, cut=True)  # it may have started unheard
            self._motor.start_failed()
            self._answer_starter(Refusal(*START_REFUSALS[why]), now_ms)

    def _hear(self, report: Report, now_ms: int) -> None:
        match report:
            case Hello(down):
                self._greet(down, now_ms)
            case Down() | Up():
                self._hear_contact(report, now_ms)
            case On(by=by):
                self._runner.run_started(report)
                self._sideline.run_started(now_ms)
                if by == "command":
                    self._answer_starter(None, now_ms)
            case Off(by=by, at_ms=at_ms):
                if by in self._settings.bound_stops:
                    self._panel.press_bound(Down(by, "fresh", at_ms), now_ms)
                self._runner.run_ended(report, now_ms)
            case Refused(by=by, why=why):
                self._hear_refusal(by, why, now_ms)
            case Sensed(verdict):
                self._alarm.hear(verdict, now_ms)

    def _hear_contact(self, report: Down | Up, now_ms: int) -> None:
        self._motor.contact_moved(report)
        if isinstance(report, Up):
            self._panel.release(report.button, now_ms)
        if report.button == "enable":
            self._out.say(Say.SAFETY_OFF if isinstance(report, Up) else Say.SAFETY_ON)
        elif isinstance(report, Down):
            self._panel.press(report, now_ms)

    def _hear_refusal(self, by: str, why: str, now_ms: int) -> None:
        if by == "command":
            self._start_refused(why, now_ms)
            self._out.sound("refused")
            return
        if self._panel.is_agreeing(now_ms):
            return
        reason = self._motor.sensor.advice if why == "runaway" else _WHY_BARRED.get(why)
        self._panel.refuse(by, "barred" if reason else why)
        if reason:
            self._out.say(reason)

    def _greet(self, down: frozenset[str], now_ms: int) -> None:
        self.relay_opened(now_ms)
        if run := self._motor.trial:
            self.follow_trial(Off(run.run_id, "table", "fault", now_ms - run.at_ms, now_ms), now_ms)
        self._start_refused("unarmed", now_ms)
        self._panel.forget_presses()
        self._motor.greeted(down)
        if self._greeted:
            self._motor.void_starts(now_ms)  # a stop may have gone unseen while no guard watched
        else:
            self._greeted = True
            self._out.add(Say.SAFETY_OFF if self._motor.barred == "enable" else Say.GREETING)

    def _catch_up(self, now_ms: int) -> None:
        self._sideline.follow(now_ms)
        self._faults.warn_again(self._scorer.moves, now_ms)
        self._panel.follow(now_ms)
        if self._motor.starting is not None and self._start_until_ms is None:
            self._start_until_ms = now_ms + 2 * START_VALID_MS
        self._arm(now_ms)

    def _arm(self, now_ms: int) -> None:
        runner, panel = self._runner, self._panel
        between_plays = runner.idle and self._scorer.in_play is not None and not panel.is_asking
        hands_answer = between_plays or panel.borrows_hands or runner.waits_for_next
        if self._hands_answer and not hands_answer and runner.run:  # an answer may be on its way
            self._motor.rest_hands(now_ms + self._settings.rest_ms)
        self._hands_answer = hands_answer
        by_hand = (self._launched or not runner.idle) and not panel.borrows_hands
        self._motor.arm(runner.arming(by_hand, panel.late_set), now_ms)
