"""A shipped book's branches: the steps that play reaches only by an option on a run.

A house book that changes the main steps, and says nothing of the branches, is played without them.
Otherwise a coach's answer would lead around its changes.
"""

from hangtime.core.base.validation import Tree
from hangtime.core.rulebook.book import END
from hangtime.core.rulebook.paths import reach
from hangtime.core.rulebook.trees import entries, kind_of


def branch_removals(base: Tree, changes: Tree, shipped: Tree) -> Tree:
    """What to lay over `base`, which is or extends `shipped`, before `changes`."""
    removals: Tree = {}
    for name, procedure in entries(shipped, "procedures").items():
        steps, main = procedure["steps"], _main_steps(procedure)
        forks = {
            step for step in main if kind_of(steps[step]) == "run" and "options" in steps[step]
        }
        branches = steps.keys() - main
        inherited = entries(base, "procedures", name, "steps")
        is_as_shipped = all(inherited.get(step) == steps[step] for step in branches) and all(
            entries(inherited, step, "options") == steps[step]["options"] for step in forks
        )
        if forks and is_as_shipped and _is_led_around(changes, name, main, forks, branches):
            gone = {fork: {"options": False} for fork in forks} | dict.fromkeys(branches, False)
            removals[name] = {"steps": gone}
    return {"procedures": removals} if removals else {}


def _main_steps(procedure: Tree) -> set[str]:
    def ways_from(name: str) -> list[str]:
        step = procedure["steps"][name]
        options = {} if kind_of(step) == "run" else entries(step, "options")
        return [step.get("next", END), *options.values()]

    return set(reach(procedure["first"], ways_from))


def _is_led_around(
    changes: Tree, name: str, main: set[str], forks: set[str], branches: set[str]
) -> bool:
    if entries(changes, "procedures").get(name) is False:
        return True
    own = entries(changes, "procedures", name, "steps")
    links = [entries(own, step).get("next") for step in own]
    links += [target for step in own for target in entries(own, step, "options").values()]
    # A step with a kind may be a new one that only happens to have a branch's name.
    if any(not kind_of(own, step) for step in branches if step in own or step in links):
        return False
    if any("options" in entries(own, s) and kind_of(own, s) in ("", "run") for s in forks):
        return False
    # A fork's words are said whichever way play goes from it.
    reworded = {step for step in forks if entries(own, step).keys() == {"say"}}
    if main & (own.keys() - reworded | entries(changes, "game", "barred_inside").keys()):
        return True
    has_own_ways = any(step in branches or "options" in entries(own, step) for step in own)
    return has_own_ways and "first" in entries(changes, "procedures", name)
