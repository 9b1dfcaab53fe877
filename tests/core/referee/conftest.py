"""New games, in which the home team is about to receive."""

import pytest

from hangtime.config.files import load_book
from tests.core.referee.sheet import Sheet


@pytest.fixture(params=["mwefl", "vefn"])
def game(request):
    return Sheet(request.param, receives="home")


@pytest.fixture
def mwefl():
    return Sheet("mwefl", receives="home")


@pytest.fixture
def vefn():
    return Sheet("vefn", receives="home")


@pytest.fixture
def league(write):
    def begin(extends, changes, **options):
        book = load_book(write(f'format = 1\nextends = "{extends}"\n{changes}\n'))
        return Sheet(book, **{"receives": "home", **options})

    return begin
