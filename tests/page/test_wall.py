"""The hall's wall and the score strip, on real linked tables."""

import io
import os
import re
import signal
from contextlib import contextmanager

import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.leagues.commissioner import Commissioner, ended
from tests.link.test_bad_guests import HandGuest
from tests.page.legibility import ILLEGIBLE
from tests.page.test_large_text import look
from tests.rigs.browser import PHONE, TELEVISIONS, PhonePage
from tests.rigs.linked_tables import league_on, link, play, tables
from tests.rigs.waiting import until

TEAMS = ("Saints", "Colts", "Jets", "Bears", "Rams", "Lions", "Browns", "Giants")
LONG = ("Greater Northwestern Thundering Buffalos", "Lake Wobegone Mighty Mallards of Renown")
MIDDLING = ("Massachusetts", "Commanders Squad")
ALL_SIGHTS = bool(os.environ.get("ALL_SIGHTS"))
SOURCE = (1920, 120)
# While `staged` is a list of boards, they stand in for those of each wall that arrives.
STAGED_WALL = """
staged = null, walls = 0, parse = JSON.parse;
JSON.parse = (text) => {
  const read = parse(text);
  if (!read?.boards) return read;
  walls++;
  return { ...read, boards: staged ?? read.boards };
};"""
# The parts of the screen that hold more than they have room for.
OVERFULL = """[...document.querySelectorAll("html, .app, .wall, .wall-tile, .teams, .ladder, main")]
  .filter((each) => each.scrollHeight > each.clientHeight + 2
    || each.scrollWidth > each.clientWidth + 2)
  .map((each) => each.className || each.tagName)"""
CLIPPED = """(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1
  || each.scrollHeight > 1.25 * each.clientHeight).map((each) => each.textContent)"""


@pytest.fixture(scope="module")
def pair():
    """A host and its guest. Their league has a game day of two rounds on three boards."""
    with tables(2, TEAMS) as (host, guest):
        Commissioner(host.data_dir)("day", *TEAMS, "--tables", 3, "--rounds", 2)
        link(host, guest)
        yield host, guest


@pytest.fixture
def open_on(browser, pair):
    pages = []

    def open_on(table, path, size=(1920, 1080)):
        pages.append(PhonePage(browser, table.http.port, path, size, STAGED_WALL))
        return pages[-1]

    for table in pair:
        table.phone.send("close_game")
    yield open_on
    for page in pages:
        page.context.close()
        assert page.errors == []


@contextmanager
def frozen(table):
    table.process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        table.process.send_signal(signal.SIGCONT)


def tile(screen, board):
    return screen.page.locator(f'[data-board="{board}"]')


def as_next(game):
    return f"Next {game['home']} \N{EN DASH} {game['away']}"


def begin_with_a_clock(table, home="Owls", away="Hawks"):
    assert table.phone.send("new_game", home=home, away=away, receives="away", rules="mwefl")["ok"]
    assert table.phone.send("kickoff", ball_on=32)["ok"]


def expect_ticking(part):
    clock = part.get_by_role("timer")
    expect(clock).to_have_text(re.compile(r"^2\d:\d\d$"))
    expect(clock).not_to_have_text(clock.inner_text())


def faults_of(screen):
    """A long name may be cut short beside a yard line, but not beside its score."""
    screen.page.evaluate("document.fonts.ready.then(() => {})")
    long_words = {word for name in LONG + MIDDLING for word in name.split()}
    unread = [each for each in screen.page.evaluate(ILLEGIBLE) if not long_words & {*each.split()}]
    clipped = screen.page.locator(".who[data-long]").evaluate_all(CLIPPED)
    return unread + clipped + screen.page.evaluate(OVERFULL)


