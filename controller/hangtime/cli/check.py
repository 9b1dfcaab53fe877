"""`hangtime check`."""

from pathlib import Path
from typing import Annotated

import typer

from hangtime.cli.options import ConfigFile, Rules
from hangtime.config.files import SHIPPED_BOOKS, load_book, read_toml
from hangtime.config.loading import Config, default_file, load_config
from hangtime.core.base.text import nearest
from hangtime.core.rulebook.book import RuleBook


def check(
    file: Annotated[Path | None, typer.Argument(help="A table.toml or a rule book.")] = None,
    config: ConfigFile = None,
    rules: Rules = None,
) -> None:
    file = SHIPPED_BOOKS.get(str(file).lower(), file)
    if file and _is_rule_book(file):
        book = load_book(file)
        print(f"{file} is a valid rule book.")
    else:
        loaded = load_config(file or config, rules=rules)
        name, book = loaded.rule_book()
        _print_settings(loaded, name)
    print(f"Procedures: {', '.join(book.procedures) or 'none'}")


def _is_rule_book(file: Path) -> bool:
    keys = read_toml(file).keys()
    of_books = set(RuleBook.__struct_fields__) - {"format", "name"}
    return any(nearest(key, of_books, likeness=0.8) for key in keys)


def _print_settings(config: Config, rules: str) -> None:
    settings = config.settings
    no_file = f"There is no {default_file()}, so the default settings are used."
    print(f"{config.file} is valid." if config.file else no_file)
    print(f"Table: {settings.table}, with the rules {rules}")
    if settings.serial:
        print(f"Pins: on a Pico, at the port {settings.serial}")
    print(f"Relay: GPIO {settings.pins.relay}, active {settings.relay_active}")
    print(
        f"Buttons: {', '.join(f'{name} {pin}' for name, pin in settings.inputs.items()) or 'none'}"
    )
