"""JSON Schemas of the MQTT messages, from the definitions that the table itself uses."""

from functools import reduce
from operator import or_
from typing import Any

import msgspec

from hangtime.core.actions import registry
from hangtime.core.actions.command import LONGEST_ID
from hangtime.core.api.messages import Event, Reply, State
from hangtime.core.base.forms import FACES, Field
from hangtime.core.referee import grammar
from hangtime.core.rulebook.book import Yards

Schema = dict[str, Any]

_ENVELOPE: Schema = {
    "id": {"type": ["string", "integer", "null"], "maxLength": LONGEST_ID},
    "rev": {"type": ["string", "null"]},
    "launch": {"type": ["string", "null"]},
}
# What these take depends on the rule book. The state's actions give the exact choices.
_ANSWERS: Schema = {"yards": msgspec.json.schema(Yards), "option": {"type": "string"}}


def schemas() -> dict[str, Schema]:
    bodies = {
        "state": msgspec.json.schema(State),
        "command": {"oneOf": _commands()},
        "reply": msgspec.json.schema(Reply),
        "event": msgspec.json.schema(reduce(or_, Event.__subclasses__())),
    }
    dialect = "https://json-schema.org/draft/2020-12/schema"
    return {name: {"$schema": dialect, "title": name, **body} for name, body in bodies.items()}


def _commands() -> list[Schema]:
    commands = [
        _command("begin", {"procedure": {"type": "string"}, **_ANSWERS}, ["procedure"]),
    ]
    for action in (*registry.FIXED, *grammar.FORMS.values()):
        fields = {field.name: _field(field) for field in action.fields}
        required = [field.name for field in action.fields if not field.optional]
        command = _command(action.action, fields | _nested(fields), required)
        if action.action == "answer":
            command["properties"]["option"] = _ANSWERS["option"]
            command["properties"]["yards"]["maximum"] = _ANSWERS["yards"]["maximum"]
            command["oneOf"] = [{"required": [name]} for name in fields]
        commands.append(command)
    return commands


def _nested(fields: Schema) -> Schema:
    """`score.home` may also be sent as `"score": {"home": ...}`."""
    tables: Schema = {}
    for name, schema in fields.items():
        if "." in name:
            table, key = name.split(".")
            blank = {"type": "object", "properties": {}, "additionalProperties": False}
            tables.setdefault(table, blank)["properties"][key] = schema
    return tables


def _command(action: str, fields: Schema, required: list[str]) -> Schema:
    return {
        "type": "object",
        "properties": {"action": {"const": action}, **_ENVELOPE, **fields},
        "required": ["action", *required],
        "additionalProperties": False,
    }


def _field(field: Field) -> Schema:
    match field.type:
        case "choice":
            return {"enum": list(field.options)}
        case "text":
            return {"type": "string", "minLength": field.min, "maxLength": field.max}
        case "dice":
            face = {"enum": list(FACES)}
            return {"type": "array", "items": face, "minItems": field.min, "maxItems": field.max}
    keys = {"type": field.type, "minimum": field.min, "maximum": field.max}
    return {key: value for key, value in keys.items() if value is not None}
