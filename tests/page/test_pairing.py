import re
from contextlib import closing

from playwright.sync_api import expect

from tests.rigs.browser import WATCH_LAMP
from tests.rigs.live_table import LiveTable
from tests.rigs.own_broker import OwnBroker
from tests.rigs.waiting import until
from tests.rigs.web_client import WebClient

# In place of a speaker, and someone listening to it.
SAY_TO_A_FILE = """
import pathlib, sys
if "run" in sys.orig_argv:
    from hangtime.web.announcer import Announcer
    Announcer.check_has_speaker = lambda _: None
    Announcer.say_code = lambda _, to: pathlib.Path("said").write_text(f"{to.number} {to.code}")
"""


def said(live):
    return (live.folder / "said").read_text().split()


def test_a_phone_watches_pairs_by_a_typed_code_stays_paired_and_is_revoked(live, open_page):
    def cli(*words):
        return live.cli.run(*words, "--data-dir", live.data_dir).stdout

    live.start()
    phone = open_page()
    expect(phone.motor).to_have_text("Motor off")
    assert phone.button("STOP").count() == phone.button("Start").count() == 0
    phone.tap("Say a code")
    phone.shows("The table has no speaker")
    code = cli("pair").split("#pair=")[1][:6]
    for typed, answer in (("nonsense", "Wrong code"), (f"{code[:3]} {code[3:]}", "Hold to run")):
        phone.page.get_by_label("Code").fill(typed)
        phone.tap("Pair")
        phone.shows(answer)
    phone.page.reload()
    expect(phone.button("Start")).to_be_enabled()

    (line,) = cli("phones").splitlines()
    cli("unpair", line.split()[0])
    phone.shows("This phone is no longer paired.")
    phone.shows("Pair to control")
    assert "No phone is paired" in cli("phones")


def test_a_code_is_said_once_a_paired_phone_agrees_and_only_its_asker_can_use_it(live, open_page):
    live.cli.patch_python(SAY_TO_A_FILE)
    live.start()
    owner, guest, stranger = open_page(size=(320, 454)).pair(live), open_page(), open_page()
    places = [owner.spot_of(name) for name in ("Start", "New game", "League", "STOP")]
    guest.tap("Say a code")
    guest.shows("hold the stop button and press a hand switch")
    name = guest.page.get_by_role("heading", name=re.compile(r"^Phone \d\d$")).text_content()
    owner.spot_of("Pair a phone")
    assert [owner.spot_of(name) for name in ("Start", "New game", "League", "STOP")] == places
    assert (owner.serious_faults(), owner.overflows()) == ([], [])

    owner.tap("Pair a phone")
    spot = owner.spot_of(name)
    stranger.tap("Say a code")
    stranger.shows("must agree")
    guest.tap("Games", "Games")  # its request outlasts a look at another view
    guest.shows(name)
    assert not (live.folder / "said").exists()
    owner.page.touchscreen.tap(*spot)
    number, code = until(lambda: (live.folder / "said").exists() and said(live))
    assert name == f"Phone {number}"
    for phone, answer in ((stranger, "Get a new one"), (guest, "Hold to run")):
        phone.page.get_by_label("Code").fill(code)
        phone.tap("Pair")
        phone.shows(answer)


def test_what_others_see_of_a_phone_does_not_let_them_evict_it(live, open_page):
    phone = open_page(live.start().http.port).pair(live)
    phone.tap("STOP")
    seen = until(lambda: live.phone.messages["reply"])[-1]["id"]
    WebClient(live.http.port).connect(client_id=seen.rpartition("-")[0])
    sockets = sum(url.startswith("ws:") for url in phone.asked)
    phone.tap("Punt")
    phone.shows("Punt rush")
    assert sum(url.startswith("ws:") for url in phone.asked) == sockets


def test_the_printed_link_pairs_one_phone_and_leaves_the_address_bar(live, open_page):
    printed = live.start().cli.run("pair", "--data-dir", live.data_dir).stdout
    port, path = re.search(r"open http://127\.0\.0\.1:(\d+)(\S+)", printed).groups()
    first = open_page(port, path=path)
    expect(first.button("Start")).to_be_enabled()
    assert first.page.url == f"{first.origin}/"
    open_page(port, path=path).shows("used up")


def test_on_the_users_own_broker_the_page_watches_through_the_login_for_that(live, open_page):
    with OwnBroker(live.folder) as own:
        live.start(config=own.config())
        open_page().shows("Set broker_watch_username")
        live.process.terminate()
        live.process.wait()
        live.start(config=own.config() + own.WATCH_LOGIN)
        phone = open_page()
        phone.shows("can only watch")
        live.pins.start_by_hand()
        expect(phone.motor).to_have_text("Motor on")


def test_a_page_shows_its_own_table_beside_a_twin(live, open_page, tmp_path_factory):
    with OwnBroker(live.folder) as own, closing(LiveTable(tmp_path_factory.mktemp("twin"))) as twin:
        for table in (live, twin):
            table.come_up(config=own.config() + own.WATCH_LOGIN)
        until(lambda: "twin" in live.http.faults() and "twin" in twin.http.faults())
        ours, theirs = open_page(script=WATCH_LAMP), open_page(twin.http.port)
        expect(ours.motor).to_have_text("Motor off")
        ours.page.evaluate("lamp.length = 0")
        twin.pins.press("kickoff")
        twin.pins.start_by_hand()
        expect(theirs.motor).to_have_text("Motor on")
        theirs.shows("Pivot")
        expect(ours.page.get_by_role("log")).to_have_text("")
        twin.process.kill()
        expect(ours.page.locator(".fault:visible")).to_have_count(0)
        assert set(ours.page.evaluate("lamp")) <= {"Motor off"}
