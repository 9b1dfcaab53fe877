"""Results as a newspaper prints them: "A 14 B 7", the home team first."""

from hangtime.core.league.results import Club, Result
from tests.rigs.clock_table import BOOKS

MWEFL, VEFN = BOOKS["mwefl"].season, BOOKS["vefn"].season


def results(text, **details):
    games = (game.split() for game in text.split(","))
    return [
        Result(home, away, int(ours), int(theirs), **details) for home, ours, away, theirs in games
    ]


def clubs_in(games):
    return [
        Club(name) for name in dict.fromkeys(n for game in games for n in (game.home, game.away))
    ]
