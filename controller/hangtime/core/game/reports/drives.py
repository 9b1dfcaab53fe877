"""The drive summary. A drive's plays and yards are those from scrimmage, without penalties."""

from collections.abc import Sequence

from msgspec import Struct

from hangtime.core.base.football import Team
from hangtime.core.game.reports.plays import Step
from hangtime.core.referee import narrate
from hangtime.core.referee.state import Fact, Game, Kind

UNDER_WAY = "Under way"
SNAPS = ("run", "pass", "sack", "incomplete", "throwaway", "kneel", "interception")
_OPENS = (*SNAPS, "penalty", "punt", "blocked", "field_goal", "field_goal_missed")
_RESULTS: dict[Kind, str] = {
    "touchdown": "Touchdown",
    "field_goal": "Field goal",
    "field_goal_missed": "Missed field goal",
    "punt": "Punt",
    "blocked": "Blocked punt",
    "interception": "Interception",
    "fumble_lost": "Fumble",
    "turnover_on_downs": "Downs",
    "safety": "Safety",
    "half": "End of half",
    "overtime": "End of regulation",
    "final": "End of game",
}


class Drive(Struct):
    team: Team
    period: int
    start: str
    plays: int = 0
    yards: int = 0
    result: str = UNDER_WAY


def drives_of(steps: Sequence[Step]) -> list[Drive]:
    drives: list[Drive] = []
    drive = None
    for before, record in steps:
        for fact in record.facts:
            if not drive and before.phase == "scrimmage" and fact.kind in _OPENS:
                team = before.possession
                drive = Drive(team, before.period, narrate.place(before, team, before.ball_on))
                drives.append(drive)
            if drive and fact.kind in SNAPS:
                drive.plays += 1
                drive.yards += (fact.yards or 0) if fact.team == drive.team else 0
            if drive and (result := _result(fact, before)):
                drive.result, drive = result, None
        if drive and (record.game.phase, record.game.possession) != ("scrimmage", drive.team):
            drive.result, drive = "Corrected", None
    return drives


def _result(fact: Fact, before: Game) -> str | None:
    if before.in_long_play and fact.kind in ("possession", "long_play"):
        return "Long play"
    return _RESULTS.get(fact.kind)
