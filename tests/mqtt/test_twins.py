"""Two tables with one name on a league's own broker."""

import json
import time

import pytest

from hangtime.core.actions.command import parse
from hangtime.mqtt.twins import Twins
from tests.rigs.live_table import LiveTable
from tests.rigs.own_broker import OwnBroker
from tests.rigs.pins import REST_S
from tests.rigs.waiting import until


@pytest.fixture
def twins(live, tmp_path_factory):
    other = LiveTable(tmp_path_factory.mktemp("other"))
    with OwnBroker(live.folder) as broker:
        try:
            for table in (live, other):
                table.come_up(config=broker.config())
            until(lambda: "twin" in live.http.faults() and "twin" in other.http.faults())
            yield live, other
        finally:
            other.close()


def send(table, *words):
    return table.cli.run("send", *words, "--data-dir", table.data_dir)


def launch_of(table):
    return json.load(table.http.request("/table"))["launch"]


def test_a_command_moves_only_the_table_that_it_was_meant_for(twins):
    ours, theirs = twins
    for turn, table in enumerate(twins * 4):
        time.sleep(REST_S)
        assert send(table, "start", "seconds=0.1").returncode == 0
        until(lambda: len(ours.pins.runs_s) + len(theirs.pins.runs_s) > turn)  # noqa: B023
        assert len(table.pins.runs_s) == turn // 2 + 1
    assert send(ours, "new_game", "home=Saints", "away=Colts").returncode == 0
    assert theirs.http.state()["game"] is None


def test_a_command_for_either_is_refused_but_a_stop_is_obeyed(twins):
    ours, theirs = twins
    assert ours.phone.send("begin", procedure="kickoff")["code"] == "twin"
    assert [table.http.state()["procedure"] for table in twins] == [None, None]
    for table in twins:
        table.pins.start_by_hand()
    ours.phone.send("stop", launch=launch_of(theirs))
    until(lambda: not theirs.pins.motor_on)
    ours.phone.send("ping", launch=launch_of(ours))
    assert ours.pins.motor_on
    ours.phone.send("stop")
    until(lambda: not ours.pins.motor_on)


def test_when_one_leaves_the_other_is_online_and_takes_none_of_its_commands(twins):
    ours, theirs = twins
    gone = launch_of(theirs)
    theirs.process.kill()
    until(lambda: "twin" not in ours.http.faults())
    assert ours.connect(**ours.login()).state["rev"].startswith(launch_of(ours))
    assert ours.phone.status == "online"
    assert "No table answers" in send(theirs, "start").stderr
    assert ours.phone.send("countdown", seconds=5, launch=gone)["code"] == "old_launch"
    assert ours.phone.send("countdown", seconds=5)["ok"]
    assert not ours.pins.edges


def test_a_twin_that_only_replies_is_found_and_its_refusal_is_not_taken_for_ours(live):
    with OwnBroker(live.folder) as broker:
        twin = live.connect(**broker.login)

        def refuse(_client, _data, message):
            asked = json.loads(message.payload).get("id")
            twin.publish({"id": asked, "ok": False, "now_ms": 1}, "reply")

        twin.client.message_callback_add("hangtime/table1/command", refuse)
        twin.client.subscribe("hangtime/table1/command")
        live.start(config=broker.config())
        until(lambda: "twin" in live.http.faults())
        assert send(live, "start", "seconds=0.1").returncode == 0
        twin.client.unsubscribe("hangtime/table1/command")
        twin.publish("offline", "status", retain=True)
        until(lambda: "twin" not in live.http.faults())


def test_a_silent_twin_is_heeded_until_its_broker_must_have_dropped_it():
    now_s, faults = 0, {}
    twins = Twins("table1", "ours", faults.__setitem__, lambda: now_s)
    assert [twins.hear(launch) for launch in ("ours", "theirs", "theirs")] == [False, True, False]
    for_either = parse(b'{"action": "next"}', retained=False)
    for now_s, clashes in ((9.9, True), (10, False)):  # noqa: B007
        twins.forget_silent()
        assert bool(faults["twin"]) == bool(twins.objection(for_either)) == clashes
