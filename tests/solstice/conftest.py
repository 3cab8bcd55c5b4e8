import pytest


@pytest.fixture
def table(make_table):
    table = make_table()
    table.change_game("solstice")
    return table
