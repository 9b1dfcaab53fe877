"""Fouls during a play, row by row of the table in docs/decided.md."""

import pytest

from tests.core.referee.sheet import PLAYS, Sheet

# By the offense


@pytest.mark.parametrize(
    ("foul_on", "then"),
    [
        (None, (20, 2, 20)),
        (1, (20, 2, 20)),
        (30, (20, 2, 20)),
        (31, (21, 2, 19)),
        (49, (39, 2, 1)),
        (50, (40, 1, 10)),
    ],
)
def test_the_offenses_foul_is_marked_off_from_the_line_or_its_spot_beyond(game, foul_on, then):
    game.at(30, down=2).gain(25).foul("home", 10, **({"foul_on": foul_on} if foul_on else {}))
    assert (game.snap, game.plays) == (("home", *then), 0)


def test_it_costs_half_the_distance_at_most(game):
    assert game.at(7).gain(3).foul("home", 10).snap == ("home", 4, 1, 13)
    assert game.gain(9).foul("home", 10, foul_on=11).snap == ("home", 6, 1, 11)


def test_in_its_own_end_zone_it_is_a_safety(game):
    game.at(2).gain(98).foul("home", 10, foul_on=0)
    assert (game.points, game.kicks_off, game.plays) == ((0, 2), ("home", 20), 0)


def test_so_it_is_when_the_ball_was_then_punted_or_intercepted(game):
    assert game.at(2).punt_40(5).foul("home", 10, foul_on=0).points == (0, 2)
    assert game.at(2).interception(ball_on=60).foul("home", 10, foul_on=0).points == (0, 4)


def test_it_gives_back_a_fourth_down_that_failed_and_a_missed_field_goal(game):
    assert game.at(70, down=4).miss().foul("home", 5).snap == ("home", 65, 4, 15)
    assert game.kick_at_goal(False).foul("home", 5).snap == ("home", 60, 4, 20)


def test_a_loss_of_down_uses_the_down_and_may_give_the_ball_up(game):
    game.at(30, down=3).miss().foul("home", 10, loss_of_down=True)
    assert (game.snap, game.plays) == (("home", 20, 4, 20), 0)
    assert game.miss().foul("home", 10, loss_of_down=True).snap == ("away", 90, 1, 10)


def test_no_down_is_lost_if_the_ball_is_still_beyond_the_line_to_gain(game):
    game.at(30, down=4).gain(20).foul("home", 5, foul_on=45, loss_of_down=True)
    assert game.snap == ("home", 40, 1, 10)


def test_a_penalty_of_the_books_needs_no_team_and_no_yards(game):
    game.at(30).interception(yards=9).penalty(name="offensive_interference", during=True)
    assert game.snap == ("home", 20, 1, 20)


# By the defense


@pytest.mark.parametrize(
    ("gain", "then"),
    [(-6, (35, 3, 5)), (0, (35, 3, 5)), (4, (39, 3, 1)), (5, (40, 1, 10)), (20, (55, 1, 10))],
)
def test_the_defenses_foul_is_marked_off_from_the_end_of_a_gain_or_the_line(game, gain, then):
    assert (game.at(30, down=3).gain(gain).foul("away", 5).snap, game.plays) == (("home", *then), 0)


def test_it_may_give_a_first_down_and_never_scores(game):
    game.at(90, down=4).gain(7).foul("away", 15, first_down=True)
    assert game.snap == ("home", 98, 1, 2)
    assert (game.gain(1).foul("away", 15).snap, game.points) == (("home", 99, 1, 1), (0, 0))


@pytest.mark.parametrize("told", [{"ball_on": 55}, {"yards": 25}, {"foul_on": 45}])
@pytest.mark.parametrize(("gain", "spot"), [(0, 55), (26, 56)])
def test_interference_is_a_first_down_at_its_spot_or_the_end_of_the_gain(game, told, gain, spot):
    game.at(30, down=3).gain(gain).penalty(name="defensive_interference", during=True, **told)
    assert game.snap == ("home", spot, 1, 10)


def test_it_keeps_the_ball_for_an_offense_that_fumbled_with_no_return(mwefl):
    mwefl.at(30).play(kind="run", yards=4).lose_the_fumble().foul("away", 5)
    assert mwefl.snap == ("home", 39, 1, 1)


