import itertools
import re

import pytest

from hangtime.core.league.results import BOTH, Club, Result, ResultRow
from hangtime.spreadsheets.results import read_results
from tests.spreadsheets.conftest import file

HEADER = "home,away,home_score,away_score,forfeit,round\n"
CLUBS = [Club("Saints", "East"), Club("Colts"), Club("Jets")]


def test_games_to_come_name_teams_and_are_not_results():
    rows = "Saints,Colts,7,0\nJets,Rams,,\nRams,Colts,-,-\nColts,BYE\nSeed 1,Seed 2,,,,final\n"
    results = read_results(file(HEADER + rows))
    assert results.rows == [ResultRow(2, Result("Saints", "Colts", 7, 0))]
    assert [club.name for club in results.clubs] == ["Colts", "Jets", "Rams", "Saints"]


def test_the_given_clubs_are_kept_with_their_spellings():
    results = read_results(file(HEADER + "SAINTS,colts.,7,0"), CLUBS)
    assert (results.clubs, results.rows) == (CLUBS, [ResultRow(2, Result("Saints", "Colts", 7, 0))])


def test_spellings_of_a_team_are_one_team_in_any_order(games):
    names = ["LES ÉLANS", "Les E\u0301lans", "les  élans", "LesÉlans"]
    for order in itertools.permutations(names):
        read = games(HEADER + "".join(f"{name},Jets,1,0\n" for name in order))
        assert {game.home for game in read} == {"Les Élans"}


def test_a_team_may_be_called_total(games):
    assert games(HEADER + "Total,Jets,1,0") == [Result("Total", "Jets", 1, 0)]


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (",,colts", (0, 0, "Colts")),
        ("21,3,Saints", (21, 3, "Saints")),
        (",,Away", (0, 0, "Colts")),
        ("7,0,No", (7, 0, "")),
    ],
)
def test_a_forfeit_is_by_one_of_the_two(games, cells, expected):
    (game,) = games(f"{HEADER}Saints,Colts,{cells}")
    assert (game.home_score, game.away_score, game.forfeit) == expected


@pytest.mark.parametrize(
    ("row", "start"),
    [
        ("SAINST,Colts,7,0", '"SAINST" is not one of the teams. Did you mean "Saints"?'),
        ("Colts,Bears,,", '"Bears" is not one of the teams. The choices are: Saints, Colts, Jets.'),
        ("Colts,colts,7,0", '"Colts" can\'t play itself'),
        ("Colts,colts,,", '"Colts" can\'t play itself'),
        ("Colts,,7,0", "the away team is empty"),
        ("Colts,Jets,7,", 'away_score is empty, and the other score is "7"'),
        ("Colts,Jets,7,0,Saints", 'forfeit is "Saints", which is not a team in this game'),
        ("Colts,Jets,,,yes", 'forfeit is "yes"'),
        ("Colts,Jets,7,7,,final", 'a playoff game (round "final") can\'t end tied, 7-7'),
        (f"{'x' * 41},Jets,7,0", f'the team "{"x" * 41}" is over 40 characters'),
        ("Co\x1blts,Jets,7,0", 'the team "Co?lts" has a control code'),
        *(
            (f'Colts,Jets,"{score}",0', f'home_score is "{score}". Write a whole number')
            for score in ("W", "7.5", "-3", "1000", "1,000", "1e99", "NaN", "1_0", "14²")
        ),
    ],
)
def test_a_mistake_has_its_row_and_its_value(refusal, row, start):
    assert refusal(f"{HEADER}Saints,Jets,3,0\n{row}", clubs=CLUBS).startswith(f"row 3: {start}")


def with_rounds(*rounds):
    pairs = ("Saints,Colts", "Saints,Jets", "Jets,Colts")
    return HEADER + "".join(f"{p},7,0,,{name}\n" for p, name in zip(pairs, rounds, strict=False))


