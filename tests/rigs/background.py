"""An adapter's `run`, going on beside an async test."""

import asyncio
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def running(job):
    """It ends as the daemon ends it, by being canceled. An error of its own fails the test."""
    task = asyncio.create_task(job)
    try:
        yield task
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task
