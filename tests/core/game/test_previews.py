"""A correction can be previewed, which changes nothing."""

import pytest

from tests.rigs.downs import game_on


@pytest.fixture
def table():
    table = game_on()
    table.send("correct", phase="scrimmage", possession="home", ball_on=36, down=3, to_go=4)
    table.wait(1)
    table.heard()
    return table


@pytest.mark.parametrize(
    ("told", "then"),
    [
        ({"spot": 37}, "Third and 3, {home} on their own 37."),
        ({"possession": "away"}, "First and 10, {away} at the {home} 36."),
        ({"score": {"away": 7}}, "{away} 7, {home} 0. Third and 4, {home} on their own 36."),
        ({"phase": "final"}, "Final score, {home} 0, {away} 0."),
    ],
)
def test_a_preview_says_where_the_game_would_stand(table, told, then):
    before = table.state["rev"], table.game, len(table.saved)
    reply = table.send("correct", preview=True, **told)
    assert (reply["ok"], reply["preview"]) == (True, then.format(**table.game["teams"]))
    assert (table.state["rev"], table.game, len(table.saved)) == before
    assert table.heard() == ""


def test_a_preview_is_refused_as_the_correction_would_be(table):
    refused = table.send("correct", timeouts={"home": 9})
    assert table.send("correct", timeouts={"home": 9}, preview=True)["error"] == refused["error"]


def test_the_correction_may_follow_its_preview_under_the_same_id(table):
    table.send("correct", spot=37, id="1", preview=True)
    table.send("correct", spot=37, id="1")
    assert table.game["ball_on"] == 37


def test_no_other_command_is_obeyed_as_a_preview(table):
    assert table.send("play", kind="incomplete", preview=True)["code"] == "not_now"
    assert table.game["down"] == 3
