"""The routes that give the stored games and the one that is being played."""

import asyncio
from collections.abc import Awaitable, Callable

import msgspec
from aiohttp import web

from hangtime.core.base.text import quote
from hangtime.core.game.recap import recap
from hangtime.core.game.reports import exports, report
from hangtime.journal.games import Stored
from hangtime.journal.live import LiveJournal
from hangtime.posts import jobs
from hangtime.system.threads import in_thread, joined
from hangtime.web.answers import as_json
from hangtime.web.downloads import named
from hangtime.web.refusals import refusal

USUAL_PAGE = 50
LARGEST_PAGE = 200

_FORMS: dict[str, tuple[str, Callable[[Stored], Awaitable[bytes]]]] = {
    "": ("application/json", lambda s: in_thread(lambda: msgspec.json.encode(report(s.match)))),
    "jsonl": ("application/jsonl", lambda s: joined(exports.json_lines(*s))),
    "csv": ("text/csv", lambda s: in_thread(exports.as_csv, s.match)),
    "txt": ("text/plain", lambda s: in_thread(lambda: recap(s.match).encode())),
}
_EXPORTS = ("jsonl", "csv")
_PICTURES = {"png": "final", "drives.png": "drives"}


class GameRoutes:
    def __init__(self, journal: LiveJournal) -> None:
        self._journal = journal
        # One at a time, as each busy thread takes turns with the loop that beats for the guard.
        self._building = asyncio.Lock()
        self._latest: tuple[Stored, str, bytes] | None = None  # every phone asks after a play
        self._drawing = asyncio.Lock()  # one child at a time
        self._drawn: tuple[object, jobs.Pictures] | None = None

    def routes(self) -> list[web.RouteDef]:
        return [web.get("/games", self._list), web.get("/games/{name}", self._game)]

    async def _list(self, request: web.Request) -> web.Response:
        limit, before = request.query.get("limit", str(USUAL_PAGE)), request.query.get("before")
        if limit not in map(str, range(1, LARGEST_PAGE + 1)):
            raise refusal(web.HTTPBadRequest, f"limit must be a number from 1 to {LARGEST_PAGE}.")
        games = await self._journal.games(before or None, int(limit))
        if games is None:
            raise _no_game(before)
        return as_json(games)

    async def _game(self, request: web.Request) -> web.Response:
        game_id, _, form = request.match_info["name"].partition(".")
        if form in _PICTURES:
            return await self._picture(request, game_id, _PICTURES[form])
        if form not in _FORMS:
            endings = ".jsonl, .csv, .txt, .png or .drives.png"
            raise refusal(web.HTTPNotFound, f"A game's id may be followed by {endings}.")
        stored = await self._stored(game_id)
        kind, build = _FORMS[form]
        async with self._building:
            if not self._latest or self._latest[:2] != (stored, form):
                self._latest = stored, form, await build(stored)
            body = self._latest[2]
        headers = named("attachment", f"{stored.match.id}.{form}") if form in _EXPORTS else None
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=headers)

    async def _picture(self, request: web.Request, game_id: str, which: str) -> web.Response:
        async with self._drawing:
            if not request.transport:  # the phone has gone while it waited
                raise web.HTTPRequestTimeout
            match = (await self._stored(game_id)).match
            state = match.id, match.head, hash(match.entries)  # a picture has no clock
            if not self._drawn or self._drawn[0] != state:
                self._drawn = state, await jobs.draw(match)
            body = getattr(self._drawn[1], which)
        name = jobs.file_name(" ".join(match.game.teams.values()), f"{which}.png")
        return web.Response(body=body, content_type="image/png", headers=named("inline", name))

    async def _stored(self, game_id: str) -> Stored:
        if stored := await self._journal.game(game_id):
            return stored
        raise _no_game(game_id)


def _no_game(game_id: str | None) -> web.HTTPError:
    return refusal(web.HTTPNotFound, f"There is no game {quote(game_id)}. /games lists them.")
