"""Keeps the game that is on: takes its commands, runs its clock and announces what came of them."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hangtime.core.actions import registry
from hangtime.core.base.forms import Field, Fields, Form, Luck, Refusal, check_fields
from hangtime.core.base.text import as_name, quote, suggest
from hangtime.core.game import fixtures, match
from hangtime.core.game.clock import ASIDES, GameClock
from hangtime.core.game.fixtures import Fixture
from hangtime.core.game.match import Match, Record
from hangtime.core.referee import grammar, narrate, offers
from hangtime.core.referee.fields import fixed
from hangtime.core.referee.phrases import Ask, Call, Title
from hangtime.core.referee.state import Fact, Game
from hangtime.core.rulebook.book import RuleBook

ACTIONS = (*grammar.FORMS, "league_game", "open_game", "close_game")
MOST_SHELVED = 10
CLOCK_KEPT_MS = 4000  # how often a running clock is stored
_SCORE_IS_TOLD = ("quarter", "half", "overtime", "extra_point_missed", "two_point_missed")


class Change(NamedTuple):
    match: Match
    first: int  # the entries before this one are as they were

    def after(self, earlier: "Change | None") -> "Change":
        return Change(self.match, min(self.first, earlier.first)) if earlier else self


class Scorer:
    def __init__(self, book: RuleBook, book_name: str, luck: Luck) -> None:
        self.match: Match | None = None
        self.shelf: dict[str, Match] = {}  # games that were put away, the latest last
        self.clock = GameClock()
        self.serial = 0  # counts the changes that the journal must keep
        self.moves = 0  # counts them too, but for those that only time made
        self.fixtures: dict[str, Fixture] = {}  # the leagues' games that are on offer
        self.asked_for: Fixture | None = None  # any other, fetched for the command that comes next
        self.league_serial = 0  # counts the changes that concern a league
        self.luck = luck
        self._book = book
        self._book_name = book_name
        self._changes: dict[str, Change] = {}
        # By a match's head: the clock when the game last stood there, and whether it ran.
        self._clock_at: dict[int, tuple[int | None, bool]] = {}
        self._news: list[str] = []
        self._with_score = self._with_situation = False
        self._offers: tuple[Game | None, list[Form]] | None = None

    @property
    def game(self) -> Game | None:
        """As the referee would see it, but that a running clock is a few seconds old."""
        return self.match.game if self.match else None

    @property
    def in_play(self) -> Match | None:
        return self.match if self.match and self.match.game.phase != "final" else None

    @property
    def book(self) -> tuple[str, RuleBook]:
        """A game is played to its end by the book that it began with."""
        playing = self.in_play
        return (playing.book_name, playing.book) if playing else (self._book_name, self._book)

    def offers(self) -> list[Form]:
        game = self.game
        if not self._offers or self._offers[0] != game:
            self._offers = (game, self._list_offers(game))
        return self._offers[1]

    def shelve(self, stored: Match) -> None:
        if not self.match or stored.id != self.match.id:
            if stored.game.winner:
                self._clear_finished()
            self.shelf.setdefault(stored.id, stored)
            while len(self.shelf) > MOST_SHELVED:
                del self.shelf[next(iter(self.shelf))]
            self._offers = None

    def keep_clock(self, now_ms: int, at_once: bool = False) -> None:
        """Write the time into the game, for the journal."""
        playing, left_ms = self.in_play, self.clock.left_ms(now_ms)
        if not playing or left_ms is None:
            return
        behind_ms = (playing.game.clock_ms or 0) - left_ms
        if behind_ms >= (CLOCK_KEPT_MS if self.clock.runs and not at_once else 1):
            self.match = replace(playing, game=replace(playing.game, clock_ms=left_ms))
            self._changed(self.match, len(playing.entries))
            self.serial += 1

    def take_up_at_launch(self, stored: Match, now_ms: int) -> None:
        self._resume(stored, now_ms)
        self._count_move()

    def offer(self, games: list[Fixture]) -> None:
        """A fixture's game is not put on the shelf, where it would crowd out the latest."""
        self.fixtures, self._offers = {each.value: each for each in games}, None

    def obey(self, action: str, given: Fields, now_ms: int) -> None:
        """Raises `Refusal`, having changed nothing."""
        if action == "new_game":
            self._begin(self._book_name, self._book, given, None, now_ms)
        elif action == "league_game":
            self._play_fixture(check_fields([registry.LEAGUE_GAME], given), now_ms)
        elif action == "open_game":
            wanted = check_fields([registry.OPEN_GAME], given)["game"]
            if wanted in self.shelf:
                self._resume(self.shelf.pop(wanted), now_ms)
            elif not self.match or wanted != self.match.id:
                hint = "`hangtime games` lists them."
                raise Refusal("bad_field", f"There is no game {quote(wanted)}. {hint}")
            self._announce([])
        elif not self.match:
            raise Refusal("not_now", f"{action} needs a game. Begin one with new_game.")
        elif action == "close_game":
            check_fields([registry.CLOSE_GAME], given)
            self._take_up(None, now_ms)
            self._announce([Call.PUT_AWAY.value])
        else:
            self._play(self.match, action, given, now_ms)
        self._count_move()

    def take_changes(self) -> list[Change]:
        """For the journal. A game that was put away since the last call is among them too."""
        changes, self._changes = self._changes, {}
        return list(changes.values())

    def take_news(self) -> list[str]:
        said, game = self._news, self.game
        if game and self._with_score and game.phase not in ("try", "final") and not game.pending:
            said.append(f"{narrate.score(game)}.")
        if game and self._with_situation:
            said += self.situation()
            said += [Call.MAY_DECLINE.value] if game.nullified else []
        self._news, self._with_score, self._with_situation = [], False, False
        return said

    def situation(self) -> list[str]:
        return narrate.situation(self.match.rules, self.game) if self.match and self.game else []

    def _count_move(self) -> None:
        self.serial += 1
        self.moves += 1

    def _resume(self, stored: Match, now_ms: int) -> None:
        self._take_up(stored, now_ms)
        self._changed(stored, len(stored.entries))
        if self.in_play:
            self.clock.paused = bool(self.clock.left_ms(now_ms))
            self._announce([Call.RESUMED.value], score=True)

    def _clear_finished(self) -> None:
        """The shelf has a finished game only until the next is taken up."""
        self.shelf = {key: each for key, each in self.shelf.items() if not each.game.winner}

    def _begin(
        self, book_name: str, book: RuleBook, given: Fields, fixture: str | None, now_ms: int
    ) -> None:
        game_id = f"{self.luck(16**12):012x}"
        begun = replace(match.begin(game_id, book_name, book, given), fixture=fixture)
        if fixture in self.fixtures:
            self.fixtures[fixture] = replace(self.fixtures[fixture], game=begun)
        self._take_up(begun, now_ms)
        self._changed(begun, 0)
        self._announce_record(begun.record(0))

    def _play_fixture(self, given: dict[str, object], now_ms: int) -> None:
        value, asked = as_name(str(given.pop("fixture"))), self.asked_for
        fixture = asked if asked and asked.value == value else self.fixtures.get(value)
        if not fixture or fixture.is_over:
            hint = suggest(value, (each.value for each in self._open_fixtures()))
            raise Refusal("bad_field", f"The fixture {quote(value)} can't be played now. {hint}")
        if not fixture.game:
            stage = "playoff" if fixture.playoff else "regular"
            given |= {"home": fixture.home, "away": fixture.away, "stage": stage}
            self._begin(fixture.book_name, fixture.book, given, value, now_ms)
        elif self.match and self.match.id == fixture.game.id:
            self._announce([])
        else:
            self._resume(self.shelf.pop(fixture.game.id, fixture.game), now_ms)

    def _open_fixtures(self) -> list[Fixture]:
        return [each for each in self.fixtures.values() if not each.is_over]

    def _play(self, before: Match, action: str, given: Fields, now_ms: int) -> None:
        left_ms = self.clock.left_ms(now_ms)
        clock_ms = before.game.clock_ms if left_ms is None else left_ms
        after = match.obey(before, action, given, clock_ms, self.luck)
        self._clock_at[before.head] = clock_ms, self.clock.runs
        if action in ("undo", "redo"):
            clock_ms, ran = self._clock_at.get(after.head, (after.game.clock_ms, False))
            after = replace(after, game=replace(after.game, clock_ms=clock_ms))
        self.match = after
        self._changed(after, len(after.entries) if after.entries is before.entries else before.head)
        self._offers = None
        if after.fixture and (before.game.winner or after.game.winner):
            self.league_serial += 1
        if action in ("undo", "redo"):
            self.clock.show(after.rules, after.game, now_ms, ran and not self.clock.paused)
            name = match.name_of(after.record(min(before.head, after.head)))
            said = [name, Call.UNDONE.value] if action == "undo" else [name]
            self._announce(said, score=after.game.score != before.game.score)
        else:
            record = after.record(after.head - 1)
            self.clock.follow(after.rules, record, now_ms)
            self._announce_record(record)

    def _changed(self, changed: Match, first: int) -> None:
        self._changes[changed.id] = Change(changed, first).after(self._changes.get(changed.id))
        fixture = self.fixtures.get(changed.fixture or "")
        if fixture and fixture.game and fixture.game.id == changed.id:
            self.fixtures[fixture.value] = replace(fixture, game=changed)

    def _take_up(self, stored: Match | None, now_ms: int) -> None:
        if any(each and each.fixture for each in (self.match, stored)):
            self.league_serial += 1
        self.keep_clock(now_ms, at_once=True)
        left, self.match = self.match, stored
        if left:
            self.shelve(left)
        self.clock, self._clock_at, self._offers = GameClock(), {}, None
        if stored:
            self._clear_finished()
            self.clock.show(stored.rules, stored.game, now_ms, runs=False)

    def _announce_record(self, record: Record) -> None:
        aside = record.command["action"] in ASIDES
        self._announce(narrate.tell(record.facts, record.game), _scores(record.facts), not aside)

    def _announce(self, said: list[str], score: bool = False, situation: bool = True) -> None:
        self._news += said
        self._with_score |= score
        self._with_situation |= situation

    def _list_offers(self, game: Game | None) -> list[Form]:
        forms = []
        if self.match and game:
            forms += offers.offered(self.match.rules, game)
            moves = {"undo": match.would_undo(self.match), "redo": match.would_redo(self.match)}
            for action, record in moves.items():
                if record:
                    label = f"{Title[action.upper()]}. {match.name_of(record)}"
                    forms.append(Form(action, label, (fixed(action, "whole_play", True),)))
            forms += [registry.COIN, registry.CLOSE_GAME]
        if shelved := list(reversed(self.shelf.values())):
            ids = tuple(each.id for each in shelved)
            labels = tuple(_label(each.game) for each in shelved)
            which = Field("game", "choice", options=ids, labels=labels, label=Ask.WHICH_GAME)
            forms.append(replace(registry.OPEN_GAME, fields=(which,)))
        last = game or next((each.game for each in shelved if each.game.winner), None)
        if self._book.game:
            forms.append(offers.new_game(self._book.game, last))
        if to_play := self._open_fixtures():
            forms.append(fixtures.offer(to_play, last))
        return forms


def _label(game: Game) -> str:
    score = narrate.score(game)
    return Call.FINAL.format(score=score).removesuffix(".") if game.winner else score


def _scores(facts: Sequence[Fact]) -> bool:
    return any(fact.points or fact.kind in _SCORE_IS_TOLD for fact in facts)
