"""`pivot_seconds`, and how it meets a step's own lines, the two switches and `extends`."""

import msgspec
import pytest

from hangtime.config.files import load_book
from hangtime.core.rulebook.book import RuleBook
from hangtime.core.rulebook.paths import played
from hangtime.system.problem import Problem
from tests.rigs.clock_table import BOOKS, ClockTable

ALL = "pivot_seconds = 15\n"
KICKOFF, GUNNERS = "procedures.kickoff.steps.pivot", "procedures.punt.steps.gunners"
NEW = (
    'procedures.onside.first = "aim"\n'
    'procedures.onside.steps.aim = { kind = "%s", for_pivots = true, next = "scramble" }\n'
)
PIVOTS = [
    *(f"scrimmage.{step}" for step in ("audibles", "close_in", "give_chase", "pursue")),
    *("kickoff.pivot", "manual_kickoff.pivot", "punt.gunners", "punt.pivot"),
]


@pytest.fixture
def load(write):
    """A chain of files, of which the first extends `root`."""

    def load(*texts, root="mwefl"):
        for number, text in enumerate(texts):
            root = write(f'extends = "{root}"\n{text}', f"{number}.toml")
        return load_book(root)

    return load


def countdowns(book):
    return {
        f"{name}.{step_name}": getattr(step, "seconds", None)
        for name, procedure in book.procedures.items()
        for step_name, step in played(procedure).items()
    }


@pytest.mark.parametrize(
    ("files", "usual", "others"),
    [
        ([ALL], 15, {}),
        ([ALL, "game.plays = 15"], 15, {}),
        ([ALL, "pivot_seconds = 7.5"], 7.5, {}),
        ([ALL + f"{KICKOFF}.seconds = 10"], 15, {"kickoff.pivot": 10}),
        ([ALL + f"{GUNNERS}.seconds = 5"], 15, {"punt.gunners": 5}),
        ([ALL, f"{GUNNERS}.seconds = 5", "game.plays = 15"], 15, {"punt.gunners": 5}),
        ([f"{KICKOFF}.seconds = 5", ALL], 15, {}),
        ([ALL + f"{GUNNERS}.seconds = 5", ALL], 15, {}),
        ([ALL + f"{KICKOFF}.seconds = false"], 15, {"kickoff.pivot": None}),
        ([ALL + f'{GUNNERS}.kind = "prompt"', "game.plays = 15"], 15, {"punt.gunners": None}),
        ([ALL, f"{GUNNERS}.seconds = false", f'{GUNNERS}.say = "Go."'], 15, {"punt.gunners": None}),
        ([ALL + f"{GUNNERS}.seconds = false", f'{GUNNERS}.kind = "timer"'], 15, {}),
        ([ALL + f'{GUNNERS}.say = "Go."'], 15, {}),
        ([ALL + f"{KICKOFF}.for_pivots = false"], 15, {"kickoff.pivot": 10}),
        ([ALL, NEW % "prompt"], 15, {"onside.aim": 15}),
        ([ALL + NEW % "timer"], 15, {"onside.aim": 15}),
        (["pivot_seconds = false"], None, {}),
        ([ALL, f"pivot_seconds = false\n{GUNNERS}.seconds = 5"], None, {"punt.gunners": 5}),
        ([ALL + "countdowns = false", "countdowns = true"], 15, {}),
        ([ALL, "pivots = false", "pivots = true"], 15, {}),
        (["pivots = false", ALL + "pivots = true"], 15, {}),
    ],
)
def test_each_pivot_has_the_countdown_that_was_last_given_to_it(load, files, usual, others):
    book = load(*files)
    assert countdowns(book) == countdowns(BOOKS["mwefl"]) | dict.fromkeys(PIVOTS, usual) | others
    assert msgspec.json.decode(msgspec.json.encode(book), type=RuleBook) == book


@pytest.mark.parametrize("switch", ["pivots = false", "countdowns = false"])
def test_a_switch_wins_in_the_same_file_or_a_later_one(load, switch):
    assert countdowns(load(ALL + switch)) == countdowns(load(switch))
    assert countdowns(load(ALL, switch)) == countdowns(load(switch))


def test_a_book_that_extends_none_times_its_own_pivots(write):
    text = '[procedures.drill]\nfirst = "a"\nsteps.a = { kind = "prompt", for_pivots = true }'
    assert countdowns(load_book(write(ALL + text))) == {"drill.a": 15}


def test_the_key_alone_in_a_file_asks_for_a_book_to_extend(write):
    with pytest.raises(Problem, match='add the line extends = "mwefl"'):
        load_book(write(ALL))


def test_a_timed_pivot_is_still_ended_by_its_own_team(write):
    table = ClockTable(write(f'extends = "mwefl"\n{ALL}procedures.scrimmage.first = "pursue"'))
    table.send("new_game", home="Saints", away="Colts", receives="away")
    table.send("kickoff", result="touchback")
    table.send("begin", procedure="scrimmage")
    table.wait(1)
    table.press("away")
    assert table.timer == ("pursue", 13_900)
    table.press("home")
    assert table.step == "run"


@pytest.mark.parametrize(
    ("root", "files", "key", "says"),
    [
        ("vefn", [ALL], "pivot_seconds", "the table calls no pivot in this book"),
        ("mwefl", ["pivots = false", ALL], "pivot_seconds", "write pivots = true"),
        ("mwefl", ["countdowns = false", ALL], "pivot_seconds", "write countdowns = true"),
        ("mwefl", ['pivot_seconds = "15"'], "pivot_seconds", 'from 1 to 3600, not "15"'),
        ("mwefl", ["pivot_seconds = 0"], "pivot_seconds", "from 1 to 3600, not 0"),
        ("mwefl", ["pivot_seconds = true"], "pivot_seconds", "from 1 to 3600, not true"),
        ("mwefl", [f"game.{ALL}"], "game.pivot_seconds", "above the first [heading]"),
        ("mwefl", [ALL + f"{GUNNERS}.seconds = 0"], f"{GUNNERS}.seconds", "from 1 to 3600"),
        ("mwefl", [ALL + f"{GUNNERS}.secnds = 5"], f"{GUNNERS}.secnds", 'mean "seconds"?'),
    ],
)
def test_a_mistake_is_refused_with_its_key_and_its_fix(load, root, files, key, says):
    with pytest.raises(Problem) as refusal:
        load(*files, root=root)
    assert f"{len(files) - 1}.toml: {key}: " in str(refusal.value)
    assert says in str(refusal.value)
