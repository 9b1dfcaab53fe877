"""Runs blocking work on threads, so that the daemon's loop never waits for it.

In asyncio's shared pool, a few hung name look-ups or disk writes would keep the relay from being
opened after a dead guard, and the daemon from ending. These threads share nothing, and nothing
waits for them at exit.
"""

import asyncio
import importlib
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from functools import partial
from itertools import islice
from queue import SimpleQueue
from typing import Any, ParamSpec, TypeVar

from hangtime.system.priority import give_way

P = ParamSpec("P")
T = TypeVar("T")

PIECES_A_TURN = 50


async def in_thread(job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Does the job on a new thread, which gives way to the loop."""

    def after_giving_way() -> T:
        give_way()
        return job(*args, **kwargs)

    return await in_urgent_thread(after_giving_way)


async def in_urgent_thread(job: Callable[[], T]) -> T:
    """Does the job on a new thread. It is done even if the caller is canceled."""
    outcome: Future[T] = Future()
    outcome.set_running_or_notify_cancel()
    threading.Thread(target=_do, args=(job, outcome), daemon=True).start()
    return await asyncio.wrap_future(outcome)


async def load_module(name: str) -> None:
    """For one that most tables never need. To import it after this takes no time."""
    await in_thread(importlib.import_module, name)


async def joined(pieces: Iterable[bytes]) -> bytes:
    """For many small pieces. A thread would hold up the loop at each of its reads and writes."""
    source, parts = iter(pieces), []
    while part := b"".join(islice(source, PIECES_A_TURN)):
        parts.append(part)
        await asyncio.sleep(0)
    return b"".join(parts)


class Worker:
    """One thread that does its jobs in order."""

    def __init__(self, name: str) -> None:
        self._jobs: SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = SimpleQueue()
        threading.Thread(target=self._work, name=name, daemon=True).start()

    def do(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> asyncio.Future[T]:
        """A job that is canceled before its turn is skipped."""
        outcome: Future[T] = Future()
        self._jobs.put((partial(job, *args, **kwargs), outcome))
        return asyncio.wrap_future(outcome)

    def _work(self) -> None:
        give_way()
        while True:
            job, outcome = self._jobs.get()
            if outcome.set_running_or_notify_cancel():
                _do(job, outcome)


def _do(job: Callable[[], T], outcome: Future[T]) -> None:
    try:
        outcome.set_result(job())
    except Exception as error:  # noqa: BLE001 (it is raised again in the caller)
        outcome.set_exception(error)
