"""Each number of a rule book, of table.toml and of a game command, at both ends of its range."""

import tomllib
from collections.abc import Callable, Iterator
from functools import reduce
from pathlib import Path
from random import Random
from typing import Any

import pytest
from msgspec import inspect

from hangtime.config.files import SHIPPED, SHIPPED_BOOKS
from hangtime.config.loading import load_config
from hangtime.core.actions.registry import ACTIONS
from hangtime.core.base.forms import Refusal, check_value
from hangtime.core.rulebook.book import RuleBook
from hangtime.core.settings import Settings
from hangtime.system.problem import Problem
from tests.rigs.clock_table import ClockTable
from tests.tools.fuzz.checks import play
from tests.tools.fuzz.mutations import as_toml

Keys = tuple[str, ...]


def try_ranges(folder: Path) -> None:
    tried = _try_fields()
    tried += _try_file(SHIPPED / "table.toml", Settings, load_config, folder)
    tried += sum(_try_file(path, RuleBook, _play, folder) for path in SHIPPED_BOOKS.values())
    print(f"{tried} ranges")


def _try_fields() -> int:
    fields = [field for kind in ACTIONS.values() for field in kind.form.fields]
    bounded = [field for field in fields if field.max is not None]
    for field in bounded:
        of_size = {"text": lambda n: "x" * n, "dice": lambda n: [1] * n}.get(
            field.type, lambda n: n
        )
        for end, past in ((field.min, field.min - 1), (field.max, field.max + 1)):
            assert check_value(field, of_size(end)) == of_size(end)
            with pytest.raises(Refusal, match=f"{field.min} to {field.max}"):
                check_value(field, of_size(past))
    return len(bounded)


def _try_file(source: Path, kind: type, load: Callable[[Path], object], folder: Path) -> int:
    """At an end, a number may still clash with another key. It is never out of range."""
    text, path = source.read_text(), folder / "tried.toml"

    def refusal(keys: Keys, number: float) -> str:
        tree = tomllib.loads(text)
        reduce(lambda table, key: table.setdefault(key, {}), keys[:-1], tree)[keys[-1]] = number
        path.write_bytes(as_toml(tree))
        try:
            load(path)
        except Problem as problem:
            return str(problem)
        return ""

    numbers = list(_numbers(inspect.type_info(kind), tomllib.loads(text), ()))
    for keys, low, high in numbers:
        span, step = f"from {low:g} to {high:g}", 1 if keys[-1] != "seconds" else 0.001
        for end, past in ((low, low - step), (high, high + step)):
            assert span not in refusal(keys, end), keys
            assert f"{'.'.join(keys)}: must be" in (said := refusal(keys, past)), keys
            assert span in said, said
    return len(numbers)


def _numbers(kind: inspect.Type, value: Any, at: Keys) -> Iterator[tuple[Keys, float, float]]:
    """Those that the file's tables have, or could have."""
    match kind:
        case inspect.IntType(ge=low, le=high) | inspect.FloatType(ge=low, le=high):
            yield at, low, high
        case inspect.Metadata(type=inner):
            yield from _numbers(inner, value, at)
        case inspect.UnionType(types=members):
            for member in members:
                yield from _numbers(member, value, at)
        case inspect.DictType(value_type=inner) if value:
            for key, item in value.items():
                yield from _numbers(inner, item, (*at, key))
        case inspect.StructType(tag=tag, fields=fields) if value and tag in (
            None,
            value.get("kind"),
        ):
            for field in fields:
                yield from _numbers(field.type, value.get(field.name), (*at, field.name))


def _play(path: Path) -> None:
    table = ClockTable(path)
    table.send("new_game", home="Saints", away="Colts")
    play(Random(path.read_text()), table, 40)
