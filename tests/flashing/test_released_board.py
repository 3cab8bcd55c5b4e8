"""A box as 0.2.0 left it: mission 1 given up once, and the second attempt one trick in."""

from pathlib import Path
from zipfile import ZipFile

import pytest

from boards import data_of
from commands import json_of
from crewtable.link.sync import sync
from play import trick

pytestmark = pytest.mark.sockets("classic", soak=())
SAMPLE = Path(__file__).parents[1] / "formats/board-0.2.0.zip"


@pytest.fixture
def box(make_board, plug):
    with ZipFile(SAMPLE) as archive:
        files = {f"/{name}": archive.read(name) for name in archive.namelist()}
    box = plug(make_board(files, runtime="micropython"))
    box.switch_on()
    return box


def lose(box):
    assert box.screen.shows("Trick 2")
    trick(box, 0, "B1 B2 B9 B4")
    assert box.screen.shows("Logbook score: 2")
    box.keys.right()


def test_it_updates_in_the_middle_of_an_attempt_with_nothing_lost(box, logbook):
    def kept():
        return {path: data for path, data in data_of(box).items() if "state" not in path}

    before = kept()
    json_of("flash", "--yes")
    box.restart()
    assert kept() == before and "/missions.custom" in before
    lose(box)
    assert box.screen.shows("Mission 1, try 3")
    with box.link() as link:
        assert [added.result for added in sync(link, logbook).added] == ["given_up", "lost"]


def test_a_backup_before_the_update_holds_its_scores(box, tmp_path):
    lose(box)
    json_of("backup", tmp_path / "before.zip")
    with ZipFile(tmp_path / "before.zip") as archive:
        assert any("state" in name for name in archive.namelist())
