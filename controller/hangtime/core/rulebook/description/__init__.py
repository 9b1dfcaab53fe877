"""A whole rule book in plain words, as sections of sentences."""

from collections.abc import Iterator

from msgspec.structs import replace

from hangtime.core.rulebook.book import RuleBook
from hangtime.core.rulebook.description.game import game_sections
from hangtime.core.rulebook.description.lines import Line, Section, listed, section
from hangtime.core.rulebook.description.procedures import procedure_sections
from hangtime.core.rulebook.description.season import season_lines, weigh_in_lines

__all__ = ["Line", "Section", "describe"]


def describe(book: RuleBook, root: RuleBook | None = None) -> list[Section]:
    """Where `book` is a change to `root`, each line that differs from the root's is `changed`."""
    sections = list(_sections(book))
    if root and root != book:
        sections = list(_compared(sections, list(_sections(root))))
    return [section("The book", _about(book, root, sections)), *sections]


def _sections(book: RuleBook) -> Iterator[Section]:
    yield from game_sections(book.game)
    yield from procedure_sections(book)
    yield section("The season", season_lines(book.season))
    yield section("The weigh-in", weigh_in_lines(book.weigh_in))


def _about(book: RuleBook, root: RuleBook | None, sections: list[Section]) -> Iterator[str]:
    yield f'It is called "{book.name}".' if book.name else "It has no name."
    if book.extends:
        yield f"It extends {book.extends}, and inherits every rule that it doesn't change."
    if root and root != book:
        origin = root.name or "the book that it started from"
        count = sum(line.changed for each in sections for line in each.lines)
        differ = {0: "No line differs", 1: "One line differs"}.get(count, f"{count} lines differ")
        yield f"{differ} from {origin}."


def _compared(sections: list[Section], before: list[Section]) -> Iterator[Section]:
    earlier = {each.procedure or each.title: each.lines for each in before}
    for each in sections:
        old = earlier.get(each.procedure or each.title, ())
        same, names = set(old), {line.name for line in each.lines}
        lines = [replace(line, changed=line not in same) for line in each.lines]
        if gone := [line.name for line in old if line.name and line.name not in names]:
            lines.append(Line(f"This book leaves out {listed(gone)}.", changed=True))
        yield replace(each, lines=tuple(lines))
