"""Fumbles: by two rolls in the MWEFL, and by a roll and a coin in the VEFN."""

from itertools import product

import pytest

ROLLS = list(product(range(1, 7), repeat=2))


def lose(game):
    """The home team fumbles the play that is waiting, and the defense falls on it."""
    game.dice(1, 1)
    return game.dice(1, 3) if game.name == "mwefl" else game.toss(coin="tails")


def keep(game):
    game.dice(1, 1)
    return game.dice(1, 2) if game.name == "mwefl" else game.toss(coin="heads")


@pytest.mark.parametrize(("kind", "yards"), [("run", 4), ("pass", 69), ("sack", -29)])
def test_a_tackle_in_the_field_of_play_waits_for_the_dice(game, kind, yards):
    game.at(30).play(kind=kind, yards=yards)
    assert (game.waiting, game.plays) == ("roll", 0)
    assert (game.dice(2, 5).waiting, game.plays, game.ball_on) == (None, 1, 30 + yards)


@pytest.mark.parametrize("end", ["out_of_bounds", "progress", "diving"])
def test_there_is_no_roll_without_a_tackle(game, end):
    assert game.at(30).play(kind="pass", yards=4, end=end).snap == ("home", 34, 2, 6)


@pytest.mark.parametrize(("yards", "points"), [(70, (6, 0)), (-30, (0, 2))])
def test_a_carrier_knocked_over_in_an_end_zone_does_not_fumble(game, yards, points):
    game.at(30).play(kind="run", yards=yards, end="knocked_over")
    assert (game.waiting, game.points) == (None, points)


def test_which_of_the_36_rolls_are_fumbles(game):
    game.at(30).play(kind="run", yards=4)
    fumbles = []
    for roll in ROLLS:
        fumbles += [roll] if game.dice(*roll).waiting else []
        game.undo()
    faces = {"mwefl": (1, 2, 3, 4, 5, 6), "vefn": (1, 2, 5, 6)}[game.name]
    assert fumbles == [(face, face) for face in faces]


@pytest.mark.parametrize("total", range(2, 13))
def test_mwefl_an_even_second_roll_is_the_defenses_ball_at_the_spot(mwefl, total):
    mwefl.at(30).play(kind="run", yards=4).dice(3, 3).roll(total=total)
    assert mwefl.snap == (("home", 34, 2, 6) if total % 2 else ("away", 66, 1, 10))
    assert mwefl.plays == 1


def test_a_fumble_kept_beyond_the_line_to_gain_is_a_first_down(game):
    assert keep(game.at(30, down=4).play(kind="run", yards=10)).snap == ("home", 40, 1, 10)


def test_a_fumble_kept_short_on_fourth_down_still_gives_the_ball_up(game):
    assert keep(game.at(30, down=4).play(kind="run", yards=9)).snap == ("away", 61, 1, 10)


def test_a_fumble_lost_at_the_one_stays_at_the_one(mwefl):
    assert lose(mwefl.at(90).play(kind="run", yards=9)).snap == ("away", 1, 1, 10)


def test_a_half_waits_for_the_dice_of_its_last_play(game):
    game.at_last_play(2).play(kind="run", yards=3)
    assert game.period == 2
    assert (keep(game).period, game.kicks_off) == (3, ("home", 35))


def test_mwefl_knocked_over_and_an_odd_total_is_down_at_the_spot(mwefl):
    mwefl.at(30).play(kind="run", yards=4, end="knocked_over").roll(total=7)
    assert mwefl.snap == ("home", 34, 2, 6)


@pytest.mark.parametrize(
    ("told", "spot"), [({"ball_on": 81}, 81), ({"yards": 0}, 66), ({"ball_on": 0}, 20)]
)
def test_mwefl_knocked_over_and_an_even_total_lets_the_defense_run(mwefl, told, spot):
    assert mwefl.at(30).play(kind="run", yards=4, end="knocked_over").dice(1, 3).waiting == "answer"
    assert (mwefl.answer(**told).snap, mwefl.plays) == (("away", spot, 1, 10), 1)


def test_mwefl_a_scoop_may_score(mwefl):
    mwefl.at(30).play(kind="sack", yards=-4, end="knocked_over").dice(2, 2).answer(ball_on=100)
    assert (mwefl.points, mwefl.phase, mwefl.possession) == ((0, 6), "try", "away")
    assert mwefl.facts["fumble_return"].yards == 26


@pytest.mark.parametrize("told", [{}, {"option": "decline"}, {"option": "return", "ball_on": 70}])
def test_mwefl_a_scoop_is_answered_with_its_spot_alone(mwefl, told):
    mwefl.at(30).play(kind="run", yards=4, end="knocked_over").dice(1, 3)
    assert "ball_on" in mwefl.refuses("answer", **told)


def test_vefn_heads_is_the_home_team_whoever_fumbled(vefn):
    vefn.at(30, "away").play(kind="run", yards=4).dice(2, 2).toss(coin="tails")
    assert vefn.snap == ("away", 34, 2, 6)
    assert vefn.undo().toss(coin="heads").dice(3, 3).snap == ("home", 72, 1, 10)


@pytest.mark.parametrize(
    ("spot", "roll", "scores"),
    [(10, (4, 5), False), (10, (5, 5), True), (10, (5, 6), True), (90, (6, 6), True)],
)
def test_vefn_a_return_scores_on_double_six_or_by_reaching_the_goal(vefn, spot, roll, scores):
    lose(vefn.at(spot).play(kind="run", yards=0)).dice(*roll)
    assert (vefn.points, vefn.ball_on) == (((0, 6), 98) if scores else ((0, 0), 99))


@pytest.mark.parametrize(
    ("coin", "then"), [("heads", ("home", 34, 2, 6)), ("tails", ("away", 66, 1, 10))]
)
def test_vefn_knocked_over_is_a_coin_with_no_roll_and_no_return(vefn, coin, then):
    assert vefn.at(30).play(kind="run", yards=4, end="knocked_over").waiting == "toss"
    assert vefn.toss(coin=coin).snap == then


def test_a_fumble_returned_on_the_games_last_play_gets_its_try(vefn):
    lose(vefn.at_last_play(4, score={"home": 6}).play(kind="run", yards=1)).dice(6, 6)
    assert (vefn.phase, vefn.period) == ("try", 4)
    assert vefn.kick_at_goal(True).result == ("away", 6, 7)
