"""The options that several commands share, and what is made of them."""

from pathlib import Path
from typing import Annotated, Any

import typer

from hangtime.config.files import blaming, find_book, load_book
from hangtime.config.loading import default_file, load_config
from hangtime.core.rulebook.book import RuleBook
from hangtime.core.settings import Settings
from hangtime.system.problem import Problem


def valued(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def settings_in(context: typer.Context) -> dict[str, Any]:
    """The command's options that stand for keys of table.toml. A flag that is off was not given."""
    given = {key: value for key, value in context.params.items() if value is not False}
    return {key: value for key, value in given.items() if key in Settings.__struct_fields__}


def rule_book(config: Path | None, rules: str | None) -> tuple[str, RuleBook]:
    if rules and not config:  # then nothing on this computer has a say
        with blaming("The command line"):
            path = find_book(rules, Path(), "--rules")
        return path.stem, load_book(path)
    return load_config(config, ("format", "rules"), rules=rules).rule_book()


def only_one(**given: object) -> None:
    names = [f"--{name.replace('_', '-')}" for name, value in given.items() if value]
    if len(names) > 1:
        raise Problem(f"Give only one of {' and '.join(names)}.")


ConfigFile = Annotated[
    Path | None, valued("FILE", f"The table's settings. [default: {default_file()}]")
]
DataDir = Annotated[Path | None, valued("DIR", "Where the table keeps its games and credentials.")]
Rules = Annotated[
    str | None, valued("NAME_OR_FILE", "mwefl (the default), vefn, or your league's file.")
]
TableId = Annotated[str | None, valued("ID", "The table's name in MQTT topics. [default: table1]")]
Host = Annotated[str | None, valued("ADDRESS", "Where the table listens.")]
HttpPort = Annotated[int | None, valued("PORT", "[default: 8620]")]
MqttPort = Annotated[int | None, valued("PORT", "The private broker's port. [default: 1884]")]
Broker = Annotated[str | None, valued("URL", "Your own broker: mqtt://... or mqtts://...")]
Audio = Annotated[str | None, valued("DEVICE", "Part of a sound card's name, or null for none.")]
Wires = Annotated[Path | None, valued("SOCKET", "Use a bench on this Unix socket for pins.")]
Serial = Annotated[str | None, valued("PORT", "The guard is a Pico on this port, or auto.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Sim = Annotated[bool, typer.Option("--sim", help="No hardware: the keyboard is the panel.")]
