"""Everyone, as crewtable.games.Game asks for it."""

from collections.abc import Iterable

from crewtable_core.games.everyone.attempt import Attempt

from crewtable.games import Card, Score
from crewtable.games.interface import Outcome, Terms
from crewtable.games.tricks import game as tricks

MICROPYTHON_SCRIPT, read_script_line = tricks.MICROPYTHON_SCRIPT, tricks.read_script_line
TERMS = Terms()
CARDS: list[Card] = []  # none besides the playing cards, which all trick games share

GAME = tricks.TrickGame("everyone", Attempt)
judge, judge_in_words, story = GAME.judge, GAME.judge_in_words, GAME.story
to_body, to_record, summarise = GAME.to_body, GAME.to_record, GAME.summarise


def table_files() -> dict[str, bytes]:
    return {}


def scores(outcomes: Iterable[Outcome]) -> list[Score]:
    return []
