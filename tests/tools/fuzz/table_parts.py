"""For capped.py: the parts of a table that table_trials.py gives its inputs to."""

import gzip
import json
import sys
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

import msgspec

from hangtime.core.game.match import Origin
from hangtime.core.league.items import Ruling
from hangtime.core.league.league import League
from hangtime.core.link.admitting import Unwelcome
from hangtime.core.link.messages import GuestNews, read_news
from hangtime.link import hosted, joining
from hangtime.link.links import new_links, release
from hangtime.system.problem import Problem
from tests.backups.folders import hurry_children
from tests.leagues.commissioner import FOUR, Commissioner
from tests.rigs.linked_tables import invite, url_of
from tests.rigs.live_table import LiveTable
from tests.tools.fuzz.link import give_game, sent_game
from tests.tools.fuzz.samples import league_in, sample

Work = Callable[[], object]


def post(path: str) -> Work:
    """Each file called body-N goes to the console of a real table. The first refusal ends it."""

    def work(live: LiveTable, league_id: str) -> None:
        for body in sorted(Path().glob("body-*")):
            _, answer = live.as_owner(path.replace("LEAGUE", league_id), "POST", body.read_bytes())
            if answer.get("error"):
                assert "broke off" not in answer["error"]
                sys.exit(answer["error"])

    return _on_a_table(work)


def join(guests: str) -> Work:
    def work(live: LiveTable, _: str) -> None:
        for _ in range(int(guests)):
            joining.join(new_links(), "table1", "", url_of(live), invite(live))

    return _refusing(_on_a_table(work))


def news(file: str) -> Work:
    payload = Path(file).read_bytes()
    return lambda: read_news(payload, GuestNews, release()) or sys.exit("It is passed over.")


def game(commands: str, size: str, file: str = "") -> Work:
    """A guest's, with so many commands and padded to that size, or else as the file has it."""
    tree = json.loads(sent_game(Path.cwd(), 1))
    tree["records"][-1:] *= int(commands) - len(tree["records"]) + 1
    data = msgspec.json.encode(tree | {"head": int(commands)}).ljust(int(size))
    packed = Path(file).read_bytes() if file else gzip.compress(data)
    return _refusing(lambda: give_game(sample(Path.cwd()), packed))


def league(size: str) -> Work:
    host = sample(Path.cwd())
    packed = hosted.pack(host.data_dir, league_in(host).id, [], Origin("a" * 12, 1))
    sent = msgspec.json.decode(gzip.decompress(packed), type=League)
    room = int(size) - len(msgspec.json.encode(sent.having(Ruling(1, "", ""))))
    packed = gzip.compress(msgspec.json.encode(sent.having(Ruling(1, "", "x" * room))))
    return _refusing(lambda: hosted.keep(Path("guest"), packed, "http://host/", "b" * 12))


def _on_a_table(work: Callable[[LiveTable, str], None]) -> Work:
    def launch_and_work() -> None:
        with closing(live := LiveTable(Path.cwd())):
            (league := Commissioner(live.data_dir))("new", "Winter", *FOUR, "--rules", "vefn")
            live.http.timeout_s = 120
            try:
                work(hurry_children(live).come_up(), league.ledger().league.id)
            finally:
                assert "Traceback" not in live.process.log, live.process.log

    return launch_and_work


def _refusing(work: Work) -> Work:
    def exit_if_refused() -> None:
        try:
            work()
        except (Problem, Unwelcome) as refusal:
            sys.exit(str(refusal))

    return exit_if_refused
