"""Who goes first on a busy computer: after the guard, the daemon's loop and its broker."""

import os
import sys
from contextlib import suppress
from pathlib import Path

DAEMON_NICENESS = -20
# After each write to a phone, the loop may wait this long for a thread that is building a report.
THREADS_TURN_S = 0.0002


def go_first() -> None:
    """For every thread, as the loop waits for whichever of them holds the interpreter."""
    sys.setswitchinterval(THREADS_TURN_S)
    for thread in Path("/proc/self/task").iterdir():
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, int(thread.name), DAEMON_NICENESS)


def give_way() -> None:
    """This thread waits for a free processor, so it takes the interpreter from the loop less."""
    with suppress(OSError):
        os.sched_setscheduler(0, os.SCHED_BATCH, os.sched_param(0))
