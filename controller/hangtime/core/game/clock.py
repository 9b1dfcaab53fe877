"""The game clock as it runs. The referee says when it stops, and a snap starts it."""

from msgspec.structs import replace

from hangtime.core.actions.registry import Aside, Result
from hangtime.core.base.countdown import Countdown
from hangtime.core.game.match import Match, Record
from hangtime.core.referee.phrases import Call
from hangtime.core.referee.state import Game, ends_a_half, time_left_ms
from hangtime.core.rulebook.game_rules import Rules

_TWO_MINUTES_MS = 120_000


class GameClock:
    def __init__(self) -> None:
        self.count: Countdown | None = None
        self.paused = False  # by the coaches or a power cut, so that `resume` starts it
        self._warning_ms: int | None = None  # while it is still to come
        self._snapped = False  # the table saw this play begin
        # By a match's head: the time when the game last stood there, and whether the clock ran.
        self._marks: dict[int, tuple[int | None, bool]] = {}

    @property
    def runs(self) -> bool:
        return self.count is not None and not self.count.paused

    @property
    def has_run_out(self) -> bool:
        return self.count is not None and self.count.paused and not self.count.remaining_ms(0)

    def left_ms(self, now_ms: int) -> int | None:
        return self.count.remaining_ms(now_ms) if self.count else None

    def take_up(self, match: Match | None, now_ms: int) -> None:
        self.count, self.paused, self._snapped, self._marks = None, False, False, {}
        if match:
            self._show(match.rules, match.game, now_ms, runs=False)

    def mark(self, head: int, clock_ms: int | None) -> None:
        self._marks[head] = clock_ms, self.runs

    def go_back(self, match: Match, now_ms: int) -> Match:
        """After an undo or a redo. Returns the match with the time that it had there."""
        clock_ms, ran = self._marks.get(match.head, (match.game.clock_ms, False))
        game = replace(match.game, clock_ms=clock_ms)
        self._show(match.rules, game, now_ms, ran and not self.paused)
        return replace(match, game=game)

    def _show(self, rules: Rules, game: Game, now_ms: int, runs: bool) -> None:
        left_ms = time_left_ms(rules, game)
        self.count = self._warning_ms = None
        if left_ms is not None:
            stopped = not runs or not left_ms or game.phase == "final"
            self.count = Countdown("game", left_ms, now_ms + left_ms, now_ms if stopped else None)
            if ends_a_half(rules, game) and left_ms > (rules.warning_ms or left_ms):
                self._warning_ms = rules.warning_ms
        self.paused &= bool(left_ms) and game.phase != "final"

    def follow(self, rules: Rules, record: Record, now_ms: int) -> None:
        kind, runs = record.kind, self.runs
        if issubclass(kind, Result) and kind.phase != "try" and not self._snapped:
            runs, self.paused = True, False  # its snap was not seen
        if any(fact.kind == "clock_stops" for fact in record.facts):
            runs = self.paused = False
        self._snapped &= issubclass(kind, Aside)
        self._show(rules, record.game, now_ms, runs)

    def snap(self, now_ms: int) -> None:
        self._snapped = True
        self.resume(now_ms)

    def pause(self, now_ms: int) -> None:
        if self.count and self.runs:
            self.count, self.paused = self.count.pause(now_ms), True

    def resume(self, now_ms: int) -> None:
        self.paused = False
        if self.count and self.count.remaining_ms(now_ms):
            self.count = self.count.resume(now_ms)

    def deadline_ms(self) -> int | None:
        return self.count.ends_at_ms - (self._warning_ms or 0) if self.count and self.runs else None

    def tick(self, now_ms: int) -> list[str]:
        """What there is to say of it."""
        said = []
        while self.count and (due_ms := self.deadline_ms()) is not None and now_ms >= due_ms:
            if self._warning_ms:
                usual = self._warning_ms == _TWO_MINUTES_MS
                said, self._warning_ms = [(Call.WARNING if usual else Call.LATE_TIMING).value], None
            else:
                said, self.count = [Call.OUT_OF_TIME.value], self.count.pause(now_ms)
        return said
