"""How cards, tasks and tokens are written on the screen."""

from crewtable_core.games.crew import pack
from crewtable_core.tricks import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.tasks import Tasks
    from crewtable_device.table import Table

TOKENS = ("", "¹", "²", "³", "⁴", "⁵", "›¹", "›²", "›³", "›⁴", "Ω")
POSITIONS = "?▲●▼"


def card_name(table: "Table", card: int) -> str:
    name = table.say(f"card_{card >> 4 & 7}", card & 15)
    return table.say("task_card", name) if card & pack.TASK_CARD else name


def task(tasks: "Tasks", index: int) -> str:
    return cards.name(tasks.cards[index]) + TOKENS[tasks.tokens[index]]
