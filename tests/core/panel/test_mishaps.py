"""The second tap, the press a moment late, and the interruption in the middle of an entry."""

import pytest

from tests.rigs.downs import NO_FUMBLE, call, game_on, run_is_over, situation


def adds_out_of_bounds(table):
    run_is_over(table)
    table.press(*["up"] * 7)
    table.press("next", seconds=0.7)
    table.press("next", "up", "next")
    table.throws = [3, 3, 2, 4]  # a lost fumble, if it were a tackle


def test_the_question_of_a_kick_at_goal_waits_for_the_kick():
    table = game_on(ball_on=70)
    table.choose("Field goal")
    table.wait(300)
    table.press("next")
    assert table.game["score"]["away"] == 3


def test_with_no_undo_to_close_it_it_lapses_in_the_end_and_the_table_says_the_down():
    table = game_on(ball_on=70, settings={"pins": {"undo": False}})
    table.choose("Field goal")
    table.heard()
    table.wait(179)
    assert table.heard() == ""
    table.wait(2)
    assert table.heard() == "First and 10, Colts at the Saints 30."


def runs_out_in(table, seconds):
    table.send("correct", period=2, clock={"remaining_ms": seconds * 1000})
    table.send("play", kind="run", yards=1, end="progress")
    table.heard()


def test_next_is_not_said_to_end_the_period_while_it_would_answer_a_question():
    table = game_on(ball_on=70)
    runs_out_in(table, 5)
    table.choose("Field goal")
    table.wait(6)
    assert table.heard().endswith("The clock has run out.")
    table.press("undo")
    assert table.heard().endswith("Next to finish the period.")


def test_a_next_just_after_the_clock_ran_out_does_not_end_the_half():
    table = game_on()
    runs_out_in(table, 5)
    table.wait(5.15)
    table.press("next")
    assert (table.game["period"], table.tones[-1]) == (2, "refused")
    table.wait(0.5)
    table.press("next")
    assert table.game["period"] == 3


@pytest.mark.parametrize("by", ["the panel", "a pause", "a phone"])
def test_a_timeout_keeps_the_details(by):
    table = game_on()
    adds_out_of_bounds(table)
    if by == "a phone":
        table.send("timeout", team="home")
    else:
        table.press("timeout", "up" if by == "the panel" else "timeout")
    assert "Anything else? That is all." in table.heard()
    table.press("next")
    assert situation(table) == ("away", 2, 3, 39)


def test_undo_in_a_detail_goes_back_to_the_list_and_keeps_the_others():
    table = game_on()
    adds_out_of_bounds(table)
    table.press("down")
    table.choose("Tackler's number")
    table.press("undo")
    assert table.heard().endswith("Anything else? Tackler's number.")
    table.choose("That is all")
    assert situation(table) == ("away", 2, 3, 39)


@pytest.mark.parametrize("key", ["up", "next"])
@pytest.mark.parametrize("late_s", [0.1, 1.8])
def test_a_key_meant_for_the_receivers_count_does_not_answer_for_the_throw(key, late_s):
    table = game_on()
    call(table, "down")
    table.run_by_hand("away")
    table.wait(4.4 + late_s)
    table.press(key)
    assert (table.step, table.tones[-1]) == ("throw", "refused")


def test_a_second_tap_does_not_complete_a_pass():
    table = game_on()
    call(table, "down")
    table.run_by_hand("away")
    table.press("next", "next")
    assert table.step == "throw"
    table.wait(0.3)
    table.heard()
    table.press("next")
    assert table.heard().startswith("Complete. Defense, pivot.")


@pytest.mark.parametrize("rules", ["mwefl", "vefn"])
def test_a_second_tap_does_not_answer_for_real_dice(rules):
    table = game_on(rules, real_dice=True)
    table.send("play", kind="run", yards=3)
    table.press("next")
    assert table.game["waiting"] == "roll"


def test_a_second_tap_does_not_make_a_kick_good():
    table = game_on(ball_on=70)
    table.press("up", "up", "next", "next")
    assert table.game["score"]["away"] == 0


def test_a_second_tap_on_the_call_leads_to_nothing_rash():
    table = game_on()
    call(table, "down")
    table.press("down")
    assert table.words[-1] == "Say that again"


def test_holding_next_on_a_punts_length_gives_its_other_endings():
    table = game_on()
    table.press("kickoff")
    table.wait(1)
    table.press("home")
    table.wait(1.5)
    table.press("next", seconds=0.7)
    assert (table.step, table.words[-1]) == ("distance", "Blocked")


def test_next_corrects_the_possession_to_the_other_team():
    table = game_on()
    table.choose("Correct the game")
    table.choose("Possession")
    table.press("next")
    assert situation(table) == ("home", 1, 10, 68)


def test_with_no_down_holding_stop_moves_the_spot_back_and_a_tap_does_not_move_it():
    table = game_on(settings={"pins": {"down": False}})
    table.send("begin", procedure="scrimmage", option="run")
    table.press("next", "next", "next")
    table.run_by_hand("home")
    table.press("next", "stop")
    table.press("stop", seconds=0.7)
    table.throws = [*NO_FUMBLE]
    table.press("next")
    assert situation(table) == ("away", 2, 11, 31)


def test_a_kick_with_real_dice_says_how_many_may_be_rolled():
    table = game_on("vefn", real_dice=True)
    table.press("kickoff")
    assert "Roll up to 14 dice for the kick. What is the total?" in table.heard()
