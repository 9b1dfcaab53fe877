"""Reads and changes the stored leagues for the command line, which is their only writer."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from hangtime.core.base.text import quote, suggest
from hangtime.core.league.league import League, Objection, name_key
from hangtime.core.league.ledger import Ledger
from hangtime.journal import games
from hangtime.journal.reading import read_journal
from hangtime.leagues import store
from hangtime.system.problem import Problem


class Editor:
    """`wanted` is a league's name or id, or None for the only one."""

    def __init__(self, data_dir: Path, wanted: str | None) -> None:
        self.data_dir = data_dir
        self._wanted = wanted

    def ledger(self) -> Ledger:
        warn = partial(print, file=sys.stderr)
        return Ledger(self._league(), read_journal(self.data_dir, games.league_games, warn))

    @contextmanager
    def changing(self) -> Iterator[Ledger]:
        """No other command changes a league until this one has called `keep`, or given up."""
        with store.locked(self.data_dir), objecting():
            yield self.ledger()

    def keep(self, before: Ledger, league: League) -> Ledger:
        if league != before.league:
            store.write(self.data_dir, league)
        return before.after(league)

    def add(self, league: League) -> None:
        with store.locked(self.data_dir):
            others, _ = store.read_all(self.data_dir)
            if any(name_key(other.name) == name_key(league.name) for other in others):
                raise Problem(
                    f"There is a league called {quote(league.name)}. Choose another name, "
                    "or delete that one with `hangtime league delete`."
                )
            order = max((other.order for other in others), default=0) + 1
            store.write(self.data_dir, replace(league, order=order))

    def delete(self) -> Path:
        with store.locked(self.data_dir):
            return store.set_aside(self.data_dir, self._league())

    def _league(self) -> League:
        leagues, troubles = store.read_all(self.data_dir)
        names = [league.name for league in leagues]
        if self._wanted is not None:
            for league in leagues:
                if name_key(self._wanted) in (league.id, name_key(league.name)):
                    return league
            unknown = f"There is no league {quote(self._wanted)}. {suggest(self._wanted, names)}"
            raise Problem("\n".join((unknown, *troubles)))
        if len(leagues) == 1 and not troubles:
            return leagues[0]
        if leagues:
            which = f"Which league? Add --league and one of: {', '.join(map(quote, names))}."
            raise Problem("\n".join((*troubles, which)))
        none = f"No league is stored in {self.data_dir}. `hangtime league new` makes one."
        raise Problem("\n".join(troubles) or none)


@contextmanager
def objecting(source: Path | None = None) -> Iterator[None]:
    try:
        yield
    except Objection as objection:
        raise Problem(f"{source}: {objection}" if source else str(objection)) from None
