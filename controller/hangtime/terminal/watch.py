"""`hangtime watch`: a running table, seen over MQTT."""

import asyncio
import secrets
from contextlib import suppress
from typing import NoReturn

import aiomqtt
import msgspec

from hangtime.client import remote
from hangtime.core.api.messages import PressRefused, Reply, RunEnded, RunStarted, Said, State
from hangtime.core.base.validation import BAD_JSON
from hangtime.mqtt.address import Address
from hangtime.system.problem import Problem
from hangtime.terminal.screen import Screen, caption

RETRY_S = 1
_EVENTS = msgspec.json.Decoder(Said | RunStarted | RunEnded | PressRefused)


async def watch(address: Address) -> NoReturn:
    """It is a `Problem` if there is no table at first. One that goes away is waited for."""
    screen = Screen()
    found = False
    with screen.live():
        while True:
            try:
                async with remote.connect(address, "status", "state", "event", "reply") as client:
                    found = True
                    # The retained state may be minutes old, and a reply tells the time.
                    ping = {"action": "ping", "id": secrets.token_hex(8)}
                    await client.publish(address.topic("command"), msgspec.json.encode(ping))
                    async for message in client.messages:
                        _show(screen, address, message, ping["id"])
            except Problem:
                if not found:
                    raise
            _set_online(screen, address, False)
            await asyncio.sleep(RETRY_S)


def _show(screen: Screen, address: Address, message: aiomqtt.Message, ping_id: str) -> None:
    if message.topic.matches(address.topic("status")):
        _set_online(screen, address, message.payload == b"online")
        return
    with suppress(*BAD_JSON):  # an event that has no caption
        if message.topic.matches(address.topic("state")):
            screen.show(msgspec.json.decode(message.payload, type=State))
        elif message.topic.matches(address.topic("reply")):
            reply = msgspec.json.decode(message.payload, type=Reply)
            if reply.id == ping_id:
                screen.set_clock(reply.now_ms)
        elif line := caption(_EVENTS.decode(message.payload)):
            screen.print(line)


def _set_online(screen: Screen, address: Address, online: bool) -> None:
    if online != screen.online:
        screen.online = online
        screen.print(f"{address.table} is {'online' if online else 'offline'}.")
