"""A table that is launched on a disk with no room."""

import resource

import pytest

from tests.journal.test_live import RUN, TEAMS, save
from tests.rigs.waiting import until


@pytest.mark.parametrize("ending", ["stopped", "killed"])
def test_the_game_is_resumed_and_saved_once_there_is_room(live, ending):
    live.come_up()
    save(live, "new_game", **TEAMS)
    before = save(live, "kickoff", ball_on=32)
    if ending == "stopped":
        live.process.terminate()
        live.process.wait()
    live.kill()

    live.launch(prefix=["prlimit", "--fsize=2000:unlimited"])  # too little for the log's index
    until(lambda: "journal" in live.http.faults())
    game = live.http.state()["game"]
    assert (game["id"], game["ball_on"]) == (before["id"], 32)
    assert "journal_damaged" not in live.http.faults()

    resource.prlimit(live.process.pid, resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY,) * 2)
    until(lambda: "journal" not in live.http.faults())
    live.phone = live.connect(**live.login())
    until(lambda: live.phone.status == "online")
    assert save(live, "play", **RUN)["ball_on"] == 36
    live.kill()
    assert live.come_up().http.state()["game"]["ball_on"] == 36
