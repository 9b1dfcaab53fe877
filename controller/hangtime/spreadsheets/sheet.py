"""Reads a CSV file into numbered rows of the wanted columns, however it was saved or typed."""

import csv
import io
import itertools
import operator
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hangtime.core.base.text import nearest, quote
from hangtime.core.game.reports.exports import as_typed
from hangtime.spreadsheets.mistakes import Mistakes
from hangtime.system.problem import Problem

LARGEST_MB = 20
MOST_ROWS = 200_000
MOST_LINES = 2_000_000  # empty ones too. A whole sheet of Excel's has about half as many
LONGEST_ROW = 250_000  # characters. Excel's headings for all its columns come to 185,000
_LONGEST_CELL = 200  # no value comes near it, and Unicode's normal forms are slow on a long text
_HEADER_WITHIN = 50  # rows
_SEPARATORS = ",;\t|"
_SEP_LINE = re.compile(r'"?sep=([^\w\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # how .xlsx, .numbers and .ods, and .xls begin
_INVISIBLE = dict.fromkeys(map(ord, "\u00ad\u200b\u200e\u200f\u2060\ufeff"))
_RULING = "-\u2013\u2014_=`"  # what a line across the page is typed with
_TOTAL = re.compile(
    r"((grand|season|team|sub) ?)?(totals?|sum|average|count)\b[\s:(]*(\d.*|teams|weight|games)?:?",
    re.IGNORECASE,
)


class Layout(NamedTuple):
    columns: Mapping[str, Sequence[str]]  # each column's name, and its other headings
    needs: Sequence[Sequence[str]]  # the header must have a column of each of these sets
    example: str


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it
    cells: tuple[str, ...]  # one for each column of the layout, empty where the file has none


class Sheet(NamedTuple):
    columns: frozenset[str]  # those that the file has
    rows: list[Row]
    mistakes: Mistakes  # the caller adds its own, and raises them


class _LongRow(csv.Error):
    pass


class _Header(NamedTuple):
    separator: str
    number: int
    cells: list[str]
    columns: list[str | None]  # what each cell names


def read_sheet(path: Path, layout: Layout) -> Sheet:
    """Leaves out what is above the header, empty rows, ruled lines and the header's repeats."""
    text, separators = _read_text(path), _SEPARATORS
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise Problem(f"{path}: has over {MOST_LINES:,} lines. Delete the empty rows.")
    if announced := _SEP_LINE.match(text):  # a spreadsheet shows no row for this line
        text, separators = text[announced.end() :], announced[1] + separators
    header = _find_header(path, text, separators, layout)
    mistakes = Mistakes(path)
    _check_header(header, layout, mistakes)
    mistakes.raise_any()
    rows = list(itertools.islice(_rows(text, header, layout, mistakes), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise Problem(f"{path}: has over {MOST_ROWS:,} rows. Keep one season to a file.")
    return Sheet(frozenset(filter(None, header.columns)), rows, mistakes)


def is_total(cell: str) -> bool:
    """Whether it is the label of a row of totals."""
    return bool(_TOTAL.fullmatch(cell))


def _read_text(path: Path) -> str:
    largest = LARGEST_MB * 1_000_000
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise Problem(f"{path}: can't be read ({error.strerror}). Check the path.") from None
    if data.startswith(_WORKBOOKS):
        raise Problem(f'{path}: is a workbook. Open it, and save it as CSV ("CSV UTF-8" in Excel).')
    if len(data) > largest:
        raise Problem(f"{path}: is over {LARGEST_MB} MB. Is it the right file?")
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Problem(
            f'{path}: is not UTF-8 text. Save it again with UTF-8 encoding ("CSV UTF-8" in Excel).'
        ) from None


def _records(text: str, separator: str) -> Iterator[list[str]]:
    """Raises `csv.Error` at a quotation mark that would swallow the rows after it."""
    source = io.StringIO(text, newline="")
    start = lines = 0

    def short_lines() -> Iterator[str]:
        for line in source:
            if source.tell() - start > LONGEST_ROW:
                raise _LongRow if source.tell() - start == len(line) else csv.Error
            yield line

    csv.field_size_limit(LONGEST_ROW)
    reader = csv.reader(short_lines(), delimiter=separator, skipinitialspace=True)
    for record in reader:
        if reader.line_num > lines + 1:
            whole = io.StringIO(text[start : source.tell()], newline="")
            next(csv.reader(whole, delimiter=separator, skipinitialspace=True, strict=True))
        start, lines = source.tell(), reader.line_num
        yield record


def _tidy(cell: str) -> str:
    text = " ".join(cell.translate(_INVISIBLE).split())[:_LONGEST_CELL]
    return unicodedata.normalize("NFC", as_typed(text))


def _heading(cell: str) -> str:
    """`Home Score`, `home-score` and `HomeScore:` are all `homescore`."""
    cell = cell.strip()[:_LONGEST_CELL]
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", cell).casefold()) or cell


def _find_header(path: Path, text: str, separators: str, layout: Layout) -> _Header:
    """Of the first rows, split in each way, the one that names the most columns."""
    known = {
        _heading(heading): column
        for column, others in layout.columns.items()
        for heading in (column, *others)
    }
    best, best_fit = None, (0, 0)
    for separator in separators:
        for number, cells in enumerate(_first_records(text, separator), 1):
            headings = [_heading(cell) for cell in cells]
            columns = [known.get(heading) for heading in headings]
            exact = sum(_heading(column) in headings for column in layout.columns)
            if (fit := (len(set(filter(None, columns))), exact)) > best_fit:
                best, best_fit = _Header(separator, number, cells, columns), fit
    if best is None:
        lack = f"has no header in its first {_HEADER_WITHIN} rows" if text.strip() else "is empty"
        raise Problem(f"{path}: {lack}. Begin with a row that names the columns: {layout.example}")
    return best


def _first_records(text: str, separator: str) -> Iterator[list[str]]:
    try:
        yield from itertools.islice(_records(text[:LONGEST_ROW], separator), _HEADER_WITHIN)
    except csv.Error:
        return  # the wrong separator, or a fault that reading the rows will report


def _check_header(header: _Header, layout: Layout, mistakes: Mistakes) -> None:
    named = list(zip(header.cells, header.columns, strict=True))
    unknown = {_heading(cell): _tidy(cell) for cell, column in named if not column}
    lacking = [need[0] for need in layout.needs if not set(need) & set(header.columns)]
    for column in layout.columns:
        cells = [quote(_tidy(cell)) for cell, its in named if its == column]
        alike = [heading for heading in unknown if heading[:1] == column[0]]
        slip = nearest(_heading(column), alike, likeness=0.85)
        if len(cells) > 1:
            problem = (
                f"{cells[0]} and {cells[1]} are both the {column} column. Remove or rename one."
            )
        elif slip and not cells:
            problem = (
                f"{quote(unknown[slip])} is not a known column. "
                f'Name it "{column}", or give it a clearly different name to have it ignored.'
            )
        elif column in lacking:
            problem = f'the header has no "{column}" column. Add it, as in: {layout.example}'
        else:
            continue
        mistakes.add(header.number, problem)


def _rows(text: str, header: _Header, layout: Layout, mistakes: Mistakes) -> Iterator[Row]:
    width = len(header.cells)
    named = max(place for place, cell in enumerate(header.cells, 1) if cell.strip())
    places = [header.columns.index(c) if c in header.columns else None for c in layout.columns]
    headings = [_heading(cell) for cell in _picked(header.cells, places)]
    tidy, heading_of = cache(_tidy), cache(_heading)  # most cells repeat
    number = 0
    try:
        for number, record in enumerate(_records(text, header.separator), 1):
            if number <= header.number or not any(record):
                continue
            if len(record) > width and (extra := next(filter(tidy, record[named:]), None)):
                mistakes.add(number, _too_wide(tidy(extra), header.separator))
                continue
            picked = _picked(record, places)
            cells = tuple(map(tidy, picked))
            is_header = all(map(operator.eq, map(heading_of, picked), headings))
            is_sums = header.columns[0] is None and is_total(tidy(record[0]))
            if "".join(cells).strip(_RULING) and not is_header and not is_sums:
                yield Row(number, cells)
    except _LongRow:
        mistakes.add(number + 1, f"it has over {LONGEST_ROW:,} characters. Shorten it.")
    except csv.Error:
        mistakes.add(number + 1, 'a quotation mark (") is never closed. Close it, or remove it.')


def _picked(record: Sequence[str], places: Sequence[int | None]) -> list[str]:
    return ["" if place is None or place >= len(record) else record[place] for place in places]


def _too_wide(extra: str, separator: str) -> str:
    examples = ', as in "4,1" or "Saints, The"' if separator == "," else ""
    return (
        f"{quote(extra)} is beyond the header's last column. Give its column a heading, "
        f"or put quotes around a value that holds the separator{examples}."
    )
