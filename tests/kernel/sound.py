"""The countdown as ALSA's loopback card plays it, against the relay's closing."""

import statistics
import subprocess
import sys
import time
from contextlib import closing

from tests.kernel.table import KernelTable, kernel_table, real_time, sh
from tests.rigs.pins import REST_S
from tests.rigs.recording import AUDIBLE, Recording
from tests.rigs.waiting import until

RATE = 48000  # the recorder opens the card first, so the table must play at its rate
RUNS = 3
RUN_S = 10
TARGET_MS = 30
MOST_JITTER_MS = 45  # is allowed for, or a card whose buffer is not the one asked for could pass
# Above all else in the machine, so that only the emulator can make it late.
_SLEEPER = """
import os, select, time
os.sched_setscheduler(0, os.SCHED_FIFO, os.sched_param(90))
worst_s, last_s = 0, time.monotonic()
while not select.select([0], [], [], 0.005)[0]:
    now_s = time.monotonic()
    worst_s, last_s = max(worst_s, now_s - last_s - 0.005), now_s
print(worst_s * 1000)
"""


def _record() -> Recording:
    sh("modprobe snd-aloop")
    command = f"arecord -q -D hw:Loopback,1 -t raw -f S16_LE -r {RATE} -F 20000 -B 2000000"
    with real_time(40):
        return Recording(subprocess.Popen(command.split(), stdout=subprocess.PIPE), RATE)


def _run_with_jitter_ms(table: KernelTable) -> float:
    with subprocess.Popen(
        [sys.executable, "-c", _SLEEPER], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as sleeper:
        time.sleep(2 * REST_S)
        assert table.phone.send("start", seconds=RUN_S)["ok"]
        time.sleep(RUN_S + REST_S)
        return float(sleeper.communicate()[0])


def _countdown(audio: str | None) -> str:
    with kernel_table() as table:
        with closing(_record()) as recording:
            table.start(audio=audio)
            until(lambda: max(recording.samples[:]) > AUDIBLE, poll_s=1)  # the greeting
            until(lambda: max(recording.samples[-RATE:]) < AUDIBLE, poll_s=0.5)
            access = sh("cat /proc/asound/Loopback/pcm0p/sub0/hw_params")
            assert not audio or "RW_INTERLEAVED" in access, "dmix has the card, and maps it"
            jitter_ms = max(_run_with_jitter_ms(table) for _ in range(RUNS))
        assert not table.http.every_fault(), table.http.every_fault()
        assert [round(ran_s) for ran_s in table.pins.runs_s] == [RUN_S] * RUNS, table.pins.runs_s
        onsets = [began_s for began_s, _ in recording.sounds(table.pins.edges[0])]
        seconds = [on + second for on in table.pins.edges[::2] for second in range(1, RUN_S)]
    late_ms = [min(((onset - due) * 1000 for onset in onsets), key=abs) for due in seconds]
    figures = (
        f"{len(late_ms)} numbers from {min(late_ms):+.0f} to {max(late_ms):+.0f} ms, median "
        f"{statistics.median(late_ms):+.0f}; the emulator's jitter was up to {jitter_ms:.0f} ms"
    )
    allowed_ms = min(max(TARGET_MS, jitter_ms), MOST_JITTER_MS)
    assert max(map(abs, late_ms)) <= allowed_ms, figures
    return figures


def the_countdown_on_a_named_card() -> str:
    return _countdown("Loopback")


def the_countdown_on_the_default_card() -> str:
    return _countdown(None)


CHECKS = [the_countdown_on_a_named_card, the_countdown_on_the_default_card]
