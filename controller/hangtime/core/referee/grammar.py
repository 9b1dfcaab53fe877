"""Every game command with every field that it may have, whatever the book and the moment."""

from typing import Any, get_args

from msgspec.structs import replace

from hangtime.core.base.football import END_ZONE, GOAL, TEAMS, Hash, Phase
from hangtime.core.base.forms import Field, Fields, Form, check_fields
from hangtime.core.referee.corrections import CLOCK
from hangtime.core.referee.dice import COIN
from hangtime.core.rulebook.game_rules import OvertimeKind, Side

LONGEST_NAME = 40
MOST_POINTS = 999
KINDS = ("run", "pass", "sack", "incomplete", "throwaway", "kneel")
ENDS = ("tackle", "out_of_bounds", "progress", "diving", "knocked_over")
OPTIONS = ("touchback", "return", "decline", "kick", "change_ends", "end_period")
_FAR = GOAL + END_ZONE


def _number(name: str, low: int, high: int) -> Field:
    return Field(name, "integer", low, high)


def _choice(name: str, *options: str) -> Field:
    return Field(name, "choice", options=options)


def _text(*names: str) -> list[Field]:
    return [Field(name, "text", 1, LONGEST_NAME) for name in names]


def _yes(*names: str) -> list[Field]:
    return [Field(name, "boolean") for name in names]


def _players(*roles: str) -> list[Field]:
    return [_number(role, 0, 99) for role in roles]


def _form(action: str, required: list[Field], *optional: Field) -> Form:
    return Form(action, "", (*required, *(replace(field, optional=True) for field in optional)))


_SPOT = _number("ball_on", 0, GOAL)
_YARDS = _number("yards", -_FAR, _FAR)
_RETURN = _number("return_yards", -_FAR, _FAR)
_HASH = _choice("hash", *get_args(Hash))
_END = _choice("end", *ENDS)
_PASS_FLAG = _choice("flag", "lineman", "receiver")
_TEAM = _choice("team", *TEAMS)
_KICK = (
    *(_SPOT, _number("yards", 0, 120), _RETURN, _END, _choice("flag", "kicker")),
    *_players("kicker", "returner", "tackler"),
)

FORMS = {
    form.action: form
    for form in (
        _form(
            "new_game",
            _text("home", "away"),
            _choice("receives", *TEAMS),
            _choice("stage", "regular", "playoff"),
            _choice("overtime", *get_args(OvertimeKind)),
            *_yes("solitaire", "real_dice"),
            *_text("home_spoken", "away_spoken"),
        ),
        _form(
            "play",
            [_choice("kind", *KINDS)],
            *(_SPOT, _YARDS, _END, _HASH, _PASS_FLAG),
            *_players("runner", "passer", "receiver", "tackler"),
        ),
        _form(
            "interception",
            [],
            *(_SPOT, _YARDS, _RETURN, _END, _HASH, _PASS_FLAG),
            *_players("passer", "defender", "tackler"),
        ),
        _form("kickoff", [], _choice("result", "touchback", "illegal"), *_KICK),
        _form("punt", [], _choice("result", "touchback", "blocked"), *_KICK),
        _form("onside", [], *_yes("recovered"), *_players("kicker")),
        _form("field_goal", [], *_yes("good"), *_players("kicker")),
        _form("extra_point", [], *_yes("good"), *_players("kicker")),
        _form("two_point", _yes("good"), *_players("runner", "passer", "receiver")),
        _form(
            "roll",
            [],
            Field("dice", "dice", 1, 20),
            _number("total", 1, 120),
            _number("count", 1, 20),
        ),
        _form("toss", [], _choice("coin", *COIN)),
        _form("answer", [], _choice("option", *OPTIONS), _SPOT, _YARDS),
        _form(
            "penalty",
            [],
            *(*_text("name"), _choice("on", *get_args(Side)), _number("yards", 0, _FAR), _SPOT),
            *_yes("first_down"),
        ),
        _form("timeout", [_TEAM]),
        _form("challenge", [_TEAM, *_yes("upheld")]),
        _form(
            "correct",
            [],
            _choice("phase", *get_args(Phase)),
            _choice("possession", *TEAMS),
            _number("ball_on", 1, GOAL - 1),
            _number("down", 1, 4),
            _number("to_go", 1, GOAL - 1),
            _number("period", 1, 5),
            _number("plays", 0, 999),
            *(_number(f"score.{team}", 0, MOST_POINTS) for team in TEAMS),
            *(_number(f"timeouts.{team}", 0, 20) for team in TEAMS),
            _number(CLOCK, 0, 7_200_000),
            _HASH,
            *_yes("real_dice"),
        ),
        _form("undo", [], *_yes("whole_play")),
        _form("redo", [], *_yes("whole_play")),
    )
}


def field(action: str, name: str) -> Field:
    return next(field for field in FORMS[action].fields if field.name == name)


def check(action: str, given: Fields) -> dict[str, Any]:
    """The fields, tidied. `"score": {"home": 7}` and `"score.home": 7` are the same."""
    flat: dict[str, Any] = {}
    for name, value in given.items():
        if isinstance(value, dict) and name in ("score", "timeouts", "clock"):
            flat |= {f"{name}.{key}": part for key, part in value.items()}
        else:
            flat[name] = value
    return check_fields([FORMS[action]], flat)
