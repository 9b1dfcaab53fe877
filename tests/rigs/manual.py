"""The manual's pages, and the examples in them."""

import re
from pathlib import Path

ROOT = Path(__file__).parents[2]


def page(name):
    return (ROOT / "docs" / name).read_text()


def examples(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def section(name, heading):
    """The heading's own text, up to the next heading of any rank."""
    parts = re.split(r"^#+ ", page(name), flags=re.MULTILINE)
    (found,) = (part for part in parts if part.partition("\n")[0] == heading)
    return found


def defined(text, table=""):
    """The names in code font in the first cells of the tables whose header begins with `table`."""
    tables = re.findall(rf"^\| {table}.*\n\|-.*\n((?:\|.*\n?)+)", text, re.MULTILINE)
    cells = [row.split("|")[1] for rows in tables for row in rows.splitlines()]
    return set(re.findall(r"\w+", " ".join(re.findall(r"`([^`]+)`", " ".join(cells)))))