@pytest.mark.parametrize(
    ("given", "read"),
    [
        (("regular", "Regular Season", "Final"), ["", "", "Final"]),
        (("", "1", "2"), ["", "1", "2"]),
        (("semifinal", "final"), ["semifinal", "final"]),
    ],
)
def test_a_round_makes_a_playoff_game_unless_it_is_regular(games, given, read):
    assert [game.round for game in games(with_rounds(*given))] == read


@pytest.mark.parametrize("rounds", [("1", "2"), ("1", "", "3"), ("Spring", "Spring", "Spring")])
def test_weeks_are_not_taken_for_playoff_rounds(refusal, rounds):
    assert refusal(with_rounds(*rounds)).startswith(f'row 2: the round "{rounds[0]}" would make')


def test_games_under_a_heading_of_playoffs_need_a_round(refusal):
    message = refusal(HEADER + "Saints,Colts,7,0\nPlayoffs\nSaints,Colts,7,0")
    assert message.startswith('row 4: this game is under "Playoffs", but has no round')


def test_games_to_come_keep_their_dates_and_numbers():
    rows = "1,2025-03-01,A,B,7,0,\n2,8 Mar 2025,b,C,,,\n3,TBD,A,C,,,\n,,A,Bye,,,\n4,,A,B,,,final"
    read = read_results(file(f"number,date,home,away,home_score,away_score,round\n{rows}"))
    assert read.rows == [ResultRow(2, Result("A", "B", 7, 0, "2025-03-01"), 1)]
    assert read.unplayed == [
        ResultRow(3, Result("B", "C", date="2025-03-08"), 2),
        ResultRow(4, Result("A", "C"), 3),
    ]


@pytest.mark.parametrize("heading", ["No.", "#", "Game", "Game number", "Match Number"])
def test_a_row_counter_is_not_a_games_number(heading):
    assert read_results(file(f"{heading},{HEADER}1,A,B,7,0")).rows[0].number is None


def test_a_bye_with_a_score_is_no_team_and_no_win():
    read = read_results(file(HEADER + "Saints,BYE,1,0\n(bye),Colts,,,home"))
    assert (read.clubs, read.rows, read.unplayed) == ([Club("Colts"), Club("Saints")], [], [])


def test_both_teams_can_forfeit_but_not_in_the_playoffs(games, refusal):
    assert games(HEADER + "Saints,Colts,,,Both") == [Result("Saints", "Colts", forfeit=BOTH)]
    assert "needs a winner" in refusal(HEADER + "Saints,Colts,,,both,final")


@pytest.mark.parametrize(
    "text",
    [
        "Home,Away,Score\nA,B,21 \u2013 14\nB,A,vs",
        "Team 1,FT,Team 2\nA,21:14 (OT),B",
        "team1,team2,score1,score2\nA,B,21,14",
        "Visitors,Visitors Pts,Home,Home Goals,Result\nB,14,A,21,H",
        "HomeTeam,AwayTeam,FTHG,FTAG,HTHG,HTAG\nA,B,21,14,7,0",
    ],
)
def test_other_peoples_headings_are_known(games, text):
    assert games(text) == [Result("A", "B", 21, 14)]


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("Away,Home,Score\nA,B,21-14", "row 1: either team's points could come first"),
        ("Home,Away,Winner,Score\nA,B,B,21-14", "row 1: either team's points could come first"),
        ("Home,Away,Score\nA,B,2025-02-01", 'row 2: the score is "2025-02-01"'),
    ],
)
def test_a_score_in_one_cell_must_be_plain(refusal, text, start):
    assert refusal(text).startswith(start)


def under(heading, *cells):
    return f"{heading},home,away,home_score,away_score\n" + "".join(f"{c},A,B,7,0\n" for c in cells)


