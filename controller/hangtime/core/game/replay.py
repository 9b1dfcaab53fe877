"""Judges a file of game commands, with no table. docs/games.md describes the file."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from hangtime.core.actions.action import Action
from hangtime.core.actions.command import Command, parse_json
from hangtime.core.actions.registry import ACTIONS, NewGame, RefereeAction, Revision
from hangtime.core.base.forms import Field, Luck, Refusal, check_value
from hangtime.core.base.speed import FASTEST, SLOWEST
from hangtime.core.base.text import printable, quote
from hangtime.core.base.validation import BAD_JSON, Invalid
from hangtime.core.game import first_edition, match
from hangtime.core.game.books import Books
from hangtime.core.game.match import Match
from hangtime.core.game.reports.exports import CLOCK, FORMAT, SPEED, Header
from hangtime.core.rulebook.book import RuleBook
from hangtime.core.rulebook.checks import check_book

_RECORDED = [
    n for n, kind in ACTIONS.items() if issubclass(kind, NewGame | Revision | RefereeAction)
]


class Outcome(NamedTuple):
    refusal: Refusal | None
    action: type[Action]
    match: Match | None


def header_of(lines: Mapping[int, str]) -> Header | None:
    """The lines are by their numbers. None if they are no export, and `Invalid` if a faulty one."""
    (_, line), *rest = lines.items()
    for number, later in rest:
        if _format_of(later) is not None:
            raise Invalid(f"line {number}", "begins an export. Remove the lines before it.")
    if (version := _format_of(line)) is None:
        return None
    if type(version) is int and not 1 <= version <= FORMAT:
        raise Invalid(
            "format",
            f"is {quote(version)}, and this Hangtime reads formats 1 to {FORMAT}. "
            "If the game was exported by a newer one, upgrade Hangtime.",
        )
    try:
        header = msgspec.json.decode(line, type=Header)
    except BAD_JSON as error:
        cause = printable(str(error), 300)
        raise Invalid("the first line", f"{cause}. Export the game again.") from None
    check_book(header.book)
    return replace(header, first_edition=len(rest)) if header.format == 1 else header


def outcomes_of(
    lines: Sequence[str], header: Header, luck: Luck, others: Mapping[str, RuleBook] = {}
) -> Iterator[Outcome]:
    """A `new_game` may choose one of the `others` in place of the header's book."""
    played, books = None, Books(header.rules, {**others, header.rules: header.book})
    for index, line in enumerate(lines):
        command = parse_json(line.encode())
        try:
            if command.refusal:
                raise command.refusal
            if command.kind is NewGame:
                command.fields.pop(CLOCK, None)
                speed = _take_speed(command)
                new = NewGame.read(command.fields)
                league = None if played else header.league  # it is the first game's
                played = match.begin(header.id, *books.pick(new.rules), new, speed)
                played = match.in_league(played, league) if league else played
            else:
                played = _obey(played, command, luck, index < header.first_edition)
        except Refusal as refusal:
            yield Outcome(refusal, command.kind, played)
        else:
            yield Outcome(None, command.kind, played)


def _format_of(line: str) -> object:
    try:
        body = json.loads(line)
    except (ValueError, RecursionError):
        return None
    return body.get("format") if isinstance(body, dict) and "action" not in body else None


def _obey(played: Match | None, command: Command, luck: Luck, is_old: bool) -> Match:
    action = command.kind.form.action
    if action not in _RECORDED:
        names = ", ".join(_RECORDED)
        raise Refusal("not_now", f"{action} needs a table. A replay takes: {names}.")
    if not played:
        raise Refusal("not_now", f"{action} needs a game. Begin one with new_game.")
    clock_ms = played.game.clock_ms
    if (given := command.fields.pop(CLOCK, None)) is not None:
        if not played.rules.period_ms:
            raise Refusal("bad_field", f"The rule book has no game clock. Leave {CLOCK} out.")
        clock_ms = check_value(Field(CLOCK, "integer", 0, played.rules.period_ms), given)
    speed = _take_speed(command)
    entered = command.kind.read(command.fields)
    if is_old:
        return first_edition.obey(played, entered, clock_ms, luck)
    return match.obey(played, entered, clock_ms, luck, speed)


def _take_speed(command: Command) -> int | None:
    given = command.fields.pop(SPEED, None)
    return None if given is None else check_value(Field(SPEED, "integer", SLOWEST, FASTEST), given)
