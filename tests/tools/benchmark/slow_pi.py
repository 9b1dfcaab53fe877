"""A table that is held to a fifth of a core and 400 MB from its launch on."""

import io
import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager

from hangtime.backups.remote import RunningTable
from tests.leagues.commissioner import Commissioner
from tests.leagues.seasons import random_season
from tests.rigs.lan import lan
from tests.rigs.linked_tables import link
from tests.rigs.pins import PINS
from tests.rigs.recording import AUDIBLE
from tests.rigs.sound_server import RATE, SoundServer
from tests.rigs.waiting import until
from tests.tools.benchmark import wall
from tests.tools.benchmark.at_the_pin import bounce_down, chance
from tests.tools.benchmark.conditions import table_and_hall
from tests.tools.benchmark.kickoffs import HANG_S
from tests.tools.benchmark.throttle import a_fifth_of_a_core

TEAMS = [f"Team {letter}" for letter in "ABCDEFGHIJKLMNOP"]
PLAYED, GAMES_EACH = 100, 40
READERS, READ_EVERY_S = 10, 5  # phones that show the league, its statistics and the host's game
BACKUP_EVERY_S = 60
SILENCE_S = 0.3
NEVER_S = 3  # for a press that got no word


def _store_league(table):
    return random_season(table.data_dir, TEAMS, PLAYED, GAMES_EACH, numbers=22)


def launches_s(count):
    times = []
    with table_and_hall() as (table, _):
        _store_league(table)
        for _ in range(count):
            with a_fifth_of_a_core(table.launch(audio=None).process):
                began = time.monotonic()
                phone = table.connect()
                until(lambda phone=phone: phone.status == "online")
                times.append(time.monotonic() - began)
            table.kill()
    return times


@contextmanager
def slow_host(guest_count):
    """It has begun a league game, and its guests are linked. They are not held."""
    with lan(1 + guest_count) as (host, *guests), host.namespace.entered(), ExitStack() as stack:
        hall = SoundServer(host.folder)
        stack.callback(hall.stop)
        host.cli.env |= hall.env
        host.http.timeout_s = 120
        slow = SlowHost(host, guests, hall, _store_league(host).id)
        slow.peak_mb = stack.enter_context(a_fifth_of_a_core(host.launch(audio=None).process))
        for guest in guests:
            until(guest.launch().http.state, poll_s=0.1)
        host.join()
        for guest in guests:
            link(host, guest, f"http://{host.address}:{host.http.port}/")
        slow.play()
        yield slow
        assert "Traceback" not in host.logs, host.logs


class SlowHost:
    def __init__(self, host, guests, hall, league_id):
        self.peak_mb = []
        self._host, self._guests, self._hall, self._league_id = host, guests, hall, league_id
        games = Commissioner(host.data_dir).games()
        self._fixtures = (game["fixture"] for game in games if game["fixture"])
        self._commands = itertools.chain.from_iterable(
            wall.commands_of(host.phone, fixture) for fixture in self._fixtures
        )

    def play(self):
        """Enters commands, up to the next play."""
        for command in self._commands:
            assert (reply := self._host.phone.send(**command))["ok"], reply
            if command["action"] == "play":
                return

    def words_ms(self, count):
        """From each press of `up`, in silence, to the first sound of the menu's next entry."""
        return self._delays_ms([self._press() for _ in range(count)])

    def game_day(self, runs):
        """Why each of the host's runs ended, `words_ms` between them, and what else was done."""
        fixtures = {
            guest: list(itertools.islice(self._fixtures, runs // 3 + 2)) for guest in self._guests
        }
        phone, presses = self._host.phone, []
        with (
            wall.phones_watching(self._host) as walls,
            wall.guests_playing(fixtures) as plays,
            _again_and_again(self._read, READ_EVERY_S, READERS) as reads,
            _again_and_again(self._back_up, BACKUP_EVERY_S) as backups,
        ):
            for number in range(runs):
                assert phone.send("ready", seconds=HANG_S)["ok"]
                self._host.pins.start_by_hand()
                until(lambda n=number: len(phone.events("run_ended")) > n, poll_s=0.05)
                self.play()
                presses += [self._press(), self._press()]
        assert walls, "the phones got no wall"
        done = f"{len(plays)} guests' plays, {len(backups)} backups, "
        done += f"{len(reads)} visits, with these refused: {dict(Counter(filter(None, reads)))}"
        return [run["reason"] for run in phone.events("run_ended")], self._delays_ms(presses), done

    def _press(self):
        samples, pins = self._hall.samples, self._host.pins

        def is_silent():
            return max(map(abs, samples[-round(SILENCE_S * RATE) :])) <= AUDIBLE

        def hush():
            assert self._host.phone.send("stop")["ok"]
            time.sleep(SILENCE_S)  # for what the sound card already has
            return is_silent()

        until(hush)
        time.sleep(chance.uniform(0, 0.1))  # anywhere in the throttle's cycle
        pressed_at, _ = bounce_down(pins.bench, PINS["up"])
        time.sleep(0.08)
        pins.let_go("up")
        while is_silent() and time.monotonic() < pressed_at + NEVER_S:
            time.sleep(0.02)
        return pressed_at

    def _delays_ms(self, presses):
        onsets = [began for began, _ in self._hall.sounds(presses[0])]
        return [1000 * min([NEVER_S, *(s - at for s in onsets if s > at)]) for at in presses]

    def _read(self):
        """What a table that is too busy has refused, if anything."""
        league, game = f"/leagues/{self._league_id}", self._host.phone.state["game"]["id"]
        refused = []
        for path in ("/leagues", league, f"{league}/statistics", f"/games/{game}"):
            answer = self._host.http.request(path, headers={"Accept-Encoding": "gzip"})
            body = answer.read()
            assert answer.status in (200, 503), (path, body)
            if answer.status == 503:
                refused.append(f"{path}: {body.decode()}")
        return " ".join(refused)

    def _back_up(self):
        RunningTable(self._host.data_dir).download(io.BytesIO())


@contextmanager
def _again_and_again(job, pause_s, threads=1):
    """Gives a list, with what the job has returned each time."""
    over, done = threading.Event(), []

    def work():
        done.append(job())
        while not over.wait(pause_s):
            done.append(job())

    with ThreadPoolExecutor(threads) as pool:
        working = [pool.submit(work) for _ in range(threads)]
        try:
            yield done
        finally:
            over.set()
        for each in working:
            each.result()
