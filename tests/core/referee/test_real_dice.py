"""Real dice: the table needs only what matters of a roll."""

import pytest

from tests.core.referee.sheet import Sheet

RUN = {"kind": "run", "yards": 4}


def asked(game):
    (form,) = [form for form in game.offers if form.due]
    return [field.name for field in form.fields]


def test_no_doubles_is_no_fumble_and_no_penalty(game, mwefl):
    assert game.at(30).play(**RUN).roll(doubles=False).snap == ("home", 34, 2, 6)
    assert game.undo().roll(double="none").snap == ("home", 34, 2, 6)
    assert mwefl.at(30).miss(flag="lineman").roll(doubles=False).snap == ("home", 30, 2, 10)


def test_doubles_alone_are_enough_only_where_their_face_does_not_matter(mwefl, vefn):
    assert "Fumble!" in mwefl.at(30).play(**RUN).roll(doubles=True).said
    assert "faces decide" in vefn.at(30).play(**RUN).refuses("roll", doubles=True)
    assert "faces decide" in mwefl.at(30).miss(flag="lineman").refuses("roll", doubles=True)


@pytest.mark.parametrize("face", range(1, 7))
def test_a_double_named_by_its_face_is_those_two_dice(game, mwefl, face):
    for each in (game.at(30).play(**RUN), mwefl.at(30).miss(flag="lineman")):
        by_faces = each.dice(face, face).match.game
        assert each.undo().roll(double=face).match.game == by_faces


@pytest.mark.parametrize(("even", "team"), [(True, "away"), (False, "home")])
def test_odd_or_even_decides_a_recovery(mwefl, even, team):
    assert mwefl.at(30).play(**RUN).roll(doubles=True).roll(even=even).possession == team


def test_a_return_of_three_dice_needs_its_total_unless_it_is_three_of_a_kind(vefn):
    assert vefn.kickoff().roll(total=50).roll(triple=False, total=9).ball_on == 24
    assert vefn.undo().roll(triple=True).points == (6, 0)
    assert "with the total" in vefn.undo().refuses("roll", triple=False)
    assert "3 to 18" in vefn.refuses("roll", triple=False, total=19)


@pytest.mark.parametrize("told", [{"doubles": False}, {"double": 2}, {"even": True}])
def test_a_short_form_is_refused_where_the_total_matters(vefn, told):
    assert "The total decides" in vefn.at(80).field_goal().refuses("roll", **told)


def test_the_form_asks_only_what_matters():
    mwefl, vefn = (Sheet(book, receives="home", real_dice=True) for book in ("mwefl", "vefn"))
    assert asked(mwefl.at(30).play(**RUN)) == ["doubles"]
    assert asked(mwefl.roll(doubles=True)) == ["even"]
    assert asked(vefn.at(30).play(**RUN)) == ["double"]
    assert asked(vefn.at(80).field_goal()) == ["total"]
