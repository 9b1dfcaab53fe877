"""A game as the coaches meet it: what they press, and what they hear."""

import pytest

from tests.rigs.downs import NO_FUMBLE, call, game_on, pass_is_thrown, run_is_over, situation


def test_a_run_from_the_huddle_to_the_next_down():
    table = game_on()
    table.press("next")
    assert table.heard() == "Offense. 50 seconds."
    table.press("away")
    table.wait(0.5)
    table.press("home")
    assert table.heard().startswith("Offense set. Defense. 60 seconds. Defense set. Audibles.")
    table.press("next", "next")
    assert table.heard().endswith("Run. Saints switch.")
    table.run_by_hand("home")
    assert table.heard() == "Read and react, or next. If the play is over, dial the spot."
    table.press("up", seconds=0.7)
    assert table.heard() == "33, Colts side. Gain of 1. 37, Colts side. Gain of 5."
    table.throws = [*NO_FUMBLE]
    table.press("up", "up")
    table.heard()
    table.press("next")
    assert table.heard() == "Gain of 7. Second and 3. Next to begin the play."


@pytest.mark.parametrize(("rules", "presses"), [("mwefl", 2), ("vefn", 3)])
def test_once_the_board_stops_a_run_takes_at_most_three_presses(rules, presses):
    table = game_on(rules)
    call(table, "next") if rules == "mwefl" else table.press("next")
    table.run_by_hand("home")
    table.throws = [*NO_FUMBLE]
    table.press(*["next"] * presses)
    assert situation(table) == ("away", 2, 10, 32)


def test_a_game_starts_from_the_panel_and_tosses_its_own_coin(table):
    table.choose("New game")
    table.throws = [1]
    table.heard()
    table.press("down", "down")
    table.wait(0.5)
    assert table.heard().endswith(
        "New game. Heads. The toss goes to Home team. North end, Away team. Away team to kick off. "
        "Next to begin the play."
    )


def test_an_open_run_belongs_to_the_coach_whom_the_book_names():
    table = game_on()
    call(table, "next")
    table.wait(1)
    table.press("away")
    assert not table.motor_on
    table.press("home")
    table.wait(1)
    table.press("away")
    assert table.motor_on
    table.press("stop")
    assert not table.motor_on


def test_a_coach_cannot_say_set_for_the_other():
    table = game_on()
    table.press("next", "home")
    assert table.step == "offense"


def test_solitaire_needs_one_hand_switch():
    table = game_on(settings={"pins": {"away": False}}, solitaire=True)
    table.press("next")
    for _ in range(3):
        table.press("home")
        table.wait(0.6)
    table.press("down")
    table.run_by_hand("home")
    assert table.step == "receiver"


@pytest.mark.parametrize(("coin", "said"), [(1, "Shift left."), (2, "Shift right.")])
def test_in_vefn_solitaire_a_coin_shifts_the_defense(coin, said):
    table = game_on("vefn", solitaire=True)
    table.throws = [coin]
    table.press("next")
    assert table.heard().startswith(f"{said} Snap the ball.")


@pytest.mark.parametrize(("ball_on", "step"), [(89, "react"), (90, None)])
def test_there_is_no_read_and_react_inside_the_ten(ball_on, step):
    table = game_on(ball_on=ball_on)
    call(table, "next")
    table.run_by_hand("home")
    assert table.step == step


def test_an_onside_kick_is_offered_only_to_a_team_that_trails():
    table = game_on()
    table.send("correct", phase="kickoff")
    assert "trailing" in table.send("begin", procedure="onside")["error"]
    table.send("correct", score={"home": 7})
    table.choose("Onside kick")
    assert table.step == "scramble"


def test_a_missed_set_up_clock_offers_delay_of_game_and_imposes_nothing():
    table = game_on()
    table.press("next")
    table.wait(51)
    assert table.heard().endswith("Delay of game, offense? Up for the penalty.")
    assert situation(table) == ("away", 1, 10, 32)
    table.press("up", "next")
    assert situation(table) == ("away", 1, 15, 27)
    assert table.step is None


