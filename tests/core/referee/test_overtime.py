"""Overtime: the MWEFL's pro and college kinds with their plays from the 50, and the VEFN's."""

import pytest

from tests.core.referee.sheet import Sheet


@pytest.fixture
def pro(game):
    """The home team has the first possession, on its own 25."""
    return game.to_overtime().kick_for_a_touchback()


@pytest.fixture
def college():
    return Sheet("mwefl", receives="home", overtime="college").to_overtime()


@pytest.fixture(params=["pro", "college"])
def from_the_50(request):
    """Still level after a possession each, of which the away team had the first."""
    game = Sheet("mwefl", receives="home", overtime=request.param, stage="playoff")
    game.to_overtime("tails")
    if request.param == "pro":
        game.kick_for_a_touchback()
    return game.interception(yards=5).interception(yards=5)


def test_overtime_opens_with_a_toss_whose_winner_receives(game):
    game.at_last_play(4).miss()
    assert (game.period, game.plays, game.waiting, game.clock) == (5, 0, "toss", None)
    assert game.toss(coin="tails").kicks_off == ("home", 35)
    assert "one of change_ends" in game.refuses("answer", option="kick")


def test_mwefl_overtime_has_two_timeouts_each(mwefl):
    assert mwefl.correct(timeouts={"home": 0}).to_overtime().timeouts == {"home": 2, "away": 2}


def test_overtime_has_no_play_limit(pro):
    pro.correct(ball_on=1)
    for _ in range(15):
        pro.gain(5)
    assert (pro.period, pro.plays, pro.possession) == (5, 15, "home")


def test_a_touchdown_on_the_first_possession_wins_with_no_try(pro):
    assert pro.gain(75).result == ("home", 6, 0)


def test_so_does_the_opening_kickoff_run_back(mwefl):
    assert mwefl.to_overtime().kickoff(ball_on=100).result == ("home", 6, 0)


def test_a_score_by_the_defense_wins(pro):
    assert pro.interception(ball_on=100).result == ("away", 0, 6)
    assert pro.undo().gain(-25).result == ("away", 0, 2)


def test_a_first_field_goal_is_answered(pro):
    assert pro.gain(50).kick_at_goal(True).kicks_off == ("home", 35)
    assert pro.kick_for_a_touchback().gain(75).result == ("away", 3, 6)
    assert pro.undo().interception(yards=5).result == ("home", 3, 0)
    assert pro.undo().interception(ball_on=100).result == ("home", 9, 0)
    assert pro.undo().gain(-25).result == ("home", 5, 0)
    assert pro.undo().miss().miss().miss().miss().result == ("home", 3, 0)


def test_after_an_empty_first_possession_a_field_goal_wins(pro):
    assert pro.gain(45).kick_at_goal(False).snap == ("away", 37, 1, 10)
    assert pro.gain(40).kick_at_goal(True).result == ("away", 0, 3)


def test_a_punt_ends_a_possession_and_its_return_may_win(mwefl):
    mwefl.to_overtime().kick_for_a_touchback()
    assert mwefl.punt(ball_on=100).result == ("away", 0, 6)
    assert mwefl.undo().punt(yards=40).punt(ball_on=100).result == ("home", 6, 0)


def test_a_fumble_kept_or_a_penalty_does_not_end_a_possession(mwefl):
    mwefl.to_overtime().kick_for_a_touchback().play(kind="run", yards=50).dice(1, 1).dice(1, 2)
    mwefl.interception(yards=5, flag="lineman").dice(2, 2)
    assert mwefl.kick_at_goal(True).kicks_off == ("home", 35)


def test_vefn_level_after_a_drive_each_is_a_tie(vefn):
    vefn.to_overtime().kick_for_a_touchback().gain(50).kick_at_goal(True)
    assert vefn.kick_for_a_touchback().gain(50).kick_at_goal(True).result == ("tie", 3, 3)


def test_vefn_the_second_drives_punt_is_returned_before_it_is_a_tie(vefn):
    vefn.to_overtime().kick_for_a_touchback().punt().roll(total=20).punt().roll(total=40)
    assert vefn.dice(1, 2, 3).result == ("tie", 0, 0)
    assert vefn.undo().dice(3, 3, 3).result == ("home", 6, 0)


def test_vefn_an_onside_kick_kept_takes_the_receivers_drive_away(vefn):
    vefn.to_overtime().kick_for_a_touchback().gain(50).kick_at_goal(True)
    assert vefn.onside().roll(total=11).toss(coin="heads").result == ("home", 3, 0)


def test_a_vefn_playoff_tosses_again_and_starts_over():
    game = Sheet("vefn", receives="home", stage="playoff").to_overtime().kick_for_a_touchback()
    assert (game.interception(yards=5).interception(yards=5).waiting, game.period) == ("toss", 5)
    game.toss(coin="tails").kick_for_a_touchback().gain(50).kick_at_goal(True)
    assert game.kick_for_a_touchback().interception(yards=5).result == ("away", 0, 3)


