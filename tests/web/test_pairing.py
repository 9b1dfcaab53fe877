import json
import time

from hangtime.client.pairing import new_code
from tests.rigs.sound_server import SoundServer
from tests.rigs.terminal import Terminal
from tests.rigs.waiting import until

PAIRED_BEFORE = (
    '{"format":1,"phones":[{"id":"0a1b2c","name":"iPhone","paired_on":"2026-12-25",'
    '"password_hash":"$7$1000$xyIf5sWLlK4Turgt$ju0Sq5y632gyrMU'
    '7t2GpelJ0GvEL7Lcqf13D8MqTd3KYx08d7ZHfJ27HA3O/kZ0Y3OTJX9PptCfq1FkyrwhrXA=="}]}'
)


def post(live, path, **body):
    answer = live.http.request(path, "POST", json.dumps(body).encode())
    return answer.status, json.load(answer)


def cli(live, *words):
    return live.cli.run(*words, "--data-dir", live.data_dir)


def pair(live):
    code = cli(live, "pair").stdout.split("#pair=")[1][:6]
    status, login = post(live, "/pair", code=code, name="Coach's phone")
    assert (status, login.pop("role")) == (200, "coach")
    return code, login


def cookie_of(live, role):
    answer = live.http.request(
        "/pair", "POST", json.dumps({"code": new_code(live.data_dir, role)[0]})
    )
    assert json.load(answer)["role"] == role
    assert {"HttpOnly", "SameSite=Strict"} <= set(answer.getheader("Set-Cookie").split("; "))
    return {"Cookie": answer.getheader("Set-Cookie").split(";")[0]}


def test_a_phones_login_commands_and_no_secret_is_told_or_kept(live):
    code, login = pair(live.start())
    assert live.connect(**login).send("ping")["ok"]
    files = [path for path in live.data_dir.rglob("*") if path.is_file()]
    kept = "".join(path.read_text("latin-1") for path in files)
    assert login["password"] not in kept + live.process.log + json.dumps(live.phone.messages)
    assert code not in live.process.log + json.dumps(live.phone.events("said"))


def test_revoking_one_phone_leaves_the_other(live):
    live.start()
    revoked, kept = (live.connect(**pair(live)[1]) for _ in range(2))
    phone_id = cli(live, "phones").stdout.split()[0]
    assert "Did you mean" in cli(live, "unpair", phone_id[:-1]).stderr
    assert "No phone has the id" in cli(live, "unpair", "").stderr
    assert cli(live, "unpair", phone_id).returncode == 0
    until(lambda: not revoked.client.is_connected())
    assert kept.send("ping")["ok"]
    assert not revoked.client.is_connected()


def test_the_apps_get_a_new_password_when_asked_or_when_a_phone_that_saw_it_goes(live):
    old, phone = live.come_up().login(), live.connect(**pair(live)[1])
    new = live.as_owner("/console/apps", "POST")[1]["password"]
    until(lambda: not live.phone.client.is_connected())
    assert old["password"] != new == live.login()["password"]
    assert phone.send("ping")["ok"]
    assert cli(live, "send", "ping").returncode == 0

    def password_after_removing(owner):
        assert live.as_owner(f"/console/phones/{owner['Cookie'][6:12]}", "DELETE")[0] == 200
        return live.login()["password"]

    knowing, other = cookie_of(live, "owner"), cookie_of(live, "owner")
    assert json.load(live.http.request("/console/apps", headers=knowing))["password"] == new
    assert password_after_removing(other) == new != password_after_removing(knowing)


def test_so_they_do_when_that_phone_is_unpaired_with_no_table_running(live):
    old, knowing = live.come_up().login(), cookie_of(live, "owner")
    live.http.request("/console/apps", headers=knowing)
    live.process.terminate()
    live.process.wait()
    assert cli(live, "unpair", knowing["Cookie"][6:12]).returncode == 0
    new = live.login()["password"]
    assert old["password"] != new == live.come_up().login()["password"]


def test_a_phone_stored_in_format_1_is_paired_and_can_be_revoked_with_no_table_running(live):
    live.data_dir.mkdir()
    (live.data_dir / "phones.json").write_text(PAIRED_BEFORE)
    assert live.start().connect(username="phone-0a1b2c", password="secret").send("ping")["ok"]
    live.process.terminate()
    live.process.wait()
    assert cli(live, "unpair", "all").returncode == 0
    assert "No phone is paired" in cli(live, "phones").stdout


def test_a_damaged_list_of_phones_is_a_fault_until_one_is_paired_and_is_kept(live):
    live.data_dir.mkdir()
    (live.data_dir / "phones.json").write_text("damaged")
    assert "Pair the phones again" in live.start().http.faults()["phones"]
    code = cli(live, "pair").stdout.split("#pair=")[1][:6]
    assert post(live, "/pair", code=code)[0] == 200
    assert "phones" not in live.http.faults()
    assert (live.data_dir / "phones.json.damaged-1").read_text() == "damaged"


def test_a_strangers_guesses_spoil_neither_the_printed_code_nor_its_link(live):
    printed = cli(live.start(), "pair").stdout
    whole = printed.split("#pair=")[1][:12]
    assert f"The code is {whole[:6]}." in printed
    assert {post(live, "/pair", code="wrong")[0] for _ in range(5)} == {403}
    assert post(live, "/pair", code=whole[:6])[0] == 200
    whole = cli(live, "pair").stdout.split("#pair=")[1][:12]
    assert {post(live, "/pair", code="wrong")[0] for _ in range(120)} == {403}
    assert post(live, "/pair", code=whole)[0] == 200


def test_the_table_speaks_a_code_only_once_someone_agrees_and_never_captions_it(live):
    hall = SoundServer(live.folder)
    try:
        live.cli.env |= hall.env
        live.start(audio=None, config='speech = "tones"')
        asked = until(lambda: (answer := post(live, "/pair/speak"))[0] == 200 and answer[1])
        until(lambda: "say_code" in [form["action"] for form in live.phone.state["actions"]])
        live.phone.send("countdown", seconds=60)
        assert live.phone.send("say_code", phone=str(asked["number"]))["code"] == "not_now"
        live.phone.send("cancel")
        assert not live.phone.events("said")
        asked_at = time.monotonic()
        assert live.phone.send("say_code", phone=str(asked["number"]))["ok"]
        until(lambda: sum(end - start for start, end in hall.sounds(asked_at)) > 3, poll_s=0.3)
        assert [event["text"] for event in live.phone.events("said")] == [
            "A pairing code is spoken."
        ]
        assert asked["request"] not in live.process.log + json.dumps(live.phone.messages)
    finally:
        hall.stop()


def test_the_address_is_printed_at_the_start_and_spoken_on_request(live):
    url = f"http://127.0.0.1:{live.http.port}/"
    live.start().pins.press("down", "down", "next")
    until(lambda: any(url in event["text"] for event in live.phone.events("said")))
    assert url in live.process.log
    assert "\N{FULL BLOCK}" not in live.process.log
    live.kill()
    with Terminal(live.command(), live.cli.env) as terminal:
        terminal.shows("\N{FULL BLOCK}")
