"""Starts the guard's process. If it fails, opens the relay and starts another (safety rule 6)."""

import asyncio
import json
import logging
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NoReturn

from hangtime.core.settings import Settings
from hangtime.guard.pins import Wiring, open_relay
from hangtime.guard.process import signal_name
from hangtime.guard.realtime import GUARD_PRIORITY, has_priority
from hangtime.guard.watch import LEAVING_S, RETRY_S, Listener, Watch
from hangtime.system.problem import Problem
from hangtime.system.threads import in_thread, in_urgent_thread

STARTING_S = 30  # a small Pi is slow to load Python
_CLAIM_TRIES = 4
_ENDING_S = 0.1

NO_PRIORITY = (
    "The guard has no real-time priority, so a run may be a few milliseconds off. To fix it, "
    f"run `sudo prlimit --rtprio={GUARD_PRIORITY} --pid $$` in this shell and start again, "
    f"or set LimitRTPRIO={GUARD_PRIORITY} in a systemd unit."
)

log = logging.getLogger(__name__)


def wiring_of(settings: Settings) -> Wiring:
    return Wiring(
        settings.pins.relay,
        settings.relay_active == "high",
        settings.inputs,
        settings.gpio,
        settings.wires,
        settings.stop_wiring == "closed",
        settings.pins.sense,
        settings.pins.cutoff,
        settings.pins.speed,
    )


class GuardProcess:
    """One life of the guard."""

    def __init__(self, settings: Settings, hear: Callable[[bytes], bool]) -> None:
        setup = [wiring_of(settings), settings.rest_ms * 1000, settings.switch_mode == "hold"]
        # In a process group of its own it stays awake when Ctrl-Z freezes the daemon.
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", "hangtime.guard.process", json.dumps(setup)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            bufsize=0,
            process_group=0,
        )
        assert self.process.stdin
        assert self.process.stdout
        self._orders = self.process.stdin
        self.watch = Watch(self.process.stdout.fileno(), self._orders.fileno(), hear, STARTING_S)

    async def dismiss(self) -> None:
        self.watch.stop_sending()
        self._orders.close()
        await asyncio.wait([self.watch.ended], timeout=LEAVING_S)

    async def reap(self) -> str:
        """Kill it, since a frozen guard still holds the pin. Returns what became of it."""
        self.watch.end()
        if self.watch.cause == "closed":
            with suppress(subprocess.TimeoutExpired):  # or the kill would hide how it ended
                await in_thread(self.process.wait, _ENDING_S)
        self.process.kill()
        self._orders.close()
        self.process.stdin = None
        complaint = (await in_thread(self.process.communicate))[1]
        lines = complaint.decode(errors="replace").strip().splitlines()
        if len(lines) > 1:
            log.error("The guard failed:\n%s", "\n".join(lines))
        return lines[-1] if lines else f"The guard's process {self._fate()}."

    def _fate(self) -> str:
        status = self.process.returncode
        if self.watch.cause == "silent":
            return "stopped answering, so the table ended it with SIGKILL"
        if self.watch.cause == "garbled":
            return "could not be understood, so the table ended it with SIGKILL"
        if status >= 0:
            return f"ended with exit status {status}"
        return f"was ended by {signal_name(-status)}"


class ProcessSupervisor:
    def __init__(self, settings: Settings, listener: Listener) -> None:
        self.up = asyncio.Event()  # set once the first guard has spoken
        self.settings = settings  # for the next guard that it starts
        self._listener = listener
        self._guard: GuardProcess | None = None

    def send(self, orders: bytes) -> None:
        if self._guard:
            self._guard.watch.send(orders)

    async def run(self) -> NoReturn:
        """Keeps a guard alive. If the first can't start, that is a `Problem`."""
        while True:
            spoke = False
            try:
                spoke, cause = await self._one_life()
            except OSError as error:
                cause = f"Its process can't be started: {error}."
            if not self.up.is_set():
                raise Problem(cause)
            if not spoke:
                await asyncio.sleep(RETRY_S)

    async def _one_life(self) -> tuple[bool, str]:
        guard = self._guard = GuardProcess(self.settings, self._hear)
        try:
            await asyncio.shield(guard.watch.ended)
        except asyncio.CancelledError:
            await guard.dismiss()
            await self._bury(guard)
            raise
        burial = asyncio.ensure_future(self._bury(guard))
        try:
            cause = await asyncio.shield(burial)
        finally:
            await burial  # not even a shutdown may leave the relay closed
        if self.up.is_set():
            self._listener.set_fault("guard", f"The guard is down, and is being restarted. {cause}")
        return guard.watch.spoke, cause

    def _hear(self, data: bytes) -> bool:
        assert self._guard
        if not self._listener.hear_guard(data):
            return False
        if not self._guard.watch.spoke:
            self.up.set()
            self._listener.set_fault("guard", None)
            realtime = has_priority(self._guard.process.pid)
            self._listener.set_fault("priority", None if realtime else NO_PRIORITY)
        return True

    async def _bury(self, guard: GuardProcess) -> str:
        self._listener.guard_lost()
        cause = await guard.reap()
        if not guard.watch.spoke:
            return cause  # it was never armed
        for _ in range(_CLAIM_TRIES):
            try:
                await in_urgent_thread(partial(open_relay, wiring_of(self.settings)))
            except Problem as problem:
                failure = problem
            else:
                self._listener.relay_opened()
                return cause
        return f"The relay could not be turned off. If the board runs, unplug it. {failure}"
