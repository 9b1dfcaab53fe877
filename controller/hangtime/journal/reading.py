"""Reads the journal, whether or not the table is running. It changes no file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from hangtime.journal import checks, database
from hangtime.journal.copies import Copies
from hangtime.journal.damage import Damaged, noticing_damage
from hangtime.journal.salvage import Salvage
from hangtime.system.problem import Problem

T = TypeVar("T")


def read_journal(
    data_dir: Path,
    work: Callable[[sqlite3.Connection], T],
    warn: Callable[[str], None],
    despite_losses: bool = False,
) -> T:
    """`work` sees the journal as at one moment. If it is damaged, then as it will be healed."""
    path = data_dir / database.NAME
    try:
        with suppress(Damaged):  # it can seem so, at the moment when a table empties the log
            return _as_it_is(path, work)
        try:
            return _as_it_is(path, work)
        except Damaged as damage:
            notice = f"{path} is damaged ({damage}). The table heals it when it next starts."
        with _scratch() as healed:
            salvage = Salvage(path, Copies(data_dir))
            salvage.copy_into(healed)
            if salvage.has_losses and not despite_losses:
                raise Problem(f"{notice} {salvage.account()}")
            warn(f"{notice} {salvage.account()}")
            return work(healed)
    except (OSError, sqlite3.Error) as error:
        cause = getattr(error, "strerror", None) or error
        raise Problem(
            f"Can't read {path} ({cause}). Use the account that runs the table, "
            "or make room if the disk is full."
        ) from None


def _as_it_is(path: Path, work: Callable[[sqlite3.Connection], T]) -> T:
    copies = Copies(path.parent)  # first, as a running table writes them after the journal
    if checks.is_new(path, copies):
        with _scratch() as empty:
            return work(empty)
    link = checks.open_checked(path, checks.look_at_log(path), copies)
    with noticing_damage(), closing(link):
        return work(link)


@contextmanager
def _scratch() -> Iterator[sqlite3.Connection]:
    with closing(database.connect(None, "")) as link:
        database.make_tables(link)
        yield link