def test_the_wall_follows_a_game_day_on_the_host_the_guest_and_a_phone(pair, open_on):
    host, guest = pair
    rounds = league_on(host)["day"]["rounds"]
    first, second = ({game["table"]: game for game in each["games"]} for each in rounds)
    screens = [open_on(host, "/hall"), open_on(guest, "/hall", (1280, 720))]
    phone = open_on(host, "/", PHONE)
    for tv in screens:
        expect(tile(tv, 2)).to_contain_text(f"{first[2]['home']} {first[2]['away']} Next · Round 1")
        expect(tv.named("Next games")).to_contain_text(f"Board 3{first[3]['home']}")
    assert faults_of(screens[1]) == []
    expect(phone.button("All boards")).to_be_visible()
    assert phone.page.evaluate("walls") == 0
    assert not [url for url in phone.asked if re.search("wall|strip", url)]

    phone.tap("League", "All boards")
    play(guest, first[2])
    begin_with_a_clock(host)
    for screen in (*screens, phone):
        expect(tile(screen, 2).locator(".situation")).to_contain_text("1st & 10")
        expect(tile(screen, 2)).to_contain_text("1 of 10 plays")
        expect(tile(screen, 2)).to_contain_text(as_next(second[2]))
        expect(tile(screen, 1)).to_contain_text(as_next(first[1]))
        assert faults_of(screen) == []
    assert phone.serious_faults() == []
    expect_ticking(tile(screens[1], 1))
    look(phone, PHONE, 2)
    assert phone.page.evaluate(ILLEGIBLE) == []
    look(phone, PHONE, 1)
    phone.tap("Back")
    expect(phone.button("Standings")).to_be_visible()

    screens[0].page.route("**/leagues**", lambda _: None)  # which never answers
    guest.phone.send("correct", **ended(14, 7))
    for tv in screens:
        expect(tile(tv, 2).locator("[data-score]")).to_have_text(["14", "7"])
        expect(tile(tv, 2)).to_contain_text("Final")
    leader = screens[1].named("Standings").locator("tbody tr").first
    expect(leader).to_contain_text(re.compile(f"^1{first[2]['home']}1"))
    assert faults_of(screens[1]) == []

    heard, heard_on_tv = phone.page.evaluate("walls"), screens[1].page.evaluate("walls")
    screens[1].page.wait_for_function("(before) => walls > before + 1", arg=heard_on_tv)
    assert phone.page.evaluate("walls") == heard

    screens[1].page.get_by_role("link", name="This table").click()
    expect(screens[1].page.get_by_role("link", name="All boards")).to_be_visible()
    expect(screens[1].page.locator("[data-board]")).to_have_count(0)
    screens[1].page.get_by_role("link", name="All boards").click()
    expect(tile(screens[1], 1)).to_contain_text("Owls")


def test_the_wall_shows_another_tables_runaway_and_gives_way_to_its_own(pair, open_on):
    host, _ = pair
    tv = open_on(host, "/hall", (1280, 720))
    expect(tile(tv, 2)).to_be_visible()
    tv.page.evaluate("staged = [{ board: 2, status: 'lost', game: null, has_run_away: true }]")
    expect(tile(tv, 2).get_by_role("alert")).to_have_text("Board 2 did not stop. Pull its plug")
    assert faults_of(tv) == []
    tv.page.evaluate(
        """() => { JSON.parse = (text) => parse(
            text.replace('"faults":[', '"faults":[{"code":"board_runaway","message":""},')
                .replace("},]", "}]")) }"""
    )
    begin_with_a_clock(host)
    expect(tv.motor).to_have_text("Pull the board's plug")


def test_nothing_of_a_lost_table_looks_live(pair, open_on):
    host, guest = pair
    for table in pair:
        begin_with_a_clock(table)
    walls = [open_on(table, "/hall", (1280, 720)) for table in pair]
    strips = [open_on(host, "/strip?board=2", SOURCE), open_on(guest, "/strip", SOURCE)]
    for strip in strips:
        strip.shows("1st & 10")
    expect(tile(walls[0], 2).get_by_role("timer")).to_be_visible()
    with frozen(guest):
        for board in (tile(walls[0], 2), tile(walls[1], 1), tile(walls[1], 2)):
            expect(board).to_have_text(re.compile(r"^Board \dOwls +Hawks +Signal lost(Next.*)?$"))
        expect(tile(walls[0], 1).get_by_role("timer")).to_be_visible()
        walls[1].shows("Lost the table")
        for strip in strips:
            expect(strip.page.locator("body")).to_be_empty()
        for tv in walls:
            assert faults_of(tv) == []
    for screen in (*walls, *strips):
        expect(screen.page.get_by_role("timer")).to_have_count(2 if screen in walls else 1)


