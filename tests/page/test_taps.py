"""How many times a finger must land."""

import pytest
from playwright.sync_api import expect

from tests.page.games import commands, game, play_a_run, reads, send
from tests.rigs.browser import COUNT_TAPS, PHONE
from tests.rigs.waiting import until


def taps_of(phone):
    """Since this was last asked."""
    return phone.page.evaluate("[taps, taps = 0][0]")


@pytest.mark.parametrize("rules", ["mwefl", "vefn"])
def test_a_run_with_its_runners_number_takes_four_from_the_stop(live, open_page, rules):
    live.start("--rules", rules)
    send(live, "new_game", home="Saints", away="Colts", receives="away", real_dice=True)
    send(live, "correct", phase="scrimmage", possession="away", ball_on=32)
    phone = open_page(size=PHONE, script=COUNT_TAPS).pair(live)
    for spot, keys, runner, taps in [(35, "28", 28, 4), (38, "33", 33, 4), (41, ["#28"], 28, 3)]:
        play_a_run(live)
        assert live.http.state()["run"], "the board could still run on"
        expect(phone.button("+1")).to_be_enabled()
        taps_of(phone)
        phone.tap_field(spot)
        phone.tap(*keys, "Confirm")
        phone.shows("Enter the dice for a fumble")
        assert taps_of(phone) == taps
        run = {"action": "play", "kind": "run", "ball_on": spot, "end": "tackle", "runner": runner}
        assert commands(live)[-1] == run

        phone.tap("No" if rules == "mwefl" else "No doubles")
        until(lambda: not game(live)["waiting"])
        assert taps_of(phone) == 1


def test_at_a_stop_one_stray_tap_ends_no_play_and_the_board_can_run_on(live, coach):
    play_a_run(live)
    expect(coach.button("+1")).to_be_enabled()
    expect(coach.button("Confirm")).to_be_disabled()
    expect(coach.button("Start")).to_be_enabled()
    coach.tap_field(43)
    coach.tap("Move on")
    live.phone.wait_for_step(None)
    coach.tap("Confirm")
    expect(coach.named("Last play")).to_contain_text("Gain of 11.")


def test_a_finger_lands_near_the_spot_and_slides_to_the_yard(live, coach):
    coach.tap("Run")
    expect(coach.button("+1")).to_be_enabled()
    coach.slide_on_field(40, by_px=40)
    expect(coach.page.locator(".reading")).to_have_text("Spot?Colts 44+12 yd")


@pytest.mark.parametrize(
    ("action", "rolls"),
    [
        ("field_goal", [("for the field goal", ["7"], {"total": 7})]),
        (
            "punt",
            [
                ("for the kick", ["40\N{EN DASH}49", "41"], {"total": 41}),
                ("for the return", ["11"], {"triple": False, "total": 11}),
            ],
        ),
    ],
)
def test_real_dice_say_what_they_are_for_and_need_no_confirm(live, open_page, action, rolls):
    live.start("--rules", "vefn")
    send(live, "new_game", home="Saints", away="Colts", receives="away", real_dice=True)
    send(live, "correct", phase="scrimmage", possession="away", ball_on=55)
    send(live, action)
    phone = open_page(size=PHONE).pair(live)
    for purpose, keys, _ in rolls:
        phone.shows(f"Enter the dice {purpose}")
        phone.tap(*keys)
    until(lambda: not game(live)["waiting"])
    assert commands(live)[1:] == [{"action": "roll", **fields} for *_, fields in rolls]
    reads(phone, "Kickoff Colts 35" if action == "field_goal" else "1st & 10 Saints 15")
