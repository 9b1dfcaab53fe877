"""The VEFN's kicks, which are all by dice."""

from itertools import product

import pytest

ROLLS = list(product(range(1, 7), repeat=2))


def good_rolls(game):
    """Those of the 36 that score on the kick that is waiting."""
    good, before = [], game.points
    for roll in ROLLS:
        good += [roll] if game.dice(*roll).points != before else []
        game.undo()
    return good


@pytest.mark.parametrize(
    ("nearest", "farthest", "low", "high", "per_cent"),
    [
        (1, 10, 2, 11, 97.2),
        (11, 20, 3, 11, 94.4),
        (21, 25, 3, 10, 88.9),
        (26, 30, 4, 9, 75.0),
        (31, 35, 5, 9, 66.7),
        (36, 40, 5, 8, 55.6),
        (41, 45, 6, 7, 30.6),
        (46, 50, 6, 6, 13.9),
    ],
)
def test_the_odds_of_a_field_goal_from_every_line(vefn, nearest, farthest, low, high, per_cent):
    for line in range(nearest, farthest + 1):
        good = good_rolls(vefn.at(100 - line).field_goal())
        assert {sum(roll) for roll in good} == set(range(low, high + 1))
        assert round(100 * len(good) / 36, 1) == per_cent


def test_the_odds_of_an_extra_point(vefn):
    assert set(ROLLS) - set(good_rolls(vefn.at(99).gain(1).extra_point())) == {(1, 1), (6, 6)}


def test_a_field_goal_is_tried_from_midfield_or_closer(vefn):
    assert "50" in vefn.at(49).refuses("field_goal")
    vefn.at(50).field_goal().dice(2, 4)
    assert (vefn.points, vefn.kicks_off, vefn.plays) == ((3, 0), ("home", 35), 1)


@pytest.mark.parametrize(("yards", "spot"), [(12, 60), (35, 37), (64, 8)])
def test_any_kickoff_in_the_field_is_returned_with_three_dice_and_is_no_play(vefn, yards, spot):
    vefn.kickoff().roll(total=yards).dice(1, 2, 4)
    assert (vefn.snap, vefn.plays) == (("home", spot, 1, 10), 0)


def test_the_kick_after_a_safety_is_measured_from_the_20(vefn):
    assert vefn.at(1).gain(-1).kickoff().roll(total=50).dice(1, 2, 4).snap == ("away", 37, 1, 10)


@pytest.mark.parametrize("face", range(1, 7))
def test_three_of_a_kind_returns_a_kick_all_the_way(vefn, face):
    vefn.kickoff().roll(total=50).dice(face, face, face)
    assert (vefn.points, vefn.phase, vefn.possession) == ((6, 0), "try", "home")


def test_two_of_a_kind_does_not(vefn):
    assert vefn.kickoff().roll(total=50).dice(6, 6, 5).snap == ("home", 32, 1, 10)


@pytest.mark.parametrize("yards", [65, 75])
def test_from_the_goal_line_to_ten_deep_the_receivers_choose(vefn, yards):
    assert vefn.kickoff().roll(total=yards).waiting == "answer"
    assert vefn.answer(option="touchback").snap == ("home", 25, 1, 10)
    assert vefn.undo().answer(option="return").dice(4, 5, 6).ball_on == 80 - yards


def test_beyond_the_end_zone_is_a_touchback_unasked(vefn):
    assert vefn.kickoff().roll(total=76).snap == ("home", 25, 1, 10)
    assert vefn.at(60).punt().roll(total=51).snap == ("away", 25, 1, 10)


@pytest.mark.parametrize(("faces", "spot"), [((1, 2, 4), 25), ((1, 2, 5), 25), ((1, 2, 6), 1)])
def test_a_return_that_stays_in_the_end_zone_is_a_touchback(vefn, faces, spot):
    assert vefn.kickoff().roll(total=73).answer(option="return").dice(*faces).ball_on == spot


@pytest.mark.parametrize("told", [{}, {"option": "decline"}, {"option": "return", "ball_on": 30}])
def test_a_kick_in_the_end_zone_has_two_answers(vefn, told):
    assert "touchback or return" in vefn.kickoff().roll(total=70).refuses("answer", **told)


