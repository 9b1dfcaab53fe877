import pytest

from tests.rigs.waiting import eventually, until


def test_it_returns_the_first_true_value():
    assert until(iter([None, [], "run", "later"]).__next__) == "run"


def test_a_wait_in_vain_says_what_was_waited_for_and_where():
    def wait_for_step(step):
        until(
            lambda: step == "kick",
            seconds=0,
        )

    with pytest.raises(AssertionError) as failure:
        wait_for_step("pivot")
    assert '`until( lambda: step == "kick", seconds=0, )`' in str(failure.value)
    assert f"{__file__}:12 in wait_for_step(step='pivot')" in str(failure.value)


async def test_so_does_one_on_an_event_loop():
    with pytest.raises(AssertionError, match=r"`await eventually\(list, seconds=0.02\)` at"):
        await eventually(list, seconds=0.02)
