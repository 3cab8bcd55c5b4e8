import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

import pytest

from chromium import browser as browser
from crewtable.installing.site import build_site, micropython_images
from crewtable.profile import load_profile
from crewtable.sim.esp32 import Flash
from crewtable.sim.esp32.system import put_image, stand_in_image
from crewtable.sim.table import VirtualTable
from crewtable_core.chips import CHIPS
from web_serial import Cable

SOURCE = Path(__file__).parents[2] / "installer"
PATIENCE_S = 300


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """Served from a subfolder, as on a project's pages."""
    assert (SOURCE / "node_modules").is_dir(), "esptool-js is missing; `make test` installs it."
    root = tmp_path_factory.mktemp("site")
    for chip in CHIPS:
        (root / chip.name).write_bytes(stand_in_image(chip=chip))
    images = micropython_images(root / chip.name for chip in CHIPS)
    build_site(SOURCE, root / "install", images)
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=root)) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/install/"
        yield SimpleNamespace(url=url, source=SOURCE, folder=root / "install", images=images)
        server.shutdown()


@pytest.fixture(scope="module")
def context(browser):
    """As wide as a small phone."""
    size = {"width": 320, "height": 640}
    with browser.new_context(viewport=size, reduced_motion="reduce") as context:
        context.set_default_timeout(PATIENCE_S * 1000)
        context.new_page()  # keeps the window open, which is slow to make
        yield context


@pytest.fixture
def page(context, site):
    """Fails the test if the page breaks a script or its policy, or loads from elsewhere."""
    page, faults = context.new_page(), []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda note: "Security Policy" in note.text and faults.append(note))
    page.on("request", lambda asked: asked.url.startswith(site.url) or faults.append(asked))
    yield page
    page.close()
    assert not faults


@pytest.fixture
def blank_board():
    made = []

    def make(profile="box", megabytes=4):
        flash = Flash.of_megabytes(megabytes)
        put_image(flash, b"")
        made.append(VirtualTable(load_profile(profile), "micropython", flash, install=False))
        made[-1].esp32.power_on()
        return made[-1]

    yield make
    for board in made:
        board.esp32.power_off()


@pytest.fixture
def plug(page, site):
    """Opens the page with this board at its port."""

    def plug(board, **options):
        cable = Cable(page, board, **options)
        page.goto(site.url)
        return cable

    return plug
