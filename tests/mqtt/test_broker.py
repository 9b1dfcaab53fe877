"""The private Mosquitto, with no daemon."""

import asyncio
import os
import shutil
import signal
import socket

import aiomqtt
import pytest
from msgspec.structs import replace

from hangtime.mqtt.address import Address
from hangtime.mqtt.broker import PrivateBroker, password_hash
from hangtime.mqtt.phones import Phone
from hangtime.system.problem import Problem
from tests.rigs.daemon_process import child_of
from tests.rigs.ports import free_port

PHONE = Phone("0000aa", password_hash("secret"), "iPhone", "2026-12-25")
DROPPED = "Disconnected|code:128"  # in the words of aiomqtt 2.5, and of 2.4


@pytest.fixture
async def broker(tmp_path):
    place = Address(table="table1", host="127.0.0.1", port=free_port())
    logins = (replace(place, username=name, password=f"{name}'s") for name in ("table", "coach"))
    broker = PrivateBroker(tmp_path, place.host, *logins)
    broker.write_files([PHONE], {})
    yield broker
    await broker.stop()


def client(broker, username, password):
    return replace(broker._daemon, username=username, password=password).client("127.0.0.1")


async def test_a_revoked_phone_is_dropped_at_the_reload_and_the_coach_stays(broker):
    await broker.start()
    async with client(broker, "coach", "coach's") as coach:
        with pytest.raises(aiomqtt.MqttError, match=DROPPED):  # noqa: PT012
            async with client(broker, PHONE.username, "secret") as phone:
                broker.write_files([], {})
                broker.reload()
                await asyncio.wait_for(anext(phone.messages), 20)
        with pytest.raises(aiomqtt.MqttError, match="Not authorized"):
            await client(broker, PHONE.username, "secret").__aenter__()
        await coach.subscribe("hangtime/table1/command")
        await coach.publish("hangtime/table1/command", "ping")
        assert (await anext(coach.messages)).payload == b"ping"


async def test_so_is_one_that_is_revoked_in_the_middle_of_another_reload(broker, tmp_path):
    await broker.start()
    with pytest.raises(aiomqtt.MqttError, match=DROPPED):  # noqa: PT012
        async with client(broker, PHONE.username, "secret") as phone:
            (acl := tmp_path / "acl").unlink()
            os.mkfifo(acl)
            broker.reload()
            with acl.open("w"):  # it has read the passwords, and waits for this file
                acl.unlink()
                broker.write_files([], {})
                broker.reload()
            await asyncio.wait_for(anext(phone.messages), 20)


async def test_a_reload_before_it_can_handle_one_does_not_end_it(broker, tmp_path, monkeypatch):
    real = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin")
    (early := tmp_path / "mosquitto").write_text(f'#!/bin/sh\nkill -HUP $$\nexec {real} "$@"')
    early.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    await broker.start()
    assert broker.running


async def test_a_port_that_is_taken_is_named_with_its_flag(broker):
    port = broker._daemon.port
    with socket.create_server(("127.0.0.1", port)), pytest.raises(Problem, match="--mqtt-port"):
        await broker.start()
    assert not broker.running
    await broker.start()
    assert broker.running


async def test_a_frozen_broker_is_stopped_too_and_leaves_its_port_free(broker):
    await broker.start()
    os.kill(child_of(os.getpid(), "mosquitto.conf"), signal.SIGSTOP)
    await broker.stop()
    assert not broker.running
    socket.create_server(("127.0.0.1", broker._daemon.port)).close()
