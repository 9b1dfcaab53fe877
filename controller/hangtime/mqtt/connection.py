"""The daemon's connection to its broker, made again whenever it is lost."""

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

import aiomqtt
import msgspec
from paho.mqtt.packettypes import PacketTypes
from paho.mqtt.properties import Properties
from paho.mqtt.reasoncodes import ReasonCode
from paho.mqtt.subscribeoptions import SubscribeOptions

from hangtime.core.api.messages import Beat, Event, Reply, State, Wall
from hangtime.core.base.validation import BAD_JSON
from hangtime.mqtt import home_assistant
from hangtime.mqtt.address import TIMEOUT_S, Address
from hangtime.mqtt.broker import LARGEST_PACKET
from hangtime.mqtt.clients import GOODBYE_S, new_client_id
from hangtime.mqtt.floodgate import gated_client
from hangtime.mqtt.inbox import Inbox
from hangtime.mqtt.plain_topics import PlainTopics
from hangtime.mqtt.twins import BEAT_S, Twins
from hangtime.system.events import honor_cancellation, is_set_within
from hangtime.system.problem import Problem, SetFault

Message = State | Event | Reply | Beat | Wall

MOST_UNSENT = 1000
_TOPICS: dict[type, str] = {State: "state", Reply: "reply", Beat: "beat", Wall: "wall"}


