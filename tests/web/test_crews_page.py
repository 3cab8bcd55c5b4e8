"""Naming crews and entering a paper logbook in the browser."""

import pytest
from playwright.sync_api import expect

from campaigns import give_up
from crewtable.sim.esp32 import PortServer
from play import first_trick


@pytest.fixture
def plugged(table):
    with PortServer(table.esp32).start() as server:
        yield server


def test_a_family_names_itself_and_enters_its_paper_logbook(serve, open_page, table, plugged):
    site = serve(port=plugged.port)
    page = open_page(site, "/crews", width=360)
    new = page.get_by_role("region", name="New crew")
    new.get_by_label("The crew's name").fill("<b>Müllers")
    for seat, name in enumerate(["Zoë", "Björn", "{0}"], 1):
        new.get_by_label(f"Seat {seat}").fill(name)
    new.get_by_role("button").dblclick()
    expect(page.locator("#said")).to_have_text("<b>Müllers is on the table.")

    crew = page.get_by_role("region", name="<b>Müllers")
    crew.get_by_text("Go on from a paper logbook").click()
    crew.get_by_label("Attempts at mission 1", exact=True).fill("two")
    crew.get_by_role("button", name="Start the campaign").click()
    expect(page.locator("#alert")).to_contain_text("In mission 1, attempts must be a whole number")
    crew.get_by_label("Attempts at mission 1", exact=True).fill("2")
    crew.get_by_label("Distress signal in mission 1", exact=True).check()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    crew.get_by_role("button", name="Start the campaign").click()
    expect(crew).to_contain_text("Campaign 1: 1 won, score 3")

    live = site.listen("/live/events")
    with plugged.lock:
        assert table.screen.shows("Mission 2") and table.screen.shows("1.Zoë 2.Björn 3.{0}")
        table.keys.right()
        table.seat(1).tap("R4")
    live.shows("story", "Björn is commander")
    with plugged.lock:
        table.keys.menu("Give up")
        table.keys.right()
        table.keys.right()
    live.shows("story", "Last in the logbook")
    assert "Björn is commander" in site.get("/logbook/1?at=1").text
    page.get_by_role("link", name="Logbook").click()
    expect(page.locator("h2").first).to_contain_text("<b>Müllers, campaign 1")


def test_a_file_of_scores_and_the_other_forms(serve, table, plugged):
    site = serve(port=plugged.port)

    def post(action, status=200, files=None, **fields):
        answer = site.post(f"/crews/{action}", data=fields, files=files)
        assert answer.status_code == status, answer.text
        return answer.text

    post("add", name="Sunday", player1="Ada", player2="Bo", player3="Cy")
    post("add", name="Friday")
    assert "already" in post("add", 400, name="friday")
    scores = {"scores": ("ours.csv", b"Mission;Versuche\n1;4\n")}
    assert "plays mission 2 next" in post("start", crew="Sunday", files=scores)
    with plugged.lock:
        give_up(table)
    post("seat", crew="Friday")
    post("remove", crew="Sunday")
    assert "Only in the logbook" in site.get("/crews").text
    post("recover", crew="Sunday")
    assert "Campaign 1: 1 won, score 5" in site.get("/crews").text
    with plugged.lock:
        first_trick(table)
    assert "A game is under way" in post("seat", 400, crew="Sunday")


def test_without_a_table_the_page_says_what_to_do(serve, monkeypatch):
    monkeypatch.setattr("crewtable.link.ports.find_ports", list)
    site = serve()
    assert "Plug your table in" in site.get("/crews").text
    assert "No table found" in site.get("/crews?open").text
    assert serve(names=["hall"]).get("/crews").headers["location"] == "/sign-in"
