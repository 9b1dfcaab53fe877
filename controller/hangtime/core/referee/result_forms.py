"""The forms in which a play's result is offered, each under the name of its outcome.

Of one action's forms, the first is for what usually happens.
"""

from hangtime.core.actions import registry
from hangtime.core.actions.registry import Interception, Play, Result, ReturnedKick, TwoPoint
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
    if kind is Interception:
        return _interceptions(rules, game)
    if kind is TwoPoint:
        return _tries(kind, numbers(kind, game, "runner", "passer", "receiver"))
    kicker = numbers(kind, game, "kicker")
    if not isinstance(rules.kicking, BoardKicking):
        rest = numbers(kind, game, "returner") if issubclass(kind, ReturnedKick) else []
        if rest and rules.fumbles and rules.fumbles.on_returns:
            rest.append(fixed(kind, "end", "tackle"))
        return {name: kind.offer(*kicker, *rest)}
    if issubclass(kind, ReturnedKick):
        return _returns(rules, game, kind, kicked)
    if kind is registry.Onside:
        recovered = asked(kind, "recovered", Ask.RECOVERED, default=False)
        return {name: kind.offer(recovered, *kicker, label=Title.ONSIDE_RESULT)}
    if kind is registry.ExtraPoint:
        return _tries(kind, kicker)
    good = asked(kind, "good", Ask.GOOD, default=True)
    blocked = _labeled(kind, Title.FIELD_GOAL_BLOCKED, _blocks(game, kind, kicker))
    return {name: kind.offer(good, *kicker), **blocked}


def intercepted_try() -> Form:
    kind = TwoPoint
    returned = asked(kind, "returned", Ask.RUN_BACK, default=False)
    return kind.offer(fixed(kind, "good", False), returned, label=Title.TRY_FAILED)


def _labeled(kind: type[Result], group: str, fields: dict[str, list[Field]]) -> Forms:
    return {
        name: kind.offer(*each, label=Title[name.upper()], group=group)
        for name, each in fields.items()
    }


def _tries(kind: type[Result], players: list[Field]) -> Forms:
    name, returned = kind.form.action, fixed(kind, "returned", True)
    label = Title.RUN_BACK if kind is TwoPoint else Title.KICK_RUN_BACK
    return {
        name: kind.offer(asked(kind, "good", Ask.GOOD, default=True), *players),
        "run_back": kind.offer(returned, label=label),
    }


def _end(kind: type[Result]) -> Field:
    return detail(kind, "end", Ask.END, default="tackle")


def _flag(rules: Rules, kind: type[Result]) -> list[Field]:
    options = tuple(flag for flag in kind.field("flag").options if flag in rules.flags)
    return [detail(kind, "flag", Ask.FLAG, options=options)] if options else []


def _caught(game: Game, kind: type[Result], **bounds: int) -> Field:
    return detail(kind, "caught_on", Ask.CAUGHT, side=other(game.possession), **bounds)


def _plays(rules: Rules, game: Game) -> Forms:
    side, line = game.possession, game.ball_on
    flag, carried = _flag(rules, Play), [_end(Play), detail(Play, "hash", Ask.HASH)]
    ahead = spot(Play, side, line, origin=line)
    fields = {
        "run": [ahead, *carried, *numbers(Play, game, "runner", "tackler")],
        "pass": [ahead, *flag, *carried, *numbers(Play, game, "passer", "receiver", "tackler")],
        "incomplete": [*flag, *numbers(Play, game, "passer", "receiver")],
        "sack": [
            *(spot(Play, side, line, max=line, origin=line), *flag, *carried),
            *numbers(Play, game, "passer", "tackler"),
        ],
        "throwaway": [*flag, *numbers(Play, game, "passer")],
    }
    if referee.may_kneel(rules, game):
        fields["kneel"] = numbers(Play, game, "runner")
    named = {name: [fixed(Play, "kind", name), *rest] for name, rest in fields.items()}
    return _labeled(Play, Play.form.label, named)


def _interceptions(rules: Rules, game: Game) -> Forms:
    kind, side, line = Interception, game.possession, game.ball_on
    rest = [_end(kind), detail(kind, "hash", Ask.HASH), *_flag(rules, kind)]
    rest += numbers(kind, game, "passer", "defender")
    fields = {
        "interception": [spot(kind, other(side), GOAL - line), _caught(game, kind), *rest],
        "fumbled_back": [fixed(kind, "recovered", True), spot(kind, side, line), *rest],
    }
    return _labeled(kind, Play.form.label, fields)


def _blocks(game: Game, kind: type[Result], kicker: list[Field]) -> dict[str, list[Field]]:
    side, line, blocked = game.possession, game.ball_on, fixed(kind, "result", "blocked")
    rest = [_end(kind), *kicker]
    return {
        "blocked": [blocked, spot(kind, other(side), GOAL - line), *rest],
        "kept": [blocked, fixed(kind, "recovered", True), spot(kind, side, line), *rest],
    }


def _returns(rules: Rules, game: Game, kind: type[Result], kicked: int | None) -> Forms:
    assert isinstance(rules.kicking, BoardKicking)
    side, is_punt, to_goal = other(game.possession), kind is registry.Punt, GOAL - game.ball_on
    flag, kicker = _flag(rules, kind) if is_punt else [], numbers(kind, game, "kicker")
    farthest = max(to_goal - rules.kicking.longest_punt, 0) if is_punt else 0
    landed = max(to_goal - (kicked or _USUAL_PUNT), farthest) if is_punt or kicked else None
    start = landed if is_punt and landed is not None else rules.spots.kickoff_touchback
    known = [] if kicked is None else [fixed(kind, "yards", kicked)]
    caught = [] if known else [_caught(game, kind, min=farthest, max=to_goal)]
    rest = [*flag, _end(kind), *kicker, *numbers(kind, game, "returner", "tackler")]
    ended = spot(kind, side, start, origin=landed if known else None)
    fields = {
        "return": [*known, ended, *caught, *rest],
        "touchback": [fixed(kind, "result", "touchback"), *flag, *(kicker if is_punt else [])],
        "out_of_bounds": [
            *(fixed(kind, "return_yards", 0), fixed(kind, "end", "out_of_bounds")),
            *(spot(kind, side, start, min=farthest, max=to_goal), *flag, *kicker),
        ],
        "muffed": [
            *known,
            fixed(kind, "recovered", True),
            spot(kind, game.possession, GOAL - start),
            *rest,
        ],
    }
    if is_punt:
        fields |= _blocks(game, kind, kicker)
    else:
        fields["illegal"] = [fixed(kind, "result", "illegal")]
    return _labeled(kind, Title.PUNT_RESULT if is_punt else Title.KICKOFF_RESULT, fields)
