"""`hangtime doctor` as a command, with a bench for pins. test_guide.py has its guide."""

import os
import socket
import subprocess

import pytest

from hangtime.config.loading import load_config
from hangtime.doctor import wifi
from tests.rigs.daemon_process import NO_PRIORITY
from tests.rigs.fake_pico import FakePico
from tests.rigs.pins import PINS
from tests.rigs.waiting import until


def options(live, *more, audio="null"):
    places = ["--config", live.config, "--data-dir", live.data_dir, *live.pins.options]
    ports = ["--mqtt-port", live.mqtt_port, "--http-port", live.http.port]
    return [*places, *ports, *(["--audio", audio] if audio else []), *more]


class Checkup:
    def __init__(self, live, *more, prefix=(), **sound):
        done = live.cli.run("doctor", *options(live, *more, **sound), prefix=prefix)
        assert done.stderr == ""
        self.text = done.stdout
        lines = [line.split(maxsplit=1) for line in self.text.splitlines()[:-2]]
        self._lines = [(verdict, *rest.split(": ", 1)) for verdict, rest in lines]
        assert done.returncode == (1 if self.lines("FAIL") else 0)

    def lines(self, verdict):
        found = {}
        for _, topic, text in (line for line in self._lines if line[0] == verdict):
            found[topic] = f"{found.get(topic, '')} {text}"
        return found

    @property
    def failures(self):
        """Whether real-time priority is to be had depends on who runs the tests."""
        return {topic: text for topic, text in self.lines("FAIL").items() if topic != "Priority"}


def test_a_sound_table_passes_and_is_left_as_it_was(live, hall):
    checkup = Checkup(live, audio="null output")
    assert checkup.failures == {}
    assert {"Settings", "Permissions", "Pins", "Sound", "Broker", "Page"} <= set(
        checkup.lines("ok")
    )
    assert checkup.lines("note") == {}
    assert {level for level, _ in live.pins.writes} == {0}
    assert not live.data_dir.exists()
    until(lambda: sum(end - start for start, end in hall.sounds(0)) > 0.8)


def test_each_broken_part_has_its_own_line_and_fix(live, hall):
    live.data_dir.write_text("a file in the folder's place")
    with (
        socket.create_server(("127.0.0.1", live.mqtt_port)),
        socket.create_server(("127.0.0.1", live.http.port)),
    ):
        broken = ("--rules", "mwfel", "--wires", live.folder / "none")
        failures = Checkup(live, *broken, audio="nul outpt").failures
    fixes = {
        "Settings": 'Did you mean "mwefl"?',
        "Permissions": "--data-dir",
        "Pins": "Start the bench",
        "Sound": 'Did you mean "Null Output"?',
        "Broker": "--mqtt-port",
        "Page": "--http-port",
    }
    assert failures.keys() == fixes.keys()
    assert all(fixes[topic] in text for topic, text in failures.items()), failures


def test_held_buttons_and_risky_wiring_are_told_and_start_nothing(live):
    live.config.write_text('pins.enable = 16\npins.stop = false\nrelay_active = "low"')
    live.pins.bench.set(PINS["home"], 0)
    notes = Checkup(live).lines("note")
    assert "`home` is held down" in notes["Pins"]
    assert "`enable` is off" in notes["Pins"]
    assert "No stop button" in notes["Settings"]
    assert "while the Pi boots" in notes["Settings"]
    assert {level for level, _ in live.pins.writes} == {1}


def test_no_priority_a_damaged_file_and_an_absent_broker(live):
    live.data_dir.mkdir()
    (live.data_dir / "phones.json").write_text("{")
    live.config.write_text(f'broker = "mqtt://me:hunter2@127.0.0.1:{live.mqtt_port}"')
    live.config.chmod(0o644)
    checkup = Checkup(live, prefix=NO_PRIORITY)
    assert "prlimit" in checkup.lines("FAIL")["Priority"]
    assert "pair the phones again" in checkup.failures["Permissions"]
    assert "Check that it runs" in checkup.failures["Broker"]
    assert "chmod o-r" in checkup.lines("note")["Permissions"]
    assert "hunter2" not in checkup.text


