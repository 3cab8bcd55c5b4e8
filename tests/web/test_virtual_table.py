"""The playable table, through the requests and events that its page uses."""

import random
import re
import time
from itertools import chain

import pytest

from crewtable.games.crew import company, game, tactics
from crewtable.games.crew.missions import campaign_missions
from crewtable.games.crew.solver import winnable_deal
from crewtable.logbook.campaigns import campaigns
from crewtable.logbook.database import to_logged
from crewtable_core.games.crew import pack
from crewtable_core.games.crew.referee import Referee
from crewtable_core.tricks import cards, phases
from journals import entry
from play import sign


class Visitor:
    def __init__(self, site):
        self.site = site
        self.page = site.listen("/table/events")
        self.page.until(self.hand)

    def offered(self, verb):
        buttons = re.findall(rf'value="{verb} (\w+)"([^>]*)>', self.page.parts.get("hands", ""))
        return [card for card, rest in buttons if "disabled" not in rest]

    def hand(self):
        return self.offered("lay")

    def do(self, *moves):
        for move in moves:
            assert self.site.post("/table/move", data={"move": move}).status_code == 204

    def deal(self, mission, players=4, seating="one"):
        wish = {"mission": mission, "players": players, "seating": seating}
        assert self.site.post("/table/deal", data=wish).status_code == 204
        self.page.shows("rows", f"M{mission} ")

    def take_tasks(self):
        while "pick a task" in self.page.shows("prompt", "Your turn"):
            task = self.offered("take")[0]
            self.do(f"take {task}")
            self.page.until(lambda task=task: task not in self.offered("take"))

    def lay(self, card):
        """Whether the table accepts it."""
        before, told = self.page.text("prompt"), len(self.page.history)
        self.do(f"lay {card}")
        self.page.until(lambda: card not in self.hand())
        self.page.until(lambda: self._has_moved_on(before, told) or card in self.hand())
        return card not in self.hand()

    def _has_moved_on(self, prompt, told):
        return any(news.get("prompt", prompt) != prompt for news in self.page.history[told:])

    def choose(self, label):
        """From the top of a menu that has just opened."""
        while True:
            self.page.shows("rows", "Back Next OK")
            items = [row for row in self.page.parts["rows"].split("\n")[1:-1] if row.strip()]
            found = [index for index, item in enumerate(items) if item.startswith(label)]
            if found:
                return self.do(*["key middle"] * found[0], "key right")
            self.do(*["key middle"] * len(items))
            self.page.until(lambda last=items[0]: last not in self.page.parts["rows"])
            self.page.until(lambda last=items[-1]: last not in self.page.parts["rows"])

    def play_out(self):
        self.take_tasks()
        while "Your turn" in self.page.shows("prompt", "Your turn", "Press OK"):
            assert any(map(self.lay, self.hand()))

    def file(self):
        self.do("key right")
        self.page.shows("filed", "Replay")


def test_a_visitor_plays_a_mission_and_never_sees_another_hand(serve, logbook):
    site = serve(seed=4)
    live, visitor = site.listen("/live/events"), Visitor(site)
    visitor.play_out()
    visitor.file()
    live.shows("story", "Last in the logbook")

    (attempt,) = logbook.attempts()
    record = game.to_record(attempt.body)
    assert attempt.verified and attempt.result in ("won", "lost")
    public = {*record["tasks"], *(a[2] for a in record["actions"] if a[0] and len(a) > 2)}
    unseen = set(chain(*record["hands"][1:])) - public
    sent = " ".join(
        html
        for news in visitor.page.history + live.history
        for part, html in news.items()
        if part != "oled"
    )
    assert len(unseen) > 5 and all(_in_words(card) in sent for card in record["hands"][0])
    assert set(re.findall(r"\b[PBGYR]\d\b", sent)) & unseen == set()
    assert not re.findall("|".join(map(_in_words, unseen)), sent)


def _in_words(card):
    suits = {"P": "pink", "B": "blue", "G": "green", "Y": "yellow", "R": "rocket"}
    return f"{suits[card[0]]} {card[1]}"


