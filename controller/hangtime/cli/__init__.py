"""The `hangtime` command. docs/commands.md is its manual.

Each command imports what only it needs, so that `send` and `off` start quickly on a small Pi.
"""

import io
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from hangtime.cli import clients, games, league, roster, table
from hangtime.system.problem import Problem

app = typer.Typer(
    help="The controller for an electric football table.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # its tracebacks show variables, passwords among them
    rich_markup_mode=None,
)
for _command in (
    table.run,
    clients.send,
    clients.watch,
    games.games,
    games.replay,
    clients.credentials,
    clients.pair,
    clients.phones,
    clients.unpair,
    table.off,
    table.check,
    table.doctor,
    table.flash,
):
    app.command()(_command)
app.add_typer(league.app, name="league")
app.add_typer(roster.app, name="roster")


def _print_version(asked: bool) -> None:
    if asked:
        print(f"hangtime {version('hangtime')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a league's words may not fit the terminal
    try:
        app(prog_name="hangtime")
    except Problem as problem:
        sys.exit(str(problem))
