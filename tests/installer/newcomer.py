"""The README's two commands, typed by an ordinary user in a fresh Debian. It tests the last commit.

It needs what fresh_debian.py needs, and runs only when named.
"""

import re
import shlex
import time

import pytest

from tests.installer.machine import Machine, fresh
from tests.rigs.manual import ROOT
from tests.rigs.pins import REST_S
from tests.rigs.terminal import Terminal

pytestmark = pytest.mark.timeout(2400)

PLAY, TEST = re.search(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.S)[1].splitlines()


@pytest.fixture(scope="module", params=["trixie", "bookworm"])
def machine(request):
    with fresh(Machine, request.param) as machine:
        machine.sh("echo 'coach ALL=NOPASSWD: ALL' >/etc/sudoers.d/coach")
        machine.sh("cp -r /srv/clone ~coach/hangtime && chown -R coach: ~coach/hangtime")
        yield machine


def as_coach(line):
    kept = "LANG,TERM,COLUMNS,PIP_CERT,NODE_EXTRA_CA_CERTS"
    return f"exec su -w {kept} - coach -c {shlex.quote(f'cd hangtime && {line}')}"


def test_the_first_plays_a_kickoff(machine):
    with Terminal(machine.command(as_coach(PLAY)), machine.env) as terminal:
        terminal.shows("[k] kickoff", seconds=1200)
        terminal.type("k")
        terminal.shows("exactly 4 s")
        time.sleep(REST_S)
        terminal.type("h")
        terminal.shows("Motor off after 4.")
        terminal.type("q")
        assert terminal.process.wait(20) == 0


def test_the_second_passes_the_tests(machine):
    machine.sh(as_coach(TEST))
