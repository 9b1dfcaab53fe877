"""Safety rules 6 to 8, with real processes."""

import asyncio
import os
import re
import signal
import socket
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from pathlib import Path

import pytest

from hangtime import daemon
from tests.rigs.daemon_process import NO_PRIORITY
from tests.rigs.mishaps import FAKETIME, fake_the_date, hung_look_up
from tests.rigs.pins import PINS, REST_S
from tests.rigs.waiting import until

SIGNALS = [signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP]
GUARD = "hangtime.guard.process"


def plays_on(table):
    """A whole run from the panel, which outlasts the guard's patience with a silent daemon."""
    runs = len(table.pins.runs_s)
    table.pins.start_by_hand()
    time.sleep(1.5)
    assert table.pins.motor_on
    table.pins.press("stop")
    until(lambda: len(table.pins.runs_s) == runs + 1)


def opens_in_time(table, pid, number):
    table.pins.start_by_hand()
    until(lambda: table.http.state()["motor"]["on"])
    sent_at = time.monotonic()
    os.kill(pid, number)
    until(lambda: not table.pins.motor_on, seconds=5)
    assert table.pins.edges[1] - sent_at < 1.5


def is_gone(pid):
    with suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] == "Z"
    return True


# Rule 6


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_the_relay_opens_when_the_daemon_is_struck(live, number):
    live.start()
    children = [live.process.child(GUARD), live.process.child("mosquitto")]
    opens_in_time(live, live.process.pid, number)
    if number == signal.SIGSTOP:
        live.process.send_signal(signal.SIGCONT)
        assert until(lambda: live.phone.events("run_ended"))[0]["reason"] == "fault"
        time.sleep(REST_S)
        assert len(live.pins.edges) == 2
        plays_on(live)
    else:
        until(lambda: live.phone.status == "offline")
        until(lambda: all(map(is_gone, children)))
        assert live.process.wait() == (0 if number == signal.SIGTERM else -number)


@pytest.mark.parametrize("number", SIGNALS, ids=lambda number: number.name)
def test_the_relay_opens_when_the_guard_is_struck_and_a_new_one_takes_over(live, number):
    live.start()
    guard = live.process.child(GUARD)
    opens_in_time(live, guard, number)
    live.pins.bench.set(PINS["away"], 0)  # found held by the next guard
    assert until(lambda: live.phone.events("run_ended"))[0]["reason"] == "fault"
    until(
        lambda: live.process.child(GUARD) not in (None, guard) and "guard" not in live.http.faults()
    )
    assert not Path(f"/proc/{guard}").exists()
    time.sleep(2 * REST_S)
    assert len(live.pins.edges) == 2
    plays_on(live)


@pytest.mark.parametrize("button", ["stop", "away"])
def test_a_tap_that_a_stalled_guard_did_not_see_still_stops_the_board(live, button):
    live.start().pins.start_by_hand()
    guard = live.process.child(GUARD)
    os.kill(guard, signal.SIGSTOP)
    live.pins.press(button)
    os.kill(guard, signal.SIGCONT)
    assert until(lambda: live.phone.events("run_ended"), seconds=5)[0]["by"] == button


STALL_IN_FIRST_READ = """
import os, time
from hangtime.guard.pins import PinHeader
def read(self, read=PinHeader.read):
    while self._relay.state and not os.path.exists("go"):
        time.sleep(0.01)
    return read(self)
PinHeader.read = read
"""


@pytest.mark.parametrize("button", ["stop", "away"])
def test_so_does_one_in_a_stall_that_begins_as_the_pins_are_first_read(live, button):
    live.cli.patch_python(STALL_IN_FIRST_READ)
    live.start().pins.start_by_hand()
    live.pins.press(button)
    (live.folder / "go").touch()
    assert until(lambda: live.phone.events("run_ended"), seconds=5)[0]["by"] == button


def test_the_daemon_opens_the_relay_itself_when_no_new_guard_can_start(live):
    live.start()
    live.cli.patch_python("import os; os._exit(1)")
    opens_in_time(live, live.process.child(GUARD), signal.SIGKILL)
    until(lambda: "guard" in live.http.faults())
    assert live.phone.send("start")["code"] == "no_guard"
    live.cli.patch_python("")
    until(lambda: "guard" not in live.http.faults())


NOTE_POLICY = """
import os
from hangtime.guard import pins
opens = pins.open_relay
def noting(wiring):
    print(f"policy {os.sched_getscheduler(0)}.", flush=True)
    opens(wiring)
pins.open_relay = noting
"""


def test_the_thread_that_opens_the_relay_does_not_give_way(live):
    live.cli.patch_python(NOTE_POLICY)
    os.kill(live.start().process.child(GUARD), signal.SIGKILL)
    until(lambda: "policy " in live.process.log)
    assert f"policy {os.SCHED_OTHER}." in live.process.log


