"""Downs, spots, hashes and scores from scrimmage."""

import pytest


@pytest.mark.parametrize(
    ("yards", "then"),
    [(-4, (26, 2, 14)), (0, (30, 2, 10)), (9, (39, 2, 1)), (10, (40, 1, 10)), (11, (41, 1, 10))],
)
def test_ten_yards_make_a_first_down(game, yards, then):
    assert game.at(30).gain(yards).snap == ("home", *then)


def test_the_line_to_gain_stays_where_the_first_down_put_it(game):
    assert game.at(30).gain(6).gain(-9).gain(12).snap == ("home", 39, 4, 1)


def test_a_fourth_down_that_reaches_the_line_keeps_the_ball(game):
    assert game.at(30, down=4, to_go=3).gain(3).snap == ("home", 33, 1, 10)


def test_a_fourth_down_a_yard_short_gives_the_ball_up_where_it_ended(game):
    assert game.at(30, down=4, to_go=3).gain(2).snap == ("away", 68, 1, 10)


def test_a_ball_given_up_near_ones_own_goal_is_first_and_goal(game):
    assert game.at(4, down=4).miss().snap == ("away", 96, 1, 4)


@pytest.mark.parametrize(("spot", "to_go"), [(89, 10), (90, 10), (91, 9), (99, 1)])
def test_the_distance_is_to_the_goal_when_that_is_nearer(game, spot, to_go):
    assert game.at(70).gain(spot - 70).snap == ("home", spot, 1, to_go)


@pytest.mark.parametrize("kind", ["incomplete", "throwaway"])
def test_a_pass_that_falls_uses_a_down_and_a_play(game, kind):
    assert game.at(30).play(kind=kind).snap == ("home", 30, 2, 10)
    assert game.plays == 1


@pytest.mark.parametrize(("kind", "spot"), [("run", 36), ("pass", 36), ("sack", 22)])
def test_a_spot_stands_for_the_yards(game, kind, spot):
    game.at(30).play(kind=kind, ball_on=spot).dice(1, 2)
    assert game.snap == ("home", spot, 2, 40 - spot)


def test_yards_and_a_spot_may_both_be_given_if_they_agree(game):
    assert "ball_on 35" in game.at(30).refuses("play", kind="run", yards=5, ball_on=36)
    assert game.gain(5, ball_on=35).ball_on == 35


@pytest.mark.parametrize("told", [{"yards": 20}, {"yards": 27}, {"ball_on": 100}])
def test_reaching_the_goal_line_is_six_points(game, told):
    game.at(80, "away", down=4).play(kind="pass", **told)
    assert (game.points, game.phase, game.possession, game.waiting) == ((0, 6), "try", "away", None)
    assert game.facts["pass"].yards == 20


@pytest.mark.parametrize(("good", "points"), [(True, 7), (False, 6)])
def test_an_extra_point_is_one_and_no_play_and_the_scorers_kick_off(game, good, points):
    game.at(99).gain(1).kick_at_goal(good)
    assert (game.points, game.plays, game.kicks_off) == ((points, 0), 1, ("home", 35))


@pytest.mark.parametrize(("good", "points"), [(True, 8), (False, 6)])
def test_going_for_two_is_no_play_either(game, good, points):
    game.at(99).gain(1).two_point(good=good)
    assert (game.points, game.plays, game.kicks_off) == ((points, 0), 1, ("home", 35))


def test_a_try_starts_at_the_five_or_at_the_two(mwefl, vefn):
    assert (mwefl.at(99).gain(1).ball_on, mwefl.to_go) == (95, 5)
    assert (vefn.at(99).gain(1).ball_on, vefn.to_go) == (98, 2)


@pytest.mark.parametrize("told", [{"yards": -6}, {"yards": -9}, {"ball_on": 0}])
def test_down_on_or_behind_ones_goal_line_is_a_safety_and_a_kick_from_the_20(game, told):
    game.at(6, down=4).play(kind="sack", **told)
    assert (game.points, game.kicks_off, game.plays) == ((0, 2), ("home", 20), 1)


def test_down_at_ones_own_one_is_no_safety(game):
    assert game.at(6).gain(-5).snap == ("home", 1, 2, 15)


