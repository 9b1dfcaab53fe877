"""The result of a play, as the coaches enter it."""

from hangtime.core.actions.registry import Interception, Play, Result, TwoPoint
from hangtime.core.referee import board_kicks, dice_kicks, plays, tries
from hangtime.core.referee.ruling import Ruling
from hangtime.core.rulebook.game_rules import BoardKicking


def stand(r: Ruling, result: Result) -> None:
    """Let the result stand, whatever flag it has."""
    match result:
        case Play():
            plays.play(r, result)
        case Interception():
            plays.interception(r, result)
        case TwoPoint():
            tries.entered(r, result)
        case _ if isinstance(r.rules.kicking, BoardKicking):
            board_kicks.kick(r, r.rules.kicking, result)
        case _:
            dice_kicks.kick(r, result)