@pytest.mark.parametrize(
    ("told", "then"), [({"first_down": True}, (35, 1, 10)), ({"on_return": False}, (35, 4, 5))]
)
def test_it_takes_back_a_punt_or_an_interception_if_it_came_first(game, told, then):
    assert game.at(30, down=4).punt_40(5).foul("away", 5, **told).snap == ("home", *then)
    game.at(30, down=4).interception(ball_on=100).foul("away", 5, **told)
    assert (game.snap, game.points) == (("home", *then), (0, 0))


def test_it_is_added_to_the_run_with_a_blocked_kick(mwefl):
    mwefl.at(30, down=4).punt(result="blocked", recovered=True, ball_on=33).foul("away", 5)
    assert mwefl.snap == ("home", 38, 4, 2)


# On a return


@pytest.mark.parametrize(
    ("told", "spot"), [({}, 15), ({"foul_on": 26}, 15), ({"foul_on": 24}, 14), ({"foul_on": 12}, 6)]
)
def test_the_returners_foul_is_from_the_end_or_its_spot_if_that_is_worse(game, told, spot):
    assert (game.kickoff_to(25).foul("home", 10, **told).snap, game.plays) == (
        ("home", spot, 1, 10),
        0,
    )


@pytest.mark.parametrize("told", [{}, {"foul_on": 90}, {"first_down": True}])
def test_the_coverers_foul_is_from_the_end_of_the_return(game, told):
    assert game.at(30, down=4).punt_40(5).foul("home", 15, **told).snap == ("away", 50, 1, 10)


def test_interceptions_fumbles_and_touchbacks_are_returns_too(game):
    assert game.at(30).interception(ball_on=60).foul("away", 10).snap == ("away", 50, 1, 10)
    assert game.interception(ball_on=0).foul("home", 15).snap == ("home", 10, 1, 10)
    game.at(30).play(kind="run", yards=4).lose_the_fumble().foul("home", 15)
    # MWEFL's defense only falls on the ball, so there the foul was on the run.
    assert game.snap == {"mwefl": ("home", 15, 1, 25), "vefn": ("away", 84, 1, 10)}[game.name]


def test_the_team_that_ends_with_a_muffed_kick_is_the_one_that_returns_it(mwefl):
    mwefl.at(30).punt(ball_on=70, recovered=True)
    assert mwefl.foul("home", 10).snap == ("home", 60, 1, 10)
    assert mwefl.undo().foul("away", 10).snap == ("home", 80, 1, 10)


def test_a_foul_before_the_kick_is_caught_has_it_kicked_again(game):
    assert game.kickoff_to(25).foul("away", 5, on_return=False).kicks_off == ("away", 30)


# By both


def test_fouls_by_both_teams_replay_the_down_whatever_came_of_it(game):
    assert game.kickoff_to(25).penalty(during=True, offsetting=True).kicks_off == ("away", 35)
    game.at(80, down=3, to_go=4).gain(20).penalty(during=True, offsetting=True)
    assert (game.snap, game.points, game.plays) == (("home", 80, 3, 4), (0, 0), 0)


# On a score


def test_the_scorers_foul_takes_the_score_away(game):
    assert game.at(80).gain(20).foul("home", 10).snap == ("home", 70, 1, 20)
    assert game.kick_at_goal(True).foul("home", 5).snap == ("home", 65, 1, 25)
    assert game.interception(ball_on=100).foul("away", 10, foul_on=60).snap == ("away", 50, 1, 10)
    assert game.at(2).gain(-2).foul("away", 5).snap == ("home", 7, 1, 5)
    assert "The score does not count." in game.said
    assert game.points == (0, 0)


def test_the_other_teams_foul_is_marked_off_on_the_kickoff(game):
    game.at(80).gain(20).foul("away", 15)
    assert (game.phase, game.points, game.plays) == ("try", (6, 0), 1)
    assert game.kick_at_goal(True).kicks_off == ("home", 50)
    assert game.foul("away", 5).kicks_off == ("home", 55)
    assert game.at(80).kick_at_goal(True).foul("away", 15).kicks_off == ("home", 50)
    assert game.at(2).gain(-2).foul("home", 15).kicks_off == ("home", 10)


