"""Teams that may be one team under two spellings."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from hangtime.core.league.league import name_key, pair_of
from hangtime.core.league.results import Club, Result

_SHORTEST = 4  # LAC and LAR are no slip
_LABEL = re.compile(r"\d+|(?<!\S)\S(?!\S)")  # what parts Team 1 from Team 2, and Team A from Team B


def lookalikes(clubs: Iterable[Club], results: Iterable[Result]) -> Iterator[tuple[str, str]]:
    """Pairs that never met, and that are spelled alike once a letter is dropped from either.

    That finds a letter that is missing, extra, wrong or out of place, without comparing every
    two of what may be thousands of teams.
    """
    alike = defaultdict(list)
    for club in clubs:
        key, labels = name_key(club.name), tuple(_LABEL.findall(club.name.casefold()))
        shorter = [key[:n] + key[n + 1 :] for n in range(len(key))] if len(key) >= _SHORTEST else []
        for spelling in dict.fromkeys((key, *shorter)):
            alike[labels, spelling].append(club.name)
    settled = set(map(pair_of, results))
    for names in alike.values():
        for pair in itertools.combinations(names, 2):
            if frozenset(pair) not in settled:
                settled.add(frozenset(pair))
                yield pair
