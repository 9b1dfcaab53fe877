"""The connection that writes the journal. It never lets a log reach a file that is not its own."""

import sqlite3
from contextlib import ExitStack, closing, suppress
from pathlib import Path

from hangtime.journal import database
from hangtime.system.problem import Problem


class Writer:
    def __init__(self, path: Path) -> None:
        self._path = path
        with ExitStack() as opened:
            self.link = opened.enter_context(closing(database.open_to_write(path)))
            # The last connection to close empties the log into the file, unless it only reads.
            self._anchor = opened.enter_context(closing(database.connect(path, "mode=ro")))
            database.version_of(self._anchor)
            self._seen = self._look()
            opened.pop_all()

    def note_own_changes(self) -> None:
        with suppress(OSError):
            if (now := self._look())[0] == self._seen[0]:
                self._seen = now

    def leave_if_replaced(self) -> bool:
        """Closes, and says so, if another program has moved, deleted or overwritten the file."""
        now = self._look() if self._path.exists() else None
        if now == self._seen:
            return False
        if now and now[0] == self._seen[0]:
            self.abandon()
        else:
            self._leave_moved()
        return True

    def close(self) -> None:
        self._anchor.close()
        self.link.close()

    def abandon(self) -> None:
        """Close, and leave the file and its log as they are."""
        self.link.close()
        self._anchor.close()

    def _leave_moved(self) -> None:
        """On closing such a file SQLite leaves its log behind, so the file gets it first."""
        busy = False
        try:
            busy, _, _ = self.link.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        except sqlite3.Error:  # the log still has the old file's latest commands
            with suppress(FileNotFoundError):
                database.log_of(self._path).rename(f"{self._path}-wal-of-moved")
        if busy:
            raise Problem(
                f"The journal {self._path} was moved while another program was reading it. "
                "Close that program."
            )
        self.abandon()
        # While a reader has it open, the log's index would give a new file the old one's length.
        Path(f"{self._path}-shm").unlink(missing_ok=True)

    def _look(self) -> tuple[int, int, int]:
        status = self._path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
