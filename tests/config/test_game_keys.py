"""A league's changes to [game], and its mistakes there."""

import pytest

from hangtime.config.files import load_book
from hangtime.system.problem import Problem

MWEFL, VEFN = 'extends = "mwefl"\n', 'extends = "vefn"\n'
OFFENSE = "procedures.scrimmage.steps.offense"


@pytest.mark.parametrize(
    ("text", "key", "says"),
    [
        (MWEFL + 'game.plays = "15"', "game.plays", 'a whole number from 1 to 100, not "15"'),
        (MWEFL + "game.play = 15", "game.play", 'Did you mean "plays"?'),
        (MWEFL + "plays = 15", "plays", "Did you mean game.plays?"),
        (MWEFL + "game.kickoff = 30", "game.kickoff", "Did you mean game.spots.kickoff?"),
        (MWEFL + "game.clock = 30", "game.clock", "as in game.clock.minutes ="),
        (MWEFL + 'game.kicking = "dice"', "game.kicking", "as in game.kicking.kind ="),
        (MWEFL + 'game.periods = "2"', "game.periods", "without quotes"),
        (MWEFL + "game.periods = 3", "game.periods", "The choices are: 1, 2, 4."),
        (MWEFL + "game.plays = false\ngame.clock = false", "game", "never end"),
        (MWEFL + "game.clock.minutes = 2", "game.clock.warning_minutes", "less than the period's"),
        (MWEFL + 'game.kicking.kind = "dice"', "game.kicking.most_dice", "long_punt, onside_from"),
        (VEFN + 'game.kicking.kind = "board"', "game.kicking.longest_field_goal", "from 1 to 99"),
        (MWEFL + "game.kicking.most_dice = 9", "game.kicking.most_dice", 'with kind = "dice"'),
        (MWEFL + "game.fumbles.doubles = [1, 7]", "game.fumbles.doubles", "not [1, 7]"),
        (VEFN + "game.kicking.extra_point = [11, 3]", "game.kicking.extra_point", "Write [3, 11]"),
        (VEFN + "game.timeout_adds_plays = 1", "game.timeout_adds_plays", "set game.timeouts"),
        (VEFN + "game.overtime.must_go_for_two = true", "game.overtime.must_go_for_two", "college"),
        (VEFN + 'game.overtime.if_level = "repaet"', "game.overtime.if_level", 'mean "repeat"?'),
        (VEFN + 'game.fumbles.on_returns = "yes"', "game.fumbles.on_returns", "true or false"),
        (VEFN + "game.on_returns = true", "game.on_returns", "mean game.fumbles.on_returns?"),
        (MWEFL + 'game.procedures.pnt = "punt"', "game.procedures.pnt", 'Did you mean "punt"?'),
        (MWEFL + 'game.answers.compleet = "pass"', "game.answers.compleet", 'mean "complete"?'),
        (MWEFL + "game.barred_inside.raect = 5", "game.barred_inside.raect", 'mean "react"?'),
        (MWEFL + "game.barred_inside.run = 5", "game.barred_inside.run", "an optional run"),
        (MWEFL + 'game.flags.kicker.odd = "x"', "game.flags.kicker.odd", "not in game.penalties"),
        (MWEFL + "game.penalties.delay_of_game = false", f"{OFFENSE}.penalty", "penalty = false"),
        (MWEFL + "game.penalties.delay = false", "game.penalties.delay", 'mean "delay_of_game"?'),
        (
            MWEFL + "game.penalties.delay_of_gme.yards = 10",
            "game.penalties.delay_of_gme",
            'Did you mean "delay_of_game"?',
        ),
        (
            MWEFL + f"[game]\nplays = 15\n{OFFENSE}.seconds = 40",
            "game.procedures.scrimmage",
            "move it above the first [heading]",
        ),
    ],
    ids=lambda value: value[-40:],
)
def test_a_mistake_is_refused_with_its_key_and_its_fix(write, text, key, says):
    path = write(text)
    with pytest.raises(Problem) as refusal:
        load_book(path)
    assert str(refusal.value).startswith(f"{path}: {key}: ")
    assert says in str(refusal.value)


def test_false_takes_out_a_whole_set(write):
    assert load_book(write(MWEFL + "game.flags = false")).game.flags == {}


def test_what_the_game_says_of_a_procedure_goes_with_it(write):
    game = load_book(write(MWEFL + "procedures.scrimmage = false")).game
    assert "scrimmage" not in game.procedures
    assert list(game.answers) == ["touchback", "illegal", "blocked", "out_of_bounds"]
    assert game.barred_inside == {}


def test_a_league_that_drops_college_overtime_need_not_drop_its_rule_too(write):
    assert load_book(write(MWEFL + "game.overtime.or_kind = false")).game.overtime.kinds == ("pro",)


def test_a_new_penalty_may_mirror_an_inherited_one(write):
    book = load_book(write(MWEFL + "game.penalties.offensive_holding.yards = 10"))
    assert book.game.penalties["offensive_holding"].yards == 10


def test_a_new_kind_of_fumble_keeps_the_keys_that_it_has_too(write):
    book = load_book(write(VEFN + 'game.fumbles.kind = "dice"'))
    assert book.game.fumbles.doubles == (1, 2, 5, 6)


def test_a_whole_number_may_be_typed_with_a_point_among_choices(write):
    assert repr(load_book(write(MWEFL + "game.periods = 2.0")).game.periods) == "2"
