"""`correct`, undo and redo."""

import pytest

from hangtime.core.game import match
from tests.core.referee.sheet import PLAYS, Sheet


def test_what_a_correction_leaves_out_stays(game):
    game.at(30, down=3, to_go=4, period=3, plays=5, score={"home": 9, "away": 4})
    game.correct(score={"away": 6})
    assert (game.snap, game.period, game.plays, game.points) == (("home", 30, 3, 4), 3, 5, (9, 6))
    assert game.correct(down=2).snap == ("home", 30, 2, 4)


@pytest.mark.parametrize(
    ("spot", "down", "to_go"), [(1, 3, 39), (35, 3, 5), (39, 3, 1), (40, 1, 10), (95, 1, 5)]
)
def test_a_corrected_spot_keeps_the_down_and_the_line_to_gain(game, spot, down, to_go):
    assert game.at(36, down=3, to_go=4).correct(spot=spot).snap == ("home", spot, down, to_go)


def test_a_corrected_spot_keeps_goal_to_go_and_moves_a_kickoff_or_a_try(game):
    assert game.correct(spot=30).kicks_off == ("away", 30)
    assert game.at(95, down=2).correct(spot=80).snap == ("home", 80, 2, 20)
    assert (game.gain(20).correct(spot=90).phase, game.ball_on) == ("try", 90)


def test_a_spot_may_come_with_a_down_a_distance_or_a_team_but_not_with_ball_on(game):
    assert game.at(36, down=3, to_go=4).correct(spot=37, down=2).snap == ("home", 37, 2, 3)
    assert game.correct(spot=38, to_go=9).snap == ("home", 38, 2, 9)
    assert game.correct(spot=20, possession="away").snap == ("away", 20, 1, 10)
    assert "only one" in game.refuses("correct", spot=30, ball_on=30)


@pytest.mark.parametrize(("line", "then"), [(36, (64, 1, 10)), (1, (99, 1, 1)), (99, (1, 1, 10))])
def test_a_corrected_possession_leaves_the_ball_where_it_lies(game, line, then):
    assert game.at(line, down=3, to_go=1).correct(possession="away").snap == ("away", *then)


def test_possession_corrected_to_the_team_that_has_it_changes_nothing(game):
    assert game.at(36, down=3, to_go=4).correct(possession="home").snap == ("home", 36, 3, 4)


def test_a_correction_reads_back_what_it_changed_and_so_does_its_undo(game):
    game.at(36, down=3, to_go=4).correct(spot=37, score={"home": 0, "away": 7})
    assert game.said == (
        "Corrected. Spot, from Owls 36 to Owls 37. Away score, from 0 to 7. "
        "Third and 3, Owls on their own 37."
    )
    assert match.name_of(match.would_undo(game.match)) == (
        "Corrected. Spot, from Owls 36 to Owls 37."
    )


def test_a_new_spot_without_a_distance_is_first_and_ten_or_goal(game):
    assert game.at(30, down=3, to_go=4).correct(ball_on=45, to_go=2).snap == ("home", 45, 3, 2)
    assert game.correct(ball_on=46).snap == ("home", 46, 1, 10)
    assert game.correct(ball_on=93, down=4).snap == ("home", 93, 4, 7)
    assert game.correct(to_go=8).to_go == 7


def test_a_corrected_phase_lines_the_ball_up(mwefl):
    assert (mwefl.at(60).correct(phase="try").ball_on, mwefl.phase) == (95, "try")
    assert mwefl.correct(phase="kickoff", possession="away").kicks_off == ("away", 35)
    assert mwefl.correct(ball_on=20).correct(phase="kickoff").kicks_off == ("away", 20)


def test_timeouts_and_the_clock_are_corrected_within_the_book(mwefl):
    mwefl.correct(timeouts={"home": 1}, clock={"remaining_ms": 61_000})
    assert (mwefl.timeouts, mwefl.clock.remaining_ms) == ({"home": 1, "away": 3}, 61_000)
    mwefl.correct(timeouts={"home": 3}, clock={"remaining_ms": 1_800_000})
    assert "3 at most" in mwefl.refuses("correct", timeouts={"away": 4})
    assert "1800000 at most" in mwefl.refuses("correct", clock={"remaining_ms": 1_800_001})


def test_a_correction_gives_the_vefn_no_clock_and_no_timeouts(vefn):
    assert "no game clock" in vefn.refuses("correct", clock={"remaining_ms": 0})
    assert "0 at most" in vefn.refuses("correct", timeouts={"home": 1})


def test_a_period_has_all_its_plays_used_only_during_a_try(game):
    plays = PLAYS[game.name]
    assert f"Give {plays - 1} or fewer" in game.at(30).refuses("correct", plays=plays)
    assert game.correct(phase="try", plays=plays).two_point(good=False).period == 2


def test_a_last_touchdown_corrected_away_leaves_the_last_play_to_play(game):
    assert game.at_last_play(2).gain(60).at(99, score={"home": 0}).miss().period == 3


def test_a_new_spot_gives_up_the_dice_and_a_new_score_does_not(game):
    assert game.at(30).play(kind="run", yards=3).correct(score={"home": 2}).waiting == "roll"
    assert (game.correct(ball_on=50).snap, game.plays) == (("home", 50, 1, 10), 0)