def test_it_moves_only_one_kickoff(game):
    game.at(80).kick_at_goal(True).foul("away", 15).kickoff_to(25).foul("home", 5)
    assert game.gain(80).kick_at_goal(True).kicks_off == ("away", 35)


@pytest.mark.parametrize(("scorer", "spot"), [("home", 50), ("away", 20)])
def test_it_waits_for_the_second_halfs_kickoff_whoever_kicks(game, scorer, spot):
    fouler = "away" if scorer == "home" else "home"
    game.at_last_play(2, 80, team=scorer).kick_at_goal(True).foul(fouler, 15)
    assert (game.period, game.kicks_off) == (3, ("home", spot))
    game.at_last_play(2, 80, team=scorer).gain(20).foul(fouler, 15).kick_at_goal(True)
    assert (game.period, game.kicks_off) == (3, ("home", spot))


def test_it_waits_for_the_kickoff_in_overtime(game):
    game.at_last_play(4, 80, score={"away": 3}).kick_at_goal(True).foul("away", 15)
    assert game.toss(coin="tails").kicks_off == ("home", 50)
    assert game.undo().undo().toss(coin="heads").foul("away", 15).kicks_off == ("away", 20)


def test_it_is_declined_if_there_is_no_kickoff(game):
    game.at_last_play(4, 80).kick_at_goal(True).foul("away", 15)
    assert (game.result, "declined" in game.facts) == (("home", 3, 0), True)
    college = Sheet("mwefl", receives="home", overtime="college")
    college.at_last_play(4, 80, score={"away": 3}).kick_at_goal(True).foul("away", 15)
    assert "declined" in college.facts
    assert "declined" in college.toss(coin="heads").gain(25).foul("away", 15).facts


# On a try


def test_a_try_is_played_again_after_a_foul_unless_it_costs_the_down(game):
    line = game.at(99).gain(1).ball_on
    game.two_point(good=True).foul("home", 10)
    assert (game.phase, game.ball_on, game.points) == ("try", line - 10, (6, 0))
    game.two_point(good=False).foul("away", 5)
    assert (game.phase, game.ball_on) == ("try", line - 5)
    game.two_point(good=True).foul("home", 10, loss_of_down=True)
    assert (game.kicks_off, game.points, game.plays) == (("home", 35), (6, 0), 1)


def test_a_foul_on_a_try_that_is_run_back(game):
    game.at(99).gain(1).two_point(returned=True)
    assert (game.foul("away", 10).kicks_off, game.points) == (("home", 35), (6, 0))
    assert (game.undo().foul("home", 15).kicks_off, game.points) == (("home", 20), (6, 2))


# At the end of a period


@pytest.mark.parametrize("period", [1, 2, 4])
@pytest.mark.parametrize(("team", "then"), [("away", (48, 1, 2)), ("home", (35, 1, 15))])
def test_no_period_ends_on_an_accepted_foul(game, period, team, then):
    north = game.at_last_play(period, score={"away": 3}).north
    game.gain(3).foul(team, 5)
    assert (game.snap, game.period, game.north) == (("home", *then), period, north)
    assert (game.plays, game.winner) == (PLAYS[game.name] - 1, None)
    assert game.miss().period > period or game.winner == "away"


def test_nor_on_a_foul_on_a_return(game):
    game.at_last_play(2).interception(ball_on=60).foul("home", 15)
    assert (game.snap, game.period) == (("away", 75, 1, 10), 2)
    assert game.miss().period == 3


def test_a_foul_takes_back_overtime_and_its_toss(game):
    assert game.at_last_play(4).miss().foul("away", 5).snap == ("home", 45, 1, 5)
    game.miss().toss(coin="heads").foul("away", 5)
    assert (game.snap, game.overtime) == (("home", 50, 1, 10), False)


def test_at_zero_on_the_clock_one_more_down_is_owed(mwefl):
    assert mwefl.at(30, period=2).miss(clock_ms=0).period == 3
    assert (mwefl.foul("away", 5).period, mwefl.clock.remaining_ms) == (2, 0)
    assert "No answer is due" in mwefl.refuses("answer", option="end_period")
    assert mwefl.miss().period == 3


