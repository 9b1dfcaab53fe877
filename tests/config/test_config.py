import re
from pathlib import Path

import pytest

from hangtime.config.files import SHIPPED
from hangtime.config.loading import load_config
from hangtime.core.settings import PICO_PINS, Settings
from hangtime.mqtt.address import own_broker
from hangtime.system.problem import Problem

ANNOTATED = SHIPPED / "table.toml"


def test_the_annotated_file_holds_the_defaults_and_shows_every_key():
    assert load_config(ANNOTATED).settings == Settings(stop_wiring="closed")
    assert Settings().stop_wiring == "open"  # as files from before that key were wired
    shown = set(re.findall(r"^(?:# )?\[?(\w+)[ \].]", ANNOTATED.read_text(), re.MULTILINE))
    assert set(Settings.__struct_fields__) <= shown


def test_the_annotated_files_examples_load(write):
    uncommented = re.sub(r"^# (\w+ = |\[)", r"\1", ANNOTATED.read_text(), flags=re.MULTILINE)
    config = load_config(write(uncommented), sim=True)
    assert config.settings.inputs == {**Settings().inputs, "punt": 9}
    assert config.rule_book()[0] == "mwefl"


def test_the_annotated_file_suits_a_pico_as_it_is(write):
    on_pico = ANNOTATED.read_text().replace("# serial =", "serial =")
    assert load_config(write(on_pico)).settings.pins == PICO_PINS
    assert load_config(ANNOTATED, serial="/dev/ttyACM0").settings.pins == PICO_PINS
    assert load_config(write(on_pico), sim=True).settings.pins == Settings().pins


def test_an_option_wins_over_the_file(write):
    config = load_config(
        write('rules = "vefn"\nhttp_port = 80\nwires = "w"'), http_port=81, sim=True
    )
    assert (config.rule_book()[0], config.settings.http_port, config.settings.wires) == (
        "vefn",
        81,
        None,
    )


def test_a_login_in_the_file_is_not_sent_to_another_broker(write):
    file = write('broker = "mqtt://a.example"\nbroker_username = "me"\nbroker_password = "secret"')
    assert own_broker(load_config(file).settings).password == "secret"
    assert own_broker(load_config(file, broker="mqtt://b.example").settings).password is None


def test_a_url_may_hold_the_login(write):
    address = own_broker(load_config(write(""), broker="mqtts://me:p%40ss@a.example").settings)
    assert (address.username, address.password, address.port, address.tls) == (
        "me",
        "p@ss",
        8883,
        True,
    )


def test_paths_count_from_where_they_were_named(write, tmp_path):
    write('extends = "vefn"', "ours.toml")
    config = load_config(
        write('rules = "ours.toml"\ndata_dir = "data"', "table.toml"), wires=Path("w")
    )
    assert (config.rule_book()[0], config.data_dir) == ("ours", tmp_path / "data")
    assert config.settings.wires == str(Path.cwd() / "w")


@pytest.mark.parametrize(
    ("text", "host"), [("", "0.0.0.0"), ("sim = true", "127.0.0.1"), ('wires = "w"', "127.0.0.1")]
)
def test_only_a_real_table_listens_everywhere(write, text, host):
    assert load_config(write(text)).host == host


def test_a_file_as_people_type_it_on_windows(write):
    typed = b'\xef\xbb\xbf\r\nHTTP-Port = 80\r\nSpeech = "Last five"\r\n[Pins]\r\nAway = false\r\n'
    clean = 'http_port = 80\nspeech = "last_five"\npins.away = false'
    assert load_config(write(typed)).settings == load_config(write(clean)).settings


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("volum = 3", 'volum: is not a known key. Did you mean "volume"?'),
        ('volume = "loud"', 'volume: must be a whole number from 0 to 100, not "loud"'),
        ("max_run_s = 121", "max_run_s: must be a number from 0.1 to 120"),
        ("http_port = 1884", "http_port: can't be 1884"),
        ("rest_ms = 0", "rest_ms: must be a whole number from 100 to 5000"),
        ('switch_mode = "togle"', 'Did you mean "toggle"?'),
        (
            "pins.home = 17",
            "pins.home: GPIO 17 is already used by pins.relay. The nearest free one is 16",
        ),
        ("pins.home = 40", "pins.home: must be a GPIO number from 0 to 27"),
        ("pins.home = true", "not true"),
        ("pins.relay = false", "pins.relay: must be a GPIO number"),
        ("pins.hom = 4", 'Did you mean "home"?'),
        (
            "[pins]\nvolume = 4",
            "move it above the first [heading]",
        ),
        ('table = "a/#"', "table: must be up to 40 letters"),
        ('host = "x\\nlistener 1"', "host: must be"),
        ('broker = "http://me:secret@a.example"', "broker: must look like mqtt://"),
        (
            'rules = "vfen"',
            'rules: "vfen" is neither a file nor a shipped rule book. Did you mean "vefn"?',
        ),
        ('serial = "auto"\nsim = true', "serial: can't go with sim"),
        ('serial = "auto"\npins.next = 24', "no pin for GP24. Without this line it is 20"),
        ('serial = "auto"\npins.enable = 23', "The nearest free one is 18"),
        ('serial = "auto"\npins.relay = 4', "pins.relay: is always 17 on a Pico"),
        ('serial = "auto"\nrelay_active = "low"', 'must be "high" on a Pico'),
        ("pins.cutoff = 4", "pins.cutoff: a Pi holds GPIO 4 high at power-on"),
        ("pins.cutoff = 17", "pins.cutoff: GPIO 17 is already used by pins.relay"),
        ("pins.speed = 15", "pins.speed: a Pi has PWM only on GPIO 12, 13, 18 and 19"),
        ("pins.speed = 13", "pins.speed: GPIO 13 is already used by pins.kickoff"),
        ("run_offset_ms = 51", "must be a number from -50 to 50"),
        ('sim = true\nwires = "w"', "wires: can't go with sim"),
        (
            'buttons.a = { pin = 27, command = { action = "next" } }',
            "buttons.a.pin: GPIO 27 is already",
        ),
        ('buttons.stop = { pin = 4, command = { action = "next" } }', "buttons.stop: can't be"),
        ('buttons.a = { pin = 4, command = { action = "nxt" } }', 'Did you mean "next"?'),
        ('buttons.a = { pin = 4, command = { action = "begin", procedure = "pnt" } }', '"punt"?'),
        ('buttons.a = { pin = 4, command = { action = "start", seconds = 500 } }', "0.1 to 120"),
        ('buttons.a = { pin = 4, command = { action = "answer", option = "rn" } }', '"run"?'),
    ],
)
def test_bad_settings_are_refused_by_file_and_key(write, text, says):
    path = write(text)
    with pytest.raises(Problem) as refusal:
        load_config(path).rule_book()
    assert str(refusal.value).startswith((f"{path}: ", f"{path} "))
    assert says in str(refusal.value)
    assert "secret" not in str(refusal.value)


@pytest.mark.parametrize("option", [{"sim": True}, {"wires": "bench"}])
def test_a_picos_settings_can_be_tried_without_it(write, option):
    settings = load_config(write('serial = "auto"\npins.speed = 15'), **option).settings
    assert (settings.serial, settings.pins.speed) == (None, 15)


def test_a_bad_option_is_refused_by_its_flag(write):
    with pytest.raises(Problem, match=r"^--http-port: must be a whole number from 1 to 65535"):
        load_config(write(""), http_port=70_000)
