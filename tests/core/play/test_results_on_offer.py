"""What is offered between the board's stop and the entry of the play's result."""

import pytest


def labels(table, key):
    return [offer["label"] for offer in table.state["actions"] if offer[key]]


@pytest.fixture
def at_the_snap(table):
    table.send("new_game", home="Saints", away="Colts", receives="away")
    table.send("kickoff", ball_on=32)
    table.send("begin", procedure="scrimmage", option="run")
    while not table.state["run"]:
        table.send("next")
    return table


def test_a_run_may_be_entered_at_read_and_react_and_that_finishes_the_procedure(at_the_snap):
    table = at_the_snap
    assert labels(table, "early") == []
    table.run_by_hand()
    assert (table.step, labels(table, "early")) == ("react", ["Run"])
    assert table.send("play", kind="run", ball_on=36, end="out_of_bounds")["ok"]
    ended = [event["reason"] for event in table.events if event["type"] == "procedure_ended"]
    assert (ended, table.game["ball_on"], labels(table, "early")) == (["finished"], 36, [])


def test_a_penalty_asks_before_it_takes_the_place_of_a_result(at_the_snap):
    table = at_the_snap
    table.run_by_hand()
    table.send("next")
    assert labels(table, "due") == ["Run"]
    assert "Defensive holding" in labels(table, "confirm")


def test_each_end_of_a_measured_kick_is_offered_once(table):
    table.send("new_game", home="Saints", away="Colts", receives="away")
    table.send("begin", procedure="manual_kickoff", yards=20)
    table.wait(0.5)
    table.send("start")
    table.wait(1.5)
    table.send("next")
    table.run_by_hand()
    ends = [offer["label"] for offer in table.state["actions"] if offer["action"] == "kickoff"]
    assert ends == ["Return", "Touchback", "No return", "Kicking team recovered", "Illegal kick"]
