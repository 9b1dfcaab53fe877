"""Two real tables are linked, and play a game day, from an owner's phone on each."""

import os
import re

import pytest
from playwright.sync_api import expect

from tests.leagues.commissioner import ended
from tests.page.leagues import card, tap_in, was_done
from tests.page.legibility import ILLEGIBLE
from tests.page.test_large_text import look
from tests.rigs.browser import NO_SETTLING, PHONE, PhonePage
from tests.rigs.linked_tables import games_on, league_on, link, link_of, play, tables
from tests.rigs.waiting import until

# Notes all that the page ever says of the link, above the scoreboard and below the buttons.
WATCH_LINK = """said = new Set();
new MutationObserver(() => {
  for (const each of document.querySelectorAll("header .hitch, .link-line p"))
    said.add(each.textContent);
}).observe(document, { subtree: true, childList: true, characterData: true, attributes: true });
"""
PLACES = "(all) => all.map((each) => JSON.stringify(each.getBoundingClientRect()))"


@pytest.fixture
def pair():
    with tables(2) as both:
        yield both


@pytest.fixture
def phone_on(browser, pair):
    phones = []

    def phone_on(table):
        script = NO_SETTLING + WATCH_LINK
        phones.append(PhonePage(browser, table.http.port, size=PHONE, script=script))
        return phones[-1]

    yield phone_on
    for phone in phones:
        phone.context.close()
        assert phone.errors == []


def sight(phone, name, is_main=False):
    """It can be read at a phone's size and with large text. `ALL_SIGHTS=1` looks at each."""
    if is_main or os.environ.get("ALL_SIGHTS"):
        assert phone.serious_faults() == [], name
        for scale in (2, 1):
            look(phone, PHONE, scale)
            assert phone.page.evaluate(ILLEGIBLE) == [], (name, scale)


def code_on(phone):
    return phone.page.locator(".invitation .number").text_content()


def join(phone, code):
    phone.named("The host's code").fill(code)
    phone.tap("Join")


def title(phone):
    return phone.page.get_by_role("heading", level=1)


def game_of(phone, game, where):
    return card(phone, game["home"], game["away"]).and_(phone.named(where).locator("li"))


def test_owners_link_two_tables_renumber_them_and_part(pair, phone_on):
    host, guest = pair
    address = f"127.0.0.1:{host.http.port}"
    ours, theirs = phone_on(host).own(host, "Link"), phone_on(guest).own(guest, "Link")
    ours.shows("This table is not linked")
    sight(ours, "alone")
    ours.item("Invite a table").tap()
    stale = code_on(ours)
    ours.shows(f"at {address}, and type")
    ours.shows("Time left: 5 minutes")
    sight(ours, "invitation", is_main=True)
    code = host.as_owner("/console/link/invitation", "POST")[1]["code"]  # another owner's
    ours.shows(code)

    theirs.item("Join a table").tap()
    expect(theirs.item(address)).to_contain_text("Winter")
    sight(theirs, "hosts")
    theirs.item(address).tap()
    join(theirs, stale)
    theirs.shows("That code is wrong, used or too old")
    sight(theirs, "wrong-code")
    join(theirs, code)
    theirs.shows("This table is board 2, a guest")
    theirs.shows("The link is up")
    sight(theirs, "guest")
    ours.shows("Board 2 has joined")
    expect(ours.item("Board 2")).to_contain_text("Linked.")
    assert code not in ours.page.content()
    assert host.as_owner("/console/link/invitation")[1]["code"] is None
    sight(ours, "joined")

    ours.item("Board 2").tap()
    ours.named("Its number").select_option(label="Swap with board 1")
    expect(title(ours)).to_have_text("Board 2")
    expect(title(theirs)).to_have_text("Board 1")
    expect(ours.item("Board 1")).to_have_attribute("aria-expanded", "true")  # still the guest's
    assert theirs.page.evaluate("said.size") == 0
    ours.tap("Remove")
    ours.shows("The games that board 1 has sent still count")
    sight(ours, "remove")
    ours.tap("Remove it")
    ours.shows("This table is not linked")
    theirs.shows("It has removed this table")
    play(guest, games_on(guest)[0], (6, 0))
    theirs.shows("Still to send: 1 game")
    sight(theirs, "removed")

    ours.item("Invite a table").tap()
    theirs.item("Join again").tap()
    theirs.item("Type its address").tap()
    theirs.named("The host's address").fill(address)
    join(theirs, code_on(ours))
    theirs.shows("Nothing to send")
    expect(theirs.page.locator(".fault:visible")).to_have_count(0)
    assert games_on(host)[0]["home_score"] == 6

    theirs.tap("Leave the host")
    sight(theirs, "leave")
    theirs.tap("Leave")
    theirs.shows("This table is not linked")
    expect(title(theirs)).to_have_text("Hangtime")
    theirs.tap("Table")
    theirs.shows("Its league is not on this table")  # where its result still counts
    sight(theirs, "left")
    assert link_of(host) is None
    expect(theirs.button("Play a league game")).to_have_count(0)


