"""Hold to run, by real touches."""

import time

import pytest
from playwright.sync_api import expect

from tests.rigs.waiting import until

HIDE = "document.dispatchEvent(new Event('visibilitychange', { bubbles: true }))"


@pytest.fixture
def holding(live, wifi, open_page):
    """A thumb is running the snap."""
    live.start("--rules", "vefn").phone.send("begin", procedure="scrimmage")
    phone = open_page(wifi.port).pair(live)
    phone.touch("Start", "Hold to run")
    expect(phone.motor).to_have_text("Motor on")
    return phone


def step_after_the_run(live):
    until(lambda: live.phone.events("run_ended"))
    return live.http.state()["procedure"]["step"]


def test_a_thumb_may_drift_and_another_finger_may_tap_until_it_is_lifted(live, holding):
    for down_by, right_by in ((-10, 0), (-20, 0), (20, 0), (0, 25), (0, -25)):
        holding.touch("Move", down_by=down_by, right_by=right_by)
    holding.page.mouse.click(100, 100)
    time.sleep(1)
    assert live.pins.motor_on
    holding.touch("End")
    assert step_after_the_run(live) == "first_stop"


@pytest.mark.parametrize("how", ["slides off", "touch canceled", "page hidden", "link dead"])
def test_a_hold_that_ends_in_any_other_way_leaves_play_at_its_step(live, wifi, holding, how):
    {
        "slides off": lambda: holding.touch("Move", down_by=-140),
        "touch canceled": lambda: holding.touch("Cancel"),
        "page hidden": lambda: holding.page.evaluate(HIDE),
        "link dead": lambda: setattr(wifi, "dead", True),
    }[how]()
    assert step_after_the_run(live) == "snap"
    assert (live.phone.events("run_ended")[0]["by"] == "keepalive") == (how == "link dead")
    until(lambda: any("Stopped" in said["text"] for said in live.phone.events("said")))


def test_a_hold_that_is_over_within_a_stall_gives_no_pulse(live, wifi, open_page):
    live.start()
    phone = open_page(wifi.port).pair(live)
    phone.spot_of("Hold to run")
    wifi.dead = True
    phone.touch("Start", "Hold to run")
    time.sleep(0.3)
    phone.touch("End")
    wifi.dead = False
    until(lambda: sum(str(r["id"]).startswith("page") for r in live.phone.messages["reply"]) >= 2)
    assert live.pins.edges == []
