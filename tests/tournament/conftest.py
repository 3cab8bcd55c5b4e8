import pytest

from crewtable.logbook.database import Logbook


@pytest.fixture
def box(make_table):
    return make_table("box")


@pytest.fixture
def boxes(make_table):
    return [make_table("box", seed=seed) for seed in (1, 2)]


@pytest.fixture
def second(tmp_path):
    """Another laptop's logbook."""
    with Logbook(tmp_path / "second.sqlite") as opened:
        yield opened


@pytest.fixture
def desk_logbook(logbook, monkeypatch):
    """The logbook that commands use."""
    monkeypatch.setenv("CREWTABLE_LOGBOOK", str(logbook.path))
    return logbook
