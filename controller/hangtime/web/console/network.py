"""The table's Wi-Fi, on the page and at the panel."""

import asyncio
from contextlib import suppress

from aiohttp import web
from msgspec import Struct

from hangtime.core.base.forms import Refusal
from hangtime.core.base.words import Computer
from hangtime.network import hotspot
from hangtime.network.profiles import Security, name_of
from hangtime.network.radio import Link, Saved, Standing, open_radio
from hangtime.network.service import NOT_OURS, runs_as_service
from hangtime.network.wifi import Attempt, Change, Wifi
from hangtime.system.problem import Problem
from hangtime.system.threads import in_thread
from hangtime.web import addresses, qr
from hangtime.web.announcer import Announcer
from hangtime.web.answers import as_json, read_json
from hangtime.web.console.table import Table

_ONE_ADDRESS = "The setting host ties this table to one address, so it can't change networks."
_STARTING = "The table is still starting. Try again in a moment."
_FAILURES = {"password": Computer.WRONG_PASSWORD, "absent": Computer.NOT_FOUND}


class ListedNetwork(Struct, frozen=True):
    name: str
    strength: int | None  # None if it was not heard
    security: Security | None
    saved: bool


class OwnWifi(Struct, frozen=True):
    name: str
    password: str
    qr: str
    url: str
    url_qr: str


class WifiStatus(Struct, frozen=True):
    standing: Standing
    name: str | None
    wired: bool
    switching: bool
    attempt: Attempt | None
    trouble: str | None
    networks: list[ListedNetwork]
    own: OwnWifi
    named_url: str  # which is the same on every network


class _Choice(Struct):
    name: str
    password: str = ""


class NetworkRoutes:
    def __init__(self, table: Table, announcer: Announcer) -> None:
        self._table = table
        self._announcer = announcer
        self._why_not = _STARTING
        self._started: Wifi | None = None
        self._own: OwnWifi | None = None
        self._saying: asyncio.Task[None] | None = None

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/console/wifi", self._look),
            web.post("/console/wifi/search", self._search),
            web.post("/console/wifi/on", self._switch_on),
            web.post("/console/wifi/join", self._join),
            web.post("/console/wifi/forget", self._forget),
            web.post("/console/wifi/own", self._use_own),
        ]

    async def run(self) -> None:
        config = self._table.config
        if not runs_as_service(config):
            self._why_not = NOT_OURS
        elif config.host not in addresses.EVERYWHERE:
            self._why_not = _ONE_ADDRESS
        else:
            own = await in_thread(hotspot.load, config.data_dir)
            self._announcer.prefer(own.address)
            self._started = Wifi(own, self._is_busy, self._tell)
            await self._started.run()

    def hold_own(self) -> None:
        self._table.check_still(between_plays=True)
        self._wifi.hold_own()

    async def say_network(self) -> None:
        wifi = self._wifi
        async with open_radio() as (radio, link):
            name = _name_in_use(link, await radio.saved())
        if link.standing == "own":
            wifi.expect_a_phone()
            self._announcer.say_own_network(wifi.hotspot)
        elif link.standing == "joined":
            await self._announcer.say_address(Computer.ON_WIFI, name)
        elif link.wired:
            await self._announcer.say_address(Computer.ON_CABLE)
        else:
            lack = {"off": Computer.WIFI_OFF, "missing": Computer.NO_NETWORK}
            self._announcer.say(lack.get(link.standing, Computer.SEARCHING))

    @property
    def _wifi(self) -> Wifi:
        if not self._started:
            raise Problem(self._why_not)
        return self._started

    def _is_busy(self, between_plays: bool = False) -> bool:
        with suppress(Refusal):
            self._table.check_still(between_plays)
            return False
        return True

    def _tell(self, change: Change) -> None:
        """A change that nobody asked for is told only by a table that talks, and between plays."""
        announcer, asked = self._announcer, self._wifi.is_switching
        announcer.prefer(self._wifi.hotspot.address)
        talks = self._table.chosen.settings.speech in ("everything", "last_five")
        if not asked and (self._is_busy(between_plays=True) or not talks):
            return
        if change == "joined":
            self._saying = asyncio.create_task(announcer.say_address(Computer.JOINED))
        elif change == "own" and asked:
            self._wifi.expect_a_phone()
            announcer.say_own_network(self._wifi.hotspot)
        elif change == "own":
            announcer.say(f"{Computer.ON_OWN} {Computer.HOW_TO_HEAR}", cut=False)
        else:
            announcer.say(f"{Computer.NOT_JOINED} {_FAILURES.get(change, '')}".strip())

    async def _look(self, _: web.Request) -> web.Response:
        wifi, port = self._wifi, self._table.config.settings.http_port
        self._own = self._own or await in_thread(_describe, wifi.hotspot, port)
        switching = wifi.is_switching  # first, or a finished switch could show the link before it
        async with open_radio() as (radio, link):
            saved = await radio.saved()
        known = {name_of(each.ssid) for each in saved}
        listed: dict[str, ListedNetwork] = {}
        for each in wifi.nearby:
            if any(each.ssid):  # a hidden one has no name, or one of zeros
                name = name_of(each.ssid)
                listed.setdefault(
                    name, ListedNetwork(name, each.strength, each.security, name in known)
                )
        unheard = [ListedNetwork(name, None, None, True) for name in sorted(known - set(listed))]
        now = link.standing, _name_in_use(link, saved), link.wired, switching
        networks, url = [*listed.values(), *unheard], addresses.named_url(port)
        return as_json(WifiStatus(*now, wifi.attempt, wifi.trouble, networks, self._own, url))

    async def _search(self, request: web.Request) -> web.Response:
        await self._wifi.search()
        return await self._look(request)

    async def _switch_on(self, request: web.Request) -> web.Response:
        self._table.check_still()
        await self._wifi.switch_on()
        return await self._search(request)

    async def _join(self, request: web.Request) -> web.Response:
        choice = await read_json(request, _Choice, '{"name": "Hall", "password": "touchdown"}')
        self._table.check_still(between_plays=True)
        await self._wifi.join(choice.name, choice.password)
        return await self._look(request)

    async def _forget(self, request: web.Request) -> web.Response:
        await self._wifi.forget((await read_json(request, _Choice, '{"name": "Hall"}')).name)
        return await self._look(request)

    async def _use_own(self, request: web.Request) -> web.Response:
        self.hold_own()
        return await self._look(request)


def _name_in_use(link: Link, saved: list[Saved]) -> str | None:
    return next((name_of(each.ssid) for each in saved if each.path == link.profile), None)


def _describe(own: hotspot.Hotspot, port: int) -> OwnWifi:
    url = addresses.Addresses(own.address, None, port).url
    return OwnWifi(own.name, own.password, qr.as_image(own.for_camera), url, qr.as_image(url))
