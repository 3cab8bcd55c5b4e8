"""The two things that the table asks of a game: a Game, and the Scene that it is showing."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.pads import Pad
    from crewtable_device.table import Table


class Scene:
    """One screen, and what cards and buttons do while it shows. By default they do nothing."""

    def __init__(self, table: "Table") -> None:
        self.table = table

    def on_tag(self, pad: "Pad", key: bytes) -> bool:
        """For a scene that is open over the game. True if it takes the tag for itself."""
        return False

    def on_card(self, pad: "Pad", card: int) -> bool:
        """True if the card may stay on the pad; otherwise the table asks for it to be lifted."""
        return True

    def on_seat(self, seat: int, long: bool) -> None:
        pass

    def on_key(self, key: int) -> None:
        pass

    def on_alarm(self) -> None:
        pass

    def light(self) -> None:
        """Sets the lights, all of which start dark, and the pad to favour."""

    if TYPE_CHECKING:  # every scene has it, and a stub would cost heap

        def draw(self) -> None:
            """Calls table.page()."""


class Game:
    NUMBER = 0  # in journals and decks
    threshold = -1  # bytes between garbage collections; -1 waits until the heap is full
    scene: Scene

    if TYPE_CHECKING:

        def status(self) -> str:
            """One of "idle", "playing" and "result"."""

        def may_stall(self) -> bool:
            """Whether a flash write could pass now without a quick tap being missed."""

        def public_view(self) -> bytes:
            """What a spectator may know of the game under way."""

        def card_name(self, card: int) -> str:
            """For a code in a deck, in the table's language."""
