"""Stored games against the real daemon, SQLite and Mosquitto."""

import json
import resource
import time

from tests.rigs.mishaps import HANGING_DISK
from tests.rigs.pins import REST_S
from tests.rigs.stored_games import at_random, scripted, store
from tests.rigs.waiting import until

TEAMS = {"home": "Saints", "away": "Colts", "receives": "away"}
RUN = {"kind": "run", "yards": 4, "end": "out_of_bounds"}


def save(live, action, **fields):
    reply = live.phone.send(action, **fields)
    assert reply.get("saved") is True, reply
    return live.http.state()["game"]


def get(live, path):
    return json.load(live.http.request(path))


def names(live, query=""):
    return [game["teams"]["home"] for game in get(live, f"/games{query}")]


def test_a_game_resumes_paused_with_its_book_its_undo_and_its_redo(live):
    live.come_up()
    save(live, "new_game", **TEAMS)
    save(live, "kickoff", ball_on=32)
    before = save(live, "play", **RUN)
    assert before["clock"]["ends_at_ms"]
    save(live, "play", **RUN)
    save(live, "undo")
    live.kill()

    state = live.come_up("--rules", "vefn").phone.messages["state"][0]
    assert state["game"] | {"clock": None} == before | {"clock": None}
    assert (state["rules"], state["game"]["clock"]["ends_at_ms"]) == ("mwefl", None)
    assert state["game"]["clock"]["remaining_ms"] <= before["clock"]["remaining_ms"]
    assert "resume" in [action["action"] for action in state["actions"]]
    spots = [save(live, action)["ball_on"] for action in ("redo", "undo", "undo")]
    assert (spots, live.pins.edges) == ([40, 36, 32], [])

    save(live, "close_game")
    live.process.terminate()
    assert live.process.wait() == 0
    assert [path.name for path in live.data_dir.glob("journal*")] == ["journal.db"]
    assert live.come_up().phone.state["game"] is None
    assert save(live, "open_game", game=before["id"])["ball_on"] == 32


def test_past_games_by_http_and_any_of_them_can_be_opened(live):
    over = at_random(1)
    store(live.data_dir, [over, *(scripted(game_id=f"g{n}", home=f"T{n}") for n in range(15))])
    live.come_up()

    def shelf():
        actions = live.phone.state["actions"]
        return [a["fields"][0]["options"] for a in actions if a["action"] == "open_game"]

    until(lambda: shelf() == [[f"g{n}" for n in range(14, 4, -1)]])
    assert names(live, "?limit=2") == ["T14", "T13"]
    assert names(live, "?before=g1") == ["T0", "Saints"]
    assert get(live, f"/games/{over.id}")["score"] == over.game.score
    for form in ("jsonl", "csv"):
        response = live.http.request(f"/games/{over.id}.{form}", headers={"Host": "any.name"})
        assert f"{over.id}.{form}" in response.headers["Content-Disposition"]
        printed = live.cli.run("games", over.id, f"--{form}", "--data-dir", live.data_dir).stdout
        assert response.read().decode().splitlines() == printed.splitlines()
    paths = ("/games/none", "/games/g1.pdf", "/games?before=none", "/games?limit=201")
    assert [live.http.request(path).status for path in paths] == [404, 404, 404, 400]

    # What follows an open_game does not overtake it.
    live.phone.publish({"action": "open_game", "game": "g0"})
    assert save(live, "kickoff", ball_on=40)["id"] == "g0"
    assert save(live, "open_game", game=over.id)["winner"] == over.game.winner
    assert save(live, "undo")["winner"] is None
    assert live.phone.send("open_game", game="none")["code"] == "bad_field"


def test_send_keeps_names_as_text_and_two_phones_record_a_play_once(live):
    live.come_up()

    def send(*words):
        assert json.loads(live.cli.run("send", *words, "--data-dir", live.data_dir).stdout)["saved"]
        return live.http.state()["game"]

    game = send("new_game", "home=1e3", "away=true", "receives=away")
    assert game["teams"] == {"home": "1e3", "away": "true"}
    save(live, "kickoff", ball_on=32)
    save(live, "play", kind="run", yards=1)
    assert send("roll", "dice=[3,4]")["last_play"]["dice"] == [[3, 4]]

    phones, rev = [live.phone, live.connect(**live.login())], live.http.state()["rev"]
    for number, phone in enumerate(phones):
        phone.publish({"action": "play", **RUN, "rev": rev, "id": number})
    replies = [phone.reply_to(number) for number, phone in enumerate(phones)]
    assert {(r.get("saved"), r.get("code")) for r in replies} == {(True, None), (None, "old_rev")}
    stored = live.cli.run("games", game["id"], "--json", "--data-dir", live.data_dir).stdout
    assert [drive["yards"] for drive in json.loads(stored)["drives"]] == [5]


