"""Keeps the journal in step with the scorer, from the daemon's loop, which never waits for it."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from time import monotonic
from typing import NoReturn, ParamSpec, Protocol, TypeVar

from msgspec.structs import replace

from hangtime.core.actions.command import Command
from hangtime.core.actions.registry import OpenGame
from hangtime.core.api.replies import SAVE_WAIT_MS
from hangtime.core.base.forms import Refusal
from hangtime.core.game.changes import Change, Save
from hangtime.core.game.fixtures import Played, played
from hangtime.core.game.match import Match
from hangtime.core.game.reports import Summary, summary
from hangtime.core.game.shelf import MOST_SHELVED
from hangtime.journal.games import Stored
from hangtime.journal.store import Store
from hangtime.system.events import is_set_within
from hangtime.system.problem import Problem
from hangtime.system.threads import Worker

log = logging.getLogger(__name__)

P = ParamSpec("P")
T = TypeVar("T")

RETRY_S = 1
PATIENCE_S = SAVE_WAIT_MS / 1000
READ_S = 2
SLOWEST_LAUNCH_S = 20
FIRST_CHECK_S = 2  # the launch comes first
BETWEEN_CHECKS_S = 0.02
IN_PLAY_S = 1  # checks wait for the end of a play, as phones would hear of its edges later
HUNG = "The disk does not answer. Check the memory card or the drive."
HEALING = "The journal was damaged, and is being healed."


class Listener(Protocol):
    def set_fault(self, code: str, message: str | None) -> None: ...
    def is_in_play(self) -> bool: ...
    def saved(self, serial: int, on_disk: bool) -> None: ...
    def loaded(self, stored: Match, was_on: bool) -> None: ...


class LiveJournal:
    def __init__(
        self,
        data_dir: Path,
        held: Callable[[], dict[str, Match]],
        listener: Listener,
        make_ready: Callable[[Path], None] = lambda _: None,
    ) -> None:
        self.tried = asyncio.Event()  # the game that was on is back, or can't be had for now
        self._answered = asyncio.Event()  # the same, but not for being slow
        self._held = held  # the games that the scorer has
        self._listener = listener
        self._store = Store(data_dir, self._on_damage, make_ready)
        self._worker = Worker("journal")
        self._loop: asyncio.AbstractEventLoop | None = None
        self._loaded = False
        self._check_at = monotonic() + FIRST_CHECK_S
        self._serial = 0  # of the last `Save`
        self._game_on: str | None = None
        self._unsaved: dict[str, Change] = {}
        self._writing: dict[str, Change] = {}  # those that the thread has been given
        self._new: list[str] = []  # games that have never been written, the latest first
        self._started: dict[str, str] = {}  # of each game that the scorer has had
        self._lent: dict[str, str] = {}  # when each game began that it may yet take up
        self._notices: dict[str, None] = {}  # of damage
        self._due = asyncio.Event()
        self._reading = asyncio.Lock()  # so that a write never waits behind more than one read

    def save(self, save: Save) -> None:
        self._serial, self._game_on = save.serial, save.game_on
        for change in save.changes:
            game_id = change.match.id
            self._unsaved[game_id] = change.after(self._unsaved.get(game_id))
            if game_id in self._lent:
                self._started.setdefault(game_id, self._lent.pop(game_id))
            if game_id not in self._started:
                self._started[game_id] = datetime.now().astimezone().isoformat(timespec="seconds")
                self._new.insert(0, game_id)
        self._due.set()

    async def run(self) -> NoReturn:
        self._loop = asyncio.get_running_loop()
        try:
            while True:
                sound = await self._catch_up() and await self._check()
                await is_set_within(self._due, None if sound else RETRY_S)
        finally:
            with suppress(Problem, TimeoutError):
                async with asyncio.timeout(PATIENCE_S):
                    if self._unsaved:
                        await self._write()
                    await self._worker.do(self._store.close)

    async def await_the_game(self) -> None:
        """Until the game that was on is back, or the disk has failed or plainly hangs."""
        while not await is_set_within(self._answered, SLOWEST_LAUNCH_S):
            if not self._store.is_healing:
                return

    async def fetch(self, command: Command) -> Match | None:
        """The game that a command would open. Raises `Refusal`."""
        wanted = command.fields.get("game")
        if command.kind is not OpenGame or type(wanted) not in (str, int):
            return None
        try:
            return await self.take_up(str(wanted).strip())
        except Problem as problem:
            raise Refusal("not_now", str(problem)) from None

    async def game(self, game_id: str) -> Stored | None:
        """Raises `Problem` if it is not in memory and the disk fails."""
        return await self._find(game_id, self._store.read)

    async def take_up(self, game_id: str) -> Match | None:
        """A game that may be played on. Raises `Problem`."""
        if not (stored := await self._find(game_id, self._store.take_up)):
            return None
        self._lent[game_id] = stored.started
        return self._in_memory().get(game_id, stored.match)

    async def revision(self, game_id: str) -> int:
        """As the disk has it, or 0. Raises `Problem`."""
        return await self._read(self._store.revision, game_id)

    async def write_linked(self, stored: Stored, revision: int) -> None:
        """Once it returns, the linked table's game is on the disk. Raises `Problem`."""
        async with self._reading:
            await self._worker.do(self._store.write_linked, stored, revision)

    async def league_games(self) -> list[Played]:
        """In the order in which they began. Raises `Problem`."""
        games = {each.id: each for each in await self._read(self._store.league_games)}
        for game_id, held in self._in_memory().items():
            if held.fixture:
                game = played(game_id, held.fixture, self._started[game_id], held.game)
                games[game_id] = replace(game, revision=games.get(game_id, game).revision)
        return list(games.values())

    def unsaved(self) -> list[Stored]:
        """The games that another process would not yet find on the disk as they are."""
        changes = self._writing | self._unsaved
        return [Stored(change.match, self._started[each]) for each, change in changes.items()]

    async def games(self, before: str | None, limit: int) -> list[Summary] | None:
        """The latest first. None if there is no game `before`. Raises `Problem`."""
        new = list(self._new)
        if before in new:
            new, before = new[new.index(before) + 1 :], None
        elif before is not None:
            new = []
        fresh = {
            game_id: summary(game_id, self._started[game_id], held.book_name, held.game)
            for game_id, held in self._in_memory().items()
        }
        listed = await self._read(self._store.games, before, limit)
        if listed is None:
            return None
        on_disk = {each.id for each in listed}
        unlisted = [fresh[game_id] for game_id in new if game_id not in on_disk]
        return [*unlisted, *(fresh.get(each.id, each) for each in listed)][:limit]

    async def _catch_up(self) -> bool:
        self._due.clear()
        try:
            if not self._loaded:
                await self._load()
            await self._write()
        except Exception as error:  # not even an error that nobody foresaw may end play (rule 7)
            if not isinstance(error, Problem):
                log.exception("Please report this.")
            self.tried.set()
            self._answered.set()
            self._fault(str(error))
            self._listener.saved(self._serial, False)
            return False
        self._listener.set_fault("journal", None)
        return True

    async def _check(self) -> bool:
        """Compare the games with their second copies, one at a time, until a write is due."""
        try:
            while not await is_set_within(
                self._due, max(self._check_at - monotonic(), BETWEEN_CHECKS_S)
            ):
                if self._listener.is_in_play():
                    self._check_at = monotonic() + IN_PLAY_S
                    continue
                more = await self._do(self._store.check_next)
                self._listener.set_fault("journal", None)  # it may have seemed to hang
                if not more:
                    self._listener.set_fault("journal_copy", None)
                    break
        except Exception as error:
            if not isinstance(error, Problem):
                log.exception("Please report this.")
            self._listener.set_fault("journal_copy", f"Games get no second copy for now. {error}")
            return False
        return True

    async def _load(self) -> None:
        if stored := await self._do(self._store.game_on):
            self._hand_over(stored, was_on=True)
        self.tried.set()
        self._answered.set()
        for game_id in reversed(await self._do(self._store.unfinished, MOST_SHELVED + 1)):
            if game_id not in self._started and (
                stored := await self._do(self._store.take_up, game_id)
            ):
                self._hand_over(stored, was_on=False)
        self._loaded = True

    def _hand_over(self, stored: Stored, was_on: bool) -> None:
        if stored.match.id not in self._started:  # else the scorer's is the newer
            self._started[stored.match.id] = stored.started
            self._listener.loaded(stored.match, was_on)

    async def _write(self) -> None:
        if not self._serial and not self._unsaved:
            await self._do(self._store.open)  # only to learn of trouble: its game stays on
            return
        serial, game_on = self._serial, self._game_on
        self._writing, self._unsaved = self._unsaved, {}
        changes = [
            (Stored(change.match, self._started[game_id]), change.first)
            for game_id, change in self._writing.items()
        ]
        try:
            await self._do(self._store.write, changes, game_on)
        except BaseException:
            self._unsaved = self._writing | {
                game_id: change.after(self._writing.get(game_id))
                for game_id, change in self._unsaved.items()
            }
            raise
        else:
            self._new = [game_id for game_id in self._new if game_id not in self._writing]
        finally:
            self._writing = {}
        self._listener.saved(serial, True)

    async def _do(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        outcome = self._worker.do(job, *args, **kwargs)
        alarm = asyncio.get_running_loop().call_later(PATIENCE_S, self._hung)
        try:
            return await outcome
        finally:
            alarm.cancel()

    def _hung(self) -> None:
        self.tried.set()
        self._fault(self._why_slow())

    def _fault(self, cause: str) -> None:
        self._listener.set_fault("journal", f"Games are kept only in memory for now. {cause}")

    async def _find(self, game_id: str, read: Callable[[str], Stored | None]) -> Stored | None:
        if held := self._in_memory().get(game_id):
            return Stored(held, self._started[game_id])
        return await self._read(read, game_id) if game_id.isprintable() else None

    async def _read(self, job: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        try:
            async with asyncio.timeout(READ_S), self._reading:
                return await self._worker.do(job, *args, **kwargs)
        except TimeoutError:
            raise Problem(self._why_slow()) from None

    def _why_slow(self) -> str:
        return HEALING if self._store.is_healing else HUNG

    def _in_memory(self) -> dict[str, Match]:
        changes = self._writing | self._unsaved
        unsaved = {game_id: change.match for game_id, change in changes.items()}
        return unsaved | self._held()

    def _on_damage(self, message: str) -> None:
        """On the journal's thread."""
        assert self._loop
        self._loop.call_soon_threadsafe(self._after_damage, message)

    def _after_damage(self, message: str) -> None:
        self._unsaved = {game_id: Change(held, 0) for game_id, held in self._in_memory().items()}
        self._due.set()
        # A later notice must not hide an earlier one, which may name a loss.
        self._notices[message] = None
        self._listener.set_fault("journal_damaged", " ".join(self._notices))
