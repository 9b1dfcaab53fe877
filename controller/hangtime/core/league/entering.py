"""What a commissioner enters by hand: a result, its removal, and the start of the playoffs.

Each takes the league as it stands, and gives the one to store or raises `Objection`.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from hangtime.core.league import playoffs
from hangtime.core.league.league import Entry, League, Objection, pair_of
from hangtime.core.league.ledger import PLAYOFF, Ledger, Slot, told
from hangtime.core.league.results import Result


def enter(
    ledger: Ledger, result: Result, number: int | None, rematch: bool
) -> tuple[League, Entry]:
    """It goes to the teams' next meeting, unless `number` names a game."""
    pair = pair_of(result)
    if number is not None:
        slot = _numbered(ledger, pair, number)
    elif ledger.league.seeds is not None:
        slot = _in_playoffs(ledger, pair) or Slot(result.home, result.away, round=PLAYOFF)
    else:
        slot = _next_meeting(ledger, result, rematch)
    if slot.result:
        raise Objection(
            f"{slot.title.capitalize()} has a result: {told(slot.result)}. "
            "To replace it, add --correct."
        )
    return _stored(ledger, slot, result)


def correct(ledger: Ledger, result: Result, number: int | None) -> tuple[League, Entry]:
    slot = _meant(ledger, pair_of(result), number, [s for s in ledger.slots if s.result])
    assert slot.result
    return _stored(ledger, slot, replace(result, date=result.date or slot.result.date))


def remove(ledger: Ledger, pair: frozenset[str], number: int | None) -> tuple[League, Slot]:
    """A game on the table stays in the journal, and no longer counts."""
    league = ledger.league
    slot = _meant(ledger, pair, number, [s for s in ledger.slots if s.entry or s.game])
    if slot.entry:
        return replace(league, entries=tuple(e for e in league.entries if e != slot.entry)), slot
    assert slot.game
    return replace(league, struck=(*league.struck, slot.game.id)), slot


def to_play(ledger: Ledger, pair: frozenset[str], number: int | None) -> str:
    """The fixture of the teams' game that is under way, or else of their next."""
    slots = [_numbered(ledger, pair, number)] if number is not None else ledger.slots
    for slot in sorted(slots, key=lambda slot: not slot.games):
        if slot.pair == pair and slot.fixture:
            return slot.fixture
    if not ledger.league.book.game:
        raise Objection("The league's rule book has no [game]. Type the result instead.")
    sheet = "schedule" if ledger.league.seeds is None else "bracket"
    which = f"Game {number} can't be played" if number else f"{_both(pair)} have no game to play"
    raise Objection(f"{which} now. `hangtime league {sheet}` shows those that are due.")


def begin_playoffs(ledger: Ledger, early: bool) -> League:
    league = ledger.league
    if not (rules := league.season.playoffs):
        raise Objection(
            f"The rule book of {league.name} has no playoffs, so its standings decide the season."
        )
    if league.seeds is not None:
        raise Objection("The playoffs have begun. `hangtime league bracket` shows them.")
    if ledger.unplayed and not early:
        raise Objection(
            f"The playoffs can't begin while scheduled games have no result: {ledger.unplayed}. "
            "Enter those, or add --early to seed the playoffs without them."
        )
    seeds = playoffs.seed(league.season, league.clubs, ledger.results)
    if len(seeds) < 2:
        counted = "" if rules.forfeits_count else ", forfeits not counted"
        raise Objection(
            f"Fewer than two teams have the {rules.least_games} games that the rule book asks "
            f"for the playoffs{counted}. Enter more results."
        )
    return replace(league, seeds=tuple(seeds))


def take_back_playoffs(ledger: Ledger) -> League:
    if ledger.league.seeds is None:
        raise Objection("The playoffs have not begun, so there is nothing to take back.")
    if results := [told(slot.result) for slot in ledger.playoff if slot.result]:
        raise Objection(
            f"The playoffs have results: {'; '.join(results)}. "
            "Remove them first, with `hangtime league remove`."
        )
    return replace(ledger.league, seeds=None)


def entry_for(slot: Slot, result: Result, export: str = "") -> Entry:
    """What replaces an export remembers it, so that importing that again adds no second game."""
    earlier = slot.entry.export if slot.entry and not export else ""
    return Entry(slot.fitted(result), slot.number, export or earlier, fixed=bool(earlier))


def _stored(ledger: Ledger, slot: Slot, result: Result) -> tuple[League, Entry]:
    entry = entry_for(slot, result)
    league = ledger.league.entered([entry])
    if slot.round:
        if not result.winner:
            raise Objection("A playoff game can't end tied. Play overtime, and enter that score.")
        placed = _in_playoffs(ledger.after(league), slot.pair)
        if placed and placed.set_aside:
            raise Objection(
                f"{placed.set_aside}. Check the teams, or name a regular-season game with --game."
            )
    return league, entry


def _next_meeting(ledger: Ledger, result: Result, rematch: bool) -> Slot:
    pair = pair_of(result)
    meetings = [slot for slot in ledger.regular if slot.pair == pair]
    waiting = [slot for slot in meetings if not slot.result]
    if rematch:
        extra = Slot(result.home, result.away, ledger.next_number)
        return next((slot for slot in waiting if not slot.games), extra)
    for slot in meetings:
        known, typed = slot.result, slot.fitted(result)
        if known and known == replace(typed, date=(known.date and typed.date) or known.date):
            raise Objection(
                f"Game {slot.number} has that result already. If they met again and it ended "
                "the same, add --rematch."
            )
    if not waiting:
        then = " For a playoff game, run `hangtime league playoffs` first."
        raise Objection(
            f"{_both(pair)} have no scheduled game left. Add --correct to replace a result, or "
            f"--rematch for an extra game.{then if ledger.bracket else ''}"
        )
    if len(waiting) > 1 and (begun := next((slot for slot in waiting if slot.games), None)):
        raise Objection(
            f"Their game {begun.number} is unfinished on the table. Add --game {begun.number} "
            "if this is its result, or --rematch if it is another game's."
        )
    return waiting[0]


def _meant(ledger: Ledger, pair: frozenset[str], number: int | None, among: Sequence[Slot]) -> Slot:
    """Without a number: their playoff game, or else their only one."""
    theirs = [slot for slot in among if slot.pair == pair]
    if number is not None:
        if (slot := _numbered(ledger, pair, number)) not in theirs:
            raise Objection(f"Game {number} has no result. `hangtime league schedule` shows them.")
        return slot
    if not theirs:
        raise Objection(f"{_both(pair)} have no result. `hangtime league schedule` shows them.")
    if len(theirs) > 1 and not theirs[-1].round:
        games = (f"{s.number} ({told(s.result) if s.result else 'unfinished'})" for s in theirs)
        raise Objection(f"Which game? Add --game and its number: {'; '.join(games)}.")
    return theirs[-1]


def _numbered(ledger: Ledger, pair: frozenset[str], number: int) -> Slot:
    theirs = {slot.number: slot for slot in ledger.regular if slot.pair == pair}
    if number not in theirs:
        numbers = ", ".join(map(str, theirs))
        raise Objection(f"{_both(pair)} don't meet in game {number}. Their games are: {numbers}.")
    return theirs[number]


def _in_playoffs(ledger: Ledger, pair: frozenset[str]) -> Slot | None:
    return next((slot for slot in ledger.playoff if slot.pair == pair), None)


def _both(pair: frozenset[str]) -> str:
    return " and ".join(sorted(pair))
