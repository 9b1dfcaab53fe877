"""The leagues as a running table has them, with a real journal and no daemon."""

import asyncio
import itertools
import json

import pytest
from msgspec.structs import replace

from hangtime.core.actions.command import Command
from hangtime.core.actions.registry import LeagueGame
from hangtime.core.game.match import Origin, with_origin
from hangtime.journal.games import Stored
from hangtime.leagues import live
from hangtime.leagues.live import LiveLeagues
from hangtime.link.links import Guest, Links, write_links
from tests.journal.test_live_journal import Daemon
from tests.leagues.commissioner import final
from tests.rigs.background import running
from tests.rigs.stored_games import STARTED
from tests.rigs.waiting import eventually


class LeagueDaemon(Daemon):
    def __init__(self, data_dir):
        super().__init__(data_dir)
        self.offers = []
        self.leagues = LiveLeagues(data_dir, self.journal, self)

    def follow_leagues(self, news):
        self.news = news
        self.offers.append({fixture.value: fixture for fixture in news.fixtures})


@pytest.fixture
async def daemon(league):
    daemon = LeagueDaemon(league.data_dir)
    async with running(daemon.journal.run()), running(daemon.leagues.run()):
        await eventually(lambda: daemon.offers)
        yield daemon


def play(daemon, fixture, score):
    played = final(fixture.home, fixture.away, score)
    daemon.save(1, played := replace(played, fixture=fixture.value))
    daemon.leagues.follow_games(played, for_league=True)
    return played


async def test_a_game_that_is_under_way_comes_with_its_fixture(daemon):
    fixture, *_ = daemon.offers[0].values()
    assert fixture.game is None
    played = play(daemon, fixture, score=None)
    await eventually(lambda: daemon.offers[-1][fixture.value].game == played)
    command = Command(kind=LeagueGame, fields={"fixture": fixture.value})
    assert (await daemon.leagues.fetch(command)).game == played


async def test_a_final_game_leaves_the_offers_and_the_kept_page_is_built_again(daemon):
    async def wins():
        page = json.loads(await daemon.leagues.page(fixture.value[:6], "overview"))
        return sum(row["w"] for row in page["standings"])

    fixture, *_ = daemon.offers[0].values()
    assert await wins() == 0
    play(daemon, fixture, score=(7, 3))
    assert await wins() == 1
    await eventually(lambda: fixture.value not in daemon.offers[-1])


async def test_a_shutdown_that_comes_as_a_reading_ends_is_not_lost():
    reading = asyncio.get_running_loop().create_future()
    waiting = asyncio.create_task(live._in_time(reading))
    await asyncio.sleep(0)
    reading.set_result(None)
    waiting.cancel()
    await asyncio.wait([waiting])
    assert waiting.cancelled()


async def test_pages_are_told_of_a_change_to_a_final_game_that_leaves_its_score(daemon):
    fixture, *_ = daemon.offers[0].values()
    play(daemon, fixture, score=(7, 3))
    await eventually(lambda: fixture.value not in daemon.offers[-1])
    before = daemon.news.revision
    play(daemon, fixture, score=(7, 3))
    await eventually(lambda: daemon.news.revision > before)


async def test_a_guests_game_is_offered_only_when_no_other_is_left(daemon):
    async def begin(fixture):
        begun = final(fixture.home, fixture.away, None, f"g{next(numbers)}")
        begun = with_origin(replace(begun, fixture=fixture.value), Origin("a" * 12, 2))
        await daemon.journal.write_linked(Stored(begun, STARTED), 1)
        daemon.leagues.follow_linked_game()

    numbers = itertools.count()
    *others, last = daemon.offers[0].values()
    for fixture in others:
        await begin(fixture)
    await eventually(lambda: list(daemon.offers[-1].values()) == [last])
    await begin(last)
    label = f"Begun on another board: {last.away} at {last.home}"
    await eventually(lambda: label in (each.label for each in daemon.offers[-1].values()))


async def test_a_guests_game_is_shown_on_the_board_that_the_guest_is_now(daemon, league):
    async def shown():
        page = json.loads(await daemon.leagues.page(fixture.value[:6], "overview"))
        return page["schedule"][0]["games"][0]["played_on"]

    fixture, *_ = daemon.offers[0].values()
    begun = replace(final(fixture.home, fixture.away, None), fixture=fixture.value)
    await daemon.journal.write_linked(Stored(with_origin(begun, Origin("a" * 12, 2)), STARTED), 1)
    daemon.leagues.follow_linked_game()
    assert await shown() == 2
    links = Links(key="1" * 32, guests=(Guest("a" * 12, "table2", 5, "hash"),))
    daemon.leagues.use_board(links.board, links.boards)
    write_links(league.data_dir, links)
    assert await shown() == 5
    await eventually(lambda: league.games()[0]["played_on"] == 5)
