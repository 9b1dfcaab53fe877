"""A commissioner's work: making leagues, changing them, pairing a game day and importing files."""

import asyncio

import msgspec
from aiohttp import web
from msgspec import Struct
from msgspec.structs import replace

from hangtime.core.base.text import printable
from hangtime.core.base.validation import BAD_JSON
from hangtime.core.league import history
from hangtime.core.league.commands import Attendance, NewLeague, Typed
from hangtime.core.league.objection import Objection
from hangtime.core.league.overview import ListedLeague, listed
from hangtime.leagues import service, store
from hangtime.leagues.jobs import Importing, Outcome, Pair, Read, Reading, in_child
from hangtime.leagues.live import LiveLeagues
from hangtime.spreadsheets.choices import Kind
from hangtime.system.problem import Problem
from hangtime.system.threads import in_thread
from hangtime.web.answers import as_json, read_file, read_json
from hangtime.web.console.table import Table
from hangtime.web.leagues import author_of, changed
from hangtime.web.refusals import refusal

LARGEST_UPLOAD_MB = 5
LARGEST_COMMAND = 200_000  # bytes, which the largest roster fits in


class OfferedBook(Struct, frozen=True):
    key: str
    title: str
    games: int | None  # for each team


class LeagueSetup(Struct, frozen=True):
    books: list[OfferedBook]  # the table's own first
    deleted: list[ListedLeague]


class LeagueEditRoutes:
    def __init__(self, table: Table, leagues: LiveLeagues) -> None:
        self._table = table
        self._leagues = leagues
        self._data_dir = table.config.data_dir
        self._one_child = asyncio.Lock()

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/console/leagues", self._setup),
            web.post("/console/leagues", self._create),
            web.post("/console/leagues/read-teams", self._read_teams),
            web.post("/console/leagues/read-roster", self._read_roster),
            web.delete("/console/leagues/{id}", self._delete),
            web.post("/console/leagues/{id}/bring-back", self._bring_back),
            web.get("/console/leagues/{id}/changes", self._history),
            web.post("/console/leagues/{id}/changes", self._change),
            web.post("/console/leagues/{id}/day", self._pair),
            web.post("/console/leagues/{id}/import", self._import),
        ]

    async def _setup(self, _: web.Request) -> web.Response:
        books = self._table.chosen.books
        offered = [
            OfferedBook(key, book.name or key, book.season.games if book.season else None)
            for key, book in sorted(books.by_name.items(), key=lambda it: it[0] != books.usual)
        ]
        deleted = await in_thread(store.deleted, self._data_dir)
        return as_json(LeagueSetup(offered, [listed(each) for each in deleted]))

    async def _create(self, request: web.Request) -> web.Response:
        example = '{"name": "Winter", "teams": [{"name": "Saints"}, {"name": "Colts"}]}'
        new = await read_json(_roomy(request), NewLeague, example)
        book = self._table.chosen.books.pick(new.rules) if new.rules or not new.follows else None
        return changed(await self._leagues.write(service.create, new, book, author_of(request)))

    async def _delete(self, request: web.Request) -> web.Response:
        await self._leagues.write(service.delete, request.match_info["id"])
        return await self._setup(request)

    async def _bring_back(self, request: web.Request) -> web.Response:
        await self._leagues.write(service.bring_back, request.match_info["id"])
        return await self._setup(request)

    async def _history(self, request: web.Request) -> web.Response:
        ledger = await self._leagues.ledger(request.match_info["id"])
        return as_json(history.listing(ledger.league))

    async def _change(self, request: web.Request) -> web.Response:
        example = '{"do": "AddTeam", "name": "Saints"}'
        command: Typed = await read_json(_roomy(request), Typed, example)
        league_id = request.match_info["id"]
        return changed(await self._leagues.change(league_id, command, author_of(request)))

    async def _pair(self, request: web.Request) -> web.Response:
        example = '{"date": "2025-03-29", "present": ["Jets", "Colts"], "boards": 1, "rounds": 2}'
        who = await read_json(_roomy(request), Attendance, example)
        league_id = request.match_info["id"]
        played = await self._leagues.played(league_id)
        outcome = await self._in_child(Pair(str(self._data_dir), league_id, played, who))
        if not outcome.command:
            raise Problem(outcome.reading.error)
        return changed(await self._leagues.change(league_id, outcome.command, author_of(request)))

    async def _import(self, request: web.Request) -> web.Response:
        outcome = await self._read(request, "results")
        reading, league_id = outcome.reading, request.match_info["id"]
        try:
            if outcome.command:
                applied = await self._leagues.change(league_id, outcome.command, author_of(request))
                reading = replace(reading, what=applied.what, change=applied.change)
        except Objection as objection:  # another owner has just changed the league
            reading = Reading(reading.glance, error=str(objection), code=objection.code)
        return as_json(reading)

    async def _read_teams(self, request: web.Request) -> web.Response:
        return as_json((await self._read(request, "teams")).reading)

    async def _read_roster(self, request: web.Request) -> web.Response:
        return as_json((await self._read(request, "roster")).reading)

    async def _read(self, request: web.Request, kind: Kind) -> Outcome:
        """The body is the file. The query has its name as `file`, and `how` as JSON."""
        name = printable(request.query.get("file", ""), 255) or "The file"
        try:
            how = msgspec.json.decode(request.query.get("how", "{}"), type=Importing)
        except (*BAD_JSON, UnicodeEncodeError):
            raise refusal(web.HTTPBadRequest, 'Give `how` as in {"preview": true}.') from None
        too_large = f"{name}: is over {LARGEST_UPLOAD_MB} MB. Is it the right file?"
        data = await read_file(request, LARGEST_UPLOAD_MB * 1_000_000, too_large)
        league_id = request.match_info.get("id")
        played = await self._leagues.played(league_id) if league_id else []
        job = Read(str(self._data_dir), league_id, played, kind, name, data, how)
        return await self._in_child(job)

    async def _in_child(self, job: Pair | Read) -> Outcome:
        async with self._one_child:
            return await in_child(job)


def _roomy(request: web.Request) -> web.Request:
    return request.clone(client_max_size=LARGEST_COMMAND)
