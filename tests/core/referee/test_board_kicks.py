"""The MWEFL's kicks, which are made on the board."""

import pytest


def test_a_returned_kickoff_is_a_play(mwefl):
    assert mwefl.kicks_off == ("away", 35)
    assert (mwefl.kickoff(ball_on=18).snap, mwefl.plays) == (("home", 18, 1, 10), 1)


@pytest.mark.parametrize(("result", "spot"), [("touchback", 25), ("illegal", 40)])
def test_a_kickoff_for_which_the_board_never_ran_is_no_play(mwefl, result, spot):
    assert (mwefl.kickoff(result=result).snap, mwefl.plays) == (("home", spot, 1, 10), 0)


def test_a_kickoff_run_but_not_out_of_the_end_zone_is_a_touchback_and_a_play(mwefl):
    assert (mwefl.kickoff(ball_on=0).snap, mwefl.plays) == (("home", 25, 1, 10), 1)


def test_a_kickoff_may_be_returned_all_the_way(mwefl):
    mwefl.kickoff(ball_on=100)
    assert (mwefl.points, mwefl.phase, mwefl.possession, mwefl.plays) == ((6, 0), "try", "home", 1)


def test_all_of_a_kickoffs_yards_count(mwefl):
    assert mwefl.kickoff(yards=63, return_yards=20).ball_on == 22


@pytest.mark.parametrize("score", [{"away": 0}, {"away": 1}])
def test_a_team_that_is_level_or_ahead_may_not_kick_onside(mwefl, score):
    assert "trailing" in mwefl.correct(score=score).refuses("onside", recovered=True)


@pytest.mark.parametrize(("recovered", "ball"), [(True, ("away", 45)), (False, ("home", 55))])
def test_after_an_onside_kick_either_team_starts_at_the_kickers_45(mwefl, recovered, ball):
    mwefl.correct(score={"home": 1}).onside(recovered=recovered)
    assert (mwefl.snap, mwefl.plays) == ((*ball, 1, 10), 1)


@pytest.mark.parametrize(
    ("line", "told", "spot"),
    [
        (20, {"yards": 41, "return_yards": 7}, 46),
        (20, {"yards": 41, "return_yards": -2}, 37),
        (20, {"yards": 41, "end": "out_of_bounds"}, 39),
        (20, {"yards": 59}, 21),
        (20, {"yards": 60}, 20),
        (20, {"yards": 61, "return_yards": 3}, 23),
        (35, {"yards": 70}, 5),
        (50, {"yards": 49}, 1),
        (50, {"yards": 50, "return_yards": 0}, 20),
        (50, {"yards": 55, "return_yards": 5}, 20),
        (50, {"yards": 60, "return_yards": 11}, 1),
        (70, {"yards": 60, "return_yards": 0}, 20),
        (20, {"ball_on": 47}, 47),
        (20, {"yards": 41, "ball_on": 47}, 47),
        (50, {"result": "touchback"}, 20),
        (20, {"result": "blocked"}, 80),
        (20, {"result": "blocked", "ball_on": 88}, 88),
        (20, {"result": "blocked", "return_yards": 6}, 86),
        (20, {"result": "blocked", "yards": 4, "return_yards": 1}, 77),
    ],
)
def test_a_punt_is_a_play_of_which_sixty_yards_count(mwefl, line, told, spot):
    assert (mwefl.at(line).punt(**told).snap, mwefl.plays) == (("away", spot, 1, 10), 1)


def test_a_punt_beyond_the_end_line_has_no_return(mwefl):
    assert "end line" in mwefl.at(51).refuses("punt", yards=60, return_yards=30)
    assert "end line" in mwefl.refuses("punt", yards=60, recovered=True)


@pytest.mark.parametrize("told", [{"result": "touchback"}, {"ball_on": 0}, {"yards": 95}])
@pytest.mark.parametrize(("line", "spot"), [(10, 30), (38, 2), (39, 1), (40, 20), (41, 20)])
def test_a_punt_that_cannot_reach_the_end_zone_is_spotted_sixty_yards_on(mwefl, told, line, spot):
    assert (mwefl.at(line).punt(**told).snap, mwefl.plays) == (("away", spot, 1, 10), 1)
    assert mwefl.facts["punt"].yards == min(60, 100 - line)


@pytest.mark.parametrize(
    "told",
    [
        {"yards": 45, "return_yards": 4},
        {"yards": 45, "ball_on": 29},
        {"caught_on": 25, "ball_on": 29},
        {"caught_on": 25, "return_yards": 4},
        {"ball_on": 29, "return_yards": 4},
    ],
)
def test_any_two_figures_give_a_punts_length_and_its_return(mwefl, told):
    assert mwefl.at(30).punt(**told).snap == ("away", 29, 1, 10)
    assert (mwefl.facts["punt"].yards, mwefl.facts["punt_return"].yards) == (45, 4)


def test_figures_that_disagree_or_put_the_catch_behind_the_kick_are_refused(mwefl):
    assert "caught_on 25" in mwefl.at(30).refuses("punt", yards=45, caught_on=24)
    assert "behind the kick" in mwefl.refuses("punt", caught_on=71)
    assert mwefl.punt(caught_on=70).snap == ("away", 70, 1, 10)


@pytest.mark.parametrize(("kick", "onside", "illegal"), [(20, 30, 55), (30, 40, 45), (50, 60, 25)])
def test_the_spots_for_an_onside_and_an_illegal_kick_move_with_it(mwefl, kick, onside, illegal):
    mwefl.correct(spot=kick, score={"home": 1})
    assert mwefl.onside(recovered=True).snap == ("away", onside, 1, 10)
    assert mwefl.undo().onside(recovered=False).snap == ("home", 100 - onside, 1, 10)
    assert mwefl.undo().kickoff(result="illegal").snap == ("home", illegal, 1, 10)
    assert mwefl.undo().kickoff(result="touchback").snap == ("home", 25, 1, 10)


def test_a_spot_that_would_move_off_the_field_stops_at_the_one(mwefl):
    mwefl.correct(spot=95, score={"home": 1})
    assert mwefl.onside(recovered=True).snap == ("away", 99, 1, 1)
    assert mwefl.undo().kickoff(result="illegal").snap == ("home", 1, 1, 10)


@pytest.mark.parametrize(
    "told",
    [{"yards": 40, "return_yards": 60}, {"ball_on": 100}, {"result": "blocked", "ball_on": 100}],
)
def test_a_punt_brought_back_to_the_goal_line_scores(mwefl, told):
    mwefl.at(20).punt(**told)
    assert (mwefl.points, mwefl.phase, mwefl.possession) == ((0, 6), "try", "away")


def test_a_field_goal_is_tried_from_the_46_or_closer(mwefl):
    assert "46" in mwefl.at(53).refuses("field_goal", good=True)
    mwefl.at(54).field_goal(good=True)
    assert (mwefl.points, mwefl.kicks_off, mwefl.plays) == ((3, 0), ("home", 35), 1)
    assert mwefl.facts["field_goal"].yards == 63


@pytest.mark.parametrize(("line", "spot"), [(54, 53), (86, 21), (87, 20), (88, 20), (99, 20)])
def test_a_miss_gives_up_the_spot_of_the_kick_or_the_20(game, line, spot):
    game.at(line).kick_at_goal(False)
    assert (game.snap, game.points, game.plays) == (("away", spot, 1, 10), (0, 0), 1)
