"""The pages as people use them."""

from playwright.sync_api import expect

import solstice_games
from commands import crewtable, jsonl
from events import enter, make_event
from samples import records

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
        *(f"event/{event.id}/{t}" for t in ("standings", "tables", "deals", "crews", "desk")),
        *(f"event/{event.id}/crews/{key}" for key in event.crews),
        "event/new",
    ]:
        if path:
            page.goto(site.url + path)
        for width, height in (360, 740), (1920, 1080):
            page.set_viewport_size({"width": width, "height": height})
            assert page.evaluate("document.documentElement.scrollWidth") <= width, path