def test_college_gives_each_team_the_ball_at_the_25(college):
    assert college.snap == ("home", 75, 1, 10)
    assert college.interception(ball_on=90, hash="left").snap == ("away", 75, 1, 10)
    assert college.hash == "middle"
    assert college.undo().kick_at_goal(True).snap == ("away", 75, 1, 10)
    assert college.gain(25).result == ("away", 3, 6)
    assert college.undo().kick_at_goal(False).result == ("home", 3, 0)


def test_college_a_score_by_the_defense_wins(college):
    assert college.interception(ball_on=100).result == ("away", 0, 6)
    assert college.undo().gain(-75).result == ("away", 0, 2)
    college.undo().gain(25).kick_at_goal(True)
    assert college.interception(ball_on=100).result == ("home", 13, 0)


def test_college_seven_must_be_answered_by_going_for_two(college):
    college.gain(25).kick_at_goal(True).gain(25)
    assert "go for two" in college.refuses("extra_point", good=True)
    assert college.two_point(good=True).result == ("away", 7, 8)
    assert college.undo().two_point(good=False).result == ("home", 7, 6)


def test_college_six_may_be_beaten_by_a_kick(college):
    assert college.gain(25).kick_at_goal(False).gain(25).phase == "try"
    assert college.kick_at_goal(True).result == ("away", 6, 7)
    assert college.undo().kick_at_goal(False).snap == ("home", 50, 1, 10)


def test_college_eight_each_is_still_level(college):
    college.gain(25).two_point(good=True).gain(25)
    assert college.two_point(good=True).snap == ("home", 50, 1, 10)


def test_college_a_field_goal_does_not_answer_a_touchdown(college):
    assert college.gain(25).kick_at_goal(True).kick_at_goal(True).result == ("home", 7, 3)


def test_nobody_must_go_for_two_in_regulation():
    game = Sheet("mwefl", receives="home", overtime="college").at(99, score={"away": 7})
    assert game.gain(1).kick_at_goal(True).points == (7, 7)


def test_the_plays_from_the_50_need_no_toss_and_keep_the_order(from_the_50):
    assert from_the_50.snap == ("away", 50, 1, 10)
    assert from_the_50.gain(12).snap == ("home", 50, 1, 10)


@pytest.mark.parametrize(
    ("first", "second", "winner"),
    [(7, 8, "home"), (8, 7, "away"), (-3, -2, "home"), (50, 49, "away"), (-50, -49, "home")],
)
def test_the_longer_gain_gets_one_point_and_nothing_else_scores(from_the_50, first, second, winner):
    points = (1, 0) if winner == "home" else (0, 1)
    assert from_the_50.gain(first).gain(second).result == (winner, *points)


@pytest.mark.parametrize("yards", [-50, 0, 6, 50])
def test_equal_gains_are_played_again(from_the_50, yards):
    assert from_the_50.gain(yards).gain(yards).snap == ("away", 50, 1, 10)
    assert from_the_50.gain(1).gain(2).result == ("home", 1, 0)


def test_an_incompletion_is_a_gain_of_zero(from_the_50):
    assert from_the_50.miss().gain(-1).result == ("away", 0, 1)
    assert from_the_50.undo().gain(0).snap == ("away", 50, 1, 10)


def test_a_turnover_from_the_50_loses(from_the_50):
    assert from_the_50.interception(ball_on=100).result == ("home", 1, 0)
    from_the_50.undo().gain(-9).play(kind="run", yards=30).dice(2, 2)
    assert from_the_50.dice(2, 2).result == ("away", 0, 1)
    assert from_the_50.undo().dice(2, 3).result == ("home", 1, 0)


def test_a_scoop_from_the_50_needs_no_spot(from_the_50):
    from_the_50.play(kind="run", yards=3, end="knocked_over").dice(2, 4)
    assert from_the_50.result == ("home", 1, 0)


def test_a_penalty_from_the_50_counts_toward_the_gain(from_the_50):
    from_the_50.miss(flag="lineman").dice(1, 1)
    assert from_the_50.gain(12).gain(3).result == ("home", 1, 0)


def test_nobody_kicks_from_the_50(from_the_50):
    assert "run or a pass" in from_the_50.refuses("punt", yards=40)
    assert "run or a pass" in from_the_50.correct(ball_on=70).refuses("field_goal", good=True)


def test_a_point_that_only_levels_a_corrected_score_ends_nothing(from_the_50):
    from_the_50.correct(score={"away": 1}).gain(1).gain(2)
    assert (from_the_50.points, from_the_50.snap) == ((1, 1), ("away", 50, 1, 10))
