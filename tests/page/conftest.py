import pytest

from tests.rigs.browser import COUNT_TAPS, NO_SETTLING, PHONE, PhonePage, chromium
from tests.rigs.slow_link import SlowLink


@pytest.fixture(scope="package")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def open_page(browser, live):
    """Each page must end with no script error, having asked nothing of any other host."""
    pages = []

    def open_page(port=None, **options):
        pages.append(PhonePage(browser, port or live.http.port, **options))
        return pages[-1]

    yield open_page
    for page in pages:
        page.context.close()
        assert page.errors == []
        assert {url.split("/")[2] for url in page.asked} == {page.origin.split("/")[2]}


@pytest.fixture
def wifi(live):
    link = SlowLink(live.http.port)
    yield link
    link.close()


@pytest.fixture
def coach(live, open_page):
    """A paired phone. The Colts defend the north end, and have a first down on their own 32."""
    live.start().phone.send("new_game", home="Saints", away="Colts", receives="away")
    assert live.phone.send("kickoff", ball_on=32)["ok"]
    return open_page(size=PHONE, script=NO_SETTLING + COUNT_TAPS).pair(live)