def test_a_game_day_on_two_boards_with_a_game_played_twice_and_a_link_that_fails(pair, phone_on):
    host, guest = pair
    link(host, guest)
    ours, theirs = phone_on(host).own(host), phone_on(guest).own(guest, "Leagues")
    theirs.item("Winter").tap()
    theirs.shows("its host keeps this league")
    expect(theirs.button("Add a team")).to_have_count(0)
    sight(theirs, "guest-console-league")
    ours.tap("League", "Today", "Start a game day")
    expect(ours.named("Boards")).to_have_value("2")  # though nobody is ticked yet
    ours.tap("Everyone")
    sight(ours, "pairing")
    ours.tap("Pair the teams")
    was_done(ours, "Paired 4 games")
    (first, second), (_, last) = (each["games"] for each in league_on(host)["day"]["rounds"])

    until(lambda: league_on(guest)["day"])
    theirs.tap("Games and standings")
    theirs.shows("Next on board 2 · round 1")
    for label in ("Score", "Manage", "Pair again", "End the day"):
        expect(theirs.button(label)).to_have_count(0)
    sight(theirs, "guest-today")
    tap_in(game_of(theirs, second, "This board"), "Play")
    expect(game_of(ours, second, "Round 1")).to_contain_text("Begun on board 2")
    sight(ours, "begun-elsewhere")
    tap_in(game_of(ours, second, "Round 1"), "Play")
    ours.shows("Board 2 has begun this game")
    sight(ours, "play-here-too")
    ours.tap("Confirm")
    until(lambda: host.http.state()["game"])
    host.phone.send("correct", **ended(7, 0))
    guest.phone.send("correct", **ended(3, 21))
    ours.tap("League")
    ours.shows("was played twice")
    assert "more than once" not in ours.page.locator("body").text_content()
    assert theirs.page.evaluate("said.size") == 0  # of games that were unsent for a moment
    sight(ours, "twice", is_main=True)

    theirs.tap("League")
    theirs.shows("until an owner of the host chooses")
    expect(theirs.button("Choose")).to_have_count(0)
    sight(theirs, "twice-guest")
    with theirs.context.expect_page() as opened:
        theirs.page.locator(".twice").get_by_role("link", name="Report on host").tap()
    expect(opened.value.locator("h1")).to_have_text("Board 1")
    expect(opened.value.get_by_role("button", name="Box score")).to_have_attribute(
        "aria-pressed", "true"
    )
    opened.value.close()

    def choose(board, scores):
        tap_in(ours.page.locator(".twice li", has_text=board), "Choose")
        was_done(ours, "This one counts")
        expect(game_of(ours, second, "Round 1").locator(".entrant b")).to_have_text(scores)
        expect(ours.page.locator(".twice")).to_have_count(0)

    expect(ours.page.locator(".twice li", has_text="Counts now")).to_contain_text("Board 2")
    choose("Board 1", ["7", "0"])
    sight(ours, "chosen")
    ours.tap("Undo")
    choose("Board 2", ["3", "21"])

    # The host goes, and comes back from a backup that lacks a game which the guest has played.
    (file,) = host.data_dir.glob("league-*.json")
    backup, count = file.read_bytes(), len(games_on(host))
    added = {"do": "AddGame", "home": first["home"], "away": first["away"]}
    host.as_owner(f"/console/leagues/{league_on(host)['id']}/changes", "POST", added)
    extra = until(lambda: games_on(guest)[count:])[0]
    theirs.tap("League")
    play(guest, last)
    theirs.shows("Counts for Winter")
    watcher = phone_on(guest)
    until(lambda: not link_of(guest)["unsent"])
    expect(theirs.button("Scrimmage").or_(theirs.button("Timeout")).first).to_be_enabled()
    buttons = theirs.page.locator("button:visible")
    places = buttons.evaluate_all(PLACES)
    host.kill()
    theirs.shows("The host is out of reach")
    assert buttons.evaluate_all(PLACES) == places
    guest.phone.send("correct", **ended(10, 9))
    play(guest, extra, (2, 0))
    watcher.shows("The host is out of reach. 2 games are waiting to be sent. Play on")
    expect(watcher.page.locator("header")).to_contain_text("No host · 2 to send")
    sight(watcher, "lost-watcher", is_main=True)
    sight(theirs, "lost-coach")
    theirs.tap("League")
    tap_in(game_of(theirs, first, "Round 1"), "Play")
    theirs.shows("This game is for board 1, which is out of reach")
    theirs.tap("Back")
    sight(theirs, "lost-league")
    theirs.tap("Table")
    theirs.item("Link").tap()
    theirs.tap("Leave the host")
    theirs.shows("The host lacks 2 games")
    assert theirs.item("Join again").is_visible()
    sight(theirs, "lost-leave")
    theirs.tap("No")

    file.write_bytes(backup)
    host.come_up()
    theirs.shows("Still to send: 1 game")
    theirs.shows("The league has no such game")
    sight(theirs, "refused-console")
    watcher.shows("The host won't take this game")
    watcher.shows("Not taken by the host")
    sight(watcher, "refused")
    guest.phone.send("new_game", home="Red", away="Blue", receives="home")
    expect(watcher.page.locator("body")).not_to_contain_text(re.compile("host|to send"))
    watcher.tap("League")
    watcher.shows("The league has no such game")
    sight(watcher, "refused-league")

    guest.kill()
    ours.shows("Board 2 is out of reach, and may have games to send")
    sight(ours, "host-lost-board")
    ours.tap("End the day")
    ours.shows("wait until they have come")
    sight(ours, "end-day")
