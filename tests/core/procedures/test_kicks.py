import pytest


def test_kickoff_hangs_four_seconds_then_gives_ten_to_pivot(table):
    table.press("kickoff")
    assert table.heard() == "Kickoff. 4 seconds. Ready."
    table.press("home")
    table.wait(seconds=3.914)
    assert table.runs_ms == [4000]
    assert table.timer == ("pivot", pytest.approx(10_000, abs=1))
    table.wait(seconds=10)
    assert table.step == "return"
    table.run_by_hand("away", seconds=6)
    assert table.runs_ms == [4000, 6000]
    assert table.heard() == "Pivot. 10 seconds. Return. Kicking team has the switch. Play over."
    assert table.tones == ["start", "stop", "time", "start", "stop"]


def test_each_step_and_run_is_an_event(table):
    table.send("begin", procedure="onside")
    table.press("away")
    table.wait(4)
    assert table.events == [
        {"type": "step", "procedure": "onside", "step": "scramble"},
        {"type": "run_started", "mode": "up_to", "asked_ms": 4000, "by": "away"},
        {"type": "run_ended", "reason": "elapsed", "asked_ms": 4000, "ran_ms": 4000, "by": "guard"},
        {"type": "procedure_ended", "procedure": "onside", "reason": "finished"},
    ]


def test_a_hand_switch_does_not_cut_the_hang_time_short(table):
    table.press("kickoff", "home", "home", "away")
    table.wait(4)
    assert table.runs_ms == [4000]


def test_stop_cuts_the_hang_time_short_and_the_table_waits(table):
    table.press("kickoff", "home", "stop")
    table.wait(60)
    assert (table.step, table.timer) == ("hang", None)
    assert table.heard().endswith("Stopped.")
    table.press("home")
    table.wait(4)
    assert table.runs_ms == [88, 4000]


def test_a_hang_time_that_was_cut_short_can_be_left_at_that(table):
    table.press("kickoff", "home", "stop", "next")
    assert table.step == "pivot"


@pytest.mark.parametrize(("yards", "ms"), [(55, 2750), (20, 1000), (1, 50), (100, 5000)])
def test_a_manual_kickoff_hangs_a_second_for_every_twenty_yards(table, yards, ms):
    table.send("begin", procedure="manual_kickoff", yards=yards)
    table.send("start")
    table.wait(6)
    assert table.runs_ms == [ms]
    assert table.step == "pivot"


def test_an_onside_kick_is_stopped_at_the_recovery(table):
    table.choose("Onside kick")
    table.run_by_hand(seconds=1.5)
    assert table.runs_ms == [1500]
    assert table.step is None


def rush(table):
    table.choose("Punt")
    table.press("home")
    table.wait(1.5)


@pytest.mark.parametrize(("yards", "ms"), [(45, 2250), (60, 3000), (61, 3000)])
def test_a_punt_is_covered_for_sixty_yards_at_most(table, yards, ms):
    rush(table)
    table.send("answer", yards=yards)
    assert table.step == "gunners"
    table.press("next")
    table.wait(0.5)
    table.press("away")
    table.wait(4)
    assert (table.step, table.timer) == ("pivot", None)
    table.press("next")
    table.run_by_hand(seconds=2)
    assert table.runs_ms == [1000, ms, 2000]
    assert table.step is None


def test_the_coverage_is_stopped_when_a_coverer_draws_level(table):
    rush(table)
    table.press("next", "next")
    table.run_by_hand(seconds=1.2)
    assert table.runs_ms == [1000, 1200]
    assert table.step == "pivot"


@pytest.mark.parametrize("option", ["blocked", "touchback", "out_of_bounds"])
def test_a_punt_with_no_return_ends_after_the_rush(table, option):
    rush(table)
    assert table.send("answer", option=option)["ok"]
    assert table.step is None


@pytest.mark.parametrize(("key", "ms"), [("up", 5000), ("down", 2000)])
def test_a_speed_test_runs_five_seconds_or_two(table, key, ms):
    table.choose("Speed test")
    assert table.heard().endswith("How long? Next for five seconds. Down for two seconds.")
    table.press(key, "home")
    table.wait(6)
    assert table.runs_ms == [ms]
