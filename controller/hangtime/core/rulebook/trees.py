"""Looking into a rule book as it was typed. It is unchecked, so any part may be amiss."""

from collections.abc import Iterator

from hangtime.core.base.text import as_name
from hangtime.core.base.validation import Tree


def entries(tree: object, *path: str) -> Tree:
    """The table at `path`, or an empty one."""
    for key in path:
        tree = tree.get(key) if isinstance(tree, dict) else None
    return tree if isinstance(tree, dict) else {}


def kept(tree: object, *path: str) -> Tree:
    """The entries at `path` that are not taken out."""
    return {key: value for key, value in entries(tree, *path).items() if value is not False}


def kind_of(tree: object, *path: str) -> str:
    return as_name(str(entries(tree, *path).get("kind", "")))


def steps_of(book: Tree) -> Iterator[tuple[str, str, object]]:
    """Each step, after the name of its procedure and its own."""
    for procedure_name, procedure in kept(book, "procedures").items():
        for name, step in kept(procedure, "steps").items():
            yield procedure_name, name, step
