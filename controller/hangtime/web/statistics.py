"""The routes that give a league's statistics to anyone."""

import asyncio
import gzip
from typing import get_args

from aiohttp import hdrs, web

from hangtime.core.base.text import quote
from hangtime.core.league.league import name_key
from hangtime.leagues.statistics.jobs import Part, Stage
from hangtime.leagues.statistics.live import LiveStatistics
from hangtime.system.threads import in_thread
from hangtime.web.leagues import no_league
from hangtime.web.refusals import refusal

_STAGES: dict[str, Stage] = {stage: stage for stage in get_args(Stage)}


class StatisticsRoutes:
    def __init__(self, statistics: LiveStatistics) -> None:
        self._statistics = statistics
        self._unpacking = asyncio.Lock()  # one thread at a time, however many ask

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/leagues/{id}/leaders", self._leaders),
            web.get("/leagues/{id}/statistics", self._league_or_team),
        ]

    async def _leaders(self, request: web.Request) -> web.Response:
        return await self._page(request, "leaders")

    async def _league_or_team(self, request: web.Request) -> web.Response:
        team = request.query.get("team")
        return await self._page(request, "statistics" if team is None else "teams", team or "")

    async def _page(self, request: web.Request, part: Part, team: str = "") -> web.Response:
        league_id = request.match_info["id"]
        if not (stage := _STAGES.get(request.query.get("stage", "all"))):
            raise refusal(web.HTTPBadRequest, f"stage must be one of: {', '.join(_STAGES)}.")
        if not (pages := await self._statistics.pages(league_id, part, stage)):
            raise no_league(league_id)
        if (place := pages.places.get(name_key(team))) is None:
            raise refusal(web.HTTPNotFound, f"The league has no team {quote(team)}.")
        body = pages.bodies[place]
        if "gzip" in request.headers.get(hdrs.ACCEPT_ENCODING, ""):
            return web.json_response(body=body, headers={hdrs.CONTENT_ENCODING: "gzip"})
        async with self._unpacking:
            return web.json_response(body=await in_thread(gzip.decompress, body))
