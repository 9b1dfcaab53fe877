"""Starts that nobody meant: after a stop, after a Set, and between a game's plays."""

import pytest

from tests.rigs.clock_table import ClockTable
from tests.rigs.downs import game_on, run_is_over

GO = {"go": {"pin": 20, "command": {"action": "start"}}}


def flick_the_safety_switch(table):
    table.set("enable", False)
    table.wait(0.1)
    table.set("enable", True)


STOPS = {
    "command": lambda table: table.send("stop"),
    "button": lambda table: table.press("stop"),
    "bound button": lambda table: table.press("halt"),
    "cancel": lambda table: table.send("cancel"),
    "safety switch": flick_the_safety_switch,
    "hand switch": lambda table: table.press("home"),
    "dropped hold": lambda table: table.wait(0.8),
}


@pytest.mark.parametrize("stop", STOPS)
@pytest.mark.parametrize("running", [False, True])
def test_any_stop_voids_the_starts_that_were_stamped_before_it(stop, running):
    halt = {"halt": {"pin": 20, "command": {"action": "stop"}}}
    table = ClockTable(pins={"enable": 16}, buttons=halt)
    table.send("ready", seconds=5) if stop == "cancel" else None
    if running or stop in ("hand switch", "dropped hold"):
        table.send("start", keepalive=stop == "dropped hold")
        table.wait(0.1)
    stamp = table.send("ping")["now_ms"]
    STOPS[stop](table)
    table.wait(0.6)
    assert (table.send("start", at_ms=stamp)["code"], table.motor_on) == ("stale", False)
    assert table.send("start")["ok"]


def test_within_one_millisecond_only_the_last_stops_reply_can_stamp_a_start(table):
    stamps = [table.send(action)["now_ms"] for action in ("ping", "stop", "ping", "stop")]
    assert [table.send("start", at_ms=at_ms)["ok"] for at_ms in stamps] == [False] * 3 + [True]


def test_a_start_that_was_sent_while_stop_was_held_is_void_once_it_is_let_go(table):
    table.set("stop", True)
    table.wait(0.5)
    stamp = table.now_ms
    table.set("stop", False)
    table.wait(0.1)
    assert (table.send("start", at_ms=stamp)["code"], table.edges_us) == ("stale", [])


@pytest.mark.parametrize(("spare_ms", "starts"), [(5, True), (0, False), (-300, False)])
def test_a_start_is_void_from_the_time_at_which_its_sender_gives_up(table, spare_ms, starts):
    reply = table.send("start", at_ms=table.now_ms - 400, until_ms=table.now_ms + spare_ms)
    assert (reply["ok"], table.motor_on) == (starts, starts)
    assert starts or reply["code"] == "stale"


@pytest.mark.parametrize(
    ("ending", "step"),
    [({}, "react"), ({"cut": False}, "react"), ({"cut": True}, "run"), (None, "run")],
)
def test_a_hold_that_the_link_cuts_is_stopped_at_the_same_step(table, ending, step):
    table.send("begin", procedure="scrimmage", option="run")
    table.press("next", "next", "next")
    table.wait(0.5)
    table.send("start", keepalive=True)
    table.wait(0.3)
    table.wait(1) if ending is None else table.send("stop", **ending)
    assert (table.step, table.motor_on) == (step, False)
    assert table.heard().endswith("Stopped.") == (step == "run")


SETS = {
    "phone": lambda table: table.send("next"),
    "next": lambda table: table.press("next"),
    "hands": lambda table: table.press("home", "away"),
}


@pytest.mark.parametrize("declare", SETS.values(), ids=SETS)
def test_every_set_rests_the_board(table, declare):
    table.press("kickoff", "home")
    table.wait(6)
    declare(table)
    table.wait(0.2)
    table.press("away")
    assert table.send("start")["code"] == "resting"
    assert (table.step, len(table.edges_us)) == ("return", 2)
    table.run_by_hand()


def test_ending_the_talking_timer_rests_the_board(table):
    table.send("countdown", seconds=30)
    table.send("next")
    table.press("home")
    assert table.edges_us == []


@pytest.mark.parametrize("rules", ["mwefl", "vefn"])
@pytest.mark.parametrize("button", ["home", "away", "go"])
def test_between_plays_a_hand_switch_readies_the_down_and_starts_nothing(rules, button):
    table = game_on(rules, settings={"buttons": GO})
    assert table.state["run"] is None
    table.press(button, "home", "away")  # both coaches, at about the same time
    table.wait(1)
    assert (table.state["procedure"]["name"], table.edges_us) == ("scrimmage", [])
    assert [event["type"] for event in table.events].count("step") == 1