class Connection:
    def __init__(
        self, inbox: Inbox, twins: Twins, state: Callable[[], State], discoverable: bool
    ) -> None:
        self._twins = twins
        self._discoverable = discoverable
        self._inbox = inbox
        self._state = state
        self._connected = False
        self._past_stored = False
        self._said_to_be_offline = self._may_have_a_twin = False
        self._unsent: deque[Message] = deque(maxlen=MOST_UNSENT)
        self._pending = asyncio.Event()
        self._client_id = new_client_id()
        self._plain = PlainTopics(state)
        # Twins answer it. It also comes back to us, unless the broker withholds commands.
        self._ping = msgspec.json.encode({"action": "ping", "id": twins.launch})
        self._hears_commands = asyncio.Event()

    def publish(self, message: Message) -> None:
        """Never waits. What happens while the broker is away is not told afterwards."""
        if self._connected:
            self._unsent.append(message)
            self._pending.set()
            self._plain.follow(message)

    def beat_for_pages(self) -> None:
        if self._twins:
            self.publish(self._state())  # the stored one may be theirs
        self.publish(self._beat())

    async def beat_for_twins(self) -> NoReturn:
        while True:
            await self._twins.heard.wait()
            await asyncio.sleep(BEAT_S)
            if self._connected:  # else they can't be heard, and may well be there still
                self._twins.forget_silent()
            if self._twins:
                self.publish(self._beat())

    def _beat(self) -> Beat:
        return Beat(self._state().now_ms, self._twins.launch)

    async def serve(
        self, address: Address, on_connected: Callable[[], None], set_fault: SetFault
    ) -> None:
        """Until the connection fails, with `aiomqtt.MqttError`."""
        limits = Properties(PacketTypes.CONNECT)  # type: ignore[no-untyped-call]
        limits.MaximumPacketSize = LARGEST_PACKET
        async with gated_client(
            address,
            identifier=self._client_id,
            will=aiomqtt.Will(address.topic("status"), "offline", qos=1, retain=True),
            queue_type=self._direct_queue(),
            properties=limits,
        ) as client:
            self._past_stored = False
            self._hears_commands.clear()
            self._twins.one_left()  # for all that we know
            await _subscribe(client, address)
            on_connected()
            self._unsent.clear()
            self._connected = True
            plain = asyncio.create_task(self._plain.run(address))
            plain.add_done_callback(lambda _: self._pending.set())
            checking = asyncio.create_task(self._check_hearing(address, set_fault))
            try:
                await self._say_hello(client, address)
                self._past_stored = True  # the broker sent them before it acknowledged that
                if self._discoverable:
                    for topic, payload in home_assistant.announcements(address).items():
                        await client.publish(topic, payload, retain=True)
                await self._exchange(client, address, plain)
            finally:
                self._connected = False
                checking.cancel()
                plain.cancel()
                await self._say_goodbye(client, address)
                await asyncio.wait([plain])

    async def _check_hearing(self, address: Address, set_fault: SetFault) -> None:
        """Mosquitto accepts any subscription, and then holds back what its access list forbids."""
        if not await is_set_within(self._hears_commands, TIMEOUT_S):
            set_fault("broker", _deaf(address))
            await self._hears_commands.wait()
            set_fault("broker", None)

    async def _say_hello(self, client: aiomqtt.Client, address: Address) -> None:
        self._said_to_be_offline = False
        await self._send(client, address, self._state())
        await self._send(client, address, self._beat())
        await self._call_twins(client, address)
        await client.publish(address.topic("status"), "online", qos=1, retain=True)

    async def _call_twins(self, client: aiomqtt.Client, address: Address) -> None:
        self._may_have_a_twin = False
        await client.publish(address.topic("command"), self._ping)

    def _direct_queue(self) -> type[asyncio.Queue[aiomqtt.Message]]:
        """aiomqtt's queue would keep a stop behind what came before it, or drop it when full."""
        take = self._take

        class Direct(asyncio.Queue[aiomqtt.Message]):
            def put_nowait(self, message: aiomqtt.Message) -> None:
                take(message)

        return Direct

    def _take(self, message: aiomqtt.Message) -> None:
        topic = message.topic.value.rpartition("/")[2]
        if topic == "beat":
            with suppress(*BAD_JSON):
                if self._twins.hear(msgspec.json.decode(message.payload, type=Beat).launch):
                    self.publish(self._beat())
        elif topic == "reply":
            self._twins.hear_a_reply()
        elif topic == "status":
            if message.payload == b"offline":  # a twin's last word, which would stand for ours
                self._twins.one_left()
                self._said_to_be_offline = True
            self._may_have_a_twin = True
            self._pending.set()
        else:
            self._hears_commands.set()
            clears_a_retained_one = message.retain and not message.payload
            if message.payload != self._ping and not clears_a_retained_one:
                stored = message.retain and not self._past_stored
                self._inbox.put(message.payload, message.retain, stored)

    async def _exchange(
        self, client: aiomqtt.Client, address: Address, plain: asyncio.Task[NoReturn]
    ) -> None:
        # No message ever comes this way, but it is how aiomqtt tells of a lost connection.
        lost = asyncio.ensure_future(anext(client.messages))
        lost.add_done_callback(lambda _: self._pending.set())
        try:
            while not lost.done():
                honor_cancellation()
                if plain.done():  # only by an error that nobody foresaw
                    await plain
                await self._pending.wait()
                self._pending.clear()
                await self._flush(client, address)
                if self._said_to_be_offline:
                    await self._say_hello(client, address)
                elif self._may_have_a_twin:
                    await self._call_twins(client, address)
            await lost
        finally:
            if not lost.cancel():
                lost.exception()

    async def _flush(self, client: aiomqtt.Client, address: Address) -> None:
        overflowed = False
        while self._unsent:
            overflowed |= len(self._unsent) == MOST_UNSENT
            await self._send(client, address, self._unsent.popleft())
        if overflowed:
            await self._send(client, address, self._state())

    async def _send(self, client: aiomqtt.Client, address: Address, message: Message) -> None:
        topic = _TOPICS.get(type(message), "event")
        await client.publish(
            address.topic(topic), msgspec.json.encode(message), retain=topic == "state"
        )

    async def _say_goodbye(self, client: aiomqtt.Client, address: Address) -> None:
        """A clean disconnection sends no will."""
        with suppress(aiomqtt.MqttError, TimeoutError):
            async with asyncio.timeout(GOODBYE_S):
                await self._flush(client, address)
                await client.publish(address.topic("status"), "offline", qos=1, retain=True)


async def _subscribe(client: aiomqtt.Client, address: Address) -> None:
    of_twins = SubscribeOptions(noLocal=True, retainHandling=SubscribeOptions.RETAIN_DO_NOT_SEND)
    await client.subscribe(
        [(address.topic(name), of_twins) for name in ("beat", "reply", "status")]
    )
    # retainAsPublished: else only a stored copy shows the flag, and the live one would be obeyed.
    # QoS 0: at 1 the broker would wait for acknowledgments, with a stop queued behind them.
    options = SubscribeOptions(qos=0, retainAsPublished=True)
    for code in await client.subscribe(address.topic("command"), options=options):
        if isinstance(code, ReasonCode) and code.is_failure:
            raise Problem(_deaf(address))


def _deaf(address: Address) -> str:
    return (
        f"The broker at {address} passes no commands to the table, not even a stop. "
        f"In its access list, let the table's login read and write {address.topic('#')}."
    )
