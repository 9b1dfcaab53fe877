"""The forms in which a play's result is offered, each under the name of its outcome."""

from hangtime.core.actions import registry
from hangtime.core.actions.registry import Play, Result
from hangtime.core.base.football import GOAL, other
from hangtime.core.base.forms import Field, Form
from hangtime.core.referee import referee
from hangtime.core.referee.fields import asked, detail, fixed, numbers, spot
from hangtime.core.referee.phrases import Ask, Title
from hangtime.core.referee.state import Game
from hangtime.core.rulebook.game_rules import BoardKicking, Rules

Forms = dict[str, Form]
_USUAL_PUNT = 40  # where the dial starts


def forms_of(rules: Rules, game: Game, kind: type[Result], kicked: int | None = None) -> Forms:
    """`kicked` is the kick's length, if that is already known."""
    name = kind.form.action
    if kind is Play:
        return _plays(rules, game)
    if kind is registry.Interception:
        fields = [spot(kind, other(game.possession), GOAL - game.ball_on)]
        fields += [*_ending(kind), *_flag(rules, kind), *numbers(kind, "passer", "defender")]
        return {name: kind.offer(*fields, group=Play.form.label)}
    if kind is registry.TwoPoint:
        players = numbers(kind, "runner", "passer", "receiver")
        return {name: kind.offer(asked(kind, "good", Ask.GOOD), *players)}
    on_board, kicker = isinstance(rules.kicking, BoardKicking), numbers(kind, "kicker")
    if issubclass(kind, registry.ReturnedKick):
        if on_board:
            return _returns(rules, game, kind, kicked)
        return {name: kind.offer(*kicker, *numbers(kind, "returner"))}
    if on_board and kind is registry.Onside:
        recovered = asked(kind, "recovered", Ask.RECOVERED)
        return {name: kind.offer(recovered, *kicker, label=Title.ONSIDE_RESULT)}
    return {name: kind.offer(*([asked(kind, "good", Ask.GOOD)] if on_board else []), *kicker)}


def _ending(kind: type[Result]) -> list[Field]:
    return [detail(kind, "end", Ask.END), detail(kind, "hash", Ask.HASH)]


def _flag(rules: Rules, kind: type[Result]) -> list[Field]:
    options = tuple(flag for flag in kind.field("flag").options if flag in rules.flags)
    return [detail(kind, "flag", Ask.FLAG, options=options)] if options else []


def _plays(rules: Rules, game: Game) -> Forms:
    side, line = game.possession, game.ball_on
    flag = _flag(rules, Play)
    carried, group = _ending(Play), Play.form.label
    fields = {
        "run": [spot(Play, side, line), *carried, *numbers(Play, "runner", "tackler")],
        "pass": [
            *(spot(Play, side, line), *flag, *carried),
            *numbers(Play, "passer", "receiver", "tackler"),
        ],
        "incomplete": [*flag, *numbers(Play, "passer", "receiver")],
        "sack": [
            *(spot(Play, side, line, max=line), *flag, *carried),
            *numbers(Play, "passer", "tackler"),
        ],
        "throwaway": [*flag, *numbers(Play, "passer")],
    }
    if referee.may_kneel(rules, game):
        fields["kneel"] = numbers(Play, "runner")
    return {
        name: Play.offer(fixed(Play, "kind", name), *rest, label=Title[name.upper()], group=group)
        for name, rest in fields.items()
    }


def _returns(rules: Rules, game: Game, kind: type[Result], kicked: int | None) -> Forms:
    assert isinstance(rules.kicking, BoardKicking)
    side, is_punt = other(game.possession), kind is registry.Punt
    group = Title.PUNT_RESULT if is_punt else Title.KICKOFF_RESULT
    flag = _flag(rules, kind) if is_punt else []
    known = [] if kicked is None else [fixed(kind, "yards", kicked)]
    landed = GOAL - game.ball_on - min(kicked or _USUAL_PUNT, rules.kicking.longest_punt)
    start = landed if is_punt else rules.spots.kickoff_touchback
    rest = [
        *flag,
        detail(kind, "end", Ask.END),
        *numbers(kind, "kicker", "returner", "tackler"),
    ]
    fields = {
        "return": [*known, spot(kind, side, start), *rest],
        "touchback": [fixed(kind, "result", "touchback"), *flag],
    }
    if is_punt:
        fields["blocked"] = [
            fixed(kind, "result", "blocked"),
            spot(kind, side, GOAL - game.ball_on),
        ]
    else:
        fields["illegal"] = [fixed(kind, "result", "illegal")]
    return {
        name: kind.offer(*rest, label=Title[name.upper()], group=group)
        for name, rest in fields.items()
    }