def test_the_clock_is_not_put_back(mwefl):
    mwefl.at(30).gain(3, clock_ms=90_000).foul("away", 5, clock_ms=80_000)
    assert mwefl.clock.remaining_ms == 80_000


@pytest.mark.parametrize(("period", "left"), [(1, 0), (2, 1)])
def test_a_timeout_stays_used_unless_it_was_the_next_halfs(mwefl, period, left):
    mwefl.at_last_play(period, timeouts={"home": 1}).miss().timeout(team="home").foul("away", 5)
    assert (mwefl.period, mwefl.timeouts["home"]) == (period, left)


# In overtime


def test_the_winners_foul_takes_back_a_win_in_overtime(game):
    game.to_overtime().kick_for_a_touchback().gain(75).foul("home", 10)
    assert (game.snap, game.winner) == (("home", 15, 1, 20), None)


def test_a_foul_on_a_return_still_ends_the_possession(game):
    game.to_overtime().kick_for_a_touchback().interception(ball_on=100).foul("away", 10)
    assert game.snap == ("away", 90, 1, 10)
    assert game.kick_at_goal(True).result == ("away", 0, 3)


def test_a_long_play_is_played_again_from_where_the_penalty_puts_it(mwefl):
    mwefl.to_overtime().kick_for_a_touchback().interception(yards=5).interception(yards=5).gain(7)
    assert mwefl.gain(8).foul("away", 10, foul_on=58).snap == ("away", 40, 1, 20)
    assert (mwefl.long_play.to_beat, mwefl.points) == (17, (0, 0))
    assert mwefl.gain(16).foul("home", 5).long_play.to_beat == 12
    assert mwefl.interception(yards=5).foul("home", 10).result == ("home", 1, 0)


# When it can be entered


def test_it_waits_for_the_plays_dice(game):
    game.at(30).play(kind="run", yards=4)
    assert "waiting for the roll" in game.refuses("penalty", during=True, team="home", yards=5)
    assert game.dice(1, 2).foul("away", 5).snap == ("home", 39, 1, 1)


def test_it_may_follow_a_timeout_a_challenge_or_a_corrected_clock(mwefl):
    mwefl.at(30).gain(4).timeout(team="home").challenge(team="away", upheld=False)
    mwefl.correct(clock={"remaining_ms": 5000}).foul("away", 5)
    assert (mwefl.snap, mwefl.timeouts) == (("home", 39, 1, 1), {"home": 2, "away": 2})


@pytest.mark.parametrize(
    ("action", "told"),
    [
        ("penalty", {"during": True, "team": "away", "yards": 5}),
        ("penalty", {"during": True, "offsetting": True}),
        ("penalty", {"on": "offense", "yards": 5}),
        ("correct", {"spot": 35}),
        ("correct", {"score": {"home": 3}}),
    ],
)
def test_a_play_takes_one_penalty_and_none_once_the_game_has_moved_on(game, action, told):
    game.at(30).gain(4).send(action, **told)
    assert "No play has just ended" in game.refuses("penalty", during=True, team="home", yards=5)


def test_undo_takes_back_the_foul_alone_and_redo_puts_it_back(game):
    game.at(80).gain(20).foul("home", 10)
    assert (game.undo(whole_play=True).phase, game.points) == ("try", (6, 0))
    assert (game.redo(whole_play=True).snap, game.points) == (("home", 70, 1, 20), (0, 0))
    assert game.undo().foul("home", 5).snap == ("home", 75, 1, 15)


@pytest.mark.parametrize(
    ("told", "reason"),
    [
        ({"team": "home"}, "yards of 1 or more"),
        ({"yards": 5}, "on or team"),
        ({"offsetting": True, "team": "home"}, "Leave out team"),
        ({"team": "away", "yards": 5, "loss_of_down": True}, "Only the offense"),
        ({"team": "home", "yards": 5, "first_down": True}, "on the defense"),
        ({"team": "home", "yards": 5, "on_return": True}, "not on a return"),
        ({"name": "defensive_interference"}, "spot of the foul"),
    ],
)
def test_a_foul_that_makes_no_sense_says_what_would(game, told, reason):
    assert reason in game.at(30).gain(4).refuses("penalty", during=True, **told)
