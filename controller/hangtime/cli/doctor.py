"""`hangtime doctor`."""

from typing import Annotated

import typer

from hangtime.cli.options import WholeTable
from hangtime.config.loading import load_config
from hangtime.doctor.checks import check_table
from hangtime.doctor.guided import commission


def doctor(
    options: WholeTable,
    guided: Annotated[
        bool, typer.Option("--guided", help="Commission a new table, step by step.")
    ] = False,
) -> None:
    loaded = load_config(options.config, **options.settings)
    raise typer.Exit(0 if (commission if guided else check_table)(loaded) else 1)
