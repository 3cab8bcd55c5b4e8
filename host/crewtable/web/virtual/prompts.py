"""What the page asks of the visitor at this moment, and the buttons that answer it."""

from typing import NamedTuple

from crewtable.games.crew import board, crewmates, tactics, words
from crewtable.games.crew.dealer import GAME, Wish
from crewtable.language import say
from crewtable.sim import menus
from crewtable.web.virtual import facts
from crewtable.web.virtual.decisions import Decision
from crewtable.web.virtual.visitor import Visitor
from crewtable_core.games.crew import verbs
from crewtable_core.games.crew.referee import Referee
from crewtable_core.tricks import actions, phases


class Choice(NamedTuple):
    move: str
    words: str
    is_usual: bool = False
    task: board.Task | None = None  # drawn in place of the words


class Prompt(NamedTuple):
    text: str
    choices: tuple[Choice, ...] = ()


def _choice(move: str, *, is_usual: bool = False) -> Choice:
    return Choice(move, say(f"play.do_{move.replace(' ', '_')}"), is_usual)


def before_dealing(wish: Wish) -> Prompt:
    """If that would end a game."""
    keep = Choice("cancel", say("play.do_keep"), is_usual=True)
    return Prompt(say("play.end_game", wish.mission), (keep, _choice("deal")))


def _between_attempts(visitor: Visitor) -> Prompt:
    company = visitor.company
    screen = company.table.screen
    if screen.wording.game != GAME:
        return Prompt(say("play.other_game", screen.say("game_name")))
    if mission := company.dealer.offered_mission():
        deal = Choice("next", say("play.do_start", mission), is_usual=True)
        return Prompt(say("play.lobby", mission), (deal,))
    return Prompt(say("play.follow_screen"))


def _result(visitor: Visitor, judge: Referee) -> Prompt:
    if not visitor.company.visitors_seats():
        return Prompt(say("play.result_watched", words.outcome(judge)))
    goes_on = judge.result in ("won", "abandoned")
    again = Choice("next", say("play.do_next" if goes_on else "play.do_again"), is_usual=True)
    return Prompt(say("play.result", words.outcome(judge)), (again,))


def _option(judge: Referee, option: Decision) -> Choice:
    last, kind = option.in_words(judge, opening=True)[-1], option.last_kind
    if kind != "task":
        return Choice(option.move, say("play.do_announce", last) if kind == "card" else last)
    card = option.given[-1]
    tasks = board.tasks_of(judge, judge.tasks.owner(card))
    return Choice(option.move, last, task=next(it for it in tasks if it.card == board.card(card)))


def _decision(visitor: Visitor, judge: Referee, decision: Decision) -> Prompt:
    text = say(f"play.ask_{decision.name}_{len(decision.given)}", *decision.in_words(judge))
    if decision.verb == verbs.CHOOSE:
        text = f"{text} {facts.question(judge)}"
    options = [_option(judge, option) for option in visitor.options()]
    return Prompt(text, (*options, *[_choice("cancel")] * visitor.may_cancel()))


def _answer(judge: Referee) -> Prompt:
    task = tactics.asked_about(judge) or 0
    answers = [
        Choice(f"answer {word}", facts.answer(judge, task, word == "yes").capitalize())
        for word in ("yes", "no")
    ]
    commander = words.seat(judge.setup, judge.setup.commander, opening=True)
    return Prompt(say("play.asked", commander, facts.question(judge)), tuple(answers))


def _own_turn(visitor: Visitor, judge: Referee, seat: int) -> str:
    if visitor.drafting_seat() is not None:
        deed = say("play.turn_take")
    elif judge.phase == phases.PASSING:
        taker = (seat + judge.pass_step) % judge.setup.seats
        deed = say("play.turn_pass", words.seat(judge.setup, taker))
    elif judge.trick:
        deed = say("play.turn_play", facts.suit_led(judge))
    else:
        deed = say("play.turn_lead")
    if len(visitor.company.visitors_seats()) == 1:
        return say("play.your_turn", deed)
    key = "play.turn_for_jarvis" if seat == judge.setup.jarvis else "play.turn_at_seat"
    return say(key, deed, seat + 1)


def _waiting(visitor: Visitor, judge: Referee) -> Prompt:
    """Whose move it is, and what the visitor may do first."""
    company, awaited = visitor.company, tactics.awaited(judge)
    chances = [
        "radio" if verb == actions.RADIO else Decision(verb).name
        for verb in crewmates.chances(company)
    ]
    # The radio and the distress signal have controls that are always there.
    offers = tuple(_choice(name) for name in chances if name not in ("radio", "distress"))
    if (seat := crewmates.awaited_visitor(company)) is not None:
        return Prompt(_own_turn(visitor, judge, seat), offers)
    if not awaited:
        return Prompt(say("play.revealing"))
    if crewmates.next_step(company) or crewmates.yet_to_answer(company):
        return Prompt(say("play.waiting_for", words.seat(judge.setup, awaited[0])))
    if crewmates.is_drawing(judge):
        return Prompt(say("play.draw"), (Choice("go on", say("play.do_draw"), is_usual=True),))
    why = next(iter(chances), "held")
    text = say(f"play.wait_{why}", words.seat(judge.setup, awaited[0], opening=True))
    return Prompt(text, (_choice("go on", is_usual=True), *offers))


def prompt(visitor: Visitor) -> Prompt:
    company, judge = visitor.company, visitor.company.judge
    is_crew = company.table.screen.wording.game == GAME
    if is_crew and menus.is_open(company.table):
        return Prompt(say("play.menu_open"), (_choice("close"),))
    if not judge:
        return _between_attempts(visitor)
    if judge.phase == phases.OVER:
        return _result(visitor, judge)
    if company.calling is not None:
        return Prompt(say("play.radio_armed"), (_choice("cancel"),))
    if visitor.picks_radio_seat:
        seats = [
            Choice(f"radio {seat + 1}", words.seat(judge.setup, seat, opening=True))
            for seat in visitor.radio_seats()
        ]
        return Prompt(say("play.radio_who"), (*seats, _choice("cancel")))
    if decision := visitor.decision():
        return _decision(visitor, judge, decision)
    if visitor.answering_seat() is not None:
        return _answer(judge)
    return _waiting(visitor, judge)