@pytest.mark.parametrize(
    ("text", "rounds"),
    [
        (under("game_type", "PRE", "REG", "WC", "DIV", "SB"), ["", "WC", "DIV", "SB"]),
        (under("Stage", "Pool A", "Non-playoff", "Exhibition", "Semis"), ["", "", "Semis"]),
        (under("Playoff?", "", "FALSE", "f", "0", "x", "1"), [*[""] * 4, "playoff", "playoff"]),
        (under("Week", "1", "Final week", "Super Bowl"), ["", "", "Super Bowl"]),
        (under("round,playoff", "1,no", "1,yes", "Final,"), ["", "playoff", "Final"]),
        (under("round", "Week 1", "Matchday 2", "Final"), ["", "", "Final"]),
        (under("round", "1", "2", "Round 3", "Final"), ["", "", "", "Final"]),
        (
            under("round", "Semi-Final", "Third place", "Final"),
            ["Semi-Final", "Third place", "Final"],
        ),
    ],
)
def test_the_playoffs_are_told_from_the_regular_season(games, text, rounds):
    assert [game.round for game in games(text)] == rounds


def test_a_schedule_by_numbered_rounds_keeps_its_games():
    assert len(read_results(file(under("round", 1, 2, 3).replace("7,0", ","))).unplayed) == 3


def test_leaving_out_the_rounds_is_not_offered_where_some_are_playoffs(refusal):
    assert "no round column" not in refusal(under("round", "1", "final"))


def test_a_heading_of_playoffs_is_seen_in_a_column_that_is_not_ours(refusal):
    text = under("Game", 1) + "Playoffs\n2,A,B,7,0"
    assert refusal(text).startswith('row 4: this game is under "Playoffs"')


def test_scores_that_all_have_the_winner_first_are_asked_about(games, asked):
    text = "Home,Away,Result\n" + "A,B,21-14\nB,A,7-7\n" * 5
    assert asked(text).columns == {"score": "Result"}
    assert len(games(text, columns={"score": "Result"})) == 10
    assert len(games(text + "A,B,0-3")) == 11


SEASON = ("AB CD EF", "CA BE DF", "AD FB EC", "EA BD FC")  # the first of each pair wins


def by_weeks(heading, *weeks):
    rows = (f"{n},{a},{b},7,0\n" for n, week in enumerate(weeks, 1) for a, b in week.split())
    return f"{heading},home,away,home_score,away_score\n{''.join(rows)}"


@pytest.mark.parametrize("heading", ["week", "round"])
@pytest.mark.parametrize(
    "playoffs", [("AD BC", "AB"), ("AD BC", "CD BA"), ("CF DE", "AD CB", "CA")], ids=" ".join
)
def test_playoffs_that_are_only_later_weeks_are_asked_about(games, asked, heading, playoffs):
    need = asked(text := by_weeks(heading, *SEASON, *playoffs))
    assert f"row 14: {heading}s 5 to {4 + len(playoffs)} look like playoffs" in str(need)
    assert not any(game.round for game in games(text, columns=need.columns))
    marked = re.sub(r"(?m)^[567],", "playoff,", text)
    assert sum(not game.round for game in games(marked)) == 12


ROUND_ROBIN = ("AD BC", "AC BD", "AB CD")


def test_so_is_a_lone_final_between_the_two_best(games, asked):
    need = asked(text := by_weeks("week", *ROUND_ROBIN, "BA"))
    assert "row 8: week 4 looks like a final" in str(need)
    assert not any(game.round for game in games(text, columns=need.columns))
    assert sum(not game.round for game in games(text.replace("4,B", "playoff,B"))) == 6


@pytest.mark.parametrize(
    "weeks",
    [
        *(SEASON, (*SEASON, "AD BC", "AC"), ("AB CD", "AD CB", "AC BD"), ("AB", "BC", "CA", "CB")),
        *((*ROUND_ROBIN, "AD"), ("AD", *ROUND_ROBIN[1:], "BA"), ("AB CD", "AC")),
    ],
)
def test_other_last_weeks_are_not(games, weeks):
    assert len(games(by_weeks("week", *weeks))) == len(" ".join(weeks).split())
