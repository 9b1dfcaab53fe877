"""Commands about the play just entered, which hold whatever has become of the game since."""

from hangtime.core.actions.action import Action
from hangtime.core.actions.registry import Answer, Penalty
from hangtime.core.base.forms import Refusal
from hangtime.core.referee import flags, fouls, fumbles
from hangtime.core.referee.ruling import Ruling, illegal
from hangtime.core.referee.state import Game, JustPlayed


def amends(game: Game, action: Action) -> bool:
    if isinstance(action, Penalty):
        return bool(action.during)
    if not isinstance(action, Answer):
        return False
    is_scooping = game.pending is not None and game.pending.question == "scoop"
    names_player = list(action.values()) == ["recoverer"]
    return action.option == "accept" or (names_player and not is_scooping)


def amend(r: Ruling, action: Penalty | Answer, last: JustPlayed | None) -> None:
    if isinstance(action, Answer) and action.option:
        _accept(r, action, last)
    elif r.game.pending and not (last and last.ended):
        raise illegal(f"The game is waiting for the {r.game.pending.waiting}. Send that first.")
    elif isinstance(action, Penalty):
        fouls.during(r, action, last)
    elif (team := fumbles.uncredited(last)) and action.recoverer is not None:
        fumbles.credit(r, team, action.recoverer)
    else:
        raise illegal("The last play has no fumble whose recovery is still to be credited.")


def _accept(r: Ruling, given: Answer, last: JustPlayed | None) -> None:
    if not r.game.declined or not last:
        raise illegal(
            "The table has declined no penalty on the last play, so none can be accepted."
        )
    if len(given.values()) > 1:
        raise Refusal("bad_field", "Send option accept alone. The table asks for any spot.")
    flags.accept(r, r.game.declined, last)
