"""Backing up and restoring while the real table runs."""

import json
import os
import socket
import subprocess
from contextlib import suppress
from pathlib import Path

from hangtime.backups.live import LiveBackups
from hangtime.backups.making import survey
from hangtime.config.chosen import choose, read_chosen
from hangtime.config.loading import load_config
from tests.backups.folders import SHORT_GAME, Folder, hurry_children, unzipped
from tests.rigs.manual import examples
from tests.rigs.waiting import until

BACKUPS = "/console/backups"
# A child waits for a file `go`, so that a test can look at it.
HOLD_CHILDREN = """import os, sys, time
while "hangtime.backups.child" in sys.orig_argv and not os.path.exists("go"): time.sleep(0.01)"""


def hangtime(live, *words):
    return live.cli.run(*words, "--data-dir", live.data_dir)


def key(live):
    saved = json.loads((live.data_dir / "credentials.json").read_text())
    return {"Authorization": f"Bearer {saved['owner_key']}"}


def test_a_backup_is_made_during_a_run_by_a_child_at_the_lowest_priority(live, other):
    Folder(live.folder).fill()
    live.cli.patch_python(HOLD_CHILDREN)
    live.start(config='switch_mode = "hold"\n')
    assert live.phone.send("play", kind="run", yards=4, end="out_of_bounds")["saved"]
    assert live.phone.send("start", seconds=30)["ok"]
    command = live.cli.command("backup", live.folder / "a.zip", "--data-dir", live.data_dir)
    with subprocess.Popen(command, env=live.cli.env, stdout=subprocess.PIPE) as asking:
        try:
            child = until(lambda: live.process.child("backups.child"), poll_s=0.05)
            until(lambda: "python" in Path(f"/proc/{child}/comm").read_text())
            assert os.getpriority(os.PRIO_PROCESS, child) == 19
            assert subprocess.check_output(["ionice", "-p", str(child)]) == b"idle\n"
            with suppress(PermissionError):  # beside other tests it could outlast the run
                os.setpriority(os.PRIO_PROCESS, child, 0)
        finally:
            (live.folder / "go").touch()
        assert b"Games: 3" in asking.stdout.read()
    assert live.pins.edges
    assert all(length > 29.9 for length in live.pins.runs_s)
    secrets = [live.login()["password"], key(live)["Authorization"].split()[1]]
    everything = b"".join(unzipped(live.folder / "a.zip").values())
    assert not [each for each in secrets if each.encode() in everything]
    other.restore(live.folder / "a.zip")
    assert other.launch()[0][0].match.game.ball_on == 36
    assert other.holdings()[3] == ("short", 40, "everything", "hold")


def test_the_manuals_commands_restore_a_running_table_which_plays_on(live, backup):
    Folder(live.folder).fill_otherwise()
    hurry_children(live).start()
    login = live.login()
    words = examples("backups.md", "sh")[0].splitlines()[-1].partition("#")[0].split()
    assert words[:2] == ["sudo", "hangtime"]
    restore = [backup if word.endswith(".zip") else word for word in words[2:]]

    assert live.phone.send("ready", seconds=1)["ok"]
    assert "A play is under way" in hangtime(live, *restore).stderr
    assert live.phone.send("cancel")["ok"]
    done = hangtime(live, *restore)
    assert (done.returncode, done.stderr) == (0, "")
    state = live.http.state()
    assert state["game"]["teams"]["home"] == "Saints"
    assert live.as_owner("/console/settings")[1]["volume"] == 40
    assert not live.http.faults()
    assert (live.process.poll(), live.login(), live.pins.edges) == (None, login, [])
    [kept] = live.as_owner(BACKUPS)[1]["kept"]
    assert kept["about"]["contents"]["latest_game"] == "Bears 0 at Owls 0, unfinished"

    live.join()
    assert live.phone.send("play", kind="run", yards=4, end="out_of_bounds")["saved"]
    until(lambda: live.phone.send("start", seconds=0.1)["ok"], poll_s=0.2)
    until(lambda: live.pins.runs_s)


def test_a_bad_upload_leaves_nothing_behind(live, backup):
    hurry_children(live).come_up()
    assert "no longer on" in live.as_owner(f"{BACKUPS}/..%2Fcredentials.json")[1]["error"]
    assert "cut short" in live.as_owner(BACKUPS, "POST", backup.read_bytes()[:5000])[1]["error"]
    huge = live.http.request(BACKUPS, "POST", b"", key(live) | {"Content-Length": str(10**10)})
    assert "over 250 MB" in json.load(huge)["error"]
    work = live.data_dir / "backups/work"
    with socket.create_connection(("127.0.0.1", live.http.port)) as link:
        head = f"Host: localhost\r\nAuthorization: {key(live)['Authorization']}\r\n"
        link.sendall(f"POST {BACKUPS} HTTP/1.1\r\n{head}Content-Length: 99\r\n\r\nPK".encode())
        until(lambda: list(work.iterdir()))
    until(lambda: not list(work.iterdir()))

    first, _ = (live.as_owner(BACKUPS, "POST", backup.read_bytes())[1] for _ in range(2))
    assert "no longer on" in live.as_owner(f"{BACKUPS}/{first['name']}/restore", "POST")[1]["error"]


def test_an_idle_table_makes_one_by_itself_and_goes_back_to_it(on_pico):
    live = hurry_children(on_pico)
    live.cli.patch_python(
        "import sys\nif 'run' in sys.orig_argv:\n"
        "    from hangtime.backups import live\n    live.LOOK_S = live.QUIET_S = 0.05"
    )
    folder = Folder(live.folder)
    folder.league("new", "Winter", "Saints", "Colts")
    live.come_up()
    first = until(lambda: live.as_owner(BACKUPS)[1]["kept"], poll_s=0.1)[0]["name"]
    sent = live.http.request(f"{BACKUPS}/{first}", headers=key(live)).read()
    assert sent == (live.data_dir / "backups" / first).read_bytes()
    assert live.phone.send("new_game", home="Owls", away="Bears")["saved"]
    assert hangtime(live, "restore", live.data_dir / "backups" / first, "--yes").returncode == 0
    assert live.http.state()["game"] is None
    assert "guard" not in live.http.faults()


def test_a_book_from_the_command_line_is_backed_up_after_the_page_has_chosen_another(
    tmp_path, monkeypatch
):
    one = Folder(tmp_path / "one").play()
    monkeypatch.chdir(tmp_path)
    Path("ours.toml").write_text(SHORT_GAME)
    config = load_config(one.file, data_dir=one.data_dir, rules="ours.toml")
    backups = LiveBackups(lambda: config, None)
    config = choose(config, read_chosen(config).books, {"rules": "vefn"})
    held = survey(backups.config())
    assert (held.contents.house_rules, held.contents.preferences.rules) == (["ours"], "vefn")
    assert held.omissions == []
