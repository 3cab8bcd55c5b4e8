"""The menu during a game, and the help that the lobby's menu has too."""

from crewtable_core.games.solstice import actions, cards
from crewtable_core.games.solstice import setup as rule
from crewtable_device import screen
from crewtable_device.solstice import words
from crewtable_device.tools.menu import Menu, Pages, Question

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.solstice.session import Session
    from crewtable_device.table import Table
    from crewtable_device.tools.menu import Item

_HELP_PAGES = 7


def open_text(table: "Table", title: str, *keys: str) -> None:
    """Each text has a page to itself."""
    lines: list[str] = []
    for key in keys:
        lines += [""] * (-len(lines) % screen.BODY_ROWS) + screen.wrap(table.say(key))
    Pages(table, table.say(title), lines)


def open_help(table: "Table") -> None:
    open_text(table, "help", *[f"help_{page}" for page in range(_HELP_PAGES)])


def _open_guide(table: "Table") -> None:
    def item(card: int) -> "Item":
        return table.say(f"name_{card}"), lambda: open_text(table, f"name_{card}", f"remind_{card}")

    listed = range(actions.LACE_CONQUEST + 1)
    Menu(table, table.say("guide"), lambda: [item(card) for card in listed if card != cards.BASE])


def _open_preferences(table: "Table") -> None:
    from crewtable_device.tools.preferences import open_preferences

    open_preferences(table)


def common_items(table: "Table") -> "list[Item]":
    return [
        (table.say("help"), lambda: open_help(table)),
        (table.say("guide"), lambda: _open_guide(table)),
        (table.say("settings"), lambda: _open_preferences(table)),
    ]


def rule_label(table: "Table", rules: bytes, index: int) -> str:
    value: object = rules[index]
    if index == rule.SHORT_ROUND:
        value = table.say(f"lasts_{value}")
    elif rule.HIGHEST_RULES[index] == 1:
        value = table.say("yes" if value else "no")
    elif not value and index != rule.START_FRIGATES:
        value = "-"
    return table.say(f"rule_{index}", value)


def _ask_to_undo(session: "Session", last: "actions.Action") -> None:
    say = session.table.say
    seat, verb, first, second = last
    lines = [words.seat_name(session, seat), say(f"name_{verb}")]
    for index, kind in enumerate(actions.ARGUMENTS.get(verb, "")):
        value = (first, second)[index]
        if kind == "a":
            lines.append(say(f"p_{index}") + f" {value - actions.NO_CHANGE:+}")
        elif value != actions.NONE or kind in "nq" or (verb == actions.CONQUER and not index):
            lines.append(words.choice(session, "l" if kind == "k" else kind, value))
    Question(session.table, say("undo_title"), lines, lambda: session.act(seat, actions.UNDO))


def open_game_menu(session: "Session") -> None:
    table, say, rules = session.table, session.table.say, session.referee().rules

    def show_rules() -> None:
        Pages(table, say("house_rules"), [rule_label(table, rules, i) for i in range(len(rules))])

    def ask_to_stop() -> None:
        Question(table, say("stop"), screen.wrap(say("stop_costs")), session.file)

    def items() -> "list[Item]":
        assert session.match
        listed: list[Item] = []
        last = session.match.last_action()
        if last:
            listed.append((say("undo"), lambda: _ask_to_undo(session, last)))
        listed += common_items(table) + [(say("house_rules"), show_rules)]
        return listed + [(say("stop"), ask_to_stop)] if session.status() == "playing" else listed

    Menu(table, say("menu"), items)
