"""Flags, the penalties that the dice make of them, and the choice for the team that was fouled."""

import pytest

HOLDING, INELIGIBLE, ROUGHING = (2, 2), (1, 1), (3, 3)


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
        mwefl.play(kind="pass", yards=7, flag=flag)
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
    mwefl.at(80).play(kind="pass", yards=20, flag="lineman").dice(1, 1).answer(option="decline")
    assert (mwefl.phase, mwefl.points, mwefl.plays) == ("try", (6, 0), 1)


def test_a_declined_penalty_gives_back_the_down_and_the_distance(mwefl):
    mwefl.at(30, down=2, to_go=7).play(kind="pass", yards=3, flag="lineman").dice(4, 4)
    assert mwefl.answer(option="decline").dice(1, 2).snap == ("home", 33, 3, 4)
    assert "No answer is due" in mwefl.refuses("answer", option="decline")


def test_the_defense_may_give_up_its_interception_for_the_penalty(mwefl):
    mwefl.at(30).interception(yards=20, return_yards=5, flag="receiver").dice(1, 1)
    assert mwefl.snap == ("away", 55, 1, 10)
    assert mwefl.answer(option="accept").snap == ("home", 20, 1, 20)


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
    assert mwefl.undo().answer(ball_on=75).answer(option="decline").snap == ("home", 70, 1, 10)
    assert mwefl.plays == 1


def test_a_flag_on_the_games_last_play_ends_it_only_if_declined(mwefl):
    mwefl.at_last_play(4, score={"away": 3}).miss(flag="lineman").dice(3, 3)
    assert (mwefl.snap, mwefl.plays) == (("home", 30, 1, 20), 11)
    assert mwefl.answer(option="decline").result == ("away", 0, 3)


def test_a_penalty_wipes_out_a_safety_and_a_hash(mwefl):
    mwefl.at(4).play(kind="sack", yards=-6, hash="left", flag="lineman").dice(2, 2)
    assert (mwefl.snap, mwefl.points, mwefl.hash) == (("home", 9, 1, 10), (0, 0), "middle")


def choices(game):
    return [form.label for form in game.offers if form.label.endswith("the penalty")]


def catch(game, yards, flag="lineman", **more):
    return game.play(kind="pass", yards=yards, end="progress", flag=flag, **more)


@pytest.mark.parametrize(("flag", "roll"), [("lineman", HOLDING), ("receiver", (4, 4))])
def test_a_touchdown_stands_over_the_defenses_foul(mwefl, flag, roll):
    catch(mwefl.at(80), 20, flag).dice(*roll)
    assert (mwefl.phase, mwefl.waiting, mwefl.points, mwefl.plays) == ("try", None, (6, 0), 1)
    assert "The penalty is declined. Gain of 20. Touchdown, Owls!" in mwefl.said
    assert choices(mwefl) == ["Accept the penalty"]


@pytest.mark.parametrize(
    ("to_go", "yards", "then", "choice"),
    [
        (3, 4, ("home", 35, 1, 10), "Decline the penalty"),
        (3, 5, ("home", 35, 1, 10), "Accept the penalty"),
        (10, 9, ("home", 35, 1, 10), "Decline the penalty"),
        (10, 10, ("home", 40, 1, 10), "Accept the penalty"),
    ],
)
def test_a_first_down_stands_if_it_is_at_least_as_far_on(mwefl, to_go, yards, then, choice):
    catch(mwefl.at(30, down=2, to_go=to_go), yards).dice(*HOLDING)
    assert (mwefl.snap, choices(mwefl)) == (then, [choice])
    assert mwefl.plays == (choice == "Accept the penalty")


@pytest.mark.parametrize(("foul", "spot", "plays"), [(49, 50, 1), (50, 50, 1), (51, 51, 0)])
def test_interference_is_weighed_once_its_spot_is_known(mwefl, foul, spot, plays):
    assert catch(mwefl.at(30), 20, "receiver").dice(2, 2).waiting == "answer"
    assert (mwefl.answer(ball_on=foul).snap, mwefl.plays) == (("home", spot, 1, 10), plays)


def test_the_defense_keeps_its_interception_its_safety_and_its_stop_on_fourth_down(mwefl):
    mwefl.at(30).interception(yards=20, flag="lineman").dice(*INELIGIBLE)
    assert mwefl.snap == ("away", 50, 1, 10)
    mwefl.at(30, down=4).miss(flag="lineman").dice(*INELIGIBLE)
    assert mwefl.snap == ("away", 70, 1, 10)
    mwefl.at(4).play(kind="sack", yards=-4, flag="lineman").dice(*INELIGIBLE)
    assert (mwefl.points, mwefl.kicks_off) == ((0, 2), ("home", 20))


