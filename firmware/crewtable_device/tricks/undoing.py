"""Undoing at the players' request."""

from crewtable_core.tricks import actions
from crewtable_device.pads.tag import UNDONE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_core.tricks.actions import Action
    from crewtable_device.tricks.session import TrickSession


def describe(session: "TrickSession", action: "Action") -> str:
    seat, verb, first, _ = action
    card = session.card_name(first) if verb in session.verbs_with_a_card and first else ""
    return session.ui.say(f"undo_{verb}", session.seats.name(seat), card)


def undo(session: "TrickSession", count: int) -> None:
    """Cards that are taken back count again only once they are laid again."""
    ui, undone = session.ui, session.take_back(count)
    played = [first for _, verb, first, _ in undone if verb == actions.PLAY]
    session.laid.survey.set_aside(UNDONE, lambda tag: tag.card in played)
    if session.is_dealing:  # it ended without a deal, so there is no attempt to return to
        session.discard()
    else:
        session.is_undoing = True
        session.advance(True)
    ui.acknowledge(session.seats.places[undone[0][0]])
    text = ui.say("replayed") if len(played) > 1 else describe(session, undone[0])
    ui.notify(ui.say("undone", text))
