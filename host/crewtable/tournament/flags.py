"""What looks wrong in a crew's event, for the director to look into. No flag names a card."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from crewtable.games.phrasing import plural
from crewtable.language import say
from crewtable.tournament.ledger import short_id
from crewtable.tournament.notes import Crew, Deal, PaperResult, Ruling
from crewtable.tournament.results import Result

if TYPE_CHECKING:
    from crewtable.tournament.scorecard import Scorecard

ABOUT_CONDUCT = "restart", "late"  # the result counts, and a penalty may be the answer
HOLD_UP_THE_END = "missing", "contradicts"  # the standings are provisional while one is open


class Flag(NamedTuple):
    crew: Crew
    deal: Deal
    kind: str
    text: str
    settled: bool = False


def answers(action: str, kind: str) -> bool:
    """Whether such a ruling on a mission settles such a flag."""
    return action in ("note", "score") or (action == "points" and kind in ABOUT_CONDUCT)


def _knew(ruling: Ruling, result: Result) -> bool:
    if ruling.seen is None:  # a ruling from before 0.3.0
        return result.arrived <= ruling.at
    return result.deal in ruling.seen


def _on_results(card: "Scorecard") -> Iterator[Flag]:
    crew, closed_at = card.crew, card.event.closed_at
    for deal in card.missing:
        yield Flag(crew, deal, "missing", say("flags.missing"))
    for deal, result in card.results.items():
        if not isinstance(result.source, PaperResult) and (restarts := result.source.restarts):
            yield Flag(crew, deal, "restart", plural("flags.restarts", restarts))
        if result.result == "invalid":
            yield Flag(crew, deal, "invalid", say("flags.invalid"))
        if closed_at and result.arrived > closed_at and result.result == "won":
            yield Flag(crew, deal, "late", say("flags.late"))


def _gist(result: Result) -> tuple[object, ...]:
    return result.result == "won", result.result == "abandoned", result.distress


def _on_uncounted(card: "Scorecard") -> Iterator[Flag]:
    for result in card.all_results:
        counted, source = card.results.get(result.deal), result.source
        if not isinstance(source, PaperResult):
            text = say("flags.twice_on_a_box", source.table_id)
            is_news = counted is not result
        else:
            text = say("flags.twice_on_paper", short_id(source))
            is_news = not counted or _gist(counted) != _gist(result)
        if is_news:
            yield Flag(card.crew, result.deal, "twice", text)


def _on_rulings(card: "Scorecard") -> Iterator[Flag]:
    """A ruling that was made in sight of a result overrides it on purpose."""
    for score in card.missions:
        played = card.by_mission[score.mission]
        if not (played and (ruling := score.ruling)):
            continue
        if score.is_over and score.played_score != score.score:
            found = say("flags.played_score", score.played_score)
        elif not score.is_over and score.score <= score.attempts:
            found = say("flags.not_won", score.attempts)
        else:
            continue
        text = say("flags.contradicts", found, short_id(ruling), score.score)
        is_meant = all(_knew(ruling, result) for result in played)
        yield Flag(card.crew, played[-1].deal, "contradicts", text, is_meant)
    if ruling := card.withdrawal:
        since = [deal for deal, result in card.results.items() if not _knew(ruling, result)]
        text = say("flags.withdrawn", short_id(ruling))
        yield from (Flag(card.crew, deal, "withdrawn", text) for deal in since[-1:])


def _on_rival_scores(card: "Scorecard") -> Iterator[Flag]:
    """Two laptops may each have ruled a score. Rulings from before 0.3.0 cannot tell."""
    for ruling in (score.ruling for score in card.missions if score.ruling and score.ruling.nth):
        for other in card.rulings:
            is_rival = (other.action, other.mission) == ("score", ruling.mission)
            if is_rival and other.value != ruling.value and short_id(other) not in ruling.replaces:
                text = say(
                    "flags.rival_scores",
                    short_id(other),
                    other.value,
                    short_id(ruling),
                    ruling.value,
                )
                yield Flag(card.crew, Deal(ruling.mission or 0, 1), "contradicts", text)


def _on_size(card: "Scorecard") -> Iterator[str]:
    size, entered = card.crew.players, card.dossier.crew.players
    sizes = say("flags.and_as").join(map(str, sorted(set(card.dossier.sizes))))
    if size != entered:
        yield say("flags.played_size", entered, size)
    elif len(set(card.dossier.sizes)) > 1 and not (card.dossier.is_resized or card.results):
        yield say("flags.two_sizes", sizes, size)
    if card.box and card.stay and card.stay.players != size and not card.is_done:
        yield say("flags.box_size", card.box, card.stay.players)


def _on_boxes(card: "Scorecard") -> Iterator[str]:
    holding = [s.box for s in card.stays.values() if not (s.is_retired or s.is_released)]
    if len(boxes := sorted(set(holding))) > 1:
        yield say("flags.two_boxes", say("flags.and").join(boxes))
    if loading := card.unfinished_load:
        yield say("flags.unfinished_load", loading.box)


def flags_of(card: "Scorecard") -> list[Flag]:
    order = card.event.order
    flags = [*_on_results(card), *_on_uncounted(card), *_on_rulings(card), *_on_rival_scores(card)]
    flags += [Flag(card.crew, order[0], "size", text) for text in _on_size(card)]
    if card.dossier.has_namesake and not card.withdrawal:
        text = say("flags.name")
        flags.append(Flag(card.crew, order[0], "name", text))
    if not card.is_done:
        flags += [Flag(card.crew, order[card.reached], "box", text) for text in _on_boxes(card)]
    flags.sort(key=lambda flag: card.event.positions[flag.deal])
    ruled = {flag for r in card.rulings for flag in r.settles if answers(r.action, flag[1])}
    return [f._replace(settled=True) if (f.deal, f.kind) in ruled else f for f in flags]
