import pytest

from cables import plug_in
from crewtable.link.client import Link


@pytest.fixture(autouse=True)
def _nobody_waits_for_ever(monkeypatch):
    pause = Link.pause

    def pause_a_while(link, seconds):
        assert link.waited < 15, "enroll is still waiting for a card"
        pause(link, seconds)

    monkeypatch.setattr(Link, "pause", pause_a_while)


@pytest.fixture
def box(make_table, monkeypatch):
    """Plugged in, and without a deck."""
    box = make_table("box", enrolled=False)
    plug_in(monkeypatch, COM3=box)
    return box
