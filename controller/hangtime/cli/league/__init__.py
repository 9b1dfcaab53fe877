"""`hangtime league`. docs/seasons.md is its manual."""

from collections.abc import Callable

import typer

from hangtime.cli.league import results, setup, views
from hangtime.cli.options import for_typer

league = typer.Typer(rich_markup_mode=None)
_COMMANDS: dict[str, Callable[..., None]] = {
    "new": setup.new,
    "list": views.leagues,
    "schedule": views.schedule,
    "standings": views.standings,
    "bracket": views.bracket,
    "play": results.play,
    "result": results.result,
    "forfeit": results.forfeit,
    "remove": results.remove,
    "import": results.import_file,
    "playoffs": setup.playoffs,
    "team": setup.team,
    "delete": setup.delete,
}
for _name, _command in _COMMANDS.items():
    league.command(_name)(for_typer(_command))
