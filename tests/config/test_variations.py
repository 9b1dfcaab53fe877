"""Each variation in docs/rule-books.md, loaded from that page and played."""

import re

import msgspec
import pytest

from hangtime.config.files import load_book
from hangtime.core.league.results import Club, Result
from hangtime.core.league.standings import standings
from hangtime.core.rulebook.book import RuleBook
from tests.rigs.clock_table import BOOKS, ClockTable
from tests.rigs.manual import page

SECTION = page("rule-books.md").split("\n## Variations\n")[1].split("\n## ")[0]
EXAMPLES = dict(re.findall(r"### (.*?)\n\n```toml\n(.*?)```", SECTION, re.DOTALL))


@pytest.fixture
def game(write):
    """A table on that variation, with the Saints about to kick off."""

    def game(heading):
        table = ClockTable(write(EXAMPLES[heading]))
        enter(table, "new_game", home="Saints", away="Colts", receives="away")
        return table

    return game


def enter(table, action, **fields):
    reply = table.send(action, **fields)
    assert reply["ok"], reply


def line_up(table, ball_on=25):
    enter(table, "correct", phase="scrimmage", possession="away", ball_on=ball_on)
    return table


def play_downs(table, count):
    for _ in range(count):
        enter(table, "play", kind="incomplete")


def walk(table, procedure, *answers):
    """Each step of a procedure played to its end, with the length of its countdown."""
    answers, steps = list(answers), []
    enter(table, "begin", procedure=procedure)
    while table.step:
        steps.append((table.step, table.timer and table.timer[1]))
        if run := table.state["run"]:
            table.wait(2)
            enter(table, "start")
            table.wait(1 if run["mode"] == "open" else run["length_ms"] / 1000)
            enter(table, "stop")
        elif "next" in table.actions:
            enter(table, "next")
        else:
            answer = answers.pop(0)
            enter(table, "answer", **{"yards" if isinstance(answer, int) else "option": answer})
    return steps


def walk_everything(table):
    steps = walk(table, "kickoff") + walk(table, "manual_kickoff", 55)
    line_up(table)
    steps += walk(table, "punt", 40)
    for calls in (["run"], ["pass", "complete"], ["pass", "intercepted"], ["option", "keep"]):
        steps += walk(table, "scrimmage", *calls)
    return steps


def due(table):
    return [form["action"] for form in table.state["actions"] if form["due"]]


def test_halves_end_by_the_clock_alone(game):
    table = line_up(game("Halves of 30 minutes, with no play count"))
    play_downs(table, 25)
    assert (table.game["period"], table.game["plays_allowed"]) == (1, None)
    assert table.game["clock"]["remaining_ms"] == 30 * 60_000

    for phase in ("kickoff", "final"):
        enter(table, "correct", clock={"remaining_ms": 1000}, score={"home": 3})
        line_up(table)
        play_downs(table, 1)
        walk(table, "scrimmage", "run")
        enter(table, "play", kind="run", yards=3, end="progress")
        assert (table.game["period"], table.game["phase"]) == (2, phase)


def test_one_period_has_no_halftime(game):
    table = line_up(game("One period of 20 plays"))
    enter(table, "correct", score={"home": 3})
    assert "only on the game's last play" in table.send("play", kind="kneel")["error"]
    play_downs(table, 19)
    assert (table.game["period"], table.game["phase"]) == (1, "scrimmage")
    enter(table, "play", kind="kneel")
    assert (table.game["period"], table.game["winner"]) == (1, "home")
    heard = table.heard()
    assert "Last play of the game." in heard
    assert not re.search("half|quarter", heard, re.IGNORECASE)


def test_one_period_that_ends_tied_goes_to_overtime(game):
    table = line_up(game("One period of 20 plays"))
    play_downs(table, 20)
    assert (table.game["period"], table.game["overtime"]) == (2, True)


def test_overtime_is_repeated_and_each_team_may_kick(game):
    table = game("Overtime until somebody wins")
    enter(table, "correct", period=5)
    for kicks in ((True, True), (True, False)):
        assert table.game["winner"] is None
        enter(table, "toss", coin="heads")
        for good in kicks:
            assert table.game["ball_on"] == 75
            enter(table, "play", kind="run", ball_on=100)
            enter(table, "extra_point", good=good)
    assert (table.game["winner"], table.game["score"]) == ("home", {"home": 14, "away": 13})


@pytest.mark.parametrize(("end", "rolls"), [("tackle", False), ("knocked_over", True)])
def test_only_a_returner_who_is_knocked_over_may_fumble(game, end, rolls):
    table = game("No fumbles on returns")
    enter(table, "kickoff", ball_on=25, end=end)
    assert ("roll" in due(table)) == rolls


def test_a_quarter_has_15_plays(game):
    table = line_up(game("Quarters of 15 plays"))
    play_downs(table, 14)
    assert table.game["period"] == 1
    play_downs(table, 1)
    assert table.game["period"] == 2


@pytest.mark.parametrize("seconds", [40, 60])
def test_the_set_up_clock_offers_delay_of_game_at_its_own_length(write, seconds):
    book = EXAMPLES["A set-up clock of 40 or 60 seconds"].replace("40", str(seconds))
    table = ClockTable(write(book))
    enter(table, "new_game", home="Saints", away="Colts", receives="away")
    enter(line_up(table), "next")
    table.wait(seconds - 0.1)
    assert (table.step, due(table)) == ("offense", [])
    table.wait(0.1)
    assert (table.timer, due(table)) == (("defense", 10_000), ["penalty"])


