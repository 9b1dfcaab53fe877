"""How the guard ends a run. These tests also run on MicroPython, so they use no pytest."""

from tests.rigs.bare_guard import AWAY, HOME, MS, rested, running

# Rule 3: the guard stops by itself.


def test_stop_ends_any_run_soon_after_its_last_bounce():
    for mode in ("exact", "up_to", "open"):
        guard = running(mode)
        for closed in (True, False, True):
            guard.wait(0.3)
            guard.set("stop", closed)
        last_bounce = guard.now
        guard.wait(10)
        assert guard.edges[1] - last_bounce == 1500


def test_either_hand_stops_all_but_an_exact_run():
    for hand in ("home", "away"):
        for mode, goes_on in (("exact", True), ("up_to", False), ("open", False)):
            guard = running(mode)
            guard.set(hand, True)
            guard.wait(1.5)
            assert guard.relay == goes_on


def test_spikes_stop_nothing_and_hide_no_press():
    guard = rested()
    guard.arm()
    guard.set("home", True)
    guard.wait(50)
    guard.set("home", False)
    for _ in range(50):
        guard.wait(4)
        for closed in (True, False):
            for name in ("stop", "home", "away"):
                guard.set(name, closed)
            guard.wait(0.2)
    assert guard.relay
    guard.press("home")
    assert not guard.relay


def test_two_spikes_are_not_taken_for_one_press():
    guard = running()
    guard.set("stop", True)
    guard.wait(1.4)
    guard.glitch("stop")
    guard.wait(0.2)
    guard.set("stop", False)
    guard.wait(10)
    assert guard.relay


def test_in_hold_mode_letting_go_stops_all_but_an_exact_run():
    for mode, goes_on in (("exact", True), ("up_to", False), ("open", False)):
        guard = rested(hold=True)
        guard.arm(mode)
        guard.set("away", True)
        guard.wait(2000)
        assert guard.relay
        guard.set("away", False)
        guard.wait(1.5)
        assert guard.relay == goes_on


def test_stop_held_bars_a_start():
    guard = rested(closed=["stop"])
    guard.arm()
    guard.press("home")
    guard.start()
    guard.set("stop", False)
    guard.wait(1000)
    assert guard.edges == []
    assert guard.said("refused") == ["1 home stop", "1 command stop"]


def test_the_safety_switch_ends_a_run_and_bars_the_next():
    guard = running("exact", names=["stop", "home", "away", "enable"], closed=["enable"])
    guard.set("enable", False)
    guard.wait(1.5)
    assert not guard.relay
    guard.wait(600)
    guard.arm()
    guard.press("home")
    guard.set("enable", True)
    guard.wait(1000)
    assert len(guard.edges) == 2
    assert guard.said("refused") == ["1 home enable"]


def test_a_press_that_stops_a_run_means_nothing_else():
    guard = running()
    guard.press("away")
    assert guard.said("down")[-1] == "away spent"


def test_two_coaches_starting_together_do_not_stop_the_run():
    for gap_ms, goes_on in ((5, True), (40, True), (86, True), (87, False)):
        guard = rested()
        guard.arm()
        guard.set("home", True)
        guard.wait(gap_ms)
        guard.set("away", True)
        guard.wait(300)
        assert guard.relay == goes_on


def test_a_stop_that_chatters_while_it_is_held_still_stops():
    guard = running("exact")
    for _ in range(8):
        guard.set("stop", True)
        guard.wait(0.9)
        guard.set("stop", False)
        guard.wait(0.1)
    assert not guard.relay


def test_a_dense_train_of_spikes_stops_nothing():
    guard = running("exact")
    for _ in range(500):
        guard.set("stop", True)
        guard.wait(0.2)
        guard.set("stop", False)
        guard.wait(0.3)
    assert guard.relay


def spiky(guard, name, closed, ms):
    """The contact goes to that level, but for 0.2 ms in every 1.6."""
    for _ in range(round(ms / 1.6)):
        guard.set(name, closed)
        guard.wait(1.4)
        guard.set(name, not closed)
        guard.wait(0.2)
    guard.set(name, closed)


def test_spikes_hide_no_stop_and_make_none():
    for name, hold in (("enable", False), ("home", True)):
        guard = rested(names=["stop", "home", "away", "enable"], closed=["enable"], hold=hold)
        guard.arm()
        guard.set("home", True)
        guard.wait(100)
        spiky(guard, name, True, 500)
        assert guard.relay
        spiky(guard, name, False, 25)
        assert not guard.relay


def test_spikes_hide_neither_the_release_of_a_hand_switch_nor_its_next_press():
    guard = rested()
    guard.arm()
    guard.set("home", True)
    guard.wait(100)
    spiky(guard, "home", False, 100)
    assert guard.relay
    spiky(guard, "home", True, 25)
    assert not guard.relay


def test_a_fresh_press_of_either_hand_switch_held_for_a_second_ends_any_run():
    for mode in ("exact", "up_to", "open"):
        for hand in ("home", "away"):
            guard = rested()
            guard.arm(mode, 120_000, starters=HOME, stoppers=0)
            guard.press("home", ms=1500)
            guard.press(hand, ms=990)
            guard.press("next", ms=1500)
            guard.set(hand, True)
            guard.wait(999)
            assert guard.relay
            guard.wait(1)
            assert guard.said("off")[0].startswith(f"1 {hand} stop")


def test_two_coaches_who_start_together_and_hold_on_do_not_end_an_exact_run():
    guard = rested()
    guard.arm("exact", 4000)
    guard.set("home", True)
    guard.wait(40)
    guard.set("away", True)
    guard.wait(5000)
    assert guard.runs_us == [4000 * MS]


# What a host that stops by interrupt is told.


def test_the_tripwires_are_the_contacts_that_would_end_the_run():
    names = ["stop", "home", "away", "enable"]
    assert rested().guard.tripwires() == (0, 0)
    assert running("exact", names=names, closed=["enable"]).guard.tripwires() == (1, 8)
    assert running("open").guard.tripwires() == (1 | HOME | AWAY, 0)
    guard = rested(hold=True)
    guard.arm()
    guard.set("home", True)
    guard.wait(20)
    assert guard.guard.tripwires() == (1, HOME)
    guard.wait(80)
    guard.send("beat")
    assert guard.guard.tripwires() == (1 | AWAY, HOME)


def test_a_trip_ends_the_run_and_spends_its_press():
    guard = running()
    guard.guard.tripped(guard.ticks(), 2)
    guard.press("away")
    assert guard.said("off")[0].startswith("1 away stop")
    assert guard.said("down")[-1] == "away spent"
