"""VEFN's called plays never lead around a house book's changes to the play that is not called."""

import pytest

from hangtime.config.files import load_book
from hangtime.core.rulebook.paths import played
from tests.rigs.clock_table import BOOKS

SCRIMMAGE = 'extends = "vefn"\n[procedures.scrimmage]\n'
STOPS = ["first_stop", "second_stop", "third_stop", "after_catch"]
SET_UP = 'first = "set_up"\nsteps.set_up = { kind = "timer", seconds = 40, next = "snap" }\n'
ASKS = 'first = "call"\nsteps.call = { kind = "ask", options = { run = "snap", pass = "snap" } }'
TIMED = 'steps.snap = { mode = "up_to", seconds = 5 }\n'


@pytest.mark.parametrize(
    ("changes", "steps"),
    [
        (TIMED, ["snap", *STOPS]),
        ('steps.snap.switch = "defense"', ["snap", *STOPS]),
        ('steps.first_stop.say = "One."', ["snap", *STOPS]),
        ("steps.snap.skip = true", STOPS),
        ('steps.snap.kind = "prompt"', ["snap", *STOPS]),
        ('steps.snap = { kind = "ask", options.go = "first_stop" }', ["snap", *STOPS]),
        ('steps.third_stop.next = "end"\nsteps.after_catch = false', ["snap", *STOPS[:3]]),
        ("[game.barred_inside]\nthird_stop = 5", ["snap", *STOPS]),
        (ASKS, ["call", "snap", *STOPS]),
    ],
)
def test_a_change_to_the_main_steps_leaves_the_calls_out(write, changes, steps):
    book = load_book(write(SCRIMMAGE + changes))
    assert list(played(book.procedures["scrimmage"])) == steps
    assert book.game.answers == {}


def test_a_books_own_step_takes_nothing_from_a_branch_of_the_same_name(write):
    changes = 'first = "drop"\nsteps.drop = { kind = "prompt", next = "snap" }'
    steps = played(load_book(write(SCRIMMAGE + changes)).procedures["scrimmage"])
    assert (list(steps), steps["drop"].say) == (["drop", "snap", *STOPS], None)


@pytest.mark.parametrize(
    "changes",
    [
        'label = "Down"',
        'steps.third_stop.next = "catch"',
        SET_UP,
        'steps.snap.say = "Hike."',
        'steps.carry = { kind = "run", mode = "up_to", seconds = 5 }',
        TIMED + 'steps.carry = { mode = "up_to", seconds = 5 }',
        'steps.first_stop.say = "One."\nsteps.snap.options = {}',
    ],
)
def test_any_other_change_keeps_them(write, changes):
    book = load_book(write(SCRIMMAGE + changes))
    assert played(book.procedures["scrimmage"]).keys() >= {"carry", "drop", "catch"}
    assert book.game.answers == BOOKS["vefn"].game.answers


@pytest.mark.parametrize(("parent", "kept"), [(SET_UP, False), ('steps.drop.say = "Back."', True)])
def test_they_stay_if_any_file_of_the_chain_has_made_them_its_own(write, parent, kept):
    write(SCRIMMAGE + parent, "club.toml")
    book = load_book(write(f'extends = "club.toml"\n[procedures.scrimmage]\n{TIMED}'))
    assert ("drop" in played(book.procedures["scrimmage"])) == kept
