"""A second real table that is linked to the night's, and what goes wrong with it.

Nobody asks it for a run, so its relay must never close.
"""

import json
import time
from contextlib import closing, contextmanager, suppress

from tests.leagues.commissioner import FOUR, Commissioner
from tests.rigs import linked_tables
from tests.rigs.daemon_process import at_usual_niceness
from tests.rigs.live_table import LiveTable
from tests.rigs.waiting import until
from tests.tools.night.faults import frozen, spell_s

TEAMS = (*FOUR, "Lions", "Hawks", "Wolves", "Kings")  # for more games than a night has


@contextmanager
def beside(ours, is_host):
    (folder := ours.folder / "partner").mkdir()
    with closing(LiveTable(folder)) as live:
        yield Partner(live, ours, is_host)


class Partner:
    """As the host it gets the night's games, and as the guest it sends games of its own."""

    def __init__(self, live, ours, is_host):
        self.live, self.is_host = live, is_host
        self._host, self._guest = (live, ours) if is_host else (ours, live)
        Commissioner(self._host.data_dir)("new", "Winter", *TEAMS, "--rules", "vefn")
        self.launch()

    def next_game(self):
        return next(g for g in linked_tables.games_on(self._guest) if g["home_score"] is None)

    def launch(self):
        self.live.launch(prefix=at_usual_niceness())

    def link(self):
        self.live.join()
        linked_tables.link(self._host, self._guest)

    def kill(self):
        self.check()
        self.live.kill()

    def has_caught_up(self):
        links = [(table.http.state() or {}).get("link") for table in (self._host, self._guest)]
        return all(
            link and not link["unsent"] and link["others"][0]["status"] == "up" for link in links
        )

    def check(self):
        assert not self.live.pins.edges, "The linked table's relay closed."
        assert "Traceback" not in self.live.process.log, self.live.process.log[-1500:]

    def check_scores(self):
        """The host's league must have each game that the guest finished, once. Counts them."""
        games = json.load(self._guest.http.request("/games"))
        finals = sorted((g["score"]["home"], g["score"]["away"]) for g in games if g["winner"])
        with suppress(AssertionError):  # a guest takes a moment to see that a final is unsent
            until(lambda: self._counted() == finals, seconds=5, poll_s=0.05)
        assert self._counted() == finals, f"The host has {self._counted()}, and the guest {finals}."
        return len(finals)

    def _counted(self):
        return sorted(linked_tables.scores_on(self._host).values())


def partner_killed(table, chance):
    table.partner.kill()
    time.sleep(spell_s(chance))
    table.partner.launch()
    table.partner.live.join()


def partner_frozen(table, chance):
    with frozen(table.partner.live.process.pid):
        time.sleep(2 * spell_s(chance))  # at times past the 4 s after which it is lost


def partner_plays(table, chance):
    """As the host it leaves the league's games to the night, and only begins a plain one."""
    partner, score = table.partner, (chance.randint(8, 40), chance.randint(0, 7))
    if partner.is_host:
        assert partner.live.phone.send("new_game", home="Owls", away="Rams")["ok"]
    else:
        linked_tables.play(partner.live, partner.next_game(), score)


ON_THE_LINK = (partner_killed, partner_frozen, partner_plays)
