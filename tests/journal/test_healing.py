"""Damage to the journal's files, with real SQLite. TRIALS=200 in the environment tries more."""

import gzip
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from hangtime.journal import games as tables
from hangtime.journal.games import Stored
from hangtime.journal.reading import read_journal
from hangtime.journal.store import Store
from hangtime.system import disk
from hangtime.system.problem import Problem
from tests.journal import trials
from tests.journal.trials import change, play, pull_the_plug, settle
from tests.rigs.stored_games import STARTED, at_random, store

TRIALS = int(os.environ.get("TRIALS", "25"))


@pytest.fixture(scope="module")
def season(tmp_path_factory):
    folder = tmp_path_factory.mktemp("season")
    return folder, trials.season(folder)


@pytest.fixture
def games(season):
    return season[1]


@pytest.fixture
def data_dir(season, tmp_path):
    """As a pulled plug left it."""
    return shutil.copytree(season[0] / "unplugged", tmp_path / "data")


def launch(data_dir):
    """Returns the games in order, the id of the one that is on, and all that the user is told."""
    notices = []
    with closing(Store(data_dir, notices.append)) as journal:
        settle(journal)
        found = [journal.read(each.id).match for each in reversed(journal.games(None, 99))]
        on = journal.game_on()
    return found, on and on.match.id, " ".join(notices)


def replace_in(path, old, new):
    assert old in path.read_bytes()
    path.write_bytes(path.read_bytes().replace(old, new))


def copy_of(data_dir, game):
    (path,) = data_dir.glob(f"games/{game.id}.*.gz")
    return path


@pytest.mark.parametrize("ending", trials.ENDINGS)
def test_one_spoiled_sector_bit_or_file_loses_no_finished_game(season, ending):
    assert list(trials.failures(*season, ending, range(TRIALS))) == []


def test_a_pulled_plug_alone_loses_nothing_and_is_no_damage(data_dir, games):
    assert launch(data_dir) == (games, games[-1].id, "")


def test_a_commit_that_the_plug_tore_is_no_damage(data_dir, games):
    log = data_dir / "journal.db-wal"
    log.write_bytes(log.read_bytes()[:-5000])
    found, _, told = launch(data_dir)
    assert (found[:-1], told) == (games[:-1], "")


def test_no_result_is_left_in_the_log(data_dir, games):
    with closing(sqlite3.connect(f"file:{data_dir}/journal.db?immutable=1", uri=True)) as alone:
        heads = [head for (head,) in alone.execute("SELECT head FROM games ORDER BY number")]
    assert heads == [each.head for each in games[:-1]]


@pytest.mark.parametrize(
    ("old", "new"),
    [(b'"downs":4', b'"downs":5'), (b"a1b2c3_4", b"a1b2c3_5"), (b"a1b2c3_4", b"a1b2c3_t")],
    ids=["the rule book", "a fixture", "a fixture that is no number"],
)
def test_a_bad_bit_changes_nothing_and_the_file_is_kept(data_dir, games, old, new):
    launch(data_dir)
    replace_in(data_dir / "journal.db", old, new)
    spoiled = (data_dir / "journal.db").read_bytes()
    found, on, told = launch(data_dir)
    assert (found, on, "None is lost" in told) == (games, games[-1].id, True)
    assert (data_dir / "journal-damaged-1.db").read_bytes() == spoiled


@pytest.mark.parametrize("at", [16, 18, 19, 20, 21, 28, 31, 47, 55, 59, 60, 63, 67, 71])
def test_a_bad_bit_in_the_header_is_not_taken_for_a_newer_or_read_only_file(season, tmp_path, at):
    for bit in (0, 2):
        data_dir = shutil.copytree(season[0] / "stopped", tmp_path / str(bit))
        data = bytearray((data_dir / "journal.db").read_bytes())
        data[at] ^= 1 << bit
        (data_dir / "journal.db").write_bytes(data)
        assert trials.what_is_wrong(data_dir, season[1]) is None


@pytest.mark.parametrize("how", ["emptied", "deleted"])
def test_a_journal_that_is_gone_is_not_taken_for_a_new_one_and_its_log_is_kept(
    data_dir, games, how
):
    log = (data_dir / "journal.db-wal").read_bytes()
    (data_dir / "journal.db").write_bytes(b"")
    if how == "deleted":
        (data_dir / "journal.db").unlink()
    found, on, told = launch(data_dir)
    assert (found[:-1], on) == (games[:-1], games[-1].id)
    assert found[-1].game.score == games[-1].game.score
    assert f"may be missing from Colts at Saints (2025-03-01, {on})" in told
    assert (data_dir / "journal-damaged-1.db-wal").read_bytes() == log


