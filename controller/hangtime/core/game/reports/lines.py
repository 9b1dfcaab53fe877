"""A game's records, gathered into the lines that every report is made from.

A play's line has its result, its dice, and whatever amended it later. So a report never sees a
down that was not played, or a score that was taken away.
"""

from collections.abc import Iterable

from msgspec import Struct

from hangtime.core.actions.registry import Correct, Result
from hangtime.core.game import first_edition
from hangtime.core.game.match import Match, Record
from hangtime.core.referee.state import Fact, Game, in_overtime, standing
from hangtime.core.rulebook.game_rules import Rules


class Line(Struct):
    before: Game
    records: list[Record]
    after: Game
    period: int  # a play belongs to the period that it ends, and a correction to the one it makes
    entered_ms: int | None
    span: tuple[int, int]  # the places of its first and last records in the game
    given_up: bool = False  # a correction came while it was waiting for its dice

    @property
    def facts(self) -> list[Fact]:
        """Those that count."""
        if self.given_up:
            return []
        line = self.before.ball_on
        return standing(
            fact
            for record in self.records
            for fact in (
                first_edition.facts_of(record, line) if record.edition == 1 else record.facts
            )
        )

    def clock_ms(self, rules: Rules) -> int | None:
        return None if in_overtime(rules, self.before) else self.entered_ms


def lines_of(played: Match) -> list[Line]:
    return gather(played.record(0).game, played.records())


def gather(game: Game, records: Iterable[Record]) -> list[Line]:
    """`game` is as it stood before the first of them."""
    lines: list[Line] = []
    asking = play = None  # the lines that a follow-up and an amendment would belong to
    for index, record in enumerate(records):
        corrects = record.kind is Correct
        if line := asking if record.follows else play if record.amends else None:
            line.records.append(record)
            line.after, line.span = record.game, (line.span[0], index)
        else:
            period = (record.game if corrects else game).period
            line = Line(game, [record], record.game, period, record.clock_ms, (index, index))
            lines.append(line)
        if corrects and asking and game.pending and game.pending.result:
            asking.given_up = record.game.pending != game.pending
        asking = asking if record.may_interrupt else line
        play = line if issubclass(record.kind, Result) else play
        game = record.game
    _put_after_their_plays(lines)
    return lines


def _put_after_their_plays(lines: list[Line]) -> None:
    """A timeout or a correction in the middle of a play is listed as if the play were over."""
    play = lines[0]
    for line in lines[1:]:
        if line.span[0] > play.span[1]:
            play = line
            continue
        line.before = line.after = play.after
        if line.period > play.after.period:  # the end of the period was wiped out
            line.period, line.entered_ms = play.period, play.entered_ms
