import pytest

from hangtime.spreadsheets.results import read_results
from hangtime.system.problem import Problem


@pytest.fixture
def games(write):
    def games(text, **options):
        return [game for _, game in read_results(write(text, "games.csv"), **options).rows]

    return games


@pytest.fixture
def refusal(write):
    """The message for a file, with the file's path taken off each line that has it."""

    def refusal(text, read=read_results, **options):
        path = write(text, "sheet.csv")
        with pytest.raises(Problem) as caught:
            read(path, **options)
        assert str(caught.value).startswith(f"{path}: ")
        return str(caught.value).replace(f"{path}: ", "")

    return refusal