@pytest.mark.parametrize("options", [{"receives": "away"}, {"receives": "home"}, {}])
@pytest.mark.parametrize(("kicker", "receiver"), [("home", "away"), ("away", "home")])
def test_correcting_who_kicks_first_corrects_the_second_half_too(options, kicker, receiver):
    game = Sheet("vefn", **options).correct(possession=kicker).kick_for_a_touchback()
    assert game.at_last_play(2).miss().kicks_off == (receiver, 35)


def test_correcting_a_later_kickoff_does_not(game):
    game.at(80).kick_at_goal(True).correct(possession="home")
    assert game.at_last_play(2).miss().kicks_off == ("home", 35)


def test_a_period_corrected_across_the_half_changes_ends(game):
    norths = [game.correct(period=period).north for period in (2, 3, 4, 1)]
    assert norths == ["away", "home", "home", "away"]


def test_a_new_period_owes_no_down_for_an_old_penalty(mwefl):
    mwefl.at(30).penalty(on="defense", yards=5).correct(period=3)
    assert mwefl.answer(option="end_period", clock_ms=0).period == 4


def test_a_game_can_be_ended_rescored_and_taken_up_again(game):
    assert game.at(30).correct(phase="final").result == ("tie", 0, 0)
    assert game.correct(score={"away": 2}).result == ("away", 0, 2)
    assert (game.correct(phase="scrimmage").snap, game.winner) == (("home", 30, 1, 10), None)


def test_a_playoff_game_never_ends_tied():
    game = Sheet("vefn", receives="home", stage="playoff")
    assert "tied" in game.refuses("correct", phase="final")
    game.at_last_play(4, score={"home": 3}).miss().correct(score={"away": 3})
    assert (game.period, game.plays, game.waiting, game.winner) == (5, 0, "toss", None)


def test_overtime_by_correction_needs_a_toss_unless_a_team_has_the_ball(game):
    assert game.correct(period=5).waiting == "toss"
    assert game.undo().at(80, "away", period=5).kick_at_goal(True).kicks_off == ("away", 35)
    assert game.kick_for_a_touchback().interception(yards=5).result == ("away", 0, 3)


def test_a_corrected_spot_keeps_the_count_of_overtimes_possessions(game):
    game.to_overtime().kick_for_a_touchback().interception(yards=5).at(80, "away")
    assert game.kick_at_goal(True).result == ("away", 0, 3)


def test_giving_the_ball_to_the_other_team_in_overtime_makes_it_the_first(game):
    game.to_overtime().at(80, "away")
    assert game.kick_at_goal(True).kicks_off == ("away", 35)


def test_overtime_can_be_corrected_away(game):
    game.to_overtime().at(99, period=4).gain(1)
    assert (game.overtime, game.phase) == (False, "try")


def test_undo_takes_back_one_command_and_redo_puts_it_back(game):
    game.at(30).play(kind="run", yards=4).dice(1, 2)
    assert game.undo().waiting == "roll"
    assert game.undo().snap == ("home", 30, 1, 10)
    assert game.redo().redo().snap == ("home", 34, 2, 6)
    assert "nothing to redo" in game.refuses("redo")


def test_a_whole_play_is_a_result_and_all_its_dice(vefn):
    vefn.at(30).miss().play(kind="run", yards=4).dice(1, 1).toss(coin="tails").dice(1, 2)
    assert vefn.undo(whole_play=True).snap == ("home", 30, 2, 10)
    assert vefn.redo(whole_play=True).snap == ("away", 69, 1, 10)


def test_redo_keeps_the_dice_that_the_table_rolled(vefn):
    rolled = vefn.kickoff().roll().facts["roll"]
    assert vefn.undo().redo().facts["roll"] == rolled


def test_a_new_command_ends_redo_and_a_refused_one_does_not(game):
    game.at(30).gain(4).undo().refuses("roll")
    assert game.redo().ball_on == 34
    assert "nothing to redo" in game.undo().miss().refuses("redo")


def test_undo_reopens_a_finished_game_and_stops_at_the_start(game):
    assert game.at_last_play(4, score={"home": 1}).miss().undo().winner is None
    assert "nothing to undo" in game.undo().refuses("undo")


def test_a_try_that_is_corrected_to_a_try_stays_where_its_penalty_put_it(mwefl):
    assert mwefl.at(99).gain(1).penalty(on="offense", yards=5).correct(phase="try").ball_on == 90


def test_a_kickoff_or_a_try_corrected_into_the_plays_from_the_50_starts_overtime_over(mwefl):
    mwefl.to_overtime().kick_for_a_touchback().interception(yards=5).interception(yards=5)
    assert mwefl.correct(phase="kickoff").kickoff(ball_on=100).result == ("away", 0, 6)


def test_a_corrected_kickoff_keeps_the_count_of_overtimes_possessions(game):
    game.to_overtime().kick_for_a_touchback().gain(50).kick_at_goal(True).correct(ball_on=30)
    game.kick_for_a_touchback().gain(50).kick_at_goal(True)
    assert game.phase == {"mwefl": "scrimmage", "vefn": "final"}[game.name]
