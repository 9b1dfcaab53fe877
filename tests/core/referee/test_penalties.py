"""Penalties before the snap."""

import pytest


@pytest.mark.parametrize("name", ["delay_of_game", "illegal_formation"])
def test_five_yards_on_either_side_and_the_down_again(mwefl, name):
    assert mwefl.at(30, down=3).penalty(name=name, on="offense").snap == ("home", 25, 3, 15)
    assert mwefl.penalty(name=name, on="defense").snap == ("home", 30, 3, 10)
    assert mwefl.plays == 0


def test_offensive_interference_is_ten_yards_and_the_down_again(game):
    game.at(30, down=4, to_go=2).penalty(name="offensive_interference")
    assert (game.snap, game.plays) == (("home", 20, 4, 12), 0)


@pytest.mark.parametrize(("line", "spot"), [(21, 11), (20, 10), (19, 10), (7, 4), (2, 1), (1, 1)])
def test_half_the_distance_at_most_and_a_half_yard_rounds_away_from_the_goal(game, line, spot):
    game.at(line).penalty(on="offense", yards=10)
    assert game.snap == ("home", spot, 1, 10 + line - spot)
    game.at(100 - line).penalty(on="defense", yards=10)
    assert (game.ball_on, game.points) == (100 - spot, (0, 0))
    assert (game.facts["penalty"].team, game.facts["penalty"].yards) == ("away", line - spot)


@pytest.mark.parametrize(("to_go", "then"), [(6, (3, 1)), (5, (1, 10))])
def test_a_penalty_that_reaches_the_line_to_gain_is_a_first_down(game, to_go, then):
    game.at(30, down=3, to_go=to_go).penalty(on="defense", yards=5)
    assert game.snap == ("home", 35, *then)


def test_a_penalty_may_carry_a_first_down(game):
    game.at(96, down=4).penalty(on="defense", yards=15, first_down=True)
    assert game.snap == ("home", 98, 1, 2)


def test_it_is_still_goal_to_go_after_a_penalty_on_the_offense(game):
    assert game.at(95).penalty(on="offense", yards=15).snap == ("home", 80, 1, 20)


@pytest.mark.parametrize(
    ("told", "spot"),
    [
        ({"yards": 0}, 60),
        ({"yards": 3}, 63),
        ({"yards": 35}, 95),
        ({"ball_on": 95}, 95),
        ({"yards": 40}, 99),
        ({"yards": 47}, 99),
    ],
)
def test_defensive_interference_is_a_first_down_at_the_spot_or_the_one(game, told, spot):
    game.at(60, down=3).penalty(name="defensive_interference", **told)
    assert (game.snap, game.plays) == (("home", spot, 1, min(10, 100 - spot)), 0)


def test_a_penalty_on_a_try_moves_the_try(mwefl):
    mwefl.at(99).gain(1).penalty(name="delay_of_game", on="offense")
    assert (mwefl.phase, mwefl.ball_on, mwefl.to_go) == ("try", 90, 10)
    mwefl.penalty(name="defensive_interference", yards=10)
    assert (mwefl.phase, mwefl.ball_on, mwefl.facts["penalty"].first_down) == ("try", 99, False)
    assert mwefl.two_point(good=True).kicks_off == ("home", 35)


def test_a_penalty_on_a_kickoff_moves_the_kick(vefn):
    assert vefn.penalty(on="offense", yards=5).kicks_off == ("away", 30)
    assert vefn.penalty(on="defense", yards=15).kicks_off == ("away", 45)
    assert vefn.kickoff().roll(total=45).dice(1, 2, 3).ball_on == 16


def test_no_half_ends_on_a_penalty(game):
    assert game.at_last_play(2).penalty(name="defensive_interference", yards=20).period == 2
    assert game.miss().period == 3


def test_a_penalty_may_spell_out_what_the_book_says_it_costs(mwefl):
    mwefl.at(30).penalty(name="defensive_holding", on="defense", yards=5, first_down=True)
    assert mwefl.penalty(name="defensive_interference", yards=7, first_down=True).ball_on == 42


def test_a_kickoff_has_no_line_to_gain_for_a_penalty_to_use_up(game):
    assert game.penalty(on="defense", yards=15).to_go == 10


def test_the_team_may_be_named_in_place_of_its_side(game):
    assert game.at(30, "away").penalty(team="away", yards=5).snap == ("away", 25, 1, 15)
    assert "is the defense" in game.refuses("penalty", team="home", on="offense", yards=5)


def test_without_during_a_penalty_comes_before_the_next_snap(game):
    assert game.kickoff_to(25).penalty(on="offense", yards=10).snap == ("home", 15, 1, 20)


def test_offsetting_fouls_before_the_snap_change_nothing(game):
    assert game.at(30, down=2).penalty(offsetting=True).snap == ("home", 30, 2, 10)


@pytest.mark.parametrize("told", [{"foul_on": 30}, {"loss_of_down": True}, {"on_return": True}])
def test_what_belongs_to_a_play_needs_during(game, told):
    assert "Add during=true" in game.at(30).refuses("penalty", on="offense", yards=5, **told)