def test_a_timeout_freezes_the_clocks_then_asks_whose():
    table = game_on()
    run_is_over(table)
    table.throws = [*NO_FUMBLE]
    table.press("next", "next")
    table.heard()
    table.press("timeout")
    assert table.heard() == "Timeout? Up for home team. Down for away team."
    frozen = table.timer, table.game["clock"]
    table.wait(5)
    assert (table.timer, table.game["clock"]) == frozen
    table.press("down")
    assert table.heard() == "Timeout, Colts. 2 remaining."
    assert table.game["timeouts"] == {"home": 3, "away": 2}


def test_the_last_play_of_a_half_is_called():
    table = game_on()
    table.send("correct", period=2, plays=10)
    assert "Last play" not in table.heard()
    table.send("play", kind="incomplete")
    assert table.heard().endswith("at the 32. Last play of the half.")


def test_the_spot_stops_at_the_goal_line():
    table = game_on(ball_on=98)
    run_is_over(table)
    table.press("up", "up", "up", "up", "next")
    assert "Gain of 2. Touchdown, Colts! Extra point, or go for two." in table.heard()
    table.press("next")
    table.wait(1)
    table.press("next")
    assert table.heard().endswith("Colts 7, Saints 0. Colts to kick off.")


def test_a_two_point_try_is_played_like_any_down():
    table = game_on()
    table.send("play", kind="run", ball_on=100)
    table.choose("Go for two")
    table.press("next", "next", "next", "next")
    table.run_by_hand("home")
    assert table.heard().endswith("Is it good? Next for yes. Down for no.")
    table.press("up")
    assert table.game["score"] == {"home": 0, "away": 8}


def test_holding_next_adds_a_flag_to_an_incompletion():
    table = game_on()
    pass_is_thrown(table)
    table.press("down")
    assert table.heard().endswith("Incomplete. Next to confirm. Hold next for anything else.")
    table.press("next", seconds=0.8)
    assert table.heard() == "Anything else? Flag."
    table.throws = [2, 2]
    table.press("next", "up")
    assert table.heard().endswith("Anything else? That is all.")
    table.press("next")
    assert "Defensive holding. 5 yards." in table.heard()
    assert situation(table) == ("away", 1, 10, 37)
    table.press("down", "next")
    assert table.heard().startswith("Decline the penalty The penalty is declined.")
    assert situation(table) == ("away", 2, 10, 32)


def test_a_punts_length_is_not_asked_twice():
    table = game_on()
    table.choose("Punt")
    table.wait(1)
    table.press("home")
    table.wait(1.5)
    table.press("next")
    table.wait(0.5)
    table.press("home")
    table.wait(2.5)
    table.press("next")
    table.run_by_hand("away")
    assert "Spot? 28, Saints side." in table.heard()
    table.throws = [*NO_FUMBLE]
    table.press("up", "next")
    assert table.heard().startswith(
        "29, Saints side. Return of 1. "
        "The kick goes 40. Return of 1. First and 10, Saints on their own 29."
    )


def test_of_real_dice_only_what_matters_is_asked():
    table = game_on(real_dice=True)
    run_is_over(table)
    table.press("next")
    table.wait(0.5)
    assert table.heard().endswith("Roll 2 dice for a fumble. Doubles? Next for no. Up for yes.")
    table.press("up")
    assert "Fumble! Roll 2 dice for the recovery. Is the total even?" in table.heard()
    table.press("up")
    assert situation(table) == ("home", 1, 10, 68)


def test_the_kickoff_button_kicks_by_dice_where_the_book_does():
    table = game_on("vefn")
    table.send("correct", phase="kickoff", possession="home", ball_on=35)
    table.press("kickoff")
    assert "How many dice? 14." in table.heard()
    table.throws = [4] * 14 + [1, 2, 3]
    table.wait(1)
    table.press("next")
    assert table.heard() == "The kick goes 56. Return of 6. First and 10, Colts on their own 15."


