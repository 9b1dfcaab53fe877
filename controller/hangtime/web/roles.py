"""Tells who is asking: a watcher, a coach or an owner.

A paired phone's login is also in a cookie, because Safari clears a page's own storage after a week
without a visit, and keeps what a server has set.
"""

import asyncio
import hmac
from collections.abc import Mapping

from aiohttp import hdrs, web

from hangtime.mqtt.broker import is_password
from hangtime.mqtt.phones import Phone
from hangtime.mqtt.service import MqttService
from hangtime.system.threads import in_thread
from hangtime.web.refusals import refusal

CONSOLE = "/console/"  # every route under it is for owners
COOKIE_S = 400 * 24 * 3600  # the longest that browsers allow. Each visit renews it
ASKER = web.RequestKey("asker", Phone)  # once it has passed a check. The command line is no phone


class Roles:
    def __init__(self, mqtt: MqttService) -> None:
        self._mqtt = mqtt
        self._checking = asyncio.Lock()  # one thread at a time, however many ask

    @property
    def has_owner(self) -> bool:
        return not self._mqtt.knows_phones or any(p.role == "owner" for p in self._mqtt.phones)

    async def phone_of(self, logins: Mapping[str, str]) -> tuple[Phone, str] | None:
        """The phone that has one of these logins, and its password. A cookie is such a login."""
        if logins and not self._mqtt.knows_phones:
            raise refusal(web.HTTPServiceUnavailable, "The table is starting. Try again.")
        named = (phone for phone in self._mqtt.phones if phone.username in logins)
        if not (phone := max(named, key=lambda each: each.role == "owner", default=None)):
            return None
        password = logins[phone.username]
        async with self._checking:
            is_right = await in_thread(is_password, password, phone.password_hash)
        return (phone, password) if is_right else None

    def _is_command_line(self, request: web.Request) -> bool:
        given = request.headers.get(hdrs.AUTHORIZATION, "").encode(errors="replace")
        key = self._mqtt.owner_key
        return bool(key) and hmac.compare_digest(given, f"Bearer {key}".encode())

    async def check_owner(self, request: web.Request) -> None:
        if self._is_command_line(request):
            return
        found = await self.phone_of(request.cookies)
        if not found or found[0].role != "owner":
            raise refusal(web.HTTPForbidden, "Only an owner of this table may do that.")
        request[ASKER] = found[0]

    async def check_coach(self, request: web.Request) -> None:
        if self._is_command_line(request):
            return
        if not (found := await self.phone_of(request.cookies)):
            raise refusal(web.HTTPForbidden, "Only a phone that is paired may do that.")
        request[ASKER] = found[0]


ROLES = web.AppKey("roles", Roles)


def remember(response: web.Response, phone: Phone, password: str) -> None:
    """Named for the phone, so that tables on one computer or at one address keep theirs apart."""
    response.set_cookie(
        phone.username, password, max_age=COOKIE_S, httponly=True, samesite="Strict"
    )
