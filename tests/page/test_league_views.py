"""Leagues that are only looked at, so one table serves every test."""

import re

import pytest
from playwright.sync_api import expect

from tests.conftest import live_table
from tests.page.leagues import RIGHT_TO_LEFT, SIX, THIRTEEN, WIDE, League, paths
from tests.page.legibility import ILLEGIBLE
from tests.page.test_large_text import look
from tests.rigs.browser import HOLD_BACK, NO_LEAGUE_WAITS, PHONE, TELEVISIONS
from tests.rigs.daemon_process import NO_PRIORITY

UNKNOWN = ("To be decided",) * 2
# Lets the table's state through, and says whether the league took no taps just as it came.
LET_THE_STATE_COME = """() => new Promise((answer) => {
  new MutationObserver(() => answer(document.querySelector("fieldset.league").disabled))
    .observe(document.querySelector(".app"), { attributeFilter: ["data-live"] });
  const waited = held;
  held = null;
  for (const send of waited) send();
})"""


@pytest.fixture(scope="module")
def table():
    """It has a fault with a long message, for which each view must make room."""
    for table in live_table(pico=False):
        yield table.come_up(prefix=NO_PRIORITY)


@pytest.fixture(scope="module")
def spring(table):
    """VEFN, under way. The Saints and the Colts are level."""
    league = League(table, "Spring", "vefn", SIX, "--round-robins", 1)
    league.enter(
        *(
            ("Saints", RIGHT_TO_LEFT, 35, 0),
            ("Saints", "Bears", 21, 7),
            ("Saints", "Colts", 10, 13),
        ),
        *(("Colts", WIDE, "", "", WIDE), ("Colts", RIGHT_TO_LEFT, 3, 20), ("Bears", "Jets", 7, 7)),
    )
    return league


@pytest.fixture(scope="module")
def winter(table):
    """MWEFL, to the end. The last seed wins out, meeting the best that is left each time."""
    league = League(table, "Winter", "mwefl", THIRTEEN, "--round-robins", 1)
    league.play_season()
    upsets = [(12, 13), (5, 13), (1, 13), (2, 13), (3, 13)]
    others = [(6, 11), (7, 10), (8, 9), (2, 8), (3, 7), (4, 6), (3, 4)]
    results = [(*pair, 17, 20) for pair in upsets] + [(*pair, 24, 3) for pair in others]
    league.enter(
        *((THIRTEEN[a - 1], THIRTEEN[b - 1], x, y, "", "playoff") for a, b, x, y in results)
    )
    return league


@pytest.fixture
def visit(table, open_page, spring, winter):
    def visit(league, **options):
        phone = open_page(table.http.port, **options)
        phone.has_the_table()
        phone.tap("League")
        phone.named("Which league").select_option(label=league.name)
        expect(phone.named("Standings").locator("tbody")).to_have_count(len(league.teams))
        return phone

    return visit


def test_standings_say_what_broke_a_tie_and_split_by_division(visit, spring):
    phone = visit(spring)
    table = phone.named("Standings")
    expect(table.locator("thead th")).to_have_text(
        ["Team", "W", "L", "T", "PCT", "PF", "PA", "DIFF"]
    )
    for place, cells in enumerate(
        ("1 Saints 2 1 0 .667 66 20 +46", "2 Colts 2 1 0 .667 16 30 \N{MINUS SIGN}14")
    ):
        team = table.locator("tbody").nth(place)
        expect(team.locator("tr").first.locator("> *")).to_have_text(cells.split())
        expect(team).to_contain_text(f"Coach {place + 1}Tie broken by point differential")
    expect(table.locator("tbody").last).not_to_contain_text("Tie broken")
    phone.tap("By division")
    expect(phone.named("East").locator("tbody th")).to_have_text(["Saints", "Bears", WIDE])


