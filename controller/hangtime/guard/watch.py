"""Reads one guard's reports and sends its orders, until it fails or falls silent."""

import asyncio
import os
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, Protocol

from hangtime_guard.core import SILENCE_US

SILENCE_S = SILENCE_US / 1e6
LEAVING_S = 0.3
RETRY_S = 1


class Listener(Protocol):
    def hear_guard(self, data: bytes) -> bool:
        """False if the lines were garbled."""

    def guard_lost(self) -> None: ...
    def relay_opened(self) -> None: ...
    def set_fault(self, code: str, message: str | None) -> None: ...


class Watch:
    """It ends when the reports do, when they are garbled, or after a silence."""

    def __init__(
        self, reports: int, orders: int, hear: Callable[[bytes], bool], first_wait_s: float
    ) -> None:
        self.spoke = False
        self.cause: Literal["closed", "garbled", "silent"] | None = None
        self.ended: asyncio.Future[None] = asyncio.Future()
        self._reports, self._orders, self._hear = reports, orders, hear
        self._loop = asyncio.get_running_loop()
        os.set_blocking(orders, False)
        os.set_blocking(reports, False)
        self._loop.add_reader(reports, self._read)
        self._watchdog = self._loop.call_later(first_wait_s, self._check_silence)

    def send(self, orders: bytes) -> None:
        # A guard that takes no orders gives no reports either, and that is what is watched.
        if orders and self._orders >= 0:
            with suppress(OSError):
                os.write(self._orders, orders)

    def stop_sending(self) -> None:
        self._orders = -1

    def end(self) -> None:
        self.stop_sending()
        if not self.ended.done():
            self._watchdog.cancel()
            self._loop.remove_reader(self._reports)
            self.ended.set_result(None)

    def _read(self) -> bool:
        try:
            data = os.read(self._reports, 4096)
        except BlockingIOError:
            return False
        except OSError:
            data = b""
        if data and self._hear(data):
            self._watchdog.cancel()
            self._watchdog = self._loop.call_later(SILENCE_S, self._check_silence)
            self.spoke = True
        else:
            self.cause = "garbled" if data else "closed"
            self.end()
        return True

    def _check_silence(self) -> None:
        if not self._read():  # it may be the daemon that slept
            self.cause = "silent"
            self.end()
