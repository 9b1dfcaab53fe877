"""A league as it is stored: its teams, its book, its schedule and what has been entered.

A new field needs a default, and none may change its meaning. Games on the table are tied to the
order of the clubs and of the schedule, so neither may ever be rearranged.
"""

import unicodedata
from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import replace

from hangtime.core.base.text import quote, suggest
from hangtime.core.league.results import Club, Result
from hangtime.core.rulebook.book import RuleBook
from hangtime.core.rulebook.season_rules import Season

FORMAT = 1
MOST_RESULTS = 10_000
_CURLY = str.maketrans("\u2018\u2019\u201c\u201d\u2013", "''\"\"-")  # what autocorrect makes


class Objection(Exception):
    """A change that can't be made. The message has the cause and the fix."""


class Entry(Struct, frozen=True, omit_defaults=True):
    """A result that was typed or imported. It overrules a game on the table."""

    result: Result
    number: int | None = None  # a playoff game has none, as its teams meet only once
    export: str = ""  # the id of the game that it was imported from
    fixed: bool = False  # since then, by other means

    @property
    def place(self) -> int | frozenset[str]:
        return self.number or pair_of(self.result)


class League(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: str
    order: int  # the newest has the highest, as a Pi's date can't be trusted
    name: str
    rules: str
    clubs: tuple[Club, ...]
    former_names: dict[str, str] = {}  # and what each team is called now
    weeks: tuple[tuple[tuple[int, int], ...], ...]  # home and away, as indexes of `clubs`
    entries: tuple[Entry, ...] = ()
    struck: tuple[str, ...] = ()  # the ids of games on the table that are not to count
    seeds: tuple[str, ...] | None = None
    book: RuleBook

    @property
    def season(self) -> Season:
        return self.book.season or Season()

    def team(self, typed: str) -> str:
        """As the league spells it now."""
        names = [club.name for club in self.clubs]
        for spelling, name in (*zip(names, names, strict=True), *self.former_names.items()):
            if name_key(spelling) == name_key(typed):
                return name
        raise Objection(f"{self.name} has no team {quote(typed)}. {suggest(typed, names)}")

    def pair(self, one: str, other: str) -> frozenset[str]:
        if len(pair := frozenset(map(self.team, (one, other)))) < 2:
            raise Objection(f"{self.team(one)} can't play itself. Name two teams.")
        return pair

    def as_its_own(self, result: Result) -> Result:
        """With its names as the league spells them now."""
        self.pair(result.home, result.away)
        return respelled(result, {name: self.team(name) for name in pair_of(result)})

    def entered(self, entries: Iterable[Entry]) -> "League":
        """Each replaces any that is in its place."""
        merged = {entry.place: entry for entry in (*self.entries, *entries)}
        check_room(len(merged))
        return replace(self, entries=tuple(merged.values()))


def check_room(results: int) -> None:
    if results > MOST_RESULTS:
        raise Objection(f"A league holds {MOST_RESULTS:,} results. Make one for each season.")


def pair_of(result: Result) -> frozenset[str]:
    return frozenset((result.home, result.away))


def name_key(name: str) -> str:
    """The same for names that differ only in letter case, spacing or Unicode form."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return "".join(folded.translate(_CURLY).split())


def respelled(result: Result, names: dict[str, str]) -> Result:
    teams = {key: getattr(result, key) for key in ("home", "away", "forfeit")}
    return replace(result, **{key: names.get(name, name) for key, name in teams.items()})


def flaw_of(league: League) -> str | None:
    """What makes a league that was read from a file unusable."""
    names = {club.name for club in league.clubs}
    pairs = [pair for week in league.weeks for pair in week]
    results = [entry.result for entry in league.entries]
    fitting = {
        "teams": len(names) == len(league.clubs) > 1 and {*league.former_names.values()} <= names,
        "weeks": all(a != b and min(a, b) >= 0 and max(a, b) < len(names) for a, b in pairs),
        "seeds": league.seeds is None or (league.season.playoffs and {*league.seeds} <= names),
        "results": all(len(pair_of(r) & names) == 2 for r in results)
        and all(bool(entry.number) != bool(entry.result.round) for entry in league.entries),
    }
    if part := next((part for part, fits in fitting.items() if not fits), None):
        return f"its {part} don't agree with the rest of the file"
    meetings = {n: {league.clubs[i].name for i in pair} for n, pair in enumerate(pairs, 1)}
    for entry in league.entries:
        if entry.number in meetings and meetings[entry.number] != pair_of(entry.result):
            return f"game {entry.number} has a result of other teams"
    return None