def test_a_running_table_is_asked_and_not_disturbed(live):
    with socket.create_server(("127.0.0.1", live.http.port)):
        live.start(config="max_run_s = 120").pins.start_by_hand()
        checkup = Checkup(live)
        assert checkup.failures.keys() == {"Page"}
        assert "--http-port" in checkup.failures["Page"]
        assert {"Table", "Pins", "Broker"} <= set(checkup.lines("ok"))
    other = Checkup(live, "--data-dir", live.folder / "other")
    assert "another data folder" in other.failures["Pins"]
    guided = live.cli.run("doctor", "--guided", *options(live), input="")
    assert guided.returncode == 1
    assert "sudo systemctl stop hangtime" in guided.stderr
    assert len(live.pins.edges) == 1
    assert live.http.faults().keys() <= {"http"}


def test_a_running_table_without_its_broker_is_asked_by_http(live):
    live.pins.bench.set(PINS["stop"], 0)
    live.launch("--broker", f"mqtt://127.0.0.1:{live.mqtt_port}")
    until(lambda: "broker" in live.http.faults())
    checkup = Checkup(live)
    assert checkup.failures.keys() == {"Broker"}
    assert "`stop` is held down" in checkup.lines("note")["Pins"]


def test_what_was_chosen_on_the_page_is_what_is_judged(live):
    live.come_up(audio=None, config='audio = "no such card"')
    live.as_owner("/console/settings", "PATCH", {"audio": "null", "rules": "vefn"})
    live.kill()
    (live.data_dir / "rules").mkdir(exist_ok=True)
    (live.data_dir / "rules/den.toml").write_text("extends = ")
    checkup = Checkup(live, audio=None)
    assert "with the rules vefn" in checkup.lines("ok")["Settings"]
    assert "no sound card is chosen" in checkup.lines("skip")["Sound"]
    assert checkup.failures.keys() == {"Settings"}
    assert "is not valid TOML" in checkup.failures["Settings"]


def stand_in(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)


def test_wifi_that_saves_power_fails_where_phones_would_use_it(tmp_path, monkeypatch):
    for radio, state in (("wlan0", "up"), ("wlan1", "down")):
        stand_in(tmp_path / radio / "operstate", state)
        (tmp_path / radio / "phy80211").mkdir()
    monkeypatch.setattr(wifi, "INTERFACES", tmp_path)
    monkeypatch.setattr(wifi, "IW", tmp_path / "iw")

    def lines(settings=""):
        stand_in(tmp_path / "table.toml", settings)
        return " ".join(map(str, wifi.check_wifi(load_config(tmp_path / "table.toml"))))

    assert "apt install iw" in lines()
    stand_in(wifi.IW, "#!/bin/sh\nexit 161")
    assert lines().startswith("skip")
    stand_in(wifi.IW, "#!/bin/sh\necho Power save: off")
    assert lines() == "ok    Wi-Fi: Power saving is off on wlan0."
    stand_in(wifi.IW, "#!/bin/sh\necho Power save: on")
    assert lines().startswith("FAIL")
    assert "`sudo iw dev wlan0 set power_save off`" in lines()
    assert lines("sim = true") == ""


UNDER_APPARMOR = """
import pathlib, sys
if "doctor" in sys.orig_argv:
    from hangtime.doctor import apparmor
    apparmor.PROFILES = pathlib.Path({folder!r}, "apparmor.d")
    apparmor.ENABLED = pathlib.Path({folder!r}, "enabled")
"""


