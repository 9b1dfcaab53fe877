"""A rule book's kicks, in plain words."""

from hangtime.core.base.words import amount
from hangtime.core.rulebook.description.lines import Lines, opponents
from hangtime.core.rulebook.game_rules import BoardKicking, DiceKicking, Rules


def kick_lines(rules: Rules) -> Lines:
    spots, kicking = rules.spots, rules.kicking
    if isinstance(kicking, BoardKicking):
        yield "The coaches kick on the board, and enter what happened."
    else:
        yield "Dice decide every kick."
    yield f"A team kicks off from its own {spots.kickoff}."
    yield f"After a safety, it kicks from its own {spots.free_kick}."
    yield f"After a touchback on a kickoff, a team starts at its own {spots.kickoff_touchback}."
    yield f"After a touchback on a punt, a team starts at its own {spots.punt_touchback}."
    yield from _on_the_board(kicking) if isinstance(kicking, BoardKicking) else _by_dice(kicking)
    who = "Only a team that is behind" if kicking.onside_only_trailing else "Any team"
    yield f"{who} may try an onside kick."
    yield f"A field goal may be tried from {opponents(kicking.longest_field_goal)} or closer."
    yield (
        f"It is kicked from {amount(spots.kick_behind_line, 'yard')} behind the line. After a "
        f"miss, the other team starts there, or at its own {spots.missed_field_goal} if that is "
        "better for it."
    )
    if isinstance(kicking, DiceKicking):
        yield from _at_goal(kicking)


def _on_the_board(kicking: BoardKicking) -> Lines:
    yield f"A punt counts for {amount(kicking.longest_punt, 'yard')} at most."
    yield f"After an illegal kickoff, the receivers start at their own {kicking.illegal_kickoff}."
    yield (
        f"After an onside kick, play starts at the kicking team's {kicking.onside_spot}, "
        "whoever recovers."
    )


def _by_dice(kicking: DiceKicking) -> Lines:
    dice = "1 die" if kicking.most_dice == 1 else f"up to {kicking.most_dice} dice"
    yield f"The kicker rolls {dice} for the yards of a kickoff or a punt."
    yield f"A punt of under {amount(kicking.fair_catch_under, 'yard')} is not returned."
    yield (
        f"A kickoff, or a punt of {amount(kicking.long_punt, 'yard')} or more, is returned with "
        "three dice, and three of a kind scores. A shorter punt is returned with two."
    )
    yield (
        f"Two dice give the yards of an onside kick. On {kicking.onside_from} or more, a coin "
        "decides who recovers. On less, the receivers have the ball."
    )


def _at_goal(kicking: DiceKicking) -> Lines:
    nearest = 1
    for line in sorted(map(int, kicking.field_goals)):
        zone = f"the {nearest} to the {line}" if nearest < line else f"the {line}"
        yield f"A field goal from {zone} is good {_if_total(kicking.good_on(line))}."
        nearest = line + 1
    yield f"The kick after a touchdown is good {_if_total(kicking.extra_point)}."


def _if_total(totals: tuple[int, int]) -> str:
    low, high = totals
    return f"if two dice total {low} to {high}" if low < high else f"if two dice total {low}"
