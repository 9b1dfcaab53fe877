"""What the table is measured under."""

import gc
import os
import subprocess
import sys
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

from hangtime.guard.realtime import take_priority
from tests.rigs.live_table import LiveTable
from tests.rigs.sound_server import SoundServer

BENCH_PRIORITY = int(os.environ.get("BENCH_PRIORITY", "60"))
BUSY = "import os\nparent = os.getppid()\nwhile os.getppid() == parent: sum(range(100_000))"


def stolen_s():
    """Time for which the host did not run this virtual machine. No priority helps against that."""
    return int(Path("/proc/stat").read_text().split()[8]) / os.sysconf("SC_CLK_TCK")


@contextmanager
def table_and_hall():
    """A table that is yet to be started, with a real sound server to play on."""
    with (
        tempfile.TemporaryDirectory(prefix="ht-") as folder,
        closing(LiveTable(Path(folder))) as table,
    ):
        hall = SoundServer(table.folder)
        table.cli.env |= hall.env
        try:
            yield table, hall
        finally:
            hall.stop()


@contextmanager
def four_busy_processes():
    busy = [subprocess.Popen([sys.executable, "-c", BUSY]) for _ in range(4)]
    try:
        yield
    finally:
        for process in busy:
            process.kill()
            process.wait()


@contextmanager
def real_time():
    """Without it the bench would measure its own delays, and stretch its own spikes."""
    gc.disable()
    if not take_priority(BENCH_PRIORITY):
        sys.exit("The benchmark needs real-time priority. Run it as root.")
    try:
        yield
    finally:
        for thread in Path("/proc/self/task").iterdir():
            os.sched_setscheduler(int(thread.name), os.SCHED_OTHER, os.sched_param(0))
        gc.enable()
