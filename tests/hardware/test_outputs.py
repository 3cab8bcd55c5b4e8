import re
from importlib.resources import files

from click.testing import CliRunner

from crewtable.profile import Piezo, load_profile
from crewtable_hardware.__main__ import main
from crewtable_hardware.bom import total_cents
from crewtable_hardware.outputs import BUILDS, HARDWARE, Output, documents, stale, update

GUIDE, PROFILES = HARDWARE / "README.md", HARDWARE.parent / "docs" / "profiles.md"


def test_the_committed_drawings_match_the_profile(built_in):
    assert stale(documents(built_in), BUILDS / built_in.name) == [], "run `make hardware`"


def test_a_moved_pin_makes_stale_the_files_that_show_it():
    moved = load_profile("box").model_copy(update={"piezo": Piezo(pin=13)})
    expected = ["README.md", "circuit.net", "schematic.svg", "wiring-panel.svg"]
    assert stale(documents(moved), BUILDS / "box") == expected


def test_the_drawings_name_the_profiles_strip_and_screen(built_in):
    lights = built_in.lights.model_copy(update={"colour_order": "GRBW"})
    screen = built_in.screen.model_copy(update={"controller": "sh1106"})
    other = built_in.model_copy(update={"lights": lights, "screen": screen})
    sources = {output.name: output.source for output in documents(other)}
    wiring = "".join(text for name, text in sources.items() if name.startswith("wiring"))
    for text in (sources["bom.csv"], sources["circuit.net"], sources["schematic.svg"], wiring):
        assert set(re.findall(r"WS2812|SK6812|SSD13|SH1106", text)) == {"SK6812", "SH1106"}
    assert "Its arrows point" in wiring and "Go by the labels" in wiring


def test_reordered_leds_make_the_render_and_the_mats_stale():
    box = load_profile("box")
    lights = box.lights.model_copy(
        update={"each_seat": ("turn", "top", "middle", "bottom", "used")}
    )
    outdated = stale(documents(box.model_copy(update={"lights": lights})), BUILDS / "box")
    assert {"box.png", "mat-box.svg", "print.pdf"} <= set(outdated)


def test_an_update_remakes_what_was_edited_or_lost_and_clears_what_is_left_over(tmp_path):
    outputs = [Output(name, name) for name in ("kept", "edited", "lost", "dropped")]
    list(update(outputs, tmp_path))
    (tmp_path / "edited").write_text("by hand")
    (tmp_path / "lost").unlink()
    assert stale(outputs[:3], tmp_path) == ["edited", "lost", "dropped"]
    assert [path.name for path in update(outputs[:3], tmp_path)] == ["edited", "lost"]
    assert stale(outputs[:3], tmp_path) == []
    assert not (tmp_path / "dropped").exists()


def test_a_builders_copy_cannot_overwrite_the_built_in_drawings(tmp_path):
    text = (files("crewtable_profiles") / "box.toml").read_text()
    (tmp_path / "mine.toml").write_text(text.replace("pin = 15", "pin = 13"))
    result = CliRunner().invoke(main, [str(tmp_path / "mine.toml")])
    assert result.exit_code == 1
    assert "Change its `name`" in result.output


def test_the_guide_quotes_the_bills_totals(built_in):
    (row,) = re.findall(rf"^\| \[`{built_in.name}`\].*", GUIDE.read_text("utf-8"), re.MULTILINE)
    assert f"US${round(total_cents(built_in) / 100)} " in row


def test_the_manuals_example_is_a_sound_profile(tmp_path):
    (example,) = re.findall(r"```toml\n(.*?)```", PROFILES.read_text("utf-8"), re.DOTALL)
    (tmp_path / "mine.toml").write_text(example, "utf-8")
    assert documents(load_profile(tmp_path / "mine.toml"))[0].source.startswith("# The `kitchen`")
