"""Returners who fumble, kicks that are muffed or blocked, and tries that are run back."""

import pytest

RETURNS = [
    ("punt", {"yards": 40, "return_yards": 15}),
    ("interception", {"yards": 20, "return_yards": -5}),
    ("punt", {"result": "blocked", "ball_on": 45}),
]


@pytest.mark.parametrize(("action", "told"), RETURNS)
def test_mwefl_a_tackled_returner_rolls_like_any_carrier(mwefl, action, told):
    assert (mwefl.at(30).send(action, **told, end="tackle").waiting, mwefl.plays) == ("roll", 0)
    assert mwefl.dice(1, 2).snap == ("away", 45, 1, 10)
    assert mwefl.undo().dice(2, 2).dice(1, 2).snap == ("away", 45, 1, 10)
    assert (mwefl.undo().dice(1, 3).snap, mwefl.plays) == (("home", 55, 1, 10), 1)


@pytest.mark.parametrize("told", [{}, {"end": "out_of_bounds"}, {"end": "progress"}])
def test_there_is_no_roll_unless_the_return_is_said_to_end_in_a_hit(game, told):
    assert game.at(30).interception(ball_on=45, **told).snap == ("away", 45, 1, 10)


@pytest.mark.parametrize(("spot", "waits"), [(0, False), (1, True), (99, True), (100, False)])
def test_a_returner_fumbles_only_in_the_field_of_play(game, spot, waits):
    assert bool(game.at(30).interception(ball_on=spot, end="knocked_over").waiting) == waits


def test_mwefl_a_returner_who_is_knocked_over_may_lose_the_ball_to_a_scoop(mwefl):
    mwefl.kickoff(ball_on=30, end="knocked_over")
    assert mwefl.roll(even=False).snap == ("home", 30, 1, 10)
    assert "Rams may scoop and run." in mwefl.undo().roll(even=True).said
    assert (mwefl.answer(yards=10).snap, mwefl.plays) == (("away", 80, 1, 10), 1)
    assert (mwefl.undo().answer(ball_on=100).points, mwefl.possession) == ((0, 6), "away")


def test_mwefl_a_scooped_fumble_may_be_fumbled_back(mwefl):
    mwefl.at(30, down=3).play(kind="run", yards=4, end="knocked_over").roll(even=True)
    mwefl.answer(ball_on=80, end="tackle").lose_the_fumble()
    assert (mwefl.snap, mwefl.plays) == (("home", 20, 1, 10), 1)


def test_vefn_a_tackled_returner_does_not_roll(vefn):
    assert vefn.at(30).interception(ball_on=45, end="tackle").snap == ("away", 45, 1, 10)


def test_vefn_a_returner_who_is_knocked_over_fumbles_at_the_spot(vefn):
    vefn.at(30).interception(ball_on=45, end="knocked_over")
    assert vefn.toss(coin="tails").snap == ("away", 45, 1, 10)
    assert (vefn.undo().toss(coin="heads").snap, vefn.plays) == (("home", 55, 1, 10), 1)


def test_a_half_waits_for_a_returners_fumble(game):
    assert game.at_last_play(2).interception(ball_on=45, end="knocked_over").period == 2
    assert (game.roll(even=False) if game.name == "mwefl" else game.toss(coin="heads")).period == 3


@pytest.mark.parametrize(("spot", "then"), [(0, (20, 1, 10)), (1, (1, 1, 10)), (99, (99, 1, 1))])
def test_an_interception_that_is_fumbled_back_is_a_new_first_down(game, spot, then):
    game.at(30, down=4).interception(ball_on=spot, recovered=True)
    assert (game.snap, game.plays) == (("home", *then), 1)


def test_the_kickers_may_recover_a_kick_and_score_with_it(mwefl):
    assert mwefl.kickoff(ball_on=80, recovered=True).snap == ("away", 80, 1, 10)
    assert mwefl.at(30, down=4).punt(yards=40, recovered=True).snap == ("home", 70, 1, 10)
    assert mwefl.undo().punt(yards=40, return_yards=5, recovered=True).ball_on == 65
    assert mwefl.facts["punt_return"].yards == 5
    assert mwefl.undo().punt(ball_on=100, recovered=True).points == (6, 0)


