"""One grammar for the buttons: what each key means, and how early it may be pressed."""

import pytest

from hangtime.voice.sounds import RATE, Sounds
from tests.rigs.downs import NO_FUMBLE, call, game_on, pass_is_thrown, run_is_over, situation


def drops_back(table):
    call(table, "down")
    table.run_by_hand("away")


def menu_of(table, places):
    table.heard()
    table.press(*["up"] * places)
    listed = list(table.words)
    table.press("undo")
    return listed


# Keys


def test_next_alone_plays_the_usual_down():
    table = game_on()
    table.press(*["next"] * 5)
    assert table.step == "run"


@pytest.mark.parametrize("step", ["receiver", "throw", "catch"])
def test_down_is_an_incompletion_all_through_a_pass(step):
    table = game_on()
    drops_back(table)
    while table.step != step:
        table.press("away")
    table.press("down", "next")
    assert table.game["last_play"]["text"] == "Incomplete."


@pytest.mark.parametrize(("key", "step"), [("next", "after_catch"), ("up", "give_chase")])
def test_a_throw_is_answered_without_waiting_for_the_question(key, step):
    table = game_on()
    pass_is_thrown(table)
    table.press(key)
    assert table.step == step


def test_a_phone_may_answer_early_too_and_keeps_every_step():
    table = game_on()
    pass_is_thrown(table)
    assert table.send("answer", option="complete")["ok"]
    assert table.step == "close_in"


@pytest.mark.parametrize(("key", "step"), [("down", "drop"), ("up", "mesh"), ("next", "call")])
def test_the_call_may_be_made_at_the_audibles_where_next_is_still_a_set(key, step):
    table = game_on()
    table.press("next", "next", "next", key)
    assert table.step == step


def test_a_sack_that_is_pressed_a_moment_late_is_no_interception():
    table = game_on()
    drops_back(table)
    table.wait(4.5)
    assert table.step == "throw"
    table.press("up")
    assert (table.step, table.tones[-1]) == ("throw", "refused")


def test_an_answer_whose_question_goes_while_the_key_is_down_is_refused_aloud():
    table = game_on()
    drops_back(table)
    table.wait(4.2)
    table.press("up", seconds=0.4)
    assert (table.step, table.tones[-1]) == ("throw", "refused")


def test_holding_up_at_a_question_opens_the_menu():
    table = game_on()
    table.press("next", "next", "next")
    table.press("up", seconds=0.7)
    assert table.step == "audibles"
    table.choose("Penalty")
    table.press("up", "next", "up")
    assert situation(table) == ("away", 1, 15, 27)


def test_a_missed_clock_keeps_up_for_the_penalty_at_the_audibles():
    table = game_on()
    table.press("next")
    table.wait(61)
    table.press("up")
    assert (table.step, table.words[-1]) == ("audibles", "Delay of game, offense")


def test_no_words_cover_a_number_of_a_five_second_count():
    table, sounds = game_on(), Sounds()
    table.press("next", "next", "next")
    table.heard()
    table.press("next")
    said = [table.heard()]
    table.press("up")
    table.heard()
    table.run_by_hand("away")
    said.append(table.heard())
    table.press("down")
    said.append(table.heard())
    assert said == ["Call it.", "Declare it.", "Receiver?"]
    assert max(len(sounds.speech(text)) for text in said) < RATE


# Sets


@pytest.mark.parametrize("hands", [("away", "home"), ("home", "away")])
def test_sets_count_in_either_order(hands):
    table = game_on()
    table.press("next", *hands)
    assert (table.step, table.edges_us) == ("audibles", [])


def test_a_defense_that_was_set_first_is_not_timed_when_the_offense_runs_out():
    table = game_on()
    table.press("next", "home")
    table.wait(65)
    assert table.step == "audibles"
    assert [f["label"] for f in table.state["actions"] if f["due"]] == ["Delay of game, offense"]


def test_an_early_set_is_taken_back_with_undo_and_is_not_kept_for_the_next_play():
    table = game_on()
    table.press("next", "home", "away", "undo")
    assert table.step == "defense"
    table.press("undo", "away")
    assert table.step == "defense"


def test_the_coach_who_pivots_alone_starts_the_run_with_no_set_and_the_other_cannot():
    table = game_on()
    pass_is_thrown(table)
    runs = len(table.edges_us)
    table.press("next", "home")
    table.wait(1)
    table.press("away")
    assert len(table.edges_us) == runs
    table.press("home")
    assert table.motor_on


