"""What the HTTP port answers."""

import asyncio
import mimetypes
from collections.abc import Callable
from functools import cache
from pathlib import Path

import msgspec
from aiohttp import hdrs, web
from aiohttp.typedefs import Handler

from hangtime.core.api.json_schemas import schemas
from hangtime.core.api.messages import State
from hangtime.core.base.forms import Refusal
from hangtime.core.base.validation import Invalid
from hangtime.core.league.objection import Objection
from hangtime.core.settings import Settings
from hangtime.system.problem import Problem
from hangtime.system.threads import in_thread
from hangtime.web import addresses, qr
from hangtime.web.announcer import Announcer
from hangtime.web.answers import Identity, as_json
from hangtime.web.refusals import Budget, check_source, refusal
from hangtime.web.roles import CONSOLE, ROLES, Roles

PAGE = Path(__file__).parent / "page"
LARGEST_REQUEST = 1024

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; manifest-src 'self'; "
    # Older Safari does not count a WebSocket as 'self'.
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# These only read what is open to all, so scripts may reach them by any name.
_OPEN = (
    *("/state", "/health", "/games", "/games/{name}"),
    *("/leagues", "/leagues/{id}", "/leagues/{id}/rosters", "/leagues/{id}/{sheet}.csv"),
    *("/leagues/{id}/leaders", "/leagues/{id}/statistics"),
)


class Links(msgspec.Struct, frozen=True):
    by_address: str
    by_name: str | None


class Routes:
    def __init__(
        self, settings: Settings, announcer: Announcer, state: Callable[[], State], roles: Roles
    ) -> None:
        self._settings = settings
        self._announcer = announcer
        self._state = state
        self._roles = roles
        self._budget = Budget()
        self._making = asyncio.Lock()  # one thread at a time, as the loop waits for each to start
        # In memory, so that a failing disk can't hold up the daemon.
        files = [path for path in PAGE.glob("*") if not path.with_name(f"{path.name}.gz").exists()]
        self._files = {path.name: path.read_bytes() for path in files}

    def application(self, more_routes: list[web.RouteDef]) -> web.Application:
        application = web.Application(middlewares=[self._guarded], client_max_size=LARGEST_REQUEST)
        application[ROLES] = self._roles
        application.add_routes(
            [
                # A home screen opens /app, so that a download is outside the manifest's scope.
                *(web.get(path, self._page) for path in ("/", "/app", "/hall", "/page/{name}")),
                web.get("/strip", self._strip),
                web.get("/table", self._table),
                web.get("/links", self._links),
                web.get("/qr.svg", self._qr),
                web.get("/state", self._get_state),
                web.get("/health", self._health),
                web.get("/schemas/{name}.json", self._schema),
                *more_routes,
            ]
        )
        return application

    @web.middleware
    async def _guarded(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        self._budget.spend(request)
        resource = request.match_info.route.resource
        if not (only_reads := resource and resource.canonical in _OPEN):
            check_source(request, (self._settings.http_name, self._settings.host))
        if resource and resource.canonical.startswith(CONSOLE):
            await self._roles.check_owner(request)
        try:
            response = await handler(request)
        except Invalid as error:
            raise refusal(web.HTTPBadRequest, str(error), field=error.key) from None
        except Objection as error:
            raise refusal(web.HTTPConflict, str(error), code=error.code) from None
        except Refusal as error:
            raise refusal(web.HTTPForbidden, str(error)) from None
        except Problem as error:
            kind = web.HTTPServiceUnavailable if only_reads else web.HTTPConflict
            raise refusal(kind, str(error)) from None
        if not response.prepared:
            response.headers[hdrs.CACHE_CONTROL] = "no-store"
            response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    async def _page(self, request: web.Request) -> web.Response:
        return self._file(request, request.match_info.get("name", "index.html"))

    async def _strip(self, request: web.Request) -> web.Response:
        return self._file(request, "strip.html")

    def _file(self, request: web.Request, name: str) -> web.Response:
        headers = {
            "Content-Security-Policy": _POLICY.format(host=request.url.host_port_subcomponent)
        }
        if f"{name}.gz" in self._files:
            headers[hdrs.CONTENT_ENCODING] = "gzip"  # every browser takes it
        body = self._files.get(f"{name}.gz") or self._files.get(name)
        if body is None:
            raise refusal(web.HTTPNotFound, "The page has no such file.")
        kind = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return web.Response(body=body, content_type=kind, headers=headers)

    async def _table(self, _: web.Request) -> web.Response:
        state = self._state()
        pairing = self._settings.broker is None
        table, has_owner = self._settings.table, self._roles.has_owner
        return as_json(Identity(table, state.launch, state.now_ms, pairing, has_owner))

    async def _links(self, _: web.Request) -> web.Response:
        found = await self._announcer.look_up()
        return as_json(Links(found.url, found.name and addresses.named_url(found.port)))

    async def _qr(self, _: web.Request) -> web.Response:
        url = (await self._announcer.look_up()).url
        async with self._making:
            svg = await in_thread(qr.as_svg, url)
        return web.Response(body=svg, content_type="image/svg+xml")

    async def _get_state(self, _: web.Request) -> web.Response:
        return as_json(self._state())

    async def _health(self, _: web.Request) -> web.Response:
        ok = all(fault.code != "guard" for fault in self._state().faults)
        return web.json_response({"ok": ok}, status=200 if ok else 503)

    async def _schema(self, request: web.Request) -> web.Response:
        async with self._making:
            known = await in_thread(_schemas)
        if schema := known.get(request.match_info["name"]):
            return web.json_response(body=schema)
        raise refusal(web.HTTPNotFound, f"The schemas are: {', '.join(known)}.")


@cache
def _schemas() -> dict[str, bytes]:
    return {name: msgspec.json.encode(schema) for name, schema in schemas().items()}
