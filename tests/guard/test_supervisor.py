"""The watch over a real guard's process, with a bench for pins and no daemon."""

import asyncio
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from hangtime.core.settings import Settings
from hangtime.guard.supervisor import ProcessSupervisor
from hangtime.system.problem import Problem
from tests.rigs.background import running
from tests.rigs.daemon_process import child_of
from tests.rigs.pins import Pins
from tests.rigs.waiting import eventually


class Listener:
    def __init__(self):
        self.news = []
        self.understands = True

    def hear_guard(self, _data):
        return self.understands

    def guard_lost(self):
        self.news.append("lost")

    def relay_opened(self):
        self.news.append("opened")

    def set_fault(self, code, message):
        if code == "guard":
            self.news.append(message or "up")


@pytest.fixture
def pins(tmp_path_factory):
    with closing(Pins(tmp_path_factory.mktemp("pins"))) as pins:
        yield pins


@pytest.fixture
async def full_pool():
    """Asyncio's shared threads are all taken, as by name look-ups that hang."""
    loop, freed = asyncio.get_running_loop(), threading.Event()
    loop.set_default_executor(ThreadPoolExecutor(1))
    loop.run_in_executor(None, freed.wait)
    yield
    freed.set()


@pytest.mark.parametrize(
    ("blow", "cause"),
    [
        (signal.SIGKILL, "was ended by SIGKILL"),
        (signal.SIGSTOP, "stopped answering"),
        (None, "could not be understood"),
    ],
    ids=["killed", "frozen", "garbled"],
)
async def test_a_lost_guards_relay_is_opened_before_the_cause_is_told(pins, full_pool, blow, cause):
    listener = Listener()
    supervisor = ProcessSupervisor(Settings(wires=str(pins.bench.path)), listener)
    async with running(supervisor.run()):
        await supervisor.up.wait()
        writes = len(await eventually(lambda: pins.writes))
        if blow:
            os.kill(child_of(os.getpid(), str(pins.bench.path)), blow)
        else:
            listener.understands = False
        await eventually(lambda: len(listener.news) >= 4)
        assert listener.news[:3] == ["up", "lost", "opened"]
        assert cause in listener.news[3]
        await eventually(lambda: len(pins.writes) > writes)
    assert {level for level, _ in pins.writes} == {0}
    assert child_of(os.getpid(), str(pins.bench.path)) is None


async def test_a_first_guard_that_cannot_start_is_not_tried_again(tmp_path):
    listener = Listener()
    supervisor = ProcessSupervisor(Settings(wires=str(tmp_path / "none")), listener)
    with pytest.raises(Problem, match="Start the bench"):
        await supervisor.run()
    assert (supervisor.up.is_set(), listener.news) == (False, ["lost"])
