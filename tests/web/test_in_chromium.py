"""The pages as people use them."""

import csv
import io

from playwright.sync_api import expect

import solstice_games
from commands import crewtable, jsonl
from event_crews import play_deal
from events import at_desk, enter, make_event
from samples import records

MARKUP, FORMULA, UMLAUTS = "<img src=x onerror=alert(1)>", "=1+1", "Größe & Söhne"
expect.set_options(timeout=30_000)


def play_a_card(page):
    """Tries the hand from the left, by keyboard, until the table accepts a card."""
    hand = page.locator("#hands .card")
    for name in hand.evaluate_all("cards => cards.map(card => card.value)"):
        page.evaluate("window.told = document.querySelector('#prompt').firstChild")
        page.locator(f'[value="{name}"]').press("Enter")
        answered = """() => !told.isConnected ? "accepted"
            : /You must follow/.test(document.querySelector("#rows").textContent) && "refused" """
        if page.wait_for_function(answered).json_value() == "accepted":
            return
        page.keyboard.press("j")  # the menu takes the notice off the screen
        expect(page.locator("#rows")).to_contain_text("Back")
        page.keyboard.press("j")
        expect(page.locator("#rows")).not_to_contain_text("Back")
    raise AssertionError("the table accepts no card")


def test_a_visitor_plays_a_mission_while_a_spectator_watches(serve, open_page):
    site = serve(seed=3, speed=6)
    spectator, page = open_page(site, "/live"), open_page(site, "/")
    prompt = page.locator("#prompt")
    page.get_by_role("button", name="Take the task").click()
    expect(prompt).to_contain_text("lead a card")
    expect(page.locator("#seat1 .leds")).to_have_attribute("aria-label", "Lights on: turn")
    assert len(page.locator("#oled path").get_attribute("d")) > 1000
    expect(spectator.locator("#story")).to_contain_text("Seat 1 takes the task")

    expect(page.locator("#hands .card").first).to_be_focused()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#hands .card").nth(1)).to_be_focused()
    while "Your turn" in prompt.inner_text():
        play_a_card(page)
        prompt.get_by_text("Your turn").or_(prompt.get_by_text("Press OK")).wait_for()
    expect(page.locator("#hands .card:focus")).to_have_count(1)
    outcome = spectator.locator(".outcome").inner_text().partition("Mission")[2]

    page.keyboard.press("l")
    page.get_by_role("link", name="Replay the last attempt").click()
    expect(page.locator("main > p")).to_contain_text(outcome)
    expect(page.locator(".held .chip")).to_have_count(40)
    page.keyboard.press("ArrowRight")
    expect(page.locator(".progress")).to_have_text("Trick 1 of 10")
    expect(page.locator(".held .chip")).to_have_count(36)


def test_a_director_runs_a_small_event(serve, open_page, logbook, make_table):
    event = make_event(logbook, [MARKUP, FORMULA, UMLAUTS], [1], "<b>Cup</b>", attempts=1)
    site = serve(names=["desk.example.test"])
    projector, desk = open_page(site, "/event"), open_page(site, "/sign-in")
    desk.get_by_label("token").fill(site.token)
    desk.keyboard.press("Enter")
    desk.get_by_role("link", name="an event").click()
    desk.get_by_role("link", name="Tables").click()
    expect(desk.locator("h1")).to_have_text("<b>Cup</b>")
    expect(desk.locator(".tile h2")).to_have_text([MARKUP, FORMULA, UMLAUTS])

    for win in (False, True):
        box = make_table("box")
        at_desk(box, event, "load")
        play_deal(box, event.setup(4, event.order[0]), win=win)
        at_desk(box, event)
    expect(projector.locator("tbody th").first).to_have_text(FORMULA)
    expect(desk.locator(".tile .result")).to_contain_text(["finished", "finished", "needs a box"])
    assert site.get("/logbook/2").status_code == 403

    form = desk.locator("form").first
    form.get_by_label("Crew").first.select_option(label=UMLAUTS)
    form.locator("[name=action]").select_option("score")
    form.get_by_label("Reason").fill(MARKUP)
    form.get_by_role("button").click()
    expect(desk.get_by_role("alert")).to_contain_text("A score needs its mission")
    form.locator("[name=action]").select_option("withdraw")
    form.get_by_role("button").click()
    expect(desk.locator("#rulings")).to_contain_text(f"{UMLAUTS} Withdrawn. {MARKUP}")
    expect(projector.locator(".standings h2")).to_have_text("Crews of 4, final")
    expect(projector.locator("tbody th")).to_have_text([FORMULA, MARKUP, UMLAUTS])

    table = site.get(f"/event/{event.id}/standings.csv").content.decode("utf-8-sig")
    crews = [row["crew"] for row in csv.DictReader(io.StringIO(table))]
    assert crews == [f"'{FORMULA}", MARKUP, UMLAUTS]
    desk.get_by_role("link", name="Page to print").click()
    expect(desk.get_by_role("cell", name=MARKUP).first).to_be_visible()
    projector.get_by_role("link", name="Deals", exact=True).click()
    projector.get_by_role("link", name=MARKUP).click()
    expect(projector.locator("#finding")).to_contain_text("The win was lost")


def test_every_page_fits_a_phone_and_a_projector(serve, open_page, logbook):
    stored = [*records("wins")[::5], solstice_games.EXAMPLE]
    crewtable("logs", "import", "-", "--logbook", logbook.path, stdin=jsonl(stored))
    event = make_event(logbook, ["W" * 60, "Bo"], range(1, 6), "W" * 60)
    enter(event, "Bo", (1, 2), "given_up")
    site = serve(speed=1)
    page = open_page(site, "/table")
    expect(page.locator("#hands .card")).to_have_count(10)
    paths = ["live", "logbook", "logbook/9?at=2", "logbook/21", "practice", "sign-in", "nowhere"]
    for path in [
        None,
        *paths,
        *(f"event/{event.id}/{t}" for t in ("standings", "tables", "deals")),
    ]:
        if path:
            page.goto(site.url + path)
        for width, height in (360, 740), (1920, 1080):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
