"""Safety rules 1 to 5 at the relay's pin, with the real daemon and the guard in either home."""

import os
import signal
import time

import pytest

from tests.rigs.pins import REST_S
from tests.rigs.waiting import until


def last_run(table):
    return until(lambda: table.phone.events("run_ended"))[-1]


# Rule 1: only a fresh human act closes the relay.


def test_a_switch_found_held_at_boot_starts_nothing_until_it_is_pressed_anew(either):
    either.pins.hold("home")
    either.start()
    time.sleep(REST_S)
    either.pins.let_go("home")
    assert either.pins.edges == []
    either.pins.start_by_hand()


def test_a_late_retained_or_repeated_start_starts_nothing(either):
    phone = either.start().phone
    now_ms = phone.send("ping")["now_ms"]
    assert phone.send("start", at_ms=now_ms - 2001)["code"] == "stale"
    phone.publish({"action": "start", "at_ms": now_ms, "id": "kept"}, retain=True)
    assert phone.reply_to("kept")["code"] == "retained"
    assert either.pins.edges == []
    start = {"action": "start", "at_ms": phone.send("ping")["now_ms"], "seconds": 0.1, "id": "one"}
    phone.publish(start)
    last_run(either)
    time.sleep(REST_S)
    phone.publish(start)
    until(lambda: [reply["id"] for reply in phone.messages["reply"]].count("one") == 2)
    assert len(either.pins.edges) == 2


def test_a_start_and_its_stop_that_arrive_together_give_no_pulse(either):
    phone = either.start().phone
    start = {"action": "start", "at_ms": phone.send("ping")["now_ms"], "keepalive": True}
    os.kill(either.process.pid, signal.SIGSTOP)
    phone.publish({**start, "id": "held"})
    phone.publish({"action": "stop"})
    phone.publish("", topic="command", retain=True).wait_for_publish()  # the broker has them
    os.kill(either.process.pid, signal.SIGCONT)
    assert phone.reply_to("held")["code"] == "stale"
    assert phone.send(**start)["code"] == "stale"
    assert either.pins.edges == []


# Rule 2: every run has a deadline.


def test_an_open_run_ends_at_its_limit_and_a_timed_one_gets_the_offset(either):
    either.start(config="max_run_s = 0.5\nrun_offset_ms = 40").pins.start_by_hand()
    assert (last_run(either)["reason"], last_run(either)["asked_ms"]) == ("limit", 500)
    time.sleep(REST_S)
    assert either.phone.send("start", seconds=0.2)["ok"]
    until(lambda: last_run(either)["reason"] == "elapsed" and len(either.pins.edges) == 4)
    assert last_run(either)["asked_ms"] == 200
    assert last_run(either)["ran_ms"] >= 240


# Rule 3: the guard stops by itself.


@pytest.mark.parametrize("button", ["stop", "away"])
def test_a_button_ends_the_run_though_the_daemon_hears_nothing(either, button):
    either.cli.patch_python(
        "import os, sys\n"
        "if sys.orig_argv[2:3] == ['hangtime']:\n"
        "    from hangtime.core.controller import Controller as C\n"
        "    real = C.hear_guard\n"
        "    C.hear_guard = lambda *a: os.path.exists('deaf') or real(*a)"
    )
    either.start().pins.start_by_hand()
    (either.folder / "deaf").touch()
    time.sleep(0.1)
    either.pins.press(button)
    until(lambda: not either.pins.motor_on)
    assert either.phone.events("run_ended") == []


def test_stop_held_or_the_safety_switch_open_ends_a_run_and_bars_the_next(either):
    either.pins.hold("enable")
    phone = either.start(config="pins.enable = 16").phone
    assert phone.send("start", seconds=60)["ok"]
    either.pins.let_go("enable")
    assert last_run(either)["by"] == "enable"
    for bar in ("enable", "stop"):
        until(lambda bar=bar: phone.state.get("barred") == bar)
        time.sleep(REST_S)
        either.pins.press("home")
        assert phone.send("start")["code"] == "barred"
        either.pins.hold("stop")
        either.pins.hold("enable")
    assert len(either.pins.edges) == 2


def test_in_hold_mode_letting_go_stops(either):
    either.start(config='switch_mode = "hold"').pins.hold("away")
    until(lambda: either.pins.motor_on)
    either.pins.let_go("away")
    assert (last_run(either)["reason"], last_run(either)["by"]) == ("stop", "away")


def test_with_no_stop_button_a_hand_switch_that_is_held_ends_an_exact_run(either):
    assert either.start().phone.send("start", seconds=120)["ok"]
    either.pins.hold("away")
    assert (last_run(either)["reason"], last_run(either)["by"]) == ("stop", "away")
    assert last_run(either)["ran_ms"] >= 1000


def test_a_normally_closed_stop_whose_wire_breaks_ends_the_run_and_bars_the_next(either):
    either.pins.hold("stop")  # which joins its pin to ground
    phone = either.start(config='stop_wiring = "closed"').phone
    assert phone.send("start", seconds=120)["ok"]
    either.pins.let_go("stop")
    assert last_run(either)["by"] == "stop"
    until(lambda: phone.state["barred"] == "stop")
    time.sleep(REST_S)
    either.pins.press("home")
    assert phone.send("start")["code"] == "barred"
    assert len(either.pins.edges) == 2
    either.pins.hold("stop")
    until(lambda: phone.state["barred"] is None)
    either.pins.start_by_hand()


# Rule 4: rests.


def test_a_start_during_the_rest_is_refused_and_not_kept(either):
    either.start(config="rest_ms = 3000")
    until(lambda: either.phone.send("start", seconds=0.1)["ok"], poll_s=0.2)
    last_run(either)
    either.pins.press("home")
    assert either.phone.send("start")["code"] == "resting"
    time.sleep(3)
    assert len(either.pins.edges) == 2


# Rule 5: nothing starts during a countdown.


def test_a_kickoffs_pivot_starts_nothing_not_even_by_its_end(either):
    either.start().pins.press("kickoff")
    either.pins.start_by_hand()
    either.phone.wait_for_step("pivot")
    time.sleep(REST_S)
    either.pins.press("home", "home")
    assert either.phone.send("start")["code"] == "not_now"
    either.pins.hold("away")
    either.phone.wait_for_step("return")
    time.sleep(2 * REST_S)
    assert len(either.pins.edges) == 2
    assert (last_run(either)["reason"], last_run(either)["asked_ms"]) == ("elapsed", 4000)


# Rule 6 has its tests among the failures. This is what it tells.


@pytest.mark.parametrize(
    ("number", "told"),
    [
        (signal.SIGKILL, "was ended by SIGKILL"),
        (signal.SIGSEGV, "was ended by SIGSEGV"),
        (signal.SIGTERM, "was ended by SIGTERM"),
        (signal.SIGSTOP, "stopped answering, so the table ended it with SIGKILL"),
    ],
)
def test_the_fault_says_what_ended_the_guard(live, number, told):
    os.kill(live.start().process.child("hangtime.guard.process"), number)
    until(lambda: f"The guard's process {told}" in live.process.log)