def test_when_both_die_at_once_off_opens_the_relay(live):
    live.start().pins.start_by_hand()
    both = [live.process.pid, live.process.child(GUARD)]
    for number in (signal.SIGSTOP, signal.SIGKILL):
        for pid in reversed(both):
            os.kill(pid, number)
    until(lambda: all(map(is_gone, both)))
    assert live.pins.motor_on
    assert live.cli.run("off", "--wires", live.pins.bench.path).returncode == 0
    assert not live.pins.motor_on


def test_a_start_sent_to_a_frozen_daemon_is_late_when_it_thaws(live):
    live.start()
    at_ms = live.phone.send("ping")["now_ms"]
    live.process.send_signal(signal.SIGSTOP)
    live.phone.publish({"action": "start", "at_ms": at_ms, "id": "late"})
    time.sleep(2.1)
    live.process.send_signal(signal.SIGCONT)
    assert live.phone.reply_to("late")["code"] == "stale"
    assert live.pins.edges == []


# Rule 7


@pytest.mark.parametrize("number", [signal.SIGKILL, signal.SIGSTOP], ids=lambda number: number.name)
def test_a_lost_broker_stops_no_play_and_comes_back(live, number):
    live.start()
    broker = live.process.child("mosquitto")
    (live.data_dir / "broker" / "passwords").unlink()
    os.kill(broker, number)
    plays_on(live)
    until(lambda: "'broker' has cleared" in live.process.log, seconds=40)
    assert "No MQTT broker" in live.process.log
    assert live.process.child("mosquitto") != broker
    assert live.connect(**live.login()).send("ping")["ok"]


def test_a_broker_whose_inside_port_is_taken_meanwhile_gets_another(live):
    live.come_up()
    config = (live.data_dir / "broker" / "mosquitto.conf").read_text()
    port = int(re.findall(r"^listener (\d+)", config, re.M)[-1])
    live.process.send_signal(signal.SIGSTOP)
    os.kill(broker := live.process.child("mosquitto"), signal.SIGKILL)
    until(lambda: is_gone(broker))
    with socket.create_server(("127.0.0.1", port)):
        live.process.send_signal(signal.SIGCONT)
        until(lambda: "'broker' has cleared" in live.process.log)


@pytest.mark.parametrize(("fault", "flag"), [("broker", "--mqtt-port"), ("http", "--http-port")])
def test_a_busy_port_is_one_message_and_is_taken_once_it_is_free(live, fault, flag):
    port = live.mqtt_port if fault == "broker" else live.http.port
    with socket.create_server(("127.0.0.1", port)):
        live.launch()
        until(lambda: flag in live.process.log)
        plays_on(live)
    until(lambda: f"'{fault}' has cleared" in live.process.log)
    assert live.process.log.count(f"Can't listen on port {port}") == 1
    assert fault not in live.http.faults()


def test_a_name_look_up_that_hangs_holds_up_neither_the_rescue_nor_the_end(live):
    with hung_look_up(live, "--broker", f"mqtt://localhost:{live.mqtt_port}"):
        until(lambda: "broker" in live.http.faults())
        opens_in_time(live, live.process.child(GUARD), signal.SIGKILL)
        live.process.terminate()
        assert live.process.wait(10) == 0


def test_a_full_collection_has_too_little_to_walk_to_hold_up_a_rescue(live):
    live.cli.patch_python(
        "import gc, signal\n"
        "count = lambda *_: print('objects', len(gc.get_objects()), 'counted', flush=True)\n"
        "signal.signal(signal.SIGUSR1, count)"
    )
    live.come_up().process.send_signal(signal.SIGUSR1)
    counted = until(lambda: re.search(r"objects (\d+) counted", live.process.log))
    assert int(counted[1]) < 15_000  # the libraries alone have 50,000


def test_an_unforeseen_error_in_the_networks_code_is_only_a_fault(live):
    live.cli.patch_python(
        "import os, sys\n"
        "if 'run' in sys.orig_argv:\n"
        "    from hangtime.mqtt.connection import Connection\n"
        "    real = Connection.serve\n"
        "    Connection.serve = lambda *a: real(*a) if os.path.exists('fixed') else 1 / 0"
    )
    live.launch()
    assert "ZeroDivisionError" in until(lambda: live.http.faults().get("broker"))
    plays_on(live)
    (live.folder / "fixed").touch()
    until(lambda: "broker" not in live.http.faults())
    assert live.process.log.count("Traceback") == 1
    (live.folder / "log").write_text("")  # that traceback was expected


def test_under_nohup_it_outlasts_the_terminal(live):
    live.start(prefix=["nohup"]).process.send_signal(signal.SIGHUP)
    plays_on(live)


def test_without_mosquitto_the_panel_plays(live):
    live.cli.patch_python("import shutil; shutil.which = lambda *a, **k: None")
    live.launch()
    assert "sudo apt install mosquitto" in until(lambda: live.http.faults().get("broker"))
    plays_on(live)
    assert live.process.log.count("Mosquitto is not installed") == 1


