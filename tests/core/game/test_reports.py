"""What the reports make of amended plays, corrections and yards that nobody entered."""

import pytest

from hangtime.core.game.reports import report
from tests.core.referee.sheet import Sheet


@pytest.fixture
def game():
    return Sheet("mwefl", receives="home")


def plays(game, count=1):
    return [(play.situation, play.text) for play in report(game.match).plays[-count:]]


def totals(game, team):
    box = report(game.match).box
    return {stat.key: getattr(stat, team) for stat in box.teams if getattr(stat, team) != 0}


def player(game, team, number):
    players = report(game.match).box.players
    (stats,) = [each.stats for each in players if (each.team, each.number) == (team, number)]
    return {stat.key: stat.value for stat in stats}


def drives(game):
    return [(d.team, d.start, d.plays, d.yards, d.result) for d in report(game.match).drives]


def test_a_play_whose_penalty_is_declined_is_listed_from_its_own_down(game):
    game.at(30, down=2, to_go=7).play(kind="pass", yards=3, flag="lineman").dice(1, 1)
    game.timeout(team="away").answer(option="decline").dice(1, 2).miss()
    assert plays(game, 3) == [
        (
            "2nd and 7 at Owls 30",
            "Pass. There is a flag. Penalty, Owls. Ineligible downfield. 10 yards. "
            "The penalty is declined. Gain of 3. No fumble.",
        ),
        ("", "Timeout, Rams. 2 remaining."),
        ("3rd and 4 at Owls 33", "Incomplete."),
    ]
    assert drives(game) == [("home", "Owls 30", 2, 3, "Under way")]
    assert "penalties" not in totals(game, "home")


def test_a_play_that_is_wiped_out_leaves_only_its_penalty(game):
    game.at(80).play(kind="pass", yards=20, passer=7).timeout(team="away").foul("home", 10)
    told = report(game.match)
    assert told.plays[-2].text == (
        "Pass. Gain of 20. Touchdown, Owls! The score does not count. Penalty, Owls. 10 yards. "
        "No play. (passer #7)"
    )
    assert {play.score["home"] for play in told.plays} == {0}
    assert (totals(game, "home"), told.box.players) == ({"penalties": 1, "penalty_yards": 10}, [])
    assert drives(game) == [("home", "Rams 20", 0, 0, "Under way")]


@pytest.mark.parametrize("period", [1, 2, 4])
def test_the_end_of_a_period_goes_with_the_play_that_is_wiped_out(game, period):
    game.at_last_play(period, down=4).miss()
    if period == 4:
        game.toss(coin="heads")
    game.timeout(team="home").foul("away", 5)
    told = report(game.match)
    assert told.plays[-2].text == "Incomplete. Penalty, Rams. 5 yards. No play."
    assert [play.period for play in told.plays[-2:]] == [period, period]
    assert (len(told.box.periods["home"]), drives(game)[-1][-1]) == (4, "Under way")


def test_a_gain_counts_as_far_as_the_foul(game):
    game.at(25).gain(30, runner=22).foul("home", 10, foul_on=41)
    assert plays(game)[0][1].endswith("10 yards. It counts as 16 yards. (runner #22)")
    assert player(game, "home", 22) == {"rushes": 1, "rushing_yards": 16}


def test_a_return_counts_as_far_as_the_foul_and_the_punt_still_ends_its_drive(game):
    game.at(30).punt(yards=40, ball_on=100, returner=81).foul("away", 10, foul_on=45)
    assert plays(game)[0][1].endswith("It counts as 15 yards. Rams ball at Rams 35. (returner #81)")
    assert player(game, "away", 81) == {"kicks_fielded": 1, "return_yards": 15}
    assert drives(game) == [("home", "Owls 30", 0, 0, "Punt")]


def test_a_foul_that_waits_for_the_kickoff_leaves_the_score_and_begins_no_drive(game):
    game.at(80).field_goal(good=True).foul("away", 15)
    assert drives(game) == [("home", "Rams 20", 0, 0, "Field goal")]
    assert totals(game, "away") == {"penalties": 1, "penalty_yards": 15}


def test_the_last_play_is_told_once_however_often_the_coach_changes_his_mind(game):
    game.at(80).play(kind="pass", yards=20, flag="lineman").dice(2, 2).answer(option="accept")
    assert game.last_play.text == (
        "There is a flag. Gain of 20. Touchdown, Owls! The score does not count. "
        "Penalty, Rams. Defensive holding. 5 yards. No play."
    )
    assert game.timeout(team="home").answer(option="decline").last_play.text == (
        "Penalty, Rams. Defensive holding. 5 yards. The penalty is declined. "
        "Gain of 20. Touchdown, Owls!"
    )
    assert (game.last_play.dice, totals(game, "away")) == (((2, 2),), {})


def test_the_last_play_is_never_blank(game):
    assert game.kickoff(ball_on=32, end="tackle").last_play.text == "Kickoff."
    assert game.roll(doubles=False).last_play.text == "Kickoff. No fumble. Owls ball at Owls 32."
    assert Sheet("vefn", receives="home").at(80).field_goal().last_play.text == "Field goal."


