"""Finds the running table that a command means, from its options and its data folder."""

import asyncio
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from hangtime.client import remote
from hangtime.config.loading import data_folder, load_config
from hangtime.core.settings import Settings
from hangtime.mqtt.address import Address, own_broker, read_credentials
from hangtime.system.claims import ask_launch
from hangtime.system.problem import Problem

_NEEDED = [
    key
    for key in Settings.__struct_fields__
    if key in ("format", "data_dir", "table") or "broker" in key
]


def find_table(file: Path | None, **options: Any) -> Address:
    """The table that last ran with the data folder, unless the options name another."""
    config = load_config(file, _NEEDED, **options)
    saved = None if options.get("broker") else read_credentials(config.data_dir)
    address = saved.address if saved else own_broker(config.settings)
    if address is None:
        raise Problem(
            f"No table has run with the data folder {config.data_dir}. "
            "Start one with `hangtime run`, or name its folder with --data-dir."
        )
    fields = {"table": "table", "host": "host", "mqtt_port": "port"}
    return replace(address, **{to: options[key] for key, to in fields.items() if options.get(key)})


def command_table(command: dict[str, Any], file: Path | None, **options: Any) -> dict[str, Any]:
    """The reply. The data folder's own table is named by its launch, in case it has a twin."""
    address = find_table(file, **options)
    folder, launch = data_folder(file, options.get("data_dir")), None
    if options.get("broker") and not ask_launch(folder):
        return asyncio.run(remote.send(address, command))
    if (saved := read_credentials(folder)) and _place(saved.address) == _place(address):
        launch = ask_launch(folder)
        if not launch:
            raise remote.not_running(address)
    return asyncio.run(remote.send(address, command, launch))


def _place(address: Address) -> tuple[str, str, int]:
    return address.table, address.host, address.port