def test_an_emptied_journal_with_no_copies_is_read_from_its_log(tmp_path):
    game = at_random(1)
    with closing(sqlite3.connect(tmp_path / "journal.db")) as link:
        link.execute("PRAGMA journal_mode = WAL")
        made_at = (tmp_path / "made").joinpath("journal.db")
        store(made_at.parent, [game])
        with closing(sqlite3.connect(made_at)) as made:
            made.backup(link)  # all of it goes to the log, as a first season did in format 1
        data_dir = tmp_path / "data"
        data_dir.mkdir()
        shutil.copy(tmp_path / "journal.db-wal", data_dir)
    (data_dir / "journal.db").touch()
    assert launch(data_dir)[0] == [game]


def test_a_log_that_breaks_off_is_noticed_though_no_score_was_in_it(tmp_path):
    with closing(Store(tmp_path / "data", pytest.fail)) as journal:
        played = play(journal, at_random(1), end=10)
        for plays in range(1, 5):
            played = change(journal, played, "correct", plays=plays)
        data_dir = pull_the_plug(tmp_path / "data", tmp_path / "left")
    replace_in(data_dir / "journal.db-wal", b'"correct","plays":2', b'"correct","plays":3')
    assert "may be missing from Colts at Saints" in launch(data_dir)[2]


def test_a_damaged_copy_is_kept_and_made_again(data_dir, games):
    sound = copy_of(data_dir, games[0]).read_bytes()
    copy_of(data_dir, games[0]).write_bytes(sound[:-9])
    copy_of(data_dir, games[3]).unlink()
    assert "A second copy" in launch(data_dir)[2]
    assert [path.read_bytes() for path in data_dir.glob("games/*damaged*")] == [sound[:-9]]
    (data_dir / "journal.db").write_bytes(b"")
    assert launch(data_dir)[0] == games


def test_a_game_that_is_spoiled_in_both_places_is_named_once_and_its_files_kept(data_dir, games):
    launch(data_dir)
    replace_in(data_dir / "journal.db", games[3].entries[5][:200], bytes(200))
    copy_of(data_dir, games[3]).write_bytes(b"junk")
    with pytest.raises(Problem, match="Lost: Colts at Saints"):
        read_journal(data_dir, lambda link: tables.read_game(link, games[3].id), print)
    found, _, told = launch(data_dir)
    assert found == games[:3] + games[4:]
    for account in (told, (data_dir / "journal-damaged-1.txt").read_text()):
        assert f"Lost: Colts at Saints (2025-03-01, {games[3].id})." in account
    assert [path.read_bytes() for path in data_dir.glob("games/*damaged*")] == [b"junk"]
    assert launch(data_dir)[2] == ""


def test_an_old_copy_does_not_bring_back_a_result_that_was_undone(tmp_path):
    with closing(Store(tmp_path, pytest.fail)) as journal:
        over = play(journal, at_random(1))
        path, data = copy_of(tmp_path, over), copy_of(tmp_path, over).read_bytes()
        reopened = change(journal, over, "undo")
    path.write_bytes(data)  # as if the power had gone before it was removed
    assert launch(tmp_path) == ([reopened], over.id, "")
    (tmp_path / "journal.db").write_bytes(b"")
    assert launch(tmp_path)[0] == [reopened]


def test_a_game_that_was_put_away_comes_back_whole_and_is_not_on(tmp_path):
    with closing(Store(tmp_path, pytest.fail)) as journal:
        played = change(journal, play(journal, at_random(1), end=10), "correct", plays=3)
        journal.write([], None)
    (tmp_path / "journal.db").write_bytes(b"")
    found, on, told = launch(tmp_path)
    assert (found, on, "None is lost" in told) == ([played], None, True)


@pytest.mark.parametrize("moves", range(6))
def test_a_power_cut_in_the_midst_of_healing_loses_nothing(data_dir, games, monkeypatch, moves):
    shutil.rmtree(data_dir / "games")
    replace_in(data_dir / "journal.db", b'"downs":4', b'"downs":5')
    done, move = [], disk.move

    def until_the_cut(source, target):
        if "games" not in target.parts[-2:] and len(done) >= moves:
            raise KeyboardInterrupt
        move(source, target)
        done.append(target)

    with monkeypatch.context() as patch:
        patch.setattr(disk, "move", until_the_cut)
        with pytest.raises(KeyboardInterrupt):
            Store(data_dir, print).read(games[0].id)
    found, on, told = launch(data_dir)
    assert (found, on, "journal-damaged-1" in told) == (games, games[-1].id, True)