def test_a_punt_under_thirty_is_a_fair_catch_and_a_play(vefn):
    assert (vefn.at(20).punt().roll(total=29).snap, vefn.plays) == (("away", 51, 1, 10), 1)


@pytest.mark.parametrize(("yards", "spot"), [(19, 1), (20, 25), (29, 25)])
def test_a_punt_under_thirty_into_the_end_zone_is_a_touchback_unasked(vefn, yards, spot):
    assert vefn.at(80).punt().roll(total=yards).snap == ("away", spot, 1, 10)
    assert ("fair_catch" in vefn.facts) == (spot == 1)


@pytest.mark.parametrize("yards", [30, 39])
def test_a_punt_of_thirty_to_thirty_nine_is_returned_with_two_dice(vefn, yards):
    assert "2 dice" in vefn.at(20).punt().roll(total=yards).refuses("roll", dice=[1, 2, 3])
    assert (vefn.dice(6, 6).snap, vefn.plays) == (("away", 92 - yards, 1, 10), 1)


def test_a_punt_of_forty_is_returned_with_three(vefn):
    assert "3 dice" in vefn.at(20).punt().roll(total=40).refuses("roll", dice=[1, 2])
    assert vefn.dice(2, 2, 2).points == (0, 6)


def test_a_punt_of_thirty_five_out_of_the_end_zone_still_gets_two_dice(vefn):
    vefn.at(68).punt().roll(total=35).answer(option="return").roll(total=9)
    assert vefn.snap == ("away", 6, 1, 10)


def test_a_return_scores_by_reaching_the_goal_line(vefn):
    vefn.correct(ball_on=10).kickoff().roll(total=7)
    assert vefn.dice(6, 6, 4).snap == ("home", 99, 1, 1)
    assert vefn.undo().dice(6, 6, 5).points == (6, 0)


@pytest.mark.parametrize("total", [2, 9])
def test_an_onside_kick_under_ten_is_the_receivers(vefn, total):
    assert (vefn.onside().roll(total=total).snap, vefn.plays) == (("home", 65 - total, 1, 10), 0)


@pytest.mark.parametrize("total", [10, 12])
def test_an_onside_kick_of_ten_to_twelve_goes_to_a_coin(vefn, total):
    assert vefn.onside().roll(total=total).toss(coin="tails").snap == ("away", 35 + total, 1, 10)
    assert vefn.undo().toss(coin="heads").snap == ("home", 65 - total, 1, 10)
    assert vefn.plays == 0


def test_the_kicker_rolls_one_to_fourteen_dice(vefn):
    vefn.kickoff()
    assert "1 to 14" in vefn.refuses("roll", dice=[1] * 15)
    assert "1 to 14" in vefn.refuses("roll", count=15)
    assert "1 to 14" in vefn.refuses("roll", count=15, total=50)
    assert "1 to 84" in vefn.refuses("roll", total=85)
    assert vefn.dice(*[2] * 14).facts["kickoff"].yards == 28
    assert vefn.undo().dice(1).facts["kickoff"].yards == 1
    assert len(vefn.undo().roll(count=9).facts["roll"].dice) == 9
    assert len(vefn.undo().roll().facts["roll"].dice) == 14


@pytest.mark.parametrize("told", [{"total": 19}, {"total": 2}, {"dice": [1, 2]}])
def test_a_count_must_fit_the_dice_given_with_it(vefn, told):
    assert "3" in vefn.kickoff().refuses("roll", count=3, **told)


def test_the_coaches_do_not_say_how_a_kick_by_dice_came_out(vefn):
    assert "Leave out ball_on" in vefn.refuses("kickoff", ball_on=30)
    assert "Leave out good" in vefn.at(80).refuses("field_goal", good=True)


def test_an_onside_kick_that_is_kept_never_scores(vefn):
    vefn.correct(ball_on=95).onside().roll(total=12).toss(coin="tails")
    assert vefn.snap == ("away", 99, 1, 1)
