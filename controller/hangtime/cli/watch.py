"""`hangtime watch`."""

import asyncio
from contextlib import suppress

import typer

from hangtime.cli.options import Broker, ConfigFile, DataDir, Host, MqttPort, TableId, settings_in
from hangtime.client.finding import find_table
from hangtime.terminal import watch as view


def watch(
    context: typer.Context,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    table: TableId = None,
    host: Host = None,
    mqtt_port: MqttPort = None,
    broker: Broker = None,
) -> None:
    with suppress(KeyboardInterrupt):
        asyncio.run(view.watch(find_table(config, **settings_in(context))))