def test_a_play_given_up_by_a_correction_counts_for_nothing(game):
    game.at(30).play(kind="run", yards=9, runner=22).correct(score={"away": 2}).dice(1, 1)
    game.correct(spot=31)
    assert [text for _, text in plays(game, 3)] == [
        "Run. Gain of 9. Fumble! The play was given up. (runner #22)",
        "Corrected. Away score, from 0 to 2.",
        "Corrected. Spot, from Owls 30 to Owls 31. Owls, 1st and 9 at Owls 31.",
    ]
    assert (totals(game, "home"), drives(game)) == ({}, [])
    assert report(game.match).box.periods["away"] == [2, 0, 0, 0]


def test_a_play_is_not_given_up_with_the_toss_that_it_led_to(game):
    game.at_last_play(4).gain(5).correct(period=4, phase="scrimmage")
    assert totals(game, "home")["rushing_yards"] == 5


@pytest.mark.parametrize(
    ("score", "periods"), [(9, [7, 2, 0, 0]), (7, [7, 0, 0, 0]), (6, [6, 0, 0, 0]), (0, [0] * 4)]
)
def test_points_are_taken_away_from_the_latest_periods_that_have_any(game, score, periods):
    game.correct(score={"home": 7}).correct(period=2, score={"home": 10})
    game.correct(period=4, score={"home": score})
    assert report(game.match).box.periods["home"] == periods


def test_yards_are_unknown_if_none_are_known_and_partial_if_some_are(game):
    def yards(key, team):
        (stat,) = [each for each in report(game.match).box.teams if each.key == key]
        return getattr(stat, team), team in stat.partial

    game.at(30).punt(ball_on=29, kicker=4)
    assert [yards("punt_yards", "home"), yards("return_yards", "away")] == [(None, False)] * 2
    assert yards("punt_yards", "away") == (0, False)
    assert player(game, "home", 4) == {"punts": 1, "punt_yards": None}
    game.at(30).punt(caught_on=25, ball_on=29, kicker=4)
    assert [yards("punt_yards", "home"), yards("return_yards", "away")] == [(45, True), (4, True)]
    assert [s.partial for s in report(game.match).box.players[0].stats] == [False, True]


def test_an_interceptions_return_is_known_only_with_its_catch(game):
    assert totals(game.at(30).interception(ball_on=60), "away") == {"return_yards": None}
    assert totals(game.undo().interception(caught_on=50, ball_on=60), "away") == {
        "return_yards": 10
    }


def test_a_recovery_its_return_and_its_touchdown_go_to_the_player_named_afterward():
    game = Sheet("vefn", receives="home").at(2)
    game.play(kind="pass", yards=1, passer=7, receiver=80).lose_the_fumble().answer(recoverer=55)
    credit = {"fumble_recoveries": 1, "fumble_return_yards": 3, "return_yards": 3, "touchdowns": 1}
    assert player(game, "away", 55) == credit == totals(game, "away")
    assert "passing_touchdowns" not in player(game, "home", 7)
    assert game.last_play.text.endswith("Touchdown, Rams! Recovered by number 55.")


def test_each_of_two_fumbles_has_its_own_carrier_and_recoverer(game):
    game.kickoff(ball_on=30, return_yards=20, end="knocked_over", returner=81).roll(even=True)
    game.answer(yards=6, end="tackle", recoverer=55).lose_the_fumble().answer(recoverer=60)
    lost = {"fumbles": 1, "fumbles_lost": 1}
    assert player(game, "home", 81) == {"kicks_fielded": 1, "return_yards": 20, **lost}
    assert player(game, "away", 55) == lost | {
        **{"fumble_recoveries": 1, "fumble_return_yards": 6, "return_yards": 6}
    }
    assert player(game, "home", 60) == {"fumble_recoveries": 1}


def test_a_blocked_field_goal_is_an_attempt_and_ends_the_drive_unless_it_is_kept(game):
    game.at(70).field_goal(result="blocked", recovered=True, ball_on=65, kicker=3).gain(2)
    game.field_goal(result="blocked", ball_on=100, kicker=3).extra_point(returned=True)
    assert plays(game, 2)[0][1] == "Field goal. Blocked. Touchdown, Rams! (kicker #3)"
    assert drives(game) == [("home", "Rams 30", 1, 2, "Blocked field goal")]
    kicks = {"field_goals": 0, "field_goal_attempts": 2, "blocked_field_goals": 2}
    assert player(game, "home", 3) == kicks
    assert totals(game, "home")["tries_returned"] == 1
    assert totals(game, "away") == {"touchdowns": 1, "extra_point_attempts": 1}


def test_a_long_play_is_listed_with_the_gain_to_beat(game):
    game.to_overtime().kick_for_a_touchback().interception(yards=5).interception(yards=5)
    assert [each for each, _ in plays(game.gain(12).gain(3), 2)] == [
        "Long play at 50",
        "Long play at 50, 12 to beat",
    ]


def test_a_ball_that_is_fumbled_again_and_again_is_still_one_play(game):
    game.kickoff(ball_on=30, end="knocked_over")
    for _ in range(20):
        game.roll(even=True).answer(yards=1, end="knocked_over")
    assert game.roll(even=False).last_play.text.endswith("No fumble. Owls ball at Owls 30.")
    assert (len(plays(game, 9)), totals(game, "home")["fumbles_lost"]) == (2, 10)
