"""What linked tables send each other, given to the code at the other end with no broker between."""

import asyncio
import gzip
from collections.abc import Callable
from contextlib import closing
from functools import cache
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest import mock

import msgspec
from msgspec.structs import replace

from hangtime.backups import restoring
from hangtime.core.api.messages import ClockState, State, Wall, WallBoard
from hangtime.core.game.match import Origin
from hangtime.core.league.ledger import Ledger
from hangtime.core.link.admitting import Unwelcome
from hangtime.core.link.messages import GuestNews, HostNews, can_be_shown
from hangtime.core.link.owing import owed
from hangtime.journal.copies import Copy, as_json
from hangtime.journal.games import Stored
from hangtime.journal.store import Store
from hangtime.leagues import store
from hangtime.link import hosted, joining
from hangtime.link.hosting import Hosting
from hangtime.link.intake import Intake
from hangtime.link.joining import Hello, Welcome
from hangtime.link.links import (
    Guest,
    Host,
    Links,
    Place,
    new_links,
    read_links,
    release,
    write_links,
)
from hangtime.link.visiting import Visiting
from hangtime.system.problem import Problem
from tests.backups.folders import Folder
from tests.rigs.clock_table import ClockTable
from tests.rigs.stored_games import STARTED
from tests.tools.fuzz.checks import check_message
from tests.tools.fuzz.mutations import spoil_bytes, spoil_json
from tests.tools.fuzz.samples import (
    backup_of,
    copy_of,
    for_meeting,
    league_in,
    sample,
    use_league,
    use_table,
)

_HOSTS_KEY = Links(key="2" * 32)
AS_GUEST = Links(
    key="1" * 32, board=2, host=Host(_HOSTS_KEY.id, "table1", 1, Place("127.0.0.1", 1), "5" * 32)
)
AS_HOST = Links(key=_HOSTS_KEY.key, guests=(Guest(AS_GUEST.id, "table1", 2, "x"),))


def guest_games(chance: Random, folder: Path) -> bool:
    """A refused one changes no game. With one that is taken, the host works and can be restored."""
    host = copy_of(sample(folder), "host")
    if chance.random() < 0.3:
        give_game(host, gzip.compress(sent_game(folder, 1)))
    before = host.launch()
    try:
        give_game(host, _spoil_packed(chance, sent_game(folder, 2)))
    except Unwelcome as refusal:
        check_message(str(refusal))
        assert host.launch() == before
        return False
    use_table(host)
    assert all(game in host.launch()[0] for game in before[0] if not game.match.origin)
    (path := folder / "backup.zip").write_bytes(backup_of(host))
    restoring.look(host.config, path, path.name)
    return True


def guest_news(chance: Random, folder: Path) -> bool:
    """The host's wall is as it was, or one that a page and the other guests can read."""
    table, state = _Table(), _state()
    host = Hosting(table, "table1", folder, None, None, None)
    news = msgspec.json.encode(GuestNews(release(), 5, "table1", state.game, 1))
    host._take_news(AS_HOST.guests[0], spoil_json(chance, news))
    wall = host._show(AS_HOST)
    table.check()
    msgspec.json.decode(msgspec.json.encode(HostNews(release(), (), {}, wall)), type=HostNews)
    return wall.boards[1].status == "up"


def host_news(chance: Random, folder: Path) -> bool:
    """The guest's wall can be shown and has its own game, and its link.json stays sound."""

    async def save(links: Links) -> None:
        write_links(folder, links)
        assert read_links(folder) == links

    table, state = _Table(), _state()
    guest = Visiting(table, "table1", folder, None, AS_GUEST, save)
    boards = tuple(WallBoard(number, "table1", "up", state.game) for number in (1, 2, 3))
    news = HostNews(release(), ("abcdef",), AS_HOST.boards, Wall(5, "launch", 1, boards))
    asyncio.run(guest._take_news(spoil_json(chance, msgspec.json.encode(news))))
    guest._show()
    table.check()
    games = {each.board: each.game for each in table.wall.boards}
    assert games[table.wall.board] == state.game
    return table.link.others[0].status == "up"


