"""A rule book's procedures and their steps, in plain words."""

from collections.abc import Iterator

from hangtime.core.base.words import amount, spell
from hangtime.core.rulebook.book import END, AskStep, Procedure, RuleBook, Step, TimerStep
from hangtime.core.rulebook.description.lines import (
    Line,
    Lines,
    Section,
    listed,
    opponents,
    section,
)
from hangtime.core.rulebook.description.steps import step_sentences
from hangtime.core.rulebook.game_rules import Outcome, Played
from hangtime.core.rulebook.paths import played, skipped_from

_PLAYS: dict[Played, str] = {
    "play": "a down from scrimmage",
    "kickoff": "a kickoff",
    "onside": "an onside kick",
    "punt": "a punt",
    "field_goal": "a field goal",
    "extra_point": "the kick after a touchdown",
}
_OUTCOMES: dict[Outcome, str] = {
    "run": "a run",
    "pass": "a completed pass",
    "sack": "a sack",
    "incomplete": "an incomplete pass",
    "throwaway": "a pass thrown away",
    "kneel": "a kneel",
    "interception": "an interception",
    "touchback": "a touchback",
    "illegal": "an illegal kickoff",
    "blocked": "a blocked kick",
    "out_of_bounds": "a kick out of bounds",
}


def procedure_sections(book: RuleBook) -> Iterator[Section]:
    steps = {name: played(procedure) for name, procedure in book.procedures.items()}
    if not steps:
        yield section("Procedures", ["There are none, so the table times no play."])
        return
    yield section("Procedures", [*_uses(book), *_timing(book, steps)])
    for name in steps:
        yield section(f"The steps of {name}", _steps(book, name, steps[name]), name)


def _uses(book: RuleBook) -> Lines:
    plays = book.game.procedures if book.game else {}
    usual = {kind: name for name, kind in reversed(plays.items())}
    for name in book.procedures:
        if not (kind := plays.get(name)):
            use = "It leads to no result in a game."
        elif usual[kind] == name:
            use = f"It is the way to play {_PLAYS[kind]}."
        else:
            use = f"It is another way to play {_PLAYS[kind]}."
        yield Line(f'The menu calls it "{book.label(name)}". {use}', name)


def _timing(book: RuleBook, steps: dict[str, dict[str, Step]]) -> Lines:
    if not book.countdowns:
        yield "Countdowns are turned off, so each step waits for the coaches."
    if not book.pivots:
        yield "Pivots are turned off, so the table skips every step that is for pivots."
    elif book.countdowns and (seconds := book.pivot_seconds):
        others = [
            f"{step_name} in {name}"
            for name, each in steps.items()
            for step_name, step in each.items()
            if step.for_pivots and not (isinstance(step, TimerStep) and step.seconds == seconds)
        ]
        but = f", except for {listed(others)}" if others else ""
        yield f"Each step for pivots has a countdown of {amount(seconds, 'second')}{but}."


def _steps(book: RuleBook, name: str, steps: dict[str, Step]) -> Lines:
    procedure, game = book.procedures[name], book.game
    answers = game.answers if game and name in game.procedures else {}
    yield f"It begins with the step {next(iter(steps))}."
    for step_name, step in steps.items():
        said = [f'The table says "{words}"'] if (words := step.words(step_name)) else []
        said += step_sentences(step)
        if game and (line := game.barred_inside.get(step_name)):
            said.append(f"At or inside {opponents(line)}, it is left out and play is over.")
        if step.for_pivots:
            said.append("This step is for pivots.")
        yield Line(" ".join([*said, *_ways_on(procedure, step, answers)]), step_name)


def _ways_on(procedure: Procedure, step: Step, answers: dict[str, Outcome]) -> Iterator[str]:
    is_choice = isinstance(step, AskStep) and not step.asks_yards
    for number, (option, target) in enumerate(step.options.items()):
        answer = "The usual answer" if is_choice and number == 0 else "The answer"
        means = f"stands for {_OUTCOMES[answers[option]]}, and " if option in answers else ""
        to = _goal(procedure, target)
        leads = f"leads to the step {to}" if to else "ends the procedure"
        yield f'{answer} "{spell(option)}" {means}{leads}.'
    if not is_choice:
        to = _goal(procedure, step.next)
        if step.options:
            yield f"Otherwise the step {to} comes next." if to else "Otherwise the procedure ends."
        else:
            yield f"Then comes the step {to}." if to else "Then the procedure ends."


def _goal(procedure: Procedure, target: str | None) -> str | None:
    if passed := skipped_from(procedure, target):
        target = procedure.steps[passed[-1]].next
    return None if target == END else target