def test_a_hand_switch_does_nothing_while_the_result_is_asked_for():
    table = game_on()
    run_is_over(table)
    table.wait(3)
    asked = table.state["prompt"]
    table.press("home")
    assert (table.state["prompt"], table.step, len(table.edges_us)) == (asked, None, 2)


def test_a_set_that_comes_just_after_a_cancel_does_not_ready_the_down_again():
    table = game_on()
    table.press("next")
    table.send("cancel")
    table.wait(1)
    table.press("away")
    assert (table.step, table.edges_us) == (None, [])


def test_after_a_restart_a_set_runs_nothing_even_before_the_game_is_back():
    table = ClockTable(launched=False)
    table.press("away")
    table.core.loaded(game_on().core.match, True, table.now_ms)
    table.core.launched(table.now_ms)
    table.wait(1)
    table.press("away")
    assert (table.state["procedure"]["name"], table.edges_us) == ("scrimmage", [])


def test_in_a_game_a_free_run_is_chosen_from_the_menu_and_serves_once():
    table = game_on()
    before = table.game
    table.choose("Free run")
    assert (table.state["prompt"], table.edges_us) == ("Free run.", [])
    table.run_by_hand(seconds=2)
    assert (len(table.edges_us), table.state["run"], table.game) == (2, None, before)
    table.press("home")  # the other coach's press was meant to stop it too
    assert (table.step, len(table.edges_us)) == (None, 2)


def test_a_program_can_still_start_a_plain_run_between_plays():
    table = game_on()
    assert table.send("start", seconds=1)["ok"]
    table.wait(2)
    assert table.send("start")["ok"]
    table.press("away")
    assert (table.runs_ms[0], len(table.runs_ms), table.step) == (1000, 2, None)


def in_the_pivot():
    table = ClockTable()
    table.press("kickoff", "home")
    table.wait(4.6)
    return table


def counting():
    table = ClockTable()
    table.send("countdown", seconds=30)
    table.wait(1)
    return table


def browsing():
    table = ClockTable(pins={"next": False})
    table.press("up")
    return table


# A moment at which a hand switch starts nothing, and what then makes it the starter.
CHANGES = {
    "next between plays": (lambda: game_on("vefn"), ("next", {})),
    "going back": (in_the_pivot, ("redo_step", {})),
    "another procedure": (in_the_pivot, ("begin", {"procedure": "kickoff"})),
    "a timed run": (counting, ("ready", {"seconds": 5})),
    "the game put away": (game_on, ("close_game", {})),
    "the game's end": (game_on, ("correct", {"phase": "final", "score": {"home": 3}})),
    "a menu closed from a phone": (browsing, ("begin", {"procedure": "kickoff"})),
}


@pytest.mark.parametrize(("before", "change"), CHANGES.values(), ids=CHANGES)
def test_a_press_that_was_meant_for_the_moment_before_starts_nothing(before, change):
    table = before()
    edges = len(table.edges_us)
    assert table.send(change[0], **change[1])["ok"]
    table.wait(0.1)
    table.press("home")
    assert len(table.edges_us) == edges
    table.run_by_hand(table.state["run"]["team"] or "home")


def test_after_a_restart_the_second_coachs_set_does_not_kick_off():
    before = ClockTable()
    before.send("new_game", home="Saints", away="Colts", receives="home")
    table = ClockTable()
    table.core.loaded(before.core.match, True, table.now_ms)
    table.wait(1)
    table.press("home")
    table.wait(3)
    table.heard()
    table.press("away")
    assert (table.step, table.edges_us) == ("hang", [])
    assert "Ready." in table.heard()
    table.run_by_hand("away")


def hold_among_spikes(table, button, seconds):
    for _ in range(round(seconds / 0.0016)):
        table.set(button, True)
        table.wait(0.0014)
        table.set(button, False)
        table.wait(0.0002)


@pytest.mark.parametrize(("action", "step"), [("stop", "hang"), ("cancel", None)])
def test_noise_hides_no_bound_stop(action, step):
    table = ClockTable(buttons={"halt": {"pin": 20, "command": {"action": action}}})
    table.press("kickoff", "home")
    hold_among_spikes(table, "halt", 0.1)
    assert (len(table.runs_ms), table.step) == (1, step)


def test_a_stop_that_is_pressed_among_spikes_voids_earlier_starts(table):
    at_ms = table.now_ms
    hold_among_spikes(table, "stop", 0.1)
    table.wait(0.1)
    assert table.send("start", at_ms=at_ms)["code"] == "stale"
