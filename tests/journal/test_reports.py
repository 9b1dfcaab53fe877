"""The play-by-play, the drives, the box score and the spreadsheet."""

import csv
import io
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import astuple

from hangtime.core.game.reports import exports, report
from tests.rigs.stored_games import at_random, scripted

KICKOFF = ("kickoff", {"ball_on": 32, "return_yards": 0})
HELD = ("roll", {"dice": [2, 5]})
DOUBLES = ("roll", {"dice": [4, 4]})


def totals(box, team):
    return {stat.key: getattr(stat, team) for stat in box.teams if getattr(stat, team) != 0}


def lines(box):
    return {(p.team, p.number): {s.key: s.value for s in p.stats} for p in box.players}


def test_a_game_worked_by_hand():
    told = report(
        scripted(
            KICKOFF,
            ("play", {"kind": "run", "yards": 12, "runner": 22, "tackler": 55}),
            HELD,
            ("play", {"kind": "sack", "yards": -4, "passer": 0, "tackler": 55}),
            HELD,
            ("penalty", {"on": "defense", "yards": 5}),
            ("play", {"kind": "pass", "ball_on": 100, "passer": 0, "receiver": 80}),
            ("extra_point", {"good": True, "kicker": 3}),
            ("kickoff", {"result": "touchback"}),
            ("correct", {"period": 2}),
            ("interception", {"yards": 10, "return_yards": 35, "passer": 9, "defender": 21}),
            ("two_point", {"good": True, "runner": 5}),
            ("undo", {}),
        )
    )
    assert [(play.team, play.situation) for play in told.plays[1:6]] == [
        ("home", "Kickoff from Saints 35"),
        ("away", "1st and 10 at Colts 32"),
        ("away", "1st and 10 at Colts 44"),
        ("away", "2nd and 14 at Colts 40"),
        ("away", "2nd and 9 at Colts 45"),
    ]
    assert told.plays[1].text == "Kickoff. The kick goes 33. Colts ball at Colts 32."
    assert "Gain of 12. No fumble." in told.plays[2].text
    assert [play.score["away"] for play in told.plays[4:]] == [0, 6, 7, 7, 7, 13]
    assert list(map(astuple, told.drives)) == [
        ("away", 1, "Colts 32", 3, 63, "Touchdown"),
        ("home", 2, "Saints 25", 1, 0, "Interception"),
    ]
    assert told.box.periods == {"home": [0, 0, 0, 0], "away": [7, 6, 0, 0]}
    assert totals(told.box, "home") == {
        **{"plays": 1, "pass_attempts": 1, "interceptions_thrown": 1},
        **{"penalties": 1, "penalty_yards": 5},
    }
    assert lines(told.box) == {
        ("home", 9): {"pass_attempts": 1, "interceptions_thrown": 1},
        ("home", 55): {"tackles": 2, "sacks": 1},
        ("away", 0): {"pass_attempts": 1, "completions": 1, "passing_yards": 55}
        | {"passing_touchdowns": 1, "sacked": 1, "sack_yards": 4},
        ("away", 3): {"extra_points": 1, "extra_point_attempts": 1},
        ("away", 21): {"interceptions": 1, "return_yards": 35, "touchdowns": 1},
        ("away", 22): {"rushes": 1, "rushing_yards": 12},
        ("away", 80): {"receptions": 1, "receiving_yards": 55, "touchdowns": 1},
    }


@pytest.mark.parametrize(
    ("flag", "face"), [("lineman", 3), ("lineman", 4), ("receiver", 3), ("receiver", 4)]
)
def test_a_declined_penalty_is_not_counted_and_cancels_no_other(flag, face):
    box = report(
        scripted(
            KICKOFF,
            ("penalty", {"on": "defense", "yards": 5}),
            ("play", {"kind": "pass", "yards": 3, "end": "out_of_bounds", "flag": flag}),
            ("roll", {"dice": [face, face]}),
            ("answer", {"option": "decline"}),
        )
    ).box
    assert totals(box, "home") == {"penalties": 1, "penalty_yards": 5}
    passing = {"pass_attempts": 1, "completions": 1, "passing_yards": 3}
    assert totals(box, "away") == {"plays": 1, "total_yards": 3, **passing}


