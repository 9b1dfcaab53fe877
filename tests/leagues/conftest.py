import pytest

from tests.leagues.commissioner import FOUR, Commissioner


@pytest.fixture
def cli(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    return Commissioner(tmp_path / "data")


@pytest.fixture
def league(cli):
    """Four teams that meet twice, by VEFN's rules."""
    cli("new", "Winter", *FOUR, "--rules", "vefn", "--round-robins", 2)
    return cli
