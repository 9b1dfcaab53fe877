"""`hangtime doctor`."""

from typing import Annotated

import typer

from hangtime.cli.options import (
    Audio,
    Broker,
    ConfigFile,
    DataDir,
    Host,
    HttpPort,
    MqttPort,
    Rules,
    Serial,
    Wires,
    settings_in,
)
from hangtime.config.loading import load_config
from hangtime.doctor.checks import check_table
from hangtime.doctor.guided import commission


def doctor(
    context: typer.Context,
    guided: Annotated[
        bool, typer.Option("--guided", help="Commission a new table, step by step.")
    ] = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    rules: Rules = None,
    host: Host = None,
    http_port: HttpPort = None,
    mqtt_port: MqttPort = None,
    broker: Broker = None,
    audio: Audio = None,
    serial: Serial = None,
    wires: Wires = None,
) -> None:
    loaded = load_config(config, **settings_in(context))
    raise typer.Exit(0 if (commission if guided else check_table)(loaded) else 1)
