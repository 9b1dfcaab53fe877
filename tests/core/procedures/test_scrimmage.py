import pytest

from tests.rigs.clock_table import ClockTable


def call(table, key):
    table.choose("Scrimmage")
    table.press("away", "home", "next")
    assert table.timer[0] == "call"
    table.heard()
    table.press(key)


def test_the_keys_of_the_call_are_told_before_its_five_seconds_and_only_twice(table):
    for told in (True, True, False):
        table.send("begin", procedure="scrimmage")
        table.press("next", "next")
        assert table.heard().endswith("Then next for run. Down for pass. Up for option.") == told
        table.press("next")
        assert table.heard() == "Call it."


def test_the_offense_has_fifty_seconds_and_the_defense_ten_more(table):
    table.send("begin", procedure="scrimmage")
    assert table.timer == ("offense", 50_000)
    table.wait(50)
    assert table.timer == ("defense", 10_000)
    table.wait(10)
    assert (table.step, table.timer) == ("audibles", None)


def test_the_defense_has_until_sixty_however_early_the_offense_is_set(table):
    table.send("begin", procedure="scrimmage")
    table.wait(19.9)
    table.press("away")
    assert table.timer == ("defense", 40_000)
    table.press("home")
    assert table.heard().startswith(
        "Offense. 50 seconds. Offense set. Defense. 40 seconds. Defense set. Audibles."
    )


def test_audibles_end_when_each_side_is_set(table):
    table.send("begin", procedure="scrimmage")
    table.press("next", "next", "home", "home")
    assert table.step == "audibles"
    table.press("away")
    assert table.step == "call"


def test_a_call_that_comes_late_is_still_taken(table):
    table.choose("Scrimmage")
    table.press("next", "next", "next")
    table.wait(5)
    assert (table.step, table.timer) == ("call", None)
    assert table.heard().endswith("Time is up.")
    table.press("down")
    assert table.step == "drop"


def test_a_run(table):
    call(table, "next")
    assert table.heard() == "Run. Defense has the switch."
    table.run_by_hand()
    table.press("next")
    assert table.runs_ms == [1000]
    assert table.heard() == "Read and react, or next. Play over."


def test_read_n_react_runs_on_once(table):
    call(table, "next")
    table.run_by_hand(seconds=1)
    table.run_by_hand(seconds=3)
    assert table.runs_ms == [1000, 3000]
    assert table.step is None


def drop_back(table):
    call(table, "down")
    assert table.state["run"]["switch"] == "offense"
    table.run_by_hand()


def test_a_pass_gives_five_seconds_to_name_the_receiver_and_fifteen_to_throw(table):
    drop_back(table)
    assert table.timer == ("receiver", pytest.approx(4400, abs=2))
    table.wait(4.402)
    assert table.timer == ("throw", pytest.approx(15_000, abs=2))
    table.wait(15.5)
    table.press("next")
    assert table.step == "close_in"
    table.press("next")
    assert table.state["run"]["switch"] == "defense"
    table.run_by_hand(seconds=2)
    assert table.runs_ms == [1000, 2000]
    assert table.step is None


@pytest.mark.parametrize("key", ["up", "down"])
def test_a_pass_may_end_at_the_first_stop(table, key):
    drop_back(table)
    table.press(key)
    assert table.step is None


def test_an_incomplete_pass_ends_the_play(table):
    drop_back(table)
    table.press("next", "down")
    assert table.step is None


def test_an_interception_is_run_back(table):
    drop_back(table)
    table.press("next", "up", "next")
    assert (table.step, table.state["run"]["switch"]) == ("runback", "offense")


@pytest.mark.parametrize(
    ("key", "step"), [("up", "pursue"), ("down", "receiver"), ("next", "pursue")]
)
def test_an_option_is_declared_a_give_a_pass_or_a_keep(table, key, step):
    call(table, "up")
    table.run_by_hand()
    assert table.timer[0] == "declare"
    table.press(key)
    assert table.step == step


def test_answers_given_ahead_wait_for_their_question(table):
    table.send("begin", procedure="scrimmage", option="run")
    table.press("next", "next", "next")
    assert table.step == "run"


def test_vefn_counts_the_stops_of_its_longest_play():
    table = ClockTable("vefn")
    table.choose("Scrimmage")
    table.heard()
    for _ in range(5):
        assert table.timer is None
        table.run_by_hand()
    assert table.heard() == (
        "First stop. Second stop. Third stop. Throw, hand off, scramble, or take the sack. "
        "Run on, or next. Play over."
    )


@pytest.mark.parametrize("runs", [1, 2, 3, 4])
def test_a_vefn_play_may_end_at_any_stop(runs):
    table = ClockTable("vefn")
    table.choose("Scrimmage")
    for _ in range(runs):
        table.run_by_hand()
    table.press("next")
    assert table.step is None


def test_vefn_has_no_timed_kickoff():
    table = ClockTable("vefn")
    table.press("kickoff")
    assert (table.step, table.tones) == (None, ["refused"])
