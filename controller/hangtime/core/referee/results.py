"""The result of a play, as the coaches enter it."""

from hangtime.core.base.forms import Fields
from hangtime.core.referee import board_kicks, dice_kicks, plays
from hangtime.core.referee.ruling import Ruling
from hangtime.core.rulebook.game_rules import BoardKicking


def stand(r: Ruling, result: Fields) -> None:
    """Let the result stand, whatever flag it has."""
    match result["action"]:
        case "play":
            plays.play(r, result)
        case "interception":
            plays.interception(r, result)
        case "two_point":
            plays.two_point(r, result)
        case _ if isinstance(r.rules.kicking, BoardKicking):
            board_kicks.kick(r, r.rules.kicking, result)
        case _:
            dice_kicks.kick(r, result)
