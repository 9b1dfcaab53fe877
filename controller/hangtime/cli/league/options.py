"""The options that the league's commands share."""

from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from hangtime.cli.options import data_folder, valued
from hangtime.system.problem import Problem

if TYPE_CHECKING:
    from hangtime.leagues.editor import Editor


class DateSpelling(StrEnum):
    DAY_FIRST = "day-first"
    MONTH_FIRST = "month-first"


WhichLeague = Annotated[str | None, valued("NAME", "Needed only where several are stored.")]
TeamsFile = Annotated[Path | None, valued("FILE", "A CSV file of team, division and coach.")]
ResultsFile = Annotated[Path | None, valued("FILE", "Use this CSV file, and no stored league.")]
GameNumber = Annotated[int | None, valued("NUMBER", "Which of their games, from the schedule.")]
Dates = Annotated[DateSpelling | None, typer.Option(help="How the file means a date like 3/4/25.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")]
Correct = Annotated[bool, typer.Option("--correct", help="Replace the result that they have.")]
Rematch = Annotated[bool, typer.Option("--rematch", help="It is one more game of theirs.")]
Early = Annotated[
    bool, typer.Option("--early", help="Begin the playoffs though scheduled games are unplayed.")
]
Team = Annotated[str, typer.Argument(metavar="TEAM", show_default=False)]
Opponent = Annotated[str, typer.Argument(metavar="OPPONENT", show_default=False)]


def editor_of(config: Path | None, data_dir: Path | None, league: str | None) -> "Editor":
    from hangtime.leagues.editor import Editor

    return Editor(data_folder(config, data_dir), league)


def date_order(dates: DateSpelling | None) -> Literal["day_first", "month_first"] | None:
    if dates is None:
        return None
    return "day_first" if dates is DateSpelling.DAY_FIRST else "month_first"


def only_one(**given: object) -> None:
    names = [f"--{name.replace('_', '-')}" for name, value in given.items() if value]
    if len(names) > 1:
        raise Problem(f"Give only one of {' and '.join(names)}.")
