"""A guest's side of the link: it finds its host, keeps the host's leagues, and sends its games."""

import asyncio
import ipaddress
import zlib
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

import aiomqtt
import msgspec
from msgspec.structs import replace

from hangtime.core.api.messages import LinkState, LinkStatus, OtherTable, Wall, WallBoard
from hangtime.core.base.validation import BAD_JSON
from hangtime.core.link import clocks
from hangtime.core.link.admitting import TOO_LARGE
from hangtime.core.link.messages import (
    MOST_BOARDS,
    GuestNews,
    HostNews,
    Receipt,
    can_be_shown,
    read_news,
)
from hangtime.leagues.live import LiveLeagues
from hangtime.link import hosted, tasks, wire
from hangtime.link.links import Links, other_release, release
from hangtime.link.nearby import find_host
from hangtime.link.unsent import Unsent
from hangtime.mqtt import link_topics
from hangtime.mqtt.address import Address
from hangtime.system.problem import Problem
from hangtime.system.threads import in_thread

RECEIPT_S = 5
AGAIN_S = 2  # for a league that could not be stored
BYTES_PER_SECOND = 200_000  # the host's floodgate would shed more
MOST_LISTED = 10
REMOVED = (
    "The host has removed this table, so its games no longer reach the league. "
    "Join again with a new code, or leave."
)