def test_undo_takes_back_a_result_with_its_dice_and_names_it():
    table = game_on()
    run_is_over(table)
    table.throws = [3, 3, 1, 3]
    table.press("up", "next")
    assert situation(table) == ("home", 1, 10, 67)
    table.heard()
    table.press("undo")
    assert table.heard().startswith("Gain of 1. Taken back. First and 10, Colts on their own 32.")
    table.choose("Redo. Gain of 1.")
    assert situation(table) == ("home", 1, 10, 67)
    assert not table.motor_on


def test_undo_backs_out_of_a_play_begun_by_mistake_then_goes_on_into_the_game():
    table = game_on()
    table.send("play", kind="incomplete")
    table.press("next", "undo")
    assert (table.step, table.game["down"]) == (None, 2)
    table.press("undo")
    assert table.game["down"] == 1


def test_a_questions_keys_are_told_twice_and_then_only_when_asked_for():
    table, told = game_on(), []
    for _ in range(3):
        pass_is_thrown(table)
        table.wait(15)
        told.append(table.heard().endswith("Up for intercepted."))
        table.send("cancel")
        table.wait(2)
    assert told == [True, True, False]
    pass_is_thrown(table)
    table.send("repeat")
    assert "Next for complete" in table.heard()


def test_the_menu_begins_with_the_kicks_and_ends_with_nothing_rash():
    table = game_on(ball_on=70)
    table.press("up", "up", "down", "down")
    assert table.words == ["Punt", "Field goal", "Punt", "Say that again"]


def test_a_new_game_puts_the_old_one_away_and_the_panel_can_go_back_to_it():
    table = game_on()
    old = table.game
    table.send("new_game", home="Jets", away="Bears")
    table.send("toss")
    table.wait(1)
    table.choose("Go on with a game")
    table.press("up")
    assert table.game == old


def test_when_both_set_up_clocks_run_out_the_offense_is_offered_first():
    table = game_on()
    table.press("next")
    table.wait(61)
    assert table.heard().endswith("offense? Delay of game, defense? Up for the penalty.")
    table.press("up", "next")
    assert situation(table) == ("away", 1, 15, 27)


def test_a_timeout_keeps_the_spot_that_was_being_dialed():
    table = game_on()
    run_is_over(table)
    table.throws = [*NO_FUMBLE]
    table.press("up", "up", "timeout", "up", "next")
    assert situation(table) == ("away", 2, 8, 34)


def test_a_team_with_no_timeout_left_is_told_so():
    table = game_on()
    table.send("correct", timeouts={"home": 0})
    table.press("timeout", "up")
    assert table.heard().endswith("0 remaining.")


def test_a_two_point_pass_that_falls_incomplete_is_no_good_unasked():
    table = game_on()
    table.send("play", kind="run", ball_on=100)
    table.choose("Go for two")
    table.press("next", "next", "next", "down")
    table.run_by_hand("away")
    table.press("down")
    assert table.heard().endswith("The try is no good. Colts 6, Saints 0. Colts to kick off.")


def test_with_no_up_or_down_stop_moves_the_spot_both_ways():
    table = game_on(settings={"pins": {"up": False, "down": False}})
    table.send("begin", procedure="scrimmage")
    table.press("next", "next", "next")
    table.send("answer", option="run")
    table.run_by_hand("home")
    table.press("next")
    table.wait(2)
    table.heard()
    table.press("stop")
    table.press("stop", seconds=1.3)
    assert table.heard() == "33, Colts side. Gain of 1. 32, Colts side. 31, Colts side. Loss of 1."


@pytest.mark.parametrize(
    ("action", "fields"),
    [("timeout", {"team": "home"}), ("undo", {}), ("play", {"kind": "incomplete"}), ("cancel", {})],
)
def test_a_set_that_comes_just_after_its_step_was_abandoned_starts_nothing(action, fields):
    table = game_on()
    table.press("next")
    table.wait(20)
    table.send(action, **fields)
    table.wait(1.8)
    table.press("away")
    assert (table.step, table.edges_us) == (None, [])


def test_a_timed_run_that_was_readied_does_not_outlast_the_situation():
    table = game_on()
    table.send("ready", seconds=5)
    table.send("play", kind="incomplete")
    assert table.state["run"] is None
