"""The forms in which a play's result is offered, each under the name of its outcome."""

from hangtime.core.base.football import GOAL, other
from hangtime.core.base.forms import Field, Form
from hangtime.core.referee import referee
from hangtime.core.referee.fields import asked, detail, fixed, numbers, spot
from hangtime.core.referee.phrases import Ask, Title
from hangtime.core.referee.state import Game
from hangtime.core.rulebook.game_rules import BoardKicking, Rules

Forms = dict[str, Form]
_USUAL_PUNT = 40  # where the dial starts


def forms_of(rules: Rules, game: Game, action: str, kicked: int | None = None) -> Forms:
    """`kicked` is the kick's length, if that is already known."""
    if action == "play":
        return _plays(rules, game)
    if action == "interception":
        fields = [spot(action, other(game.possession), GOAL - game.ball_on)]
        fields += [*_ending(action), *_flag(rules, action, "lineman", "receiver")]
        fields += numbers(action, "passer", "defender")
        return {action: Form(action, Title.INTERCEPTION, tuple(fields), Title.PLAY)}
    if action == "two_point":
        fields = [asked(action, "good", Ask.GOOD), *numbers(action, "runner", "passer", "receiver")]
        return {action: Form(action, Title.TWO_POINT, tuple(fields))}
    on_board = isinstance(rules.kicking, BoardKicking)
    if on_board and action in ("kickoff", "punt"):
        return _returns(rules, game, action, kicked)
    title = Title.ONSIDE_RESULT if on_board and action == "onside" else Title[action.upper()]
    name, label = ("recovered", Ask.RECOVERED) if action == "onside" else ("good", Ask.GOOD)
    fields = [asked(action, name, label)] if on_board else []
    returner = ["returner"] if action in ("kickoff", "punt") else []
    return {action: Form(action, title, (*fields, *numbers(action, "kicker", *returner)))}


def _ending(action: str) -> list[Field]:
    return [detail(action, "end", Ask.END), detail(action, "hash", Ask.HASH)]


def _flag(rules: Rules, action: str, *flags: str) -> list[Field]:
    options = tuple(flag for flag in flags if flag in rules.flags)
    return [detail(action, "flag", Ask.FLAG, options=options)] if options else []


def _plays(rules: Rules, game: Game) -> Forms:
    side, line = game.possession, game.ball_on
    flag = _flag(rules, "play", "lineman", "receiver")
    carried = _ending("play")
    fields = {
        "run": [spot("play", side, line), *carried, *numbers("play", "runner", "tackler")],
        "pass": [
            *(spot("play", side, line), *flag, *carried),
            *numbers("play", "passer", "receiver", "tackler"),
        ],
        "incomplete": [*flag, *numbers("play", "passer", "receiver")],
        "sack": [
            *(spot("play", side, line, max=line), *flag, *carried),
            *numbers("play", "passer", "tackler"),
        ],
        "throwaway": [*flag, *numbers("play", "passer")],
    }
    if referee.may_kneel(rules, game):
        fields["kneel"] = numbers("play", "runner")
    return {
        kind: Form("play", Title[kind.upper()], (fixed("play", "kind", kind), *rest), Title.PLAY)
        for kind, rest in fields.items()
    }


def _returns(rules: Rules, game: Game, action: str, kicked: int | None) -> Forms:
    assert isinstance(rules.kicking, BoardKicking)
    side, is_punt = other(game.possession), action == "punt"
    group = Title.PUNT_RESULT if is_punt else Title.KICKOFF_RESULT
    flag = _flag(rules, action, "kicker") if is_punt else []
    known = [] if kicked is None else [fixed(action, "yards", kicked)]
    landed = GOAL - game.ball_on - min(kicked or _USUAL_PUNT, rules.kicking.longest_punt)
    start = landed if is_punt else rules.spots.kickoff_touchback
    rest = [
        *flag,
        detail(action, "end", Ask.END),
        *numbers(action, "kicker", "returner", "tackler"),
    ]
    fields = {
        "return": [*known, spot(action, side, start), *rest],
        "touchback": [fixed(action, "result", "touchback"), *flag],
    }
    if is_punt:
        fields["blocked"] = [
            fixed(action, "result", "blocked"),
            spot(action, side, GOAL - game.ball_on),
        ]
    else:
        fields["illegal"] = [fixed(action, "result", "illegal")]
    return {
        name: Form(action, Title[name.upper()], tuple(rest), group) for name, rest in fields.items()
    }
