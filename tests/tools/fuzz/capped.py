"""One trial's process: `hangtime`, or a part of the daemon that has no command of its own.

It runs under the caps, and on leaving writes the work's CPU time and its peak memory to `cost`.
"""

import atexit
import re
import resource
import sys
import time
from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

MOST_CPU_S = 60
MOST_MB = 512  # all that a Pi Zero 2 W has

Work = Callable[[], object]


def hangtime(*words: str) -> Work:
    from hangtime.cli import main

    sys.argv[1:] = words
    return main


def send(file: str) -> Work:
    """Each line is a command to a table on a test's clock. The first refusal ends it."""
    from tests.rigs.clock_table import ClockTable

    table, payloads = ClockTable(), Path(file).read_bytes().splitlines()

    def work() -> None:
        for payload in payloads:
            if not (reply := table.send_raw(payload))["ok"]:
                sys.exit(reply["error"])
            del table.replies[:], table.events[:], table.words[:], table.saved[:]

    return work


def orders(file: str) -> Work:
    from hangtime_guard.core import Guard

    guard, pieces = Guard(0, ["stop", "home"], 0, 500_000, False), _pieces(file)

    def work() -> None:
        for piece in pieces:
            guard.step(0, 0, 0, piece)
            if b"refused" in guard.take_output():
                sys.exit("The run is refused.")
        if not guard.linked:
            sys.exit("The link is given up.")

    return work


def reports(file: str) -> Work:
    from hangtime.core.motor.guard_link import Link

    link, pieces = Link(["stop", "home"]), _pieces(file)

    def work() -> None:
        for piece in pieces:
            list(link.read(piece, 0))
        if link.garbled:
            sys.exit("The link is given up.")

    return work


def ranges() -> Work:
    from tests.tools.fuzz.ranges import try_ranges

    return partial(try_ranges, Path())


def tests(*names: str) -> Work:
    """The processes that they start inherit the caps."""
    import pytest

    paths = [f"{Path(__file__).parents[2]}/{name}" for name in names]
    return lambda: sys.exit(pytest.main(["-q", "-p", "no:cacheprovider", *paths]))


def _pieces(file: str) -> list[bytes]:
    data = Path(file).read_bytes()
    return [data[at : at + 4096] for at in range(0, len(data), 4096)]


def _write_cost(began_s: float) -> None:
    # Unlike ru_maxrss, this leaves out the process that it was forked from.
    (peak_kb,) = re.findall(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())
    child = resource.getrusage(resource.RUSAGE_CHILDREN)  # such as the one that reads a workbook
    cpu_s = time.process_time() - began_s + child.ru_utime + child.ru_stime
    Path("cost").write_text(f"{cpu_s} {max(int(peak_kb), child.ru_maxrss) / 1024}")


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_S, MOST_CPU_S))
    resource.setrlimit(resource.RLIMIT_AS, (MOST_MB * 2**20, MOST_MB * 2**20))
    kinds = {kind.__name__: kind for kind in (hangtime, send, orders, reports, ranges, tests)}
    kind = kinds.get(sys.argv[1]) or getattr(
        import_module("tests.tools.fuzz.table_parts"), sys.argv[1]
    )
    prepared = kind(*sys.argv[2:])
    atexit.register(_write_cost, time.process_time())
    prepared()
