"""The menu for language, brightness and sound."""

from crewtable_device import piezo
from crewtable_device.lights import BRIGHTNESS_LEVELS
from crewtable_device.tools.menu import Menu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.table import Table
    from crewtable_device.tools.menu import Item


def open_preferences(table: "Table") -> None:
    settings, say = table.settings, table.say

    def change(name: str, value: object) -> None:
        settings.set(name, value)
        table.apply_settings()
        menu.title = say("settings")
        table.acknowledge(None)
        table.piezo.play(piezo.CHIME)

    def items() -> "list[Item]":
        brightness, sound = settings.get("brightness", 2), settings.get("sound", True)
        steps = len(BRIGHTNESS_LEVELS)
        return [
            (say("language"), lambda: change("language", say("next_language"))),
            (
                say("brightness", brightness + 1, steps),
                lambda: change("brightness", (brightness + 1) % steps),
            ),
            (say("sound", say("on" if sound else "off")), lambda: change("sound", not sound)),
        ]

    menu = Menu(table, say("settings"), items)
