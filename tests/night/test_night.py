"""A short league night. Its slack is so wide that no busy computer can fail it."""

import os
import subprocess

import pytest

from tests.night import faults, table
from tests.rigs.live_table import at_usual_niceness
from tests.rigs.mishaps import FAKETIME

pytestmark = pytest.mark.skipif(not FAKETIME and "CI" not in os.environ, reason="needs libfaketime")

SLACK_S = 0.75
ON_A_PI = list(dict.fromkeys(faults.FAULTS["pi"]))
ON_A_PICO = [fault for fault in faults.FAULTS["pico"] if fault not in ON_A_PI]


@pytest.mark.timeout(240)
@pytest.mark.parametrize(
    ("guard", "rules", "deck"),
    [("pi", "mwefl", ON_A_PI), ("pico", "vefn", [*ON_A_PICO, faults.daemon_killed])],
    ids=["pi", "pico"],
)
def test_a_whole_game_outlasts_each_kind_of_fault(guard, rules, deck):
    report = table.play(guard, rules, table.deal(deck, len(deck), "short"), "short", SLACK_S)
    assert report.wrongs == []
    assert report.faults.total() == len(deck)
    assert report.counts["faults during a run"] > 0
    assert report.counts["whole games"] > 0


@pytest.mark.parametrize(
    ("guard", "broken", "wrong"), [("pi", "late", "too long"), ("pico", "jumpy", "A stray start")]
)
def test_the_observer_catches_a_broken_guard(guard, broken, wrong):
    report = table.play(guard, "vefn", [faults.switches_spike] * 20, "b", SLACK_S, broken)
    assert any(wrong in each for each in report.wrongs), report.wrongs


@pytest.mark.skipif(os.geteuid() != 0, reason="only root may raise its priority")
def test_what_the_night_watches_does_not_inherit_its_priority():
    usual = os.nice(0)
    os.setpriority(os.PRIO_PROCESS, 0, -20)
    try:
        assert subprocess.check_output([*at_usual_niceness(), "nice"], text=True) == "0\n"
    finally:
        os.setpriority(os.PRIO_PROCESS, 0, usual)
