import pytest

from cables import plug_in


@pytest.fixture
def box(make_table, monkeypatch):
    """Plugged in, and without a deck."""
    box = make_table("box", enrolled=False)
    plug_in(monkeypatch, COM3=box)
    return box
