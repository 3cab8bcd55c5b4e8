"""Every command writes a whole file or none, and replaces nothing that it did not write."""

import resource
from contextlib import contextmanager
from pathlib import Path

import pytest

from cables import plug_in
from commands import crewtable, error_of
from crewtable import whole_files
from crewtable.errors import CrewtableError
from events import enter, make_event

WRITERS = [
    "tournament export -o",
    "tournament export --format html -o",
    "tournament sheets -o",
    "tournament share",
    "logs export -o",
    "decks export -o",
    "backup",
]


@contextmanager
def disk_with_room_for(size):
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@pytest.fixture
def event(logbook, monkeypatch):
    monkeypatch.setenv("CREWTABLE_LOGBOOK", str(logbook.path))
    made = make_event(logbook)
    enter(made, "Ada", (1, 1), "won")
    return made


@pytest.fixture
def target(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick/file"


@pytest.mark.parametrize("command", WRITERS)
def test_a_full_disk_leaves_nothing_and_a_file_of_ones_own_stays(
    command, event, target, make_table, monkeypatch
):
    if command.split()[0] in ("decks", "backup"):
        plug_in(monkeypatch, box=make_table("box"))
    words = *command.split(), target
    with disk_with_room_for(100):
        refusal = error_of(*words)
    assert str(target) in refusal and not list(target.parent.iterdir())
    crewtable(*words)
    assert list(target.parent.iterdir()) == [target] and target.stat().st_size > 100
    target.write_text("mine")
    assert "exists" in error_of(*words) and target.read_text() == "mine"


@pytest.mark.parametrize("form", ["csv", "html"])
def test_an_export_replaces_only_itself_and_only_with_a_whole_one(event, target, form):
    words = "tournament", "export", "--format", form, "-o", target
    crewtable(*words)
    first = target.read_bytes()
    enter(event, "Bo", (1, 1), "won")
    with disk_with_room_for(100):
        error_of(*words)
    assert target.read_bytes() == first
    crewtable(*words)
    assert target.read_bytes() != first
    edited = target.read_bytes().replace(b"Ada", b"Ida")
    target.write_bytes(edited)
    assert "has been edited" in error_of(*words) and target.read_bytes() == edited


def test_a_file_that_is_saved_during_the_draft_stays(target):
    with pytest.raises(CrewtableError, match="exists"), whole_files.drafting(target) as draft:
        draft.write_text("ours")
        target.write_text("theirs")
    assert [path.read_text() for path in target.parent.iterdir()] == ["theirs"]


def test_links_streams_and_empty_files_are_written_through(target):
    target.touch()
    link = target.with_name("link")
    link.symlink_to(target)
    whole_files.write(link, b"results")
    assert link.is_symlink() and target.read_bytes() == b"results"
    with pytest.raises(CrewtableError, match="No space left"):
        whole_files.write(Path("/dev/full"), b"results")
