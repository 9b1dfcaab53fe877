"""Tells people how to reach the page: in print at the start, and aloud when they ask."""

import asyncio
import logging
import os
import time
from collections.abc import Callable

from hangtime.core.api.codes import Request
from hangtime.core.api.messages import State
from hangtime.core.base.forms import Refusal
from hangtime.core.base.words import Computer, Label, Say
from hangtime.core.settings import Settings
from hangtime.network.hotspot import Hotspot
from hangtime.system.threads import in_thread
from hangtime.voice.vocabulary import is_pronounceable, sentences
from hangtime.voice.voice import Voice
from hangtime.web import addresses, qr
from hangtime.web.addresses import Addresses, spelled

REMEMBERED_S = 5
_PAUSE = " ." * 14  # each empty sentence is a short silence. Together they give time to type

log = logging.getLogger(__name__)


class Announcer:
    def __init__(
        self, settings: Settings, host: str, voice: Voice, state: Callable[[], State]
    ) -> None:
        self._settings = settings
        self._host = host
        self._voice = voice
        self._state = state
        self._looking = asyncio.Lock()
        self._found: tuple[Addresses, float] | None = None
        self._preferred: str | None = None

    def prefer(self, address: str) -> None:
        """Whenever the table has this address, it is the one to give. It looks afresh."""
        self._preferred, self._found = address, None

    async def look_up(self) -> Addresses:
        async with self._looking:
            if not self._found or time.monotonic() > self._found[1] + REMEMBERED_S:
                where = self._host, self._settings.http_port, self._preferred
                self._found = (await in_thread(addresses.find, *where), time.monotonic())
            return self._found[0]

    async def print_address(self) -> None:
        found = await self.look_up()
        log.info("%s", found.in_print())
        if os.isatty(2):
            log.info("%s", await in_thread(qr.as_text, found.url))

    def say(self, text: str, cut: bool = True) -> None:
        if not self._state().motor.on:
            self._voice.announce(text, text, cut)

    async def say_address(self, news: str = "", network: str | None = None) -> None:
        """After the `news`, and the name of the `network` that the table is on."""
        found = await self.look_up()
        named = f"{network}." if network and is_pronounceable(network) else ""
        spoken = f"{news} {named} {found.in_speech()}"
        if found.name:
            spoken += f" Or {found.name.replace('.', ' dot ')}."
        # Without espeak-ng the name is left out, and the numbers will do.
        await self._voice.learn(sentences(spoken), lambda *_: None)
        if not self._is_busy():
            self._voice.announce(f"{news} {found.in_print()}".strip(), spoken)

    def say_own_network(self, own: Hotspot) -> None:
        # The caption goes out on MQTT, so it must not hold the password.
        found = Addresses(own.address, None, self._settings.http_port)
        caption = f"{Computer.ON_OWN} Its name is {own.name}, and its password is spoken."
        groups = (" ".join(f"{digit}." for digit in group) for group in own.groups)
        parts = [
            f"{Computer.ON_OWN} {Computer.OWN_NAME} {spelled(str(own.number))}.",
            Computer.PASSWORD,
            *groups,
            found.in_speech(),
        ]
        if not self._is_busy():
            self._voice.announce(f"{caption} The page is at {found.url}", f"{_PAUSE} ".join(parts))

    def check_has_speaker(self) -> None:
        if not (self._voice.has_speaker or self._settings.sim):
            raise Refusal(
                "no_speaker",
                "The table has no speaker. Scan a code on an owner's phone, or become an owner.",
            )

    def check_not_busy(self) -> None:
        if self._is_busy():
            raise Refusal("not_now", "The table is timing a play. Ask again when that is over.")

    def say_code(self, request: Request) -> None:
        # The caption goes out on MQTT, so it must not hold the code.
        digits = " ".join(f"{digit}." for digit in request.code or "")
        spoken = f"{Label.PHONE} {request.number}. {Say.CODE} {digits}"
        self._voice.announce("A pairing code is spoken.", spoken, cut=False)
        if self._settings.sim:
            log.info("The pairing code is %s.", request.code)

    def _is_busy(self) -> bool:
        state = self._state()
        return state.motor.on or bool(state.timer and state.timer.ends_at_ms)
