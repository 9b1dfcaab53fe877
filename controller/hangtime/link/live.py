"""The link as the running table has it: it is a host, a guest, or by itself."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING

from msgspec.structs import replace

from hangtime.config.loading import Config
from hangtime.core.api.codes import DIGITS, LIFE_MS, Codes
from hangtime.core.api.messages import GameState
from hangtime.core.base.forms import Refusal
from hangtime.core.link import clocks
from hangtime.journal.live import LiveJournal
from hangtime.leagues.live import LiveLeagues
from hangtime.link import joining, nearby, tasks, wire
from hangtime.link.joining import Hello, Joining, Leaving, Welcome
from hangtime.link.links import (
    FILE_NAME,
    Guest,
    Links,
    drop_hosted,
    id_of,
    new_links,
    other_release,
    read_links,
    release,
    write_links,
)
from hangtime.mqtt.address import new_password
from hangtime.mqtt.broker import is_password, password_hash
from hangtime.mqtt.service import MqttService
from hangtime.system import disk
from hangtime.system.events import is_set_within
from hangtime.system.problem import Problem
from hangtime.system.stored import DamagedFile
from hangtime.system.threads import in_thread, load_module

if TYPE_CHECKING:
    from hangtime.link.hosting import Hosting
    from hangtime.link.visiting import Visiting

FIRST_LEAGUES_S = 8
_OWN_BROKER = "A host needs the table's own broker, and this one uses another. Let another host."


class LiveLink:
    def __init__(
        self,
        table: wire.Table,
        config: Config,
        mqtt: MqttService,
        journal: LiveJournal,
        leagues: LiveLeagues,
    ) -> None:
        self._table = table
        self._config = config
        self._name = config.settings.table
        self._mqtt = mqtt
        self._leagues = leagues
        self._journal = journal
        self._hosting: Hosting | None = None
        self._visiting: Visiting | None = None
        self._links: Links | None = None
        self._codes = Codes(secrets.randbelow)
        self._invited_until_s = 0.0
        self._shown: tuple[GameState | None, bool] | None = None
        self._changing = asyncio.Lock()
        self._changed = asyncio.Event()

    @property
    def links(self) -> Links:
        if not self._links:
            raise Problem("The table has not read its list of linked tables yet. Try again.")
        return self._links

    def follow_game(self, game: GameState | None) -> None:
        """The state has changed. The wall shows only its game and a runaway."""
        if end := self._visiting or self._hosting:
            shown = clocks.timeless(game), self._table.state().has_run_away
            if self._shown != shown:
                self._shown = shown
                end.follow_game()

    def follow_journal(self) -> None:
        """A game or a league has changed."""
        if self._visiting:
            self._visiting.follow_journal()

    def follow_leagues(self) -> None:
        if self._hosting:
            self._hosting.follow_leagues()
        self.follow_journal()

    async def run(self) -> None:
        while not self._links:
            await self._load()
        while True:
            self._changed.clear()
            await tasks.until_one_ends(self._play_part(), self._until_changed())

    # The rest raise `Problem`

    async def hello(self) -> Hello:
        links, league = self.links, None
        with suppress(Problem):
            league = await self._leagues.newest()
        guests = tuple(guest.id for guest in links.guests)
        launch, port = self._table.state().launch, self._config.settings.mqtt_port
        return Hello(release(), links.id, launch, self._name, port, guests, league)

    async def nearby(self) -> list[nearby.Found]:
        found = await nearby.hosts(self._config.host)
        return [each for each in found if each.hello.launch != self._table.state().launch]

    async def invite(self) -> str:
        self._check_may_host()
        self._invited_until_s = asyncio.get_running_loop().time() + LIFE_MS / 1000
        await self._change(lambda links: links)  # so that its id is stored, and announced
        return self._codes.issue(self._table.state().now_ms)[:DIGITS]

    def invitation(self) -> tuple[str | None, int]:
        """The code that can be used now, and the milliseconds that it has left."""
        now_ms = self._table.state().now_ms
        code = self._codes.standing(now_ms)
        return (code.whole[:DIGITS], code.until_ms - now_ms) if code else (None, 0)

    async def admit(self, asked: Joining, address: str) -> Welcome:
        self._check_may_host()
        if asked.release != release():
            raise Problem(other_release(asked.release))
        guest_id, password = id_of(asked.key), new_password()
        if guest_id == self.links.id:
            raise Problem("A table can't be its own guest.")
        self.links.board_for(guest_id)  # which spares the code if there is no room
        try:
            self._codes.redeem(asked.code, None, address, self._table.state().now_ms)
        except Refusal:
            wrong = "That code is wrong, used or too old. Look again, or get a new one on the host."
            raise Problem(wrong) from None

        def with_guest(links: Links) -> Links:
            self._check_may_host()  # it may have joined another meanwhile
            guest = Guest(guest_id, asked.name, links.board_for(guest_id), password_hash(password))
            return replace(links, guests=(*links.without(guest_id).guests, guest))

        links = await self._change(with_guest)
        return Welcome(password, links.boards[guest_id], links.board)

    async def let_go(self, leaving: Leaving) -> None:
        def without_it(links: Links) -> Links:
            guest = next((each for each in links.guests if each.id == leaving.id), None)
            if not guest or not is_password(leaving.password, guest.password_hash):
                raise Problem("That table is no guest of this one.")
            return links.without(guest.id)

        await self._change(without_it)

    async def remove(self, board: int) -> None:
        await self._change(lambda links: links.without(links.guest_on(board).id))

    async def renumber(self, old: int, new: int) -> None:
        self._check_may_host()
        await self._change(lambda links: links.renumbered(old, new))

    async def join(self, url: str, code: str) -> None:
        """It returns once the host's games can be played, unless they are slow to come."""
        launch = self._table.state().launch
        await self._change(lambda links: joining.join(links, self._name, launch, url, code))
        if self._visiting:
            await is_set_within(self._visiting.has_leagues, FIRST_LEAGUES_S)

    async def leave(self) -> None:
        await self._change(joining.leave)

    def _check_may_host(self) -> None:
        if self.links.host:
            raise Problem(
                f"This table is a guest. Do that on its host, at {self.links.host.place.url}"
            )
        if self._config.settings.broker:
            raise Problem(_OWN_BROKER)

    async def _change(self, change: Callable[[Links], Links]) -> Links:
        """`change` may block. It is seen through even if whoever asked has gone."""

        async def see_through() -> Links:
            async with self._changing:
                links = await in_thread(change, self.links)
                await in_thread(write_links, self._config.data_dir, links)
                await self._take(links)
            self._table.set_fault("link_file", None)
            return links

        return await asyncio.shield(see_through())

    async def _take(self, links: Links) -> None:
        visiting = await self._visit(links) if links.host else None
        if links.guests and not self._hosting:
            self._hosting = await self._host()
        self._links, self._visiting = links, visiting
        board = links.board if links.host or links.guests else None
        self._leagues.use_board(board, links.boards if links.guests else {})
        self._changed.set()
        await self._mqtt.set_guests({each.id: each.password_hash for each in links.guests})

    async def _visit(self, links: Links) -> "Visiting":
        await load_module("hangtime.link.visiting")
        from hangtime.link.visiting import Visiting

        data_dir = self._config.data_dir
        return Visiting(self._table, self._name, data_dir, self._leagues, links, self._remember)

    async def _host(self) -> "Hosting":
        await load_module("hangtime.link.hosting")
        from hangtime.link.hosting import Hosting
        from hangtime.link.intake import Intake

        intake, data_dir = Intake(self._journal, self._leagues), self._config.data_dir
        return Hosting(self._table, self._name, data_dir, self._mqtt.inside, intake, self._leagues)

    async def _remember(self, links: Links) -> None:
        """What a guest has learned of its host, unless it has left that one meanwhile."""
        async with self._changing:
            if self.links.host and links.host and self.links.host.password == links.host.password:
                self._links = links
                self._leagues.use_board(links.board)
                await in_thread(write_links, self._config.data_dir, links)

    async def _load(self) -> None:
        data_dir = self._config.data_dir
        try:
            links = await in_thread(read_links, data_dir)
        except Problem as problem:
            self._table.set_fault("link_file", str(problem))
            if isinstance(problem, DamagedFile):
                with suppress(OSError):
                    await in_thread(disk.set_aside, data_dir / FILE_NAME)
                    return await self._take(new_links())
            return await asyncio.sleep(wire.SILENT_S)
        self._table.set_fault("link_file", None)
        return await self._take(links)

    async def _play_part(self) -> None:
        links, settings = self.links, self._config.settings
        if self._visiting:
            return await self._visiting.run()
        with suppress(OSError):  # one may have been on its way to the disk as the table left
            await in_thread(drop_hosted, self._config.data_dir)
        where = links.id, self._config.host, settings.http_port
        if links.guests and self._hosting:
            return await tasks.until_one_ends(self._hosting.run(links), nearby.announce(*where))
        self._table.follow_link(None)
        self._table.set_fault("link", None)
        if self._invited_until_s > asyncio.get_running_loop().time():
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._invited_until_s):
                    await nearby.announce(*where)
        return await self._until_changed()

    async def _until_changed(self) -> None:
        await self._changed.wait()
