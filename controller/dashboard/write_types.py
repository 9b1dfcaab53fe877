"""Writes the page's types from the structs that the table sends. With --check, it only compares."""

import re
import subprocess
import sys
from collections.abc import Iterator
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Any, get_args

import msgspec

from hangtime.core.api.messages import Beat, Event, Reply, State
from hangtime.core.base.football import Team
from hangtime.core.game.reports import Report, Summary
from hangtime.core.league.overview import ListedLeague, Overview
from hangtime.core.rulebook.season_rules import Measure
from hangtime.web.answers import CodeRequest, Identity, Login

Schema = dict[str, Any]

HERE = Path(__file__).parent
TYPES = HERE / "src/api/types.ts"
COMMAND = ".venv/bin/python controller/dashboard/write_types.py"
SENT = (
    *(reduce(or_, Event.__subclasses__()), State, Reply, Beat),  # by MQTT
    *(Identity, CodeRequest, Login, Summary, Report, ListedLeague, Overview),  # by HTTP
)
NAMED = {"Team": Team, "Measure": Measure}


def typescript() -> str:
    roots, shapes = msgspec.json.schema_components(SENT)
    for struct in set(_structs(*SENT)):
        shapes[struct.__name__] = _as_sent(struct, shapes[struct.__name__])
    roots[0]["title"] = "TableEvent"
    schema = _by_name({"title": "Roots", "anyOf": list(roots), "$defs": shapes})
    schema["$defs"] |= {name: msgspec.json.schema(kind) for name, kind in NAMED.items()}
    options = ("--additionalProperties=false", "--style.printWidth=100")
    text = subprocess.check_output(
        [HERE / "node_modules/.bin/json2ts", *options, f"--bannerComment=// Made by {COMMAND}"],
        input=msgspec.json.encode(schema),
    )
    return re.sub(r"export type Roots =[^;]*;\n", "", text.decode())


def _structs(*kinds: Any) -> Iterator[type[msgspec.Struct]]:
    for kind in kinds:
        yield from _structs(*get_args(kind))
        if isinstance(kind, type) and issubclass(kind, msgspec.Struct):
            yield kind
            yield from _structs(*(field.type for field in msgspec.structs.fields(kind)))


def _as_sent(struct: type[msgspec.Struct], shape: Schema) -> Schema:
    """msgspec's schema tells what it would accept, and the page needs to know what it sends."""
    fields = shape["properties"]
    if not struct.__struct_config__.omit_defaults:
        return {"properties": fields, "required": list(fields)}
    for field in fields.values():
        if field.get("default", "") is None:
            field["anyOf"].remove({"type": "null"})
    return {"properties": fields, "required": shape["required"]}


def _by_name(node: Any) -> Any:
    """msgspec spells out a `Literal` at each use, and json2ts lets a dict have any keys."""
    if isinstance(node, list):
        return [_by_name(each) for each in node]
    if not isinstance(node, dict):
        return node
    if node.get("propertyNames") == msgspec.json.schema(Team):
        return {"tsType": f"Record<Team, {_plain(node['additionalProperties'])}>"}
    for name, kind in NAMED.items():
        if node == msgspec.json.schema(kind):
            return {"$ref": f"#/$defs/{name}"}
    return {key: _by_name(value) for key, value in node.items()}


def _plain(shape: Schema) -> str:
    if shape["type"] == "array":
        return f"{_plain(shape['items'])}[]"
    return {"integer": "number", "string": "string"}[shape["type"]]


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        TYPES.write_text(typescript())
    elif TYPES.read_text() != typescript():
        sys.exit(f"The page's types are out of date. Run `{COMMAND}`, and commit {TYPES.name}.")