def test_the_schedule_opens_at_the_first_unplayed_week_and_follows_one_team(visit, spring, winter):
    phone = visit(spring)
    phone.tap("Schedule")
    expect(phone.named("Week 2").locator("li")).to_have_count(3)
    phone.tap("Earlier week")
    expect(phone.named("Week 1").locator("li", has_text="Jets")).to_contain_text("Tie")
    phone.named("Team").select_option("Colts")
    expect(phone.page.locator(".meetings li")).to_have_count(5)
    expect(phone.page.locator(".entrant", has_text="Forfeit")).to_have_text(f"{WIDE}ForfeitL")
    expect(phone.button("Play")).to_have_count(0)  # it is not paired

    phone.named("Which league").select_option(label="Winter")
    expect(phone.named("Final").locator("[data-result=won]")).to_contain_text("Giants")
    phone.named("Team").select_option("Rams")
    expect(phone.page.locator(".byes")).to_have_text(["Bye: Rams"] * 2)  # a week, and the play-in


def test_a_projected_bracket_says_so_and_joins_only_what_must_meet(visit, spring):
    phone = visit(spring)
    phone.tap("Bracket")
    phone.shows("Projected")
    expect(phone.page.locator(".bye")).to_have_text(["1Saints Bye", "2Colts Bye"])
    assert paths(phone.page) == [(UNKNOWN, UNKNOWN)] * 2


def test_a_finished_bracket_leads_each_winner_on_to_the_champion(visit, winter):
    phone = visit(winter, size=(320, 568))
    phone.tap("Bracket")
    expect(phone.page.locator(".champion")).to_have_text("Champion Giants")
    expect(phone.page.locator(".projection")).to_have_count(0)
    expect(phone.named("final").locator(".entrant")).to_have_text(["3Bears17", "13Giantswon20"])
    assert phone.named("final").bounding_box()["x"] < 320 - 100
    lines = paths(phone.page)
    assert len(lines) == 12 + 8 + 4 + 2
    assert all(set(start) & set(end) for start, end in lines)
    assert ((WIDE, "Giants"), ("Saints", "Giants")) in lines


def test_each_view_fits_with_stop_in_reach_and_exports(table, open_page, spring, winter):
    phone = open_page(table.http.port, size=(320, 454), color_scheme="dark").pair(table)
    phone.tap("League")
    phone.named("Which league").select_option(label="Spring")
    stop_at = phone.button("STOP").bounding_box()
    for view in ("Standings", "Schedule", "Bracket"):
        phone.tap(view)
        phone.shows(WIDE)
        assert phone.overflows() == []
        assert phone.page.locator(".name b").count() == 0
        with phone.page.expect_download() as download:
            phone.page.get_by_role("link", name=f"{view} CSV").tap()
        assert download.value.suggested_filename == f"{view.lower()}.csv"
        assert "Jets" in download.value.path().read_text("utf-8-sig")
        assert phone.button("STOP").bounding_box() == stop_at
        assert view == "Schedule" or phone.serious_faults() == []


def cut_off(hall):
    return hall.out_of_view(".showcase :is(tr, li, h3, .footnotes, .champion)")


def test_the_hall_shows_all_of_a_league_on_any_television(table, open_page, spring, winter):
    for league, text in ((spring, "Tie broken by"), (winter, "Champion Giants")):
        hall = open_page(table.http.port, path=f"/hall?league={league.id}", size=(1920, 1080))
        hall.shows(text)
        hall.shows("real-time priority")
        for width, height in TELEVISIONS:
            hall.page.set_viewport_size({"width": width, "height": height})
            assert (cut_off(hall), hall.overflows()) == ([], []), (width, height)


def test_the_hall_turns_the_pages_of_a_long_league_ranked_by_points(table, open_page):
    book = table.folder / "points.toml"
    book.write_text('format = 1\nextends = "vefn"\nseason.rank_by = ["points", "coin"]\n')
    league = League(table, "Open", book, [f"Team {n}" for n in range(32)])
    hall = open_page(
        table.http.port, path=f"/hall?league={league.id}", size=(1280, 720), script=NO_LEAGUE_WAITS
    )
    expect(hall.page.locator("thead")).to_contain_text("WLTPTSPCT")
    for place in ("32", "16"):
        hall.page.wait_for_selector(f"tr:last-child .place:text-is('{place}')")
        assert cut_off(hall) == []
    expect(hall.page.locator(".footnotes")).to_be_empty()  # level, but only as none has played


