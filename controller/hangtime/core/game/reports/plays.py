"""The play-by-play: a line for each result, together with its dice."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct

from hangtime.core.actions.registry import Aside, Correct, NewGame
from hangtime.core.base.football import GOAL, Team
from hangtime.core.game import match
from hangtime.core.game.match import Match, Record
from hangtime.core.referee import narrate
from hangtime.core.referee.state import Game, in_overtime
from hangtime.core.rulebook.game_rules import Rules

_DOWNS = ("1st", "2nd", "3rd", "4th")


class Step(NamedTuple):
    before: Game
    record: Record

    @property
    def period(self) -> int:
        """A play belongs to the period that it ends, and a correction to the one that it makes."""
        corrects = self.record.kind is Correct
        return (self.record.game if corrects else self.before).period


class Play(Struct, frozen=True):
    number: int
    period: int
    clock_ms: int | None
    team: Team | None
    situation: str
    text: str
    score: dict[Team, int]


def steps_of(played: Match) -> list[Step]:
    records = list(played.records())
    return [
        Step(before.game, record)
        for before, record in zip([records[0], *records], records, strict=False)
    ]


def play_by_play(rules: Rules, steps: Sequence[Step]) -> list[Play]:
    lines: list[list[Step]] = []
    for step in steps:
        # A correction that leaves the dice due does not part them from their play.
        if lines and (step.record.follows or (step.before.pending and step.record.game.pending)):
            lines[-1].append(step)
        else:
            lines.append([step])
    return [_play(rules, number, line) for number, line in enumerate(lines, 1)]


def clock_text(clock_ms: int | None) -> str:
    if clock_ms is None:
        return ""
    minutes, seconds = divmod(-(-clock_ms // 1000), 60)
    return f"{minutes}:{seconds:02}"


def _play(rules: Rules, number: int, line: list[Step]) -> Play:
    before, first = line[0]
    command, after = first.command, line[-1].record.game
    told = [text for _, record in line for text in narrate.tell(record.facts, record.game)]
    about_the_ball = not issubclass(first.kind, NewGame | Correct | Aside)
    numbers = {role: n for _, r in line for fact in r.facts for role, n in fact.players.items()}
    if first.kind is Correct and after.phase == "scrimmage":
        told.append(f"{after.teams[after.possession]}, {_situation(after)}.")
    elif after.phase == "scrimmage" and any(f.kind == "possession" for f in line[-1].record.facts):
        spot = narrate.place(after, after.possession, after.ball_on)
        told.append(f"{after.teams[after.possession]} ball at {spot}.")
    if numbers:
        told.append(f"({', '.join(f'{role} #{n}' for role, n in numbers.items())})")
    return Play(
        number=number,
        period=line[0].period,
        clock_ms=None if in_overtime(rules, before) else first.clock_ms,
        team=before.possession if about_the_ball else command.get("team"),
        situation=_situation(before) if about_the_ball else "",
        text=" ".join([*_heading(first), *told]) or match.name_of(first),
        score=after.score,
    )


def _heading(record: Record) -> list[str]:
    """What the voice leaves out, because the coaches have just seen it."""
    kind = record.command.get("kind", record.command["action"])
    headings = {
        "run": "Run.",
        "pass": "Pass.",
        "kneel": "Kneel.",
        "kickoff": "Kickoff.",
        "punt": "Punt.",
        "onside": "Onside kick.",
    }
    return [headings[kind]] if kind in headings else []


def _situation(game: Game) -> str:
    spot = narrate.place(game, game.possession, game.ball_on)
    if game.phase == "scrimmage":
        to_go = "goal" if game.ball_on + game.to_go == GOAL else game.to_go
        return f"{_DOWNS[game.down - 1]} and {to_go} at {spot}"
    return f"Kickoff from {spot}" if game.phase == "kickoff" else "Try"
