"""Play from the buttons, and what the relay's line does, through lgpio and the kernel."""

import os
import signal
import sys
import time

from hangtime.core.procedures.runner import LAST_RUN_REST_MS
from tests.daemon import test_procedures as plays
from tests.kernel import board
from tests.kernel.table import KernelTable, chip, kernel_table, sh
from tests.rigs.pins import RELAY, REST_S
from tests.rigs.waiting import until

_OFF = {"high": 0, "low": 1}
_GPIOZERO_ALONE = f"""
from gpiozero import OutputDevice
from gpiozero.pins.lgpio import LGPIOFactory
OutputDevice({RELAY}, active_high=False, initial_value=False, pin_factory=LGPIOFactory(0))
"""


def _levels(table: KernelTable) -> set[int]:
    chip().catch_up()
    return {level for level, _ in table.pins.writes}


def a_pulse_would_be_seen() -> str:
    with kernel_table() as table:
        sh(f"{sys.executable} -c '{_GPIOZERO_ALONE}'")
        assert _levels(table) == {0, 1}, table.pins.writes
        pulse_ms = (table.pins.writes[1][1] - table.pins.writes[0][1]) * 1000
    return f"gpiozero alone closes an active-low relay for {pulse_ms:.1f} ms as it claims the pin"


def _play(active: str) -> str:
    off, errors_ms = _OFF[active], []
    with kernel_table() as table:
        table.start(config=f'relay_active = "{active}"')
        assert "_lgpio" in sh(f"cat /proc/{table.process.child('guard.process')}/maps")
        assert not table.http.every_fault(), table.http.every_fault()
        assert _levels(table) == {off}, table.pins.writes
        for play in (plays.test_kickoff, plays.test_punt, plays.test_scrimmage_pass):
            del table.pins.writes[:-1], table.phone.messages["event"][:]
            play(plays.AtThePanel(table))
            assert chip().level(RELAY) == off
            time.sleep(LAST_RUN_REST_MS / 1000)
            errors_ms += [
                abs(ran_s * 1000 - event["asked_ms"])
                for ran_s, event in zip(
                    table.pins.runs_s, table.phone.events("run_ended"), strict=True
                )
                if event["reason"] == "elapsed"
            ]
    return (
        f"a kickoff, a punt and a scrimmage; {len(errors_ms)} timed runs "
        f"within {max(errors_ms):.2f} ms at the pin"
    )


def play_with_an_active_high_relay() -> str:
    return _play("high")


def play_with_an_active_low_relay() -> str:
    return _play("low")


def no_pulse_at_any_launch() -> str:
    writes = 0
    for active, off in _OFF.items():
        with kernel_table() as table:
            table.come_up(config=f'relay_active = "{active}"')
            os.kill(table.process.child("guard.process"), signal.SIGKILL)
            until(lambda: "guard" in table.http.faults())
            until(lambda: "guard" not in table.http.faults(), 60, poll_s=0.1)
            table.kill()
            table.come_up().process.terminate()
            table.process.wait()
            assert table.cli.run("off", "--config", table.config).returncode == 0
            assert _levels(table) == {off}, table.pins.writes
            writes += len(table.pins.writes)
    return f"launch, a new guard, a crash, a clean end and `off`: all {writes} writes were off"


def _until_open_ms(table: KernelTable, since_s: float) -> float:
    until(lambda: not table.pins.motor_on, 5)
    return (table.pins.edges[-1] - since_s) * 1000


def _start_a_long_run(table: KernelTable) -> None:
    time.sleep(REST_S)
    assert table.phone.send("start", seconds=120)["ok"]
    until(lambda: table.pins.motor_on)


def _ended_by(table: KernelTable) -> tuple[str, str]:
    (event,) = until(lambda: table.phone.events("run_ended"))
    return event["reason"], event["by"]


def a_broken_stop_wire_stops_the_board() -> str:
    with kernel_table() as table:
        table.start(config='stop_wiring = "closed"')
        assert table.phone.send("start")["code"] == "barred"  # nothing is wired yet
        table.pins.hold("stop")  # which joins its pin to ground
        until(lambda: table.phone.state["barred"] is None)
        _start_a_long_run(table)
        broken_s = time.monotonic()
        table.pins.let_go("stop")
        delay_ms = _until_open_ms(table, broken_s)
        assert _ended_by(table) == ("stop", "stop")
        time.sleep(REST_S)
        table.pins.press("home")
        assert table.phone.send("start")["code"] == "barred"
        chip().catch_up()
        assert len(table.pins.edges) == 2
    assert delay_ms < 100, delay_ms
    return f"after {delay_ms:.0f} ms, and nothing starts it again"


def a_held_hand_switch_ends_an_exact_run() -> str:
    with kernel_table() as table:
        _start_a_long_run(table.start())
        table.pins.press("away")
        time.sleep(1.5)
        assert table.pins.motor_on, "a tap ended it"
        held_s = time.monotonic()
        table.pins.hold("away")
        delay_ms = _until_open_ms(table, held_s)
        assert _ended_by(table) == ("stop", "away")
        table.pins.let_go("away")
    assert 990 < delay_ms < 1500, delay_ms
    return f"after {delay_ms:.0f} ms, where a tap did not"


def a_frozen_guard_is_overruled() -> str:
    with kernel_table() as table:
        table.start().pins.start_by_hand()
        frozen_s = time.monotonic()
        os.kill(table.process.child("guard.process"), signal.SIGSTOP)
        return f"the relay opened after {_until_open_ms(table, frozen_s):.0f} ms"


CHECKS = [
    a_pulse_would_be_seen,
    no_pulse_at_any_launch,
    play_with_an_active_high_relay,
    play_with_an_active_low_relay,
    a_broken_stop_wire_stops_the_board,
    a_held_hand_switch_ends_an_exact_run,
    a_frozen_guard_is_overruled,
    *board.CHECKS,
]
