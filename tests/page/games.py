"""A game on the real table, as the page's tests play it and read it back."""

import json

from playwright.sync_api import expect

from tests.rigs.waiting import until


def game(live):
    return live.http.state()["game"]


def commands(live):
    """As they were recorded, after the new game and its kickoff."""
    lines = live.http.request(f"/games/{game(live)['id']}.jsonl").read().decode().splitlines()
    recorded = map(json.loads, lines[3:])
    return [{key: each[key] for key in each if key != "clock_ms"} for each in recorded]


def reads(phone, situation):
    expect(phone.page.locator(".situation")).to_have_text(situation)


def send(live, action, **fields):
    reply = live.phone.send(action, **fields)
    assert reply["ok"], reply


def run_the_board(live):
    until(lambda: live.phone.send("start")["ok"], poll_s=0.2)
    until(lambda: live.http.state()["motor"]["on"])
    send(live, "stop")
    until(lambda: not live.http.state()["motor"]["on"])


def play_a_run(live):
    """As far as the board's first stop. It is called only if the book must have a call."""
    send(live, "begin", procedure="scrimmage")
    while not (state := live.http.state())["run"]:
        if state["procedure"]["step"] == "call":
            send(live, "answer", option="run")
        else:
            send(live, "next")
    run_the_board(live)
