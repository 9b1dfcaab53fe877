"""`hangtime run`."""

import asyncio
import os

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
    Sim,
    TableId,
    Wires,
    settings_in,
)
from hangtime.config.loading import load_config
from hangtime.daemon import Daemon
from hangtime.guard.choosing import claim
from hangtime.system.claims import claim_data_dir
from hangtime.system.logs import logging_to, to_stderr
from hangtime.system.problem import Problem
from hangtime.system.systemd import SERVICE_DATA


def run(
    context: typer.Context,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    rules: Rules = None,
    table: TableId = None,
    host: Host = None,
    http_port: HttpPort = None,
    mqtt_port: MqttPort = None,
    broker: Broker = None,
    audio: Audio = None,
    sim: Sim = False,
    serial: Serial = None,
    wires: Wires = None,
) -> None:
    loaded = load_config(config, **settings_in(context))
    if loaded.data_dir == SERVICE_DATA and os.geteuid() == 0:
        raise Problem(
            "The service runs this table, and could not use files that root had made. "
            "Use `sudo systemctl start hangtime`, or give another --data-dir."
        )
    name, book = loaded.rule_book()
    with claim_data_dir(loaded.data_dir):
        if loaded.settings.sim:
            # Only here, as a real table can't spare the memory of the terminal's library.
            from hangtime.terminal.sim import simulate

            asyncio.run(simulate(loaded, name, book))
        else:
            with claim(loaded.settings), logging_to(to_stderr):
                asyncio.run(Daemon(loaded, name, book).run())
