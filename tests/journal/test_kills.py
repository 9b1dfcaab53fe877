"""The daemon is killed at random moments. KILLS=100 in the environment makes it a long test."""

import itertools
import json
import os
import random
import threading
import time

import pytest

from tests.rigs.waiting import until

KILLS = int(os.environ.get("KILLS", "3"))


def after(games, command):
    """Each game is the clocks that its corrections set, and how many of those are in force."""
    if command["action"] == "new_game":
        return [*games, ([], 0)]
    marks, head = games[-1]
    if command["action"] == "correct":
        return [*games[:-1], ([*marks[:head], command["clock.remaining_ms"]], head + 1)]
    return [*games[:-1], (marks, head + (1 if command["action"] == "redo" else -1))]


def any_command(games, chance):
    if not games or chance.random() < 0.01:
        return {"action": "new_game", "home": "Saints", "away": "Colts", "receives": "away"}
    marks, head = games[-1]
    correct = {"action": "correct", "clock.remaining_ms": chance.randint(1, 1_800_000)}
    moves = [{"action": "undo"}] * (head > 0) + [{"action": "redo"}] * (head < len(marks))
    return chance.choice([correct, correct, *moves])


def in_force(games):
    return [marks[:head] for marks, head in games]


def on_the_table(live):
    ids = [game["id"] for game in reversed(json.load(live.http.request("/games?limit=200")))]
    assert ids[-1:] == [game["id"] for game in [live.http.state()["game"]] if game]
    exports = (live.http.request(f"/games/{game_id}.jsonl").readlines()[2:] for game_id in ids)
    return [[json.loads(line)["clock.remaining_ms"] for line in lines] for lines in exports]


def play_until_killed(live, games, chance, ids):
    """Returns the games as of the last saved command, and as of the last one sent."""
    live.phone.send("begin", procedure="kickoff")  # so that the guard is armed
    killer = threading.Timer(chance.uniform(0.02, 0.4), live.process.kill)
    killer.start()
    while True:
        command = any_command(games, chance) | {"id": next(ids)}
        live.phone.messages["reply"].clear()
        live.phone.publish(command)
        until(lambda: live.phone.messages["reply"] or not killer.is_alive(), poll_s=0.0005)
        if not live.phone.messages["reply"]:
            return games, after(games, command)
        assert live.phone.reply_to(command["id"])["saved"]
        games = after(games, command)


@pytest.mark.timeout(60 + 10 * KILLS)
def test_kills_lose_no_saved_command_and_close_no_relay(live):
    chance, ids = random.Random(1), itertools.count()
    possible = [[]]
    for number in range(KILLS + 1):
        if number % 4 == 1:  # one more, as it recovers from the last
            live.launch()
            time.sleep(chance.uniform(0.3, 1))
            live.kill()
        found = on_the_table(live.come_up())
        assert found in map(in_force, possible)
        games = next(each for each in possible if in_force(each) == found)
        if number < KILLS:
            possible = play_until_killed(live, games, chance, ids)
            live.kill()
    print(f"{KILLS} kills in play, {next(ids)} commands, {len(games)} games")
    assert any(found)
    assert {level for level, _ in live.pins.writes} == {0}
    assert "journal_damaged" not in live.http.faults()