def test_without_a_sound_card_the_panel_plays(live):
    live.cli.env["PULSE_SERVER"] = f"unix:{live.folder}/none"
    (live.folder / "alsa.conf").write_text("")
    live.cli.env["ALSA_CONFIG_PATH"] = str(live.folder / "alsa.conf")
    live.start(audio=None)
    assert "--audio null" in until(lambda: live.http.faults().get("speaker"))
    plays_on(live)
    assert live.process.log.count("No sound card") == 1
    assert "ALSA" not in live.process.log


def test_names_are_learned_once_espeak_works_again(live):
    (espeak := live.folder / "espeak-ng").symlink_to("/bin/false")
    live.cli.env["PATH"] = f"{live.folder}:{live.cli.env['PATH']}"
    live.come_up().phone.send("new_game", home="Owls", away="Rams")
    assert "espeak-ng" in until(lambda: live.http.faults().get("words"))
    espeak.unlink()
    until(lambda: "words" not in live.http.faults())


def test_without_a_disk_the_panel_plays_and_mqtt_follows_when_there_is_one(live):
    live.data_dir.write_text("a file where the folder should be")
    live.launch()
    assert "--data-dir" in until(lambda: live.http.faults().get("disk"))
    plays_on(live)
    live.data_dir.unlink()
    phone = live.connect(**live.login())
    until(lambda: phone.status == "online")
    assert "disk" not in live.http.faults()


@pytest.mark.parametrize(
    "damage",
    [b"", bytes(200), b'{"format":1,"address":{"table":"\xff"}}', b"[" * 5000],
    ids=["emptied", "zeros", "not text", "endless"],
)
def test_a_damaged_login_is_kept_and_replaced(live, damage):
    live.data_dir.mkdir()
    (live.data_dir / "credentials.json").write_bytes(damage)
    live.launch()
    assert "hangtime credentials" in until(lambda: live.http.faults().get("credentials"))
    phone = live.connect(**live.login())
    until(lambda: phone.status == "online")
    assert phone.send("ping")["ok"]
    assert (live.data_dir / "credentials.json.damaged-1").read_bytes() == damage


def test_a_login_of_a_newer_format_is_left_alone(live):
    live.data_dir.mkdir()
    (live.data_dir / "credentials.json").write_text('{"format": 2}')
    live.launch()
    assert "Upgrade Hangtime" in until(lambda: live.http.faults().get("disk"))
    assert (live.data_dir / "credentials.json").read_text() == '{"format": 2}'


def test_without_real_time_priority_it_plays_and_names_the_fix(live):
    live.start(prefix=NO_PRIORITY)
    assert "LimitRTPRIO" in live.http.every_fault()["priority"]
    plays_on(live)


@pytest.mark.skipif(os.geteuid() != 0, reason="real-time priority needs root")
def test_only_the_guard_is_real_time_and_its_bursts_are_bounded(live):
    live.start()
    guard = live.process.child(GUARD)
    assert os.sched_getparam(guard).sched_priority == 50
    assert os.sched_getscheduler(live.process.pid) == os.SCHED_OTHER
    limits = Path(f"/proc/{guard}/limits").read_text()
    assert "200000" in next(line for line in limits.splitlines() if "realtime timeout" in line)
    assert live.http.every_fault() == {}
    # The loop would wait for a thread that holds the interpreter and is not given a processor.
    threads = [int(each.name) for each in Path(f"/proc/{live.process.pid}/task").iterdir()]
    for thread in (*threads, live.process.child("mosquitto")):
        with suppress(ProcessLookupError):
            assert os.getpriority(os.PRIO_PROCESS, thread) == -20


# Rule 8


@pytest.mark.skipif(not FAKETIME and "CI" not in os.environ, reason="needs libfaketime")
@pytest.mark.parametrize("jump", ["+3y", "-3y"])
def test_a_jump_of_the_date_changes_no_run_or_countdown(live, jump):
    set_date = fake_the_date(live)
    live.start().pins.press("kickoff")
    live.pins.start_by_hand()
    set_date(jump)
    live.phone.wait_for_step("pivot")
    assert until(lambda: live.phone.events("run_ended"))[0]["reason"] == "elapsed"
    assert live.pins.runs_s == pytest.approx([4], abs=0.2)
    assert live.http.state()["timer"]["remaining_ms"] > 5000
    its_date = parsedate_to_datetime(live.http.request("/health").headers["Date"])
    assert abs(its_date.timestamp() - time.time()) > 365 * 86_400


async def test_a_late_write_to_a_lost_broker_logs_nothing_but_another_error_does(caplog):
    loop = asyncio.get_running_loop()
    loop.set_exception_handler(daemon._log_unexpected)
    with socket.socket() as lost:
        loop.call_soon(loop.add_writer, lost.fileno(), print)  # as aiomqtt does
    loop.call_soon(os.stat, "/nowhere")
    await asyncio.sleep(0)
    assert [record.exc_info[0] for record in caplog.records] == [FileNotFoundError]
