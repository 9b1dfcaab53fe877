"""The settings that an owner changes."""

from tests.rigs.waiting import until
from tests.web.test_pairing import cli

SETTINGS = "/console/settings"


def restart(live, *options, **settings):
    live.kill()
    return live.come_up(*options, **settings)


def test_a_bad_setting_is_refused_at_its_field_and_changes_nothing(live):
    before = live.come_up().as_owner(SETTINGS)
    for field, value in [
        *(("volume", each) for each in (101, "loud", None, True, [1])),
        ("speech", "some"),
        ("rules", "../table"),
        ("rules", str(live.config)),
        ("audio", "No such card"),
        ("switch_mode", "x"),
        ("max_run_s", 120),
    ]:
        status, answer = live.as_owner(SETTINGS, "PATCH", {"speech": "tones", field: value})
        assert (status, answer["field"]) == (400, field)
    assert live.as_owner(SETTINGS) == before
    assert not (live.data_dir / "preferences.json").exists()


def test_the_newer_edit_wins_and_check_says_where_each_value_is_from(live):
    def now():
        found = live.as_owner(SETTINGS)[1]
        return found["volume"], found["sources"]["volume"], live.http.state()["rules"]

    live.come_up(config="volume = 50")
    assert now() == (50, "file", "mwefl")
    live.config.write_text("volume = 55")  # an edit that the running table has not read
    assert live.as_owner(SETTINGS, "PATCH", {"volume": 20, "rules": "VEFN"})[0] == 200
    restart(live)
    assert now() == (20, "page", "vefn")
    printed = cli(live, "check", "--config", live.config).stdout
    assert "volume = 20, from the page" in printed
    assert 'speech = "everything", by default' in printed
    restart(live, "--rules", "mwefl", config="volume = 70")
    assert now() == (70, "file", "mwefl")
    until(lambda: "volume" not in (live.data_dir / "preferences.json").read_text())
    restart(live, config="volume = 55")
    assert now() == (55, "file", "vefn")


def test_damaged_preferences_or_a_lost_book_are_a_fault_that_the_next_choice_clears(live):
    (live.data_dir / "rules").mkdir(parents=True)
    (book := live.data_dir / "rules/Den League.toml").write_text('extends = "vefn"')
    live.come_up().as_owner(SETTINGS, "PATCH", {"rules": "den_league"})
    assert live.http.state()["rules"] == "Den League"
    book.unlink()
    assert "can't be used, so mwefl is" in restart(live).http.faults()["settings"]
    (live.data_dir / "preferences.json").write_text('{"chosen": {"volume": {"value": 900, "in')
    assert "is damaged" in restart(live).http.faults()["settings"]
    assert live.as_owner(SETTINGS, "PATCH", {"volume": 40})[1]["volume"] == 40
    assert "settings" not in live.http.faults()
    assert (live.data_dir / "preferences.json.damaged-1").exists()


def test_the_switch_mode_changes_between_runs_with_no_pulse_and_no_fault(either):
    live = either.start()
    live.pins.start_by_hand()
    assert "running" in live.as_owner(SETTINGS, "PATCH", {"switch_mode": "hold"})[1]["error"]
    assert live.phone.send("stop")["ok"]
    until(lambda: not live.http.state()["motor"]["on"])
    assert live.as_owner(SETTINGS, "PATCH", {"switch_mode": "hold"})[0] == 200
    until(lambda: "start" in [form["action"] for form in live.http.state()["actions"]])
    assert len(live.phone.events("run_started")) == 1

    def tap_gives_a_whole_run():
        live.pins.press("home")
        return live.phone.events("run_ended")[1:]

    assert until(tap_gives_a_whole_run, poll_s=0.6)[0]["ran_ms"] < 500
    faults = (fault for state in live.phone.messages["state"] for fault in state["faults"])
    assert "guard" not in {fault["code"] for fault in faults}
