import threading
from functools import partial
from hashlib import sha256
from http.server import BaseHTTPRequestHandler, HTTPServer
from random import Random
from types import SimpleNamespace

import pytest

from cables import plug_in, plug_in_native
from crewtable.flashing import release
from crewtable.link import ports
from crewtable.profile import load_profile
from crewtable.sim.esp32.system import put_image, stand_in_image
from crewtable.sim.table import VirtualTable
from crewtable_core.chips import CHIPS, named
from soak import cases

SOCKETS = "classic", "s3-uart", "s3-usb"
BANNER, CODE = "MicroPython v1.26.1 on 2025-09-11", Random(1).randbytes(20_000)
OFFICIAL = {chip.image_name: stand_in_image(BANNER, CODE, chip=chip) for chip in CHIPS}


@pytest.fixture(autouse=True)
def site(tmp_path, monkeypatch):
    """Stands in for the download site, so that no test reaches the real one or the user's cache."""
    served = SimpleNamespace(images=dict(OFFICIAL), status=200, requests=[])
    for chip in CHIPS:
        monkeypatch.setattr(chip, "image_sha256", sha256(OFFICIAL[chip.image_name]).hexdigest())

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            served.requests.append(self.path)
            image = served.images[self.path[1:]]
            self.send_response(served.status)
            self.send_header("Content-Length", str(len(image)))
            self.end_headers()
            self.wfile.write(image)

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        monkeypatch.setenv(release.SITE_VARIABLE, f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(release, "cache_path", lambda chip: tmp_path / "cache" / chip.name)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield served
        server.shutdown()


def once_listed(esp32, given, choose_port=ports.choose_port):
    """Nobody types a command within a moment of switching a board on."""
    esp32.run_until(lambda: esp32.usb.product, 1000)
    return choose_port(given)


def pytest_configure(config):
    config.addinivalue_line("markers", "sockets(*quick, soak=SOCKETS): see pytest_generate_tests")


def pytest_generate_tests(metafunc):
    """A test runs on the sockets that it names. A soak adds those in `soak`, or all."""
    if "socket" in metafunc.fixturenames:
        marker = metafunc.definition.get_closest_marker("sockets")
        quick = marker.args if marker else ("classic",)
        allowed = marker.kwargs.get("soak", SOCKETS) if marker else SOCKETS
        metafunc.parametrize("socket", cases(quick, [s for s in allowed if s not in quick]))


@pytest.fixture
def profile(socket):
    return "box" if socket == "classic" else "box-s3"


@pytest.fixture
def chip(profile):
    return named(load_profile(profile).chip)


@pytest.fixture
def plug(monkeypatch, socket):
    """Attaches one more virtual table, or another in its place."""
    attached = {}

    def plug(table, name="COM3"):
        if socket == "s3-usb":
            monkeypatch.setattr(ports, "choose_port", partial(once_listed, table.esp32))
            return plug_in_native(monkeypatch, table)
        attached[name] = table
        plug_in(monkeypatch, **attached)
        return table

    return plug


@pytest.fixture
def make_board(profile):
    """A box without our firmware. `image` replaces its MicroPython, and b"" removes that."""
    made = []

    def make(files=None, image=None, runtime="cpython", flash=None, profile=profile):
        board = VirtualTable(
            load_profile(profile), runtime, flash, install=False, seed=2 + len(made)
        )
        made.append(board)
        if files:
            board.flash.write_files(files)
        if image is not None:
            put_image(board.flash, image)
        board.esp32.power_on()
        return board

    yield make
    for board in made:
        board.esp32.power_off()
