"""A rule book's [game], in plain words."""

from collections.abc import Iterator

from hangtime.core.base.words import amount, spell
from hangtime.core.rulebook.description.kicks import kick_lines
from hangtime.core.rulebook.description.lines import (
    Line,
    Lines,
    Section,
    listed,
    opponents,
    section,
)
from hangtime.core.rulebook.game_rules import CoinFumbles, Flag, Overtime, Penalty, Rules

_PERIODS = {1: "is one period, with no halftime", 2: "has 2 halves", 4: "has 4 quarters"}
_PERIOD = {1: "The game", 2: "A half", 4: "A quarter"}
_FLAGS: dict[Flag, str] = {
    "lineman": "a lineman during a pass",
    "receiver": "a receiver during a pass",
    "kicker": "the kicker during a punt",
}


def game_sections(rules: Rules | None) -> Iterator[Section]:
    if not rules:
        yield section("The game", ["The table keeps no game. It only times the procedures."])
        return
    yield section("The game", [*_length(rules), *_downs(rules), *_solitaire(rules)])
    yield section("Scoring", _scoring(rules))
    yield section("Kicks", kick_lines(rules))
    yield section("Fumbles", _fumbles(rules))
    yield section("Flags", _flags(rules))
    penalties = [Line(_penalty(each), name) for name, each in rules.penalties.items()]
    yield section("Penalties", penalties or ["The book names no penalty."])
    yield section("Overtime", _overtime(rules))


def _half(rules: Rules) -> str:
    return "the game" if rules.periods == 1 else "each half"


def _length(rules: Rules) -> Lines:
    yield f"A game {_PERIODS[rules.periods]}."
    period, clock = _PERIOD[rules.periods], rules.clock
    if not clock:
        yield f"{period} lasts {amount(rules.plays or 0, 'play')}. There is no game clock."
    elif rules.plays:
        limits = f"{amount(rules.plays, 'play')} or {amount(clock.minutes, 'minute')}"
        yield f"{period} lasts {limits}, whichever ends first."
    else:
        yield f"{period} lasts {amount(clock.minutes, 'minute')}, however many plays that is."
    if clock and clock.warning_minutes:
        yield (
            f"The table gives a warning with {amount(clock.warning_minutes, 'minute')} left in "
            f"{_half(rules)}. From then on, an incompletion, a play out of bounds, a score or a "
            "change of possession stops the clock."
        )
    elif clock:
        yield "There is no warning before time runs out."
    if rules.plays and rules.kickoffs_count:
        yield "A kickoff or an onside kick counts as a play."
    elif rules.plays:
        yield "Kickoffs and onside kicks don't count as plays."
    if not rules.timeouts:
        yield f"There are no timeouts{' before overtime' if rules.most_timeouts else ''}."
        return
    yield f"Each team has {amount(rules.timeouts, 'timeout')} in {_half(rules)}."
    if rules.plays:
        added = amount(rules.timeout_adds_plays, "play") if rules.timeout_adds_plays else "no play"
        yield f"A timeout adds {added}."


def _downs(rules: Rules) -> Lines:
    yield f"The offense has {rules.downs} downs to gain {amount(rules.to_gain, 'yard')}."
    kneel = rules.kneel
    when = f"only on the last play of {_half(rules)}" if kneel.last_play_only else "on any down"
    unless = "" if kneel.exactly else ", unless you enter another loss"
    yield f"A team may kneel {when}. That loses {amount(kneel.loses, 'yard')}{unless}."
    yield (
        "After a touchback on an interception or a fumble, a team starts at its own "
        f"{rules.spots.turnover_touchback}."
    )


def _solitaire(rules: Rules) -> Lines:
    receiver = "the home team" if rules.solitaire_home_receives else "the winner of a toss"
    yield f"In a solitaire game, {receiver} receives first."
    shift = "a shift of the defense before each snap" if rules.solitaire_shift else "no shifts"
    yield f"In a solitaire game, the table calls {shift}."


