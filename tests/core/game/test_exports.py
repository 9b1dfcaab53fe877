"""The first line of a game's export, which another table or a text editor may have made."""

import pytest

from hangtime.core.base.validation import Invalid
from hangtime.core.game.replay import header_of
from hangtime.core.game.reports.exports import as_json_lines
from tests.rigs.stored_games import STARTED, scripted

HEADER = as_json_lines(scripted(), STARTED).decode().split("\n")[0]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ('"kind":"run"', '"kind":"\\u001b[2J"', "Invalid value '?[2J'"),
        ('"mode":"open"', f'"mode":"{"x" * 5000}"', "xxx. Export the game again."),
        ('"id":"g1"', f'"id":"{"x" * 65}"', "length <= 64"),
        ('"format":2', f'"format":{"9" * 4000}', "upgrade Hangtime"),
        ('"format":2', '"format":3', "reads formats 1 to 2"),
        ('"first_edition":0', '"first_edition":-1', "first_edition"),
    ],
    ids=lambda value: value[:20],
)
def test_a_faulty_header_is_refused_in_a_few_plain_words(old, new, says):
    with pytest.raises(Invalid) as refusal:
        header_of({1: HEADER.replace(old, new)})
    assert says in str(refusal.value)
    assert len(str(refusal.value)) < 400
