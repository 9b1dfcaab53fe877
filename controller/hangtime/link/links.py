"""`link.json`: which tables this one is linked to. It holds logins, so no backup has it."""

import hashlib
import secrets
import shutil
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from hangtime.core.link.messages import MOST_BOARDS, PROTOCOL, BoardNumber, Count, Id, Name
from hangtime.leagues import store
from hangtime.system import disk
from hangtime.system.problem import Problem
from hangtime.system.stored import DamagedFile, read_private, write_private

FILE_NAME = "link.json"
Port = Annotated[int, Meta(ge=1, le=65535)]
Secret = Annotated[str, Meta(pattern=r"^[0-9a-f]{32}\Z")]


class Place(Struct, frozen=True):
    """Where a table's page is."""

    host: str
    port: Port

    @property
    def url(self) -> str:
        return f"http://{f'[{self.host}]' if ':' in self.host else self.host}:{self.port}/"


class Guest(Struct, frozen=True):
    id: Id
    name: Name
    board: BoardNumber
    password_hash: Annotated[str, Meta(pattern=r"^[\w$+/=]+\Z")]


class Host(Struct, frozen=True):
    id: Id
    name: Name
    board: BoardNumber
    place: Place  # where it was last found
    password: Secret


class Links(Struct, frozen=True, kw_only=True):
    format: Literal[1] = 1
    # It stays when the table leaves, so that the table is the same one if it joins again.
    key: Secret
    board: BoardNumber = 1
    guests: tuple[Guest, ...] = ()
    host: Host | None = None
    restores: Count = 0  # from a backup, after which its games may have gone another way

    def __post_init__(self) -> None:
        if len({*self.boards.values()}) <= len(self.guests):
            raise ValueError("two tables have one number or id")

    @property
    def id(self) -> str:
        return id_of(self.key)

    @property
    def boards(self) -> dict[str, int]:
        """On a host, by the tables' ids."""
        return {self.id: self.board} | {guest.id: guest.board for guest in self.guests}

    def board_for(self, guest_id: str) -> int:
        """One that joins again keeps its number."""
        free = (n for n in range(1, MOST_BOARDS + 1) if n not in self.boards.values())
        if board := self.boards.get(guest_id) or next(free, None):
            return board
        raise Problem(f"{MOST_BOARDS} tables are linked, which is the most. Remove one first.")

    def without(self, guest_id: str) -> "Links":
        return replace(self, guests=tuple(each for each in self.guests if each.id != guest_id))

    def guest_on(self, board: int) -> Guest:
        if guest := next((each for each in self.guests if each.board == board), None):
            return guest
        boards = ", ".join(str(each.board) for each in self.guests) or "none"
        raise Problem(f"No guest of this table is board {board}. Its guests are: {boards}.")

    def renumbered(self, old: int, new: int) -> "Links":
        """A table that had the new number gets the old one."""
        if old != self.board:
            self.guest_on(old)
        swap = {old: new, new: old}
        guests = tuple(
            replace(each, board=swap.get(each.board, each.board)) for each in self.guests
        )
        return replace(self, board=swap.get(self.board, self.board), guests=guests)


def new_links() -> Links:
    """Those of a table that no other has met."""
    return Links(key=secrets.token_hex(16))


def id_of(key: str) -> str:
    """Everybody may know a table's id, and only the table can prove that it is its own."""
    return hashlib.sha256(key.encode()).hexdigest()[:12]


@cache
def release() -> str:
    """Linked tables must have the same."""
    return f"{version('hangtime')} (link {PROTOCOL})"


def other_release(theirs: str) -> str:
    return (
        f"The other table has Hangtime {theirs}, and this one has {release()}. "
        "Install the same release on both."
    )


def read_links(data_dir: Path) -> Links:
    """This blocks, and raises `Problem`."""
    return read_private(data_dir / FILE_NAME, Links, "Link the tables again.") or new_links()


def write_links(data_dir: Path, links: Links) -> None:
    """This blocks, and raises `Problem`. A table that has left keeps none of the host's leagues."""
    try:
        if not links.host:
            drop_hosted(data_dir)
        write_private(data_dir / FILE_NAME, msgspec.json.encode(links))
    except OSError as error:
        raise Problem(f"Can't write to {data_dir}: {error.strerror}. Fix that first.") from None


def count_restore(data_dir: Path) -> None:
    """This blocks. A table that has no list, or a damaged one, will be a new table to any host."""
    with suppress(DamagedFile):
        if (data_dir / FILE_NAME).exists():
            links = read_links(data_dir)
            write_links(data_dir, replace(links, restores=links.restores + 1))
            disk.hand_over(data_dir, data_dir / FILE_NAME)


def drop_hosted(data_dir: Path) -> None:
    if (folder := data_dir / store.HOSTED).exists():
        shutil.rmtree(folder)
