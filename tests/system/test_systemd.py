"""What the daemon tells systemd."""

import asyncio
import socket
from pathlib import Path

import pytest

from hangtime.system import systemd
from tests.rigs.waiting import until


@pytest.fixture
def manager():
    """The socket at which systemd would listen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind("")
        listener.settimeout(20)
        yield listener


def address_of(listener):
    return "@" + listener.getsockname()[1:].decode()


def test_the_daemon_is_ready_once_the_relay_is_held_and_then_feeds_the_watchdog(live, manager):
    live.cli.env |= {"NOTIFY_SOCKET": address_of(manager), "WATCHDOG_USEC": "200000"}
    live.launch()
    assert manager.recv(100) == b"READY=1"
    assert live.process.child("guard.process")
    until(lambda: live.pins.writes)
    assert [manager.recv(100) for _ in range(3)] == [b"WATCHDOG=1"] * 3
    broker = until(lambda: live.process.child("mosquitto"))
    assert b"NOTIFY_SOCKET" not in Path(f"/proc/{broker}/environ").read_bytes()


def test_a_daemon_whose_guard_cannot_start_is_never_ready(live, manager):
    live.cli.env["NOTIFY_SOCKET"] = address_of(manager)
    assert live.launch("--wires", live.folder / "no-bench").process.wait(20) == 1
    manager.setblocking(False)
    with pytest.raises(BlockingIOError):
        manager.recv(100)


@pytest.mark.parametrize(
    "variables",
    [{}, {"WATCHDOG_USEC": "soon"}, {"WATCHDOG_USEC": "1000", "WATCHDOG_PID": "0"}],
)
async def test_without_a_watchdog_of_its_own_it_only_says_ready(manager, monkeypatch, variables):
    monkeypatch.delenv("WATCHDOG_USEC", raising=False)
    for name, value in {"NOTIFY_SOCKET": address_of(manager), **variables}.items():
        monkeypatch.setenv(name, value)
    await asyncio.wait_for(systemd.keep_alive(), 20)
    assert manager.recv(100) == b"READY=1"
    manager.setblocking(False)
    with pytest.raises(BlockingIOError):
        manager.recv(100)


def test_a_systemd_that_is_deaf_or_gone_holds_nothing_up(manager, monkeypatch, tmp_path):
    for address in (address_of(manager), str(tmp_path / "gone"), "/" + "long" * 99, ""):
        monkeypatch.setenv("NOTIFY_SOCKET", address)
        for _ in range(1000):  # more than a socket holds
            systemd.notify("WATCHDOG=1")
    assert manager.recv(100) == b"WATCHDOG=1"
