"""The CSV files that commissioners bring and take away. docs/spreadsheets.md describes them."""

from hangtime.core.game.reports.exports import table_as_csv as as_csv
from hangtime.spreadsheets.dates import DateOrder
from hangtime.spreadsheets.results import Results, read_results
from hangtime.spreadsheets.teams import read_teams

__all__ = ["DateOrder", "Results", "as_csv", "read_results", "read_teams"]