def host_leagues(chance: Random, folder: Path) -> bool:
    """A refused one leaves the guest's copy as it was. One that is taken can be played by."""
    sound = _league(folder)
    before = hosted.keep(guest := folder / "guest", sound, "http://host/", AS_GUEST.id)
    try:
        packed = _spoil_packed(chance, gzip.decompress(sound))
        league = hosted.keep(guest, packed, "http://host/", AS_GUEST.id)
    except Problem as problem:
        check_message(str(problem))
        assert before in hosted.read_all(guest)
        return False
    use_league(Ledger(league, before.hosted.played))
    msgspec.json.encode([each.listed() for each in owed(before.hosted.played, league.hosted, {})])
    hosted.keep_only(guest, ())
    return True


def host_answers(chance: Random, folder: Path) -> bool:
    """To a table that asks to join. It is told why not, or has a link.json that it can read."""
    hello = Hello(release(), AS_HOST.id, "launch", "table1", 1883, (), "Winter")
    answers = [(200, msgspec.json.encode(each)) for each in (hello, Welcome("5" * 32, 2, 1))]
    status, body = chance.choice((answers[at := chance.randrange(2)],) * 3 + (_REFUSAL,))
    answers[at] = status, spoil_json(chance, body)
    try:
        with mock.patch.object(joining, "_ask", side_effect=answers):
            links = joining.join(new_links(), "table1", "own", "127.0.0.1", "123456")
    except Problem as problem:
        check_message(f"{problem}.")  # the host's own words may be among it
        return False
    write_links(folder, links)
    assert read_links(folder) == links
    return True


_REFUSAL = 409, b'{"error": "That code is wrong."}'


class _Table:
    """Keeps what the link shows."""

    def state(self) -> State:
        return _state()

    def set_fault(self, _: str, message: str | None) -> None:
        if message:
            check_message(message)

    def follow_link(self, link: object) -> None:
        self.link = link

    def show_wall(self, wall: Wall) -> None:
        self.wall = wall

    def check(self) -> None:
        assert len(msgspec.json.encode([self.link, self.wall])) < 20_000
        assert all(can_be_shown(each.game) for each in self.wall.boards if each.game)


@cache
def _state() -> State:
    table = ClockTable("vefn")
    table.send("new_game", home="Saints", away="Colts", receives="away")
    state = table.core.state(table.now_ms)
    clock = ClockState(9000, 9000)
    return replace(state, game=replace(state.game, clock=clock))


@cache
def sent_game(folder: Path, revision: int) -> bytes:
    match = for_meeting(sample(folder).league.games()[0], "guests")
    return as_json(Copy(Stored(match, STARTED), 1, revision, False))


@cache
def _league(folder: Path) -> bytes:
    ledger = (host := copy_of(sample(folder), "host")).league.ledger()
    return hosted.pack(host.data_dir, ledger.league.id, ledger.played, Origin(AS_HOST.id, 1))


def _spoil_packed(chance: Random, data: bytes) -> bytes:
    if chance.random() < 0.1:
        return spoil_bytes(chance, gzip.compress(data))
    return gzip.compress(spoil_json(chance, data))


def give_game(host: Folder, packed: bytes) -> None:
    """The real intake, on that folder's journal and league. Raises `Unwelcome`."""

    def awaitable(job: Callable[..., object]) -> mock.AsyncMock:
        return mock.AsyncMock(side_effect=job)

    with closing(Store(host.data_dir, print)) as disk:
        journal = SimpleNamespace(
            game=awaitable(disk.read),
            revision=awaitable(disk.revision),
            write_linked=awaitable(disk.write_linked),
        )
        leagues = SimpleNamespace(
            stamps=awaitable(lambda: store.stamps(host.data_dir)),
            ledger=awaitable(lambda _: Ledger(league_in(host), disk.league_games())),
            follow_linked_game=lambda: None,
        )
        asyncio.run(Intake(journal, leagues).take(packed, Origin(AS_GUEST.id, 2)))
