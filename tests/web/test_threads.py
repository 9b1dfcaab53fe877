"""The loop that beats for the guard waits while a thread starts, so a burst gets one at a time."""

import asyncio
from types import SimpleNamespace as Stub
from unittest.mock import AsyncMock

import pytest
from aiohttp.test_utils import make_mocked_request

from hangtime.core.settings import Settings
from hangtime.web import roles, routes, statistics


def asking_for_a_picture_or_schema():
    made = routes.Routes(Settings(), AsyncMock(), None, None)
    request = make_mocked_request("GET", "/", match_info={"name": "state"})
    return lambda: asyncio.gather(made._qr(request), made._schema(request))


def showing_a_login():
    phone = Stub(username="phone", role="coach", password_hash="")
    made = roles.Roles(Stub(knows_phones=True, phones=[phone]))
    return lambda: made.phone_of({"phone": "password"})


def asking_for_statistics_unpacked():
    pages = AsyncMock(return_value=Stub(places={"": 0}, bodies=[b""]))
    made = statistics.StatisticsRoutes(Stub(pages=pages))
    return lambda: made._leaders(make_mocked_request("GET", "/", match_info={"id": "league"}))


@pytest.mark.parametrize(
    ("module", "asking", "result"),
    [
        (routes, asking_for_a_picture_or_schema, Stub(get=lambda _: b"{}")),
        (roles, showing_a_login, True),
        (statistics, asking_for_statistics_unpacked, b"{}"),
    ],
)
async def test_a_burst_of_requests_has_one_thread_at_a_time(monkeypatch, module, asking, result):
    running, counts = [], []

    async def in_thread(job, *args):
        running.append(job)
        counts.append(len(running))
        await asyncio.sleep(0)
        running.pop()
        return b"" if job is routes.qr.as_svg else result

    monkeypatch.setattr(module, "in_thread", in_thread)
    ask = asking()
    await asyncio.gather(*(ask() for _ in range(20)))
    assert set(counts) == {1}
