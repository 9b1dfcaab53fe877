"""The sensor, the cutoff and the speed, through the real libraries and the kernel's own PWM."""

import os
import re
import signal
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from hangtime_guard.board import SPEED_HZ
from tests.kernel.table import LAUNCH_S, KernelTable, chip, kernel_table, sh
from tests.rigs.live_table import LiveTable
from tests.rigs.manual import ROOT
from tests.rigs.pi_files import PiFiles
from tests.rigs.pins import BOARD_PINS, REST_S
from tests.rigs.waiting import until

_SENSE = BOARD_PINS["sense"]
_PWM = Path("/sys/devices/platform/pwm-sim/pwm/pwmchip0")
_CHATTER = """
import itertools, os, sys, time
pull, due_s = os.open(sys.argv[1], os.O_WRONLY), time.monotonic()
print(flush=True)
for level in itertools.cycle([b"pull-down", b"pull-up"]):
    os.pwrite(pull, level, 0)
    due_s = max(due_s + 1 / 2000, time.monotonic() - 0.05)
    if (wait_s := due_s - time.monotonic()) > 0:
        time.sleep(wait_s)
"""
_READERS = {
    "the kernel's queue": f"""
from hangtime.guard.sense_pin import SensePin
shook = SensePin({_SENSE}).shook
""",
    "lgpio's callback": f"""
import lgpio
edges, handle = set(), lgpio.gpiochip_open(0)
lgpio.gpio_claim_alert(handle, {_SENSE}, lgpio.BOTH_EDGES)
lgpio.callback(handle, {_SENSE}, lgpio.BOTH_EDGES, lambda *_: edges.add(1))
shook = lambda: bool(edges) and edges.pop()
""",
}
_READING = """
import time
began_s, seen = time.process_time(), 0
for _ in range(250):
    time.sleep(0.02)
    seen += shook()
print(seen, (time.process_time() - began_s) / 5)
"""


@contextmanager
def _chattering() -> Iterator[None]:
    command = [sys.executable, "-c", _CHATTER, chip().pull_of(_SENSE)]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as chatter:
        try:
            chatter.stdout.readline()
            yield
        finally:
            chatter.kill()


def _edges_so_far() -> int:
    (line,) = (line for line in sh("cat /proc/interrupts").splitlines() if "hangtime" in line)
    return sum(map(int, line.split()[1 : 1 + os.cpu_count()]))


def _run(table: KernelTable, seconds: float) -> None:
    time.sleep(REST_S)
    before = len(table.pins.edges)
    assert table.phone.send("start", seconds=seconds)["ok"]
    until(lambda: len(table.pins.edges) > before)


def the_sensors_shortest_pulse_is_seen() -> str:
    from hangtime.guard.sense_pin import SensePin

    chip()
    pin = SensePin(_SENSE)
    pin.shook()
    for _ in range(100):
        assert not pin.shook()
        chip().set(_SENSE, 0)
        chip().set(_SENSE, 1)
        time.sleep(0.02)
        assert pin.shook()
    return "100 of 100, each over before the pin was read"


def a_storm_costs_less_than_with_a_callback() -> str:
    shares = {}
    with _chattering():
        for name, reader in _READERS.items():
            seen, share = subprocess.check_output([sys.executable, "-c", reader + _READING]).split()
            assert int(seen) > 125, (name, seen)
            shares[name] = float(share) * 100
    queue, callback = shares.values()
    assert queue < callback, shares
    return ", ".join(f"{share:.1f} % of a core with {name}" for name, share in shares.items())


def a_chattering_sensor_delays_nothing() -> str:
    delays_ms = []
    with kernel_table() as table:
        table.start(config=f"pins.sense = {_SENSE}")
        for seconds in [2, 120] * 5:
            with _chattering():  # a board that went on shaking would be a runaway
                counted = time.monotonic(), _edges_so_far()
                _run(table, seconds)
                time.sleep(0.9)
                hertz = (_edges_so_far() - counted[1]) / (time.monotonic() - counted[0])
                if seconds == 120:
                    pressed_s = time.monotonic()
                    table.pins.press("stop")
                until(lambda: not table.pins.motor_on, 5)
            if seconds == 120:
                delays_ms.append((table.pins.edges[-1] - pressed_s) * 1000)
        until(lambda: len(table.phone.events("run_ended")) == 10)
        ends = [event["reason"] for event in table.phone.events("run_ended")]
        assert ends == ["elapsed", "stop"] * 5, ends
        error_ms = max(abs(ran_s - 2) * 1000 for ran_s in table.pins.runs_s[::2])
    assert max(delays_ms) < 100, delays_ms
    assert error_ms < 100, error_ms
    return (
        f"at {hertz:.0f} edges a second, 5 timed runs were within {error_ms:.1f} ms, "
        f"and 5 stops took {max(delays_ms):.0f} ms at most"
    )


def a_dead_board_and_a_runaway_are_caught() -> str:
    with kernel_table() as table:
        board = table.pins.wire_board("sense", "cutoff")
        table.start(config=board.config)
        _run(table, 2)
        until(lambda: table.pins.runs_s and not board.cutoff_closed)
        assert not table.http.every_fault(), table.http.every_fault()
        board.is_dead = True
        _run(table, 20)
        until(lambda: "board_still" in table.http.faults())
        board.is_dead, board.is_welded = False, True
        _run(table, 1)
        until(lambda: "board_runaway" in table.http.faults() and not board.is_powered)
        ran_on_s = board.writes("cutoff")[-1][1] - table.pins.edges[-1]
        return (
            f"the dead board's run ended after {table.pins.runs_s[1]:.2f} s, "
            f"and the cutoff opened {ran_on_s:.2f} s after the welded relay's pin"
        )


