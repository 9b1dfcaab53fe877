"""The facts that each ruling leaves in the journal, from which every report is added up."""

import pytest

from tests.core.referee.sheet import Sheet

UNCOUNTED = ("roll", "heads", "tails", "clock_stops")
RUN = ("play", {"kind": "run", "yards": 4})
KNOCKED_OVER = ("play", {"kind": "run", "yards": 4, "end": "knocked_over"})
FLAGGED = ("play", {"kind": "incomplete", "flag": "receiver"})
DECLINE = ("answer", {"option": "decline"})
KICKOFF, PUNT, ONSIDE = ("kickoff", {}), ("punt", {}), ("onside", {})
HEADS, TAILS = ("toss", {"coin": "heads"}), ("toss", {"coin": "tails"})


def dice(*faces):
    return "roll", {"dice": list(faces)}


def total(yards):
    return "roll", {"total": yards}


def noted(game, *commands):
    """Each fact's kind, team and yards."""
    told = []
    for action, fields in commands:
        game.send(action, **fields)
        for fact in game.match.record(game.match.head - 1).facts:
            parts = [str(part) for part in (fact.kind, fact.team, fact.yards) if part is not None]
            told += [] if fact.kind in UNCOUNTED else [" ".join(parts)]
    return ", ".join(told)


@pytest.mark.parametrize(
    ("commands", "facts"),
    [
        ([RUN, dice(1, 2)], "run home 4, no_fumble home, first_down home"),
        (
            [RUN, dice(1, 1), dice(1, 2)],
            "run home 4, fumble home, fumble_kept home, first_down home",
        ),
        (
            [KNOCKED_OVER, dice(1, 3), ("answer", {"yards": 5})],
            "run home 4, fumble home, fumble_lost home, fumble_return away 5, possession away 41",
        ),
        (
            [FLAGGED, dice(1, 2)],
            "flag, no_penalty, incomplete home 0, turnover_on_downs home, possession away 40",
        ),
        (
            [FLAGGED, dice(2, 2), DECLINE],
            "flag, declined away, incomplete home 0, turnover_on_downs home, possession away 40",
        ),
        (
            [FLAGGED, dice(1, 1), ("answer", {"option": "accept"}), DECLINE],
            "flag, declined home, incomplete home 0, turnover_on_downs home, possession away 40, "
            "wiped_out, penalty home 10, "
            "declined home 10, incomplete home 0, turnover_on_downs home, possession away 40",
        ),
        ([("penalty", {"on": "defense", "yards": 1})], "penalty away 1"),
        (
            [("interception", {"yards": 39, "return_yards": 0})],
            "interception away 0, possession away 1",
        ),
        (
            [("interception", {"yards": 45, "return_yards": 2})],
            "interception away 0, touchback away, possession away 20",
        ),
        (
            [("punt", {"yards": 39, "return_yards": 0})],
            "punt home 39, punt_return away 0, possession away 1",
        ),
        (
            [("punt", {"yards": 45, "return_yards": 2})],
            "punt home 40, touchback away, possession away 20",
        ),
        (
            [("punt", {"yards": 45, "return_yards": 6})],
            "punt home 45, punt_return away 6, possession away 1",
        ),
        ([("punt", {"result": "touchback"})], "punt home 40, touchback away, possession away 20"),
        ([("punt", {"ball_on": 12})], "punt home, punt_return away, possession away 12"),
        ([("punt", {"result": "blocked"})], "blocked away, possession away 40"),
        (
            [("punt", {"result": "blocked", "recovered": True, "ball_on": 64})],
            "blocked away, block_kept home 4, first_down home",
        ),
        ([("field_goal", {"good": False})], "field_goal_missed home 57, possession away 47"),
    ],
)
def test_fourth_and_four_in_the_mwefl(mwefl, commands, facts):
    assert noted(mwefl.at(60, down=4, to_go=4), *commands) == facts


@pytest.mark.parametrize(
    ("commands", "facts"),
    [
        ([PUNT, total(20)], "punt home 20, fair_catch away, possession away 20"),
        ([PUNT, total(39), total(7)], "punt home 39, punt_return away 7, possession away 8"),
        ([KNOCKED_OVER, TAILS], "run home 4, fumble home, fumble_lost home, possession away 36"),
    ],
)
def test_a_down_in_the_vefn(vefn, commands, facts):
    assert noted(vefn.at(60), *commands) == facts


@pytest.mark.parametrize(
    ("commands", "facts"),
    [
        (
            [KICKOFF, total(50), dice(2, 2, 2)],
            "kickoff away 50, kickoff_return home 85, touchdown home",
        ),
        ([ONSIDE, total(10), TAILS], "onside away 10, onside_kept away, possession away 45"),
        ([ONSIDE, total(10), HEADS], "onside away 10, possession home 55"),
    ],
)
def test_a_kickoff_by_dice(vefn, commands, facts):
    assert noted(vefn, *commands) == facts


def test_a_kickoff_on_the_board(mwefl):
    assert noted(mwefl, ("kickoff", {"result": "illegal"})) == "illegal away, possession home 40"
    mwefl.undo().correct(score={"home": 1})
    assert noted(mwefl, ("onside", {"recovered": False})) == "onside away, possession home 55"


@pytest.mark.parametrize("action", ["extra_point", "two_point"])
def test_a_try_is_the_scorers_made_or_missed(mwefl, action):
    assert noted(mwefl.at(99).gain(1), (action, {"good": True})) == f"{action} home"
    assert noted(mwefl.undo(), (action, {"good": False})) == f"{action}_missed home"


@pytest.mark.parametrize(
    ("period", "facts"), [(1, "quarter"), (2, "half, north_end home"), (4, "overtime")]
)
def test_the_end_of_a_period(game, period, facts):
    told = noted(game.at_last_play(period), ("play", {"kind": "incomplete"}))
    assert told == f"incomplete home 0, {facts}"


def test_the_toss_and_the_choice_of_ends():
    told = noted(Sheet("mwefl"), TAILS, ("answer", {"option": "change_ends"}))
    assert told == "toss_won away, north_end away, north_end home"


def test_college_overtime_notes_only_the_possessions_that_are_played():
    game = Sheet("mwefl", receives="home", overtime="college").at_last_play(4).miss()
    picked = ("interception", {"ball_on": 0})
    assert noted(game, HEADS, picked, picked, picked) == (
        "toss_won home, possession home 75, interception away 0, possession away 75, "
        "interception home 0, level, possession home 50, "
        "interception away 0, long_play away, final away"
    )


def test_a_correction_notes_a_possession_only_if_it_begins_one(game):
    told = noted(game, ("correct", {"phase": "scrimmage", "ball_on": 30}))
    assert told == "corrected, changed, changed, possession away 30"
    assert noted(game, ("correct", {"ball_on": 40})) == "corrected, changed"
    assert noted(game, ("correct", {"phase": "try"})) == "corrected, changed"


def test_players_numbers_wait_with_their_play_for_the_dice(mwefl):
    mwefl.at(30).play(kind="pass", yards=3, passer=0, receiver=99, flag="lineman").dice(1, 2)
    assert mwefl.facts["pass"].players == {"passer": 0, "receiver": 99}
