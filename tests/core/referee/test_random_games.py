"""Seeded random games. For a thousand of each book:

REFEREE_GAMES=1000 tests/run tests/core/referee/test_random_games.py
"""

import os

import pytest
from msgspec.structs import replace

from hangtime.core.actions.registry import ACTIONS
from hangtime.core.game import match
from hangtime.core.game.reports import report
from hangtime.core.game.reports.drives import UNDER_WAY
from hangtime.core.play import public_state
from tests.core.referee.random_game import RandomGame, judged_again
from tests.core.referee.sheet import BOOKS

GAMES = int(os.environ.get("REFEREE_GAMES", "50"))
WORTH = {"touchdowns": 6, "field_goals": 3, "extra_points": 1, "two_points": 2, "safeties": 2}


def check_legal(played):
    game, rules = public_state.game_of(played), played.rules
    assert 1 <= game.ball_on <= 99
    assert 1 <= game.down <= 4
    assert 1 <= game.to_go <= 100 - game.ball_on
    assert 1 <= game.period <= 5
    assert all(0 <= left <= rules.timeouts for left in game.timeouts.values())
    home, away = game.score["home"], game.score["away"]
    assert min(home, away) >= 0
    if game.phase == "final":
        assert game.winner == ("tie" if home == away else "home" if home > away else "away")
        assert not game.waiting
        assert not (played.game.playoff and home == away)
        return
    assert game.winner is None
    if game.overtime:
        assert game.clock is None
        assert played.game.overtime or game.waiting == "toss"
    else:
        assert 0 <= game.plays < rules.plays + (game.phase == "try")
        assert not played.game.overtime


def check_undo_and_redo(played):
    games = [replace(record.game, clock_ms=None) for record in played.records()]
    moved = played
    for game in reversed(games[:-1]):
        moved = match.obey(moved, ACTIONS["undo"].read({}), None, None)
        assert replace(moved.game, clock_ms=None) == game
    for record in list(played.records())[1:]:
        moved = match.obey(moved, ACTIONS["redo"].read({}), None, None)
        assert moved.game == record.game
    assert (moved.head, moved.entries) == (played.head, played.entries)


def check_report(played):
    told = report(played)
    assert told.plays[-1].score == played.game.score
    assert UNDER_WAY not in [drive.result for drive in told.drives]
    for team, points in played.game.score.items():
        line = {stat.key: getattr(stat, team) for stat in told.box.teams}
        drives = [drive for drive in told.drives if drive.team == team]
        facts = [fact for record in played.records() for fact in record.facts if fact.team == team]
        awarded = sum(fact.points for fact in facts if fact.kind in ("corrected", "long_play"))
        assert sum(fact.points for fact in facts) == points == sum(told.box.periods[team])
        assert awarded + sum(line[key] * worth for key, worth in WORTH.items()) == points
        assert min(line[key] for key in line if not key.endswith("_yards")) >= 0
        assert line["plays"] == line["rushes"] + line["pass_attempts"] + line["sacked"]
        assert line["plays"] == sum(drive.plays for drive in drives)
        gained = line["rushing_yards"] + line["passing_yards"] - line["sack_yards"]
        assert line["total_yards"] == gained == sum(drive.yards for drive in drives)
        assert line["fumbles_lost"] <= line["fumbles"]


@pytest.mark.parametrize("seed", range(GAMES))
@pytest.mark.parametrize("book", BOOKS)
def test_a_random_game_reaches_a_final_by_legal_states_and_adds_up(book, seed):
    for played in RandomGame(book, seed).play():
        check_legal(played)
    assert played.game.phase == "final"
    check_report(played)
    assert list(judged_again(played).records()) == list(played.records())
    check_undo_and_redo(played)
