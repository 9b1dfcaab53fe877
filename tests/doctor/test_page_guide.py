"""The guide in the running table, by the routes that the page uses. tests/page has the page."""

import os
import signal

import pytest

from tests.doctor.test_guide import only
from tests.rigs.daemon_process import child_of
from tests.rigs.pins import Pins
from tests.rigs.waiting import until

GUIDE = "/console/guide"
IMPATIENT = """
import sys
if "run" in sys.orig_argv:
    from hangtime.web.console import page_guide
    page_guide.{limit} = 1
"""


class Leader:
    """A page that leads the guide."""

    def __init__(self, live, page="first"):
        self._live = live
        self._page = page

    def begin(self):
        return self._live.as_owner(GUIDE, "POST", {"page": self._page})

    def look(self):
        return self._live.as_owner(f"{GUIDE}?page={self._page}")[1]

    def sees(self, words):
        return until(lambda: words in (step := self.look())["text"] and step, poll_s=0.03)

    def answer(self, step, choice, at_ms=None):
        at_ms = self._live.http.state()["now_ms"] if at_ms is None else at_ms
        body = {"page": self._page, "serial": step["serial"], "choice": choice, "at_ms": at_ms}
        return self._live.as_owner(f"{GUIDE}/answer", "POST", body)

    def answers(self, question, choice):
        assert self.answer(self.sees(question), choice)[0] == 200

    def gets_ready(self, *buttons):
        assert self.begin()[0] == 200
        self.answers("unplugged?", "Yes")
        self.answers("Is the relay off?", "Yes")
        for button in buttons:
            self.sees(f"Press `{button}`")
            self._live.pins.press(button)
        self.answers("switch the relay on", "Go on")
        return self

    def starts_a_run(self):
        self.sees("to start a run")
        pins = self._live.pins
        until(lambda: self.look() and (pins.motor_on or pins.press("home")))
        until(lambda: self._live.phone.state["motor"]["on"])
        return self

    def ends(self, stage):
        step = until(lambda: (step := self.look())["stage"] != "on" and step)
        assert step["stage"] == stage
        assert ("Leave the board unplugged" in step["text"]) == (stage == "failed")
        is_back(self._live)
        return " ".join(step["remarks"])


def is_back(live):
    """The relay is open, everyone knows it, and the table's own guard has the pins."""
    until(lambda: "start" in [form["action"] for form in live.phone.state["actions"]])
    state = live.phone.state
    assert (live.pins.motor_on, state["motor"]["on"], state["barred"]) == (False, False, None)


def said(live):
    return [event["text"] for event in live.phone.events("said")]


def is_due(live):
    return live.as_owner("/console/checks/wiring")[1]["is_due"]


def running(live):
    live.come_up(config=only("stop", "home"))
    return Leader(live).gets_ready("stop", "home").starts_a_run()


def test_a_pass_is_spoken_is_told_to_all_and_counts_until_the_wiring_changes(either):
    live, leader = either, running(either)
    assert is_due(live)
    state = live.phone.state
    assert (state["barred"], state["prompt"]) == ("test", "The table is being tested.")
    assert [form["action"] for form in state["actions"]] == ["stop"]
    assert live.phone.send("begin", procedure="kickoff")["code"] == "barred"
    assert live.as_owner("/console/settings", "PATCH", {"volume": 5})[0] == 403
    until(lambda: leader.look() and "Look at the relay. Please press Stop button." in said(live))
    assert live.phone.state["motor"]["on"]
    live.pins.press("stop")
    leader.answers("Was the relay on", "Yes")
    leader.answers("Did it go off", "Yes")
    leader.ends("passed")
    assert [each["by"] for each in live.phone.events("run_ended")] == ["stop"]
    until(lambda: "You may plug in the board." in said(live))
    assert not is_due(live)
    assert not live.http.faults()
    if not live.pins.pico:
        live.kill()
        assert is_due(live.come_up(config=only("stop", "home", "away")))


def test_a_relay_that_is_on_at_rest_is_a_fault_until_the_wiring_passes(live):
    live.come_up(config=only("stop", "home"))
    for last_question in ("Is the relay off?", "unplugged?"):  # giving up clears nothing
        (leader := Leader(live)).begin()
        if last_question != "unplugged?":
            leader.answers("unplugged?", "Yes")
        leader.answers(last_question, "No")
        leader.ends("failed")
        assert "Keep the board unplugged" in live.http.faults()["wiring"]
    live.kill()
    leader = running(live)
    assert "wiring" in live.http.faults()
    live.pins.press("stop")
    leader.answers("Was the relay on", "Yes")
    leader.answers("Did it go off", "Yes")
    leader.ends("passed")
    assert "wiring" not in live.http.faults()


