"""What the players have set on the table itself."""

import json

from crewtable_device.storage import files, installed

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PATH = "/settings.json"


class Settings:
    def __init__(self) -> None:
        self.values: dict[str, Any] = {}
        try:
            self.values = json.loads(files.read(PATH))
        except ValueError:  # none yet, or damaged: the defaults apply
            pass

    def get(self, name: str, default: "Any") -> "Any":
        return self.values.get(name, default)

    def game(self) -> str:
        """The name of its package."""
        return str(self.get("game", None) or installed.games()[0][0])

    def language(self) -> str:
        return str(self.get("language", "en"))

    def set(self, name: str, value: "Any") -> None:
        self.update({name: value})

    def update(self, values: "dict[str, Any]") -> None:
        if any(value != self.values.get(name) for name, value in values.items()):
            self.values.update(values)
            self.replace(self.values)

    def replace(self, values: "dict[str, Any]") -> None:
        self.values = values
        files.replace(PATH, json.dumps(values).encode())
