"""A game as a file: its commands for `hangtime replay`, or its plays for a spreadsheet."""

import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from hangtime.core.game.match import InLeague, Match
from hangtime.core.game.reports.lines import lines_of
from hangtime.core.game.reports.plays import clock_text, play_by_play
from hangtime.core.rulebook.book import RuleBook

FORMAT = 2
CLOCK = "clock_ms"
SPEED = "speed"
_COLUMNS = (
    *("number", "period", "clock", "team", "situation", "text"),
    *("home", "home_score", "away", "away_score"),
)


class Header(Struct, frozen=True, kw_only=True):
    format: int = FORMAT
    id: Annotated[str, Meta(max_length=64)]  # a league that imports the game stores it
    started: str = ""
    rules: str
    # How many of the commands, from the start, the first release judged. In format 1, all did.
    first_edition: Annotated[int, Meta(ge=0)] = 0
    league: InLeague | None = None
    book: RuleBook


class _Entered(Struct):
    """As much of a `Record` as an export has, which is several times quicker to read."""

    command: dict[str, Any]
    clock_ms: int | None
    edition: int = 1
    speed: int | None = None


_read = msgspec.json.Decoder(_Entered).decode


def as_json_lines(match: Match, started: str) -> bytes:
    return b"".join(json_lines(match, started))


def json_lines(match: Match, started: str) -> Iterator[bytes]:
    entries = match.entries[: match.head]
    of_first_edition = takewhile(lambda record: record.edition == 1, map(_read, entries))
    header = Header(
        id=match.id,
        started=started,
        rules=match.book_name,
        first_edition=sum(1 for _ in of_first_edition),
        league=match.league,
        book=match.book,
    )
    yield msgspec.json.encode(header) + b"\n"
    for record in map(_read, entries):
        speed = {SPEED: record.speed} if record.speed else {}
        yield msgspec.json.encode(record.command | {CLOCK: record.clock_ms} | speed) + b"\n"


def as_csv(match: Match) -> bytes:
    teams = match.game.teams
    rows = [
        (
            *(play.number, play.period, clock_text(play.clock_ms)),
            *(teams[play.team] if play.team else "", play.situation, play.text),
            *(teams["home"], play.score["home"], teams["away"], play.score["away"]),
        )
        for play in play_by_play(match.rules, lines_of(match), match.rosters)
    ]
    return rows_as_csv(_COLUMNS, rows)


def rows_as_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """No text in it becomes a formula. None is an empty cell."""
    heading = ",".join(name if name.isidentifier() else _cell(name) for name in header)
    lines = [heading, *(",".join(map(_cell, row)) for row in rows)]
    # Without the byte-order mark, Excel reads the names in the computer's own code page.
    return "".join(f"{line}\r\n" for line in lines).encode("utf-8-sig")


def as_typed(cell: str) -> str:
    """The text of a cell, without the apostrophes that `rows_as_csv` adds."""
    parts = cell.split(";")
    return ";".join(part.removeprefix("'") if _is_formula(part) else part for part in parts)


def _cell(value: object) -> str:
    if not isinstance(value, str):
        return "" if value is None else str(value)
    # Where the list separator is a semicolon, a spreadsheet begins a cell after each one.
    text = ";".join(f"'{part}" if _is_formula(part) else part for part in value.split(";"))
    return '"' + text.replace('"', '""') + '"'


def _is_formula(text: str) -> bool:
    """One that has an apostrophe already gets another, so that it reads back as it was."""
    return unicodedata.normalize("NFKC", text).lstrip(" \"'").startswith(tuple("=+-@"))
