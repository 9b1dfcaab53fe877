"""What the table offers is what the rules allow. The random games show that it is accepted."""

from itertools import product

import pytest

from hangtime.core.actions.registry import Kickoff, Punt
from hangtime.core.referee import offers
from hangtime.core.referee.result_forms import forms_of
from tests.core.referee.sheet import Sheet


def offered(game, action):
    return [form.label for form in game.offers if form.action == action]


def due(game):
    return [form.label for form in game.offers if form.due]


def bounds(field):
    return field.min, field.default, field.max


def test_a_knee_is_offered_only_when_it_is_allowed(vefn):
    assert "Take a knee" not in offered(vefn.at(30), "play")
    assert "Take a knee" in offered(vefn.at_last_play(2), "play")


def test_a_field_goal_is_offered_only_in_range(mwefl):
    assert not offered(mwefl.at(53), "field_goal")
    assert offered(mwefl.at(54), "field_goal")


def test_a_spot_starts_at_the_line_and_counts_for_the_team_that_will_have_the_ball(mwefl):
    mwefl.at(30)
    assert bounds(mwefl.form("Run")["ball_on"]) == (0, 30, 100)
    assert bounds(mwefl.form("Sack")["ball_on"]) == (0, 30, 30)
    assert bounds(mwefl.form("Defensive interference")["ball_on"]) == (30, 30, 100)
    for label, start in (("Intercepted", 70), ("Blocked", 70), ("Return", 30)):
        spot = mwefl.form(label)["ball_on"]
        assert (spot.side, spot.default) == ("away", start)


def test_flags_are_offered_on_passes_and_punts_in_a_book_that_has_them(mwefl, vefn):
    assert "flag" not in mwefl.form("Return")
    assert mwefl.at(30).form("Complete pass")["flag"].options == ("lineman", "receiver")
    assert mwefl.form("Return")["flag"].options == ("kicker",)
    assert "flag" in mwefl.form("Intercepted")
    assert "flag" not in mwefl.form("Run")
    assert "flag" not in vefn.at(30).form("Complete pass")


def test_a_timeout_is_offered_to_the_teams_that_have_one(mwefl):
    assert mwefl.correct(timeouts={"home": 0}).form("Timeout")["team"].labels == ("Rams",)
    assert not offered(mwefl.correct(timeouts={"away": 0}), "timeout")


def test_the_dice_that_are_due_are_the_kind_that_the_coaches_chose():
    game = Sheet("vefn", receives="home").kickoff()
    assert due(game) == ["Roll for the kick"]
    assert due(game.correct(real_dice=True)) == ["Enter the dice for the kick"]
    assert bounds(game.form("Enter the dice for the kick")["total"]) == (1, 49, 84)
    assert list(game.roll(total=50).form("Enter the dice for the return")) == ["triple", "total"]


def test_fewer_dice_are_suggested_for_a_punt_with_less_room(vefn):
    assert bounds(vefn.at(20).punt().form("Roll for the kick")["count"]) == (1, 14, 14)
    assert bounds(vefn.at(60).punt().form("Roll for the kick")["count"]) == (1, 10, 14)
    assert bounds(vefn.at(99).punt().form("Roll for the kick")["count"]) == (1, 1, 14)


def test_both_answers_to_a_question_are_due(mwefl, vefn):
    assert due(vefn.kickoff().roll(total=70)) == ["Touchback", "Return"]
    mwefl.at(30).miss(flag="receiver").dice(2, 2)
    assert due(mwefl) == ["Enter the spot", "Decline the penalty"]


def test_a_correction_starts_from_what_stands(mwefl):
    mwefl.at(92, down=3, period=2, plays=4, score={"away": 999})
    assert bounds(mwefl.form("Yards to go")["to_go"]) == (1, 8, 8)
    assert bounds(mwefl.form("Period")["period"]) == (1, 2, 5)
    assert bounds(mwefl.form("Plays used")["plays"]) == (0, 4, 11)
    assert bounds(mwefl.form("Home timeouts")["timeouts.home"]) == (0, 3, 3)
    assert bounds(mwefl.interception(ball_on=100).form("Away score")["score.away"]) == (0, 999, 999)


def test_a_level_playoff_game_is_not_offered_an_end():
    game = Sheet("vefn", receives="home", stage="playoff")
    assert "final" not in game.form("Phase")["phase"].options
    assert "final" in game.correct(score={"home": 1}).form("Phase")["phase"].options


def test_a_new_game_starts_from_the_last_ones_choices_and_its_books_overtimes(mwefl, vefn):
    def fields(game):
        form = offers.new_game(game.match.rules, game.match.game)
        return {field.name: field for field in form.fields}

    assert fields(mwefl)["overtime"].options == ("pro", "college")
    assert "overtime" not in fields(vefn)
    for game, chosen in ((vefn, False), (Sheet("vefn", solitaire=True, real_dice=True), True)):
        defaults = [fields(game)[name].default for name in ("away", "solitaire", "real_dice")]
        assert defaults == ["Rams", chosen, chosen]


def test_a_kick_on_the_board_is_entered_and_one_by_dice_is_begun(mwefl, vefn):
    assert offered(mwefl.correct(score={"home": 1}), "onside") == ["Enter the onside kick"]
    assert offered(vefn, "onside") == ["Onside kick"]
    assert set(mwefl.at(80).form("Field goal")) == {"good", "kicker"}
    assert set(vefn.form("Kickoff")) == {"kicker", "returner"}


def test_a_challenge_is_offered_with_a_timeout_and_a_tie_in_the_regular_season(mwefl):
    assert set(mwefl.form("Challenge")) == {"team", "upheld"}
    assert "final" in mwefl.form("Phase")["phase"].options


def test_a_penalty_that_the_book_does_not_name_is_one_to_fifty_yards(game):
    assert bounds(game.form("Another penalty")["yards"]) == (1, 5, 50)


def corners(form):
    """Every mixture of its spots and yards, at their bounds or left out."""
    numbers = [f for f in form.fields if f.type == "integer" and (f.side or f.name == "yards")]
    values = [{int(f.min), int(f.max), *([None] if f.optional else [])} for f in numbers]
    usual = {f.name: f.default for f in form.fields if f.default is not None}
    for mixture in product(*values):
        given = usual | {f.name: value for f, value in zip(numbers, mixture, strict=True)}
        yield {name: value for name, value in given.items() if value is not None}


@pytest.mark.parametrize("kicked", [None, 1, 60, 61, 120])
@pytest.mark.parametrize("line", [1, 39, 40, 99])
@pytest.mark.parametrize("kind", [Kickoff, Punt])
def test_a_kicks_forms_and_then_its_fouls_are_accepted_at_their_bounds(mwefl, kind, line, kicked):
    mwefl.correct(phase=kind.phase, ball_on=line)
    for form in forms_of(mwefl.match.rules, mwefl.match.game, kind, kicked).values():
        for given in corners(form):
            mwefl.send(form.action, **given | {"end": "progress"})
            assert mwefl.waiting is None
            for foul in [each for each in mwefl.offers if each.fixed.get("during")]:
                for told in corners(foul):
                    assert mwefl.penalty(**told).facts.keys() & {
                        "penalty",
                        "declined",
                        "offsetting",
                    }
                    mwefl.undo()
            mwefl.undo()
