"""`crewtable solve`, `crewtable deal`, and the finding in `crewtable logs show`."""

import pytest

from commands import crewtable, error_of, json_of, jsonl
from crewtable.games.crew.missions import campaign_missions
from crewtable.games.crew.records import write_record
from crewtable.games.crew.solver import random_deals, solve
from puzzles import PUZZLE, plays
from samples import records

TAKE = [0, "take", "P1"]
LOST = PUZZLE | {"id": "lost", "actions": [TAKE, *plays("P1 P2 P3 P6")]}


def solved(attempts, *options, **settings):
    return json_of("solve", "-", *options, stdin=jsonl(attempts), **settings)


def results(attempts, lines):
    continued = [
        attempt | {"actions": attempt.get("actions", []) + line}
        for attempt, line in zip(attempts, lines, strict=True)
    ]
    verdicts = json_of("judge", "-", stdin=jsonl(continued))
    assert not any(verdict["refused"] for verdict in verdicts)
    return {verdict["result"] for verdict in verdicts}


def test_dealt_records_are_solved_and_the_lines_win():
    dealt = json_of("deal", 40, "--players", 5, "--seed", "cup", "--count", 3)
    dealt += json_of("deal", 12, "--players", 2, "--seed", "cup")
    answers = solved(dealt)
    assert [answer["id"] for answer in answers] == [deal["id"] for deal in dealt]
    assert results(dealt, [answer["line"] for answer in answers]) == {"won"}
    assert [answer.get("picks_draw") for answer in answers] == [None, None, None, True]
    assert "blind draw" in crewtable("solve", "-", stdin=jsonl(dealt[3:])).stdout


def test_a_lost_attempt_names_the_action_and_a_win_from_there():
    (answer,) = solved([LOST])
    assert (answer["winnable"], answer["lost_at"]) == (False, 1)
    assert answer["instead"] == answer["line_instead"][0]
    assert results([LOST | {"actions": [TAKE]}], [answer["line_instead"]]) == {"won"}


def test_answers_in_words():
    text = crewtable("solve", "-", stdin=jsonl([LOST, PUZZLE | {"id": "\x1b[2J"}])).stdout
    lost, why, kept, caveat, fresh, take, trick, *_ = text.splitlines()
    assert lost == "lost: cannot be won."
    assert why == "  The win was lost in trick 1: seat 1 plays pink 1."
    assert kept.startswith("  This would have kept it: seat 1 plays ")
    assert "open hands" in caveat
    assert fresh == "\\x1b[2J: can be won with open hands."
    assert take == "  Seat 1 takes the task pink 1."
    assert trick.startswith("  Trick 1: seat 1 ")


def test_a_hopeless_draft_blames_nothing_and_mentions_the_handover():
    hopeless = next(
        r for r in records("solver") if r["players"] == 5 and not r["expect"]["winnable"]
    )
    assert solved([hopeless]) == [
        {"id": hopeless["id"], "winnable": False, "line": [], "handover_untried": True}
    ]
    assert solved([hopeless], "--handover")[0]["line"][0][1] == "handover"


def test_a_hopeless_deal_says_that_no_distress_signal_was_tried():
    deals = random_deals(campaign_missions()[46], 4, seed=1)
    setup = next(setup for setup in deals if solve(setup).winnable is False)
    hopeless = write_record(setup, [])
    begun = hopeless | {"actions": [[setup.commander, "play", "R4"]]}
    for record in (hopeless, begun):
        assert crewtable("solve", "-", stdin=jsonl([record])).stdout.count("no distress") == 1
    assert "distress" not in crewtable("solve", "-", stdin=jsonl([LOST])).stdout


def test_the_time_limit_gives_unknown():
    answers = solved(records("solver")[:12], "--time-limit", 0)
    assert {answer["unknown"] for answer in answers if answer["winnable"] is None} == {
        "the time limit was reached"
    }


