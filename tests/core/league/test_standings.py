import random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from hangtime.config.files import load_book
from hangtime.core.league.results import Club, Result
from hangtime.core.league.standings import standings
from hangtime.system.problem import Problem
from tests.core.league.scores import MWEFL, VEFN, clubs_in, results


def order(games, among, season=VEFN, clubs=None):
    rows = standings(season, clubs or clubs_in(games), games)
    return [(row.team, row.tiebreak) for row in rows if row.team in among]


def test_a_row_adds_up_and_a_tie_is_half_a_win():
    games = results("A 14 B 7, B 3 A 3, A 0 C 21") + results("A 50 B 0", round="final")
    row = next(row for row in standings(VEFN, clubs_in(games), games) if row.team == "A")
    assert (row.w, row.l, row.t, row.pct, row.pf, row.pa, row.diff) == (1, 1, 1, 0.5, 17, 31, -14)


def test_a_team_that_has_not_played_is_listed():
    rows = standings(VEFN, [Club("Z"), Club("A"), Club("B")], results("A 1 B 0"))
    assert [(row.team, row.pct) for row in rows] == [("A", 1), ("Z", 0), ("B", 0)]


def test_a_forfeit_is_lost_whatever_the_score_and_is_not_a_game_played():
    games = results("A 14 B 7", forfeit="A")
    rows = standings(VEFN, clubs_in(games), games)
    assert [(row.team, row.w, row.l, row.played) for row in rows] == [
        ("B", 1, 0, 0),
        ("A", 0, 1, 0),
    ]


# In each, A is ahead of B by the one measure, and would be behind without it.
@pytest.mark.parametrize("season", [MWEFL, VEFN], ids=["mwefl", "vefn"])
@pytest.mark.parametrize(
    ("measure", "scores"),
    [
        (None, "A 1 X 0, B 9 Y 0, B 9 Z 0, B 0 Z 1"),
        ("wins", "A 1 X 0, A 1 Y 0, B 30 X 0"),
        ("differential", "A 10 X 0, B 30 X 21"),
        ("points_for", "B 7 A 7, A 14 X 14, B 7 Y 7"),
        ("wins_among_tied", "A 3 B 0, A 3 B 0, B 14 A 0, A 30 X 0, A 0 X 1, B 12 Y 5, B 10 Y 4"),
        ("differential_among_tied", "A 7 B 0, B 3 A 0, A 12 X 4, B 16 Y 0"),
    ],
)  # fmt: skip
def test_each_measure_alone_decides(season, measure, scores):
    games = results(scores)
    clubs = [replace(club, lot=club.name == "B") for club in clubs_in(games)]
    assert [team for team, _ in order(games, "AB", season, clubs)] == ["A", "B"]
    assert dict(order(games, "AB", season, clubs))["A"] == measure
    without = replace(
        season, rank_by=tuple(m for m in season.rank_by if m != (measure or "percentage"))
    )
    assert [team for team, _ in order(games, "AB", without, clubs)] == ["B", "A"]


@pytest.mark.parametrize("lucky", "AB")
def test_the_coin_alone_decides_and_stays_as_it_fell(lucky):
    clubs = [Club(name, lot=2 if name == lucky else 1) for name in "AB"] + [Club("C", lot=0)]
    assert order(results("A 7 B 7"), "AB", clubs=clubs)[0] == (lucky, "coin")
    all_level = results("A 7 B 7, B 7 C 7, C 7 A 7")
    assert order(all_level, "AB", clubs=clubs)[0] == (lucky, "coin")


def test_with_no_lots_the_coin_comes_from_the_names_and_favors_no_side():
    firsts = [order(results(f"A 7 B{n} 7"), ("A", f"B{n}"))[0][0] for n in range(200)]
    assert 70 < firsts.count("A") < 130
    assert firsts == [order(results(f"B{n} 7 A 7"), ("A", f"B{n}"))[0][0] for n in range(200)]


def test_three_who_beat_each_other_in_a_ring_go_to_the_differential_among_them():
    season = replace(VEFN, rank_by=("wins", "wins_among_tied", "differential_among_tied"))
    games = results("C 3 A 0, A 9 B 0, B 5 C 0, A 0 X 40, B 0 X 1, C 0 X 1")
    assert order(games, "ABC", season) == [(team, "differential_among_tied") for team in "ACB"]


def test_two_left_of_three_begin_again_with_their_own_series():
    """Among the three, B and C have two wins each and C the better differential."""
    season = replace(VEFN, rank_by=("wins", "wins_among_tied", "differential_among_tied"))
    games = results(
        "A 1 B 0, A 1 B 0, A 1 B 0, B 1 C 0, B 1 C 0, C 30 B 0, C 1 A 0, B 1 X 0, C 1 X 0"
    )
    assert order(games, "ABC", season) == [(team, "wins_among_tied") for team in "ABC"]


def test_a_league_may_rank_by_points_and_then_by_the_fewest_allowed(write):
    book = 'extends = "vefn"\n[season]\nrank_by = ["Points", "points against"]\npoints.win = 3'
    season = load_book(write(book)).season
    games = results("A 9 X 8, A 0 Y 1, B 1 Y 1, B 1 Y 1, B 1 Z 1, C 9 Z 0, C 20 Z 20")
    assert [team for team, _ in order(games, "ABC", season)] == ["C", "B", "A"]
    assert order(games, "A", season) == [("A", "points_against")]
    assert standings(season, clubs_in(games), games)[0].points == 5


@pytest.mark.parametrize(
    ("line", "error"),
    [
        ('rank_by = ["wons"]', 'Did you mean "wins"'),
        ('rank_by = ["coin", "wins"]', '"coin" last'),
        ("rank_by = []", "each measure once"),
        ("points.win = 3", 'unless "points" is in'),
        ("playoffs.rounds.wild_card = 9", "from 5 to 8"),
        ("playoffs.rounds.final = false", "no round of two"),
    ],
)
def test_a_mistake_in_a_books_season_names_its_fix(write, line, error):
    with pytest.raises(Problem, match=error):
        load_book(write(f'extends = "vefn"\n[season]\n{line}'))


any_results = st.lists(
    st.builds(
        lambda teams, ours, theirs, forfeit: Result(
            *teams[:2], ours, theirs, forfeit=teams[0] if forfeit == 0 else ""
        ),
        st.permutations("ABCDEF"),
        st.integers(0, 2),
        st.integers(0, 2),
        st.integers(0, 5),
    ),
    max_size=20,
)


@given(any_results, st.integers(0, 99))
def test_the_table_balances_whatever_the_order_of_the_rows(games, seed):
    rows = standings(VEFN, clubs_in(games), games)
    assert sum(row.w for row in rows) == sum(row.l for row in rows)
    assert sum(row.pf for row in rows) == sum(row.pa for row in rows)
    assert sum(row.w + row.l + row.t for row in rows) == 2 * len(games)
    keys = [(row.pct, row.w, row.diff, row.pf) for row in rows]
    assert keys == sorted(keys, reverse=True)
    random.Random(seed).shuffle(games)
    assert standings(VEFN, clubs_in(games), games) == rows
