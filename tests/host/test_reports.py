"""The short cuts that keep a large logbook quick give what the long way gives."""

from random import Random

import pytest

from crewtable.logbook import reports
from crewtable.logbook.database import Logbook, to_logged
from journals import entry

TEMPLATE = to_logged(entry(1), "a1")


def attempt(random, serial, **details):
    drawn = {
        "hash": random.randbytes(16),
        "serial": serial,
        "campaign": random.randrange(2),
        "mission": random.randint(1, 8),
        "result": random.choice(["won", "lost", "lost", "lost", "abandoned", "open"]),
        "distress": random.random() < 0.2,
        "label": random.choice([b"", b"", b"", b"note", b"event/1"]),
    }
    return TEMPLATE._replace(**drawn | details)


@pytest.mark.parametrize("history", ["in order", "merged", "imported", "erased"])
def test_one_campaign_scores_as_it_does_among_all(logbook, monkeypatch, history):
    monkeypatch.setattr(reports, "LONG_CAMPAIGN", 25)
    random, serials = Random(1), list(range(1, 301))
    serials = {
        "in order": serials,
        "merged": random.sample(serials, 300),
        "imported": [0] * 300,
        "erased": serials[:200] + serials[:100],
    }[history]
    logbook.add(attempt(random, serial) for serial in serials)
    every = reports.campaigns(logbook)
    assert len(every) == (4 if history == "erased" else 2)
    for number in range(2):
        alone = [campaign.scores for campaign in reports.table_campaigns(logbook, "a1", number)]
        assert alone == [campaign.scores for campaign in every if campaign.number == number]


def test_an_erase_parts_campaigns_even_if_their_own_serials_differ(logbook):
    random = Random(2)
    logbook.add(
        attempt(random, serial, campaign=campaign, mission=1, result="lost", label=b"")
        for serial, campaign in [(1, 0), (2, 1), (1, 0), (2, 0), (3, 1)]
    )
    assert [campaign.latest for campaign in reports.table_campaigns(logbook, "a1", 1)] == [2, 5]


def test_the_latest_campaign_is_that_of_the_latest_mission(logbook):
    random, lost = Random(3), {"campaign": 0, "result": "lost", "label": b""}
    logbook.add([attempt(random, 1, **lost), attempt(random, 1, table_id="b2", **lost)])
    logbook.add([attempt(random, 2, game=2, mission=0, **lost)])
    assert reports.latest_campaign(logbook).table_id == "b2"


def test_an_overview_that_is_kept_up_equals_a_new_one_and_counts_no_tournament(logbook):
    random, kept = Random(4), reports.overview(logbook)
    for size in (1, 40, 0, 1, 60):
        tables = random.choices(["a1", "b2"], k=size)
        logbook.add(attempt(random, 0, table_id=table) for table in tables)
        kept = reports.overview(logbook, kept)
        assert kept == reports.overview(logbook)
    home = [each for each in logbook.attempts() if each.label != b"event/1"]
    assert sum(figures.results.total() for figures in kept.figures) == len(home) < logbook.count()
    assert sum(figures.distress for figures in kept.figures) == sum(each.distress for each in home)
    assert kept.campaigns[0] == (home[-1].number, home[-1].table_id, home[-1].campaign)
    assert len(kept.campaigns) == 4


def test_an_overview_of_a_replaced_logbook_starts_anew(logbook, tmp_path):
    random = Random(5)
    logbook.add(attempt(random, 0) for _ in range(10))
    with Logbook(tmp_path / "other") as other:
        other.add(attempt(random, 0) for _ in range(20))
        assert reports.overview(other, reports.overview(logbook)) == reports.overview(other)
