"""Rulings that are wrong, sent twice, or made on two laptops, and what they do to time and ties."""

import random
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from commands import crewtable, error_of, json_of, tournament
from crewtable.errors import CrewtableError
from crewtable.logbook.database import Logbook
from crewtable.tournament import Deal, add_ruling, merging, note_store, open_event, tables
from crewtable.tournament.ledger import short_id
from crewtable.tournament.notes import Sighting
from crewtable.tournament.paper import enter_result
from crewtable.tournament.rulings import close, void
from events import board, card, enter, make_event, open_flags


def take_back(event, saved, reason="A slip"):
    return void(event, short_id(saved.decision), reason)


def ranks(event):
    return {c.crew.name: rank for rank, c in board(event).standings()}


def test_a_score_on_the_wrong_crew_is_flagged_by_their_win_and_voided(desk_logbook):
    event = make_event(desk_logbook, ["Ada"], missions=[1])
    ruled = crewtable("tournament", "rule", "Ada", "--mission=1", "--score=10", "--reason=Left")
    assert "Its total is 10.\nThe crew has not finished mission 1 yet." in ruled.stdout
    its_id = re.search(r"tournament void (\w+)", ruled.stderr)[1]
    enter(event, "Ada", (1, 1), "won")
    assert f"Its results score 1, but ruling {its_id} sets 10" in tournament("status")
    assert "provisional" in tournament("standings")
    assert tournament("void", its_id.upper()) == (
        f"Ada: Voided {its_id} (Score 10, mission 1). Its total is 1.\n"
        "That settles: contradicts 1/1.\n"
    )
    assert "VOID: Score 10" in tournament("status") and "final" in tournament("standings")
    assert "saved already" in tournament("void", its_id)
    assert "void already" in error_of("tournament", "void", its_id, "--reason", "Again")
    assert "No ruling or paper result" in error_of("tournament", "void", "1")


@pytest.mark.parametrize(
    ("score", "played", "flagged"),
    [
        (2, ["won"], True),
        (1, ["won"], False),
        (1, ["given_up"], True),
        (2, ["given_up"], False),
        (2, ["given_up", "given_up"], True),
        (10, ["abandoned"], False),
    ],
)
def test_only_results_that_disagree_with_a_score_are_flagged(logbook, score, played, flagged):
    event = make_event(logbook)
    add_ruling(event, "score", "Why", "Ada", 1, score)
    for number, outcome in enumerate(played, 1):
        enter(event, "Ada", (1, number), outcome)
    assert open_flags(event) == [(f"1/{len(played)}", "contradicts")] * flagged
    add_ruling(event, "note", "The ruling stands", "Ada", 1)
    assert (open_flags(event), card(event).missions[0].score) == ([], score)


def test_a_score_says_what_it_overrides_and_is_flagged_only_if_it_could_not_know(logbook, second):
    event = make_event(logbook)
    merging.share(event, second.path)
    enter(event, "Ada", (1, 1), "won")
    enter(event, "Bo", (1, 1), "won")
    told = add_ruling(event, "score", "Cheated", "Ada", 1, 10).told
    assert told[1] == "It overrides the score of 1 that the crew has played."
    add_ruling(open_event(second), "score", "Never came", "Bo", 1, 10)
    assert merging.merge(logbook, second.path).told == ["Cup has 1 open flag."]
    assert (open_flags(event), open_flags(event, "Bo")) == ([], [("1/1", "contradicts")])


def test_play_after_a_withdrawal_is_flagged(logbook):
    event = make_event(logbook)
    enter(event, "Ada", (1, 1), "won")
    withdrawn = add_ruling(event, "withdraw", "Left", "Ada")
    assert open_flags(event) == []
    enter(event, "Ada", (2, 1), "won")
    assert open_flags(event) == [("2/1", "withdrawn")]
    take_back(event, withdrawn)
    assert (open_flags(event), card(event).state) == ([], "finished")


@pytest.mark.parametrize(
    "ruling",
    [("note", 1, 0), ("score", 1, 5), ("points", 1, 2), ("strike", 1, 2), ("withdraw", None, 0)],
)
def test_any_ruling_counts_once_and_is_undone_by_a_void_which_is_undone_by_one(logbook, ruling):
    event, (action, *about) = make_event(logbook), ruling
    enter(event, "Ada", (1, 2), "won", restarts=1)

    def state():
        return tables.standing_rows(board(event)), open_flags(event)

    before, saved = state(), add_ruling(event, action, "Why", "Ada", *about)
    after, again = state(), add_ruling(event, action, " WHY ", "ada", *about)
    assert before != after == state()
    assert (again.is_new, again.decision) == (False, saved.decision)
    voided = take_back(event, saved)
    assert state() == before
    take_back(event, voided)
    assert state() == after
    take_back(event, saved)
    assert add_ruling(event, action, "Why", "Ada", *about).is_new and state() == after


