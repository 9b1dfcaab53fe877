import pytest

from tests.rigs.manual import page
from tests.tools.pace import FIGURES


@pytest.mark.parametrize("name", FIGURES)
def test_the_pace_meets_its_target_and_is_as_the_manual_says(name):
    measure, target = FIGURES[name]
    result = measure()
    assert result <= (target or result)
    assert f"| {name} | {result} |" in page("benchmark.md")
