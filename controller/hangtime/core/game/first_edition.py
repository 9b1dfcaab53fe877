"""Reads what the first release recorded, whose referee made a few rulings otherwise.

Today's referee judges each of its commands, by a book and a game that are bent for that one
command so as to give the old ruling. Nothing that is bent outlasts the command, because a game
that was left waiting for dice may have been finished under today's rulings.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from hangtime.core.actions.action import Action
from hangtime.core.actions.registry import (
    Correct,
    FollowUp,
    Interception,
    Punt,
    Result,
    ReturnedKick,
)
from hangtime.core.base.football import GOAL, other
from hangtime.core.base.forms import Luck
from hangtime.core.game import match
from hangtime.core.game.match import Match, Record
from hangtime.core.referee.state import Fact, Game, Kind, read_result
from hangtime.core.rulebook.game_rules import BoardKicking, Rules


def obey(played: Match, action: Action, clock_ms: int | None, luck: Luck) -> Match:
    game = played.game
    if isinstance(action, Correct) and action.possession and game.phase == "scrimmage":
        # Possession alone kept the numbers of the spot, the down and the distance.
        action = replace(action, phase=action.phase or "scrimmage")
    if isinstance(action, FollowUp) and game.pending:
        # A penalty from the dice was taken however good the play was.
        game = replace(game, pending=replace(game.pending, accepted=True))
    book = replace(played.book, game=_rules(played.rules, game, _result(game, action)))
    after = match.obey(replace(played, book=book, game=game), action, clock_ms, luck)
    return replace(after, book=played.book)


def _result(game: Game, action: Action) -> Result | None:
    """The one that this command may bring to a ruling."""
    if isinstance(action, Result):
        return action
    held = game.pending or game.nullified
    return read_result(held.result) if held and held.result else None


def _rules(rules: Rules, game: Game, result: Result | None) -> Rules:
    if isinstance(result, Interception | ReturnedKick):
        rules = replace(rules, fumbles=None)  # no returner fumbled, however his run ended
    if not isinstance(kicking := rules.kicking, BoardKicking):
        return rules
    if isinstance(result, Punt) and result.result != "blocked":
        # A punt could be a touchback from anywhere.
        if result.result or result.ball_on == 0:
            kicking = replace(kicking, longest_punt=GOAL)
    else:
        # These spots stayed where they were when the kick was moved.
        moved = game.ball_on - rules.spots.kickoff
        kicking = replace(
            kicking,
            onside_spot=kicking.onside_spot - moved,
            illegal_kickoff=kicking.illegal_kickoff + moved,
        )
    return replace(rules, kicking=kicking)


def facts_of(record: Record, line: int) -> Iterator[Fact]:
    """With what went unrecorded of a play that was entered by its spot alone."""
    is_touchback = any(fact.kind == "touchback" for fact in record.facts)
    for fact in record.facts:
        if fact.yards is not None or fact.kind not in ("kickoff", "punt", "interception"):
            yield fact
        elif is_touchback:
            yield replace(fact, yards=0 if fact.kind == "interception" else GOAL - line)
        else:
            yield fact
            if fact.team and fact.kind != "interception":
                kind: Kind = "punt_return" if fact.kind == "punt" else "kickoff_return"
                yield Fact(kind, other(fact.team))
