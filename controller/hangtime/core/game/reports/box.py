"""The box score. Each fact is credited once, to its team and to the player whose number it has."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from hangtime.core.base.football import TEAMS, Team, other
from hangtime.core.game.reports.drives import SNAPS
from hangtime.core.game.reports.plays import Step
from hangtime.core.referee.state import Fact
from hangtime.core.rulebook.game_rules import Rules

TEAM_STATS = {
    "first_downs": "First downs",
    "plays": "Plays",
    "total_yards": "Total yards",
    "rushes": "Rushes",
    "rushing_yards": "Rushing yards",
    "completions": "Completions",
    "pass_attempts": "Pass attempts",
    "passing_yards": "Passing yards",
    "sacked": "Times sacked",
    "sack_yards": "Yards lost to sacks",
    "interceptions_thrown": "Interceptions thrown",
    "fumbles": "Fumbles",
    "fumbles_lost": "Fumbles lost",
    "penalties": "Penalties",
    "penalty_yards": "Penalty yards",
    "punts": "Punts",
    "punt_yards": "Punt yards",
    "return_yards": "Return yards",
    "touchdowns": "Touchdowns",
    "field_goals": "Field goals",
    "field_goal_attempts": "Field goal attempts",
    "extra_points": "Extra points",
    "extra_point_attempts": "Extra point attempts",
    "two_points": "Two-point tries made",
    "two_point_attempts": "Two-point tries",
    "safeties": "Safeties",
}
PLAYER_STATS = TEAM_STATS | {
    "passing_touchdowns": "Touchdown passes",
    "receptions": "Receptions",
    "receiving_yards": "Receiving yards",
    "kickoffs": "Kickoffs",
    "kicks_fielded": "Kicks fielded",
    "tackles": "Tackles",
    "sacks": "Sacks",
    "interceptions": "Interceptions",
}
_CARRIERS = ("receiver", "runner", "passer")
_TRIES = {
    "field_goal": ("kicker",),
    "extra_point": ("kicker",),
    "two_point": _CARRIERS,
}


class TeamStat(Struct, frozen=True):
    key: str
    label: str
    home: int | None  # None if it is yards, and none of them are known
    away: int | None
    partial: tuple[Team, ...] = ()  # those whose value leaves out some yards that are not known


class Stat(Struct, frozen=True):
    key: str
    label: str
    value: int | None  # None if it is yards, and none of them are known
    partial: bool = False  # it leaves out some yards that are not known


class Player(Struct, frozen=True):
    team: Team
    number: int
    stats: list[Stat]


class Box(Struct, frozen=True):
    periods: dict[Team, list[int]]
    teams: list[TeamStat]
    players: list[Player]


def box_score(rules: Rules, steps: Sequence[Step]) -> Box:
    last = max(rules.periods, *(step.record.game.period for step in steps))
    periods = {team: [0] * last for team in TEAMS}
    tally = _Tally()
    for step in steps:
        for fact in step.record.facts:
            if fact.team:
                periods[fact.team][step.period - 1] += fact.points
                tally.add(fact, fact.team)
    home, away = (tally.teams[team] for team in TEAMS)
    return Box(
        periods,
        [TeamStat(key, label, home[key], away[key]) for key, label in TEAM_STATS.items()],
        [
            Player(
                team, n, [Stat(k, text, line[k]) for k, text in PLAYER_STATS.items() if k in line]
            )
            for team in TEAMS
            for n, line in sorted(tally.players[team].items())
        ],
    )


class _Tally:
    def __init__(self) -> None:
        self.teams = {team: Counter[str]() for team in TEAMS}
        self.players = {team: defaultdict[int, Counter[str]](Counter) for team in TEAMS}
        # Who has the ball in the latest play, and who threw it to him.
        self._carrier: int | None = None
        self._passer: int | None = None

    def add(self, fact: Fact, team: Team) -> None:
        kind, yards = fact.kind, fact.yards or 0
        if kind in SNAPS:
            self._snap(fact, other(team) if kind == "interception" else team)
        elif kind in ("kickoff", "punt", "onside", "blocked"):
            self._kick(fact, team)
        elif kind.endswith("_return"):
            self._credit(team, self._carrier, return_yards=yards)
        elif (tried := kind.removesuffix("_missed")) in _TRIES:
            made = {f"{tried}s": int(kind == tried), f"{tried}_attempts": 1}
            self._credit(team, _number(fact, *_TRIES[tried]), **made)
        elif kind in ("penalty", "declined") and fact.yards is not None:
            # One that is declined before its spot is given was never counted, and has no yards.
            sign = 1 if kind == "penalty" else -1
            self._credit(team, None, penalties=sign, penalty_yards=sign * yards)
            self._credit(other(team), None, first_downs=sign * fact.first_down)
        else:
            self._outcome(fact, team)

    def _snap(self, fact: Fact, offense: Team) -> None:
        defense, yards, passer = other(offense), fact.yards or 0, _number(fact, "passer")
        self._carrier = self._passer = None
        self._credit(offense, None, plays=1, total_yards=yards if fact.team == offense else 0)
        match fact.kind:
            case "run" | "kneel":
                self._carrier = _number(fact, "runner", "passer")
                self._credit(offense, self._carrier, rushes=1, rushing_yards=yards)
            case "pass":
                self._carrier, self._passer = _number(fact, "receiver"), passer
                self._credit(offense, passer, pass_attempts=1, completions=1, passing_yards=yards)
                self._credit(offense, self._carrier, receptions=1, receiving_yards=yards)
            case "sack":
                self._carrier = _number(fact, "passer", "runner")
                self._credit(offense, self._carrier, sacked=1, sack_yards=-yards)
                self._credit(defense, _number(fact, "tackler"), sacks=1)
            case "interception":
                self._carrier = _number(fact, "defender")
                self._credit(offense, passer, pass_attempts=1, interceptions_thrown=1)
                self._credit(defense, self._carrier, interceptions=1, return_yards=yards)
            case _:
                self._credit(offense, passer, pass_attempts=1, completions=0)
                return
        tackling = offense if fact.kind == "interception" else defense
        self._credit(tackling, _number(fact, "tackler"), tackles=1)

    def _kick(self, fact: Fact, team: Team) -> None:
        self._carrier, self._passer = _number(fact, "returner"), None
        if fact.kind == "blocked":
            return
        kick = {"punts": 1, "punt_yards": fact.yards or 0}
        self._credit(
            team, _number(fact, "kicker"), **(kick if fact.kind == "punt" else {"kickoffs": 1})
        )
        self._credit(team, _number(fact, "tackler"), tackles=1)
        self._credit(other(team), self._carrier, kicks_fielded=1)

    def _outcome(self, fact: Fact, team: Team) -> None:
        match fact.kind:
            case "first_down":
                self._credit(team, None, first_downs=1)
            case "safety":
                self._credit(team, None, safeties=1)
            case "fumble":
                self._credit(team, self._carrier, fumbles=1)
            case "fumble_lost":
                self._credit(team, self._carrier, fumbles_lost=1)
                self._carrier = self._passer = None
            case "touchdown":
                self._credit(team, self._carrier, touchdowns=1)
                self._credit(team, self._passer, passing_touchdowns=1)

    def _credit(self, team: Team, number: int | None, /, **amounts: int) -> None:
        self.teams[team].update(amounts)
        if number is not None:
            self.players[team][number].update(amounts)


def _number(fact: Fact, *roles: str) -> int | None:
    return next((fact.players[role] for role in roles if role in fact.players), None)
