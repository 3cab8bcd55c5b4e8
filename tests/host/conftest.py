import pytest


@pytest.fixture
def box(make_table):
    """The one-pad table, which is the quickest to simulate."""
    return make_table("box")
