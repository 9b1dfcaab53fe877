from tests.rigs.downs import NO_FUMBLE, call, game_on, run_is_over


def late(remaining_ms):
    table = game_on()
    table.send("correct", period=4, clock={"remaining_ms": remaining_ms}, score={"home": 3})
    return table


def runs(table):
    return table.game["clock"]["ends_at_ms"] is not None


def test_the_game_clock_starts_at_the_snap_and_runs_between_plays():
    table = game_on()
    call(table, "next")
    assert table.game["clock"] == {"remaining_ms": 1_800_000, "ends_at_ms": None}
    table.run_by_hand("home")
    table.throws = [*NO_FUMBLE]
    table.press("next", "next")
    before_ms = table.game["clock"]["remaining_ms"]
    table.wait(7)
    assert before_ms - table.game["clock"]["remaining_ms"] == 7000


def test_after_the_two_minute_warning_an_incompletion_stops_the_clock_until_the_snap():
    table = game_on()
    table.send("correct", period=2, clock={"remaining_ms": 125_000})
    table.send("play", kind="incomplete")
    table.wait(6)
    assert table.heard().endswith("Two minute warning.")
    table.send("play", kind="incomplete")
    call(table, "next")
    assert table.game["clock"] == {"remaining_ms": 119_000, "ends_at_ms": None}
    table.run_by_hand("home")
    assert table.game["clock"]["ends_at_ms"]


def test_a_period_whose_clock_runs_out_between_plays_ends_at_next():
    table = game_on()
    table.send("correct", clock={"remaining_ms": 3000})
    table.send("play", kind="incomplete")
    table.wait(4)
    assert table.heard().endswith("The clock has run out. Next to finish the period.")
    assert table.game["period"] == 1
    table.press("next")
    assert table.game["period"] == 2


def test_a_game_that_is_taken_up_again_keeps_its_clock_until_the_snap():
    table = late(50_000)
    game = table.game["id"]
    table.send("close_game")
    table.send("open_game", game=game)
    table.wait(1)
    call(table, "next")
    table.wait(60)
    assert table.game["clock"]["remaining_ms"] == 50_000
    table.run_by_hand("home")
    assert runs(table)


def test_undo_puts_the_clock_back_as_it_stood_stopped_or_running():
    table = late(100_000)
    table.send("play", kind="incomplete")
    table.throws = [*NO_FUMBLE]
    table.send("play", kind="run", yards=3)
    table.send("roll")
    assert runs(table)
    table.send("timeout", team="home")
    table.send("undo")
    assert runs(table)
    table.wait(9)
    table.press("undo")
    assert table.game["clock"] == {"remaining_ms": 100_000, "ends_at_ms": None}


def test_undo_and_redo_together_change_nothing():
    table = game_on()
    table.send("play", kind="incomplete")
    table.wait(300)
    before = table.game
    table.send("undo")
    table.send("redo")
    assert table.game == before


def test_a_play_under_way_when_the_clock_runs_out_is_played_out():
    table = late(500)
    run_is_over(table)
    assert "Finish the period" not in [form["label"] for form in table.state["actions"]]
    table.throws = [*NO_FUMBLE]
    table.press("up", "next")
    assert table.heard().endswith("Gain of 1. Final score, Saints 3, Colts 0.")


def test_a_result_ends_a_pause_that_began_before_its_snap():
    table = game_on()
    table.send("play", kind="incomplete")
    table.send("pause")
    table.send("play", kind="incomplete")
    assert runs(table)
    run_is_over(table)
    table.send("pause")
    table.send("play", kind="incomplete")
    assert not runs(table)


def test_a_try_does_not_start_a_clock_that_a_timeout_stopped():
    table = game_on(ball_on=95)
    table.send("play", kind="run", yards=5)
    table.send("timeout", team="home")
    table.send("extra_point", good=True)
    assert not runs(table)
