import re

from playwright.sync_api import expect

from tests.rigs.live_table import until
from tests.rigs.own_broker import OwnBroker
from tests.rigs.web_client import WebClient


def test_a_phone_watches_pairs_by_a_typed_code_stays_paired_and_is_revoked(live, open_page):
    def cli(*words):
        return live.cli(*words, "--data-dir", live.data_dir).stdout

    live.start()
    phone = open_page()
    expect(phone.motor).to_have_text("Motor off")
    assert phone.button("STOP").count() == phone.button("Start").count() == 0
    phone.tap("Say a code")
    phone.shows("The table has no speaker")
    code = cli("pair").split("#pair=")[1][:6]
    for typed, answer in (("nonsense", "Tries left: 4"), (f"{code[:3]} {code[3:]}", "Hold to run")):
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


def test_what_others_see_of_a_phone_does_not_let_them_evict_it(live, open_page):
    phone = open_page(live.start().http_port).pair(live)
    phone.tap("STOP")
    seen = until(lambda: live.phone.messages["reply"])[-1]["id"]
    WebClient(live.http_port).connect(client_id=seen.rpartition("-")[0])
    sockets = sum(url.startswith("ws:") for url in phone.asked)
    phone.tap("Punt")
    phone.shows("Punt rush")
    assert sum(url.startswith("ws:") for url in phone.asked) == sockets


def test_the_printed_link_pairs_one_phone_and_leaves_the_address_bar(live, open_page):
    printed = live.start().cli("pair", "--data-dir", live.data_dir).stdout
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
        live.start_by_hand()
        expect(phone.motor).to_have_text("Motor on")
