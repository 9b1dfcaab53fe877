"""The options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from hangtime.config.loading import default_file, load_config


def valued(metavar: str, text: str) -> Any:
    return typer.Option(metavar=metavar, help=text, show_default=False)


def data_folder(config: Path | None, data_dir: Path | None) -> Path:
    return load_config(config, ("format", "data_dir"), data_dir=data_dir).data_dir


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
