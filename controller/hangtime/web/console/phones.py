"""The paired phones: listing, naming and revoking them, and a code for the next."""

from aiohttp import web
from msgspec import Struct

from hangtime.core.api.codes import DIGITS, LIFE_MS, Codes, PhoneRole
from hangtime.core.base.forms import Field, Refusal, check_value
from hangtime.core.base.validation import Invalid
from hangtime.mqtt.service import MqttService
from hangtime.system.threads import in_thread
from hangtime.web import qr
from hangtime.web.announcer import Announcer
from hangtime.web.answers import as_json, read_json
from hangtime.web.console.table import Table
from hangtime.web.refusals import refusal
from hangtime.web.roles import ASKER

_NAME = Field("name", "text", 1, 40)


class ListedPhone(Struct, frozen=True):
    id: str
    name: str
    role: PhoneRole
    paired_on: str
    used_on: str | None
    is_you: bool


class Invitation(Struct, frozen=True):
    code: str
    url: str
    qr: str
    life_ms: int


class _Wanted(Struct):
    role: PhoneRole = "coach"


class _Naming(Struct):
    name: str


class PhoneRoutes:
    def __init__(self, table: Table, mqtt: MqttService, announcer: Announcer, codes: Codes) -> None:
        self._table = table
        self._mqtt = mqtt
        self._announcer = announcer
        self._codes = codes

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/console/phones", self._list),
            web.post("/console/phones", self._invite),
            web.put("/console/phones/{id}", self._rename),
            web.delete("/console/phones/{id}", self._revoke),
        ]

    async def _list(self, request: web.Request) -> web.Response:
        return as_json(
            [
                ListedPhone(
                    p.id, p.name, p.role, p.paired_on, p.used_on, p.username in request.cookies
                )
                for p in self._mqtt.phones
            ]
        )

    async def _invite(self, request: web.Request) -> web.Response:
        role = (await read_json(request, _Wanted, "{}")).role
        if role == "owner" and ASKER in request:
            raise refusal(web.HTTPForbidden, "A phone becomes an owner at the panel.")
        self._mqtt.check_pairing()
        url = (await self._announcer.look_up()).url
        code = self._codes.issue(self._table.state().now_ms, role)
        link = f"{url}#pair={code}"
        return as_json(Invitation(code[:DIGITS], link, await in_thread(qr.as_image, link), LIFE_MS))

    async def _rename(self, request: web.Request) -> web.Response:
        naming = await read_json(request, _Naming, '{"name": "Kitchen tablet"}')
        try:
            name = check_value(_NAME, naming.name)
        except Refusal:
            raise Invalid("name", f"must be one line of 1 to {_NAME.max} characters.") from None
        await self._mqtt.edit_phone(request.match_info["id"], name=name)
        return await self._list(request)

    async def _revoke(self, request: web.Request) -> web.Response:
        """A phone that has seen the apps' password could go on commanding by that."""
        knowing = {phone.id for phone in self._mqtt.phones if phone.saw_apps_on}
        await self._mqtt.unpair(request.match_info["id"])
        if knowing - {phone.id for phone in self._mqtt.phones}:
            await self._mqtt.renew_app_password()
        return await self._list(request)