def test_in_overtime_a_muffed_kickoff_uses_up_the_receivers_possession(mwefl):
    mwefl.to_overtime().kickoff(ball_on=80, recovered=True)
    assert mwefl.kick_at_goal(True).result == ("away", 0, 3)


def test_a_turnover_loses_the_long_play_even_if_it_is_fumbled_back(mwefl):
    mwefl.to_overtime().kick_for_a_touchback().interception(yards=5).interception(yards=5)
    assert mwefl.interception(ball_on=90, recovered=True, end="tackle").result == ("away", 0, 1)


@pytest.mark.parametrize(
    ("told", "spot"), [({}, 20), ({"ball_on": 0}, 20), ({"ball_on": 1}, 1), ({"ball_on": 60}, 60)]
)
def test_a_blocked_field_goal_is_the_defenses_ball_as_a_blocked_punt_is(mwefl, told, spot):
    mwefl.at(80).field_goal(result="blocked", **told)
    assert (mwefl.snap, mwefl.points, mwefl.plays) == (("away", spot, 1, 10), (0, 0), 1)


def test_a_blocked_field_goal_may_be_run_back_for_a_touchdown(mwefl):
    mwefl.at(80).field_goal(result="blocked", ball_on=100)
    assert (mwefl.points, mwefl.phase, mwefl.possession) == ((0, 6), "try", "away")


@pytest.mark.parametrize("action", ["punt", "field_goal"])
@pytest.mark.parametrize(
    ("down", "spot", "then"),
    [(3, 53, ("home", 53, 4, 17)), (4, 69, ("away", 31, 1, 10)), (4, 70, ("home", 70, 1, 10))],
)
def test_a_blocked_kick_that_the_kickers_keep_is_a_down(mwefl, action, down, spot, then):
    mwefl.at(60, down=down).send(action, result="blocked", recovered=True, ball_on=spot)
    assert (mwefl.snap, mwefl.plays) == (then, 1)


def test_kept_in_their_own_end_zone_it_is_a_safety(mwefl):
    assert mwefl.at(5).punt(result="blocked", recovered=True, ball_on=0).points == (0, 2)


@pytest.mark.parametrize(
    ("told", "reason"),
    [
        ({"result": "blocked", "good": True}, "no good"),
        ({"good": False, "ball_on": 30}, "go with result blocked"),
    ],
)
def test_a_field_goal_is_blocked_or_it_is_not(mwefl, told, reason):
    assert reason in mwefl.at(80).refuses("field_goal", **told)


def test_vefn_the_dice_alone_decide_a_kick(vefn):
    assert "Leave out recovered" in vefn.refuses("kickoff", recovered=True)
    assert "Leave out result" in vefn.at(80).refuses("field_goal", result="blocked")
    assert "Leave out returned" in vefn.gain(20).refuses("extra_point", returned=True)


@pytest.mark.parametrize("told", [{}, {"good": False}])
def test_a_try_that_is_run_back_is_two_points_and_the_scorers_still_kick_off(game, told):
    game.at(99).gain(1).two_point(returned=True, **told)
    assert (game.points, game.kicks_off, game.plays) == ((6, 2), ("home", 35), 1)
    assert "no good" in game.undo().refuses("two_point", returned=True, good=True)


def test_an_extra_point_that_is_run_back_may_win_the_game(mwefl):
    mwefl.at_last_play(4, 99, score={"away": 5}).gain(1)
    assert mwefl.extra_point(returned=True).result == ("away", 6, 7)


def test_a_recovery_is_credited_once_and_only_after_a_lost_fumble(game):
    assert "no fumble" in game.at(30).gain(1).refuses("answer", recoverer=55)
    snap = game.play(kind="run", yards=4).lose_the_fumble().snap
    assert (game.answer(recoverer=55).snap, game.facts["recovered_by"].team) == (snap, "away")
    assert "no fumble" in game.refuses("answer", recoverer=56)
    assert game.foul("home", 5).ball_on == {"mwefl": 26, "vefn": snap[1] + 5}[game.name]