def test_bad_records_are_named_and_the_rest_solved():
    unscanned = PUZZLE | {"hands": None, "commander": 0}
    text = "{oops\n" + jsonl([PUZZLE | {"mission": 77}, unscanned, PUZZLE])
    broken, mission, hands, good = json_of("solve", "-", stdin=text, status=1)
    assert broken["error"].startswith("line 1: not one whole JSON record")
    assert mission["error"] == "line 2: unknown mission 77"
    assert hands["error"].startswith("line 3: the hands were neither scanned nor audited")
    assert [each["winnable"] for each in (broken, mission, hands, good)] == [None, None, None, True]
    in_words = crewtable("solve", "-", stdin=text + jsonl([unscanned | {"id": "x"}]), status=1)
    assert "\nline 2: invalid, unknown mission 77\n" in in_words.stdout
    assert "\nx: invalid, line 5: the hands were" in in_words.stdout
    assert "Cannot read" in error_of("solve", "missing.jsonl")


def test_cores_change_nothing():
    deal = "deal", 49, "--seed", 5, "--count", 16
    dealt = json_of(*deal, "--cores", 2)
    assert dealt == json_of(*deal, "--cores", 1)
    assert solved(dealt, "--cores", 2) == solved(dealt, "--cores", 1)


def test_each_deal_can_be_dealt_again_from_its_seed():
    first, second = json_of("deal", 3, "--count", 2)
    assert first["hands"] != second["hands"]
    assert json_of("deal", 3, "--seed", second["seed"]) == [second]
    assert json_of("deal", 3)[0]["seed"] != first["seed"]


def test_a_deal_in_words_can_be_laid_out():
    options = "deal", 3, "--players", 2, "--seed", "x"
    (deal,) = json_of(*options)
    one, two, jarvis = map(" ".join, deal["hands"])
    assert crewtable(*options).stdout.splitlines() == [
        "Mission 3, seed x",
        f"  seat 1: {one}",
        f"  seat 2: {two}",
        f"  JARVIS: {jarvis[:20]} on top of {jarvis[21:]}",
        "  tasks: {} (1), {} (2)".format(*deal["tasks"]),
    ]


def test_a_custom_mission_is_dealt_with_its_definition(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text('[[mission]]\nnumber = 60\ntasks = 2\ngoals = [{ kind = "balanced", gap = 2 }]')
    dealt = json_of("deal", 60, "--missions", path, "--seed", 1)
    assert results(dealt, [solved(dealt)[0]["line"]]) == {"won"}
    assert "no mission 60" in error_of("deal", 60)
    assert "--players 3" in crewtable("deal", 1, "--hard", status=2).stderr


@pytest.fixture
def shown(tmp_path):
    def show(record):
        logbook = "--logbook", tmp_path / "logbook.sqlite"
        crewtable("logs", "import", "-", *logbook, stdin=jsonl([record]))
        text = crewtable("logs", "show", *logbook).stdout.partition("What lost it\n")[2]
        return text, json_of("logs", "show", *logbook)[0]["post_mortem"]

    return show


def test_the_logbook_names_the_card_that_lost_it(shown):
    text, finding = shown(LOST)
    assert text.startswith("  The win was lost in trick 1: seat 1 plays pink 1.\n  This would have")
    assert "assumes open hands" in text
    assert finding["lost_at"] == 1


def test_the_logbook_names_a_task_choice(shown):
    hopeless = next(
        r for r in records("solver") if r["players"] == 4 and not r["expect"]["winnable"]
    )
    text, finding = shown(hopeless | {"actions": [*hopeless["actions"], [0, "give_up"]]})
    assert hopeless["actions"][finding["lost_at"]][1] == finding["instead"][1] == "take"
    assert text.count("takes the task") == 2


def test_the_logbook_says_nothing_of_an_attempt_that_is_won_or_not_over(shown):
    assert shown(records("wins")[0]) == ("", None)
    assert shown(PUZZLE | {"actions": [TAKE, [0, "play", "P1"]]}) == ("", None)


def test_the_logbook_needs_an_audit_of_unscanned_hands(shown):
    unscanned = LOST | {"hands": None, "commander": 0}
    assert "neither scanned nor audited" in shown(unscanned)[0]
    audit = [
        [seat, "audit", card]
        for seat, hand in enumerate(PUZZLE["hands"])
        for card in hand
        if card not in ("P1", "P2", "P3", "P6", "R4")
    ]
    assert shown(unscanned | {"id": "audited", "actions": LOST["actions"] + audit}) == shown(LOST)
