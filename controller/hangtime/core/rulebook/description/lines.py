"""The parts of a description."""

from collections.abc import Iterable

from msgspec import Struct

from hangtime.core.base.football import GOAL


class Line(Struct, frozen=True):
    text: str  # whole sentences
    name: str = ""  # of the step, penalty, flag, round or position, as the book's file has it
    changed: bool = False


class Section(Struct, frozen=True):
    title: str
    lines: tuple[Line, ...]
    procedure: str = ""  # its name, if the section has a procedure's steps


Lines = Iterable[str | Line]


def section(title: str, lines: Lines, procedure: str = "") -> Section:
    each = (Line(line) if isinstance(line, str) else line for line in lines)
    return Section(title, tuple(each), procedure)


def listed(items: Iterable[object], last: str = "and") -> str:
    *most, final = map(str, items)
    return f"{', '.join(most)} {last} {final}" if most else final


def opponents(yard_line: int) -> str:
    if yard_line > GOAL // 2:
        return f"a team's own {GOAL - yard_line}"
    return "midfield" if yard_line == GOAL // 2 else f"the opponent's {yard_line}"
