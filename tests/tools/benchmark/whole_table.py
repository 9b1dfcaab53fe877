"""Speech, floods, launch, load and memory."""

import os
import re
import subprocess
import time
from pathlib import Path

from hangtime.system.priority import DAEMON_NICENESS
from tests.rigs.pins import REST_S
from tests.rigs.waiting import until
from tests.tools.benchmark.conditions import four_busy_processes, real_time, table_and_hall


def spoken_numbers(runs):
    """How late each number of a 10 s run began, against the relay's closing, in milliseconds."""
    with table_and_hall() as (table, hall):
        table.start(audio=None)
        with four_busy_processes(), real_time():
            for _ in range(runs):
                table.phone.send("start", seconds=10)
                time.sleep(10 + 2 * REST_S)
        onsets = [began_s for began_s, _ in hall.sounds(table.pins.edges[0])]
        seconds = [on + second for on in table.pins.edges[::2] for second in range(1, 10)]
        return [min(((onset - due) * 1000 for onset in onsets), key=abs) for due in seconds]


def stops_in_a_flood(rounds):
    """From sending `stop` to the relay's opening, while another client floods the same topic.

    Both clients stand for other computers, so the table must not keep them from a processor.
    """
    delays = []
    with table_and_hall() as (table, _):
        login = table.start(audio=None).login()
        flood = [
            *("nice", "-n", str(DAEMON_NICENESS)),
            *("mosquitto_pub", "-h", "127.0.0.1", "-p", str(login["port"])),
            *("-u", login["username"], "-P", login["password"], "-t", "hangtime/table1/command"),
            *("-m", '{"action": "ping", "id": "flood"}', "--repeat", "100000000"),
        ]
        for _ in range(rounds):
            until(lambda: table.phone.send("start")["ok"], poll_s=0.2)
            with subprocess.Popen(flood) as flooder, real_time():
                time.sleep(1)
                sent_at = time.monotonic()
                table.phone.publish({"action": "stop"})
                try:
                    until(lambda: not table.pins.motor_on, seconds=35)
                finally:
                    flooder.kill()
            delays.append((table.pins.edges[-1] - sent_at) * 1000)
            time.sleep(1.5)
    return delays


def launch_s():
    with table_and_hall() as (table, _):
        launched_at = time.monotonic()
        table.launch(audio=None)
        phone = table.connect()
        until(lambda: phone.status == "online")
        return time.monotonic() - launched_at


def idle(seconds):
    """Per cent of a core, and resident megabytes, of the daemon, the guard and the broker."""
    with table_and_hall() as (table, _):
        table.start(audio=None).pins.press("kickoff")
        table.pins.start_by_hand()
        table.phone.wait_for_step("return")
        table.phone.send("cancel")
        time.sleep(2)
        return use_over(table, seconds)


def use_over(table, seconds):
    pids = processes(table)
    before = sum(map(_cpu_s, pids))
    time.sleep(seconds)
    return (sum(map(_cpu_s, pids)) - before) / seconds * 100, sum(map(memory_mb, pids))


def processes(table):
    return [
        table.process.pid,
        table.process.child("guard.process"),
        table.process.child("mosquitto"),
    ]


def _cpu_s(pid):
    fields = Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def memory_mb(pid, kind="VmRSS"):
    status = Path(f"/proc/{pid}/status").read_text()
    return int(re.search(rf"{kind}:\s+(\d+)", status)[1]) * 1024 / 1e6
