"""Keeps the scene that is showing. Scenes name the next one here, and import none."""

from crewtable_device import loading

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from crewtable_device.table.game import Game
    from crewtable_device.table.scene import Scene

    # By name, where each scene or menu is: "package.module.Name". That is called with the game,
    # and then the arguments of `go` or `open`.
    Routes = dict[str, str]


class Router:
    game: "Game"
    routes: "Routes"
    scene: "Scene"
    overlay: "Scene | None" = None  # a menu or page, open over the scene

    def go(self, name: str, *arguments: object) -> None:
        self.scene = self._find(name, loading.SCENE)(self.game, *arguments)

    def open(self, name: str, *arguments: object) -> None:
        """For a menu or page, which lays itself over the scene."""
        self._find(name, loading.TOOL)(self.game, *arguments)

    def _find(self, name: str, slot: int) -> "Any":
        module, _, member = self.routes[name].rpartition(".")
        return getattr(loading.borrow(module, slot), member)

    def top(self) -> "Scene":
        return self.overlay or self.scene
