import pytest

from play import first_trick


@pytest.fixture
def table(make_table):
    """Seat 0 is about to lead."""
    made = make_table()
    first_trick(made)
    return made


@pytest.fixture(params=["table", "box", "box-pn532"])
def any_table(make_table, request):
    """The same, with each kind of reader."""
    made = make_table(request.param)
    first_trick(made)
    return made
