"""The order of the self-test. The buttons come early, since all later steps need them."""

import machine

from crewtable_core.chips import Chip
from crewtable_device.boot import wiring
from crewtable_device.diagnosis import panel
from crewtable_device.diagnosis.self_test import buttons, outputs, pads
from crewtable_device.diagnosis.self_test.dialogue import Dialogue, Stopped
from crewtable_device.diagnosis.self_test.report import Report

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable


def _check_all(dialogue: Dialogue, report: Report) -> None:
    try:
        sound = pads.check_readers(dialogue, report)
        buttons.check(dialogue, report)
        pads.check_with_sticker(dialogue, report, sound)
        outputs.check_leds(dialogue, report)
        outputs.check_piezo(dialogue, report)
    except Stopped:
        pass
    finally:
        panel.lights_off(dialogue.profile)


def run(feed_watchdog: "Callable[[], None]") -> None:
    machine.freq(Chip.cpu_hz)
    dialogue = Dialogue(wiring.read_profile(), feed_watchdog)
    while True:
        report = Report(dialogue)
        _check_all(dialogue, report)
        if not report.present():
            return
