"""The daemon's ear on a guard, with two pipes for the guard."""

import asyncio
import os
from contextlib import suppress

import pytest

from hangtime.guard.watch import Watch
from tests.rigs.waiting import eventually


class Wire:
    def __init__(self):
        self.heard = []
        self._from_guard, self.reports = os.pipe()
        self.orders, self._to_guard = os.pipe()

    def watch(self, first_wait_s=20):
        return Watch(self._from_guard, self._to_guard, self._hear, first_wait_s)

    def hang_up(self):
        os.close(self.reports)
        self.reports = -1

    def close(self):
        for end in (self._from_guard, self.reports, self.orders, self._to_guard):
            with suppress(OSError):
                os.close(end)

    def _hear(self, data):
        self.heard.append(data)
        return data != b"noise"


@pytest.fixture
def wire():
    yield (wire := Wire())
    wire.close()


async def test_a_guards_last_words_are_heard_before_its_end(wire):
    watch = wire.watch()
    os.write(wire.reports, b"off")
    wire.hang_up()
    await watch.ended
    assert (wire.heard, watch.spoke, watch.cause) == ([b"off"], True, "closed")


async def test_a_garbled_guard_gets_no_more_orders(wire):
    watch = wire.watch()
    watch.send(b"beat")
    os.write(wire.reports, b"noise")
    await watch.ended
    watch.send(b"start")
    assert (watch.spoke, watch.cause, os.read(wire.orders, 100)) == (False, "garbled", b"beat")


async def test_a_guard_that_never_speaks_is_given_up(wire):
    watch = wire.watch(first_wait_s=0.01)
    await watch.ended
    assert (watch.spoke, watch.cause) == (False, "silent")


async def test_once_it_has_spoken_the_time_for_starting_no_longer_counts(wire):
    watch = wire.watch(first_wait_s=3600)
    os.write(wire.reports, b"hello")
    await eventually(watch.ended.done)
    assert (watch.spoke, watch.cause) == (True, "silent")


async def test_a_report_that_came_while_the_daemon_slept_is_no_silence(wire):
    watch = wire.watch(first_wait_s=0)
    # It is written after the loop has looked at the pipe, and before the watchdog has its turn.
    asyncio.get_running_loop().call_soon(os.write, wire.reports, b"hello")
    await eventually(lambda: watch.spoke or watch.cause)
    assert (watch.spoke, watch.cause) == (True, None)
    watch.end()


async def test_a_guard_that_takes_no_orders_does_not_hold_up_the_daemon(wire):
    watch = wire.watch()
    for _ in range(1000):  # more than a pipe holds
        watch.send(b"x" * 1000)
    os.write(wire.reports, b"beat")
    assert await eventually(lambda: wire.heard) == [b"beat"]
    watch.end()
