"""The drive summary. A drive's plays and yards are those from scrimmage, without penalties."""

from collections.abc import Sequence

from msgspec import Struct

from hangtime.core.base.football import Team
from hangtime.core.game.reports.lines import Line
from hangtime.core.referee import narrate
from hangtime.core.referee.state import Fact, Game, Kind

UNDER_WAY = "Under way"
SNAPS = ("run", "pass", "sack", "incomplete", "throwaway", "kneel", "interception")
_OPENS = (*SNAPS, "penalty", "offsetting", "punt", "blocked", "field_goal", "field_goal_missed")
_RESULTS: dict[Kind, str] = {
    "touchdown": "Touchdown",
    "field_goal": "Field goal",
    "field_goal_missed": "Missed field goal",
    "punt": "Punt",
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


def drives_of(lines: Sequence[Line]) -> list[Drive]:
    drives: list[Drive] = []
    drive = None
    for line in lines:
        before, after, facts = line.before, line.after, line.facts
        if not drive and before.phase == "scrimmage" and any(f.kind in _OPENS for f in facts):
            team = before.possession
            drive = Drive(team, before.period, narrate.place(before, team, before.ball_on))
            drives.append(drive)
        if not drive:
            continue
        for fact in (fact for fact in facts if fact.kind in SNAPS):
            drive.plays += 1
            drive.yards += (fact.yards or 0) if fact.team == drive.team else 0
        if result := _result(facts, before):
            drive.result, drive = result, None
        elif (after.phase, after.possession) != ("scrimmage", drive.team):
            drive.result, drive = "Corrected", None
    return drives


def _result(facts: Sequence[Fact], before: Game) -> str | None:
    for fact in facts:
        if before.in_long_play and fact.kind in ("possession", "long_play"):
            return "Long play"
        if fact.kind == "blocked" and not any(each.kind == "block_kept" for each in facts):
            return "Blocked field goal" if fact.name == "field_goal" else "Blocked punt"
        if fact.kind in _RESULTS:
            return _RESULTS[fact.kind]
    return None
