"""What the visitor knows of the game, in sentences: the mission, what was agreed, and the story."""

from collections.abc import Iterator
from itertools import groupby

from crewtable import games
from crewtable.games.crew import tactics, words
from crewtable.games.crew.company import Company
from crewtable.games.replays import without_checks
from crewtable.language import say
from crewtable.web.virtual.decisions import FORMS, Decision
from crewtable_core.games.crew import mission as missions
from crewtable_core.games.crew import verbs
from crewtable_core.games.crew.referee import Referee
from crewtable_core.tricks.referee import NOT_PASSED

CHAPTERS_SHOWN = 2  # players may look at the last trick, but not further back


def suit_led(judge: Referee) -> str:
    return str(words.suit(judge.trick[0]))


def question(judge: Referee) -> str:
    """The one that the commander has to settle now."""
    mission = judge.mission
    if task := tactics.asked_about(judge):
        return say("play.question_task", words.card(task))
    if mission.options & missions.MUTES_CHOSEN:
        return say("play.question_mute")
    if mission.options & missions.ASKS_GOOD_OR_BAD:
        return say("play.question_mood")
    is_decision = mission.assignment == missions.DECISION
    return say("play.question_all_tasks" if is_decision else "play.question_role")


def answer(judge: Referee, task: int, is_willing: bool) -> str:
    is_mood = not task and judge.mission.options & missions.ASKS_GOOD_OR_BAD
    yes, no = ("good", "bad") if is_mood else ("yes", "no")
    return say(f"play.{yes if is_willing else no}")


def _answers(company: Company, judge: Referee) -> Iterator[str]:
    """To the question that is open, or else to the last one."""
    task = tactics.asked_about(judge)
    task = next(reversed(company.answers), 0) if task is None else task
    said = [
        say("play.says", words.seat(judge.setup, seat, opening=True), answer(judge, task, word))
        for seat, word in sorted(company.answers.get(task, {}).items())
    ]
    if said:
        yield " ".join([say("play.about_task", words.card(task))] * bool(task) + said)


def _exchange(company: Company, judge: Referee) -> Iterator[str]:
    passed, own = judge.passed, company.visitors_seats()
    if not passed or NOT_PASSED in passed:
        return
    for seat in own:
        taker, giver = ((seat + step) % len(passed) for step in (judge.pass_step, -judge.pass_step))
        yield say(
            "play.exchange" if own == [seat] else "play.exchange_at_seat",
            seat=words.seat(judge.setup, seat, opening=True),
            lost=words.card(passed[seat]),
            taker=words.seat(judge.setup, taker),
            got=words.card(passed[giver]),
            giver=words.seat(judge.setup, giver),
        )


def standing(company: Company) -> Iterator[str]:
    """What holds for the rest of the attempt."""
    if not (judge := company.judge):
        return
    setup = judge.setup
    commander = words.seat(setup, setup.commander, opening=True)
    is_own = company.wish.seating == "one" and company.is_visitors(setup.commander)
    yield say("play.you_command") if is_own else say("play.commander", commander)
    if setup.jarvis < setup.seats:
        yield say("play.jarvis")
    yield from _answers(company, judge)
    for seat, verb, *arguments in company.done:
        if verb in FORMS and verb != verbs.GIVE:
            actor, left = (words.seat(setup, s % setup.seats) for s in (seat, seat + 1))
            decided = Decision(verb, tuple(arguments))
            yield say(f"play.done_{decided.name}", *decided.in_words(judge), actor=actor, left=left)
    yield from _exchange(company, judge)


def story(view: bytes) -> list[str]:
    steps = without_checks(games.adapter(view[0]).story(view[1:])) if view else []
    chapters = [[step.text for step in each] for _, each in groupby(steps, lambda s: s.chapter)]
    return [line for lines in chapters[-CHAPTERS_SHOWN:] for line in lines]
