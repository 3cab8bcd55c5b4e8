"""A tournament as its director, a projector and a phone meet it."""

import csv
import io
import re

import pytest
import segno
from playwright.sync_api import expect

from cables import plug_in
from crewtable.tournament import Deal, Entrant, add_crews, add_ruling, open_event
from crewtable.tournament.rulings import close
from event_crews import play_deal, take_turn
from events import card, enter, make_event

MARKUP, FORMULA, UMLAUTS = "<img src=x onerror=alert(1)>", "=1+1", "Größe & Söhne"
FORM = f"Time,Name,Gruppe,Players,Who\n1,Eve,{MARKUP},4,\n2,Jim,{FORMULA},4,Al & Bo & Cy & Di\n"
expect.set_options(timeout=30_000)


def press(page, button, says):
    page.get_by_role("button", name=button).click()
    expect(page.get_by_role("status")).to_contain_text(says)


def go(page, *links):
    for link in links:
        page.get_by_role("link", name=link, exact=True).first.click()


def test_a_director_runs_an_event_from_creation_to_print(
    serve, open_page, logbook, make_table, monkeypatch
):
    plug_in(monkeypatch, usb=(box := make_table("box")))
    site = serve(names=["desk.example.test"])
    projector, desk = open_page(site, "/event"), open_page(site, "/sign-in")
    desk.get_by_label("token").fill(site.token)
    desk.keyboard.press("Enter")
    go(desk, "an event", "Create an event")
    desk.get_by_label("Name").fill("<b>Cup</b>")
    desk.get_by_label("Missions, in").fill("1")
    desk.get_by_label("Attempts").fill("1")
    form = {"name": "form.csv", "mimeType": "text/csv", "buffer": FORM.encode()}
    desk.get_by_label("A list").set_input_files(form)
    expect(desk.locator("#checked")).to_contain_text("unclear which column has the crews' names")
    desk.get_by_label("crews' names").select_option("Gruppe")
    desk.get_by_label("players' names").select_option("Who")
    expect(desk.locator("#checked tbody")).to_contain_text(f"{FORMULA}4Al, Bo, Cy, Di")
    press(desk, "Create the event", "Created <b>Cup</b>: 2 crews of 4.")
    expect(projector.locator("h1")).to_have_text("<b>Cup</b>")

    desk.get_by_label("Crews on a box").select_option(
        label="All crews, taking turns at these boxes"
    )
    press(desk, "Load the boxes", f"{FORMULA}: loaded; next is deal 1/1.")
    desk.get_by_label("Or type").fill(f"{UMLAUTS}, 3")
    press(desk, "Enter the crews", "Added 1 crew of 3.")
    with desk.expect_popup() as opened:
        desk.get_by_role("button", name="Put on paper").click()
    expect(opened.value.locator("h1")).to_have_text([f"{UMLAUTS}: results", "For the sorter only"])

    event = open_event(logbook)
    play_deal(box, event.setup(4, Deal(1, 1)), win=False)
    take_turn(box, FORMULA)
    play_deal(box, event.setup(4, Deal(1, 1)), win=True)
    press(desk, "Sync the boxes", "2 new results")
    go(desk, UMLAUTS)
    desk.get_by_label("Lost").check()
    press(desk, "Enter the result", "Deal 1/1 lost on paper. Its total is 10.")
    expect(desk.locator("#paper-result")).to_be_hidden()
    desk.get_by_text("Void", exact=True).first.click()
    press(desk, "Take it back", "Its next deal is 1/1, on paper.")
    desk.get_by_label("Won").check()
    desk.get_by_label("Minutes, such").fill("7:30")
    press(desk, "Enter the result", "won on paper in 0:07:30. Its total is 1.")
    desk.get_by_text("Name, size and players").click()
    desk.get_by_label("Name", exact=True).fill("Trio")
    press(desk, "Save the changes", f"{UMLAUTS} is now called Trio.")

    expect(projector.locator(".standings h2")).to_have_text("All crews, final")
    expect(projector.locator(".standings tbody a")).to_have_text([FORMULA, "Trio", MARKUP])
    expect(projector.locator(".division h2")).to_have_text(["Crews of 3", "Crews of 4"])
    assert site.get("/logbook/2").status_code == 403
    go(desk, "Desk")
    desk.get_by_text("Close the event").click()
    press(desk, "Close it for good", "is closed")
    expect(desk.locator("#closing, #late, #load")).to_have_count(3)
    expect(desk.locator("#closing:visible, #late:visible, #load:visible")).to_have_count(0)
    press(desk, "Sync the boxes", "the event is off the box")
    assert site.get("/logbook/2").status_code == 200

    table = site.get(f"/event/{event.id}/standings.csv").content.decode("utf-8-sig")
    crews = [row["crew"] for row in csv.DictReader(io.StringIO(table))]
    assert crews == ["Trio", f"'{FORMULA}", MARKUP]
    go(desk, "Page to print")
    for text in (MARKUP, "Al, Bo, Cy, Di", "won on paper"):
        expect(desk.get_by_role("cell", name=text).first).to_be_visible()
    expect(desk.locator("time")).to_have_text(re.compile(r"\d{4}-\d\d-\d\d"))
    assert desk.pdf().startswith(b"%PDF")
    go(projector, "Deals", MARKUP)
    expect(projector.locator("#finding")).to_contain_text("The win was lost")


