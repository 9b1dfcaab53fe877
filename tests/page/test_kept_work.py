"""What the coach has begun is kept, and only for its own play."""

import pytest
from playwright.sync_api import expect

from tests.page.games import commands, game, play_a_run, reads, run_the_board, send
from tests.page.leagues import League
from tests.rigs.browser import NO_SETTLING, PHONE


@pytest.fixture
def phone(live, wifi, open_page):
    live.start()
    send(live, "new_game", home="Saints", away="Colts", receives="away", real_dice=True)
    send(live, "kickoff", ball_on=32)
    return open_page(wifi.port, size=PHONE, script=NO_SETTLING).pair(live)


def look_at_stats(phone, wifi, meanwhile):
    phone.tap("Stats", "Drives")
    meanwhile()
    phone.page.wait_for_timeout(100)
    phone.tap("Stats")


def reload(phone, wifi, meanwhile):
    phone.tap("Table")
    phone.page.get_by_role("link", name="Hall").tap()
    expect(phone.page.locator(".qr")).to_be_visible()
    meanwhile()
    phone.page.go_back()  # it is loaded afresh, and a second load would lose its notice
    how = phone.page.evaluate("performance.getEntriesByType('navigation')[0].type")
    assert how == "back_forward"
    phone.tap("Table")


def lose_the_link(phone, wifi, meanwhile):
    wifi.dead = True
    phone.shows("Lost the table")
    meanwhile()
    wifi.dead = False


def absences(usual):
    ways = (look_at_stats, reload, lose_the_link)
    marked = [pytest.param(way, marks=() if way in usual else pytest.mark.long) for way in ways]
    return pytest.mark.parametrize("absence", marked)


def half_fill(phone):
    expect(phone.button("+1")).to_be_enabled()
    phone.tap_field(39)
    phone.tap("2", "8", "Out of bounds")


@absences([look_at_stats, reload])
def test_a_half_filled_form_is_still_there(live, wifi, phone, absence):
    for begin in (lambda: phone.tap("Run"), lambda: play_a_run(live)):
        begin()
        half_fill(phone)
        absence(phone, wifi, lambda: None)
        phone.tap("Confirm")
        reads(phone, "2nd & 3 Colts 39")
        run = {"action": "play", "kind": "run", "ball_on": 39}
        assert commands(live) == [run | {"end": "out_of_bounds", "runner": 28}]
        send(live, "undo")


@absences([lose_the_link])
def test_it_does_not_come_back_for_the_next_play(live, wifi, phone, absence):
    phone.tap("Run")
    half_fill(phone)
    absence(phone, wifi, lambda: send(live, "play", kind="incomplete"))
    phone.shows("the entry that you had begun is gone")
    phone.tap("Run")
    expect(phone.slider).to_have_attribute("aria-valuetext", "Colts 32")
    expect(phone.button("runner")).to_be_visible()


@absences([reload])
def test_nor_for_the_same_down_played_again(live, wifi, phone, absence):
    play_a_run(live)
    half_fill(phone)
    absence(phone, wifi, lambda: (send(live, "cancel"), play_a_run(live)))
    phone.shows("the entry that you had begun is gone")
    expect(phone.slider).to_have_attribute("aria-valuetext", "Colts 32")


def test_a_penalty_tapped_too_soon_costs_neither_the_play_nor_its_form(live, phone):
    play_a_run(live)
    phone.tap("Move on")
    expect(phone.button("More")).to_be_enabled()
    half_fill(phone)
    phone.tap("Penalty")
    phone.shows("enter the play first")
    phone.tap("Defensive holding")
    phone.shows("This ends the play that is under way")
    phone.tap("Back", "Back", "Confirm")
    reads(phone, "2nd & 3 Colts 39")


def test_a_spot_at_one_stop_is_forgotten_when_the_board_runs_on(live, phone):
    play_a_run(live)
    half_fill(phone)
    run_the_board(live)
    expect(phone.slider).to_have_attribute("aria-valuetext", "Colts 32")


def test_a_confirm_that_is_lost_on_the_way_can_be_tapped_again_and_counts_once(live, wifi, phone):
    phone.tap("Run")
    half_fill(phone)
    phone.page.evaluate(
        """() => { const send = WebSocket.prototype.send;
          WebSocket.prototype.send = () => { WebSocket.prototype.send = send; }; }"""
    )
    phone.tap("Confirm")
    phone.shows("The table did not answer")
    phone.tap("Confirm")
    reads(phone, "2nd & 3 Colts 39")
    assert len(commands(live)) == 1
    expect(phone.page.locator(".notice")).to_be_empty()


def test_a_penalty_that_is_being_entered_outlasts_the_steps_of_its_down(live, phone):
    send(live, "begin", procedure="scrimmage")
    phone.shows("Offense")
    phone.tap("Penalty", "Before the snap")
    send(live, "next")
    phone.tap("Another penalty", "Defense")
    send(live, "next")
    expect(phone.page.locator(".step")).to_contain_text("Audibles")
    phone.tap("Confirm")
    reads(phone, "1st & 5 Colts 37")


def test_back_and_reload_keep_the_view(live, phone):
    League(live, "Winter", "mwefl", ["Saints", "Colts", "Bears"])
    page = phone.page

    def is_at(name):
        expect(phone.button(name)).to_be_visible()
        page.reload()
        expect(phone.button(name)).to_be_visible()

    phone.tap("More", "Correct the game", "Down", "Stats", "Box score")
    page.reload()
    expect(phone.named("Team totals")).to_be_visible()
    for name in ("Confirm", "Yards to go", "Free run", "Scrimmage"):
        page.go_back()
        is_at(name)
    page.go_forward()
    is_at("Free run")

    phone.tap("Back", "League", "Schedule")
    phone.named("Team").select_option("Bears")
    page.reload()
    expect(phone.named("Team")).to_have_value("Bears")
    page.go_back()
    is_at("Scrimmage")


def test_back_after_an_entry_does_not_lead_into_its_form(live, phone):
    phone.tap("More", "Correct the game", "Down", "+1", "Confirm")
    reads(phone, "2nd & 10 Colts 32")
    phone.tap("Stats")
    expect(phone.named("Play-by-play")).to_be_visible()
    phone.page.go_back()
    expect(phone.button("Scrimmage")).to_be_enabled()
    assert game(live)["down"] == 2
