"""The guard's rules, one by one. These tests also run on MicroPython, so they use no pytest."""

from tests.rigs.bare_guard import AWAY, HOME, MS, BareGuard, rested, running


def test_a_timed_run_is_exact_across_the_wrap_of_the_ticks():
    guard = running("exact", 4000)
    guard.wait(5000)
    assert guard.runs_us == [4_000_000]
    assert guard.said("off") == ["1 guard elapsed 4000000"]


def test_a_start_comes_after_the_bounce():
    guard = rested()
    guard.arm()
    for closed in (True, False, True, False, True):
        guard.set("home", closed)
        guard.wait(0.4)
    guard.wait(100)
    assert guard.edges == [600 * MS + 1600 + 13_500]


def test_a_run_is_timed_from_when_the_host_closed_the_relay():
    guard = rested()
    guard.arm("exact", 100)
    guard.start()
    guard.guard.switched_at(guard.ticks(80))
    guard.wait(200)
    assert guard.runs_us == [100_080]


# Rule 1: only a fresh human act closes the relay.


def test_it_boots_disarmed():
    guard = rested()
    guard.press("home")
    guard.start()
    assert guard.edges == []
    assert guard.said("refused") == ["1 command unarmed"]


def test_arming_starts_nothing():
    guard = rested()
    guard.arm()
    guard.wait(5000)
    assert guard.edges == []


def test_a_switch_found_held_starts_nothing_until_it_is_pressed_anew():
    guard = rested(closed=["home"])
    guard.arm()
    guard.wait(1000)
    guard.set("home", False)
    guard.wait(100)
    assert guard.edges == []
    guard.press("home")
    assert guard.relay


def test_a_press_begun_before_the_run_was_readied_starts_nothing():
    for early_ms in (0.1, 1, 5, 13):
        guard = rested()
        guard.set("home", True)
        guard.wait(early_ms)
        guard.arm()
        guard.wait(100)
        assert guard.edges == []


def test_a_late_start_or_one_for_another_run_starts_nothing():
    guard = rested()
    guard.arm()
    guard.send("start", 1, guard.ticks())
    guard.send("start", 2, guard.ticks(250 * MS))
    assert guard.edges == []
    assert guard.said("refused") == ["1 command late", "2 command unarmed"]


def test_each_arming_gives_one_run():
    guard = running("exact", 200)
    guard.wait(1000)
    guard.press("home")
    guard.start()
    assert guard.runs_us == [200 * MS]
    assert not guard.relay


def test_only_the_named_switches_start_and_stop():
    guard = rested()
    guard.arm(starters=AWAY, stoppers=AWAY)
    guard.press("home")
    guard.press("next")
    assert guard.edges == []
    guard.press("away")
    guard.press("home")
    assert guard.relay
    guard.press("away")
    assert not guard.relay


def test_noise_starts_nothing():
    guard = rested()
    guard.arm()
    for gap_ms in (0.1, 1, 8):
        for _ in range(100):
            guard.set("home", True)
            guard.wait(1.2)
            guard.set("home", False)
            guard.wait(gap_ms)
    guard.press("home", ms=11)
    assert guard.edges == []


def test_a_pulse_and_a_spike_with_a_stall_between_them_start_nothing():
    guard = rested()
    guard.arm()
    guard.set("home", True)
    guard.wait(2)
    guard.set("home", False)
    guard.stall(15)
    guard.press("home", ms=0.2)
    assert guard.edges == []


def test_two_taps_with_a_stall_between_them_start_nothing():
    for edges_are_told in (True, False):
        guard = rested()
        guard.arm()
        guard.set("home", True)
        guard.wait(4)
        guard.stall(120)
        if edges_are_told:
            guard.glitch("home")
        guard.wait(4)
        guard.set("home", False)
        guard.wait(100)
        assert guard.edges == []


def test_two_blips_with_spikes_between_them_start_nothing():
    guard = rested()
    guard.arm()
    for closed_ms in [1.7] + [0.2] * 8 + [1.7]:
        guard.set("home", True)
        guard.wait(closed_ms)
        guard.set("home", False)
        guard.wait(1.2)
    guard.wait(100)
    assert guard.edges == []


# Rule 2: every run has a deadline.


def test_an_open_run_ends_at_its_limit():
    guard = running("open", 30_000)
    guard.wait(31_000)
    assert guard.said("off") == ["1 guard limit 30000000"]


def test_the_longest_run_is_two_minutes():
    guard = running("exact", 120_000)
    guard.wait(121_000)
    assert guard.runs_us == [120_000_000]
    for length_us in (120_000_001, 0, -1, 2**40):
        guard.send("arm", 2, "open", length_us, HOME, HOME, 0, 0)
        guard.press("home")
        assert not guard.relay
    assert guard.said("refused") == ["2 table length"] * 4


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


# Rule 4: rests.


def test_it_rests_after_booting():
    guard = BareGuard()
    guard.arm()
    guard.wait(499)
    guard.start()
    guard.press("home")  # begun in the rest, though it settles after it
    guard.wait(1000)
    assert guard.edges == []
    assert guard.said("refused") == ["1 command resting", "1 home resting"]


def test_a_press_begun_in_a_rest_is_stale_though_a_stalled_guard_sees_it_later():
    for waits in ({}, {"wait_ms": 700}, {"hand_wait_ms": 700}):
        guard = BareGuard()
        guard.arm(**waits)
        guard.wait(650 if waits else 450)
        guard.stall(100)
        guard.press("home")
        assert guard.said("refused") == ["1 home resting"]
        guard.press("home")
        assert guard.relay


def test_a_press_just_after_a_rest_is_fresh():
    for waits in ({}, {"wait_ms": 700}, {"hand_wait_ms": 700}):
        guard = BareGuard()
        guard.arm(**waits)
        while guard.now + guard.guard.wait_us(guard.ticks()) <= (700 if waits else 500) * MS:
            guard.wait(guard.guard.wait_us(guard.ticks()) / MS)  # as long as it asks to sleep
        guard.stall(1)
        guard.press("home")
        assert guard.relay


def test_it_rests_for_half_a_second_after_a_run():
    guard = running("exact", 1000)
    guard.wait((guard.edges[0] - guard.now) / MS + 1000)
    guard.arm()
    guard.wait(499.999)
    guard.start()
    assert not guard.relay
    guard.wait(0.001)
    guard.start()
    assert guard.relay


def test_it_waits_as_long_as_it_is_told_and_hands_may_wait_longer():
    guard = rested()
    guard.arm(wait_ms=500, hand_wait_ms=2000)
    guard.start()
    guard.wait(1850)
    guard.press("home")
    assert guard.edges == []
    guard.start()
    assert guard.relay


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
