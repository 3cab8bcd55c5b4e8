"""The logbook, replays, and what they keep hidden."""

import re

import pytest

import solstice_games
from commands import crewtable, jsonl
from crewtable import games
from crewtable.games import extras
from crewtable.games.crew import board as crew
from crewtable.games.solstice import board as solstice
from crewtable.logbook.database import Logbook, to_logged
from crewtable.web import boards
from crewtable.web.event import views
from events import enter, make_event
from journals import entries, entry
from samples import records

CARD = re.compile(r"\b[PBGYR][1-9]\b|(?:pink|blue|green|yellow|rocket) [1-9]")
CREW, SOLSTICE = games.NUMBERS["crew"], games.NUMBERS["solstice"]


def store(logbook, *added):
    crewtable("logs", "import", "-", "--logbook", logbook.path, stdin=jsonl(added))


def listed(page):
    return list(map(int, re.findall(r">#(\d+)<", page)))


def test_the_list_pages_back_through_every_attempt(serve, logbook):
    logbook.add(to_logged(data, "a1") for data in entries(60))
    site, seen, query = serve(), [], [""]
    while query:
        page = site.get("/logbook" + query[0]).text
        seen += listed(page)
        query = re.findall(r'href="(\?before=\d+)', page)
    assert seen == list(range(60, 0, -1))
    second = [attempt.number for attempt in logbook.attempts("mission = 2")]
    assert listed(site.get("/logbook?mission=2").text) == second[::-1] != []


def test_the_chart_follows_the_chosen_campaign_as_it_grows(serve, logbook):
    def bars(query=""):
        return re.findall(r'aria-label="Mission (\d+): score (\d+)', site.get(query).text)

    win = records("wins")[0]
    given_up = win | {"actions": [[0, "give_up"]]}
    logbook.add([to_logged(entry(1, given_up), "a1"), to_logged(entry(2, given_up), "a1")])
    site = serve()
    assert bars("/logbook") == [("1", "2")]
    logbook.add([to_logged(entry(3, given_up), "a1"), to_logged(entry(4, given_up, 1), "a1")])
    assert bars("/logbook") == [("1", "1")]
    assert bars("/logbook?campaign=2") == [("1", "3")]


def test_the_page_uses_the_games_own_words(serve, logbook):
    logbook.add([to_logged(entry(1, records("wins")[0]), "a1")._replace(distress=True)])
    page = serve().get("/logbook").text
    assert "<dt>missions won</dt>" in page
    assert 'aria-label="Mission 1: score 2, won, distress signal"' in page
    assert " players · distress signal" in page


@pytest.mark.parametrize("name", ["scanned", "unscanned", "edges"])
def test_each_chapters_board_shows_that_trick(name):
    game = games.adapter(CREW)
    for record in records(name)[:12]:
        if record["expect"]["result"] == "invalid":
            continue
        body = game.to_body(record)
        told = boards.chapters(CREW, body)
        for at, chapter in enumerate(told, 1):
            so_far = boards.body_until(CREW, body, told[:at])
            assert boards.chapters(CREW, so_far)[:at] == told[:at]
            if won := re.match(r"(.*) wins the trick", chapter.lines[-1]):
                position = crew.position(so_far)
                assert position.progress.startswith(chapter.title + " of")
                assert [seat.name for seat in position.seats if seat.won] == [won[1]]
                for seat in position.seats:
                    assert f"{seat.name} plays {seat.played.words}." in chapter.lines


def test_a_lost_attempt_has_the_solvers_finding(serve, logbook):
    store(logbook, *[r for r in records("scanned") if r["expect"]["result"] == "lost"][:6])
    found = ((a, extras.what_lost(a.game, a.body, a.result)) for a in logbook.attempts())
    attempt, text = next((a, f.text[0]) for a, f in found if "lost in trick" in f.text[0])
    site, url = serve(), f"/logbook/{attempt.number}"

    finding = site.get(url + "/finding").text
    assert text in finding
    page = site.get(url + re.search(r'href="(\?at=\d+)"', finding)[1]).text
    assert f"<h2>Trick {re.search(r'[0-9]+', text)[0]}</h2>" in page


