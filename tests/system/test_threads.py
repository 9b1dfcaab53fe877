import asyncio
import os
import threading

import pytest

from hangtime.system.threads import Worker, in_thread, in_urgent_thread, joined


@pytest.fixture
async def disk_is_back():
    yield (event := threading.Event())
    event.set()


async def test_jobs_that_hang_hold_up_no_other(disk_is_back):
    hung = [asyncio.create_task(in_thread(disk_is_back.wait)) for _ in range(40)]
    await asyncio.sleep(0)
    assert await asyncio.wait_for(in_thread(int, "ff", base=16), 20) == 255
    assert not any(job.done() for job in hung)
    disk_is_back.set()
    assert all(await asyncio.gather(*hung))


async def test_a_job_gives_way_and_the_loop_does_not():
    assert await in_thread(os.sched_getscheduler, 0) == os.SCHED_BATCH
    assert await Worker("disk").do(os.sched_getscheduler, 0) == os.SCHED_BATCH
    assert os.sched_getscheduler(0) != os.SCHED_BATCH


async def test_an_urgent_job_does_not_give_way():
    assert await in_urgent_thread(lambda: os.sched_getscheduler(0)) != os.SCHED_BATCH


async def test_the_loop_has_its_turns_while_many_pieces_are_joined():
    pieces = [b"%d," % number for number in range(1001)]
    joining, turns = asyncio.create_task(joined(pieces)), 0
    while not joining.done():
        await asyncio.sleep(0)
        turns += 1
    assert joining.result() == b"".join(pieces)
    assert turns > 20


async def test_a_jobs_error_reaches_its_caller():
    with pytest.raises(ValueError, match="seven"):
        await in_thread(int, "seven")


async def test_a_job_is_done_even_if_its_caller_is_canceled(disk_is_back):
    done = threading.Event()
    caller = asyncio.create_task(in_thread(lambda: disk_is_back.wait() and done.set()))
    await asyncio.sleep(0)
    caller.cancel()
    await asyncio.wait([caller])
    disk_is_back.set()
    assert caller.cancelled()
    assert await in_thread(done.wait, 20)


async def test_a_worker_keeps_the_order_outlives_an_error_and_skips_a_canceled_job(disk_is_back):
    worker, done = Worker("test"), []
    worker.do(disk_is_back.wait)
    failing = worker.do(int, "seven")
    jobs = [worker.do(done.append, number) for number in range(4)]
    jobs[1].cancel()
    await asyncio.sleep(0)
    disk_is_back.set()
    await jobs[-1]
    assert done == [0, 2, 3]
    assert isinstance(failing.exception(), ValueError)
