"""The table's own actions, and whether a command fits one of them."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from hangtime.core.base.forms import Field, Fields, Form, Refusal, check_fields, check_value
from hangtime.core.base.text import as_name, quote, suggest
from hangtime.core.base.words import Label, Say, spell
from hangtime.core.procedures import steps
from hangtime.core.referee import grammar
from hangtime.core.referee.phrases import Title
from hangtime.core.rulebook.book import (
    LONGEST_COUNTDOWN_S,
    LONGEST_RUN_S,
    SHORTEST_RUN_S,
    AskStep,
    RuleBook,
    Step,
    asks_yards,
    options_of,
)


def _run_seconds(optional: bool) -> Field:
    default = None if optional else 5
    return Field(
        "seconds", "number", SHORTEST_RUN_S, LONGEST_RUN_S, default=default, optional=optional
    )


_START_FIELDS = (
    Field("at_ms", "integer"),
    Field("keepalive", "boolean", optional=True),
    Field("until_ms", "integer", optional=True),
)
START_READIED = Form("start", Label.START, _START_FIELDS)
START_PLAIN = Form("start", Label.START, (*_START_FIELDS, _run_seconds(optional=True)))
READY = Form("ready", Label.READY, (_run_seconds(optional=False),))
COUNTDOWN = Form(
    "countdown", Label.COUNTDOWN, (Field("seconds", "number", 1, LONGEST_COUNTDOWN_S, default=30),)
)
FREE_RUN = Form("free_run", Label.FREE_RUN)
STOP = Form("stop", Label.STOP)
KEEPALIVE = Form("keepalive", Label.KEEPALIVE)
SET = Form("next", Label.SET)
MOVE_ON = Form("next", Label.MOVE_ON)
PAUSE = Form("pause", Label.PAUSE)
RESUME = Form("resume", Label.RESUME)
REPEAT = Form("repeat", Label.REPEAT)
REDO_STEP = Form("redo_step", Label.REDO_STEP)
CANCEL = Form("cancel", Label.CANCEL)
SAY_ADDRESS = Form("say_address", Label.SAY_ADDRESS)
SAY_CODE = Form("say_code", Label.SAY_CODE, (Field("phone", "text", 1, 2),))
CLOSE_GAME = Form("close_game", Title.CLOSE_GAME)
OPEN_GAME = Form("open_game", Title.OPEN_GAME, (Field("game", "text", 1, 64),))
LEAGUE_GAME = Form(
    "league_game",
    Title.LEAGUE_GAME,
    (
        Field("fixture", "text", 1, 64),
        *(f for f in grammar.FORMS["new_game"].fields if f.optional and f.name != "stage"),
    ),
)
COIN = Form("coin", Title.COIN)

FIXED = (
    START_PLAIN,
    READY,
    FREE_RUN,
    COUNTDOWN,
    replace(STOP, fields=(Field("cut", "boolean", optional=True),)),
    KEEPALIVE,
    SET,
    PAUSE,
    RESUME,
    REPEAT,
    REDO_STEP,
    CANCEL,
    SAY_ADDRESS,
    SAY_CODE,
    CLOSE_GAME,
    OPEN_GAME,
    LEAGUE_GAME,
    COIN,
    Form("ping", "Ping"),
)
NAMES = ("begin", *(action.action for action in FIXED), *grammar.FORMS)


def begin(labels: Mapping[str, str]) -> Form:
    choice = Field("procedure", "choice", options=tuple(labels), labels=tuple(labels.values()))
    return Form("begin", Label.BEGIN, (choice,))


def say_code(numbers: Sequence[int]) -> Form:
    options, labels = tuple(map(str, numbers)), tuple(f"{Label.PHONE} {n}" for n in numbers)
    which = Field("phone", "choice", options=options, labels=labels, label=Say.WHICH_PHONE)
    return replace(SAY_CODE, fields=(which,))


def answers(step: Step) -> list[Form]:
    """One action for a number, and one for a choice: a punt's distance takes either."""
    fields = []
    if isinstance(step, AskStep) and asks_yards(step):
        default = min(max(step.default or step.min, step.min), step.max)
        fields.append(Field("yards", "integer", step.min, step.max, default=default))
    if options := tuple(options_of(step)):
        fields.append(Field("option", "choice", options=options, labels=tuple(map(spell, options))))
    return [Form("answer", Label.ANSWER, (field,)) for field in fields]


def check_name(name: object) -> str:
    if not isinstance(name, str) or as_name(name) not in NAMES:
        raise Refusal("unknown_action", f"There is no action {quote(name)}. {suggest(name, NAMES)}")
    return as_name(name)


def check_begin(book: RuleBook, given: Fields) -> tuple[str, steps.Answers]:
    """The procedure to begin, and the answers that come with it."""
    named = {key: value for key, value in given.items() if key == "procedure"}
    name = check_fields([begin(dict.fromkeys(book.procedures, ""))], named)["procedure"]
    steps = book.procedures[name].steps.values()
    asks = [step for step in steps if isinstance(step, AskStep) and not step.skip]
    known = {}
    for key in given.keys() - named.keys():
        forms = [form for ask in asks for form in answers(ask) if form.fields[0].name == key]
        if not forms:
            asked = dict.fromkeys(form.fields[0].name for ask in asks for form in answers(ask))
            raise Refusal("bad_field", f"{name} never asks for {quote(key)}. {suggest(key, asked)}")
        known[key] = _first_fit([form.fields[0] for form in forms], given[key])
    return name, known


def check_binding(book: RuleBook, command: Fields) -> None:
    """Refuse a button's command that no moment of play would accept."""
    name = check_name(command.get("action"))
    given = {key: value for key, value in command.items() if key != "action"}
    if name == "begin":
        check_begin(book, given)
    elif name in grammar.FORMS and (name != "answer" or given.get("option") in grammar.OPTIONS):
        grammar.check(name, given)
    elif name == "answer":
        steps = [step for each in book.procedures.values() for step in each.steps.values()]
        fields = [form.fields[0] for step in steps for form in answers(step)]
        if len(given) != 1 or not (fields := [f for f in fields if f.name in given]):
            raise Refusal(
                "bad_field", "answer needs one field that the book asks: yards or option."
            )
        _first_fit(fields, *given.values())
    else:
        forms = [action for action in FIXED if action.action == name]
        check_fields(forms, {**given, "at_ms": 0} if name == "start" else given)


def _first_fit(fields: Sequence[Field], value: object) -> Any:
    for field in fields[1:]:
        try:
            return check_value(field, value)
        except Refusal:
            continue
    return check_value(fields[0], value)
