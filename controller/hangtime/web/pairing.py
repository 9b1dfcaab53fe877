"""The routes that pair a phone, and those by which the command line manages that."""

import asyncio
import hmac
from collections.abc import Callable
from typing import Annotated, TypeVar

import msgspec
from aiohttp import hdrs, web
from msgspec import Meta, Struct

from hangtime.core.api.codes import DIGITS, Codes
from hangtime.mqtt.service import MqttService
from hangtime.web.announcer import Announcer
from hangtime.web.answers import CodeRequest, Login, as_json
from hangtime.web.refusals import refusal

READING_S = 5

T = TypeVar("T")


class _Asking(Struct):
    request: str | None = None


class _Claim(_Asking, kw_only=True):
    code: str
    name: Annotated[str, Meta(max_length=40, pattern=r"^[\w .,'()-]*\Z")] = "Phone"


class PairingRoutes:
    def __init__(
        self, mqtt: MqttService, announcer: Announcer, codes: Codes, now_ms: Callable[[], int]
    ) -> None:
        self._mqtt = mqtt
        self._announcer = announcer
        self._now_ms = now_ms
        self._codes = codes

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/pair", self._redeem),
            web.post("/pair/speak", self._speak),
            web.post("/pair/code", self._issue),
            web.delete("/pair/{id}", self._revoke),
        ]

    async def _redeem(self, request: web.Request) -> web.Response:
        claim = await _read(request, _Claim, '{"code": "123456", "name": "Phone"}')
        self._mqtt.check_pairing()
        self._codes.redeem(claim.code, claim.request, request.remote or "", self._now_ms())
        login = await self._mqtt.pair(claim.name)
        assert login.username
        assert login.password
        return as_json(Login(login.username, login.password))

    async def _speak(self, request: web.Request) -> web.Response:
        asking = await _read(request, _Asking, "{}")
        self._mqtt.check_pairing()
        self._announcer.check_has_speaker()
        asked = self._codes.ask(asking.request, request.remote or "", self._now_ms())
        if asked.code:
            self._announcer.check_not_busy()
            self._codes.say_again(asked, self._now_ms())
            self._announcer.say_code(asked)
        return as_json(CodeRequest(asked.secret, asked.number))

    async def _issue(self, request: web.Request) -> web.Response:
        self._check_owner(request)
        url = (await self._announcer.look_up()).url
        code = self._codes.issue(self._now_ms())
        return web.json_response({"code": code[:DIGITS], "url": f"{url}#pair={code}"})

    async def _revoke(self, request: web.Request) -> web.Response:
        self._check_owner(request)
        await self._mqtt.unpair(request.match_info["id"])
        return web.json_response({})

    def _check_owner(self, request: web.Request) -> None:
        expected = f"Bearer {self._mqtt.check_pairing().password}"
        given = request.headers.get(hdrs.AUTHORIZATION, "")
        if not hmac.compare_digest(given.encode(errors="replace"), expected.encode()):
            raise refusal(web.HTTPForbidden, "Use the account and --data-dir that run the table.")


async def _read(request: web.Request, shape: type[T], example: str) -> T:
    try:
        async with asyncio.timeout(READING_S):
            return msgspec.json.decode(await request.read() or b"{}", type=shape)
    except (ValueError, OSError, RecursionError, msgspec.DecodeError, web.RequestPayloadError):
        raise refusal(web.HTTPBadRequest, f"Send JSON such as {example}.") from None
