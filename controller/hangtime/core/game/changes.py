"""What has changed in the games since the journal was last told."""

from typing import NamedTuple

from hangtime.core.game.match import Match


class Change(NamedTuple):
    match: Match
    first: int  # the entries before this one are as they were

    def after(self, earlier: "Change | None") -> "Change":
        return Change(self.match, min(self.first, earlier.first)) if earlier else self


class Save(NamedTuple):
    """An order to the journal, which answers with its serial."""

    serial: int
    changes: list[Change]  # a game that has been put away since the last order is among them too
    game_on: str | None
    for_league: bool  # a league's results or fixtures have changed with it


class Changes:
    def __init__(self) -> None:
        self.serial = 0
        self._taken = 0
        self._changes: dict[str, Change] = {}
        self._for_league = False

    def note(self, change: Change | None = None, for_league: bool = False) -> None:
        self.serial += 1
        self._for_league |= for_league
        if change:
            self._changes[change.match.id] = change.after(self._changes.get(change.match.id))

    def take(self, on: Match | None) -> Save | None:
        if self._taken == self.serial:
            return None
        game_on = on.id if on else None
        save = Save(self.serial, list(self._changes.values()), game_on, self._for_league)
        self._taken, self._changes, self._for_league = self.serial, {}, False
        return save