@pytest.mark.parametrize("unwired", ["away", "next"])
def test_that_pivot_keeps_its_set_if_a_switch_could_be_meant_otherwise(unwired):
    table = game_on(settings={"pins": {unwired: False}})
    table.send("begin", procedure="scrimmage", option="pass")
    for _ in range(3):
        table.send("next")
    table.wait(1)
    table.send("start")
    table.send("stop")
    table.send("next")
    table.send("next")
    table.wait(1)
    table.press("home" if unwired == "next" else "next")
    assert table.step == "close_in"


# The spot


@pytest.mark.parametrize(
    ("ball_on", "key", "said"),
    [
        (32, "down", "31, Colts side. Loss of 1."),
        (49, "up", "50. Gain of 1."),
        (50, "up", "49, Saints side. Gain of 1."),
        (1, "down", "In the end zone"),
    ],
)
def test_dialing_ends_the_run_at_once_and_says_the_side_and_the_gain(ball_on, key, said):
    table = game_on(ball_on=ball_on)
    call(table, "next")
    table.run_by_hand("home")
    table.heard()
    table.press(key)
    assert (table.step, table.heard()) == (None, said)


def test_undo_goes_back_from_a_dial_that_was_begun_too_soon():
    table = game_on()
    call(table, "next")
    table.run_by_hand("home")
    table.press("up", "undo")
    assert table.step == "react"


# The menu


def test_the_menu_keeps_its_places_whatever_the_down():
    table = game_on()
    same = ["Penalty", "Correct the game", "Too close to call", "Free run"]
    assert menu_of(table, 6) == ["Punt", "Field goal. Not now.", *same]
    table.send("play", kind="incomplete", flag="lineman")
    table.send("roll", dice=[2, 2])
    table.send("correct", timeouts={"home": 0, "away": 0})
    assert menu_of(table, 6) == ["Punt", "Field goal. Not now.", *same]
    table.send("play", kind="run", ball_on=80, end="progress")
    assert menu_of(table, 6) == ["Punt", "Field goal", *same]
    table.send("play", kind="run", ball_on=100)
    assert menu_of(table, 6) == ["Go for two", "Extra point", *same]
    table.send("extra_point", good=True)
    assert menu_of(table, 6) == ["Manual kickoff", "Onside kick. Not now.", *same]


def test_a_kick_that_only_keeps_its_place_is_refused():
    table = game_on()
    table.press("up", "up", "next")
    assert (table.tones[-1], table.game["plays"]) == ("refused", 0)


@pytest.mark.parametrize(("rules", "heard"), [("mwefl", "Punt rush."), ("vefn", "How many dice?")])
def test_between_downs_the_kickoff_button_is_for_a_punt(rules, heard):
    table = game_on(rules)
    table.press("kickoff")
    assert heard in table.heard()


def test_the_kickoff_button_does_not_throw_away_a_down_that_has_been_run():
    table = game_on()
    run_is_over(table)
    table.throws = [*NO_FUMBLE]
    table.press("up", "kickoff", "next")
    assert situation(table) == ("away", 2, 9, 33)


# VEFN's stops


def stops_of(table, runs):
    table.heard()
    for _ in range(runs):
        table.run_by_hand("home")
    return [text for text in table.words if text.endswith("stop.") or "stop. " in text]


def test_a_vefn_run_has_two_stops_and_is_not_asked_what_it_was():
    table = game_on("vefn")
    table.press("next", "next")
    assert stops_of(table, 3) == ["First stop.", "Second stop. Run on only after a handoff."]
    assert "Spot? 32" in table.heard()


def test_a_vefn_pass_has_three_stops_then_the_run_to_the_ball_and_the_catch():
    table = game_on("vefn")
    table.press("next", "down")
    assert stops_of(table, 4)[2].startswith("Third stop. Throw")
    table.throws = [*NO_FUMBLE]
    table.press("next", "up", "next")
    assert table.saved[-1].record(-2).command["kind"] == "pass"


@pytest.mark.parametrize(
    ("keys", "kind"), [(["up", "down"], "sack"), (["down", "up"], "run")], ids=["sack", "scramble"]
)
def test_a_vefn_pass_may_become_something_else_at_a_stop(keys, kind):
    table = game_on("vefn")
    table.press("next", "down")
    table.run_by_hand("home")
    table.throws = [*NO_FUMBLE]
    table.press(*keys, "next")
    assert table.saved[-1].record(-2).command["kind"] == kind


def test_a_fourth_answer_comes_first_when_up_is_held():
    table = game_on("vefn")
    table.press("next", "down")
    table.run_by_hand("home")
    table.press("up", seconds=0.7)
    table.press("next", "next")
    assert table.game["last_play"]["text"] == "Thrown away."


def test_a_vefn_call_is_no_snap():
    table = game_on("vefn")
    table.send("play", kind="incomplete")
    table.press("next", "down")
    assert "On the play" in [form["branch"] for form in table.state["actions"]]
