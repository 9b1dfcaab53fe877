"""What the referee says of a play, and of what comes next."""

import pytest

from hangtime.core.game import match
from tests.core.referee.sheet import Sheet


@pytest.mark.parametrize(
    ("yards", "said"),
    [
        (1, "Gain of 1. Second and 9, Owls on their own 46."),
        (0, "No gain. Second and 10, Owls on their own 45."),
        (-1, "Loss of 1. Second and 11, Owls on their own 44."),
        (5, "Gain of 5. Second and 5, Owls at midfield."),
        (44, "Gain of 44. First and 10, Owls at the Rams 11."),
        (45, "Gain of 45. First and goal, Owls at the Rams 10."),
        (55, "Gain of 55. Touchdown, Owls! Extra point, or go for two."),
        (-45, "Loss of 45. Safety. Owls to kick off, from the Owls 20."),
    ],
)
def test_a_gain_and_then_the_down_the_distance_and_the_spot(game, yards, said):
    assert game.at(45).gain(yards).said == said


def test_a_hash_is_told_unless_it_is_the_middle(game):
    assert game.at(30).gain(1, hash="left").said.endswith("31. Left hash.")
    assert game.gain(1, hash="right").said.endswith("32. Right hash.")


@pytest.mark.parametrize(("period", "end"), [(1, "40."), (2, "half."), (3, "40."), (4, "game.")])
def test_the_last_play_of_a_half_is_called(game, period, end):
    assert game.at_last_play(period).said.endswith(end)


def test_a_kickoff_is_the_last_play_only_where_it_counts(mwefl, vefn):
    assert "Last play" in mwefl.correct(period=2, plays=11).said
    assert "Last play" not in vefn.correct(period=2, plays=9).said


def test_a_play_with_no_time_left_is_the_last(mwefl):
    assert "Last play" in mwefl.at(30, period=2, clock={"remaining_ms": 0}).said


def test_a_kick_by_dice_is_told_roll_by_roll(vefn):
    assert vefn.kickoff().said == ""
    assert vefn.roll(total=70).said.endswith("70. It is in the end zone.")
    assert vefn.answer(option="return").said == "Roll 3 dice for the return."
    assert vefn.dice(4, 5, 6).said == "Return of 15. First and 10, Owls on their own 10."
    assert vefn.at(80).field_goal().dice(3, 4).said.startswith("Roll of 7. The field goal is good.")


def test_a_sack_and_its_fumble(vefn):
    assert (
        vefn.at(30).play(kind="sack", yards=-7).said == "Sack. Loss of 7. Roll 2 dice for a fumble."
    )
    assert vefn.dice(1, 1).said == "Fumble! Toss the coin."


def test_a_penalty_is_told_with_the_yards_that_it_really_cost(mwefl):
    said = mwefl.at(6).penalty(name="delay_of_game", on="offense").said
    assert said.startswith("Penalty, Owls. Delay of game. 3 yards.")


def test_a_timeout_is_told_with_how_many_remain(mwefl):
    assert mwefl.timeout(team="away").said.startswith("Timeout, Rams. 2 remaining.")
    assert mwefl.challenge(team="away", upheld=True).said.startswith("The challenge is won. Rams")


def test_a_team_that_must_go_for_two_is_told_so():
    game = Sheet("mwefl", receives="home", overtime="college").to_overtime()
    assert game.gain(25).kick_at_goal(True).gain(25).said.endswith("They must go for two.")
    assert game.two_point(good=True).said.endswith("Final score, Rams 8, Owls 7.")


def test_no_return_is_told_where_there_was_none(game):
    assert game.at(30).interception(yards=9, return_yards=0).said.startswith("Intercepted. First")


def test_what_is_undone_is_named_in_two_sentences_at_most(vefn):
    vefn.at(5).play(kind="sack", yards=-5)
    assert match.name_of(match.would_undo(vefn.match)) == "Sack. Loss of 5."
