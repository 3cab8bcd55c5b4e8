"""Deque's axe finds nothing serious on any page."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "tools/axe/node_modules/axe-core/axe.min.js"
PHONE, LAPTOP = {"width": 360, "height": 740}, {"width": 1366, "height": 768}
# What is folded away would go unchecked.
CHECK = """async () => {
    for (const details of document.querySelectorAll("details")) details.open = true;
    const { violations } = await axe.run({ resultTypes: ["violations"] });
    return violations.flatMap(({ id, nodes }) =>
        nodes.map(({ impact, html }) => [impact, id, html.slice(0, 120)]));
}"""


def serious_findings(page):
    assert AXE.exists(), "axe-core is missing; `make axe` installs it."
    page.evaluate(AXE.read_text("utf-8"))
    found = set()
    for size in PHONE, LAPTOP:
        page.set_viewport_size(size)
        found |= {
            f"{page.title()}: {rule}: {html}"
            for impact, rule, html in page.evaluate(CHECK)
            if impact in ("serious", "critical")
        }
    return sorted(found)


def test_axe_finds_nothing_serious(full_site, open_page):
    site = full_site
    page = open_page(site, "/sign-in?lang=de")
    found = serious_findings(page)
    page.locator("[name=token]").fill(site.token)
    page.keyboard.press("Enter")
    page.locator("main .empty").wait_for()
    arrivals = {"/table": "#hands .card", "/logbook/1?at=2": "#finding *"}
    for path in site.pages:
        page.goto(site.url + path[1:])
        page.locator(arrivals.get(path, "h1")).first.wait_for(state="attached")
        found += serious_findings(page)
    page.goto("about:blank")
    page.set_content(site.post(f"/event/{site.event.id}/sheets").text)
    found += serious_findings(page)
    assert not found, "\n".join(found)
