"""`hangtime send`."""

import json
from contextlib import suppress
from typing import Annotated

import typer

from hangtime.cli.options import WhichTable
from hangtime.client.finding import command_table
from hangtime.core.actions import registry
from hangtime.core.base.text import as_name, quote
from hangtime.system.problem import Problem

_TYPES = {
    field.name: field.type for kind in registry.ACTIONS.values() for field in kind.form.fields
} | {"rev": "text", "launch": "text"}


def send(
    options: WhichTable,
    action: Annotated[str, typer.Argument(help="Such as begin, answer, start, stop or next.")],
    fields: Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...")] = None,
) -> None:
    command = {**dict(map(_field, fields or [])), "action": action}
    reply = command_table(command, options.config, **options.settings)
    print(json.dumps(reply))
    raise typer.Exit(0 if reply["ok"] else 1)


def _field(argument: str) -> tuple[str, object]:
    """A name stays text, even 1984. Any other value is sent as JSON if it is that."""
    name, equals, text = argument.partition("=")
    if not equals:
        raise Problem(f"{quote(argument)} is not FIELD=VALUE. An example: procedure=kickoff")
    name = as_name(name)
    kind = _TYPES.get(name)
    written = f"[{text.strip('[]')}]" if kind == "dice" else text.lower()  # dice=3,4 too
    with suppress(ValueError, RecursionError):
        if kind != "text" and isinstance(value := json.loads(written), int | float | list | dict):
            return name, value
    return name, text
