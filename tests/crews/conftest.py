import pytest

from cables import plug_in


@pytest.fixture
def plug(monkeypatch):
    """Attaches a virtual table, in place of any other."""

    def plug(table):
        plug_in(monkeypatch, COM3=table)
        return table

    return plug
