"""An error is in view, is true, and is in a coach's words."""

import pytest
from playwright.sync_api import expect

from tests.page.games import commands, send
from tests.rigs.browser import HOLD_BACK, NO_SETTLING
from tests.rigs.waiting import until

# Each command is changed on its way, as if the page and the table were at odds.
TAMPER = """([was, now]) => {
  const encode = JSON.stringify;
  JSON.stringify = (value, ...how) =>
    value?.action ? encode(value, ...how).replace(was, now) : encode(value, ...how);
}"""


def says(phone, words):
    notice = phone.page.locator(".notice")
    expect(notice).to_have_text(words)
    expect(notice).to_be_in_viewport(ratio=1)


def hold_back(phone):
    phone.page.evaluate(f"() => {{ {HOLD_BACK} held = []; }}")


def let_through(phone):
    phone.page.evaluate("held.forEach((send) => send()); held = null")


def test_a_form_that_lacks_an_answer_or_has_a_wrong_one_is_not_sent(live, coach):
    send(live, "correct", ball_on=80)
    coach.tap("Field goal")
    coach.page.get_by_role("form").evaluate("(form) => form.requestSubmit()")
    coach.tap("Back", "Run", "Details")
    coach.named("Runner's number").fill("280")
    coach.named("Runner's number").press("Enter")
    problem = coach.page.get_by_text("“Runner's number” needs a whole number from 0 to 99.")
    expect(problem).to_be_in_viewport(ratio=1)
    expect(coach.button("Confirm")).to_be_disabled()
    coach.tap("Back", "More", "New game")
    coach.named("Home team").fill("  ")
    coach.named("Home team").press("Enter")
    coach.shows("“Home team” needs 1 to 40 letters.")
    assert [reply for reply in live.phone.messages["reply"] if "page-" in str(reply["id"])] == []


@pytest.mark.parametrize(
    ("taps", "was", "now", "words"),
    [
        (["Field goal", "Yes"], '"good":true,', "", "“Is it good?” needs an answer."),
        (["Sack", "Confirm"], '"ball_on":80', '"ball_on":90', "A sack can't gain."),
        (
            ["Incomplete", "Confirm"],
            '"play"',
            '"roll"',
            "“Incomplete” was not recorded. Check it, and try again.",
        ),
        (
            ["Scrimmage"],
            '"next"',
            '"cancel"',
            "“Scrimmage” can't be done now. Look at the scoreboard.",
        ),
    ],
)
def test_a_refusal_uses_the_forms_own_labels(live, coach, taps, was, now, words):
    send(live, "correct", ball_on=80)
    coach.shows("Saints 20")
    coach.page.evaluate(TAMPER, [was, now])
    coach.tap(*taps)
    says(coach, words)


def test_a_refused_form_stays_open_to_be_put_right(live, coach):
    coach.page.set_viewport_size({"width": 320, "height": 454})
    coach.tap("More", "New game")
    coach.named("Home team").fill("Colts")
    coach.tap("Confirm")
    says(coach, "“Home team” and “Away team” have the same name. Give each its own.")
    coach.named("Home team").fill("Bears")
    coach.tap("Confirm")
    expect(coach.named("home team")).to_contain_text("Bears")
    expect(coach.page.locator(".notice")).to_be_empty()


def test_a_countdown_that_was_first_is_not_blamed_on_another_phone(live, open_page):
    phone = open_page(live.start().http.port, script=NO_SETTLING).pair(live)
    hold_back(phone)
    send(live, "countdown", seconds=2)
    phone.tap("Set")
    until(lambda: live.phone.state["timer"] is None)
    let_through(phone)
    says(phone, "The countdown ran out just before your tap, so the tap did nothing.")


def test_the_coachs_own_undo_closes_a_form_and_blames_nobody(live, coach):
    coach.tap("Run", "+1")
    coach.page.get_by_role("button", name="Undo").tap()
    expect(coach.button("Kickoff")).to_be_enabled()
    expect(coach.page.locator("body")).not_to_contain_text("another phone")


def test_the_coachs_own_second_tap_blames_nobody(live, coach):
    send(live, "begin", procedure="scrimmage")
    expect(coach.button("Set")).to_be_enabled()
    hold_back(coach)
    coach.tap("Set", "Set")
    let_through(coach)
    until(lambda: any(reply.get("code") == "old_rev" for reply in live.phone.messages["reply"]))
    send(live, "next")
    expect(coach.page.locator(".step")).to_contain_text("Audibles")
    assert coach.page.locator(".notice").text_content() == ""
    assert commands(live) == []
