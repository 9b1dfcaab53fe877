"""What a coach does most, in Safari's engine and in Firefox."""

import re
import time

import pytest

from hangtime.client.pairing import new_code
from tests.page.games import commands, game, send
from tests.page.legibility import HAS_SCALE, ILLEGIBLE, SCALE_TEXT
from tests.rigs.browser import HIDE_PRIORITY, OUT_OF_VIEW
from tests.rigs.driven_page import POLL_S, DrivenPage
from tests.rigs.pins import REST_S
from tests.rigs.waiting import until
from tests.rigs.webdriver import firefox, webkit

# WebKitGTK's driver turns a touch into a click of the mouse.
ENGINES = {"webkit": (webkit, "mouse"), "firefox": (firefox, "touch")}
HIDDEN = f"(what) => ({OUT_OF_VIEW})([...document.querySelectorAll(what)])"


@pytest.fixture(params=["webkit", pytest.param("firefox", marks=pytest.mark.long)])
def phone(request, live, wifi):
    launch, pointer = ENGINES[request.param]
    with launch() as command:
        live.start()
        page = DrivenPage(command, wifi.port, pointer)
        yield page
        assert page.errors == ""


def is_legible(phone):
    for scale in (2, 1):
        phone.evaluate(SCALE_TEXT, scale)
        phone.wait_for(HAS_SCALE, scale)
        assert phone.evaluate(ILLEGIBLE) == [], scale


@pytest.mark.timeout(300)
def test_an_evening_at_the_table(live, wifi, phone):
    """It is one test because a browser takes longer to start than any part of it takes."""
    pair_and_stay_paired_by_the_cookie(live, phone)
    hold_until_the_thumb_lifts_or_slides_off_or_the_link_dies(live, wifi, phone)
    kick_off_and_stop(live, phone)
    enter_a_run(live, phone)
    copy_the_recap(live, phone)
    change_the_settings(live, phone)


def pair_and_stay_paired_by_the_cookie(live, phone):
    phone.type("Code", new_code(live.data_dir)[0])
    phone.tap("Pair")
    phone.spot_of("Start")
    phone.evaluate("() => localStorage.clear()")
    phone.reload()
    phone.evaluate(HIDE_PRIORITY)
    phone.spot_of("Start")


def change_the_settings(live, phone):
    phone.own(live)
    assert [each["role"] for each in live.as_owner("/console/phones")[1]] == ["owner"]
    phone.tap("Settings")
    phone.choose("speech", "tones")
    until(lambda: live.as_owner("/console/settings")[1]["speech"] == "tones", poll_s=POLL_S)
    phone.tap("Volume 100", across=0.3)
    volume = until(lambda: re.search(r"Volume ([1-4]\d)\b", phone.text(".console")), poll_s=POLL_S)
    assert live.as_owner("/console/settings")[1]["volume"] == int(volume[1])
    is_legible(phone)
    phone.command("Back")
    phone.spot_of("Phones")


def kick_off_and_stop(live, phone):
    def counts(pattern):
        until(lambda: re.fullmatch(pattern, phone.text(".clock .unseen") or ""), poll_s=POLL_S)

    send(live, "new_game", home="Saints", away="Colts", receives="away")
    phone.shows("Saints")  # with no game there is a Kickoff too, in another place
    phone.tap("Kickoff")
    counts(r"4\.0")
    is_legible(phone)
    phone.tap("Start")
    counts(r"[0-3]\.\d")
    counts("[1-8]")
    assert live.phone.events("run_ended")[-1]["asked_ms"] == 4000
    phone.tap("Set")
    phone.shows("Saints switch")
    time.sleep(REST_S)
    phone.tap("Start")
    until(lambda: live.pins.motor_on)
    phone.hold("STOP")
    until(lambda: not live.pins.motor_on)
    phone.let_go()


def enter_a_run(live, phone):
    send(live, "kickoff", ball_on=32)
    phone.tap("Run")
    phone.tap("slider", across=(40 + 10) / 120)
    phone.tap("+1", "2", "8")
    assert phone.evaluate(HIDDEN, ".panel :is(button, [role=slider])") == []
    is_legible(phone)
    phone.tap("Confirm")
    phone.shows("Gain of 9")
    (run,) = (each for each in commands(live) if each["action"] == "play")
    assert (run["ball_on"], run["runner"]) == (41, 28)


def copy_the_recap(live, phone):
    send(live, "correct", phase="final")
    phone.tap("Recap and pictures")
    phone.spot_of("Save the picture")
    phone.tap("Copy the recap")
    phone.spot_of("Copied")
    assert phone.paste() == live.http.request(f"/games/{game(live)['id']}.txt").read().decode()
    is_legible(phone)
    phone.tap("Stats")


def hold_until_the_thumb_lifts_or_slides_off_or_the_link_dies(live, wifi, phone):
    def hold():
        phone.shows("Motor off")
        time.sleep(REST_S)
        phone.hold("Hold to run")
        until(lambda: live.pins.motor_on)

    def ended_by(count):
        until(lambda: len(live.phone.events("run_ended")) == count)
        return live.phone.events("run_ended")[-1]["by"]

    hold()
    time.sleep(1)  # longer than a run lasts with no keepalive
    assert live.pins.motor_on
    phone.let_go()
    assert ended_by(1) == "command"
    hold()
    phone.slide_to(200, 100)
    assert ended_by(2) == "command"
    phone.let_go()
    hold()
    wifi.dead = True
    assert ended_by(3) == "keepalive"
    phone.shows("Lost the table")
    assert phone.text(".motor") == "No signal"
    wifi.dead = False
    phone.spot_of("Hold to run")
    assert len(live.pins.edges) == 6  # though the thumb is still down
    phone.let_go()