def test_paper_has_the_whole_league_in_black_and_no_controls(visit, winter):
    phone = visit(winter, color_scheme="dark", script="print = () => { printed = true; };")
    page = phone.page
    # The browser's own Print first, and then the page's.
    assert 2 <= len(re.findall(rb"/Type /Page\b", page.pdf())) <= 4
    phone.tap("Print")
    assert page.evaluate("printed")
    page.emulate_media(media="print")
    paper = page.locator(".printout")
    expect(page.locator(":is(button, a, select):visible")).to_have_count(0)
    expect(paper.locator("tbody th .name:not(.particulars)")).to_have_text(THIRTEEN)
    expect(paper.locator(".meetings li:visible")).to_have_count(78 + 12)
    expect(paper.locator(".match:visible")).to_have_count(12)
    inks, grounds = page.evaluate(
        """["color", "backgroundColor"].map((key) => [...new Set([...document.querySelectorAll(
            "body, .printout *")].map((each) => getComputedStyle(each)[key]))].sort())"""
    )
    assert (inks, grounds) == (["rgb(0, 0, 0)"], ["rgb(255, 255, 255)", "rgba(0, 0, 0, 0)"])


def test_the_chosen_league_is_kept_and_asked_for_only_when_one_changes(visit, spring, winter):
    phone = visit(spring)
    phone.page.goto(f"{phone.origin}/hall")
    expect(phone.page.locator(".showcase h2")).to_contain_text("Spring")
    phone.page.goto(phone.origin)
    expect(phone.motor).to_have_text("Motor off")  # else its first state would count as a change
    phone.tap("League")
    expect(phone.named("Which league")).to_have_value(spring.id)
    phone.shows("Ranked by")
    before, path = len(phone.asked), f"/leagues/{spring.id}"
    ruling = {"do": "NoteRuling", "text": "A fallen figure is down."}
    with phone.page.expect_response(f"{phone.origin}/leagues"):
        spring.table.as_owner(f"/console{path}/changes", "POST", ruling)
    assert phone.asked[before:] == [phone.origin + path, f"{phone.origin}/leagues"]
    phone.tap("Rulings")
    phone.shows("A fallen figure is down.")
    expect(phone.button("Remove")).to_have_count(0)


def test_long_names_and_wide_figures_leave_each_other_room(table, visit):
    teams = ["New York Giants", "Tampa Bay Buccaneers", "Washington Commanders"]
    league = League(table, "Long", "vefn", teams, "--round-robins", 16)
    league.enter(*((*teams[:2], *((90 + n, 0) if n < 9 else (80, 90 + n))) for n in range(16)))
    phone = visit(league, size=PHONE)
    expect(phone.page.locator("td[data-column=PCT]")).to_have_text([".563", ".438", ".000"])
    for scale in (1.03, 2, 1):
        look(phone, PHONE, scale)
        assert phone.page.evaluate(ILLEGIBLE) == []
    phone.tap("Bracket")
    phone.shows("Washington Commanders")
    cut = "(all) => all.filter((it) => it.scrollWidth > it.clientWidth).length"
    assert phone.page.locator(".bracket .name").evaluate_all(cut) == 0


def test_the_tables_first_state_moves_no_button_under_a_finger(table, open_page, spring):
    phone = open_page(table.http.port, size=PHONE, script=f"{HOLD_BACK} held = [];")
    phone.tap("League")
    expect(phone.button("Schedule")).to_be_enabled()
    panel = phone.page.locator(".panel")
    top = panel.bounding_box()["y"]
    was_disabled = phone.page.evaluate(LET_THE_STATE_COME)  # a score or a fault may take room
    assert (panel.bounding_box()["y"], was_disabled) == (top, True)
