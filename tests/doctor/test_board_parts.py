"""The guide with a sensor, a cutoff and a speed pin: in this process, with the real guard."""

import asyncio
import os

import pytest

from hangtime.config.loading import load_config
from hangtime.core.base.words import Guide, button_name
from hangtime.doctor import record, runs, sensor
from hangtime.doctor.guide import WiringTest
from hangtime.doctor.probe import Probe
from hangtime.doctor.prompter import Choice, Prompter
from hangtime.doctor.speed import check_speed
from hangtime_guard.framing import VERSION, LineWriter
from tests.doctor.test_guide import only
from tests.rigs.pi_files import PiFiles
from tests.rigs.pins import Pins
from tests.rigs.waiting import eventually

YES, NO = Choice.YES, Choice.NO


class Builder(Prompter):
    """Tells the truth about a lamp in the board's place. The `stuck` parts never switch off.

    Questions about anything else get the `script`, in its order. A function there is called first.
    """

    def __init__(self, pins, script, stuck):
        super().__init__()
        self.text, self.verdict = "", None
        self.script = list(script)
        self._pins, self._stuck = pins, stuck
        self._looked_at = 0
        self._acts = []
        self._said = None
        self._hand = asyncio.Lock()  # or Start could be chosen with `stop` still pressed

    def show(self, remark):
        self.text += f"{remark}\n"

    def ask(self, step, *choices):
        self.verdict = step
        self._acts.append(asyncio.create_task(self._act(step, choices)))

    def say(self, text, cut=False):
        self._said = text

    async def await_attention(self):
        pass

    def _lamp_has_lit(self):
        board, states = self._pins.board, []
        levels = {part: 0 for part in ("relay", *board.gpios) if part != "sense"}
        for part, level, _ in board.log:
            levels[part] = level
            states.append(all(on or each in self._stuck for each, on in levels.items()))
        states, self._looked_at = states[self._looked_at :], len(states)
        return any(states)

    async def _act(self, step, choices):
        try:
            async with self._hand:
                if choice := await self._answer(step, choices):
                    self.news.put(choice)
        except AssertionError as error:
            self.news.halt(error)

    async def _answer(self, step, choices):
        board = self._pins.board
        if "Press `stop`" in step and "let go" in step:
            self._pins.hold("stop")  # until it is heard, as a stalled guard counts no press
            await eventually(lambda: self._said == button_name("stop"))
            return self._pins.let_go("stop")
        if "ress `stop`" in step or "the table's `stop`" in step:
            return await asyncio.to_thread(self._pins.press, "stop")
        if "only the `speed` pin" in step:
            await eventually(lambda: board.speed)
        if "lamp in the board's place" in step:
            return YES if self._lamp_has_lit() == ("lit" in step) else NO
        if any(
            words in step for words in ("board unplugged?", "relay off?", "relay on", "go off at")
        ):
            return YES
        if len(choices) < 2:
            return choices and choices[0]
        assert self.script, f"{self.text}{step}"
        words, *acts, choice = self.script.pop(0)
        assert words in step, self.text
        for act in acts:
            act()
        return choice


@pytest.fixture
def pins(tmp_path, request, monkeypatch):
    monkeypatch.setattr(runs, "WATCHED_S", 0.2)
    pins = Pins(tmp_path, pico=getattr(request, "param", False))
    yield pins
    pins.close()


def config_of(pins, more):
    file = pins.bench.path.with_name("table.toml")
    file.write_text(only("stop") + more)
    where = {"serial": str(pins.pico.port)} if pins.pico else {"wires": str(pins.bench.path)}
    return load_config(file, data_dir=str(file.parent), **where)


async def guide(pins, *script, stuck=(), before="untested", more=""):
    builder = Builder(pins, script, stuck)
    test = WiringTest(config_of(pins, pins.board.config + more).settings, builder)
    async with asyncio.timeout(90):
        await test.run(before)
    assert builder.script == [], builder.text
    await eventually(lambda: not pins.motor_on)
    return test, builder


async def test_a_start_that_a_move_of_stop_voided_blames_no_phone_and_is_no_proof(pins):
    settings, builder, guard = config_of(pins, "").settings, Builder(pins, [], []), LineWriter()
    probe = Probe(settings, builder.news)
    trial = runs.Runs(settings, probe, builder)

    def report(*words):
        assert probe.hear_guard(guard.line((0, *words)))

    report("hello", VERSION, 1)
    probe.arm(3000, by_hand=False)
    probe.start()
    report("up", "stop")
    report("on", 2, "command", "exact", 3_000_000)
    report("off", 2, "command", "stop", 5000)
    end = await trial.see_out()
    assert (end.by, trial.ending(end)) == (
        "command",
        "A move of `stop` during the start ended the run",
    )


@pytest.mark.parametrize("pins", [False, True], ids=["pi", "pico"], indirect=True)
async def test_a_table_with_every_part_passes_and_pulses_only_for_the_board(pins, monkeypatch):
    board = pins.wire_board()
    board.is_dead = True  # a lamp does not shake

    def plug_in():
        assert {level for level, _ in board.writes("speed")} == {0, 100}
        board.is_dead = False
        monkeypatch.setattr(runs, "WATCHED_S", 1.5)

    script = ("`speed` wire", Choice.MOSFET), ("test the sensor?", plug_in, YES)
    test, builder = await guide(pins, *script, more="speed = 60")
    assert (test.standing, builder.verdict) == ("passed", Guide.SENSOR_PASSED), builder.text
    closed = [part for part, level, _ in board.log if level and part != "speed"]
    assert closed == ["cutoff", "relay"] * 4
    assert 60 in dict(board.writes("speed"))


