"""`extends`: laying one rule book over another, key by key."""

from typing import get_args

from msgspec import Struct

from hangtime.core.base.text import as_name, nearest, suggest
from hangtime.core.base.validation import Invalid, Tree
from hangtime.core.rulebook.book import Step
from hangtime.core.rulebook.game_rules import Rules

_LENGTH = ("seconds", "yards_per_second", "max_yards", "round")
_MOST_COMPARISONS = 20_000  # a book of thousands of penalties would take minutes
# A letter or so apart. "offensive_holding" is further than this from "defensive_holding".
_SLIP = 0.92


def merge(base: Tree, changes: Tree) -> Tree:
    merged = _merge(_without_board_kicks(base, changes), changes, ())
    steps = [
        (name, step)
        for procedure in _kept(merged, "procedures").values()
        for name, step in _kept(procedure, "steps").items()
    ]
    still_there = {
        "procedures": set(_kept(merged, "procedures")),
        "answers": {option for _, step in steps for option in _kept(step, "options")},
        "barred_inside": {name for name, _ in steps},
    }
    # What the inherited [game] says of a procedure, an option or a step is taken out with it.
    for part, names in still_there.items():
        inherited = _kept(merged, "game", part).keys() - _kept(changes, "game", part).keys()
        if gone := inherited - names:
            merged = _merge(merged, {"game": {part: dict.fromkeys(gone, False)}}, ())
    return merged


def _kept(tree: object, *path: str) -> Tree:
    """The entries at `path` that are not taken out. The tree is unchecked, and may lack it."""
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    entries = tree.items() if isinstance(tree, dict) else ()
    return {key: value for key, value in entries if value is not False}


def _without_board_kicks(base: Tree, changes: Tree) -> Tree:
    """A change to dice takes out the inherited kicks' procedures, but for those it mentions."""
    kinds = [as_name(str(_kept(tree, "game", "kicking").get("kind"))) for tree in (base, changes)]
    if kinds != ["board", "dice"]:
        return base
    mentioned = _kept(changes, "procedures") | _kept(changes, "game", "procedures")
    plays = _kept(base, "game", "procedures")
    kicks = {name for name in plays.keys() - mentioned.keys() if as_name(plays[name]) != "play"}
    return _merge(base, {"procedures": dict.fromkeys(kicks, False)}, ())


def _merge(base: Tree, changes: Tree, at: tuple[str, ...]) -> Tree:
    match at:
        case ("procedures",):
            _check_new(base, changes, at, "procedure", "first")
        case ("procedures", _, "steps"):
            _check_new(base, changes, at, "step", "kind")
        case ("procedures", _, "steps", _):
            base = _still_meant(base, changes)
        case ("game", "kicking" | "fumbles" as part):
            base = _of_kind(base, changes, Rules.__annotations__[part])
        case ("game", "penalties"):
            _check_penalties(base, changes)
    merged = dict(base)
    for key, value in changes.items():
        inherited = base.get(key)
        both_tables = isinstance(inherited, dict) and isinstance(value, dict)
        merged[key] = _merge(base[key], value, (*at, key)) if both_tables else value
    return merged


def _check_new(base: Tree, changes: Tree, at: tuple[str, ...], what: str, needs: str) -> None:
    """A new name that lacks what a new thing needs is most likely a slip for an inherited one."""
    for name, value in changes.items():
        if name not in base and not (isinstance(value, dict) and needs in value):
            raise Invalid(
                ".".join((*at, name)),
                f"is not an inherited {what}, and a new one needs the key {needs}. "
                f"{suggest(name, base)}",
            )


def _check_penalties(base: Tree, changes: Tree) -> None:
    """A slip in a name would add a penalty, or take out none, and leave the one that was meant."""
    untouched = _kept(base).keys() - changes.keys()
    if len(untouched) * len(changes) > _MOST_COMPARISONS:
        untouched = set()
    for name, value in changes.items():
        if name not in base and (value is False or nearest(name, untouched, _SLIP)):
            raise Invalid(
                f"game.penalties.{name}",
                f"is not an inherited penalty. {suggest(name, base)}"
                + (" Give a new one a clearly different name." if value else ""),
            )


def _of_kind(base: Tree, changes: Tree, kinds: object) -> Tree:
    """`base` with only the keys of the kind that `changes` names, among the union `kinds`."""
    wanted = as_name(str(changes.get("kind")))
    for kind in get_args(kinds):
        if issubclass(kind, Struct) and kind.__struct_config__.tag == wanted:
            return {key: value for key, value in base.items() if key in kind.__struct_fields__}
    return base


def _still_meant(step: Tree, changes: Tree) -> Tree:
    """The inherited step without the keys that `changes` has made meaningless."""
    step = _of_kind(step, changes, Step)
    if as_name(str(changes.get("mode"))) == "open" or changes.get("seconds"):
        return {key: value for key, value in step.items() if key not in _LENGTH}
    if changes.get("yards_per_second"):
        return {key: value for key, value in step.items() if key != "seconds"}
    return step
