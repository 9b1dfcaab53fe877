"""`/mqtt`: a WebSocket joined to the broker, so that a phone needs only the one port."""

import asyncio
import socket
import time
from contextlib import suppress

from aiohttp import WSCloseCode, WSMsgType, web

from hangtime.mqtt.address import TIMEOUT_S, Address
from hangtime.mqtt.service import MqttService
from hangtime.system.problem import Problem
from hangtime.web.gate import LARGEST_PACKET, CutOff, Gate
from hangtime.web.refusals import refusal

MOST_WATCHERS = 100
FIRST_WORD_S = 5
SILENT_S = 120
MOST_UNREAD = 128 * 1024


class Tunnel:
    def __init__(self, mqtt: MqttService, watcher: Address | None) -> None:
        self.clients: dict[asyncio.BaseTransport, Gate] = {}
        self._mqtt = mqtt
        self._watcher = watcher

    async def serve(self, request: web.Request) -> web.StreamResponse:
        phone = web.WebSocketResponse(
            protocols=["mqtt"],
            compress=False,
            max_msg_size=2 * LARGEST_PACKET,
            timeout=1,
            autoping=False,  # a flood of pings would get round the gate
            writer_limit=2**30,  # a slow reader is never waited for
        )
        transport = request.transport
        if not (transport and phone.can_prepare(request)):
            raise refusal(web.HTTPBadRequest, "This address takes MQTT over a WebSocket.")
        with suppress(OSError):
            # Else the kernel would hide megabytes of a stalled reader's backlog.
            link = transport.get_extra_info("socket")
            link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, MOST_UNREAD // 2)
            await phone.prepare(request)
            try:
                await self._join(phone, transport)
            except (CutOff, TimeoutError) as why:
                reason = str(why) or "Nothing was heard for too long."
                await phone.close(code=WSCloseCode.POLICY_VIOLATION, message=reason.encode()[:120])
            finally:
                self.clients.pop(transport, None)
        return phone

    async def _join(self, phone: web.WebSocketResponse, transport: asyncio.Transport) -> None:
        gate = Gate(self._watcher)
        if not (data := await _receive(phone, gate, FIRST_WORD_S)):
            return
        watchers = sum(not each.logs_in for each in self.clients.values())
        if watchers >= MOST_WATCHERS and not gate.logs_in:
            raise CutOff(f"The table has {MOST_WATCHERS} watchers.")
        self.clients[transport] = gate
        try:
            async with asyncio.timeout(TIMEOUT_S):
                from_broker, to_broker = await self._mqtt.open()
        except (OSError, Problem):
            raise CutOff("The table's MQTT broker can't be reached.") from None
        outward = asyncio.create_task(_outward(from_broker, phone, transport))
        try:
            while data:
                to_broker.write(data)
                await to_broker.drain()
                data = await _receive(phone, gate, SILENT_S)
        finally:
            outward.cancel()
            to_broker.close()


async def _receive(phone: web.WebSocketResponse, gate: Gate, patience_s: float) -> bytes:
    """The next packets that the gate admits, or nothing once the phone has gone."""
    while True:
        message = await phone.receive(timeout=patience_s)
        if message.type == WSMsgType.PING:
            gate.admit(b"", time.monotonic())
            await phone.pong(message.data)
        elif message.type != WSMsgType.BINARY:
            return b""
        elif admitted := gate.admit(message.data, time.monotonic()):
            return admitted


async def _outward(
    broker: asyncio.StreamReader, phone: web.WebSocketResponse, transport: asyncio.Transport
) -> None:
    with suppress(OSError):
        while (
            data := await broker.read(65536)
        ) and transport.get_write_buffer_size() < MOST_UNREAD:
            await phone.send_bytes(data)
    transport.abort()
