"""The result of a game that another table has exported."""

from collections.abc import Mapping
from datetime import datetime

from hangtime.core.base.validation import Invalid
from hangtime.core.game import replay
from hangtime.core.league.league import Objection
from hangtime.core.league.ledger import PLAYOFF
from hangtime.core.league.results import Result


def read_export(lines: Mapping[int, str]) -> tuple[str, Result]:
    """The game's id and its result. The lines are by their numbers."""
    again = "Export it again, with `hangtime games ID --jsonl`."
    if not (header := replay.header_of(lines)) or not header.id:
        raise Objection(f"It is not a game's export, whose first line has its id. {again}")
    _, *numbers = lines
    commands = [lines[number] for number in numbers]
    outcomes = replay.replay(commands, header.id, header.rules, header.book, _no_dice)
    game = None
    for number in numbers:
        try:
            refusal, action, played = next(outcomes)
        except _Unthrown:
            raise Invalid(f"line {number}", f"lacks its dice or its coin. {again}") from None
        if refusal or not played:
            raise Invalid(f"line {number}", f"can't be played. {refusal} {again}")
        if game and action == "new_game":
            raise Invalid(f"line {number}", f"begins a second game. {again}")
        game = played.game
    if not game or not game.winner:
        raise Objection(f"The game is not final. Finish it on its table. {again}")
    return header.id, Result(
        game.teams["home"],
        game.teams["away"],
        game.score["home"],
        game.score["away"],
        _date(header.started),
        round=PLAYOFF if game.playoff else "",
    )


def _date(started: str) -> str:
    try:
        return started and datetime.fromisoformat(started).date().isoformat()
    except ValueError:
        raise Invalid("started", "is not a date such as 2025-03-29. Fix or remove it.") from None


class _Unthrown(Exception):
    pass


def _no_dice(_: int) -> int:
    """Dice thrown here would make up a result."""
    raise _Unthrown
