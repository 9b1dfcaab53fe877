"""Memory and open files over a great many plays."""

import random
import time
from pathlib import Path

from tests.rigs import forms
from tests.rigs.waiting import until
from tests.rigs.web_client import WebClient
from tests.tools.benchmark.conditions import table_and_hall
from tests.tools.benchmark.whole_table import memory_mb, processes

NAMES = ("Owls", "Rams", "Saints", "Colts", "Jets", "Bears")


def samples(plays, count):
    """Yields the megabytes and the open files of all processes, `count` times in all."""
    chance = random.Random(1)
    with table_and_hall() as (table, hall):
        table.start(config="rest_ms = 100", audio=None)
        for number in range(1, plays + 1):
            _play(table, chance)
            if number % 20 == 0:
                _visit(table)
            for kept in (hall.samples, table.phone.accepted, *table.phone.messages.values()):
                del kept[:-1]
            if number % (plays // count) == 0:
                time.sleep(3)  # for the last visitor and espeak-ng to be gone
                pids = processes(table)
                files = sum(len(list(Path(f"/proc/{pid}/fd").iterdir())) for pid in pids)
                # Not the pages of mapped files: the kernel drops those, which would hide a leak.
                yield sum(memory_mb(pid, "RssAnon") for pid in pids), files


def _play(table, chance):
    """A run, and a game command."""
    phone = table.phone
    until(lambda: phone.send("start")["ok"], poll_s=0.03)
    phone.send("stop")
    until(lambda: not phone.state["motor"]["on"])
    if phone.state["game"] and not phone.state["game"]["winner"]:
        form = forms.pick(forms.offered(phone.state, forms.PLAY), chance)
        reply = phone.send(form.action, **forms.fill(form, chance))
    else:
        home, away = (f"{name} {chance.randrange(100)}" for name in chance.sample(NAMES, 2))
        reply = phone.send("new_game", home=home, away=away, real_dice=True)
    assert reply.get("saved") is not None or reply["code"] == "illegal", reply
    time.sleep(max(table.pins.writes[-1][1] + 0.1 - time.monotonic(), 0))


def _visit(table):
    with (client := WebClient(table.http.port)).socket:
        client.connect().subscribe("hangtime/table1/#").read_until(b"online")
    for path in ("/", "/games", f"/games/{table.phone.state['game']['id']}"):
        table.http.request(path).read()
