"""Breaks each safety rule in a copy of the project, and checks that its tests then fail.

Run it with: python -m tests.tools.sabotage [RULE]
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.tools.night.breaks import BREAKS as NAMED
from tests.tools.night.breaks import CONTACT, CORE, GUARD

ROOT = Path(__file__).parents[2]
HOST = "controller/hangtime/guard"
UNITS = "tests/guard/test_core.py tests/guard/test_stopping.py tests/guard/test_link.py"
PROPERTY = "tests/guard/test_properties.py"
WAVES = "tests/guard/test_waveforms.py"
STRAY, TWINS = "tests/core/play/test_stray_starts.py", "tests/mqtt/test_twins.py"
BOARD, SENSOR = "tests/guard/test_board.py", "tests/core/play/test_sensor.py"
WORDS = "tests/core/play/test_bare_words.py"
PICO, ON_PICO = "tests/guard/test_pico.py", "tests/daemon/test_safety.py -k pico"
PLAY, FAILURES = "tests/core/play/test_safety.py", "tests/daemon/test_failures.py"

# The rule; the file, a text in it and what replaces that; the tests, each of which must fail.
BREAKS = [
    (1, GUARD, 'None if contact.fresh else "resting"', "None", [UNITS, PROPERTY]),
    (1, GUARD, " or ticks.due(expires, self._now)", "", [UNITS, PROPERTY]),
    (1, *NAMED["trusting"], [UNITS, "tests/guard/test_unheard_stops.py"]),
    (1, *NAMED["forgetful"], ["tests/guard/test_runaway.py"]),
    (1, GUARD, "run, self._run = self._run, None", "run = self._run", [UNITS, PROPERTY]),
    (1, f"{CORE}/play/handlers.py", "now_ms - FRESH_MS <= start", "0 <= start", [PLAY]),
    (1, f"{CORE}/actions/command.py", "if retained:", "if False:", [PLAY, ON_PICO]),
    (1, f"{CORE}/actions/command.py", "if retained and (stored or kind is not Stop):", "if False:", [WORDS]),
    (1, f"{CORE}/actions/command.py", ' or command.kind is Start', "", [PLAY]),
    (1, "controller/hangtime/mqtt/connection.py", "Published=True", "Published=False", ["tests/mqtt/test_mqtt.py -k retained_start"]),
    (1, f"{HOST}/on_lgpio.py", "self.pin_class = _Pin", "pass", ["tests/guard/test_pins.py -k simulated"]),
    (1, f"{CORE}/play/handlers.py", "< p.motor.stopped_ms", "< 0", [STRAY]),
    (1, *NAMED["loose"], [STRAY]),
    (1, CONTACT, "if steady and self._raw and (self.down or spell_us < STALL_US):", "if self._raw:", [WAVES]),
    (1, "controller/hangtime/mqtt/inbox.py", "START_WAITS_S = 0.03", "START_WAITS_S = 0.03\nTwins.objection = Twins.is_theirs = lambda *_: None", [TWINS]),
    (1, f"{CORE}/motor/motor.py", " and self._in_step)", ")", [PLAY]),
    (2, GUARD, " <= LONGEST_RUN_US:\n", ":\n", [UNITS, PROPERTY]),
    (2, GUARD, "if self._run and ticks.due(", 'if self._run and self._run.mode != "open" and ticks.due(', [UNITS, PROPERTY, PLAY, ON_PICO]),
    (3, GUARD, "        self._check_stops()\n", "", [UNITS, PROPERTY]),
    (3, GUARD, "why = self._barred_by() or ", "why = ", [UNITS, PROPERTY, ON_PICO]),
    (3, GUARD, "if self._enable and not", "if False and not", [UNITS, PROPERTY, PLAY]),
    (3, "controller/hangtime/mqtt/floodgate.py", ' or word_in(payload) == "stop"', "", ["tests/mqtt/test_floodgate.py"]),
    (3, CONTACT, " and self._seen_us > 0", "", [WAVES]),
    (3, *NAMED["dozy"], ["tests/guard/test_stalls.py"]),
    (3, *NAMED["stubborn"], [UNITS, ON_PICO]),
    (3, "firmware/hangtime_guard/pico_pins.py", "closed ^ self._reversed", "closed", [ON_PICO]),
    (4, *NAMED["restless"], [STRAY]),
    (4, f"{CORE}/controller.py", "if self._hands_answer and", "if False and", [STRAY]),
    (4, GUARD, "ticks.add(self._now, self._rest_us)", "None", [UNITS, PROPERTY, ON_PICO]),
    (4, f"{CORE}/motor/motor.py", "from_ms + self._settings.rest_ms", "0", [PLAY]),
    (4, f"{CORE}/procedures/runner.py", "LAST_RUN_REST_MS = 2000", "LAST_RUN_REST_MS = 500", [PLAY]),
    (5, f"{CORE}/procedures/runner.py", "free_run if self.idle and", "free_run if (self.idle or self.countdown) and", [PLAY, ON_PICO]),
    (5, f"{CORE}/procedures/runner.py", 'if who == "both" and not', "if False and not", [PLAY]),
    (6, GUARD, "ticks.add(self._now, SILENCE_US)", "ticks.add(self._now, 9 * SILENCE_US)", [UNITS, PROPERTY, f"{FAILURES} -k daemon_is_struck"]),
    (6, f"{HOST}/process.py", "            self._guard.shut_down(_now())\n", "", [f"{FAILURES} -k daemon_is_struck"]),
    (6, f"{HOST}/watch.py", "if not self._read():", "if False:", [f"{FAILURES} -k guard_is_struck"]),
    (6, f"{HOST}/supervisor.py", "await in_urgent_thread(partial(open_relay, wiring_of(self.settings)))", "pass", [f"{FAILURES} -k opens_the_relay_itself"]),
    (6, "firmware/hangtime_guard/framing.py", "if words and self._expected not in", "if False and self._expected not in", [UNITS, f"{PICO} -k lost"]),
    (6, f"{HOST}/watch.py", "if data and self._hear(data):", "if data and (self._hear(data) or True):", [f"{PICO} -k flipped"]),
    (6, GUARD, "self.cutoff, self.speed, self._next_speed = False, 0, 0", "pass", [BOARD]),
    (1, GUARD, 'return "runaway" if self._board.runaway else None', "return None", [BOARD, SENSOR]),
    (1, f"{CORE}/motor/motor.py", "self.sensor.set(self.sensor.fault)", "pass", [SENSOR]),
    (1, f"{CORE}/play/handlers.py", "    p.motor.rearm(now_ms)\n", "", [SENSOR]),
    (7, "controller/hangtime/mqtt/service.py", "except aiomqtt.MqttError as", "except KeyError as", [f"{FAILURES} -k lost_broker"]),
    (7, "controller/hangtime/daemon.py", "except Exception as", "except KeyError as", [f"{FAILURES} -k unforeseen"]),
    (7, "controller/hangtime/web/server.py", "await asyncio.sleep(RETRY_S)", "__import__('time').sleep(RETRY_S)", [f"{FAILURES} -k busy_port"]),
    (8, "controller/hangtime/system/clock.py", "time.monotonic()", "time.time()", [f"{FAILURES} -k jump"]),
    (8, f"{HOST}/process.py", "time.monotonic_ns()", "time.time_ns()", [f"{FAILURES} -k jump"]),
]  # fmt: skip
# A text stands once in its file, except for these, which are broken in both of their places.
TWICE = {"ticks.add(self._now, SILENCE_US)", "except Exception as", "time.monotonic()"}
THOROUGH = {"SEQUENCES": "1500", "RANDOM_PLAYS": "150"}


def first_failure(copy, tests):
    sources = os.pathsep.join(str(copy / name) for name in ("controller", "firmware", "config"))
    done = subprocess.run(
        [
            sys.executable,
            "-B",
            "-m",
            "pytest",
            "-qx",
            "--tb=no",
            "--hypothesis-profile=unshrunk",
            *tests.split(),
        ],
        cwd=copy,
        env={**os.environ, "PYTHONPATH": sources, "COLUMNS": "300", **THOROUGH},
        capture_output=True,
        text=True,
    )
    assert done.returncode in (0, 1), f"pytest itself failed:\n{done.stdout}{done.stderr}"
    failed = re.search(r"^FAILED \S+::(\S+)", done.stdout, re.MULTILINE)
    return failed and failed[1]


def main():
    unnoticed = 0
    for rule, file, sound, broken, suites in BREAKS:
        if sys.argv[1:] not in ([], [str(rule)]):
            continue
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder, "copy")
            shutil.copytree(
                ROOT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules")
            )
            source = (copy / file).read_text()
            assert sound in source, f"{file} no longer has {sound!r}"
            (copy / file).write_text(source.replace(sound, broken))
            print(f"Rule {rule}: {sound.strip()[:70]}")
            for tests in suites:
                failure = first_failure(copy, tests)
                unnoticed += not failure
                print(f"    {failure or f'UNNOTICED by {tests}'}", flush=True)
    sys.exit(bool(unnoticed))


if __name__ == "__main__":
    main()
