"""How an action comes about: from a card or a seat's list, and then a question an argument."""

from crewtable_core.games.solstice import actions, cards
from crewtable_core.games.solstice import books as row
from crewtable_core.games.solstice.abilities import LACE_FOR_A_PLANET
from crewtable_core.games.solstice.actions import A_FRIGATE, GALLEON, NO_CHANGE, NONE
from crewtable_device.games.solstice import words
from crewtable_device.games.solstice.choice import Choice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.games.solstice.session import Session
    from crewtable_device.table.menus import Item

_SAVE_AFTER_MS = 1500  # a save between two quick presses could swallow the second


def ask(session: "Session", seat: int, verb: int, chosen: "tuple[int, ...]" = ()) -> bool:
    """Asks for the next argument, or acts if none is missing. False if it is refused."""
    judge, kinds = session.referee(), actions.ARGUMENTS.get(verb, "")[len(chosen) :]
    if not kinds or judge.bars(seat, verb):
        return session.act(seat, verb, *chosen + tuple(actions.VALUES[k][0] for k in kinds))
    values = judge.choices(seat, verb, chosen)
    if not values:
        session.refuse(seat, verb)
        return False
    if len(values) == 1 and kinds[0] in "hln":
        return ask(session, seat, verb, chosen + (values[0],))
    kind, say = kinds[0], session.ui.say
    if verb == actions.CONQUER and not chosen:
        values = values[1:]  # a free planet has an item of its own

    def item(value: int) -> "Item":
        is_no_ship = verb == cards.ANTAO and value == NONE
        label = words.choice(session, "l" if is_no_ship else kind, value)
        return label, lambda: ask(session, seat, verb, chosen + (value,))

    title = say(f"ask_{kind if kind in 'hlnb' else verb}")
    back = (lambda: session.router.open("game_menu")) if verb == actions.GIVE else session.show
    choice = Choice(session, session.places[seat], title, [item(value) for value in values], back)
    if kind in "so":
        choice.by_button = {session.places[v]: i for i, v in enumerate(values) if v != NONE}
    return True


def use_card(session: "Session", seat: int, card: int) -> bool:
    """False if the card is refused."""
    judge, table, place = session.referee(), session.table, session.places[seat]
    verb, captain = card & cards.KIND_MASK, judge.setup.captains[seat]
    if verb == cards.FIRST_OFFICER and captain < cards.HILLETJE:
        verb = captain
    if verb == cards.FIRST_OFFICER or cards.HILLETJE <= verb <= cards.ANNA:
        table.ui.acknowledge(place)
        session.show(words.reminder(table, verb))
        return True
    earlier = session.router.scene
    if actions.ARGUMENTS.get(verb) and judge.is_possible(seat, verb):
        table.ui.acknowledge(place)
    if not ask(session, seat, verb):
        return False
    if verb == cards.COMMODORE and isinstance(session.router.scene, Choice):
        laid = session.router.scene.commodores = {card}
        if isinstance(earlier, Choice) and earlier.place == place:
            laid.update(earlier.commodores)
        if judge.is_possible(seat, actions.LACE_CONQUEST):
            if len(laid) == LACE_FOR_A_PLANET:
                return ask(session, seat, actions.LACE_CONQUEST)
            table.ui.notify(table.ui.say("commodores", len(laid)))
    return True


def open_moves(session: "Session", seat: int) -> None:
    """All that the seat can do now, the likeliest first."""
    judge, say, place = session.referee(), session.ui.say, session.places[seat]
    captain = judge.setup.captains[seat]

    def offer(verb: int, key: str = "", *chosen: int) -> "list[Item]":
        if judge.bars(seat, verb):
            return []
        return [(say(key or f"name_{verb}"), lambda: ask(session, seat, verb, chosen))]

    def possible(verb: int, key: str = "", *chosen: int) -> "list[Item]":
        return offer(verb, key, *chosen) if judge.is_possible(seat, verb, chosen) else []

    def group(key: str, items: "list[Item]") -> "list[Item]":
        def open_group() -> None:
            Choice(session, place, say(key), items, lambda: open_moves(session, seat))

        return [(say(key), open_group)] if items else []

    items = offer(actions.COLLECT) + offer(actions.TAKE_TURN) * (seat != judge.books[row.ON_TURN])
    items += offer(actions.CONQUER, "conquer_free", NONE) + possible(
        actions.CONQUER, "conquer_from"
    )
    if captain < cards.HILLETJE or captain == cards.LIJSBET:
        items += offer(captain, f"use_{captain}")
    crew = offer(actions.LACE_CONQUEST)
    for card in range(cards.COMMODORE, cards.BASE, -1):
        crew = offer(card) + crew
    items += group("crew_cards", crew)
    if not judge.bars(seat, actions.SPICES):
        items.append((say(f"name_{actions.SPICES}"), lambda: open_spices(session, seat)))
    # The two gains stay on the list at their limit, so that the table can say why not.
    ships = offer(actions.BUILD, "frigate_built", A_FRIGATE)
    ships += possible(actions.SINK, "frigate_lost", A_FRIGATE)
    ships += possible(actions.SINK, "galleon_lost", GALLEON)
    ships += possible(actions.BUILD, "galleon_back", GALLEON)
    markers = offer(actions.GAIN_BONUS) + possible(actions.SPEND_BONUS) + possible(actions.DESTROY)
    items += group("ships", ships) + group("markers", markers)
    items += possible(actions.LOSE) + offer(actions.DRAW) + offer(actions.WIN) + offer(actions.END)
    if items:
        Choice(session, place, say(f"name_{captain}"), items, session.show)
    else:
        session.refuse(seat, actions.SPICES)


def open_spices(session: "Session", seat: int) -> None:
    """Each press counts at once, and all of them together make one action."""
    table, place, booked = session.table, session.places[seat], [NO_CHANGE, NO_CHANGE]

    def title() -> str:
        judge = session.referee()
        return table.ui.say("spices_held", judge.spices(seat, 0), judge.spices(seat, 1))

    def change(spice: int, step: int) -> None:
        assert session.match
        single = [NO_CHANGE, NO_CHANGE]
        single[spice] += step
        if session.referee().would_refuse(seat, actions.SPICES, *single):
            table.ui.refuse(place, "spice_cap" if step > 0 else "no_spice")
            return
        if booked != [NO_CHANGE, NO_CHANGE]:
            session.match.retract()
        booked[spice] += step
        if booked != [NO_CHANGE, NO_CHANGE]:
            session.enter(seat, actions.SPICES, *booked)
        table.ui.acknowledge(place)
        table.ui.set_alarm(_SAVE_AFTER_MS)
        choice.title = f"{place + 1}: {title()}"

    def item(spice: int, step: int) -> "Item":
        return table.ui.say(f"p_{spice}") + (" +1" if step > 0 else " -1"), lambda: change(
            spice, step
        )

    items = [item(spice, step) for step in (1, -1) for spice in (0, 1)]
    choice = Choice(session, place, title(), items, session.show)