@pytest.mark.parametrize("answer", [Choice.RELAY, Choice.MAINS])
async def test_a_speed_wire_on_a_relay_or_the_mains_is_refused_before_any_pin(pins, answer):
    board = pins.wire_board("speed")
    test, builder = await guide(pins, ("`speed` wire", answer))
    assert (test.found_danger, builder.verdict, board.log) == (True, Guide.FAILED, [])
    assert "PWM would wreck them" in builder.text


@pytest.mark.parametrize(
    ("pins", "part", "stuck", "finding"),
    [
        (False, "cutoff", "relay", "The relay does not switch the power off by itself"),
        (True, "cutoff", "relay", "The relay does not switch the power off by itself"),
        (False, "cutoff", "cutoff", "The cutoff does not switch the power off by itself"),
        (False, "speed", "relay", "The `speed` pin alone can run the board"),
        (False, "speed", "speed", "The speed driver does not switch"),
    ],
    indirect=["pins"],
)
async def test_no_part_in_series_hides_another_that_is_stuck_on(pins, part, stuck, finding):
    pins.wire_board(part)
    script = [("`speed` wire", Choice.MOSFET)] if part == "speed" else []
    test, builder = await guide(pins, *script, stuck=[stuck])
    assert (test.standing, builder.verdict) == ("untested", Guide.FAILED)
    assert finding in builder.text
    assert test.found_danger == (stuck != "speed")


async def test_each_fault_of_a_sensor_gets_its_own_fix_and_leaves_the_rest_passed(
    pins, monkeypatch
):
    monkeypatch.setattr(runs, "WATCHED_S", 0.8)
    pins.wire_board("sense").is_unplugged = True
    questions = ("board shake?", "any light", "all through the run?", "Tap the sensor")
    sights = {
        "The board did not run": [NO],
        "The sensor is unplugged": [YES, NO],
        "DO goes to GPIO 11": [YES, YES, YES],
        "too dull": [YES, YES, NO, YES],
        "is stuck": [YES, YES, NO, NO],
    }
    script = [("only the sensor?", YES)]
    for finding, answers in sights.items():
        script += [*zip(questions, answers, strict=False)]
        script.append(("again?", NO if finding == "is stuck" else YES))
    test, builder = await guide(pins, *script, before="all but the sensor")
    places = [builder.text.index(finding) for finding in sights]
    assert places == sorted(places)
    assert (test.standing, builder.verdict) == ("all but the sensor", Guide.SENSOR_FAILED)


async def test_a_sensor_that_chatters_at_rest_is_too_sensitive_and_nothing_runs(pins, monkeypatch):
    monkeypatch.setattr(sensor, "CALM_WITHIN_S", 1.5)
    script = ("only the sensor?", YES), ("board running?", NO), ("again?", NO)
    with pins.wire_board("sense").chattering(hertz=5):  # too sparse to count as a runaway
        test, builder = await guide(pins, *script, before="all but the sensor")
    assert "too sensitive" in builder.text
    assert (test.standing, pins.edges) == ("all but the sensor", [])


async def test_a_relay_that_welds_under_the_boards_load_undoes_the_pass(pins, monkeypatch):
    monkeypatch.setattr(runs, "WATCHED_S", 1.5)
    board = pins.wire_board("sense", "cutoff")
    board.is_welded = True
    script = ("only the sensor?", YES), ("run on after", YES)
    test, builder = await guide(pins, *script, before="all but the sensor")
    assert (test.standing, test.found_danger, builder.verdict) == ("untested", True, Guide.FAILED)
    assert not board.is_powered


def test_a_pass_vouches_for_no_part_that_was_added_or_moved_since(pins):
    def standing(more):
        return record.standing(config_of(pins, more))

    record.keep(config_of(pins, ""), "passed", False)
    added = [standing(f"pins.{part} = 12") for part in ("cutoff", "speed", "sense")]
    assert (standing(""), added) == ("passed", ["untested", "untested", "all but the sensor"])
    record.keep(config_of(pins, "pins.sense = 11"), "all but the sensor", False)
    assert standing("pins.sense = 11") == "all but the sensor"
    record.keep(config_of(pins, "pins.sense = 11"), "passed", False)
    assert [standing(each) for each in ("pins.sense = 11", "")] == ["passed", "passed"]
    assert standing("pins.sense = 12") == "all but the sensor"


def test_the_checks_tell_what_keeps_a_pi_from_its_pwm(tmp_path, monkeypatch):
    (tmp_path / "table.toml").write_text("pins.speed = 12")
    settings, pi = load_config(tmp_path / "table.toml").settings, PiFiles(tmp_path)

    def line():
        return str(check_speed(settings, tmp_path))

    assert "FAIL" in line()
    assert "dtoverlay=pwm,pin=12,func=4" in line()
    pi.add_pwm(0, 2, {12: 4})
    pi.write("sys/class/pwm/pwmchip0/export", b"")
    assert line().startswith("ok")
    with monkeypatch.context() as patch:
        patch.setattr(os, "access", lambda *_: False)  # root may write to anything
        assert "adduser" in line()
    pi.write("proc/asound/cards", b"bcm2835 Headphones")
    assert "dtparam=audio=off" in line()