def test_apparmor_is_named_when_it_may_be_what_keeps_mosquitto_from_its_files(live):
    """tests/kernel has the real AppArmor, and tries the fix."""
    refusal = "#!/bin/sh\necho Error: Unable to open config file mosquitto.conf. >&2; exit 3"
    stand_in(live.folder / "bin/mosquitto", refusal)
    live.cli.env["PATH"] = f"{live.folder}/bin:{live.cli.env['PATH']}"
    live.cli.patch_python(UNDER_APPARMOR.format(folder=str(live.folder)))
    stand_in(live.folder / "enabled", "Y\n")
    assert "Unable to open config file" in Checkup(live).failures["Broker"]
    stand_in(live.folder / "apparmor.d/mosquitto", "")
    blame = Checkup(live).failures["Broker"]
    assert "AppArmor" in blame
    assert f'"{live.data_dir}/broker/*" r,' in blame
    live.launch()
    until(lambda: "broker" in live.http.faults())
    assert Checkup(live).failures["Broker"] == blame


def test_a_pico_is_greeted_and_a_missing_one_is_told(live):
    live.pins.pico = FakePico(live.folder, live.pins.bench.path).plug()
    checkup = Checkup(live)
    assert checkup.lines("FAIL") == {}
    assert "GP17" in checkup.lines("ok")["Pins"]
    assert str(live.pins.pico.port) in checkup.lines("ok")["Serial link"]
    assert live.pins.edges == []
    live.pins.pico.unplug()
    assert "Plug the Pico in" in Checkup(live).failures["Serial link"]


AS_THE_SERVICE = """
import pathlib, sys
if "doctor" in sys.orig_argv:
    import hangtime.system.systemd
    hangtime.system.systemd.SERVICE_DATA = pathlib.Path({data_dir!r})
    hangtime.system.systemd.SERVICE_CONFIG = pathlib.Path({data_dir!r}).with_name("table.toml")
    import hangtime.doctor.account
    hangtime.doctor.account.USER = "nobody"
    # The interpreter may be where only root can read it.
    import concurrent.futures.thread, encodings.idna, encodings.utf_8_sig
    import hangtime.cli.doctor
"""


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
def test_under_sudo_it_is_the_services_user_who_is_judged(live):
    live.cli.patch_python(AS_THE_SERVICE.format(data_dir=str(live.data_dir)))
    live.folder.chmod(0o755)
    live.config.write_text("")
    live.data_dir.mkdir()
    fix = Checkup(live).failures["Permissions"]
    assert f"nobody can't use {live.data_dir}" in fix
    subprocess.run(fix.split("`")[1].replace("sudo ", ""), shell=True, check=True)
    checkup = Checkup(live)
    assert "nobody" in checkup.lines("ok")["Permissions"]
    assert "systemctl start" in checkup.lines("note")["Table"]
    assert list(live.data_dir.iterdir()) == []


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can become another user")
@pytest.mark.parametrize(("limit", "fix"), [(0, "controller/install"), (50, "system refuses")])
def test_a_running_service_without_priority_gets_a_fix_for_a_service(live, limit, fix):
    unit = f"hangtime.doctor.unit._settings = lambda: {{'LimitRTPRIO': '{limit}'}}"
    live.cli.patch_python(f"{AS_THE_SERVICE.format(data_dir=str(live.data_dir))}    {unit}")
    live.folder.chmod(0o755)
    live.start(prefix=NO_PRIORITY)
    subprocess.run(["chown", "-R", "nobody", live.data_dir], check=True)
    assert fix in Checkup(live).lines("FAIL")["Priority"]


def test_a_shaking_sensor_fails_and_the_cutoff_and_the_speed_pin_stay_low(live):
    board = live.pins.wire_board()
    live.config.write_text(board.config)
    with board.chattering(hertz=200):
        checkup = Checkup(live)
    assert checkup.failures.keys() == {"Sensor"}
    assert "too sensitive" in checkup.failures["Sensor"]
    assert {(part, level) for part, level, _ in board.log} == {
        (part, 0) for part in ("relay", "cutoff", "speed")
    }
