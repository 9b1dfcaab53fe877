"""What the first release (17b657f) stored opens whole. Never change a file in `first`.

That release's daemon and command line wrote them all, and `printed` is what it made of them. It
played one league game and was stopped. Then it played another, began a third game, and was killed,
so those two are only in the log. The logins were made for this folder alone.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hangtime.journal.store import Store
from tests.journal.trials import settle
from tests.leagues.commissioner import Commissioner
from tests.rigs.waiting import until

FIRST = Path(__file__).with_name("first")


def printed(name):
    return json.loads((FIRST / "printed" / f"{name}.json").read_text())


GAMES = printed("games")
ON, SECOND, _ = (game["id"] for game in GAMES)


def has_all_of(now, then):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and has_all_of(now[key], value) for key, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(has_all_of, now, then))
    return now == then


def by_key(report):
    """The first release gave 0 for the yards of a return that nobody had entered."""
    stats = {stat["key"]: stat for stat in report["box"]["teams"]}
    stats["return_yards"] |= {team: stats["return_yards"][team] or 0 for team in report["teams"]}
    return report | {"box": report["box"] | {"teams": stats}}


def the_league_is_whole(data_dir):
    league = Commissioner(data_dir)
    return all(has_all_of(league.json(view), printed(view)) for view in ("standings", "schedule"))


@pytest.fixture
def data_dir(tmp_path):
    return shutil.copytree(FIRST / "data", tmp_path / "data")


def test_a_table_takes_up_its_settings_book_logins_games_and_league(live):
    shutil.copytree(FIRST, live.folder, dirs_exist_ok=True)
    owner = json.loads((live.data_dir / "credentials.json").read_text())["private_password"]
    assert the_league_is_whole(live.data_dir)  # before any table has touched it
    live.launch()
    until(live.http.state)
    phone = live.connect(**printed("login"))
    until(lambda: phone.status == "online")
    assert live.connect(username="coach", password=owner).send("ping")["ok"]

    assert has_all_of(json.load(live.http.request("/games")), GAMES)
    for game in GAMES:
        now, then = json.load(live.http.request(f"/games/{game['id']}")), printed(game["id"])
        assert has_all_of(by_key(now), by_key(then))
    assert (
        live.http.request(f"/games/{SECOND}.jsonl").readlines()[1:]
        == ((FIRST / "game.jsonl").read_bytes().splitlines(keepends=True)[1:])
    )
    assert the_league_is_whole(live.data_dir)
    assert (live.http.state()["game"]["id"], live.http.state()["game"]["ball_on"]) == (ON, 36)
    assert phone.send("redo")["saved"]
    assert live.http.state()["game"]["ball_on"] == 41

    assert phone.send("new_game", home="Owls", away="Rams", receives="away")["saved"]
    header = json.loads(
        live.http.request(f"/games/{live.http.state()['game']['id']}.jsonl").readline()
    )
    assert (header["rules"], header["book"]["game"]["downs"]) == ("house", 3)
    until(lambda: len(list(live.data_dir.glob("games/*.gz"))) == 4)
    assert live.http.faults().keys() <= {"words"}


def test_its_export_replays_and_is_imported(live):
    export = FIRST / "game.jsonl"
    replies = [
        json.loads(line) for line in live.cli.run("replay", export, "--json").stdout.splitlines()
    ]
    assert {reply["ok"] for reply in replies} == {True}
    assert replies[-1]["game"]["score"] == printed(SECOND)["score"]
    league = Commissioner(live.data_dir)
    league("new", "Spring", *printed(SECOND)["teams"].values())
    league("import", export)
    assert league.record(printed(SECOND)["teams"]["away"]) == (1, 0, 28)


def test_the_first_launch_gives_each_game_a_second_copy(data_dir):
    with closing(Store(data_dir, pytest.fail)) as journal:
        settle(journal)
        before = [journal.read(game["id"]) for game in GAMES]
    (data_dir / "journal.db").write_bytes(b"")
    with closing(Store(data_dir, print)) as journal:
        assert [journal.read(game["id"]) for game in GAMES] == before
        assert journal.game_on() == before[0]


def change(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def test_a_bad_bit_in_the_shared_book_from_before_the_upgrade_loses_nothing(data_dir):
    with closing(sqlite3.connect(data_dir / "journal.db")) as link:
        link.execute("PRAGMA wal_checkpoint")
    with closing(Store(shutil.copytree(data_dir, data_dir.with_name("sound")), print)) as journal:
        before = [journal.read(game["id"]) for game in GAMES]
    change(data_dir / "journal.db", b'"downs":4', b'"downs":5')
    notices = []
    with closing(Store(data_dir, notices.append)) as journal:
        assert [journal.read(game["id"]) for game in GAMES] == before
    assert ["None is lost" in notice for notice in notices] == [True]