def test_twelve_boards_with_long_names_fit_every_television(pair, open_on):
    host, _ = pair
    begin_with_a_clock(host, *LONG)
    game = host.http.state()["game"]
    short = game | {"teams": {"home": MIDDLING[0], "away": MIDDLING[1]}}
    kinds = [
        ("up", short | {"overtime": True, "period": 3, "score": {"home": 108, "away": 108}}),
        ("up", game | {"phase": "final", "winner": "away", "score": {"home": 7, "away": 21}}),
        ("lost", game),
        ("up", short | {"clock": None, "long_play": {"to_beat": -12}, "overtime": True}),
        ("other_release", None),
        ("up", None),
        ("up", short | {"phase": "final", "winner": "tie"}),
        ("up", short | {"phase": "kickoff", "waiting": "toss", "plays": 0}),
        ("up", game | {"phase": "try", "ball_on": 98, "score": {"home": 14, "away": 20}}),
        ("removed", None),
        ("up", short | {"down": 4, "to_go": 22, "plays": 11}),
    ]
    boards = [
        {"board": number, "name": "table1", "status": status, "game": shown}
        for number, (status, shown) in enumerate(kinds, 2)
    ]
    tv = open_on(host, "/hall")
    expect(tv.named("Standings")).to_be_visible()
    for count in (2, 4, 6, 9, 12) if ALL_SIGHTS else (12,):
        tv.page.evaluate("(boards) => { staged = boards }", boards[: count - 1])
        host.phone.send("correct", down=count % 4 + 1, to_go=count)  # which sends a wall at once
        expect(tv.page.locator("[data-board]")).to_have_count(count)
        expect(tile(tv, 2)).to_contain_text("Overtime")
        for width, height in TELEVISIONS if ALL_SIGHTS else [(1280, 720), (1920, 1080)]:
            tv.page.set_viewport_size({"width": width, "height": height})
            assert faults_of(tv) == [], (count, width, height)
    assert tv.serious_faults() == []

    strip = open_on(host, "/strip?board=2", SOURCE)
    for status, shown in kinds if ALL_SIGHTS else kinds[:1]:
        board = {"board": 2, "name": "table1", "status": status, "game": shown}
        heard = strip.page.evaluate("(board) => { staged = [board]; return walls }", board)
        host.phone.send("correct", to_go=heard + 20)
        strip.page.wait_for_function("(before) => walls > before", arg=heard)
        expect(strip.page.get_by_role("main")).to_have_count(int(status == "up" and bool(shown)))
        assert faults_of(strip) == [], shown


def test_the_strip_is_solid_on_a_clear_page_and_is_gone_with_no_game(live, pair, open_on):
    def opacities(strip):
        picture = Image.open(io.BytesIO(strip.page.screenshot(omit_background=True)))
        return picture.convert("RGBA").getchannel("A")

    table = live.come_up()  # which is not linked
    strip, nobodys = open_on(table, "/strip", SOURCE), open_on(pair[0], "/strip?board=x", SOURCE)
    until(lambda: nobodys.page.evaluate("[...document.fonts][0]?.status === 'loaded'"))
    strip.page.emulate_media(color_scheme="dark")
    begin_with_a_clock(pair[0])
    begin_with_a_clock(table, *LONG)
    expect_ticking(strip.page)
    table.phone.send("correct", **{"score.home": 108, "down": 3, "to_go": 4})
    strip.shows("3rd & 4")
    expect(strip.page.locator("[data-score]")).to_have_text(["108", "0"])
    assert strip.serious_faults() == []
    for width, height in ((800, 600), (1280, 80), (1920, 1080), SOURCE):
        strip.page.set_viewport_size({"width": width, "height": height})
        assert faults_of(strip) == [], (width, height)
    seen = opacities(strip)
    left, top, right, bottom = seen.getbbox()
    assert left > 0 < top
    assert seen.crop((left + 10, top + 5, right - 10, bottom - 5)).getextrema() == (255, 255)

    table.phone.send("correct", **ended(21, 7))
    strip.shows("Final")
    assert faults_of(strip) == []
    table.phone.send("close_game")
    expect(strip.page.locator("body")).to_be_empty()
    assert opacities(strip).getextrema() == opacities(nobodys).getextrema() == (0, 0)


def test_with_no_game_day_the_wall_lists_the_schedule_and_says_who_is_not_linked(pair, open_on):
    """It ends the day and the link, so it comes last."""
    host, guest = pair
    league = league_on(host)["id"]
    assert host.as_owner(f"/console/leagues/{league}/changes", "POST", {"do": "EndDay"})[0] == 200
    newer = HandGuest(host)
    try:
        tv = open_on(guest, "/hall")
        expect(tv.named("Next games")).to_contain_text("Next · Week")
        expect(tile(tv, 1)).to_have_text("Board 1No game")

        def is_named():
            newer.tell(release="9.0 (link 2)")
            return "Board 3Different release" in tile(tv, 3).all_text_contents()

        until(is_named, poll_s=0.1)
        assert faults_of(tv) == []
    finally:
        newer.client.disconnect()
        newer.client.loop_stop()
    host.cli.run("unlink", 2, "--data-dir", host.data_dir)
    expect(tile(tv, 1)).to_have_text("Board 1No longer linked")
    assert faults_of(tv) == []
