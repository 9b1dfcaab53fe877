"""What linked tables publish on the host's broker. None of it is a command.

A game itself travels as its second copy, and a league as its file with the host's games added.
"""

from contextlib import suppress
from typing import Annotated, ClassVar

import msgspec
from msgspec import Meta, Struct

from hangtime.core.api.messages import GameState, Wall
from hangtime.core.base.football import have_both_teams
from hangtime.core.base.validation import BAD_JSON

PROTOCOL = 2  # it goes up when anything that crosses the link changes its shape
MOST_BOARDS = 12
_MOST_TIMEOUTS = 99
_LATEST_MS = 2**53

Id = Annotated[str, Meta(pattern=r"^[0-9a-f]{12}\Z")]
Name = Annotated[str, Meta(pattern=r"^[^\x00-\x1f\x7f-\x9f]{1,100}\Z")]
Count = Annotated[int, Meta(ge=0, le=1_000_000)]
BoardNumber = Annotated[int, Meta(ge=1, le=MOST_BOARDS)]


class News(Struct, frozen=True):
    """Every release begins with this, so that any two can tell that they differ."""

    release: Name


class GuestNews(News, frozen=True):
    longest: ClassVar[int] = 8000  # bytes
    now_ms: Annotated[int, Meta(ge=0, le=_LATEST_MS)]
    name: Name
    game: GameState | None
    unsent: Count
    restores: Count = 0
    has_run_away: bool = False

    def __post_init__(self) -> None:
        if self.game and not can_be_shown(self.game):
            raise ValueError("Its game can't be shown.")


class HostNews(News, frozen=True):
    longest: ClassVar[int] = GuestNews.longest * (MOST_BOARDS + 1)
    leagues: tuple[str, ...] | None  # their ids, once it has read them
    boards: dict[str, BoardNumber]  # by the tables' ids
    wall: Wall


class Receipt(Struct, frozen=True):
    """The host's answer to a game. Without a refusal, the game is on its disk."""

    checksum: int  # of what was sent
    refusal: str | None = None


def read_news(payload: bytes, kind: type[GuestNews | HostNews], own_release: str) -> News | None:
    """A bare `News` if it is from another release, and None if no table could have sent it."""
    if len(payload) <= kind.longest:
        with suppress(*BAD_JSON):
            if (heading := msgspec.json.decode(payload, type=News)).release != own_release:
                return heading
            return msgspec.json.decode(payload, type=kind)
    return None


def can_be_shown(game: GameState) -> bool:
    """A page draws a mark for each timeout, and a table does sums with the clock."""
    return (
        have_both_teams(game.teams, game.score, game.timeouts)
        and all(0 <= left <= _MOST_TIMEOUTS for left in game.timeouts.values())
        and abs((game.clock and game.clock.ends_at_ms) or 0) <= _LATEST_MS
    )