def test_forms_follow_the_event_and_survive_a_double_click_and_a_lost_reply(
    serve, open_page, logbook
):
    event = make_event(logbook)
    page = open_page(serve(), f"/event/{event.id}/tables")
    form = page.locator("#ruling")
    form.locator("[name=crew]").select_option(label="Bo")
    form.locator("[name=action]").select_option("points")
    form.get_by_label("Reason").fill(MARKUP)
    expect(form.locator("[value=reinstate]")).to_have_count(0)
    add_crews(event, [Entrant("Late", 4)])
    add_ruling(event, "withdraw", "Left", "Ada")
    expect(form.locator("[value=reinstate]")).to_have_count(1)
    expect(form.locator("[name=crew] option")).to_have_text(["", "Ada", "Bo", "Late"])
    form.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("Points are from 1")

    form.get_by_label("Score, points").fill("2")
    page.route("**/rulings", lambda route: (route.fetch(), route.abort()), times=1)
    form.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    form.get_by_role("button").dblclick()
    expect(page.get_by_role("status")).to_contain_text("Bo: Total +2. That is saved already")
    expect(page.locator("#rulings")).to_contain_text(f"Bo Total +2. {MARKUP}")
    assert card(event, "Bo").total == 22
    close(event, "Over")
    expect(page.locator(".tile .result")).to_contain_text(["withdrawn", "unfinished", "unfinished"])


def test_a_paper_result_that_is_sent_again_stays_with_its_deal(serve, open_page, logbook):
    event = make_event(logbook)
    page = open_page(serve(), f"/event/{event.id}/crews/{event.crew('Ada').key}")
    form = page.locator("#paper-result")
    form.get_by_label("Lost").check()
    page.route("**/results", lambda route: (route.fetch(), route.abort()), times=1)
    form.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("No answer came")
    expect(form.locator("[value='1/2']")).to_have_count(1)
    press(page, "Enter the result", "That is saved already")
    assert list(map(str, card(event).results)) == ["1/1"]
    expect(form.locator("[name=deal]")).to_have_value("1/2")


@pytest.mark.parametrize("missions", [5, 30])
def test_a_player_finds_their_crew_from_the_projector_and_sees_every_column(
    serve, open_page, logbook, missions
):
    crews = [("W" * 60, 4), ("Bo", 4)]
    event = make_event(logbook, crews, range(1, missions + 1), attempts=1)
    enter(event, "Bo", (1, 1), "won")
    site = serve(names=["desk.example.test"])
    page = open_page(site, "/event", 1920, 1080)
    url = page.locator(".invitation small").inner_text()
    assert url == site.url.replace("127.0.0.1", "desk.example.test") + f"event/{event.id}/crews"
    modules = page.locator(".qr path").last.get_attribute("d")
    assert f'd="{modules}"' in segno.make_qr(url, error="m").svg_inline()

    for width in (320, 390, 800, 1280):
        page.set_viewport_size({"width": width, "height": 740})
        boxes = "cells => cells.map(cell => cell.getBoundingClientRect())"
        for box in page.locator(".standings tbody :is(td, th, li)").evaluate_all(boxes):
            assert box["width"] and box["left"] >= 0 and box["right"] <= width
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(url.replace("desk.example.test", "127.0.0.1"))
    page.get_by_role("link", name="Bo 4 players").click()
    expect(page.locator("main")).to_contain_text("Next: mission 2, attempt 1.")
    expect(page.locator("form")).to_have_count(0)
