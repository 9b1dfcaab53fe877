"""What the replies say is in the journal, against what SQLite finds on the disk."""

import json
import sqlite3
from contextlib import closing


class Ledger:
    """A history is a list of games, each its commands and how many of those are in force."""

    def __init__(self, path):
        self.saved = 0
        self._path = path
        self._histories = [[]]  # that of the last saved command, and of each one since

    def note(self, command, reply):
        """`reply` is None if the table died without giving one."""
        if reply is None or reply["ok"]:
            self._histories.append(_after(self._histories[-1], command))
        if reply and reply.get("saved"):
            self.saved += 1
            del self._histories[:-1]

    def adopt(self, in_force):
        """The table enters some results by itself, and a hand switch can answer its questions."""
        for history in self._histories[::-1]:
            known = history[-1][0][: history[-1][1]] if history else None
            if known and len(known) <= len(in_force) and all(map(_same_command, known, in_force)):
                for command in in_force[len(known) :]:
                    command.pop("clock_ms")
                    self._histories.append(history := _after(history, command))
                return

    def agrees(self, crashed):
        """A crash may lose the commands that were not yet saved. Nothing else may lose any."""
        found = self._read()
        for history in self._histories if crashed else self._histories[-1:]:
            if len(history) == len(found) and all(map(_same_game, history, found)):
                self._histories = [history]
                return True
        return False

    def difference(self):
        said, found = (
            [(head, commands[-2:]) for commands, head in games[-1:]]
            for games in (self._histories[-1], self._read())
        )
        return f"The replies end with {said}, and the journal with {found}."

    def _read(self):
        with closing(sqlite3.connect(f"file:{self._path}?mode=ro", uri=True)) as journal:
            journal.execute("BEGIN")
            query = "SELECT body FROM records WHERE game = ? ORDER BY number"
            return [
                ([json.loads(body)["command"] for (body,) in journal.execute(query, [game])], head)
                for game, head in journal.execute("SELECT number, head FROM games ORDER BY number")
            ]


def _after(games, command):
    if (action := command.get("action")) == "new_game":
        return [*games, ([command], 1)]
    commands, head = games[-1]
    if action in ("undo", "redo"):
        return [*games[:-1], (commands, head + (1 if action == "redo" else -1))]
    return [*games[:-1], ([*commands[:head], command], head + 1)]


def _same_game(said, found):
    sizes = [(len(commands), head) for commands, head in (said, found)]
    return sizes[0] == sizes[1] and all(map(_same_command, said[0], found[0]))


def _same_command(sent, kept):
    """The journal has the dice that the table threw, in place of their count."""
    kept = kept | {"count": len(kept.get("dice", ()))}
    return kept | sent == kept
