"""Starts a new campaign, or goes back to an earlier one of the same crew."""

import os

from crewtable_core import crews
from crewtable_core.games.crew.campaign import Campaign
from crewtable_device.panel.screen import wrap
from crewtable_device.storage import crews as stored
from crewtable_device.table.menus import Menu, Question
from crewtable_device.tools import seating

TYPE_CHECKING = False
if TYPE_CHECKING:
    from crewtable_device.games.crew.session import Session
    from crewtable_device.table.menus import Item


def ask_for_new(session: "Session") -> None:
    table, say = session.table, session.ui.say
    crew = stored.seated(table.store, table.settings)

    def begin() -> None:
        crew.begin(session.number, os.urandom(4))
        seating.seat(table, crew)

    is_full = len(crew.campaigns) == crews.MOST_CAMPAIGNS
    text = say(
        "last_campaign_costs" if is_full else "new_campaign_costs", crew.campaigns[-1].number + 1
    )
    Question(table, say("new_campaign"), wrap(text), begin)


def open_campaigns(session: "Session") -> None:
    table, say = session.table, session.ui.say
    crew = stored.seated(table.store, table.settings)
    campaigns = crew.of_game(session.number)

    def item(campaign: crews.Campaign) -> "Item":
        def play() -> None:
            crew.play(campaign)
            seating.seat(table, crew)

        scores = Campaign(campaign.progress)
        total = sum(map(scores.score, scores.missions()))
        label = say("campaign_row", campaign.number + 1, scores.last_played() or 1, total)
        return label + " ✓" * (campaign is campaigns[0]), play

    items = [item(each) for each in campaigns[1:] + campaigns[:1]]
    Menu(table, say("change_campaign"), lambda: items)