def test_the_team_that_fouled_keeps_neither_a_turnover_nor_a_score(mwefl):
    mwefl.at(30).interception(ball_on=100, flag="lineman").dice(*HOLDING)
    assert (mwefl.snap, mwefl.points) == (("home", 35, 1, 10), (0, 0))
    mwefl.interception(ball_on=60, recovered=True, flag="lineman").dice(*INELIGIBLE)
    assert mwefl.snap == ("home", 25, 1, 20)


def test_the_kickers_keep_a_muffed_punt_over_a_penalty(mwefl):
    mwefl.at(30, down=4).punt(ball_on=70, recovered=True, flag="kicker").dice(*ROUGHING)
    assert mwefl.snap == ("home", 70, 1, 10)


def test_a_first_down_on_which_the_half_would_end_gives_way_to_the_penalty(mwefl):
    assert catch(mwefl.at_last_play(2), 30).dice(*HOLDING).snap == ("home", 45, 1, 10)
    assert catch(mwefl.at_last_play(1), 30).dice(*HOLDING).snap == ("home", 70, 1, 10)


def test_accepting_takes_the_play_back_and_marks_the_penalty_off(mwefl):
    catch(mwefl.at(80, down=3), 20).dice(*HOLDING).timeout(team="away").answer(option="accept")
    assert (mwefl.snap, mwefl.points, mwefl.plays) == (("home", 85, 1, 10), (0, 0), 0)
    assert mwefl.timeouts["away"] == 2


def test_accepting_interference_asks_for_its_spot_and_holds_however_short(mwefl):
    catch(mwefl.at(80), 20, "receiver").dice(2, 2).answer(option="accept")
    assert (mwefl.waiting, mwefl.points) == ("answer", (0, 0))
    assert mwefl.answer(yards=1).snap == ("home", 81, 1, 10)


def test_accepting_may_be_followed_by_declining_but_not_the_reverse(mwefl):
    catch(mwefl.at(80), 20).dice(*HOLDING).answer(option="accept").answer(option="decline")
    assert (mwefl.phase, mwefl.points, choices(mwefl)) == ("try", (6, 0), [])
    assert "declined no penalty" in mwefl.refuses("answer", option="accept")


def test_the_table_does_not_choose_again_after_a_fumble_but_the_coach_may(mwefl):
    mwefl.at(30).play(kind="pass", yards=20, flag="lineman").dice(*HOLDING)
    assert mwefl.answer(option="accept").snap == ("home", 35, 1, 10)
    assert mwefl.undo().lose_the_fumble().snap == ("away", 50, 1, 10)
    assert mwefl.answer(option="accept").snap == ("home", 35, 1, 10)


def test_a_penalty_may_be_accepted_though_the_play_ended_the_game(mwefl):
    mwefl.at_last_play(4, score={"away": 3}).interception(yards=9, flag="lineman")
    assert mwefl.dice(*INELIGIBLE).result == ("away", 0, 3)
    assert (mwefl.answer(option="accept").snap, mwefl.winner) == (("home", 30, 1, 20), None)


@pytest.mark.parametrize(
    ("action", "told"),
    [
        ("play", {"kind": "incomplete"}),
        ("penalty", {"on": "offense", "yards": 5}),
        ("correct", {"spot": 51}),
        ("correct", {"score": {"home": 1}}),
        ("answer", {"option": "end_period", "clock_ms": 0}),
    ],
)
def test_the_offer_to_accept_ends_when_the_game_moves_on(mwefl, action, told):
    catch(mwefl.at(30), 20).dice(*HOLDING).send(action, **told)
    assert (choices(mwefl), mwefl.match.game.declined) == ([], None)
    assert "declined no penalty" in mwefl.refuses("answer", option="accept")


def test_a_long_play_that_wins_stands_over_the_defenses_foul(mwefl):
    mwefl.to_overtime().kick_for_a_touchback().interception(yards=5).interception(yards=5).gain(7)
    assert catch(mwefl, 8).dice(*HOLDING).result == ("away", 0, 1)
    assert catch(mwefl.undo(whole_play=True), 6).dice(*HOLDING).snap == ("away", 55, 1, 10)