def test_an_earlier_score_can_be_ruled_again_and_a_second_penalty_needs_its_own_reason(logbook):
    event = make_event(logbook, missions=[1])
    for score in (2, 3, 2):
        assert add_ruling(event, "score", "Why", "Ada", 1, score).card.total == score
    told = [
        add_ruling(event, "points", why, "Ada", value=1).told for why in ("Talk", "Talk", "More")
    ]
    assert told[1][1] == "For a second one, give another reason."
    assert card(event).total == 4


def test_a_ruling_sent_many_times_at_once_is_saved_once(logbook):
    make_event(logbook)

    def send(_):
        with Logbook(logbook.path) as own:
            return add_ruling(open_event(own), "points", "Talk", "Ada", value=1).is_new

    with ThreadPoolExecutor(6) as pool:
        assert sum(pool.map(send, range(6))) == 1


def test_what_both_laptops_rule_counts_once(logbook, second):
    event = make_event(logbook)
    merging.share(event, second.path)
    for each in (event, open_event(second)):
        saved = add_ruling(each, "points", "Talk", "Ada", value=1)
        close(each, f"Over at {each.logbook.path.name}")
    merging.merge(logbook, second.path)
    assert (card(event).total, len(tables.rulings(event.reopened()).rows)) == (21, 2)
    take_back(open_event(second), saved)
    merging.merge(logbook, second.path)
    assert card(event).total == 20


def test_scores_that_two_laptops_rule_differently_are_flagged(logbook, second):
    event = make_event(logbook)
    merging.share(event, second.path)
    for score in (4, 2):
        add_ruling(event, "score", "Why", "Ada", 1, score)
    assert open_flags(event) == []
    theirs = add_ruling(open_event(second), "score", "Why", "Ada", 1, 3)
    merging.merge(logbook, second.path)
    assert set(open_flags(event)) == {("1/1", "contradicts")}
    assert take_back(event, theirs).card.total == 12 and open_flags(event) == []


def test_two_equal_penalties_from_an_older_version_both_stay(logbook):
    event = make_event(logbook)
    older = replace(add_ruling(event, "points", "Talk", "Bo", value=1).decision, nth=0)
    ada = event.crew("Ada").key
    note_store.add(logbook, [replace(older, crew=ada, at=older.at + gap) for gap in (0, 60)])
    assert card(event).total == 22


def test_a_penalty_settles_conduct_and_no_result(logbook):
    event = make_event(logbook, ["Ada"], missions=[1])
    enter(event, "Ada", (1, 2), "won", restarts=1)
    assert add_ruling(event, "points", "Pulled the plug", "Ada", 1, 1).told[1:] == [
        "That settles: restart 1/2.",
        "Open flag on 1/1: No result has arrived.",
    ]
    add_ruling(event, "withdraw", "Left", "Ada", 1)
    add_ruling(event, "reinstate", "Back", "Ada", 1)
    assert (open_flags(event), board(event).is_final) == ([("1/1", "missing")], False)


def test_rulings_that_make_no_sense_now_are_refused(desk_logbook):
    event = make_event(desk_logbook)
    with pytest.raises(CrewtableError, match="not withdrawn"):
        add_ruling(event, "reinstate", "Back", "Ada")
    add_ruling(event, "withdraw", "Left", "Ada")
    with pytest.raises(CrewtableError, match="withdrawn already"):
        add_ruling(event, "withdraw", "Gone", "Ada")
    assert "not done, as far as" in crewtable("tournament", "close", stdin="y\n").output
    assert "closed already" in tournament("close", "--reason", "Really")
    assert [row["state"] for row in json_of("tournament", "status")] == ["withdrawn", "unfinished"]
    rulings = event.reopened().ledger.rulings
    assert [ruling.action for ruling in rulings] == ["withdraw", "close"]
    assert "cannot be voided" in error_of("tournament", "void", short_id(rulings[1]))


