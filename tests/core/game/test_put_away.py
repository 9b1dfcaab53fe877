"""What becomes of a game, and of its clock, when it is put away or the power fails."""

import pytest

from tests.rigs.clock_table import ClockTable
from tests.rigs.downs import game_on


def finished():
    table = game_on()
    table.send("correct", score={"home": 7}, phase="final")
    return table


def stored(table):
    """The game as the journal last had it."""
    return table.saved[-1]


def powered_on(match):
    table = ClockTable()
    table.core.loaded(match, True, table.now_ms)
    table.wait(1)
    return table


def form(table, action):
    return next(each for each in table.state["actions"] if each["action"] == action)


def running_for(seconds):
    table = game_on()
    table.send("play", kind="incomplete")
    table.wait(seconds)
    assert table.game["clock"]["ends_at_ms"]
    return table


def left_ms(table):
    return table.game["clock"]["remaining_ms"]


def test_a_finished_game_stays_put_away_at_power_on_and_a_stray_undo_changes_nothing():
    last_week = finished()
    table = powered_on(stored(last_week))
    table.press("undo")
    assert table.send("undo")["code"] == "not_now"
    assert (table.game, table.saved) == (None, [])
    assert form(table, "new_game")["fields"][0]["default"] == last_week.game["teams"]["home"]


def test_a_finished_game_is_reopened_by_choosing_it():
    table = powered_on(stored(finished()))
    (label,) = form(table, "open_game")["fields"][0]["labels"]
    assert label.startswith("Final score")
    table.choose("Go on with a game")
    assert table.game is None
    table.press("up")
    table.wait(1)
    assert table.words[-1] == f"{label}."
    assert table.send("undo")["ok"]
    assert table.game["winner"] is None


def test_a_finished_game_that_is_left_for_ten_minutes_is_put_away():
    table = finished()
    table.wait(599)
    assert table.game["winner"] == "home"
    table.wait(2)
    assert table.game is None
    assert "open_game" in table.actions
    table.send("new_game", home="Bears", away="Lions")
    assert "open_game" not in table.actions


def test_an_unfinished_game_stays_on_however_long_it_is_left():
    table = game_on()
    table.wait(601)
    assert table.game


@pytest.mark.parametrize("paused", [True, False])
def test_a_clock_gains_no_time_when_its_game_is_put_away(paused):
    table = running_for(61.5)
    if paused:
        table.send("pause")
    before_ms, game_id = left_ms(table), table.game["id"]
    table.send("close_game")
    assert stored(table).game.clock_ms == before_ms
    table.send("open_game", game=game_id)
    assert left_ms(table) == before_ms


def test_a_paused_clock_is_stored_before_the_reply():
    table = running_for(61.5)
    assert table.send("pause")["saved"]
    assert left_ms(powered_on(stored(table))) == left_ms(table)


def test_a_clock_that_the_timeout_button_paused_is_stored():
    table = running_for(61.5)
    table.press("timeout")
    assert left_ms(powered_on(stored(table))) == left_ms(table)


def test_a_running_clock_is_never_stored_more_than_5_s_behind_and_that_changes_no_rev():
    table = running_for(1)
    rev = table.state["rev"]
    for _ in range(100):
        table.wait(0.3)
        assert 0 <= stored(table).game.clock_ms - left_ms(table) < 4500
    assert table.state["rev"] == rev


def test_storing_the_clock_leaves_an_open_menu_alone():
    table = running_for(1)
    table.press("up")
    first = table.words[-1]
    table.wait(5)
    table.press("up")
    assert table.words[-1] != first


def test_correcting_the_clock_starts_from_the_time_that_it_shows():
    table = running_for(61.5)
    fields = [each["fields"][0] for each in table.state["actions"] if each["action"] == "correct"]
    assert {f["name"]: f["default"] for f in fields}["clock.remaining_ms"] == left_ms(table)


def test_practice_runs_do_not_keep_a_finished_game_on():
    table = finished()
    for _ in range(3):
        table.wait(250)
        table.run_by_hand()
    assert table.game is None


def test_it_is_not_put_away_under_an_open_menu():
    table = finished()
    table.wait(598)
    table.press("up")
    table.wait(5)
    assert table.game
    table.wait(5)
    assert table.game is None