def _scoring(rules: Rules) -> Lines:
    points = rules.points
    yield f"A touchdown is worth {amount(points.touchdown, 'point')}."
    yield f"The kick after a touchdown is worth {amount(points.extra_point, 'point')}."
    yield (
        f"A two-point try starts at {opponents(rules.spots.two_point)}, and is worth "
        f"{amount(points.two_point, 'point')}."
    )
    yield f"A field goal is worth {amount(points.field_goal, 'point')}."
    yield f"A safety is worth {amount(points.safety, 'point')}."


def _fumbles(rules: Rules) -> Lines:
    if not (fumbles := rules.fumbles):
        yield "The table never rolls for a fumble."
        return
    faces = sorted(set(fumbles.doubles))
    if len(faces) == 6:
        which = "Any doubles are"
    else:
        which = f"Double {listed(faces, 'or')} is" if faces else "No roll is"
    yield f"Two dice are rolled after each tackle or sack in bounds. {which} a fumble."
    yield f"That roll is {'also' if fumbles.on_returns else 'not'} made when a returner is tackled."
    if not isinstance(fumbles, CoinFumbles):
        yield "A second roll decides who recovers. On an even total, the ball is lost at that spot."
        yield (
            "If the ball carrier is knocked over, there is one roll. On an odd total he is down, "
            "and on an even total the other team may scoop up the ball and run."
        )
        return
    yield "A coin decides who recovers. If the ball is lost, two dice give the yards of the return."
    total = f"A total of {fumbles.return_scores_on}" if fumbles.return_scores_on else "No total"
    yield f"{total} on that return is an automatic touchdown."
    yield "A ball carrier who is knocked over always fumbles, and a coin decides who has the ball."


def _flags(rules: Rules) -> Lines:
    if not rules.flags:
        yield "The table never rolls for a flag."
        return
    yield "Two dice are rolled after a flag, and only doubles are a penalty."
    for name, doubles in rules.flags.items():
        odd, even = spell(doubles.odd).lower(), spell(doubles.even).lower()
        penalties = f"odd doubles are {odd}, and even doubles are {even}"
        yield Line(f"For a flag that involves {_FLAGS[name]}, {penalties}.", name)


def _penalty(penalty: Penalty) -> str:
    side = f"the {penalty.on}" if penalty.on else "either team"
    if not penalty.yards:
        return f"It is called on {side}, and gives a first down at the spot of the foul."
    first_down = " It also gives a first down." if penalty.first_down else ""
    return f"It is called on {side}, and costs {amount(penalty.yards, 'yard')}.{first_down}"


def _overtime(rules: Rules) -> Lines:
    if not (overtime := rules.overtime):
        yield "There is no overtime. A game can end in a tie, so the table plays no playoff game."
        return
    usual, *others = overtime.kinds
    choice = "".join(f", unless the coaches choose {kind} as they start" for kind in others)
    yield f"A tied game goes to {usual} overtime{choice}."
    if "pro" in overtime.kinds:
        yield (
            "Pro overtime begins with a kickoff. A touchdown on the first possession wins. "
            "Otherwise, each team has one possession."
        )
    if "college" in overtime.kinds:
        spot = opponents(overtime.college_from)
        yield f"In college overtime, each team has one possession from {spot}."
        second = "must go for two" if overtime.must_go_for_two else "may kick or go for two"
        yield (
            "In college overtime, if the first team scores a touchdown and the extra point, the "
            f"second team {second} after its own touchdown."
        )
    yield f"If the score is still tied, {_if_level(overtime, rules.points.long_play)}."
    if overtime.timeouts:
        yield f"Each team has {amount(overtime.timeouts, 'timeout')} in overtime."
    else:
        yield "There are no timeouts in overtime."


def _if_level(overtime: Overtime, points: int) -> str:
    match overtime.if_level:
        case "tie":
            return "the game ends in a tie. A playoff game goes to another overtime"
        case "repeat":
            return "there is a new toss and another overtime, until one team wins"
        case "long_play":
            return (
                f"each team has one play from {opponents(overtime.long_play_from)}. "
                f"The longer gain gets {amount(points, 'point')} and wins"
            )