def test_a_pass_has_one_clock(game):
    table = line_up(game("One pass clock of 30 seconds"))
    steps = walk(table, "scrimmage", "pass", "incomplete")
    assert steps[-3:] == [("drop", None), ("receiver", 30_000), ("catch", None)]
    assert "Throw. 30 seconds. Up for sack." in table.heard()
    assert due(table) == ["play"]


def test_every_pivot_has_15_seconds(game):
    steps = walk_everything(game("15 seconds to pivot"))
    pivots = {"pivot", "gunners", "audibles", "close_in", "give_chase", "pursue"}
    assert {step for step in steps if step[0] in pivots} == {(name, 15_000) for name in pivots}
    assert {("react", None), ("receiver", 5000)} < set(steps)


def test_without_pivots_none_is_called(game):
    table = game("No pivots")
    names = [name for name, _ in walk_everything(table)]
    assert names[:2] == ["hang", "return"]
    assert names[-3:] == ["mesh", "declare", "run"]
    assert not re.search("pivot|audibles|react", table.heard(), re.IGNORECASE)


def test_without_countdowns_the_same_steps_are_untimed(game):
    usual = ClockTable()
    enter(usual, "new_game", home="Saints", away="Colts", receives="away")
    steps = walk_everything(game("No countdowns"))
    assert steps == [(name, None) for name, _ in walk_everything(usual)]


def test_without_countdowns_a_step_waits_for_its_coach(game):
    table = line_up(game("No countdowns"))
    table.press("next")
    table.wait(70)
    assert table.step == "offense"
    table.press("away")
    assert table.step == "defense"


def test_a_book_gets_back_the_countdowns_and_pivots_that_its_parent_dropped(write):
    write(EXAMPLES["No countdowns"] + "pivots = false", "parent.toml")
    table = ClockTable(write('extends = "parent.toml"\ncountdowns = true\npivots = true'))
    assert ("pivot", 10_000) in walk(table, "kickoff")


def test_kickoffs_are_from_the_30(game):
    table = game("Kickoffs from the 30")
    enter(table, "kickoff", yards=60, return_yards=5)
    assert table.game["ball_on"] == 15
    enter(table, "correct", phase="kickoff", score={"home": 7})
    enter(table, "onside", recovered=True)
    assert table.game["ball_on"] == 40


def test_a_timeout_adds_a_play_to_its_own_quarter(game):
    table = line_up(game("Timeouts that add plays"))
    enter(table, "timeout", team="away")
    assert "That adds 1 play." in table.heard()
    play_downs(table, 12)
    assert table.game["period"] == 1
    play_downs(table, 1)
    assert (table.game["period"], table.game["plays_allowed"]) == (2, 12)


def test_a_field_goal_is_rushed_for_2_seconds_and_then_judged(game):
    table = line_up(game("A run of 2 seconds to block a field goal"))
    assert table.send("begin", procedure="field_goal_rush")["code"] == "illegal"
    line_up(table, 80).choose("Field goal rush")
    table.press("home")
    table.wait(3)
    assert table.runs_ms == [2000]
    assert "Is it good? Next for yes." in table.heard()
    table.press("next")
    assert table.game["score"] == {"home": 0, "away": 3}


def test_a_league_that_changes_to_dice_kicks_nothing_on_the_board(game):
    table = game("Kicking by dice")
    table.throws = [5] * 11 + [1] * 3 + [1, 2, 3]
    enter(table, "kickoff")
    enter(table, "roll")
    enter(table, "roll")
    assert (table.game["phase"], table.game["ball_on"]) == ("scrimmage", 13)
    assert table.send("begin", procedure="punt")["code"] == "bad_field"


def test_a_change_to_dice_keeps_a_kick_that_the_file_mentions(write):
    text = EXAMPLES["Kicking by dice"] + "[procedures.punt.steps.rush]\nseconds = 2"
    assert load_book(write(text)).game.procedures == {"scrimmage": "play", "punt": "punt"}


def test_by_points_two_wins_and_two_losses_beat_a_win_and_two_ties(write):
    clubs = [Club(name) for name in ("Saints", "Colts", "Jets", "Rams")]
    games = [Result("Saints", "Jets", *score) for score in ((7, 0), (3, 3), (3, 3))]
    games += [Result("Colts", "Rams", *score) for score in ((9, 0), (9, 0), (0, 3), (0, 3))]
    assert standings(BOOKS["mwefl"].season, clubs, games)[0].team == "Saints"
    rows = standings(load_book(write(EXAMPLES["Standings by points"])).season, clubs, games)
    assert [(r.team, r.points) for r in rows[:3]] == [("Colts", 6), ("Rams", 6), ("Saints", 5)]


@pytest.mark.parametrize("heading", [h for h in EXAMPLES if h != "Kicking by dice"])
def test_a_variation_takes_a_line_or_two(heading):
    assert len(EXAMPLES[heading].splitlines()[1:]) <= 2


@pytest.mark.parametrize("heading", EXAMPLES)
def test_a_variation_is_the_same_book_once_it_is_stored_with_a_game(write, heading):
    book = load_book(write(EXAMPLES[heading]))
    assert msgspec.json.decode(msgspec.json.encode(book), type=RuleBook) == book
