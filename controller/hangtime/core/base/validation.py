"""Turns parsed TOML into typed settings, with errors for people who don't program.

msgspec holds the definitions and checks each value. Its own errors leave out the keys of a
table and suggest nothing, so the walk down to each value is made here.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Meta, Struct, inspect

from hangtime.core.base.text import as_name, is_outsized, printable, quote, suggest

T = TypeVar("T", bound=Struct)
Tree = dict[str, Any]
# What msgspec raises for bytes that are not the JSON that was asked for.
BAD_JSON = (msgspec.DecodeError, UnicodeDecodeError, RecursionError)
_fields = cache(msgspec.structs.fields)

Name = Annotated[str, Meta(pattern=r"^\w{1,40}\Z", description="a name of letters, digits and _")]


class Invalid(Exception):
    """A key of a file is wrong. The message names the key and the fix."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(f"{key}: {problem}")
        self.key = key
        self.problem = problem


class _Stray(Invalid):
    """It may be a good line in the wrong place."""


def tidy_keys(tree: Tree, at: str = "") -> Tree:
    """The same tree with each key as a name, so that files merge however they were typed."""
    tidy: Tree = {}
    for key, value in tree.items():
        name = as_name(key)
        if not name or name != printable(name):
            raise Invalid(_join(at, quote(key)), "can't be a key. Type it again, or remove it.")
        if not at and is_outsized(value):
            raise Invalid(name, "has a huge number, or too many brackets or dots. Write it again.")
        if name in tidy:
            raise Invalid(_join(at, name), "is given twice, in two spellings. Remove one.")
        tidy[name] = tidy_keys(value, _join(at, name)) if isinstance(value, dict) else value
    return tidy


def build(kind: type[T], tree: Tree) -> T:
    try:
        built: T = _convert(kind, tree, "")
    except _Stray as error:
        *headings, key = error.key.split(".")
        # A line added at the end of a file lands under its last heading.
        if headings and {key, *headings[1:]} & set(kind.__struct_fields__):
            fix = "If it is meant for the whole file, move it above the first [heading]."
            raise Invalid(error.key, f"{error.problem} {fix}") from None
        nearby = [name for name in _full_names(kind, key) if name.startswith("".join(headings[:1]))]
        if nearby and error.key not in nearby:
            names = " or ".join(dict.fromkeys(nearby))
            raise Invalid(error.key, f"is not a known key here. Did you mean {names}?") from None
        raise
    return built


def _full_names(kind: Any, key: str, at: str = "") -> Iterator[str]:
    """The full names of the keys called `key`, outside tables whose names the user chooses."""
    if get_origin(kind) in (Union, UnionType):
        for member in get_args(kind):
            yield from _full_names(member, key, at)
    elif _is_struct(kind):
        for field in _fields(kind):
            if field.name == key:
                yield _join(at, key)
            yield from _full_names(field.type, key, _join(at, field.name))


def _is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and issubclass(kind, Struct)


def _join(at: str, key: str) -> str:
    return f"{at}.{key}" if at else key


def _convert(kind: Any, value: object, at: str) -> Any:
    if get_origin(kind) in (Union, UnionType):
        members = [member for member in get_args(kind) if member is not NoneType]
        if value is False and NoneType in get_args(kind):
            return None  # TOML has no null, so `false` leaves a thing out
        kind = members[0] if len(members) == 1 else _tagged(members, value, at)
    if get_origin(kind) is dict:
        if value is False:
            return {}
        key_kind, item_kind = get_args(kind)
        return {
            _leaf(key_kind, key, at): _convert(item_kind, item, _join(at, key))
            for key, item in _table(value, at).items()
            if item is not False or item_kind is Any
        }
    if get_origin(kind) is tuple and get_origin(item_kind := get_args(kind)[0]) is Literal:
        items = value if isinstance(value, list) else [value]
        return tuple(_leaf(item_kind, item, at) for item in items)
    if _is_struct(kind):
        return _struct(kind, _table(value, at, kind.__struct_fields__), at)
    return _leaf(kind, value, at)


