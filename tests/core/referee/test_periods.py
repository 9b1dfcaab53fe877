"""The toss, plays and periods, the game clock, timeouts and challenges."""

import pytest

from tests.core.referee.sheet import PLAYS, Sheet


@pytest.mark.parametrize("book", PLAYS)
@pytest.mark.parametrize(("coin", "kicker"), [("heads", "away"), ("tails", "home")])
def test_a_game_opens_with_a_toss_whose_winner_receives(book, coin, kicker):
    game = Sheet(book)
    assert (game.waiting, game.period, game.plays, game.points) == ("toss", 1, 0, (0, 0))
    assert game.toss(coin=coin).kicks_off == (kicker, 35)
    assert game.at_last_play(2).miss().possession != kicker


def test_the_table_tosses_both_heads_and_tails():
    game = Sheet("vefn")
    assert {(game.toss().possession, game.undo().waiting)[0] for _ in range(20)} == {"home", "away"}


def test_the_winner_may_give_up_the_ball_and_then_receives_after_the_half(mwefl):
    assert mwefl.answer(option="kick").kicks_off == ("home", 35)
    assert mwefl.at_last_play(2).miss().kicks_off == ("away", 35)


def test_ends_may_be_chosen_until_the_first_kick(game):
    assert (game.north, game.answer(option="change_ends").north) == ("away", "home")
    assert "No answer is due" in game.kick_for_a_touchback().refuses("answer", option="kick")


def test_a_penalty_settles_who_kicks_off(game):
    assert "No answer" in game.penalty(on="offense", yards=5).refuses("answer", option="kick")


def test_alone_the_home_team_receives_in_the_vefn_only():
    assert Sheet("vefn", solitaire=True).kicks_off == ("away", 35)
    assert Sheet("mwefl", solitaire=True).waiting == "toss"


def test_a_quarter_has_its_plays_and_the_drive_goes_on_into_the_next(game):
    game.at(30, plays=PLAYS[game.name] - 2)
    assert (game.gain(3).period, game.plays) == (1, PLAYS[game.name] - 1)
    assert (game.gain(3).period, game.plays, game.snap) == (2, 0, ("home", 36, 3, 4))


def test_a_whole_game_has_48_plays_or_40(game):
    plays = 0
    game.correct(score={"away": 1})
    while game.phase != "final":
        plays += game.phase == "scrimmage"
        game.miss() if game.phase == "scrimmage" else game.kick_for_a_touchback()
    assert (plays, game.period, game.winner) == (4 * PLAYS[game.name], 4, "away")


@pytest.mark.parametrize(("period", "north"), [(1, "away"), (2, "home")])
def test_teams_change_ends_at_the_half_only(game, period, north):
    assert game.at_last_play(period).miss().north == north


def test_a_period_waits_for_the_try_after_its_last_play(game):
    assert (game.at_last_play(1).gain(60).period, game.phase) == (1, "try")
    assert (game.two_point(good=False).period, game.plays, game.kicks_off) == (2, 0, ("home", 35))


def test_a_return_score_on_the_halfs_last_play_gets_its_try(game):
    assert game.at_last_play(2).interception(ball_on=100).phase == "try"
    assert (game.kick_at_goal(True).period, game.points, game.kicks_off) == (
        3,
        (0, 7),
        ("home", 35),
    )


def test_a_free_kick_carries_over_a_quarter_but_not_a_half(game):
    assert game.at_last_play(1, 1, team="away").gain(-1).kicks_off == ("away", 20)
    assert game.at_last_play(2, 1, team="away").gain(-1).kicks_off == ("home", 35)


def test_a_kickoff_can_be_the_last_play_unless_it_is_a_touchback(mwefl):
    assert mwefl.correct(period=2, plays=11).kickoff(result="touchback").period == 2
    assert mwefl.undo().kickoff(ball_on=30).period == 3
    assert (mwefl.undo().kickoff(ball_on=100).period, mwefl.phase) == (2, "try")


def test_a_field_goal_on_the_last_play_wins_or_forces_overtime(game):
    assert game.at_last_play(4, 80, score={"away": 2}).kick_at_goal(True).result == ("home", 3, 2)
    game.at_last_play(4, 80, score={"home": 0, "away": 3}).kick_at_goal(True)
    assert (game.period, game.overtime, game.waiting, game.winner) == (5, True, "toss", None)


def test_each_quarter_has_thirty_minutes_and_the_vefn_no_clock(mwefl, vefn):
    assert (mwefl.clock.remaining_ms, vefn.clock) == (1_800_000, None)
    assert mwefl.at_last_play(1).miss(clock_ms=5000).clock.remaining_ms == 1_800_000
    assert "clock_stops" in mwefl.facts
    assert "clock_stops" not in vefn.at_last_play(1).miss().facts


