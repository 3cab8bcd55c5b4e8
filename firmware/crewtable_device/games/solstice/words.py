"""How seats, choices, reminders and refusals are written on the screen."""

from crewtable_core.games.solstice import actions, cards
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.actions import NONE
from crewtable_core.refusals import NOT_IN_HAND, NOT_YOUR_TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.games.solstice.referee import Referee
    from crewtable_device.games.solstice.session import Session
    from crewtable_device.table.context import Table


def seat_name(session: "Session", seat: int) -> str:
    captain = session.referee().setup.captains[seat]
    place = session.places[seat]
    return f"{place + 1} " + (session.table.player(place) or session.ui.say(f"name_{captain}"))


def choice(session: "Session", kind: str, value: int) -> str:
    """One value of an argument, whose kind is a letter of actions.ARGUMENTS."""
    say = session.ui.say
    if value == NONE and kind != "n":
        return say("none_" + kind)
    if kind in "so":
        return seat_name(session, value)
    if kind == "h":
        return say("home_of", session.places[value] + 1)
    if kind in "nl":
        return say("ship_" + (kind if value else "0"), value)
    return say(f"{'p' if kind == 'q' else kind}_{value}")


def reminder(table: "Table", verb: int) -> "tuple[str, str] | None":
    """A title and a text, for what the players have to do on the board."""
    if verb == actions.GIVE:
        verb = cards.ROXELANE
    if verb > actions.LACE_CONQUEST and verb != actions.DESTROY:
        return None
    return table.ui.say(f"name_{verb}"), table.ui.say(f"remind_{verb}")


def why_not(referee: "Referee", seat: int, verb: int) -> str:
    """The key of the text that explains a refusal."""
    bar = referee.bars(seat, verb)
    if bar == NOT_YOUR_TURN:
        return "you_are_out" if referee.books[row.ELIMINATED + seat] else bar
    own_crew = verb > cards.BASE and cards.nation(verb) == referee.setup.nation(seat)
    if bar and not (bar == NOT_IN_HAND and own_crew):
        return bar
    return f"need_{verb}"
