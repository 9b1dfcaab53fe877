"""A guest that the test plays by hand, against a real host."""

import gzip
import json
import zlib
from contextlib import suppress

import paho.mqtt.client as paho
import pytest
from msgspec.structs import replace

from hangtime.core.game.match import InLeague, in_league
from hangtime.core.link import admitting
from hangtime.journal.copies import Copy, as_json
from hangtime.journal.games import Stored
from hangtime.link import joining
from hangtime.link.links import Place, new_links, release
from hangtime.mqtt import link_topics
from hangtime.system.problem import Problem
from tests.leagues.commissioner import final
from tests.rigs.linked_tables import games_on, invite, play, scores_on, status_of, tables, url_of
from tests.rigs.stored_games import STARTED
from tests.rigs.waiting import until


class HandGuest:
    def __init__(self, host):
        self.links = joining.join(new_links(), "table1", "", url_of(host), invite(host))
        self.id, self.heard, self.is_connected = self.links.id, [], False
        self.client = client = paho.Client(paho.CallbackAPIVersion.VERSION2)
        client.username_pw_set(link_topics.username(self.id), self.links.host.password)
        client.reconnect_delay_set(0.1, 0.1)
        client.on_connect = lambda *_: client.subscribe("#")
        client.on_subscribe = lambda *_: setattr(self, "is_connected", True)
        client.on_disconnect = lambda *_: setattr(self, "is_connected", False)
        client.on_message = lambda _, __, message: self.heard.append(message)
        client.connect_async("127.0.0.1", host.mqtt_port)
        client.loop_start()
        until(lambda: self.is_connected)

    def refusal_of(self, packed):
        """As a guest does, it sends it again until there is a receipt."""

        def receipts():
            self.client.publish(link_topics.game(self.id), packed)
            ours = (m for m in self.heard if m.topic == link_topics.receipt(self.id))
            given = (json.loads(message.payload) for message in ours)
            return [each for each in given if each["checksum"] == zlib.crc32(packed)]

        return until(receipts, poll_s=0.2)[0]["refusal"]

    def tell(self, **news):
        usual = {"release": release(), "now_ms": 1, "name": "table1", "game": None, "unsent": 0}
        return self.client.publish(link_topics.news(self.id), json.dumps(usual | news))


@pytest.fixture(scope="module")
def host():
    with tables(1) as (only,):
        yield only


@pytest.fixture
def guests(host):
    made = []
    yield lambda: made.append(HandGuest(host)) or made[-1]
    for guest in made:
        guest.client.disconnect()
        with suppress(AttributeError):  # paho forgets a thread that ends just as it is stopped
            guest.client.loop_stop()
        joining.leave(guest.links)


def packed(game, score, game_id, revision=1, fixture=None):
    match = replace(final(game["home"], game["away"], score), id=game_id)
    match = in_league(match, InLeague("Winter", fixture or game["fixture"], {}))
    return gzip.compress(as_json(Copy(Stored(match, STARTED), 1, revision, False)), mtime=0)


def test_junk_a_huge_game_anothers_game_and_an_unknown_meeting_are_refused(host, guests):
    first, second, *_ = games_on(host)
    guest, other, own = guests(), guests(), play(host, first, (3, 0))
    sound = packed(second, (7, 0), "others")
    assert other.refusal_of(sound) is None
    league = first["fixture"][:6]
    refused = {
        b"junk": admitting.UNSOUND,
        sound[:-20]: admitting.UNSOUND,
        gzip.compress(b"[" * 100_000): admitting.UNSOUND,
        gzip.compress(b'{"format": 2}'): admitting.UNSOUND,
        gzip.compress(bytes(100_000_000), 1)[:300_000]: admitting.TOO_LARGE,
        gzip.compress(b"[" + b"[]," * 600_000): admitting.TOO_LARGE,
        packed(first, (0, 9), own, 99): admitting.ANOTHERS,
        packed(second, (0, 9), "others", 99): admitting.ANOTHERS,
        packed(first, (0, 9), "g1", fixture="000000_1t1v2"): admitting.NO_LEAGUE,
        packed(first, (0, 9), "g2", fixture=f"{league}_99t1v2"): "The league has no such game",
    }
    for payload, why in refused.items():
        assert guest.refusal_of(payload).startswith(why)
    until(lambda: scores_on(host) == {1: (3, 0), 2: (7, 0)})
    assert {game["id"] for game in json.load(host.http.request("/games"))} == {own, "others"}
    assert host.phone.send("new_game", home="Rams", away="Lions")["saved"]


