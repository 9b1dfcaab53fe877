"""Fouls, loose balls, players' numbers, corrections and the long play, by thumb."""

from playwright.sync_api import expect

from tests.page.games import commands, game, reads, run_the_board, send
from tests.rigs.browser import HOLD_BACK
from tests.rigs.waiting import until


def score(live, phone):
    send(live, "play", kind="run", ball_on=100)
    reads(phone, "Try Saints 5")


def test_a_foul_on_a_touchdown_is_asked_about_and_leaves_the_score(live, coach):
    score(live, coach)
    coach.tap("Penalty")
    coach.shows("On the play, or before the snap?")
    coach.tap("On the play", "Saints", "Confirm")
    expect(coach.named("Last play")).to_contain_text("marked off on the kickoff")
    assert game(live)["score"] == {"home": 0, "away": 6}


def test_a_foul_on_a_return_is_marked_off_from_its_spot(live, coach):
    coach.tap("Penalty", "On the play", "Colts, on the return")
    coach.tap_field(26)
    coach.tap("Confirm")
    reads(coach, "1st & 10 Colts 16")


def test_with_no_play_to_add_it_to_a_penalty_asks_nothing_first(live, coach):
    send(live, "correct", ball_on=40)
    reads(coach, "1st & 10 Colts 40")
    coach.tap("Penalty", "Defensive holding")
    reads(coach, "1st & 10 Colts 45")


def test_a_muffed_kick_is_reached_from_the_return_that_is_due(live, coach):
    send(live, "correct", phase="kickoff", possession="away")
    send(live, "begin", procedure="manual_kickoff", yards=2)
    until(lambda: live.phone.send("start")["ok"], poll_s=0.2)
    live.phone.wait_for_step("pivot")
    send(live, "next")
    run_the_board(live)
    coach.tap("Other result", "Kicking team recovered")
    coach.tap_field(70)
    coach.tap("Out of bounds", "Confirm")
    reads(coach, "1st & 10 Saints 30")
    assert game(live)["possession"] == "away"


def test_the_rare_ends_of_other_plays_are_behind_their_usual_ones(live, coach):
    send(live, "correct", ball_on=80)
    for taps in (
        ("Field goal", "Other result", "Blocked and kept"),
        ("Intercepted", "Other result", "Intercepted and fumbled back"),
    ):
        coach.tap(*taps)
        coach.tap_field(75)
        coach.tap("Out of bounds", "Confirm")
        expect(coach.page.locator(".situation")).to_contain_text("Saints 25")
        assert commands(live)[-1]["recovered"]
        send(live, "undo")
    score(live, coach)
    coach.tap("Other result", "Kick run back for two")
    until(lambda: game(live)["score"] == {"home": 2, "away": 6})


def test_the_catch_is_one_tap_and_may_be_left_out(live, coach):
    coach.tap("Enter a punt", "Return")
    coach.tap_field(70)
    coach.tap_field(60, which=1)
    coach.tap("Remove: Where it was caught")
    expect(coach.named("Where it was caught")).to_have_attribute("aria-valuetext", "Not given")
    coach.tap_field(77, which=1)
    coach.tap("Out of bounds", "Confirm")
    expect(coach.named("Last play")).to_contain_text("The kick goes 45. Return of 7.")


def test_the_remembered_passer_is_in_view_and_can_be_removed(live, coach):
    coach.tap("Incomplete", "8", "passer", "1", "8", "Confirm")
    reads(coach, "2nd & 10 Colts 32")
    coach.tap("Incomplete")
    expect(coach.button("Remove passer 18")).to_be_in_viewport(ratio=1)
    coach.tap("#8", "Confirm")
    reads(coach, "3rd & 10 Colts 32")
    coach.tap("Incomplete", "Remove passer 18", "Confirm")
    reads(coach, "4th & 10 Colts 32")
    numbers = [(each.get("passer"), each.get("receiver")) for each in commands(live)]
    assert numbers == [(18, 8), (18, 8), (None, None)]


def test_how_it_ended_is_sent_even_after_a_change_of_mind(live, coach):
    coach.tap("Run", "Out of bounds", "Out of bounds", "Details", "Tackled", "Confirm")
    until(lambda: commands(live))
    assert commands(live)[0]["end"] == "tackle"


def test_a_recovery_is_credited_and_a_declined_penalty_accepted(live, coach):
    send(live, "play", kind="run", yards=2, end="tackle")
    send(live, "roll", dice=[3, 3])
    send(live, "roll", dice=[1, 3])
    coach.tap("Credit the recovery", "5", "5", "Confirm")
    expect(coach.named("Last play")).to_contain_text("number 55")

    send(live, "correct", period=4, plays=11, score={"home": 0, "away": 3})
    send(live, "play", kind="pass", ball_on=100, flag="lineman")
    send(live, "roll", dice=[2, 2])
    reads(coach, "Try Colts 5")
    coach.tap("Accept the penalty")
    until(lambda: game(live)["score"] == {"home": 0, "away": 3})


def test_a_correction_shows_its_down_and_spot_first_and_no_stale_one(live, coach):
    send(live, "correct", down=3, to_go=4)
    reads(coach, "3rd & 4 Colts 32")
    preview = coach.page.locator(".preview")
    coach.tap("More", "Correct the game", "Spot", "+1")
    expect(preview).to_have_text("Third and 3, Colts on their own 33.")
    expect(preview).to_be_in_viewport(ratio=1)

    coach.page.evaluate(f"() => {{ {HOLD_BACK} held = []; }}")
    for count in (1, 2):
        coach.tap("+1")
        until(lambda: coach.page.evaluate("held.length") >= count, poll_s=0.05)  # noqa: B023
    expect(coach.button("Confirm")).to_be_disabled()
    coach.page.evaluate("held.reverse().forEach((send) => send()); held = null")
    send(live, "repeat")
    expect(preview).to_have_text("Third and 1, Colts on their own 35.")
    assert game(live)["ball_on"] == 32
    coach.tap("Confirm")
    reads(coach, "3rd & 1 Colts 35")

    coach.tap("More", "Correct the game", "Possession", "Saints")
    expect(preview).to_have_text("First and 10, Saints at the Colts 35.")
    assert game(live)["possession"] == "away"
    coach.tap("Confirm")
    reads(coach, "1st & 10 Colts 35")


def test_the_long_play_shows_the_gain_to_beat(live, coach, open_page):
    hall = open_page(path="/hall", size=(1024, 768))
    send(live, "correct", period=5, phase="scrimmage", possession="away", ball_on=30)
    for _ in range(8):
        send(live, "play", kind="incomplete")
    for page in (coach, hall):
        reads(page, "Long play Midfield")
        expect(page.page.locator(".to-gain")).to_have_count(0)
    send(live, "play", kind="run", yards=7, end="out_of_bounds")
    for page in (coach, hall):
        reads(page, "Long play · 7 to beat Midfield")
