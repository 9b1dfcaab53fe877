"""Commands on their way in: a stop goes straight through, and the rest wait their turn."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from typing import NoReturn

from hangtime.core.actions.command import Command, parse
from hangtime.core.base.forms import Refusal
from hangtime.mqtt.twins import Twins

MOST_WAITING = 512
# Between commands the daemon reads on, so that a stop behind many is reached soon.
PACE_S = 0.002
# A link that stalled delivers a start and the stop behind it together. That must give no pulse.
START_WAITS_S = 0.03


class Inbox:
    def __init__(
        self,
        obey: Callable[[Command], None],
        prepare: Callable[[Command], Awaitable[None]],
        twins: Twins,
    ) -> None:
        self._twins = twins
        self._obey = obey
        self._prepare = prepare
        self._waiting: deque[tuple[Command, float]] = deque()  # each with when it is due
        self._arrived = asyncio.Event()

    def put(self, payload: bytes, retained: bool, stored: bool) -> None:
        command = parse(payload, retained, stored)
        if self._twins.is_theirs(command):
            return
        command.refusal = command.refusal or self._twins.objection(command)
        if command.action in ("stop", "cancel") and not command.refusal:
            for overtaken, _ in self._waiting:
                if overtaken.action == "start":
                    overtaken.refusal = Refusal("stale", "A stop came after it. Start again.")
        if command.action == "stop" and not command.refusal:
            self._obey(command)
        elif len(self._waiting) < MOST_WAITING:
            wait_s = START_WAITS_S if command.action == "start" else 0
            self._waiting.append((command, time.monotonic() + wait_s))
            self._arrived.set()

    async def run(self) -> NoReturn:
        while True:
            await self._arrived.wait()
            command, due_s = self._waiting[0]
            await self._prepare(command)
            if (wait_s := due_s - time.monotonic()) > 0:
                await asyncio.sleep(wait_s)
            self._waiting.popleft()
            self._obey(command)
            if not self._waiting:
                self._arrived.clear()
            await asyncio.sleep(PACE_S)