def test_solstice_is_listed_and_replayed(serve, logbook):
    played = [solstice_games.random_record(seed) for seed in range(3)]
    store(logbook, solstice_games.EXAMPLE, *played)
    site = serve()
    assert listed(site.get("/logbook").text) == list(range(4, 0, -1))
    assert "seat 2 (Baltasar)" in site.get("/logbook/1?at=2").text
    assert not site.get("/logbook/1/finding").text.strip()
    for attempt, record in zip(logbook.attempts("number > 1"), played, strict=True):
        planets = games.adapter(SOLSTICE).judge(record)["planets"]
        assert [seat.planets for seat in solstice.position(attempt.body).seats] == planets
        for at in range(1, len(boards.chapters(SOLSTICE, attempt.body)) + 1):
            assert "<h2>Solstice</h2>" in site.get(f"/logbook/{attempt.number}?at={at}").text


def test_a_game_without_a_board_is_told_by_its_story(serve, logbook, monkeypatch):
    store(logbook, solstice_games.EXAMPLE)
    monkeypatch.setattr(extras, "find_spec", lambda _: None)
    page = serve().get("/logbook/1?at=2").text
    assert "seat 2 (Baltasar)" in page and '<div id="board"></div>' in page


def test_bad_addresses_get_a_reason(serve, logbook):
    logbook.add([to_logged(entry(1), "a1")])
    site = serve()
    for path in ["/2", "?campaign=2", "/1/nothing"]:
        assert site.get("/logbook" + path).status_code == 404
    for path in ["/x", "/1?at=99", "/1?at=0", "?before=-1", "?mission=²", "?before=" + "9" * 30]:
        answer = site.get("/logbook" + path)
        assert answer.status_code == 400 and "whole number" in answer.text


def crawl(site, *starts):
    """All that links lead to from these pages, and every attempt's addresses."""
    pages, waiting = (
        {},
        {*starts, *(f"/logbook/{n}{end}" for n in (1, 2) for end in ("/finding", ""))},
    )
    while waiting:
        answer = site.get(path := waiting.pop(), follow_redirects=True)
        pages[path] = answer.text
        links = re.findall(r'href="((?:/event|/logbook|\?)[^"#]*)', answer.text)
        found = {answer.url.join(link.replace("&amp;", "&")).raw_path.decode() for link in links}
        waiting |= found - pages.keys()
    return " ".join(pages.values())


def test_a_tournament_deal_is_secret_until_every_crew_has_played_it(serve, logbook):
    event = make_event(logbook, missions=[1])
    enter(event, "Ada", (1, 1), "won")
    site = serve()
    shown = crawl(site, "/logbook", "/event")
    assert "Ada" in shown and "hidden until" in shown and "No attempts yet" not in shown
    assert not CARD.search(shown) and " tricks" not in shown

    enter(event, "Bo", (1, 1), "given_up")
    replay = site.get("/logbook/1").text
    assert CARD.search(replay) and "of Ada, deal 1/1" in replay and "← Cup" in replay
    assert "Cup: Bo, deal 1/1" in site.get("/logbook").text
    assert 'href="/logbook/1"' in site.get(f"/event/{event.id}/deals").text

    third = enter(event, "Bo", (1, 2), "given_up")
    assert site.get(f"/logbook/{third.number}").status_code == 200  # Ada has won, and skips it


def test_a_large_events_deals_are_shown_one_mission_at_a_time(serve, logbook, monkeypatch):
    event = make_event(logbook)
    enter(event, "Ada", (1, 1), "won")
    enter(event, "Ada", (2, 1), "won")
    site, url = serve(), f"/event/{event.id}/deals"

    def missions(query=""):
        return re.findall(r"Mission (\d), attempt", site.get(url + query).text)

    assert missions() == ["1", "2"]
    monkeypatch.setattr(views, "MOST_RESULTS_A_PAGE", 7)
    assert (missions(), missions("?mission=2")) == (["1"], ["2"])
    assert site.get(url + "?mission=3").status_code == 404


def test_the_figures_say_when_they_leave_tournaments_out(serve, logbook):
    store(logbook, records("wins")[0])
    site = serve()
    assert "leaves out" not in site.get("/logbook").text
    enter(make_event(logbook), "Ada", (1, 1), "won")
    assert "That leaves out 1 from tournaments" in site.get("/logbook").text


def test_an_unfinished_attempt_and_an_unknown_events_stay_hidden(serve, logbook, tmp_path):
    store(logbook, records("wins")[0] | {"actions": []})
    with Logbook(tmp_path / "directors.sqlite") as directors:
        logbook.add([enter(make_event(directors, ["Ada"]), "Ada", (1, 1), "won")])
    shown = crawl(serve(), "/logbook")
    assert "unfinished" in shown and "hidden until" in shown and not CARD.search(shown)