def the_cutoff_gets_no_pulse_and_outlives_the_guard() -> str:
    with kernel_table() as table:
        board = table.pins.wire_board("cutoff")
        table.start(config=board.config)
        assert [level for level, _ in board.writes("cutoff")] == [0]
        _run(table, 120)
        frozen_s = time.monotonic()
        os.kill(table.process.child("guard.process"), signal.SIGSTOP)
        until(lambda: not board.cutoff_closed, 5)
        delay_ms = (board.writes("cutoff")[2][1] - frozen_s) * 1000
        until(lambda: len(board.writes("cutoff")) == 4, 60)  # the new guard's claim
        until(lambda: "guard" not in table.http.faults(), 60, poll_s=0.1)
        _run(table, 120)
        both = [table.process.child("guard.process"), table.process.pid]
        for number in (signal.SIGSTOP, signal.SIGKILL):
            for pid in both:
                os.kill(pid, number)
        table.process.wait()
        assert table.cli.run("off", "--config", table.config).returncode == 0
        chip().catch_up()
        assert [level for level, _ in board.writes("cutoff")] == [0, 1, 0, 0, 1, 0]
    return f"it opened {delay_ms:.0f} ms after the guard froze, and under `hangtime off`"


@cache
def _pwm_chip() -> None:
    sh("modprobe pwm_sim")
    Path("/sys/kernel/tracing/events/pwm/pwm_apply/enable").write_text("1")


@contextmanager
def _as_with_the_overlay() -> Iterator[None]:
    """This computer has no device tree, so a Pi's is laid over /sys, around the real chip."""
    sh("mount -t tmpfs tree /sys/firmware; mount -t tmpfs chips /sys/class/pwm")
    try:
        PiFiles(Path("/")).add_pwm(0, 2, {BOARD_PINS["speed"]: 4})
        for name in ("export", "unexport", "pwm0"):
            Path("/sys/class/pwm/pwmchip0", name).symlink_to(_PWM / name)
        yield
    finally:
        sh("umount /sys/firmware /sys/class/pwm")


def the_speed_is_the_kernels_pwm() -> str:
    _pwm_chip()
    with kernel_table() as table:
        refused = LiveTable.launch(table, config="pins.speed = 12").process
        assert refused.wait(LAUNCH_S) == 1
        assert "dtoverlay=pwm,pin=12,func=4" in refused.log
    with _as_with_the_overlay(), kernel_table() as table:
        board = table.pins.wire_board("speed")
        table.start(config=f"speed = 70\n{board.config}")
        until(lambda: board.speed == 70)
        state = sh(f"cd {_PWM}/pwm0; cat period enable").split()
        assert state == [str(10**9 // SPEED_HZ), "1"], state
        _run(table, 120)
        table.phone.send("speed", percent=40)
        time.sleep(0.5)
        os.kill(table.process.child("guard.process"), signal.SIGKILL)  # its channel stays exported
        until(lambda: board.speed == 0, 60)
        until(lambda: board.speed and "guard" not in table.http.faults(), 60, poll_s=0.1)
        assert table.phone.send("speed", percent=55)["ok"]
        until(lambda: board.speed == 55)
        on_s, off_s = table.pins.edges
        assert not [at_s for _, at_s in board.writes("speed") if on_s <= at_s <= off_s]
        duties = [duty for duty, _ in board.writes("speed")]
    return f"a missing overlay is named; the duties were {duties}, and none was set in the run"


def _pwm_under_the_service(unit: str) -> str:
    """What a program says when systemd has it set the PWM, as the table's user and in its unit."""
    script = f"cd {_PWM}; echo 1 > export && echo 1 > unexport && echo written"
    unit = re.sub(r"(?m)^(Exec|Watchdog|Restart|Type|After|User).*\n", "", unit)
    Path("/run/trial.service").write_text(
        f"{unit}\n[Unit]\nDefaultDependencies=no\n"
        "SuccessAction=exit-force\nFailureAction=exit-force\n"
        f"[Service]\nType=oneshot\nUser=nobody\nExecStart=/bin/sh -c '{script}'\n"
        "StandardOutput=truncate:/run/trial\n"
    )
    systemd = "unshare --pid --kill-child --mount-proc /lib/systemd/systemd --unit=trial.service"
    alone = "container=test SYSTEMD_UNIT_PATH=/run SYSTEMD_GENERATOR_PATH=/none"
    alone += " SYSTEMD_LOG_LEVEL=err"
    sh(f"{alone} timeout -s KILL 120 {systemd} --show-status=no || true")
    return sh("cat /run/trial && rm -r /run/trial /run/systemd")


def the_services_sandbox_lets_the_pwm_be_set() -> str:
    _pwm_chip()
    sh(f"chgrp -R nogroup {_PWM}; chmod -R g=u {_PWM}")  # as Raspberry Pi OS does, with gpio
    unit = (ROOT / "config/hangtime_config/hangtime.service").read_text()
    assert (said := _pwm_under_the_service(unit)) == "written", said
    said = _pwm_under_the_service(unit.replace("ReadWritePaths", "#"))
    assert "Read-only" in said, said
    return "and without the unit's ReadWritePaths it does not"


CHECKS = [
    the_sensors_shortest_pulse_is_seen,
    a_storm_costs_less_than_with_a_callback,
    a_chattering_sensor_delays_nothing,
    a_dead_board_and_a_runaway_are_caught,
    the_cutoff_gets_no_pulse_and_outlives_the_guard,
    the_speed_is_the_kernels_pwm,
    the_services_sandbox_lets_the_pwm_be_set,
]
