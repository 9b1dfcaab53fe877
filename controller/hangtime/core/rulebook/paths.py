"""The ways through a procedure whose links all lead somewhere."""

from collections.abc import Callable

from hangtime.core.rulebook.book import END, AskStep, Procedure, Step


def exits(step: Step) -> list[str]:
    if step.skip:
        return [step.next or END]
    by_options_alone = isinstance(step, AskStep) and not step.asks_yards
    return [*([] if by_options_alone else [step.next or END]), *step.options.values()]


def reach(start: str, ways_from: Callable[[str], list[str]]) -> dict[str, None]:
    """The steps that `start` can lead to, with itself, in the order of play."""
    seen: dict[str, None] = {}
    todo = [start]
    while todo:
        name = todo.pop()
        if name not in seen and name != END:
            seen[name] = None
            todo += reversed(ways_from(name))
    return seen


def played(procedure: Procedure) -> dict[str, Step]:
    """Without the steps that are skipped, or that nothing leads to."""
    steps = procedure.steps
    reached = reach(procedure.first, lambda name: exits(steps[name]))
    return {name: steps[name] for name in reached if not steps[name].skip}


def skipped_from(procedure: Procedure, start: str | None) -> list[str]:
    """The skipped steps that play passes through, if it goes to `start`."""
    steps = procedure.steps
    passed = reach(start or END, lambda name: exits(steps[name]) if steps[name].skip else [])
    return [name for name in passed if steps[name].skip]
