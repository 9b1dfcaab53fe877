"""The routes that give the stored leagues."""

from aiohttp import hdrs, web

from hangtime.core.base.text import quote
from hangtime.leagues.downloads import DOWNLOADS
from hangtime.leagues.live import LiveLeagues
from hangtime.web.refusals import refusal


class LeagueRoutes:
    def __init__(self, leagues: LiveLeagues) -> None:
        self._leagues = leagues

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/leagues", self._list),
            web.get("/leagues/{id}", self._league),
            web.get("/leagues/{id}/{sheet}.csv", self._download),
        ]

    async def _list(self, _: web.Request) -> web.Response:
        return web.json_response(body=await self._leagues.listing())

    async def _league(self, request: web.Request) -> web.Response:
        return web.json_response(body=await self._page(request.match_info["id"], None))

    async def _download(self, request: web.Request) -> web.Response:
        if (sheet := request.match_info["sheet"]) not in DOWNLOADS:
            raise refusal(web.HTTPNotFound, f"The downloads are {'.csv, '.join(DOWNLOADS)}.csv.")
        return web.Response(
            body=await self._page(request.match_info["id"], sheet),
            content_type="text/csv",
            charset="utf-8",
            headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{sheet}.csv"'},
        )

    async def _page(self, league_id: str, sheet: str | None) -> bytes:
        if body := await self._leagues.page(league_id, sheet):
            return body
        raise refusal(
            web.HTTPNotFound, f"There is no league {quote(league_id)}. /leagues lists them."
        )