def test_practice_is_kept_as_a_crew_of_its_own(serve, logbook):
    logbook.add([to_logged(entry(1), "a1")])
    for _ in range(2):
        site = serve(seed=4)
        visitor = Visitor(site)
        assert "<h2>Practice" not in site.get("/logbook").text or logbook.count() > 1
        visitor.play_out()
        visitor.file()
        assert re.search(
            "<h2>Practice, campaign 1.*Mission 1 (won|lost)", site.get("/logbook").text, re.DOTALL
        )
    at_home, practice = campaigns(logbook)
    assert (len(at_home.rows), len(practice.rows)) == (1, 2)
    assert site.get("/practice").headers["location"] == "/logbook"


def test_a_deal_that_nobody_touched_does_not_count(serve, logbook):
    visitor = Visitor(serve(seed=3))
    visitor.page.shows("prompt", "pick a task")
    visitor.deal(5, seating="all")
    visitor.page.shows("prompt", "press the button")
    assert logbook.count() == 0


@pytest.mark.parametrize(("mission", "players"), [(12, 4), (20, 3), (24, 5), (46, 2)])
def test_automatic_players_finish_a_mission_without_a_refusal(
    serve, logbook, monkeypatch, mission, players
):
    for wait in ("THINKING_S", "BETWEEN_MOVES_MS", "AFTER_TRICK_MS", "AFTER_RESULT_MS"):
        monkeypatch.setattr(company, wait, 0)
    visitor = Visitor(serve(seed=3))
    visitor.deal(mission, players, "none")
    visitor.page.until(lambda: logbook.latest(1, "mission = ?", (mission,)))

    attempt = next(logbook.attempts("mission = ?", (mission,)))
    assert attempt.players == players and attempt.result in ("won", "lost")
    assert game.judge(game.to_record(attempt.body))["refused"] == []
    assert not visitor.hand()


@pytest.mark.parametrize("mission", [1, 4, 9, 13, 50])
def test_given_time_automatic_players_keep_the_win(mission):
    judge = Referee(winnable_deal(campaign_missions()[mission], 4, seed=mission))
    while judge.phase != phases.OVER:
        assert judge.act(*tactics.move(judge, tactics.awaited(judge)[0], seconds=60)) is None
    assert judge.result == "won"


@pytest.fixture
def leader(serve):
    """A visitor at every seat, of whom seat 1 is about to lead."""
    visitor = Visitor(serve(seed=3))
    visitor.page.shows("prompt", "pick a task")
    visitor.deal(1, seating="all")
    visitor.page.until(lambda: len(visitor.hand()) == 40)
    visitor.take_tasks()
    seat = int(re.search(r"seat (\d)", visitor.page.text("prompt"))[1]) - 1
    hands = visitor.hand()
    visitor.hands = [hands[10 * (s % 4) :][:10] for s in range(seat, seat + 4)]
    visitor.seat = seat + 1
    return visitor


def test_a_wrong_card_is_refused_and_comes_back(leader):
    assert not leader.lay(leader.hands[1][0])
    leader.page.until(lambda: leader.hands[1][0] in leader.hand())
    assert leader.lay(leader.hands[0][0])

    leader.do(f"lay {leader.hands[0][1]}")
    leader.page.until(lambda: leader.hands[0][1] not in leader.hand())
    leader.page.until(lambda: leader.hands[0][1] in leader.hand())
    assert _in_words(leader.hands[0][0]) in leader.page.parts[f"seat{leader.seat}"]


def test_the_radio_lights_a_token_and_leaves_the_card_in_the_hand(leader):
    card = leader.hands[0][0]
    leader.do(f"press {leader.seat}", f"lay {card}")
    leader.page.shows("rows", f"▼{sign(card)}", f"●{sign(card)}")
    lights = re.compile("Lights on: (middle|bottom), turn")
    leader.page.until(lambda: lights.search(leader.page.parts[f"seat{leader.seat}"]))
    leader.page.until(lambda: card in leader.hand())
    assert leader.lay(card)


def test_after_a_power_cut_the_open_trick_counts_as_it_lies(leader):
    card = leader.hands[0][0]
    assert leader.lay(card)
    leader.do("restart", "key left")
    leader.page.shows("rows", "Back Next OK")  # the menu, so the restart is over
    leader.do("key left")
    leader.page.shows("rows", f"│{sign(card)}")
    assert card not in leader.hand()


def test_an_undo_brings_the_open_trick_back(leader):
    card = leader.hands[0][0]
    assert leader.lay(card)
    leader.do("key left", "key right", "key right")
    leader.page.until(lambda: card in leader.hand())
    assert leader.lay(card)