def test_a_quarter_whose_clock_is_out_ends_after_the_play_under_way(mwefl):
    assert mwefl.at(30).miss(clock_ms=1).period == 1
    assert mwefl.play(kind="run", yards=2, clock_ms=0).period == 1
    assert (mwefl.dice(1, 2).period, mwefl.snap) == (2, ("home", 32, 3, 8))


def test_a_touchdown_as_time_runs_out_gets_its_try(mwefl):
    mwefl.at(90, period=4).gain(10, clock_ms=0)
    assert "No answer is due" in mwefl.refuses("answer", option="end_period")
    assert mwefl.kick_at_goal(True).result == ("home", 7, 0)


def test_the_coaches_may_end_a_period_whose_clock_is_out(mwefl):
    assert "No answer is due" in mwefl.at(30).refuses("answer", option="end_period", clock_ms=1)
    assert mwefl.answer(option="end_period", clock_ms=0).period == 2


def test_a_penalty_with_no_time_left_earns_one_more_down(mwefl):
    mwefl.at(30, period=2).miss(flag="lineman", clock_ms=0).dice(2, 2)
    assert "one of decline" in mwefl.refuses("answer", option="end_period")
    assert mwefl.miss().period == 3
    assert mwefl.answer(option="end_period", clock_ms=0).period == 4


STOPPERS = [
    ("play", {"kind": "incomplete"}),
    ("play", {"kind": "throwaway"}),
    ("play", {"kind": "run", "yards": 2, "end": "out_of_bounds"}),
    ("play", {"kind": "run", "yards": 40}),
    ("play", {"kind": "sack", "yards": -60}),
    ("play", {"kind": "incomplete", "flag": "lineman"}),
    ("interception", {"yards": 10}),
    ("punt", {"yards": 30}),
    ("field_goal", {"good": True}),
    ("field_goal", {"good": False}),
]


@pytest.mark.parametrize(("action", "told"), STOPPERS)
@pytest.mark.parametrize(
    ("period", "left_ms", "stops"),
    [(2, 120_000, True), (4, 1, True), (2, 120_001, False), (1, 60_000, False), (3, 60_000, False)],
)
def test_the_clock_stops_only_in_a_halfs_last_two_minutes(
    mwefl, action, told, period, left_ms, stops
):
    mwefl.at(60, period=period).send(action, clock_ms=left_ms, **told)
    assert ("clock_stops" in mwefl.facts) == stops


def test_late_in_a_half_the_clock_runs_on_after_a_tackle_but_not_a_turnover_on_downs(mwefl):
    assert "clock_stops" not in mwefl.at(30, period=4).gain(12, clock_ms=90_000).facts
    assert "clock_stops" not in mwefl.play(kind="pass", yards=2, flag="lineman").facts
    assert "clock_stops" in mwefl.at(30, down=4).gain(2).facts
    assert "clock_stops" in mwefl.at(99).gain(1).kick_at_goal(False).facts


def test_three_timeouts_a_half_which_may_follow_one_another(mwefl):
    mwefl.at(30).timeout(team="away").timeout(team="away").timeout(team="away")
    assert (mwefl.timeouts, mwefl.plays) == ({"home": 3, "away": 0}, 0)
    assert "clock_stops" in mwefl.facts
    assert "no timeout left" in mwefl.refuses("timeout", team="away")
    assert mwefl.at_last_play(1).miss().timeouts == {"home": 3, "away": 0}
    assert mwefl.at_last_play(2).miss().timeouts == {"home": 3, "away": 3}


def test_a_timeout_adds_no_play(mwefl):
    assert mwefl.at_last_play(1).timeout(team="home").miss().period == 2


def test_only_a_failed_challenge_costs_a_timeout_but_any_needs_one(mwefl):
    mwefl.at(30, timeouts={"home": 1})
    assert mwefl.challenge(team="home", upheld=True).timeouts["home"] == 1
    assert mwefl.challenge(team="home", upheld=False).timeouts["home"] == 0
    assert "no timeout left" in mwefl.refuses("challenge", team="home", upheld=True)


def test_the_vefn_has_no_timeouts(vefn):
    assert "There are no timeouts" in vefn.refuses("timeout", team="home")
    assert "There are no timeouts" in vefn.refuses("challenge", team="home", upheld=True)


def test_a_declined_penalty_earns_no_down_and_an_ended_period_no_choice_of_ends(mwefl):
    assert "No answer" in mwefl.answer(option="end_period", clock_ms=0).refuses("answer")
    mwefl.at(30).miss(flag="lineman").dice(2, 2).answer(option="decline")
    assert mwefl.answer(option="end_period", clock_ms=0).period == 3