def _table(value: object, at: str, keys: Sequence[str] = ()) -> Tree:
    if not isinstance(value, dict):
        fix = f" Name the key that you mean, as in {at}.{keys[0]} = ..." if keys else ""
        raise Invalid(at, f"must be a table of keys, such as [{at}], not {quote(value)}.{fix}")
    return value


def _tagged(members: list[type[Struct]], value: object, at: str) -> type[Struct]:
    table = _table(value, at, ["kind"])
    by_tag = {member.__struct_config__.tag: member for member in members}
    if "kind" not in table:
        raise Invalid(_join(at, "kind"), f"is missing. {suggest('', by_tag)}")
    tag = _choice(table["kind"], by_tag, _join(at, "kind"))
    for key in table:
        owners = [name for name, member in by_tag.items() if key in member.__struct_fields__]
        if owners and tag not in owners:
            raise Invalid(
                _join(at, key),
                f"goes with kind = {' or '.join(map(quote, owners))}, and the kind here is "
                f"{quote(tag)}. Remove it, or change the kind.",
            )
    return by_tag[tag]


def _struct(kind: type[Struct], table: Tree, at: str) -> Struct:
    fields = {field.name: field for field in _fields(kind)}
    given = {key: item for key, item in table.items() if key != kind.__struct_config__.tag_field}
    # A file of another format is told so, whatever else is strange in it.
    if "format" in fields and type(given.get("format")) is int and given["format"] != 1:
        raise Invalid(
            "format",
            f"is {quote(given['format'])}, and this Hangtime reads format = 1. "
            "If the file was written for a newer one, upgrade Hangtime.",
        )
    for key in given:
        if key not in fields:
            raise _Stray(_join(at, key), f"is not a known key. {suggest(key, fields)}")
    if missing := [name for name, field in fields.items() if field.required and name not in given]:
        first, *more = missing
        also = f" Also missing beside it: {', '.join(more)}." if more else ""
        raise Invalid(
            _join(at, first), f"is missing. Add it: {_describe(fields[first].type)}.{also}"
        )
    return kind(**{k: _convert(fields[k].type, item, _join(at, k)) for k, item in given.items()})


def _choice(value: object, choices: Collection[Any], at: str) -> Any:
    wanted = as_name(value) if isinstance(value, str) else value
    if wanted not in list(choices):
        error = _Stray if isinstance(value, dict) else Invalid
        fix = " Write it without quotes." if str(wanted) in map(str, choices) else ""
        raise error(at, f"can't be {quote(value)}. {suggest(wanted, choices)}{fix}")
    return next(choice for choice in choices if choice == wanted)  # so 2.0 is 2


def _leaf(kind: Any, value: object, at: str) -> Any:
    if get_origin(kind) is Literal:
        return _choice(value, get_args(kind), at)
    try:
        return msgspec.convert(
            as_name(value) if kind is Name and isinstance(value, str) else value, kind
        )
    except msgspec.ValidationError:
        raise Invalid(at, f"must be {_describe(kind)}, not {quote(value)}.") from None


def _describe(kind: Any) -> str:
    match inspect.type_info(kind):
        case inspect.Metadata(extra_json_schema={"description": str(description)}):
            return description
        case inspect.IntType(ge=low, le=high):
            return f"a whole number from {low} to {high}"
        case inspect.FloatType(ge=low, le=high):
            return f"a number from {low:g} to {high:g}"
        case inspect.LiteralType(values=choices):
            return " or ".join(map(quote, choices))
        case inspect.StructType() | inspect.DictType() | inspect.UnionType():
            return "a table of keys"
        case inspect.BoolType():
            return "true or false"
        case inspect.StrType(max_length=int(longest)):
            return f"text in quotes, of at most {longest} characters"
        case _:
            return "text in quotes"
