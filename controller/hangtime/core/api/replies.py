"""When a command gets its reply, and the same reply for a command that comes again."""

from collections import OrderedDict, deque
from collections.abc import Callable
from typing import NamedTuple

from hangtime.core.actions.command import Command
from hangtime.core.api.messages import Reply
from hangtime.core.api.outbox import Outbox
from hangtime.core.base.forms import Refusal

SAVE_WAIT_MS = 1000  # then the reply goes out, and says that the command is not on disk
REMEMBERED_MS = 60_000
MOST_REMEMBERED = 20_000


class Unsaved(NamedTuple):
    command: Command
    serial: int
    until_ms: int


class Replies:
    def __init__(self, launch: str, stamp: Callable[[int], int], out: Outbox) -> None:
        self._launch = launch
        self._stamp = stamp
        self._out = out
        self._sent: OrderedDict[int, Reply] = OrderedDict()  # by the command's fingerprint
        self._unsaved: deque[Unsaved] = deque()
        self._start: Command | None = None

    def is_repeat(self, command: Command, now_ms: int) -> bool:
        """If so, it gets the first one's reply, unless that is still to come."""
        while self._sent and now_ms - next(iter(self._sent.values())).now_ms > REMEMBERED_MS:
            self._sent.popitem(last=False)
        if command.fingerprint is None:
            return False
        if reply := self._sent.get(command.fingerprint):
            self._out.replies.append(reply)
            return True
        waiting = (self._start, *(each.command for each in self._unsaved))
        return any(each and each.fingerprint == command.fingerprint for each in waiting)

    def send(
        self,
        command: Command,
        refusal: Refusal | None,
        now_ms: int,
        saved: bool | None = None,
        preview: str | None = None,
    ) -> None:
        code, error = (refusal.code, str(refusal)) if refusal else (None, None)
        launch = self._launch if command.launch else None
        reply = Reply(
            command.id, refusal is None, self._stamp(now_ms), code, error, saved, launch, preview
        )
        self._out.replies.append(reply)
        if command.fingerprint is not None:
            self._sent[command.fingerprint] = reply
            if len(self._sent) > MOST_REMEMBERED:
                self._sent.popitem(last=False)

    def wait_for_guard(self, start: Command) -> None:
        self._start = start

    def guard_answered(self, refusal: Refusal | None, now_ms: int) -> None:
        if self._start:
            self.send(self._start, refusal, now_ms)
        self._start = None

    def wait_for_disk(self, command: Command, serial: int, now_ms: int) -> None:
        self._unsaved.append(Unsaved(command, serial, now_ms + SAVE_WAIT_MS))

    def disk_answered(self, serial: int, on_disk: bool, now_ms: int) -> None:
        while self._unsaved and self._unsaved[0].serial <= serial:
            self.send(self._unsaved.popleft().command, None, now_ms, on_disk)

    def deadline_ms(self) -> int | None:
        return self._unsaved[0].until_ms if self._unsaved else None

    def tick(self, now_ms: int) -> None:
        while self._unsaved and now_ms >= self._unsaved[0].until_ms:
            self.send(self._unsaved.popleft().command, None, now_ms, saved=False)
