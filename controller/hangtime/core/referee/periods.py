"""The course of a game: the toss, plays and the clock, timeouts, the half and the end."""

from hangtime.core.actions.registry import Challenge, NewGame, Timeout
from hangtime.core.base.football import GOAL, TEAMS, Team, other
from hangtime.core.base.forms import Refusal
from hangtime.core.referee import overtime
from hangtime.core.referee.ruling import Ruling, illegal
from hangtime.core.referee.state import Game, Pending, ends_a_half, plays_allowed, time_left_ms
from hangtime.core.rulebook.game_rules import Rules


def new_game(rules: Rules, given: NewGame) -> Ruling:
    if given.home.casefold() == given.away.casefold():
        raise Refusal("bad_field", "home and away have the same name. Give each its own.")
    kinds = rules.overtime.kinds if rules.overtime else ()
    if given.overtime and given.overtime not in kinds:
        raise illegal(f"The rule book has no {given.overtime} overtime. Leave overtime out.")
    if given.stage == "playoff" and not kinds:
        raise illegal("A playoff game can't end tied. Give the rule book a game.overtime.")
    game = Game(
        teams={"home": given.home, "away": given.away},
        spoken={"home": given.home_spoken or given.home, "away": given.away_spoken or given.away},
        playoff=given.stage == "playoff",
        solitaire=bool(given.solitaire),
        real_dice=bool(given.real_dice),
        overtime_kind=given.overtime or (kinds[0] if kinds else None),
        clock_ms=rules.period_ms,
        score=dict.fromkeys(TEAMS, 0),
        timeouts=dict.fromkeys(TEAMS, rules.timeouts),
        ball_on=rules.spots.kickoff,
        to_go=min(rules.to_gain, GOAL - rules.spots.kickoff),
    )
    r = Ruling(rules, game)
    r.note("new_game")
    by_the_book: Team | None = "home" if game.solitaire and rules.solitaire_home_receives else None
    if receives := given.receives or by_the_book:
        _open(r, other(receives))
    else:
        r.ask("opening_toss")
    return r


def opening_toss(r: Ruling, _: Pending, winner: Team) -> None:
    r.note("toss_won", winner)
    _open(r, other(winner))


def choose(r: Ruling, option: str) -> None:
    """The toss's winner has the ball unless he gives it up for the choice of ends."""
    if option == "kick":
        r.set(possession=r.defense, opening_kicker=r.defense)
    else:
        r.set(north=other(r.game.north))
        r.note("north_end", r.game.north)


def _open(r: Ruling, kicker: Team) -> None:
    r.set(opening_kicker=kicker, may_choose=True)
    r.note("north_end", r.game.north)
    r.line_up_kickoff(kicker)


def timeout(r: Ruling, given: Timeout) -> None:
    _charge(r, given.team)
    r.note("timeout", given.team)
    if (added := r.rules.timeout_adds_plays) and plays_allowed(r.rules, r.game):
        r.set(added_plays=r.game.added_plays + added)
        r.note("plays_added", total=added)


def challenge(r: Ruling, given: Challenge) -> None:
    timeouts = r.game.timeouts
    _charge(r, given.team)
    if given.upheld:
        r.set(timeouts=timeouts)
    r.note("challenge_won" if given.upheld else "challenge_lost", given.team)


def _charge(r: Ruling, team: Team) -> None:
    left = r.game.timeouts[team]
    if not left:
        raise illegal(f"The {team} team has no timeout left, and a challenge needs one too.")
    r.set(timeouts=r.game.timeouts | {team: left - 1})
    _stop_clock(r)


def settle(r: Ruling) -> None:
    """A play is over, with all its dice."""
    rules = r.rules
    r.set(plays=r.game.plays + (r.counts and not r.penalized), owed_a_down=r.penalized)
    if r.game.overtime:
        overtime.after_play(r, r.game.overtime)
        return
    game = r.game
    is_up = game.plays == plays_allowed(rules, game) or game.clock_ms == 0
    if is_up and game.phase != "try" and not r.penalized:
        turn(r)
    elif r.stops_clock:
        stop_clock_if_late(r)


def stop_clock_if_late(r: Ruling) -> None:
    """Two-minute timing."""
    if ends_a_half(r.rules, r.game) and (r.game.clock_ms or 0) <= (r.rules.warning_ms or -1):
        _stop_clock(r)


def turn(r: Ruling) -> None:
    rules, game = r.rules, r.game
    _stop_clock(r)
    r.set(nullified=None, may_choose=False)
    if game.period == rules.periods and (game.leader or not rules.overtime):
        r.finish()
        return
    r.set(period=game.period + 1, plays=0, added_plays=0, clock_ms=rules.period_ms)
    if game.period == rules.periods:
        overtime.begin(r)
    elif ends_a_half(rules, game):
        r.set(timeouts=dict.fromkeys(TEAMS, rules.timeouts), north=other(game.north))
        r.note("half")
        r.note("north_end", r.game.north)
        r.line_up_kickoff(other(game.opening_kicker))
    else:
        r.note("quarter")


def _stop_clock(r: Ruling) -> None:
    if time_left_ms(r.rules, r.game) is not None:
        r.note("clock_stops")
