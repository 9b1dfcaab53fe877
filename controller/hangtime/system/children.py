"""Heavy work goes to a child at low priority, which takes its memory with it when it ends."""

import asyncio
import logging
import os
import sys
from asyncio.subprocess import PIPE
from collections.abc import AsyncGenerator
from contextlib import suppress

from hangtime.system.problem import Problem

log = logging.getLogger(__name__)

REFUSED = 3  # a child's exit status after a `Problem`, whose message is its errors
PIECE = 64 * 1024
LOWEST = 19
AWAITED_NICENESS = 5  # less than a backup's, as somebody is waiting for it
LONGEST_AWAITED_S = 90


async def answer(module: str, given: bytes, too_long: str) -> bytes:
    """All that the child prints, for somebody who is waiting. Raises `Problem`."""
    pieces = output(module, given=given, niceness=AWAITED_NICENESS)
    try:
        async with asyncio.timeout(LONGEST_AWAITED_S):
            return b"".join([piece async for piece in pieces])
    except TimeoutError:
        raise Problem(too_long) from None


async def output(
    module: str, *words: str, given: bytes, niceness: int, **environment: str
) -> AsyncGenerator[bytes, None]:
    """The child waits while a piece is not taken. Raises `Problem`, perhaps after some pieces."""
    try:
        child = await asyncio.create_subprocess_exec(
            *("nice", "-n", str(max(niceness - os.nice(0), 0))),
            *("ionice", "--class", "idle", "--ignore"),
            *("setpriv", "--pdeathsig", "KILL", sys.executable, "-P", "-m", module, *words),
            stdin=PIPE,
            stdout=PIPE,
            stderr=PIPE,
            env=os.environ | environment,
            process_group=0,
        )
    except OSError as error:
        raise Problem(f"The work can't be started ({error.strerror}). Try again.") from None
    assert child.stdin
    assert child.stdout
    try:
        child.stdin.write(given)
        child.stdin.close()
        while piece := await child.stdout.read(PIECE):
            yield piece
    except BaseException:
        with suppress(ProcessLookupError):
            child.kill()
        raise
    finally:
        errors = (await child.communicate())[1].decode(errors="replace")
    if child.returncode == REFUSED:
        raise Problem(errors)
    if child.returncode:
        log.error("%s ended with status %s. %s", module, child.returncode, errors)
        raise Problem("The work broke off, and nothing has changed. Try again.")
