"""What a guest stores, and what a backup has of linked tables."""

import gzip
import io
import json
import zipfile

import msgspec
import pytest

from hangtime.backups import making
from hangtime.config.loading import load_config
from hangtime.core.game.match import Origin
from hangtime.link import hosted
from hangtime.link.links import Guest, Host, Links, Place, new_links, read_links, write_links
from hangtime.system.problem import Problem
from hangtime.system.stored import DamagedFile
from tests.leagues.commissioner import FOUR, Commissioner
from tests.rigs.waiting import until

URL = "http://192.168.1.20:8620/"
AS_A_GUEST = Links(
    key="1" * 32, board=2, host=Host("a" * 12, "table1", 1, Place("127.0.0.1", 1), "5" * 32)
)


@pytest.fixture
def host(tmp_path):
    cli = Commissioner(tmp_path / "host")
    cli("new", "Winter", *FOUR, "--rules", "vefn")
    return cli


def packed(host):
    ledger = host.ledger()
    return hosted.pack(host.data_dir, ledger.league.id, ledger.played, Origin("a" * 12, 1))


def test_the_hosts_league_hides_an_old_copy_until_the_guest_leaves(host, tmp_path):
    guest = Commissioner(tmp_path / "guest")
    guest.data_dir.mkdir()
    (path,) = host.data_dir.glob("league-*")
    (guest.data_dir / path.name).write_bytes(path.read_bytes())  # as from the host's backup
    guest("add", "Rams")
    host.on_table(game := host.games()[0], (7, 0))
    hosted.keep(guest.data_dir, packed(host), URL, "b" * 12)
    assert (guest.record(game["home"]), len(guest.json("standings"))) == ((1, 0, 7), 4)
    assert URL in guest.refused("delete", "Winter")
    write_links(guest.data_dir, new_links())
    assert (guest.record(game["home"]), len(guest.json("standings"))) == ((0, 0, 0), 5)


def test_a_league_with_a_rule_that_this_release_lacks_is_not_played_by(host, tmp_path):
    kept = hosted.keep(tmp_path, sound := packed(host), URL, "b" * 12)
    assert kept.changes == ()
    newer = gzip.decompress(sound).replace(b'"plan":', b'"handicap":3,"plan":')
    elsewhere = gzip.decompress(sound).replace(kept.id.encode(), b"../../x")
    for bad in (gzip.compress(newer), gzip.compress(elsewhere), sound[:-30], b"junk"):
        with pytest.raises(Problem, match="same release"):
            hosted.keep(tmp_path, bad, URL, "b" * 12)
    assert hosted.read_all(tmp_path) == [kept]


def test_a_guests_backup_has_no_login_and_no_league_of_its_hosts(host, tmp_path):
    write_links(folder := tmp_path / "guest", AS_A_GUEST)
    hosted.keep(folder, packed(host), URL, AS_A_GUEST.id)
    (config := tmp_path / "table.toml").write_text("")
    making.write(load_config(config, data_dir=folder), out := io.BytesIO())
    assert zipfile.ZipFile(out).namelist() == ["manifest.json"]
    assert (folder / "link.json").stat().st_mode & 0o077 == 0
    assert read_links(folder) == AS_A_GUEST


@pytest.mark.parametrize("change", [{"key": None}, {"board": 2}], ids=["no key", "a number twice"])
def test_a_list_that_would_confuse_the_tables_is_damaged(tmp_path, change):
    as_host = Links(key="1" * 32, guests=(Guest("b" * 12, "table1", 2, "x"),))
    tree = msgspec.to_builtins(as_host) | change
    (tmp_path / "link.json").write_text(json.dumps({k: v for k, v in tree.items() if v}))
    with pytest.raises(DamagedFile):
        read_links(tmp_path)


def test_a_damaged_list_of_tables_is_set_aside_and_stops_no_play(live):
    live.data_dir.mkdir()
    (live.data_dir / "link.json").write_text('{"format": 1, "key"')
    live.come_up()
    assert "Link the tables again" in until(lambda: live.http.faults().get("link_file"))
    assert live.phone.send("new_game", home="Rams", away="Lions")["saved"]
    until(lambda: live.as_owner("/console/link/invitation", "POST")[0] == 200)
    assert "link_file" not in live.http.faults()
    assert (live.data_dir / "link.json.damaged-1").read_text() == '{"format": 1, "key"'
