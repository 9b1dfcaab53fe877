"""A league that changes while a phone and the hall look on."""

from playwright.sync_api import expect

from tests.page.leagues import League, paths
from tests.rigs.browser import NO_LEAGUE_WAITS, NO_SETTLING
from tests.rigs.waiting import until

TEAMS = ["Saints", "Colts", "Bears"]


def finish(live, home, away):
    assert live.phone.send("correct", score={"home": home, "away": away}, phase="final")["ok"]


def test_a_game_begun_by_a_tap_counts_once_final_and_not_after_an_undo(live, open_page):
    league = League(live.come_up(), "Winter", "mwefl", TEAMS)
    weeks = league.read()["schedule"]
    game = weeks[-1]["games"][0]  # too far on for the state to offer it
    phone = open_page(script=NO_SETTLING).pair(live)
    phone.tap("League", "Schedule")
    phone.named("Week").select_option(index=len(weeks) - 1)
    phone.tap("Play")
    expect(phone.named("home team")).to_have_text(f"{game['home']}0")
    expect(phone.button("More")).to_be_visible()

    phone.tap("League")
    record = phone.named("Standings").locator("tr", has_text=game["home"])
    expect(record).to_contain_text("000.000000")
    finish(live, 21, 14)
    expect(record).to_have_text(f"1{game['home']}1001.0002114+7")
    phone.tap("Schedule")
    phone.named("Team").select_option(game["home"])
    phone.tap("Report")
    expect(phone.named("Score by period")).to_contain_text(game["away"])
    phone.tap("Back")
    assert live.phone.send("undo")["ok"]
    phone.shows("On now")
    phone.tap("Standings")
    expect(record).to_contain_text("000.000000")

    begun = live.phone.state["game"]["id"]
    phone.tap("Schedule")
    phone.named("Team").select_option("")
    phone.tap("Play")
    phone.shows("A game is under way")
    assert live.http.state()["game"]["id"] == begun
    phone.tap("Confirm")
    until(lambda: live.phone.state["game"]["id"] != begun)


def test_the_hall_follows_a_season_to_its_champion_and_gives_way_to_play(live, open_page):
    live.come_up()
    phone = open_page(script=NO_SETTLING).pair(live)
    hall = open_page(path="/hall", size=(1280, 720), script=NO_LEAGUE_WAITS)
    phone.tap("League")
    phone.shows("There is no league yet")
    phone.tap("League")
    expect(hall.motor).to_have_text("Motor off")

    league = League(live, "Winter", "vefn", TEAMS, "--round-robins", 1)
    expect(hall.named("Next games").locator("li")).to_have_count(3)
    live.phone.send("begin", procedure="manual_kickoff")
    hall.shows("How far?")
    live.phone.send("cancel")
    league.play_season()
    expect(hall.named("Standings").locator("tbody tr").first).to_contain_text("2001.000")
    expect(hall.named("Next games")).to_contain_text("semifinal, projected")

    league.run("playoffs")
    expect(hall.named("semifinal")).to_contain_text("1Saints Bye")
    league.run("result", "Bears", 10, "Colts", 7)
    expect(hall.named("final")).to_have_text("1Saints3Bears")
    final = ("Saints", "Bears")
    assert paths(hall.page) == [(("Colts", "Bears"), final), (("Saints",), final)]

    phone.tap("League", "Schedule", "Play")
    expect(hall.named("away team")).to_have_text("Bears0")
    expect(hall.named("Bracket")).to_have_count(0)
    finish(live, 3, 6)
    hall.shows("Champion Bears")
    phone.tap("League", "Bracket")
    phone.shows("Champion Bears")
    assert live.phone.send("undo")["ok"]
    expect(phone.named("final")).to_have_text("1Saints3Bears")
    assert live.phone.send("redo")["ok"]
    hall.shows("Champion Bears")
    live.process.terminate()
    expect(hall.motor).to_have_text("No signal")
