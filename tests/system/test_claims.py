import asyncio

import pytest

from hangtime.system.claims import ask_launch, claim_data_dir, tell_launch
from hangtime.system.problem import Problem
from tests.rigs.background import running
from tests.rigs.waiting import until


@pytest.fixture
def other_name(tmp_path):
    (link := tmp_path / "link").symlink_to(tmp_path)
    return link


def test_a_folder_has_one_table_at_a_time_under_any_of_its_names(tmp_path, other_name):
    with claim_data_dir(tmp_path), pytest.raises(Problem, match="another --data-dir"):
        claim_data_dir(other_name)
    claim_data_dir(other_name).close()


async def test_a_launch_is_told_for_its_own_folder_and_only_while_it_lasts(tmp_path, other_name):
    async with running(tell_launch(tmp_path, "abc123")):
        assert await asyncio.to_thread(until, lambda: ask_launch(other_name)) == "abc123"
        assert ask_launch(tmp_path / "another") is None
    assert ask_launch(tmp_path) is None
