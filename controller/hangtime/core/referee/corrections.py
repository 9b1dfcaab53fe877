"""`correct`: the coaches put the game where it should be."""

from msgspec.structs import replace

from hangtime.core.base.football import GOAL, TEAMS, other
from hangtime.core.base.forms import Fields, Refusal
from hangtime.core.referee import overtime
from hangtime.core.referee.ruling import Ruling, illegal
from hangtime.core.referee.state import Game, Overtime, in_overtime, plays_allowed

# A change to one of these gives up a play that is still waiting for its dice.
_SITUATION = ("phase", "period", "possession", "ball_on", "down", "to_go")
CLOCK = "clock.remaining_ms"


def correct(r: Ruling, given: Fields) -> None:
    if not given:
        raise Refusal("bad_field", "correct needs something to change, such as ball_on or down.")
    _check(r, given)
    r.note("corrected")
    _counts(r, given)
    moved = [key for key in _SITUATION if key in given]
    if moved == ["possession"] and _is_unopened(r.game):
        r.set(opening_kicker=given["possession"])
    if moved:
        _situation(r, given)
    game = r.game
    if game.phase == "final":
        _final(r, given)
        return
    r.set(winner=None)
    if allowed := plays_allowed(r.rules, game):
        most = allowed if game.phase == "try" else allowed - 1
        if given.get("plays", 0) > most:
            raise illegal(
                f"A period is over at {allowed} plays. Give {most} or fewer, or a period."
            )
        r.set(plays=min(game.plays, most))


def _is_unopened(game: Game) -> bool:
    if game.pending:
        return game.pending.question == "opening_toss"
    return game.may_choose and not game.overtime


def _final(r: Ruling, given: Fields) -> None:
    if r.game.leader or not r.game.playoff:
        r.finish()
    elif "phase" in given:
        raise illegal("A playoff game can't end tied. Correct the score too.")
    else:
        r.set(winner=None, period=r.rules.periods + 1, plays=0)
        overtime.begin(r)


def _check(r: Ruling, given: Fields) -> None:
    rules = r.rules
    limits = {
        "period": rules.periods + bool(rules.overtime),
        "down": rules.downs,
        CLOCK: rules.period_ms or 0,
        **{f"timeouts.{team}": rules.most_timeouts for team in TEAMS},
    }
    if CLOCK in given and not rules.clock:
        raise illegal("The rule book has no game clock. Leave the clock out.")
    for key, most in limits.items():
        if given.get(key, 0) > most:
            raise illegal(f"In this rule book {key} is {most} at most.")


def _counts(r: Ruling, given: Fields) -> None:
    game = r.game
    score = {team: given.get(f"score.{team}", game.score[team]) for team in TEAMS}
    for team in TEAMS:
        if score[team] != game.score[team]:
            r.note("corrected", team, points=score[team] - game.score[team])
    r.set(
        score=score,
        timeouts={team: given.get(f"timeouts.{team}", game.timeouts[team]) for team in TEAMS},
        clock_ms=given.get(CLOCK, game.clock_ms),
        **{key: given[key] for key in ("plays", "hash", "real_dice") if key in given},
    )


def _situation(r: Ruling, given: Fields) -> None:
    before = r.game
    phase, team = given.get("phase", before.phase), given.get("possession", before.possession)
    if phase != before.phase and phase == "kickoff":
        r.line_up_kickoff(team)
    elif phase != before.phase and phase == "try":
        r.line_up_try(team)
    if "ball_on" in given and "to_go" not in given:
        r.first_down(team, given["ball_on"])
    r.set(**{key: given[key] for key in _SITUATION if key in given})
    r.set(phase=phase, to_go=min(r.game.to_go, GOAL - r.game.ball_on))
    r.set(pending=None, nullified=None, may_choose=False)
    if r.game.period != before.period:
        r.set(added_plays=0, owed_a_down=False)
    half = r.rules.periods // 2
    if (r.game.period > half) != (before.period > half):
        r.set(north=other(before.north))
    if phase == "scrimmage" and (before.phase, before.possession) != (phase, team):
        r.note("possession", team, yards=r.game.ball_on)
    _overtime(r, placed="phase" in given or "possession" in given)


def _overtime(r: Ruling, placed: bool) -> None:
    game, under_way = r.game, r.game.overtime
    holder = r.defense if game.phase == "kickoff" else r.offense
    if not in_overtime(r.rules, game):
        r.set(overtime=None)
    elif game.phase == "final":
        return
    elif not under_way and not placed:
        overtime.begin(r)
    elif not under_way or (under_way.long_play and game.phase != "scrimmage"):
        r.set(overtime=Overtime(holder))
    elif placed and holder != overtime.holder(under_way):
        r.set(overtime=replace(under_way, first=holder, done=0))
