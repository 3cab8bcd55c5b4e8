"""How tasks and their tokens are written on the screen."""

from crewtable_core.tricks import cards

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.crew.tasks import Tasks

TOKENS = ("", "¹", "²", "³", "⁴", "⁵", "›¹", "›²", "›³", "›⁴", "Ω")


def task(tasks: "Tasks", index: int) -> str:
    return cards.sign(tasks.cards[index]) + TOKENS[tasks.tokens[index]]
