"""The commands that talk to a running table."""

import asyncio
import json
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Any

import typer
from msgspec.structs import asdict, replace

from hangtime.cli.options import (
    AsJson,
    Broker,
    ConfigFile,
    DataDir,
    Host,
    MqttPort,
    TableId,
    data_folder,
)
from hangtime.client import pairing, remote
from hangtime.config.loading import load_config
from hangtime.core.actions import registry
from hangtime.core.api.codes import LIFE_MS
from hangtime.core.base.text import as_name, quote
from hangtime.core.referee import grammar
from hangtime.core.settings import Settings
from hangtime.mqtt.address import Address, own_broker, read_credentials
from hangtime.mqtt.phones import read_phones
from hangtime.system.claims import ask_launch
from hangtime.system.problem import Problem

_FINDING_KEYS = [
    key
    for key in Settings.__struct_fields__
    if key in ("format", "data_dir", "table") or "broker" in key
]

_TYPES = {
    field.name: field.type
    for form in (*registry.FIXED, *grammar.FORMS.values())
    for field in form.fields
} | {"rev": "text", "launch": "text"}


def send(
    action: Annotated[str, typer.Argument(help="Such as begin, answer, start, stop or next.")],
    fields: Annotated[list[str] | None, typer.Argument(metavar="[FIELD=VALUE]...")] = None,
    config: ConfigFile = None,
    data_dir: DataDir = None,
    table: TableId = None,
    host: Host = None,
    mqtt_port: MqttPort = None,
    broker: Broker = None,
) -> None:
    """Send one command to the running table and print the reply. Exits with 1 if it is refused."""
    command = {**dict(map(_field, fields or [])), "action": action}
    reply = command_table(command, config, data_dir, table, host, mqtt_port, broker)
    print(json.dumps(reply))
    raise typer.Exit(0 if reply["ok"] else 1)


def watch(
    config: ConfigFile = None,
    data_dir: DataDir = None,
    table: TableId = None,
    host: Host = None,
    mqtt_port: MqttPort = None,
    broker: Broker = None,
) -> None:
    """Show the running table, live."""
    from hangtime.terminal import watch as view

    with suppress(KeyboardInterrupt):
        asyncio.run(view.watch(find_table(config, data_dir, table, host, mqtt_port, broker)))


def credentials(
    as_json: AsJson = False,
    config: ConfigFile = None,
    data_dir: DataDir = None,
) -> None:
    """Print an MQTT login that may command the table."""
    login = asdict(find_table(config, data_dir))
    del login["ca_file"]
    print(json.dumps(login) if as_json else "\n".join(f"{k}: {v}" for k, v in login.items()))


def pair(config: ConfigFile = None, data_dir: DataDir = None) -> None:
    """Print a QR code that lets one phone control the running table."""
    from hangtime.web.addresses import qr_text

    code, url = pairing.new_code(data_folder(config, data_dir))
    print(f"{qr_text(url)}\nScan that, or open {url}")
    print(f"The code is {code}. It works once, for {LIFE_MS // 60_000} minutes.")


def phones(config: ConfigFile = None, data_dir: DataDir = None) -> None:
    """List the paired phones."""
    paired = read_phones(data_folder(config, data_dir))
    lines = [f"{phone.id}  paired {phone.paired_on}  {phone.name}" for phone in paired]
    print("\n".join(lines) or "No phone is paired. `hangtime pair` pairs one.")


def unpair(
    phone: Annotated[str, typer.Argument(help="An id from `hangtime phones`, or all.")],
    config: ConfigFile = None,
    data_dir: DataDir = None,
) -> None:
    """Take control away from a phone, at once."""
    pairing.revoke(data_folder(config, data_dir), phone)
    print("Unpaired.")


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


def command_table(
    command: dict[str, Any],
    file: Path | None,
    data_dir: Path | None,
    table: str | None = None,
    host: str | None = None,
    mqtt_port: int | None = None,
    broker: str | None = None,
) -> dict[str, Any]:
    """The reply. The data folder's own table is named by its launch, in case it has a twin."""
    address = find_table(file, data_dir, table, host, mqtt_port, broker)
    folder, launch = data_folder(file, data_dir), None
    if broker and not ask_launch(folder):
        return asyncio.run(remote.send(address, command))
    if (saved := read_credentials(folder)) and _place(saved.address) == _place(address):
        launch = ask_launch(folder)
        if not launch:
            raise remote.not_running(address)
    return asyncio.run(remote.send(address, command, launch))


def _place(address: Address) -> tuple[str, str, int]:
    return address.table, address.host, address.port


def find_table(
    file: Path | None,
    data_dir: Path | None,
    table: str | None = None,
    host: str | None = None,
    mqtt_port: int | None = None,
    broker: str | None = None,
) -> Address:
    """The table that last ran with the data folder, unless the options name another."""
    config = load_config(
        file,
        _FINDING_KEYS,
        data_dir=data_dir,
        table=table,
        host=host,
        mqtt_port=mqtt_port,
        broker=broker,
    )
    saved = None if broker else read_credentials(config.data_dir)
    address = saved.address if saved else own_broker(config.settings)
    if address is None:
        raise Problem(
            f"No table has run with the data folder {config.data_dir}. "
            "Start one with `hangtime run`, or name its folder with --data-dir."
        )
    changes = {"table": table, "host": host, "port": mqtt_port}
    return replace(address, **{key: value for key, value in changes.items() if value})
