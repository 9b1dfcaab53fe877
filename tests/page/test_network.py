"""The Wi-Fi and Power pages, with stand-ins for the computer's services."""

import json

from playwright.sync_api import expect

from tests.network.conftest import system  # noqa: F401
from tests.network.stand_ins import Router, as_service
from tests.page.legibility import ILLEGIBLE
from tests.page.test_console import choose_on_panel
from tests.page.test_large_text import ZOOMED, look
from tests.rigs.browser import NO_SETTLING, PHONE
from tests.rigs.waiting import until

# ruff: noqa: F811

ODD = "<b>Joe</b> & 🏈"
STAY = "void (navigation.onnavigate = (go) => { went = go.destination.url; go.preventDefault() })"
QUICK = "slow = setTimeout; setTimeout = (job, ms) => slow(job, ms === 1500 ? 150 : ms);"


def check_fit(phone):
    """With large text too."""
    for size, scale in [(ZOOMED, 1), (PHONE, 2), (PHONE, 1)]:
        look(phone, size, scale)
        assert phone.page.evaluate(ILLEGIBLE) == []
    assert (phone.serious_faults(), phone.overflows()) == ([], [])


def test_an_owner_joins_a_network_at_the_second_try_and_is_led_there(system, live, open_page):
    system.at_home()
    system.routers[ODD.encode()] = Router("first down")
    as_service(live, system).come_up()
    phone = open_page(size=PHONE, script=NO_SETTLING + QUICK).own(live, "Wi-Fi")
    phone.shows("Joined to Home")
    phone.item(ODD).tap()
    phone.shows("comes back to Home and says why")
    password = phone.page.get_by_label("Password")
    password.fill("short")
    phone.tap("Join")
    phone.shows("8 to 63 characters")
    password.fill("second down")
    phone.tap("Show")
    check_fit(phone)
    phone.tap("Join")
    phone.shows(f"The table could not join {ODD}. The password is wrong.")
    check_fit(phone)

    phone.item(ODD).tap()
    password.fill("first down")
    with system.paused_at("Update2"):
        phone.tap("Join")
        phone.shows(f"Put this phone on {ODD}")
        check_fit(phone)
        phone.page.evaluate(STAY)
        phone.tap("Open the table there")
        there = phone.page.evaluate("went")
    assert there.endswith(f".local:{live.http.port}/")  # no login: anyone can claim that name
    phone.shows(f"Joined to {ODD}")
    phone.item("Home").tap()
    phone.tap("Forget", "Forget it")
    until(lambda: system.passwords == [(ODD.encode(), "first down")])


def test_the_panel_makes_the_tables_own_network_and_the_page_shows_it(system, live, open_page):
    system.enabled = False
    as_service(live, system).start()
    phone = open_page(size=PHONE, script=QUICK).own(live, "Wi-Fi")
    choose_on_panel(live, "Table settings")
    choose_on_panel(live, "Say the network")
    until(lambda: "Wi-Fi is switched off." in str(live.phone.events("said")))
    phone.tap("Switch Wi-Fi on")
    phone.shows("Not on Wi-Fi")
    choose_on_panel(live, "Table settings")
    choose_on_panel(live, "Use its own network")
    live.pins.press("up")
    phone.shows("On its own network")
    kept = json.loads((live.data_dir / "hotspot.json").read_text())
    phone.item(system.network).tap()
    phone.shows(f"password {kept['password']}2. Open {kept['address']}:{live.http.port}")
    widths = phone.page.locator(".codes img").evaluate_all(
        "(all) => all.map((c) => c.naturalWidth)"
    )
    assert [width > 0 for width in widths] == [True, True]
    check_fit(phone)


def test_an_owners_page_gives_the_date_as_it_opens_and_shuts_down(system, live, open_page):
    as_service(live, system).come_up()
    phone = open_page(size=PHONE, script=NO_SETTLING + QUICK, timezone_id="Pacific/Auckland")
    phone.pair(live)
    assert system.calls == []
    phone.own(live)
    until(lambda: system.zone == "Pacific/Auckland" or phone.page.wait_for_timeout(20))
    system.synchronized, system.zone = True, "Europe/London"
    phone.item("Wi-Fi").tap()
    phone.shows("Europe/London. The time comes from the internet.")
    phone.tap("Use this phone's time zone")
    phone.shows("Pacific/Auckland")

    phone.tap("Back")
    phone.item("Power").tap()
    phone.tap("Shut down", "Shut down now")
    until(lambda: ("PowerOff", False) in system.calls or phone.page.wait_for_timeout(20))
    until(lambda: "Wait half a minute" in str(live.phone.events("said")))
    live.process.terminate()
    phone.shows("s more.")
    check_fit(phone)
    phone.page.evaluate("real = Date.now; Date.now = () => real() + 30_000")
    expect(phone.page.get_by_role("heading", name="You can pull the plug")).to_be_visible()


def test_a_restart_and_a_move_expect_the_tables_silence(system, live, open_page):
    system.at_home()
    system.routers[b"Hall"] = Router(None)
    as_service(live, system).come_up()
    phone = open_page(size=PHONE, script=NO_SETTLING + QUICK).own(live, "Power")
    back = phone.page.get_by_role("heading", name="The table is back")
    phone.tap("Restart")
    expect(back).to_be_hidden()
    phone.tap("Restart now")
    phone.shows("Leave it plugged in.")
    live.kill()
    expect(phone.motor).to_have_text("No signal")
    expect(back).to_be_hidden()
    live.come_up()
    expect(back).to_be_visible()
    phone.has_the_table()

    phone.tap("Back")
    phone.item("Wi-Fi").tap()
    phone.item("Hall").tap()
    with system.paused_at("Update2"):
        phone.tap("Join")
        phone.shows("To stop the board, use the table's own stop button.")
        live.kill()
    expect(phone.motor).to_have_text("No signal")
    expect(phone.page.locator(".lost")).to_be_hidden()
    expect(phone.button("Open the table there")).to_be_in_viewport(ratio=1)


def test_a_date_that_is_offered_in_a_run_is_taken_after_it(system, live, open_page):
    as_service(live, system).start().pins.start_by_hand()
    phone = open_page(script="Date.now = () => Math.floor(4e12 + performance.now())")
    with phone.page.expect_response("**/console/date") as offered:
        phone.own(live)
    assert (offered.value.status, system.calls) == (403, [])
    phone.tap("STOP")
    until(lambda: system.calls or phone.page.wait_for_timeout(20))
    assert system.calls[0][1].startswith("hangtime-date@40000000")


def test_a_table_that_is_no_service_says_why_it_has_neither(live, open_page):
    phone = open_page(live.come_up().http.port, size=PHONE).own(live)
    for part in ("Wi-Fi", "Power"):
        phone.item(part).tap()
        phone.shows("This table was started by hand")
        phone.tap("Back")