def test_a_distress_signal_passes_cards_face_down(serve):
    visitor = Visitor(serve(seed=3))
    visitor.take_tasks()
    before = visitor.hand()
    visitor.do("key left", "key right", "key right")
    visitor.page.shows("prompt", "leaves your hand")
    visitor.do(f"lay {before[0]}")
    visitor.page.shows("prompt", "lead a card")

    assert before[0] not in visitor.hand() and len(set(visitor.hand()) - set(before)) == 1
    pads = [news.get(f"seat{seat}", "") for news in visitor.page.history for seat in (2, 3, 4)]
    assert set(re.findall(r'class="card (\w+)', "".join(pads))) == {"back"}


def test_start_on_the_table_calls_the_dealer(serve):
    visitor = Visitor(serve(seed=4))
    visitor.play_out()
    visitor.file()
    visitor.page.until(lambda: not visitor.hand())
    visitor.do("key right")
    visitor.page.until(lambda: len(visitor.hand()) == 10)


def test_only_the_visitors_own_moves_are_taken(serve):
    site = serve(seed=3)
    visitor = Visitor(site)
    others = {cards.name(card) for card in pack.playing_cards(False)} - set(visitor.hand())
    wrong = [f"lay {min(others)}", "lay Z9", "press 6", "", "show 1 P1"]
    answers = [site.post("/table/move", data={"move": move}) for move in wrong]
    assert {(a.status_code, a.text) for a in answers} == {
        (409, "That is not yours to do just now.")
    }
    for field, value in [("mission", 51), ("mission", "x"), ("players", 1), ("seating", "two")]:
        answer = site.post("/table/deal", data={field: value})
        assert answer.status_code == 400 and field in answer.text


def test_a_flood_of_moves_is_refused(serve):
    site = serve(speed=1)
    Visitor(site)
    answers = [site.post("/table/move", data={"move": "hold 5"}) for _ in range(40)]
    assert {answer.status_code for answer in answers} == {204, 429}


def test_solstice_is_played_from_the_card_box_and_shown_live(serve):
    site = serve(seed=3)
    live, visitor = site.listen("/live/events"), Visitor(site)
    page = visitor.page
    page.shows("prompt", "pick a task")
    visitor.do("key left")
    visitor.choose("Misdeal")
    visitor.do("key right")
    page.shows("rows", "Start")
    visitor.do("key left")
    visitor.choose("Change game")
    page.until(lambda: "Solstice" in page.text("rows") and "Next" in page.text("rows"))
    visitor.choose("Solstice")
    page.shows("rows", "captain")

    for seat, captain in enumerate(["gokhan", "baltasar", "hilletje"], 1):
        assert site.post("/table/move", data={"pad": seat, "card": captain}).status_code == 204
        page.shows("rows", "Next")
        visitor.do("key right")
        page.until(lambda: "Next" not in page.text("rows"))
    visitor.do("press 4")
    visitor.choose("Base")
    page.shows("rows", "Start")
    visitor.do("key right", "press 1", "key right", "key right", "key right")
    assert "Seat 1 Gökhan · Ottoman 2 planets" in live.shows("board", "2 planets")
    assert "Seat 1 (Gökhan)" in live.shows("story", "Round 1")

    visitor.deal(1)
    assert "new table" in page.text("note")
    live.shows("board", "Mission 1")


@pytest.mark.parametrize("seed", range(2))
def test_after_any_fiddling_a_new_deal_can_be_played(serve, seed):
    dice, site = random.Random(seed), serve(seed=seed)
    visitor = Visitor(site)
    buttons = ["key left", "key middle", "key right", "key right", "press 1", "press 2", "hold 1"]
    for _ in range(60):
        card = dice.choice(pack.playing_cards(False))
        move = dice.choice([*buttons, *buttons, "restart", *[f"lay {cards.name(card)}"] * 8])
        while site.post("/table/move", data={"move": move}).status_code == 429:
            time.sleep(0.02)
    while site.post("/table/deal", data={"mission": 44, "seating": "all"}).status_code == 429:
        time.sleep(0.02)
    visitor.page.shows("rows", "M44 Trick 1")
    visitor.page.shows("prompt", "lead a card")
    assert "failed" not in visitor.page.text("note")
