"""Penalties that the coaches enter, and those that the dice give for a flag."""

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


@pytest.mark.parametrize("face", range(1, 7))
@pytest.mark.parametrize(
    ("flag", "odd", "even"),
    [("lineman", (20, 3, 18), (35, 1, 10)), ("kicker", (45, 1, 10), (35, 3, 3))],
)
def test_doubles_on_a_flag_are_odd_or_even_by_their_face(mwefl, flag, odd, even, face):
    mwefl.at(30, down=3, to_go=8)
    if flag == "kicker":
        mwefl.punt(yards=40, flag=flag)
    else:
        mwefl.play(kind="pass", yards=20, flag=flag)
    assert (mwefl.dice(face, face).snap, mwefl.plays) == (("home", *(odd if face % 2 else even)), 0)


def test_running_into_the_kicker_is_a_first_down_only_by_its_yards(mwefl):
    mwefl.at(30, down=4, to_go=5).punt(result="touchback", flag="kicker").dice(2, 2)
    assert mwefl.snap == ("home", 35, 1, 10)


def test_without_doubles_the_play_stands_and_then_gets_its_fumble_roll(mwefl):
    assert mwefl.at(30).play(kind="pass", yards=6, flag="receiver").dice(3, 4).waiting == "roll"
    assert (mwefl.dice(3, 4).snap, mwefl.plays) == (("home", 36, 2, 4), 1)


def test_a_flag_holds_up_a_touchdown_and_may_wipe_it_out(mwefl):
    mwefl.at(80).play(kind="pass", yards=20, flag="receiver")
    assert (mwefl.points, mwefl.waiting) == ((0, 0), "roll")
    assert (mwefl.dice(5, 5).snap, mwefl.points) == (("home", 70, 1, 20), (0, 0))
    assert (mwefl.undo().dice(5, 6).phase, mwefl.points) == ("try", (6, 0))


def test_declining_a_penalty_brings_the_touchdown_back(mwefl):
    mwefl.at(80).play(kind="pass", yards=20, flag="lineman").dice(2, 2).answer(option="decline")
    assert (mwefl.phase, mwefl.points, mwefl.plays) == ("try", (6, 0), 1)


def test_a_declined_penalty_gives_back_the_down_and_the_distance(mwefl):
    mwefl.at(30, down=2, to_go=7).play(kind="pass", yards=3, flag="lineman").dice(4, 4)
    assert mwefl.answer(option="decline").dice(1, 2).snap == ("home", 33, 3, 4)
    assert "No answer is due" in mwefl.refuses("answer", option="decline")


def test_the_defense_may_decline_to_keep_its_interception(mwefl):
    mwefl.at(30).interception(yards=20, return_yards=5, flag="receiver").dice(1, 1)
    assert mwefl.snap == ("home", 20, 1, 20)
    assert mwefl.answer(option="decline").snap == ("away", 55, 1, 10)


def test_the_kickers_may_decline_to_keep_their_punt(mwefl):
    mwefl.at(40, down=4).punt(yards=58, flag="kicker").dice(6, 6).answer(option="decline")
    assert (mwefl.snap, mwefl.plays) == (("away", 2, 1, 10), 1)


def test_a_penalty_can_be_declined_after_a_timeout_but_not_after_the_next_result(mwefl):
    mwefl.at(30).miss(flag="lineman").dice(1, 1).timeout(team="away")
    assert mwefl.answer(option="decline").snap == ("home", 30, 2, 10)
    assert mwefl.timeouts["away"] == 2
    assert "No answer is due" in mwefl.undo().miss().refuses("answer", option="decline")


@pytest.mark.parametrize(
    ("action", "told"), [("penalty", {"on": "offense", "yards": 5}), ("correct", {"ball_on": 50})]
)
def test_a_penalty_stands_once_the_ball_has_been_moved_again(mwefl, action, told):
    mwefl.at(30).miss(flag="lineman").dice(1, 1).send(action, **told)
    assert "No answer is due" in mwefl.refuses("answer", option="decline")


def test_interference_by_the_dice_asks_for_the_spot(mwefl):
    assert mwefl.at(60, down=4).miss(flag="receiver").dice(2, 2).waiting == "answer"
    assert "from 60 to 100" in mwefl.refuses("answer", ball_on=59)
    assert "ball_on" in mwefl.refuses("answer", option="touchback", ball_on=70)
    assert "ball_on" in mwefl.refuses("answer", option="decline", ball_on=70)
    assert (mwefl.answer(ball_on=88).snap, mwefl.plays) == (("home", 88, 1, 10), 0)
    assert mwefl.undo().answer(ball_on=100).snap == ("home", 99, 1, 1)


def test_the_offense_may_take_the_play_before_or_after_the_spot_is_given(mwefl):
    mwefl.at(30).play(kind="pass", yards=40, end="diving", flag="receiver").dice(6, 6)
    assert mwefl.answer(option="decline").snap == ("home", 70, 1, 10)
    assert mwefl.undo().answer(ball_on=45).answer(option="decline").snap == ("home", 70, 1, 10)
    assert mwefl.plays == 1


def test_a_flag_on_the_games_last_play_ends_it_only_if_declined(mwefl):
    mwefl.at_last_play(4, score={"away": 3}).miss(flag="lineman").dice(3, 3)
    assert (mwefl.snap, mwefl.plays) == (("home", 30, 1, 20), 11)
    assert mwefl.answer(option="decline").result == ("away", 0, 3)


def test_a_penalty_wipes_out_a_safety_and_a_hash(mwefl):
    mwefl.at(4).play(kind="sack", yards=-6, hash="left", flag="lineman").dice(2, 2)
    assert (mwefl.snap, mwefl.points, mwefl.hash) == (("home", 9, 1, 10), (0, 0), "middle")


def test_a_penalty_may_spell_out_what_the_book_says_it_costs(mwefl):
    mwefl.at(30).penalty(name="defensive_holding", on="defense", yards=5, first_down=True)
    assert mwefl.penalty(name="defensive_interference", yards=7, first_down=True).ball_on == 42


def test_a_kickoff_has_no_line_to_gain_for_a_penalty_to_use_up(game):
    assert game.penalty(on="defense", yards=15).to_go == 10
