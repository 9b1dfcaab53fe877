"""A game brought to the moment that a test is about."""

from tests.rigs.clock_table import ClockTable

NO_FUMBLE = [1, 2]


def game_on(rules="mwefl", ball_on=32, settings=(), **choices):
    """The Colts are away, and have a first down."""
    table = ClockTable(rules, **dict(settings))
    table.send("new_game", home="Saints", away="Colts", receives="away", **choices)
    table.send("correct", phase="scrimmage", possession="away", ball_on=ball_on)
    table.wait(1)
    table.heard()
    return table


def call(table, key):
    table.press("next", "next", "next", "next", key)
    table.heard()


def run_is_over(table):
    call(table, "next")
    table.run_by_hand("home")
    if table.step == "react":
        table.press("next")


def pass_is_thrown(table):
    call(table, "down")
    table.run_by_hand("away")
    table.press("next")
    table.wait(0.4)


def situation(table):
    return tuple(table.game[key] for key in ("possession", "down", "to_go", "ball_on"))
