"""Any waveform on a pin, as either guard's loop would read it, with stalls at any moment."""

import random
from bisect import bisect_right
from itertools import accumulate, cycle, pairwise

from hypothesis import find, given, settings
from hypothesis import strategies as st

from tests.rigs.bare_guard import MS, BareGuard

CONTACTS = ["stop", "home", "away", "enable"]
PRESS = 13_500

spans = st.sampled_from([100, 200, 1200, 1400, 1700, 4000, 12_000]) | st.integers(20, 20_000)
stalls = st.sampled_from([0] * 20 + [3 * MS, 15 * MS, 49 * MS, 120 * MS])
# A Pi's guard wakes at each edge. A Pico's comes round when it can, and an interrupt notes edges.
pi_turns = st.just([])
pico_turns = st.lists(st.integers(2 * MS, 6 * MS), min_size=1, max_size=8)


def play(guard, name, first, lengths, turns, stalls=(0,)):
    """The pin goes to `first`, and changes after each length. Returns when it changed.

    It ends early if the relay switches.
    """
    edges = list(accumulate(lengths, initial=guard.now))
    turn, stall, told, beat_at = cycle(turns), cycle(stalls), 0, 0
    switched = len(guard.edges)
    while guard.now < edges[-1] and len(guard.edges) == switched:
        passed = bisect_right(edges, guard.now)
        guard.read(name, first == passed % 2, moved=passed != told)
        told = passed
        if guard.now >= beat_at:
            beat_at = guard.now + 250 * MS
            guard.send("beat")
        asleep_us = min(max(guard.guard.wait_us(guard.ticks()), 1), edges[passed] - guard.now)
        guard.now += (next(turn) if turns else asleep_us) + next(stall)
    return edges


def longest_lead(edges, at):
    """Of all the stretches that end at `at`: the most by which time closed outweighs time open."""
    lead = 0
    for index, (began, ended) in enumerate(pairwise(edges)):
        spell = max(min(ended, at) - began, 0)
        lead = max(lead + (-spell if index % 2 else spell), 0)
    return lead


def readied(hold=False):
    guard = BareGuard(CONTACTS, ["enable"], hold)
    guard.wait(600)
    guard.arm()
    return guard


presses = (st.lists(spans, max_size=40), pi_turns | pico_turns, st.lists(stalls, min_size=1))


@settings(max_examples=500)
@given(*presses)
def test_a_start_takes_a_whole_press_of_time_closed(lengths, turns, stalls):
    guard = readied()
    edges = play(guard, "home", True, lengths, turns, stalls)
    assert not guard.edges or longest_lead(edges, guard.edges[0]) >= PRESS


def test_the_waveforms_do_start_either_guard():
    def starts(press):
        play(guard := readied(), "home", True, *press)
        return guard.edges

    for turns in (pi_turns, pico_turns):
        quick = settings(phases=["generate"], max_examples=500)
        assert find(st.tuples(presses[0], turns, presses[2]), starts, settings=quick)


@st.composite
def noisy(draw, most_share):
    """110 ms of one level, broken by spikes that take up to that share of the time."""
    pattern = []
    for gap in draw(st.lists(st.sampled_from([1400]) | st.integers(150, 4000), min_size=1)):
        pattern += [gap, draw(st.integers(20, int(gap * most_share / (1 - most_share))))]
    return pattern * (110 * MS // sum(pattern) + 1)


def held_run(hold):
    guard = readied(hold)
    guard.set("home", True)
    guard.wait(200)
    assert guard.relay
    return guard


@settings(max_examples=300)
@given(st.sampled_from(["enable", "home"]), noisy(1 / 3), pi_turns | pico_turns)
def test_letting_go_ends_the_run_within_100_ms_under_any_noise(name, lengths, turns):
    guard = held_run(hold=True)
    edges = play(guard, name, False, lengths, turns)
    assert guard.edges[1] - edges[0] <= 100 * MS


@settings(max_examples=200)
@given(st.sampled_from(["enable", "home"]), noisy(1 / 3), pi_turns | pico_turns, presses[2])
def test_a_stall_only_delays_that(name, lengths, turns, stalls):
    guard = held_run(hold=True)
    readings = []
    read = guard.read
    guard.read = lambda *given, **more: (readings.append(guard.now), read(*given, **more))
    edges = play(guard, name, False, lengths * 30, turns, stalls)
    ended = guard.edges[1]
    stalled = sum(max(b - a - 6 * MS, 0) for a, b in pairwise(readings))
    assert ended - edges[0] - stalled <= 100 * MS


@settings(max_examples=200)
@given(st.sampled_from(["stop", "away"]), noisy(1 / 3))
def test_a_press_ends_the_run_within_100_ms_under_any_noise_on_a_pi(name, lengths):
    guard = held_run(hold=False)
    edges = play(guard, name, True, lengths, [])
    assert guard.edges[1] - edges[0] <= 100 * MS


@settings(max_examples=200)
@given(st.sampled_from(["stop", "away"]), noisy(1 / 8), st.integers(0, 1000))
def test_and_on_a_pico_whose_turns_do_not_keep_step_with_the_noise(name, lengths, seed):
    guard, chance = held_run(hold=False), random.Random(seed)
    edges = play(guard, name, True, lengths, [chance.randint(2 * MS, 6 * MS) for _ in range(60)])
    assert guard.edges[1] - edges[0] <= 100 * MS
