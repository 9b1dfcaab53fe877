"""The checks, the wiring test and the words for faults, on the page."""

import re
from pathlib import Path

from playwright.sync_api import expect

from tests.doctor.test_guide import only
from tests.page import wiring
from tests.rigs.browser import NO_SETTLING, PHONE
from tests.rigs.daemon_process import NO_PRIORITY
from tests.rigs.waiting import until

FOR_A_TERMINAL = re.compile(r"`|--\w|sudo|prlimit|chmod|hangtime [a-z]+")
SHORT_RUNS = """
import sys
if "run" in sys.orig_argv:
    from hangtime.doctor import runs
    runs.WATCHED_S = 1.5
"""


def has_its_pins(live):
    return "start" in [form["action"] for form in live.http.state()["actions"]]


def test_a_new_owner_is_led_to_the_guide_and_passes_it(live, open_page):
    live.come_up(config=only("stop", "home", "next"))
    owner = open_page(size=PHONE, script=NO_SETTLING).own(live)
    expect(owner.page.locator(".item.first")).to_contain_text("Checks Start here")
    owner.item("Checks").tap()
    wiring.pass_the_guide(live, owner, ("stop", "home", "next"))
    assert len(live.pins.runs_s) == 1
    owner.tap("Back")
    owner.shows("Test the wiring, find a fault")
    live.pins.start_by_hand()
    expect(owner.motor).to_have_text("Motor on")


def test_buttons_light_up_a_coach_stops_the_run_and_a_reload_ends_the_test(live, open_page):
    live.come_up(config=only("stop", "home"))
    coach = open_page(size=PHONE).pair(live)
    owner = open_page(size=PHONE).own(live, "Checks")
    owner.page.touchscreen.tap(*(start := owner.spot_of("Test the wiring")))
    owner.page.touchscreen.tap(*start)
    wiring.answer(owner, "Is the board unplugged?", "Yes")
    wiring.answer(owner, "Is the relay off?", "Yes")
    coach.shows("The table is being tested")

    wiring.is_asked(owner, "Press stop")
    lights = owner.page.locator(".lights li")
    live.pins.hold("home")
    expect(lights).to_have_text(["stop Try it now", "home Pressed"])
    live.pins.let_go("home")
    owner.shows("That was home (GPIO 22), not stop")
    live.pins.press("stop")
    expect(lights).to_have_text(["stop Works", "home Try it now"])
    assert (owner.serious_faults(), owner.overflows()) == ([], [])
    live.pins.press("home")

    wiring.start_the_run(live, owner)
    for phone in (owner, coach):
        expect(phone.motor).to_have_text("Motor on")
    coach.tap("STOP")
    owner.shows("A phone's STOP ended the run")
    expect(coach.motor).to_have_text("Motor off")
    assert not live.pins.motor_on

    wiring.answer(owner, "Try that again?", "Yes")
    wiring.is_asked(owner, "to start a run")
    until(lambda: live.pins.motor_on or live.pins.press("home"))
    owner.page.reload()
    until(lambda: has_its_pins(live))
    assert not live.pins.motor_on
    assert "ended before it finished" in live.process.log  # and not for the phone's silence
    owner.shows("Keep the board unplugged until the wiring has passed")
    expect(coach.page.locator(".tested")).to_have_count(0)


def test_a_failed_guide_names_the_fix_and_faults_say_what_to_do_on_the_page(live, open_page):
    (live.data_dir / "rules").mkdir(parents=True)
    (live.data_dir / "rules/den.toml").write_text("extends = ")
    live.come_up(prefix=NO_PRIORITY)
    coach = open_page(size=PHONE, script=NO_SETTLING).pair(live)
    coach.page.get_by_text("A setting or a rule book").tap()
    coach.shows("use Table, Become an owner")
    owner = open_page(size=PHONE, script=NO_SETTLING).own(live, "Checks")
    owner.shows("2 checks failed")
    owner.shows("Replace or remove a bad book under Table, House rules")
    owner.shows("is not valid TOML")
    coach.page.reload()
    coach.shows("Ask an owner of this table")
    assert "prlimit" in live.http.every_fault()["priority"]
    for phone in (owner, coach):
        assert not FOR_A_TERMINAL.search(phone.page.locator(".panel").text_content())
    assert (owner.serious_faults(), owner.overflows()) == ([], [])
    with owner.page.expect_download() as download:
        owner.page.get_by_role("link", name="Download a report").tap()
    assert "prlimit" in Path(download.value.path()).read_text()

    owner.tap("Test the wiring")
    wiring.answer(owner, "Is the board unplugged?", "Yes")
    wiring.answer(owner, "Is the relay off?", "No")
    wiring.is_asked(owner, "Leave the board unplugged.")
    owner.shows('set relay_active = "low" in table.toml')
    owner.shows("That is wiring, so this page can't change it.")
    until(lambda: has_its_pins(live))
    assert live.pins.edges == []
    danger = coach.page.locator(".fault summary", has_text="Keep the board unplugged")
    assert danger.evaluate("(line) => line.scrollWidth <= line.clientWidth")  # with no tap


def test_a_table_with_every_part_passes_and_its_sensor_is_tested_later(live, open_page):
    live.cli.patch_python(SHORT_RUNS)
    board = live.pins.wire_board()
    board.is_dead = True  # a lamp does not shake
    live.come_up(config=only("stop", "home") + board.config)
    owner = open_page(size=PHONE, script=NO_SETTLING).own(live, "Checks")
    owner.tap("Test the wiring")
    wiring.answer(owner, "Is the board unplugged?", "Yes")
    wiring.is_asked(owner, "What does the speed wire")
    assert owner.overflows() == []
    owner.tap("A battery board's MOSFET")
    wiring.answer(owner, "Is the relay off?", "Yes")
    wiring.answer(owner, "only the speed pin is on", "Yes")
    wiring.try_buttons(live, owner, ("stop", "home"))
    wiring.start_the_run(live, owner)
    live.pins.press("stop")
    wiring.answer(owner, "lit during that run?", "Yes")
    wiring.answer(owner, "Did it go off", "Yes")
    for part in ("relay", "cutoff", "speed driver"):
        wiring.is_asked(owner, f"Next the {part} alone must keep")
        live.pins.press("home")
        wiring.answer(owner, "stay dark?", "Yes")
    wiring.answer(owner, "test the sensor?", "No")
    wiring.answer(owner, "You may plug in the board.", "Done")
    owner.shows("The sensor is still to be tested")

    board.is_dead = False
    until(lambda: has_its_pins(live))
    owner.tap("Test the wiring")
    wiring.answer(owner, "Test only the sensor?", "Yes")
    wiring.try_buttons(live, owner, ["stop"])
    wiring.answer(owner, "Plug in the board, and", "Go on")
    wiring.is_asked(owner, "Now the board itself will run.")
    assert not board.is_powered
    owner.tap("Start a run")
    wiring.answer(owner, "The sensor works.", "Done")
    owner.shows("The wiring has passed its test.")
    until(lambda: has_its_pins(live))
    board.is_unplugged = True
    live.pins.start_by_hand()
    expect(owner.page.locator('[data-verdict="FAIL"]', has_text="Sensor")).to_be_visible()
    assert live.phone.send("ignore_sensor")["ok"]
    expect(owner.page.locator('[data-verdict="note"]')).to_contain_text("Sensor")