def test_a_result_in_the_wrong_crews_name_is_struck_and_entered_for_the_right_one(desk_logbook):
    event = make_event(desk_logbook)
    enter(event, "Ada", (1, 1), "won", seconds=90)
    assert "next deal is 1/1" in tournament("rule", "Ada", "--strike", "1/1", "--reason", "Was Bo")
    tournament("result", "Bo", "1/1", "won", "--minutes", "1:30")
    tournament("result", "Ada", "1/1", "lost", "--minutes", "2", "--beside-box")
    tournament("result", "Ada", "1/2", "won", "--minutes", "3", "--beside-box")
    rows = json_of("tournament", "standings")
    assert [(r["crew"], r["total"], r["seconds"], r["missing"]) for r in rows] == [
        ("Bo", 11, 90, 0),
        ("Ada", 12, 300, 0),
    ]


@pytest.mark.parametrize("later_deal", [(1, 1), (1, 2)])
@pytest.mark.parametrize("seconds", [10, 500])
def test_a_result_that_does_not_count_adds_no_time(logbook, later_deal, seconds):
    event = make_event(logbook, missions=[1, 2, 3])
    enter(event, "Ada", (1, 1), "won", seconds=100)
    enter(event, "Ada", later_deal, "won", seconds=seconds, issue=2)
    enter(event, "Ada", (2, 1), "won", seconds=30, issue=2)
    assert card(event).seconds == 130
    seen = {"box": "box2", "issue": 2, "under_way": False, "released": False}
    ada = event.crew("Ada").key
    event.add(Sighting(event=event.id, crew=ada, next=None, seconds=seconds + 30 + 145, **seen))
    assert (card(event).missing, card(event).seconds) == ([Deal(3, 1)], 175)


def test_a_time_that_leaves_play_out_wins_no_tie(logbook):
    names = ["Ruled", "Half ruled", "Untimed", "Paper", "Played", "Absent", "Lost"]
    event = make_event(logbook, names)
    for mission in (1, 2):
        add_ruling(event, "score", "Why", "Ruled", mission, 1)
        enter_result(event, "Untimed", Deal(mission, 1), "won", seconds=[None, 5][mission - 1])
        enter_result(event, "Paper", Deal(mission, 1), "won", seconds=400)
        enter(event, "Played", (mission, 1), "won", seconds=500)
        enter(event, "Lost", (mission, 1), "abandoned")
    enter(event, "Half ruled", (1, 1), "won", seconds=1)
    add_ruling(event, "score", "Why", "Half ruled", 2, 1)
    assert ranks(event) == dict(zip(names, [3, 3, 3, 1, 2, 7, 6], strict=True))
    times = {row[1]: row[-2] for row in tables.standings(board(event), 4).rows}
    assert (times["Ruled"], times["Half ruled"], times["Paper"]) == ("-", "0:00:01+", "0:13:20")


def test_one_ranking_spans_the_sizes_and_agrees_with_each_division(desk_logbook):
    event = make_event(desk_logbook, [("Ada", 4), ("Bo", 4), ("Trio", 3), ("Gone", 3)], [1])
    enter(event, "Ada", (1, 1), "won", seconds=50)
    enter(event, "Trio", (1, 1), "won", seconds=70)
    add_ruling(event, "withdraw", "Left", "Gone")
    rows = json_of("tournament", "standings")
    assert [(row["crew"], row["rank"], row["overall"]) for row in rows] == [
        ("Trio", 1, 2),
        ("Gone", None, None),
        ("Ada", 1, 1),
        ("Bo", 2, 3),
    ]
    assert re.search(r"All crews.*Crews of 3.*Crews of 4", tournament("standings"), re.DOTALL)


@pytest.mark.parametrize("seed", range(3))
def test_notes_may_arrive_one_by_one_in_any_order(logbook, second, seed):
    event = make_event(logbook, missions=[1])
    take_back(event, take_back(event, add_ruling(event, "points", "Talk", "Ada", value=1)))
    take_back(event, enter_result(event, "Bo", Deal(1, 1), "lost"))
    enter_result(event, "Bo", Deal(1, 1), "won")
    crewtable("tournament", "resize", "Ada", "3", "--logbook", logbook.path)
    rules, *others = sorted(note_store.read(logbook), key=lambda note: note.kind != "rules")
    for note in [rules, *random.Random(seed).sample(others, len(others))]:
        merging.take(second, [note], [])
        there = board(open_event(second))
        assert len(tables.standing_rows(there)) <= 2 and tables.rulings(there.event)
    assert tables.standing_rows(there) == tables.standing_rows(board(event))