class Visiting:
    """It lasts for as long as the table is the guest of one host."""

    def __init__(
        self,
        table: wire.Table,
        name: str,
        data_dir: Path,
        leagues: LiveLeagues,
        links: Links,
        save: Callable[[Links], Awaitable[None]],
    ) -> None:
        assert links.host
        self.has_leagues = asyncio.Event()  # all that the host has
        self._table = table
        self._name = name
        self._data_dir = data_dir
        self._id, self._links, self._host = links.id, links, links.host
        self._save = save
        self._unsent = Unsent(data_dir, leagues)
        self._status: LinkStatus = "lost"
        self._trouble: str | None = None
        self._boards: tuple[WallBoard, ...] = ()
        self._league_ids: tuple[str, ...] | None = None
        self._arrived: dict[str, bytes] = {}  # leagues that are yet to be stored, by topic
        self._kept: set[str] = set()
        self._leagues_are_due = asyncio.Event()
        self._news_is_due = asyncio.Event()
        self._wall_is_due = asyncio.Event()
        self._looked = asyncio.Event()

    def follow_game(self) -> None:
        self._news_is_due.set()
        self._wall_is_due.set()

    def follow_journal(self) -> None:
        self._unsent.is_due.set()

    async def run(self) -> None:
        self._show()
        with suppress(Problem):
            for league in await in_thread(hosted.read_all, self._data_dir):
                self._unsent.follow(league)
        await tasks.until_one_ends(
            tasks.again_and_again(self._visit), self._keep_looking(), self._keep_showing()
        )

    # With or without the host

    async def _keep_looking(self) -> None:
        while True:
            before = len(self._unsent.missed)
            await self._unsent.look()
            self._looked.set()
            self._wall_is_due.set()
            if before != len(self._unsent.missed):
                self._news_is_due.set()
            await asyncio.sleep(wire.GATHER_S)
            await tasks.until_due(self._unsent.is_due, RECEIPT_S)

    async def _keep_showing(self) -> None:
        while True:
            self._show()
            await asyncio.sleep(wire.GATHER_S / 2)
            await tasks.until_due(self._wall_is_due, wire.BEAT_S)

    def _show(self) -> None:
        state, host, board = self._table.state(), self._host, self._links.board
        boards = {host.board: WallBoard(host.board, host.name, "lost", None)}
        for each in self._boards:
            boards[each.board] = each if self._status == "up" else replace(each, status="lost")
        if self._status != "up":
            boards[host.board] = replace(boards[host.board], status=self._status)
        boards[board] = WallBoard(board, self._name, "up", state.game, state.has_run_away)
        wall = Wall(state.now_ms, state.launch, board, tuple(boards[n] for n in sorted(boards)))
        self._table.show_wall(wall)
        missed = self._unsent.missed
        others = (OtherTable(host.board, host.name, self._status, 0, host.id),)
        listed = tuple(each.listed() for each in missed[-MOST_LISTED:])
        self._table.follow_link(LinkState(board, host.place.url, others, len(missed), listed))
        self._table.set_fault("link", self._trouble)

    def _set(self, status: LinkStatus, trouble: str | None = None) -> None:
        self._status, self._trouble = status, trouble
        self._wall_is_due.set()

    # One connection

    async def _visit(self) -> None:
        if not (found := await find_host(self._host, _looking_from(self._host.place.host))):
            return self._set("lost")
        place, hello = found
        await self._remember(self._links.board, place=place, name=hello.name)
        if self._id not in hello.guests:
            return self._set("removed", REMOVED)
        address = Address(
            table=hello.name,
            host=place.host,
            port=hello.mqtt_port,
            username=link_topics.username(self._id),
            password=self._host.password,
        )
        try:
            async with wire.connected(address) as client:
                await self._exchange(client)
        finally:
            self._set("lost")
        return None

    async def _exchange(self, client: aiomqtt.Client) -> None:
        self._league_ids, self._arrived, self._kept = None, {}, set()
        self._unsent.start_over()
        receipts = asyncio.Queue[bytes]()
        topics = link_topics.HOST_NEWS, link_topics.league("+"), link_topics.receipt(self._id)
        await client.subscribe([(topic, 1) for topic in topics])
        await tasks.until_one_ends(
            self._read(client, receipts),
            self._beat(client),
            self._keep_leagues(),
            self._send_games(client, receipts),
        )

    async def _beat(self, client: aiomqtt.Client) -> None:
        while True:
            state, unsent = self._table.state(), len(self._unsent.missed)
            about = unsent, self._links.restores, state.has_run_away
            news = GuestNews(release(), state.now_ms, self._name, state.game, *about)
            await client.publish(link_topics.news(self._id), msgspec.json.encode(news))
            await asyncio.sleep(wire.GATHER_S / 2)
            await tasks.until_due(self._news_is_due, wire.BEAT_S)

    async def _read(self, client: aiomqtt.Client, receipts: asyncio.Queue[bytes]) -> None:
        while True:
            async with asyncio.timeout(wire.SILENT_S):
                message = await anext(client.messages)
            if message.topic.value == link_topics.HOST_NEWS:
                await self._take_news(message.payload)
            elif message.topic.value == link_topics.receipt(self._id):
                receipts.put_nowait(message.payload)
            elif message.payload:
                self._arrived[message.topic.value] = message.payload
                self._leagues_are_due.set()

    async def _take_news(self, payload: bytes) -> None:
        if not (news := read_news(payload, HostNews, release())):
            return None
        if not isinstance(news, HostNews):
            why = other_release(news.release)
            return self._set("other_release", f"This table is not linked. {why}")
        behind_ms = self._table.state().now_ms - news.wall.now_ms
        boards = (replace(b, game=clocks.moved(b.game, behind_ms)) for b in news.wall.boards)
        self._boards = tuple(
            each
            for each in boards
            if 1 <= each.board <= MOST_BOARDS and (not each.game or can_be_shown(each.game))
        )
        if self._status != "up" or news.leagues != self._league_ids:
            self._league_ids, self._trouble = news.leagues, None
            self._leagues_are_due.set()
        self._set("up", self._trouble)
        board = news.boards.get(self._id, self._links.board)
        return await self._remember(board, board=news.boards.get(self._host.id, self._host.board))

    async def _remember(self, own_board: int, **about_the_host: object) -> None:
        host = replace(self._host, **about_the_host)
        if (links := replace(self._links, board=own_board, host=host)) != self._links:
            self._links, self._host = links, host
            with suppress(Problem):  # it would only have to learn them again
                await self._save(links)

    async def _keep_leagues(self) -> None:
        while True:
            await tasks.until_due(self._leagues_are_due, AGAIN_S if self._arrived else None)
            if self._status != "up" or (league_ids := self._league_ids) is None:
                continue
            await in_thread(hosted.keep_only, self._data_dir, league_ids)
            self._unsent.keep_only(league_ids)
            for league_id in league_ids:
                if packed := self._arrived.pop(link_topics.league(league_id), None):
                    await self._keep_league(league_id, packed)
            if self._kept >= {*league_ids}:
                self.has_leagues.set()

    async def _keep_league(self, league_id: str, packed: bytes) -> None:
        try:
            url = self._host.place.url
            self._unsent.follow(await in_thread(hosted.keep, self._data_dir, packed, url, self._id))
            self._kept.add(league_id)
            self._trouble = None
        except Problem as problem:
            self._trouble = str(problem)
            self._arrived.setdefault(link_topics.league(league_id), packed)

    @property
    def _is_heard(self) -> bool:
        """A host that has just started speaks a moment before it listens."""
        own = (each for each in self._boards if each.board == self._links.board)
        return self._status == "up" and any(each.status == "up" for each in own)

    async def _send_games(self, client: aiomqtt.Client, receipts: asyncio.Queue[bytes]) -> None:
        while True:
            if not self._is_heard or not (due := await self._unsent.next_game()):
                await tasks.until_due(self._looked, wire.BEAT_S / 4)
                continue
            game, packed = due
            if len(packed) > wire.LARGEST_GAME:
                self._unsent.answer(game, TOO_LARGE)
                continue
            await client.publish(link_topics.game(self._id), packed)
            with suppress(TimeoutError, *BAD_JSON):
                async with asyncio.timeout(RECEIPT_S):
                    self._unsent.answer(game, await _refusal_of(packed, receipts))
            self._wall_is_due.set()
            await asyncio.sleep(len(packed) / BYTES_PER_SECOND)


async def _refusal_of(packed: bytes, receipts: asyncio.Queue[bytes]) -> str | None:
    while True:
        receipt = msgspec.json.decode(await receipts.get(), type=Receipt)
        if receipt.checksum == zlib.crc32(packed):
            return receipt.refusal


def _looking_from(hosts_address: str) -> str:
    """A host on this computer is not looked for on the network."""
    with suppress(ValueError):
        return "127.0.0.1" if ipaddress.ip_address(hosts_address).is_loopback else "0.0.0.0"
    return "127.0.0.1" if hosts_address == "localhost" else "0.0.0.0"
