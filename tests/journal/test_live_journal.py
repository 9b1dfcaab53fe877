"""What the journal tells the daemon, and when, with real SQLite and no daemon."""

import sqlite3
from contextlib import closing

import pytest

from hangtime.core.game.changes import Change, Save
from hangtime.journal import live
from hangtime.journal.copies import Copies
from hangtime.journal.live import LiveJournal
from tests.rigs.background import running
from tests.rigs.stored_games import scripted, store
from tests.rigs.waiting import eventually

KICKOFF = ("kickoff", {"ball_on": 25})
RUN = ("play", {"kind": "run", "yards": 4})


class Daemon:
    def __init__(self, data_dir):
        self.faults, self.answers, self.games = {}, [], []
        self.in_play, self.asked = False, 0
        self.journal = LiveJournal(data_dir, dict, self)

    def is_in_play(self):
        self.asked += 1
        return self.in_play

    def save(self, serial, game, first=0):
        self.journal.save(Save(serial, [Change(game, first)], game.id, for_league=False))

    def set_fault(self, code, message):
        self.faults[code] = message

    def saved(self, serial, on_disk):
        self.answers.append((serial, on_disk))

    def loaded(self, stored, was_on):
        self.games.append((stored, was_on))


async def games_at_the_next_launch(data_dir, count):
    daemon = Daemon(data_dir)
    async with running(daemon.journal.run()):
        await eventually(lambda: len(daemon.games) == count)
    return daemon.games


@pytest.fixture
def another_program(tmp_path):
    store(tmp_path, [])
    with closing(sqlite3.connect(tmp_path / "journal.db")) as link:
        yield link


async def test_the_game_that_was_on_comes_back_before_those_put_away(tmp_path):
    on, put_away = scripted(KICKOFF, game_id="on"), scripted(game_id="away")
    store(tmp_path, [on, put_away], on="on")
    assert await games_at_the_next_launch(tmp_path, 2) == [(on, True), (put_away, False)]


async def test_stored_games_are_checked_only_between_plays(tmp_path, monkeypatch):
    monkeypatch.setattr(live, "FIRST_CHECK_S", 0)
    monkeypatch.setattr(live, "IN_PLAY_S", 0)
    store(tmp_path, [scripted(KICKOFF)])
    daemon = Daemon(tmp_path)
    daemon.in_play = True
    async with running(daemon.journal.run()):
        await eventually(lambda: daemon.asked > 3)
        assert not Copies(tmp_path).revisions
        daemon.in_play = False
        await eventually(lambda: Copies(tmp_path).revisions)


async def test_saves_that_failed_are_all_made_up_for(tmp_path, another_program):
    daemon, last = Daemon(tmp_path), scripted(KICKOFF, RUN)
    async with running(daemon.journal.run()):
        await daemon.journal.await_the_game()
        another_program.execute("BEGIN IMMEDIATE")
        daemon.save(1, other := scripted(game_id="other"))
        daemon.save(2, scripted(KICKOFF))
        await eventually(lambda: (2, False) in daemon.answers)
        assert "only in memory" in daemon.faults["journal"]
        daemon.save(3, last, first=len(last.entries) - 1)
        assert (await daemon.journal.game("g1")).match == last
        another_program.rollback()
        await eventually(lambda: (3, True) in daemon.answers and not daemon.faults["journal"])
    assert await games_at_the_next_launch(tmp_path, 2) == [(last, True), (other, False)]


async def test_a_save_that_comes_just_as_the_table_ends_is_written(tmp_path):
    daemon, game = Daemon(tmp_path), scripted(KICKOFF)
    async with running(daemon.journal.run()):
        await daemon.journal.await_the_game()
        daemon.save(1, game)
    assert await games_at_the_next_launch(tmp_path, 1) == [(game, True)]
