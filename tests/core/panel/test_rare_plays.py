"""Fouls, loose balls, players' numbers and corrections, entered by ear."""

import pytest

from tests.rigs.downs import NO_FUMBLE, game_on, pass_is_thrown, run_is_over, situation


def hold_next(table):
    table.press("next", seconds=0.7)


def last_result(table):
    return next(
        record.command for record in reversed(list(table.saved[-1].records())) if not record.follows
    )


def gains(table, yards):
    table.send("play", kind="run", yards=yards, end="out_of_bounds")


def returns_a_kickoff(table):
    table.send("correct", phase="kickoff", possession="home")
    table.press("kickoff")
    table.wait(1)
    table.press("home")
    table.wait(4.5)
    table.press("next")
    table.run_by_hand("home")


def test_a_penalty_asks_when_it_was_only_if_a_play_has_just_ended():
    table = game_on()
    table.choose("Penalty")
    assert table.words[-1] == "Delay of game."
    table.press("undo")
    gains(table, 16)
    table.choose("Penalty")
    assert "On the play, or before the snap? Next for on the play." in table.heard()


def test_a_foul_downfield():
    table = game_on()
    gains(table, 16)
    table.choose("Penalty")
    table.press("next", "next", "next", *["up"] * 12, "next")
    assert situation(table) == ("away", 1, 8, 34)


def test_a_foul_before_the_snap_leaves_the_last_play_alone():
    table = game_on()
    gains(table, 16)
    table.choose("Penalty")
    table.press("down", "next", "up")
    assert situation(table) == ("away", 1, 15, 43)


def test_a_penalty_in_place_of_a_result_is_not_put_on_the_play_before():
    table = game_on()
    gains(table, 16)
    run_is_over(table)
    assert {f["branch"] for f in table.state["actions"] if f["action"] == "penalty"} == {None}


def test_a_foul_reopens_a_game_that_has_just_ended():
    table = game_on()
    table.send("correct", period=4, plays=11, score={"home": 3})
    gains(table, 2)
    assert table.game["winner"] == "home"
    table.choose("Penalty")
    table.choose("Saints")
    table.press("next", "next")
    assert (table.game["winner"], situation(table)) == (None, ("away", 1, 3, 39))


def test_the_table_says_which_it_took_and_down_takes_the_other():
    table = game_on()
    table.send("play", kind="pass", ball_on=100, flag="lineman")
    table.send("roll", dice=[2, 2])
    assert "Defensive holding. The penalty is declined." in (heard := table.heard())
    assert "Down to accept." in heard
    table.press("down", "next")
    assert (table.game["score"]["away"], situation(table)) == (0, ("away", 1, 10, 37))


def test_a_tackled_returner_rolls_for_a_fumble():
    table = game_on()
    returns_a_kickoff(table)
    table.throws = [2, 2, 1, 3]
    table.press("next")
    assert situation(table) == ("home", 1, 10, 75)


def test_a_muffed_kick_is_found_under_anything_else():
    table = game_on()
    returns_a_kickoff(table)
    hold_next(table)
    table.choose("Kicking team recovered")
    table.throws = [*NO_FUMBLE]
    table.press("up", "next")
    assert situation(table) == ("home", 1, 10, 76)


def test_a_punt_out_of_bounds_has_its_length_and_no_fumble_roll():
    table = game_on()
    table.send("begin", procedure="punt", option="out_of_bounds")
    table.wait(1)
    table.press("home")
    table.wait(2)
    table.throws = [2, 2]
    table.press("down", "next")
    assert (table.throws, situation(table)) == ([2, 2], ("home", 1, 10, 27))
    assert "The kick goes 41." in table.heard()


def test_a_blocked_field_goal():
    table = game_on(ball_on=80)
    table.choose("Field goal blocked")
    table.throws = [*NO_FUMBLE]
    table.press("next", "up", "next")
    assert situation(table) == ("home", 1, 10, 21)


@pytest.mark.parametrize(("key", "points"), [("next", 0), ("up", 2)])
def test_an_intercepted_try_may_be_run_back(key, points):
    table = game_on()
    table.send("play", kind="run", ball_on=100)
    table.choose("Go for two")
    table.press("next", "next", "down")
    table.run_by_hand("away")
    table.press("next", "up", "next")
    table.run_by_hand("away")
    table.press(key)
    assert table.game["score"] == {"home": points, "away": 6}


def test_anything_else_stays_open_until_that_is_all():
    table = game_on()
    run_is_over(table)
    hold_next(table)
    table.press("next", "up", "next")
    table.wait(60)
    table.choose("Runner's number")
    table.press("up", "up", "next")
    assert table.game["down"] == 1
    assert table.words[-2:] == ["Anything else?", "That is all."]
    table.press("next")
    assert last_result(table).items() >= {"end": "out_of_bounds", "runner": 1}.items()


def test_the_passer_is_remembered_for_his_own_team_and_can_be_dropped():
    table = game_on()
    table.send("play", kind="incomplete", passer=12)
    pass_is_thrown(table)
    table.press("down", "next")
    assert last_result(table)["passer"] == 12
    table.wait(2)
    pass_is_thrown(table)
    table.press("down")
    hold_next(table)
    table.choose("Passer's number, 12")
    table.press("down", "next", "next")
    assert "passer" not in last_result(table)
    table.send("correct", possession="home")
    fields = [field for form in table.state["actions"] for field in form["fields"]]
    assert {field.get("default") for field in fields if field["name"] == "passer"} == {None}


def test_recent_players_come_first():
    table = game_on()
    for runner in (44, 21, 44, 30):
        table.send("play", kind="run", yards=10, end="progress", runner=runner)
    run_is_over(table)
    hold_next(table)
    table.choose("Runner's number")
    table.press("up", "up", "up")
    assert table.words[-4:] == ["30.", "44", "21", "0"]


def test_a_corrected_spot_is_told_with_its_down_as_it_is_dialed_and_read_back():
    table = game_on()
    table.send("correct", ball_on=36, down=3, to_go=4)
    table.choose("Correct the game")
    table.press("next", "up")
    assert table.words[-1] == "37. Third and 3, Colts on their own 37."
    assert situation(table) == ("away", 3, 4, 36)
    table.heard()
    table.press("next")
    assert table.heard().startswith("Corrected. Spot, from Colts 36 to Colts 37. Third and 3")
    table.press("undo")
    assert table.heard().startswith("Corrected. Spot, from Colts 36 to Colts 37. Taken back.")


@pytest.mark.parametrize("rules", ["mwefl", "vefn"])
def test_real_dice_with_no_fumble_take_one_press(rules):
    table = game_on(rules, real_dice=True)
    table.send("play", kind="run", yards=3)
    table.wait(1)
    table.press("next")
    assert situation(table) == ("away", 2, 7, 35)


def test_the_last_play_of_a_finished_game_still_takes_its_answers():
    table = game_on()
    table.send("correct", period=4, plays=11, score={"home": 3})
    table.send("interception", ball_on=40, flag="lineman")
    table.send("roll", dice=[1, 1])
    assert table.game["winner"] == "home"
    table.press("down", "next")
    assert (table.game["winner"], situation(table)) == (None, ("away", 1, 20, 22))
