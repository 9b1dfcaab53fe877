"""`hangtime league standings` on large results files, with the start of the process."""

import datetime
import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SMALL, LARGE = 5_000, 50_000


def _at_random(teams, games):
    dice = random.Random(games)
    for _ in range(games):
        yield *dice.sample(range(teams), 2), dice.randrange(50), dice.randrange(50)


def _all_tied(games):
    """A ring in which each team beats the next five, so that only the coin parts them."""
    teams = games // 5
    return ((n, (n + step) % teams, 14, 7) for n in range(teams) for step in range(1, 6))


LEAGUES = {
    "12 teams": lambda games: _at_random(12, games),
    "many teams": lambda games: _at_random(games // 5, games),
    "all tied": _all_tied,
}


def times_s(league, games, count):
    lines = ["date,home,away,home_score,away_score"]
    for number, (home, away, *score) in enumerate(LEAGUES[league](games)):
        date = datetime.date(1990, 1, 1) + datetime.timedelta(days=number // 6)
        lines.append(f"{date:%m/%d/%Y},Team {home},Team {away},{score[0]},{score[1]}")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "results.csv"
        path.write_text("\n".join(lines))
        return [_time_s(path, games) for _ in range(count)]


def _time_s(path, games):
    command = ["league", "standings", "--results", path, "--rules", "vefn", "--json"]
    started_at = time.monotonic()
    printed = subprocess.check_output([sys.executable, "-m", "hangtime", *command])
    took_s = time.monotonic() - started_at
    assert sum(row["w"] + row["l"] + row["t"] for row in json.loads(printed)) == 2 * games
    return took_s
