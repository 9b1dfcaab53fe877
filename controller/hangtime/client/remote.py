"""Talks to a running table over MQTT, for `hangtime send`, `watch` and the doctor."""

import asyncio
import json
import secrets
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import aiomqtt

from hangtime.mqtt.address import Address
from hangtime.system.problem import Problem

REPLY_S = 3
START_IT = "Start it with `hangtime run`, and give both commands the same --data-dir."


@asynccontextmanager
async def connect(address: Address, *topics: str) -> AsyncIterator[aiomqtt.Client]:
    try:
        async with address.client(
            address.host,
            tls_context=address.tls_context(),
            max_queued_incoming_messages=10_000,
            # Without it, a round trip waits 40 ms for a delayed acknowledgment.
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
        ) as client:
            await client.subscribe([(address.topic(topic), 0) for topic in topics])
            yield client
    except aiomqtt.MqttError as error:
        raise Problem(f"No table answers at {address} ({error}). {START_IT}") from None


def not_running(address: Address) -> Problem:
    return Problem(f"No table answers at {address} (this data folder's is not running). {START_IT}")


async def send(
    address: Address, command: dict[str, Any], launch: str | None = None
) -> dict[str, Any]:
    """With a `launch`, a table that only has the same name leaves it alone."""
    meant = {"launch": launch} if launch else {}
    async with connect(address, "reply") as client:
        if str(command["action"]).lower() == "start" and "at_ms" not in command:
            now_ms = (await _ask(client, address, {"action": "ping", **meant}))["now_ms"]
            command = {**command, "at_ms": now_ms}
        return await _ask(client, address, meant | command)


async def _ask(client: aiomqtt.Client, address: Address, command: dict[str, Any]) -> dict[str, Any]:
    command = {"id": secrets.token_hex(8), **command}
    await client.publish(address.topic("command"), json.dumps(command), qos=1)
    try:
        async with asyncio.timeout(REPLY_S):
            while True:
                reply: dict[str, Any] = json.loads((await anext(client.messages)).payload)
                # A twin of an earlier release refuses what names a launch, and names none.
                is_ours = "launch" in reply or "launch" not in command
                if reply.get("id") == command["id"] and is_ours:
                    return reply
    except TimeoutError:
        raise Problem(
            f"The table {address.table} at {address} does not reply. {START_IT}"
        ) from None