def test_a_copy_that_cant_be_written_holds_up_no_save_and_follows_later(tmp_path):
    (tmp_path / "games").write_text("a file where the folder should be")
    with closing(Store(tmp_path, pytest.fail)) as journal:
        over = play(journal, at_random(1))
        with pytest.raises(Problem, match="games"):
            settle(journal)
        (tmp_path / "games").unlink()
        settle(journal)
    (tmp_path / "journal.db").unlink()
    assert launch(tmp_path)[0] == [over]


def test_a_copy_of_a_newer_format_is_left_alone_and_holds_up_no_other(data_dir, games):
    newer = gzip.compress(b'{"format": 2}')
    copy_of(data_dir, games[5]).write_bytes(newer)
    copy_of(data_dir, games[0]).unlink()
    with closing(Store(data_dir, pytest.fail)) as journal:
        for _ in range(2):
            with pytest.raises(Problem, match="Upgrade Hangtime"):
                settle(journal)
    assert copy_of(data_dir, games[5]).read_bytes() == newer
    assert copy_of(data_dir, games[0]).exists()


def test_a_game_is_resumed_though_the_mark_of_it_is_spoiled(data_dir, games):
    with closing(sqlite3.connect(data_dir / "journal.db")) as link, link:
        link.execute("UPDATE game_on SET id = 'spoiled'")
    assert launch(data_dir)[:2] == (games, games[-1].id)


def test_a_reader_gets_the_games_of_a_damaged_journal_and_changes_no_file(data_dir, games):
    (data_dir / "journal.db").write_bytes(b"")
    before = {path: path.read_bytes() for path in data_dir.rglob("*.*")}
    warnings = []
    results = read_journal(data_dir, tables.league_games, warnings.append)
    assert [each.score for each in results[1:3]] == [(3, 99), None]
    assert (len(results), len(warnings)) == (len(games), 1)
    assert {path: path.read_bytes() for path in data_dir.rglob("*.*")} == before


# Backups


def test_a_whole_folder_that_is_restored_is_as_it_was(data_dir, games, tmp_path):
    backup = shutil.copytree(data_dir, tmp_path / "backup")
    with closing(Store(data_dir, pytest.fail)) as journal:
        change(journal, games[0], "undo")
    assert launch(backup) == (games, games[-1].id, "")


@pytest.mark.parametrize("backup", ["an earlier one", "another table's", "one of format 1"])
def test_a_stale_log_is_never_applied_to_a_restored_file(data_dir, tmp_path, backup):
    other = tmp_path / "other"
    if backup == "one of format 1":
        other.mkdir()
        with closing(sqlite3.connect(other / "journal.db")) as link:
            link.executescript(Path(__file__).with_name("format-1.sql").read_text())
    else:
        with closing(Store(other, pytest.fail)) as journal:
            play(journal, at_random(20))
    if backup == "an earlier one":
        shutil.copytree(other, tmp_path / "later")
        with closing(Store(tmp_path / "later", pytest.fail)) as journal:
            play(journal, at_random(21))
            play(journal, at_random(22), end=20)
            data_dir = pull_the_plug(tmp_path / "later", tmp_path / "left")
    shutil.rmtree(data_dir / "games")
    shutil.copy(other / "journal.db", data_dir)
    log, restored = (data_dir / "journal.db-wal").read_bytes(), launch(other)[0]
    listed = read_journal(data_dir, lambda link: tables.list_games(link, None, 99), print)
    assert [each.id for each in reversed(listed)] == [each.id for each in restored]
    assert launch(data_dir)[0] == restored
    assert log in [path.read_bytes() for path in data_dir.glob("journal*wal*")]


@pytest.mark.parametrize("then", ["plays on", "stops"])
def test_nor_to_one_that_is_copied_over_the_journal_of_a_running_table(tmp_path, then):
    restored, running = at_random(20), tmp_path / "running"
    store(tmp_path / "other", [restored])
    with closing(Store(running, print)) as journal:
        first, on = play(journal, at_random(21)), play(journal, at_random(22), end=20)
        shutil.copyfile(tmp_path / "other" / "journal.db", running / "journal.db")
        if then == "plays on":
            journal.write([(Stored(on, STARTED), on.head)], on.id)
    found = launch(running)[0]
    assert ({each.id for each in found}, restored in found, first in found) == (
        {restored.id, first.id, on.id},
        *(True, True),
    )
    assert on in found or then == "stops"