def test_a_second_owner_and_a_second_tap_change_nothing_but_any_owner_may_end_it(live):
    live.come_up(config=only("stop", "home"))
    live.phone.send("countdown", seconds=60)
    leader, other = Leader(live), Leader(live, "second")
    assert "under way" in leader.begin()[1]["error"]
    live.phone.send("cancel")
    assert [leader.begin()[0], leader.begin()[0], other.begin()[0]] == [200, 200, 403]
    step = leader.sees("unplugged?")
    assert (other.look()["is_yours"], other.look()["choices"]) == (False, [])
    assert other.answer(step, "Yes")[0] == 403
    assert live.as_owner(f"{GUIDE}?page=second", "DELETE")[0] == 200  # it only leaves
    leader.answer(step, "Start a run")
    leader.answer(step, "Yes")
    leader.sees("Is the relay off?")
    leader.answer(step, "Yes")
    assert "Is the relay off?" in leader.look()["text"]
    for method in ("GET", "POST", "DELETE"):
        assert live.http.request(GUIDE, method).status == 403
    live.as_owner(GUIDE, "DELETE")
    assert "ended before it finished" in leader.ends("failed")
    assert live.pins.edges == []


def test_a_start_from_the_page_must_be_fresh_and_any_stop_ends_its_run(live):
    live.come_up(config=only("stop"))
    leader = Leader(live).gets_ready("stop")
    step = leader.sees("start the run from here")
    now_ms = live.http.state()["now_ms"]
    assert leader.answer(step, "Start a run", now_ms - 2100)[0] == 403
    assert live.phone.send("stop")["ok"]
    assert leader.answer(step, "Start a run", now_ms - 50)[0] == 403
    assert live.pins.edges == []
    until(lambda: leader.answer(step, "Start a run")[0] == 200)
    leader.sees("The run is on")
    assert live.phone.send("stop")["ok"]
    leader.answers("Try that again?", "No")
    assert "was not seen to end a run" in leader.ends("failed")
    assert [each["by"] for each in live.phone.events("run_ended")] == ["command"]


@pytest.mark.parametrize("how", ["silent phone", "dead guard", "SIGTERM", "SIGKILL"])
def test_a_run_that_is_left_alone_ends(live, how):
    leader = running(live)
    if how == "silent phone":
        is_back(live)
        assert "lost touch with its phone" in leader.ends("failed")
    elif how == "dead guard":
        os.kill(child_of(live.process.pid, "guard.process"), signal.SIGKILL)
        assert "guard was lost" in leader.ends("failed")
    else:
        live.process.send_signal(getattr(signal, how))
        live.process.wait()
        until(lambda: not live.pins.motor_on)
    if how != "SIGKILL":
        until(lambda: live.phone.events("run_ended") and not live.phone.state["motor"]["on"])
    assert len(live.pins.edges) == 2


def test_a_run_on_a_pico_that_is_cut_off_is_shown_until_it_has_surely_ended(on_pico):
    leader = running(on_pico)
    on_pico.pins.pico.to_pico = lambda _data: b""
    until(lambda: leader.look() and not on_pico.phone.state["motor"]["on"])
    assert not on_pico.pins.motor_on
    until(lambda: leader.look()["stage"] == "failed")


@pytest.mark.parametrize(("limit", "why"), [("AWAY_S", "lost touch"), ("IDLE_S", "Nothing")])
def test_a_guide_that_is_left_at_a_question_gives_the_pins_back(live, limit, why):
    live.cli.patch_python(IMPATIENT.format(limit=limit))
    leader = Leader(live.come_up())
    leader.begin()
    until(lambda: "The wiring test ended" in live.process.log)
    assert why in leader.ends("failed")


def test_the_simulator_has_no_wiring_to_test(live, monkeypatch):
    monkeypatch.setattr(Pins, "options", ["--sim"])
    live.come_up()
    wiring = live.as_owner("/console/checks/wiring")[1]
    assert not wiring["is_due"]
    assert Leader(live).begin() == (403, {"error": wiring["obstacle"]})
    assert "simulator" in wiring["obstacle"]
