"""Other leagues' rules of play, each written by extending a shipped book."""

import pytest

from hangtime.core.base.forms import Refusal
from hangtime.system.problem import Problem

HALVES = "game.periods = 2\ngame.plays = false"


def test_halves_of_thirty_minutes_with_no_play_count(league):
    game = league("mwefl", HALVES).at(30, plays=60, score={"home": 1}).miss()
    assert (game.period, game.plays) == (1, 61)
    assert "clock_stops" in game.miss(clock_ms=120_000).facts
    assert (game.miss(clock_ms=0).period, game.kicks_off) == (2, ("home", 35))
    assert game.kickoff(ball_on=30, clock_ms=0).result == ("home", 1, 0)


def test_overtime_after_two_halves_is_the_third_period(league):
    game = league("mwefl", HALVES).at(30, period=2).miss(clock_ms=0)
    assert (game.period, game.overtime) == (3, True)
    assert "3 at most" in game.refuses("correct", period=4)


@pytest.mark.parametrize("book", ["mwefl", "vefn"])
def test_a_game_of_one_period_has_no_half(league, book):
    game = league(book, "game.periods = 1\ngame.plays = 6").at(30, plays=2, score={"home": 1})
    assert (game.miss().period, game.north) == (1, "away")
    assert game.gain(10).miss().said.endswith("Last play of the game.")
    assert game.miss().result == ("home", 1, 0)
    game.undo().correct(score={"away": 1}).miss()
    assert (game.period, game.overtime, game.waiting) == (2, True, "toss")
    assert "2 at most" in game.refuses("correct", period=3)


@pytest.mark.parametrize(
    ("book", "kind"), [("mwefl", "pro"), ("mwefl", "college"), ("vefn", "pro")]
)
def test_an_overtime_that_repeats_until_somebody_wins(league, book, kind):
    game = league(book, 'game.overtime.if_level = "repeat"', overtime=kind).correct(period=5)
    for _ in range(2):
        game.toss(coin="heads").at(50).interception(yards=5).interception(yards=5)
        assert (game.period, game.waiting, game.winner) == (5, "toss", None)
    game.toss(coin="tails").at(50, "away").interception(yards=5).at(99)
    assert game.gain(1).result == ("home", 6, 0)


def test_college_overtime_in_which_nobody_must_go_for_two(league):
    game = league("mwefl", "game.overtime.must_go_for_two = false", overtime="college")
    game.correct(period=5).toss(coin="heads").gain(25).extra_point(good=True).gain(25)
    assert game.said.endswith("Extra point, or go for two.")
    assert (game.extra_point(good=True).points, game.snap) == ((7, 7), ("home", 50, 1, 10))


def test_a_book_says_whether_a_tackled_returner_rolls(league):
    board = league("mwefl", "game.fumbles.on_returns = false")
    assert board.kickoff(ball_on=30, end="tackle").snap == ("home", 30, 1, 10)
    assert board.undo().kickoff(ball_on=30, end="knocked_over").waiting == "roll"
    dice = league("vefn", "game.fumbles.on_returns = true")
    dice.kickoff(end="tackle").roll(total=50).dice(1, 2, 3).dice(1, 1).toss(coin="tails")
    assert (dice.dice(1, 2).snap, dice.plays) == (("away", 82, 1, 10), 0)
    assert dice.punt(end="tackle").roll(total=10).snap == ("home", 8, 1, 10)  # a fair catch


def test_a_timeout_that_adds_a_play_says_so_but_not_in_overtime(league):
    game = league("mwefl", "game.timeout_adds_plays = 1")
    assert "That adds 1 play." in game.timeout(team="home").said
    assert "adds" not in game.correct(period=5).toss(coin="heads").timeout(team="home").said


def test_quarters_of_fifteen_plays(league):
    game = league("vefn", "game.plays = 15").at(30, plays=13)
    assert [game.miss().period, game.miss().period] == [1, 2]


def test_kickoffs_from_the_30(league):
    game = league("vefn", "game.spots.kickoff = 30")
    assert game.kickoff().roll(total=50).dice(1, 2, 3).ball_on == 26


def test_a_timeout_that_adds_a_play_adds_it_to_its_own_period(league):
    game = league("mwefl", "game.timeout_adds_plays = 1").at(30, plays=11).timeout(team="home")
    assert (game.plays_allowed, game.miss().period) == (13, 1)
    assert (game.miss().period, game.plays_allowed) == (2, 12)
    assert game.timeout(team="home").correct(period=3).plays_allowed == 12


def test_three_downs(league):
    game = league("vefn", "game.downs = 3").at(30)
    assert "3 at most" in game.refuses("correct", down=4)
    assert game.miss().miss().miss().snap == ("away", 70, 1, 10)


def test_no_fumbles(league):
    game = league("vefn", "game.fumbles = false").at(30)
    assert game.play(kind="run", yards=3).snap == ("home", 33, 2, 7)


def test_no_overtime(league):
    game = league("vefn", "game.overtime = false").at(30, period=4, plays=9)
    assert "4 at most" in game.refuses("correct", period=5)
    assert game.miss().result == ("tie", 0, 0)
    with pytest.raises(Refusal, match="can't end tied"):
        league("vefn", "game.overtime = false", stage="playoff")


def test_a_clock_with_no_two_minute_timing(league):
    game = league("mwefl", "game.clock.warning_minutes = false").at(30, period=2)
    assert "clock_stops" not in game.miss(clock_ms=1).facts


def test_kickoffs_on_the_board_that_are_no_plays(league):
    assert league("mwefl", "game.kickoffs_count = false").kickoff(ball_on=30).plays == 0


@pytest.mark.parametrize(
    ("book", "changes", "reason"),
    [
        ("vefn", "game.plays = false", "never end"),
        ("vefn", "game.kicking.extra_point = [11, 3]", "backward"),
        ("vefn", "game.kicking.field_goals.55 = [7, 6]", "backward"),
        ("mwefl", "game.penalties.delay_of_game.first_down = true", "gives a first down"),
        ("mwefl", 'game.penalties.clipping = { on = "offense" }', "gives a first down"),
        ("mwefl", 'game.flags.kicker.odd = "clipping"', "not in game.penalties"),
        ("mwefl", 'game.flags.kicker.even = "delay_of_game"', "a flag needs it"),
    ],
)
def test_figures_that_no_game_could_be_played_by_are_refused(league, book, changes, reason):
    with pytest.raises(Problem, match=reason):
        league(book, changes)