@pytest.mark.parametrize(
    ("told", "spot"),
    [
        ({"yards": 15, "return_yards": 8}, 33),
        ({"yards": 15}, 25),
        ({"yards": 15, "return_yards": -3}, 22),
        ({"yards": -4, "return_yards": 0}, 44),
        ({"yards": 39, "return_yards": 0}, 1),
        ({"yards": 40, "return_yards": 0}, 20),
        ({"yards": 50}, 20),
        ({"yards": 45, "return_yards": 5}, 20),
        ({"yards": 45, "return_yards": 6}, 1),
        ({"yards": 15, "ball_on": 48}, 48),
        ({"ball_on": 48}, 48),
        ({"ball_on": 0}, 20),
    ],
)
def test_an_interception_is_spotted_after_its_return_or_comes_out_to_the_20(game, told, spot):
    assert game.at(60).interception(**told).snap == ("away", spot, 1, 10)
    assert game.plays == 1


@pytest.mark.parametrize(
    ("told", "returned"),
    [
        ({"yards": 5, "return_yards": 25}, 25),
        ({"yards": 5, "return_yards": 40}, 25),
        ({"yards": -20}, 0),
        ({"yards": -30}, 0),
        ({"ball_on": 100}, None),
    ],
)
def test_an_interception_that_reaches_the_goal_line_scores(game, told, returned):
    game.at(20).interception(**told)
    assert (game.points, game.phase, game.possession) == ((0, 6), "try", "away")
    assert game.facts["interception"].yards == returned


@pytest.mark.parametrize("yards", [51, -71])
def test_no_pass_is_intercepted_beyond_an_end_line(game, yards):
    assert "from -70 to 50" in game.at(60).refuses("interception", yards=yards)


def test_the_next_snap_is_from_the_hash_where_the_play_ended(game):
    assert game.at(30).gain(2, hash="left").hash == "left"
    assert game.miss().hash == "left"
    assert game.gain(2, hash="middle").hash == "middle"
    assert game.interception(yards=9, hash="right").hash == "right"


def test_a_lost_fumble_stays_on_its_hash(vefn):
    vefn.at(30).play(kind="run", yards=2, hash="right").dice(1, 1).toss(coin="tails").dice(1, 2)
    assert (vefn.possession, vefn.hash) == ("away", "right")


@pytest.mark.parametrize("good", [True, False])
def test_the_ball_is_in_the_middle_after_a_kick_at_goal(game, good):
    assert game.at(80, hash="left").kick_at_goal(good).hash == "middle"


def test_the_ball_is_in_the_middle_after_a_punt(mwefl, vefn):
    assert mwefl.at(30, hash="left").punt(yards=30).hash == "middle"
    assert mwefl.at(30, hash="left").punt(result="blocked").hash == "middle"
    assert vefn.at(30, hash="left").punt().roll(total=20).hash == "middle"


def test_the_ball_is_in_the_middle_for_a_try_and_after_a_touchback(game):
    assert game.at(90).gain(10, hash="left").hash == "middle"
    assert game.at(90, hash="left").interception(yards=12).hash == "middle"


@pytest.mark.parametrize("period", [2, 4])
def test_vefn_allows_a_knee_on_a_halfs_last_play_for_a_loss_of_two(vefn, period):
    vefn.at_last_play(period, score={"home": 3}).play(kind="kneel")
    assert vefn.facts["kneel"].yards == -2
    assert (vefn.period, vefn.phase) == ((3, "kickoff") if period == 2 else (4, "final"))


@pytest.mark.parametrize(("period", "plays"), [(1, 9), (3, 9), (2, 8), (4, 8), (5, 9)])
def test_vefn_allows_no_other_knee(vefn, period, plays):
    assert "last play" in vefn.at(40, period=period, plays=plays).refuses("play", kind="kneel")


def test_a_vefn_knee_loses_exactly_two_even_into_the_end_zone(vefn):
    assert "loses 2" in vefn.at_last_play(2).refuses("play", kind="kneel", yards=-1)
    assert vefn.at_last_play(2, ball_on=1).play(kind="kneel", yards=-2).points == (0, 2)


def test_an_mwefl_knee_comes_on_any_down_and_is_never_fumbled(mwefl):
    assert mwefl.at(30).play(kind="kneel").snap == ("home", 29, 2, 11)
    assert mwefl.play(kind="kneel", yards=-3).snap == ("home", 26, 3, 14)