def test_on_a_full_disk_play_goes_on_and_the_journal_catches_up(live):
    live.come_up()
    save(live, "new_game", **TEAMS)
    first = save(live, "kickoff", ball_on=32)["id"]
    full = (live.data_dir / "journal.db-wal").stat().st_size
    room = resource.prlimit(live.process.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(live.process.pid, resource.RLIMIT_FSIZE, (full, room[1]))

    # More games than the scorer's shelf holds.
    commands = [("undo", {}), ("kickoff", {"ball_on": 45})]
    commands += [("new_game", TEAMS | {"home": f"T{n}"}) for n in range(12)]
    replies = [live.phone.send(action, **fields) for action, fields in commands]
    assert {(reply["ok"], reply["saved"]) for reply in replies} == {(True, False)}
    assert "Make room" in live.http.faults()["journal"]
    until(lambda: any("not being saved" in said["text"] for said in live.phone.events("said")))
    everyone = [*(f"T{n}" for n in reversed(range(12))), "Saints"]
    assert names(live) == everyone

    resource.prlimit(live.process.pid, resource.RLIMIT_FSIZE, room)
    until(lambda: "journal" not in live.http.faults())
    live.kill()
    assert live.come_up().phone.state["game"]["teams"]["home"] == "T11"
    assert names(live) == everyone
    assert save(live, "open_game", game=first)["ball_on"] == 45


def test_a_hung_disk_holds_up_neither_play_nor_the_end_and_loses_nothing(live):
    store(live.data_dir, [scripted(("kickoff", {"ball_on": 32}))], on="g1")
    hang = live.folder / "hang"
    hang.touch()
    live.cli.patch_python(HANGING_DISK)
    live.start()
    assert "does not answer" in live.http.faults()["journal"]
    live.pins.press("home")  # it may be the Set of a game that has yet to come back
    until(lambda: live.phone.events("press_refused"))
    assert live.pins.edges == []
    assert live.phone.send("new_game", home="Early", away="Birds")["saved"] is False
    early = live.phone.state["game"]["id"]
    assert get(live, f"/games/{early}")["teams"]["home"] == "Early"

    hang.unlink()
    until(lambda: "journal" not in live.http.faults())
    assert (live.http.state()["game"]["id"], names(live)) == (early, ["Early", "Saints"])
    assert save(live, "open_game", game="g1")["ball_on"] == 32

    hang.touch()
    time.sleep(REST_S)
    live.phone.publish({"action": "play", **RUN, "id": "hung"})
    assert live.phone.send("start", seconds=20)["ok"]
    assert live.phone.reply_to("hung")["saved"] is False
    assert (
        live.http.request("/games").status == 503
    )  # by now the guard has needed 3 s of heartbeats
    assert live.pins.motor_on
    live.process.terminate()
    assert live.process.wait(10) == 0
    assert not live.pins.motor_on


def test_a_damaged_journal_is_set_aside_and_the_user_told(live):
    live.data_dir.mkdir()
    (live.data_dir / "journal.db").write_text("junk" * 5000)
    live.come_up()
    save(live, "new_game", **TEAMS)
    assert "journal-damaged-1.db" in live.http.faults()["journal_damaged"]
    assert "journal" not in live.http.faults()
    assert (live.data_dir / "journal-damaged-1.db").read_text() == "junk" * 5000


def test_an_emptied_journal_is_healed_at_launch_and_the_game_goes_on(live):
    live.come_up()
    save(live, "new_game", **TEAMS)
    over = save(live, "correct", **{"phase": "final", "score.home": 21})
    save(live, "new_game", **TEAMS | {"home": "Owls"})
    save(live, "correct", **{"score.away": 7})
    live.kill()
    (live.data_dir / "journal.db").write_bytes(b"")
    game = live.come_up().http.state()["game"]
    assert (game["teams"]["home"], game["score"]["away"]) == ("Owls", 7)
    assert get(live, f"/games/{over['id']}")["score"] == over["score"]
    assert "Games recovered: 2" in live.http.faults()["journal_damaged"]


def test_copies_that_cant_be_written_are_a_fault_until_they_can(live):
    live.data_dir.mkdir()
    (live.data_dir / "games").touch()
    save(live.come_up(), "new_game", **TEAMS)
    assert "games" in until(lambda: live.http.faults().get("journal_copy"))
    (live.data_dir / "games").unlink()
    until(lambda: "journal_copy" not in live.http.faults())
    assert len(list(live.data_dir.glob("games/*.gz"))) == 1
