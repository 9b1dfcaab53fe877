"""The commands that run a table, or look after its settings and hardware."""

import asyncio
import os
from contextlib import ExitStack
from difflib import get_close_matches
from pathlib import Path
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
    Sim,
    TableId,
    Wires,
)
from hangtime.config.files import SHIPPED_BOOKS, load_book, read_toml
from hangtime.config.loading import Config, default_file, load_config
from hangtime.core.rulebook.book import RuleBook
from hangtime.system.claims import claim_data_dir
from hangtime.system.problem import Problem
from hangtime.system.systemd import SERVICE_DATA


def run(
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
    """Run the table."""
    loaded = load_config(
        config,
        data_dir=data_dir,
        rules=rules,
        table=table,
        host=host,
        http_port=http_port,
        mqtt_port=mqtt_port,
        broker=broker,
        audio=audio,
        sim=sim or None,
        serial=serial,
        wires=wires,
    )
    if loaded.data_dir == SERVICE_DATA and os.geteuid() == 0:
        raise Problem(
            "The service runs this table, and could not use files that root had made. "
            "Use `sudo systemctl start hangtime`, or give another --data-dir."
        )
    name, book = loaded.rule_book()
    with ExitStack() as stack:
        stack.enter_context(claim_data_dir(loaded.data_dir))
        if loaded.settings.sim:
            from hangtime.terminal.sim import simulate

            asyncio.run(simulate(loaded, name, book))
        else:
            from hangtime.daemon import Daemon
            from hangtime.guard.choosing import claim
            from hangtime.system.logs import logging_to, to_stderr

            stack.enter_context(claim(loaded.settings))
            stack.enter_context(logging_to(to_stderr))
            asyncio.run(Daemon(loaded, name, book).run())


def off(
    config: ConfigFile = None, data_dir: DataDir = None, serial: Serial = None, wires: Wires = None
) -> None:
    """Open the relay, with no daemon running."""
    from hangtime.guard.choosing import claim, open_relay

    needed = ("format", "pins", "relay_active", "gpio", "serial", "wires")
    settings = load_config(config, needed, data_dir=data_dir, serial=serial, wires=wires).settings
    try:
        open_relay(settings)
        with claim(settings):  # a running table could close the relay again
            print("The relay is open.")
    except Problem as problem:
        raise Problem(f"{problem}\nIf the table is running, use `hangtime send stop`.") from None


def flash(config: ConfigFile = None, serial: Serial = None) -> None:
    """Put the firmware on a Pico that runs MicroPython."""
    from hangtime.guard import flash as pico

    pico.flash(serial or load_config(config, ("format", "serial")).settings.serial or "auto", print)


def doctor(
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
    """Check the pins, permissions, priority, sound, broker and serial link."""
    from hangtime.doctor.checks import check_table
    from hangtime.doctor.guided import commission

    loaded = load_config(
        config,
        data_dir=data_dir,
        rules=rules,
        host=host,
        http_port=http_port,
        mqtt_port=mqtt_port,
        broker=broker,
        audio=audio,
        serial=serial,
        wires=wires,
    )
    raise typer.Exit(0 if (commission if guided else check_table)(loaded) else 1)


def check(
    file: Annotated[Path | None, typer.Argument(help="A table.toml or a rule book.")] = None,
    config: ConfigFile = None,
    rules: Rules = None,
) -> None:
    """Check a table's settings or a rule book. With no file: what `run` would use."""
    file = SHIPPED_BOOKS.get(str(file).lower(), file)
    if file and _is_rule_book(file):
        book = load_book(file)
        print(f"{file} is a sound rule book.")
    else:
        loaded = load_config(file or config, rules=rules)
        name, book = loaded.rule_book()
        _print_settings(loaded, name)
    print(f"Procedures: {', '.join(book.procedures) or 'none'}")


def _is_rule_book(file: Path) -> bool:
    keys = read_toml(file).keys()
    of_books = set(RuleBook.__struct_fields__) - {"format", "name"}
    return any(get_close_matches(key, of_books, cutoff=0.8) for key in keys)


def _print_settings(config: Config, rules: str) -> None:
    settings = config.settings
    print(f"{config.file} is sound." if config.file else f"No {default_file()}: the defaults hold.")
    print(f"Table: {settings.table}, with the rules {rules}")
    if settings.serial:
        print(f"Pins: on a Pico, at the port {settings.serial}")
    print(f"Relay: GPIO {settings.pins.relay}, active {settings.relay_active}")
    print(
        f"Buttons: {', '.join(f'{name} {pin}' for name, pin in settings.inputs.items()) or 'none'}"
    )
