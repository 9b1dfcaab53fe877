"""An illegal command is refused with the rule and what would be accepted."""

import pytest

from hangtime.core.base.forms import Refusal
from tests.core.referee.sheet import Sheet

RUN = {"kind": "run", "yards": 1}


def possible(reason):
    return set(reason.partition("Possible now: ")[2].rstrip(".").split(", "))


def test_each_phase_takes_only_its_own_results(vefn):
    always = {"penalty", "correct"}
    assert possible(vefn.refuses("play", **RUN)) == {"kickoff", "onside", "answer", *always}
    downs = {"play", "interception", "punt", "field_goal"}
    assert possible(vefn.at(70).refuses("extra_point")) == downs | always
    assert possible(vefn.gain(30).refuses("kickoff")) == {"extra_point", "two_point", *always}


@pytest.mark.parametrize(
    ("action", "told"),
    [("play", RUN), ("toss", {}), ("answer", {"ball_on": 5}), ("timeout", {"team": "home"})],
)
def test_nothing_else_is_entered_while_dice_are_due(game, action, told):
    reason = game.at(30).play(**RUN).refuses(action, **told)
    assert "waiting for the roll" in reason
    assert possible(reason) == {"roll", "correct"}


@pytest.mark.parametrize("action", ["roll", "toss", "answer"])
def test_dice_that_are_not_due_are_refused(game, action):
    assert f"No {action} is due" in game.at(30).refuses(action)


def test_a_finished_game_takes_only_corrections(game):
    assert possible(game.correct(phase="final").refuses("kickoff")) == {"correct"}


@pytest.mark.parametrize(
    ("action", "told", "reason"),
    [
        ("play", {"kind": "run"}, "needs yards"),
        ("play", {"kind": "lateral", "yards": 1}, "kind can't be"),
        ("play", {"kind": "run", "yards": 2.5}, "whole number"),
        ("play", {"kind": "run", "yards": True}, "whole number"),
        ("play", {"kind": "run", "ball_on": 101}, "0 to 100"),
        ("play", {"kind": "run", "ball_on": -1}, "0 to 100"),
        ("play", {**RUN, "runner": 100}, "0 to 99"),
        ("play", {**RUN, "yeards": 1}, "yards"),
        ("play", {"kind": "sack", "yards": 1}, "negative"),
        ("play", {"kind": "kneel", "yards": 1}, "negative"),
        ("play", {"kind": "incomplete", "yards": 5}, "gains nothing"),
        ("play", {"kind": "pass", "flag": "lineman"}, "needs yards"),
        ("play", {**RUN, "flag": "lineman"}, "a pass or a punt"),
        ("play", {"kind": "kneel", "flag": "lineman"}, "a pass or a punt"),
        ("interception", {}, "needs yards"),
        ("interception", {"return_yards": 4}, "needs yards"),
        ("punt", {}, "needs the ball_on"),
        ("punt", {"return_yards": 4}, "needs the ball_on"),
        ("punt", {"result": "illegal"}, "touchback"),
        ("punt", {"result": "touchback", "ball_on": 30}, "one or the other"),
        ("punt", {"result": "touchback", "return_yards": 3}, "one or the other"),
        ("field_goal", {}, "needs good"),
        ("penalty", {}, "needs a name"),
        ("penalty", {"yards": 5}, "needs a name"),
        ("penalty", {"on": "defense", "yards": 0}, "1 or more"),
        ("penalty", {"on": "defense", "yards": 5, "ball_on": 9}, "and yards"),
        ("penalty", {"on": "offense", "yards": 5, "first_down": True}, "on the defense"),
        ("penalty", {"name": "delay_of_gam"}, "delay_of_game"),
        ("penalty", {"name": "delay_of_game"}, "needs on"),
        ("penalty", {"name": "delay_of_game", "on": "offense", "yards": 7}, "Leave out yards"),
        ("penalty", {"name": "defensive_holding", "ball_on": 70}, "Leave out ball_on"),
        ("penalty", {"name": "defensive_holding", "first_down": False}, "Leave out first_down"),
        ("penalty", {"name": "offensive_interference", "on": "defense"}, "a foul by the offense"),
        ("penalty", {"name": "defensive_interference"}, "spot of the foul"),
        ("timeout", {}, "home, away"),
        ("challenge", {"team": "home"}, "needs upheld"),
        ("correct", {}, "something to change"),
        ("correct", {"ball_on": 100}, "1 to 99"),
        ("correct", {"ball_on": 0}, "1 to 99"),
        ("correct", {"down": 5}, "1 to 4"),
        ("correct", {"to_go": 0}, "1 to 99"),
        ("correct", {"period": 6}, "1 to 5"),
        ("correct", {"score": {"home": -1}}, "0 to 999"),
    ],
)
def test_a_command_that_makes_no_sense_says_what_would(mwefl, action, told, reason):
    assert reason in mwefl.at(60).refuses(action, **told)


def test_a_kickoff_takes_no_flag_and_no_interference(mwefl):
    assert "a pass or a punt" in mwefl.refuses("kickoff", ball_on=30, flag="kicker")
    assert "on and yards" in mwefl.refuses("penalty", name="defensive_interference", yards=5)


def test_the_vefn_has_no_flags(vefn):
    assert "enter a penalty" in vefn.at(30).refuses("play", kind="incomplete", flag="receiver")


@pytest.mark.parametrize(
    ("told", "reason"),
    [
        ({"total": 8}, "Give both as dice"),
        ({"dice": [4]}, "takes 2 dice"),
        ({"dice": [1, 2, 3]}, "takes 2 dice"),
        ({"count": 3}, "takes 2 dice"),
        ({"dice": [0, 7]}, "1 to 6"),
        ({"dice": [1, 2], "total": 4}, "make 3"),
    ],
)
def test_a_fumble_roll_is_the_faces_of_two_dice(game, told, reason):
    assert reason in game.at(30).play(**RUN).refuses("roll", **told)


@pytest.mark.parametrize("total", [1, 13])
def test_two_dice_make_two_to_twelve(vefn, total):
    assert "2 to 12" in vefn.onside().refuses("roll", total=total)


def test_a_three_dice_return_needs_its_faces(vefn):
    assert "Give all 3 as dice" in vefn.kickoff().roll(total=50).refuses("roll", total=9)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"away": "OWLS"}, "same name"),
        ({"away": " "}, "1 to 40"),
        ({"overtime": "college"}, "no college"),
    ],
)
def test_a_new_game_needs_two_teams_and_the_books_own_overtime(options, reason):
    with pytest.raises(Refusal, match=reason):
        Sheet("vefn", **options)
