"""The options that the league's commands share."""

from pathlib import Path
from typing import Annotated

import typer

from hangtime.cli.options import valued
from hangtime.config.loading import data_folder
from hangtime.leagues.editor import Editor
from hangtime.spreadsheets.dates import DateOrder

WhichLeague = Annotated[str | None, valued("NAME", "Needed only where several are stored.")]
TeamsFile = Annotated[Path | None, valued("FILE", "A CSV file of team, division and coach.")]
ResultsFile = Annotated[Path | None, valued("FILE", "Use this CSV file, and no stored league.")]
GameNumber = Annotated[int | None, valued("NUMBER", "Which of their games, from the schedule.")]
Dates = Annotated[DateOrder | None, typer.Option(help="How the file means a date like 3/4/25.")]
AsCsv = Annotated[bool, typer.Option("--csv", help="Print CSV, for a spreadsheet.")]
Correct = Annotated[bool, typer.Option("--correct", help="Replace the result that they have.")]
Rematch = Annotated[bool, typer.Option("--rematch", help="It is one more game of theirs.")]
Early = Annotated[
    bool, typer.Option("--early", help="Begin the playoffs though scheduled games are unplayed.")
]
Team = Annotated[str, typer.Argument(metavar="TEAM", show_default=False)]
Opponent = Annotated[str, typer.Argument(metavar="OPPONENT", show_default=False)]


def editor_of(config: Path | None, data_dir: Path | None, league: str | None) -> Editor:
    return Editor(data_folder(config, data_dir), league)
