"""Power cuts in the middle of the table's writes, on ext4."""

import itertools
import json
import mmap
import os
import random
import signal
from collections import Counter
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from tests.kernel.disk import Disk
from tests.kernel.table import LAUNCH_S, KernelTable, chip, kernel_table
from tests.rigs.live_table import LiveTable
from tests.rigs.waiting import until

CARD = Path("/run/card")
NEW_GAME = {"action": "new_game", "home": "Saints", "away": "Colts", "receives": "away"}
FINISH = {"action": "correct", "phase": "final"}

Command = dict[str, Any]
chance = random.Random(int(os.environ["SEED"]))
disk = cache(lambda: Disk(chance))


class Game(NamedTuple):
    """Each correction sets a score, and the last may end the game."""

    marks: tuple[int | str, ...] = ()
    head: int = 0  # how many of them are in force


class Lost(AssertionError):
    """The table has come back without a command that it had called saved."""


def _mark(command: Command) -> int | str:
    return command.get("phase") or command["score.home"]


def _after(games: list[Game], command: Command) -> list[Game]:
    if command["action"] == "new_game":
        return [*games, Game()]
    marks, head = games[-1]
    if command["action"] == "correct":
        return [*games[:-1], Game((*marks[:head], _mark(command)), head + 1)]
    return [*games[:-1], Game(marks, head + (1 if command["action"] == "redo" else -1))]


def _any_command(games: list[Game]) -> Command:
    if not games or "final" in games[-1].marks:
        return NEW_GAME
    if chance.random() < 0.08:
        return FINISH
    marks, head = games[-1]
    score = chance.choice([each for each in range(1, 100) if each not in marks[:head][-1:]])
    correct = {"action": "correct", "score.home": score}
    moves = [{"action": "undo"}] * (head > 0) + [{"action": "redo"}] * (head < len(marks))
    return chance.choice([correct, correct, *moves])


def _in_force(games: list[Game]) -> list[tuple[int | str, ...]]:
    return [marks[:head] for marks, head in games]


def _on_the_table(table: KernelTable) -> list[tuple[int | str, ...]]:
    ids = [game["id"] for game in reversed(json.load(table.http.request("/games?limit=200")))]
    exports = (table.http.request(f"/games/{game_id}.jsonl").readlines()[2:] for game_id in ids)
    return [tuple(_mark(json.loads(line)) for line in lines) for lines in exports]


class Outages:
    def __init__(self, table: KernelTable) -> None:
        self.tally: Counter[str] = Counter()
        # The games as of the last saved command, and as of each that was sent after it.
        self.possible: list[list[Game]] = [[]]
        self._table = table
        self._ids = itertools.count()
        table.data_dir = CARD / "hangtime"
        disk().format()

    def cut_at_launch(self) -> None:
        """As the table makes its files, or recovers from the last cut."""
        with disk().powered(CARD):
            try:
                disk().before_request(chance.randint(1, 40), self._cut)
                LiveTable.launch(self._table)
                until(lambda: disk().is_cut or self._table.answers(), LAUNCH_S, poll_s=0.1)
                self._cut()
            finally:
                self._table.kill()
        self.tally["at launch"] += 1

    def cut_in_play(self, requests: int) -> None:
        with disk().powered(CARD):
            try:
                self._come_back()
                disk().before_request(requests, self._cut)
                while not disk().is_cut:
                    self._send(_any_command(self.possible[-1]))
            finally:
                self._table.kill()
        self.tally["in play"] += 1

    def finish(self) -> None:
        with disk().powered(CARD):
            try:
                self._come_back()
            finally:
                self._table.kill()

    def _cut(self) -> None:
        if not disk().is_cut:
            disk().cut(share_kept=chance.choice([0, chance.random()]) * disk().heeds_flushes)
            self.tally["dropping"] += disk().dropped > 0
            with suppress(ProcessLookupError):
                os.kill(self._table.process.pid, signal.SIGKILL)

    def _come_back(self) -> None:
        table = self._table.launch()
        found = _on_the_table(table)
        if found not in map(_in_force, self.possible):
            raise Lost(f"Saved: {_in_force(self.possible[0])}\nFound: {found}")
        games, *others = (games for games in self.possible if _in_force(games) == found)
        if others and games:  # as after a correction and its undo: what a redo gives is unknown
            self.tally["unsure"] += 1
            games = [*games[:-1], Game(found[-1], len(found[-1]))]
        self.possible = [games]
        table.join()
        # On a loaded host the guard may be lost for a while, which is no matter of the disk's.
        assert table.http.faults().keys() <= {"guard"}, table.http.faults()

    def _send(self, command: Command) -> None:
        phone, command_id = self._table.phone, next(self._ids)
        self.possible.append(_after(self.possible[-1], command))
        phone.messages["reply"].clear()
        phone.publish(command | {"id": command_id})
        until(lambda: phone.messages["reply"] or self._table.process.poll() is not None)
        for reply in phone.messages["reply"]:
            assert reply["ok"], (command, reply)
            if reply["saved"]:
                del self.possible[:-1]
                self.tally["saved"] += 1


def unflushed_writes_vanish() -> str:
    disk().format()
    with disk().powered(CARD):
        for name in ("flushed", "in memory", "in the disk's cache"):
            with (CARD / name).open("wb", buffering=0) as file:
                file.write(b"o" * 4096)
                os.fsync(file.fileno())
        for name, flag in (
            ("flushed", os.O_SYNC),
            ("in memory", 0),
            ("in the disk's cache", os.O_DIRECT),
        ):
            with (
                os.fdopen(os.open(CARD / name, os.O_WRONLY | flag), "wb", buffering=0) as file,
                mmap.mmap(-1, 4096) as page,
            ):
                page.write(b"n" * 4096)
                file.write(page)
            assert (CARD / name).read_bytes() == b"n" * 4096
        disk().cut()
        assert disk().dropped >= 8
    with disk().powered(CARD):
        found = {path.name: set(path.read_text()) for path in CARD.iterdir() if path.is_file()}
    assert found == {"flushed": {"n"}, "in memory": {"o"}, "in the disk's cache": {"o"}}, found
    return "one in the kernel's memory and one in the disk's cache did, and a flushed one stayed"


def a_loss_would_be_seen() -> str:
    with kernel_table() as table:
        outages = Outages(table)
        disk().heeds_flushes = False
        try:
            outages.cut_in_play(requests=200)
            outages.finish()
        except Lost:
            return f"a disk that ignores flushes lost its {outages.tally['saved']} saved commands"
        finally:
            disk().heeds_flushes = True
    raise AssertionError("A disk that ignores flushes passed.")


def cuts_lose_no_saved_command() -> str:
    with kernel_table() as table:
        outages, cuts = Outages(table), int(os.environ["CUTS"])
        for number in range(cuts):
            if number % 5 == 0 and number < cuts - 1:
                outages.cut_at_launch()
            else:
                outages.cut_in_play(chance.randint(1, 300))
            if number % 10 == 9:
                print(f"        {number + 1} cuts so far")
        outages.finish()
        chip().catch_up()
        assert {level for level, _ in table.pins.writes} == {0}
    tally, finished = outages.tally, sum("final" in game.marks for game in outages.possible[0])
    assert tally["saved"], "no command was saved"
    return (
        f"{tally['in play']} cuts in play and {tally['at launch']} at launch, of which "
        f"{tally['dropping']} dropped sectors; {tally['saved']} saved commands and "
        f"{finished} finished games, all kept; {tally['unsure']} left a redo in doubt"
    )


CHECKS = [unflushed_writes_vanish, a_loss_would_be_seen, cuts_lose_no_saved_command]