def test_a_fumble_that_is_run_back_is_no_touchdown_for_the_runner():
    told = report(
        scripted(
            KICKOFF,
            ("play", {"kind": "run", "yards": 3, "end": "knocked_over", "runner": 22}),
            DOUBLES,
            ("answer", {"ball_on": 100}),
        )
    )
    assert lines(told.box) == {
        ("away", 22): {"rushes": 1, "rushing_yards": 3, "fumbles": 1, "fumbles_lost": 1}
    }
    assert totals(told.box, "home") == {"touchdowns": 1, "return_yards": 35} | {
        "fumble_recoveries": 1,
        "fumble_return_yards": 35,
    }
    assert (len(told.plays), told.drives[0].result) == (3, "Fumble")


@settings(max_examples=60)
@given(st.integers(0, 2**32), st.sampled_from(["mwefl", "vefn"]))
def test_drives_totals_and_players_agree(seed, rules):
    played = at_random(seed, rules)
    told = report(played)
    assert told.plays[-1].score == told.score
    assert all(play.text for play in told.plays)
    assert "Under way" not in [drive.result for drive in told.drives]
    for team, rival in (("home", "away"), ("away", "home")):
        total, against = (Counter(totals(told.box, side)) for side in (team, rival))
        players = Counter()
        for (side, _), line in lines(told.box).items():
            players.update({key: line[key] or 0 for key in line} if side == team else {})
        drives = [drive for drive in told.drives if drive.team == team]
        results = Counter(drive.result for drive in drives)

        assert sum(told.box.periods[team]) == played.game.score[team]
        assert sum(drive.plays for drive in drives) == total["plays"]
        assert sum(drive.yards for drive in drives) == total["total_yards"]
        assert total["plays"] == total["rushes"] + total["pass_attempts"] + total["sacked"]
        gained = total["rushing_yards"] + total["passing_yards"]
        assert total["total_yards"] == gained - total["sack_yards"]
        assert results["Punt"] == total["punts"] == players["punts"]
        assert results["Field goal"] == total["field_goals"] == players["field_goals"]
        assert results["Fumble"] == total["fumbles_lost"] == players["fumbles_lost"]
        assert results["Interception"] == total["interceptions_thrown"]
        assert results["Safety"] == against["safeties"]
        assert results["Touchdown"] <= players["touchdowns"] <= total["touchdowns"]
        for key in ("rushes", "rushing_yards", "pass_attempts", "passing_yards", "sack_yards"):
            assert players[key] == total[key]
        assert players["receptions"] == total["completions"]
        assert players["receiving_yards"] == total["passing_yards"]
        assert players["interceptions"] == against["interceptions_thrown"]
        assert players["sacks"] == against["sacked"]


@pytest.mark.parametrize(
    "name", ["=1+1", "+1", "-1+1", "@SUM(A1)", "\N{FULLWIDTH EQUALS SIGN}1", 'x;"=1+1', "x;=1+1"]
)
@pytest.mark.parametrize("separator", ",;")
def test_no_name_becomes_a_formula(name, separator):
    text = exports.as_csv(scripted(KICKOFF, home=name, away='東京, "B"')).decode("utf-8-sig")
    cells = [cell for row in csv.reader(io.StringIO(text), delimiter=separator) for cell in row]
    assert not [c for c in cells if c.lstrip('"').startswith(tuple("=+-@\uff1d"))]
    row = list(csv.DictReader(io.StringIO(text)))[1]
    assert (row["team"].replace("'", ""), row["away"], row["clock"]) == (name, '東京, "B"', "30:00")