def test_a_guest_is_dropped_by_an_owner_and_not_by_another_guest(host, guests):
    guest, other = guests(), guests()
    for_another = json.dumps({"id": other.id, "password": guest.links.host.password})
    assert host.http.request("/link/leave", "POST", for_another).status == 409
    assert host.as_owner(f"/console/link/boards/{guest.links.board}", "DELETE")[0] == 200
    until(lambda: not guest.is_connected)
    assert other.refusal_of(b"it is still heard") == admitting.UNSOUND


def test_junk_news_is_passed_over_and_another_release_is_named(host, guests):
    guest = guests()
    until(lambda: guest.tell(name="<b>Kitchen</b>") and status_of(host) == "up", poll_s=0.1)
    for junk in ({"name": "x" * 9000}, {"game": {"teams": {}}}, {"unsent": -1}, {"name": "a\nb"}):
        guest.tell(**junk)
    guest.client.publish(link_topics.news(guest.id), b"\xff" + b"[" * 5000)
    assert guest.refusal_of(b"all of that has been read")
    assert host.http.state()["link"]["others"][0]["name"] == "<b>Kitchen</b>"
    newer = {"release": "9.0 (link 9)", "game": 17}
    fault = until(lambda: guest.tell(**newer) and host.http.faults().get("link"), poll_s=0.1)
    assert "Hangtime 9.0 (link 9), and this one has" in fault


def test_a_game_that_would_break_the_hosts_wall_is_passed_over(host, guests):
    assert host.phone.send("new_game", home="Rams", away="Lions")["saved"]
    guest, game = guests(), host.http.state()["game"]
    until(lambda: guest.tell(game=game) and status_of(host) == "up", poll_s=0.1)
    clock = {"remaining_ms": 0, "ends_at_ms": 10**4300 - 1}
    for junk in ({"timeouts": {"home": 2**32, "away": 0}}, {"clock": clock}):
        guest.tell(name="Junk", game=game | junk)
        assert guest.refusal_of(f"{junk.keys()} has been read".encode())
        assert host.http.state()["link"]["others"][0]["name"] == "table1"


def test_a_code_works_once_and_only_for_a_table(host, guests):
    def join(code, **changes):
        return joining.join(replace(new_links(), **changes), "table1", "", url_of(host), code)

    code = invite(host)
    assert host.http.request("/pair", "POST", json.dumps({"code": code})).status == 403
    for_a_phone = host.as_owner("/console/phones", "POST", {})[1]["code"]
    for wrong in (for_a_phone, "", "x" * 500):
        with pytest.raises(Problem, match="code is wrong"):
            join(wrong)
    links = join(f" {code[:3]} {code[3:]}")
    with pytest.raises(Problem, match="code is wrong"):
        join(code)
    joining.leave(links)
    until(lambda: host.http.state()["link"] is None)
    own = host.as_owner("/console/link/host", "PUT", {"url": url_of(host), "code": invite(host)})
    assert own == (409, {"error": "That is this table's own address. Give the host's."})


def test_a_table_of_another_release_is_told_so_before_its_code_is_spent(host, monkeypatch):
    monkeypatch.setattr(joining, "release", lambda: "0.0.1 (link 0)")
    with pytest.raises(Problem, match="Install the same release on both"):
        joining.join(new_links(), "table1", "", url_of(host), invite(host))


@pytest.mark.parametrize(
    ("typed", "place"),
    [
        (" 192.168.1.20 ", Place("192.168.1.20", 8620)),
        ("HTTP://Table.local:80/hall#pair=1", Place("table.local", 80)),
        ("[fe80::1]:8000", Place("fe80::1", 8000)),
        *((bad, None) for bad in ("", "https://table", "a:b", "a:0", "a b", "a..b", "file:///x")),
    ],
)
def test_a_hosts_address_as_people_type_it(typed, place):
    if place:
        assert joining.place_of(typed) == place
    else:
        with pytest.raises(Problem, match="is not a table's address"):
            joining.place_of(typed)
