"""The Road page shows the route map and the missions on offer."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import FRect, Surface

from game.campaign import mission_setup
from game.campaign.definition import places
from game.campaign.state import CampaignState
from game.engine.bonus_progress import bonus_title
from game.engine.scenario import Scenario
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK, TEXT
from game.ui.screens.campaign.route_map import route_map
from game.ui.screens.campaign.wording import with_defeats
from game.ui.toolkit.buttons import Button, SmallButton, Tooltip
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.layout import Column, Responsive, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing, Picture
from game.ui.toolkit.style import BODY, LABEL, LARGE, MEDIUM, TIGHT, TITLE
from game.ui.toolkit.text import Heading, Paragraph, Text

CARD_HEIGHT, MAX_PICTURE_WIDTH, MIN_DETAILS_WIDTH = 294, 420, 470
MAX_THREAT, THREAT_MARK_WIDTH = 4, 18
SUMMARY_HEIGHT, DILEMMA_HEIGHT = 52, 2 * BODY.line_height + TIGHT
MIN_HEIGHT_ABOVE_CARDS = 290
"""The story, the route map and the heading need this. With less, a card with a dilemma drops its summary."""


def road_page(
    state: CampaignState,
    pictures: Mapping[int, Surface],
    on_brief: Callable[[str], object],
    on_forfeit: Callable[[str], object],
) -> Widget:
    """Return the page. `pictures` has the missions' maps that are ready, by their places in the row."""

    def card(index: int, id: str, short: bool, width: float, _: float) -> Widget:
        key = pygame.K_RETURN if index == 0 else None
        brief = Button(
            "Briefing", partial(on_brief, id), id=f"mission:{id}", key=key, primary=index == 0, min_width=260
        )
        tip = "Pass it by", "It counts as a defeat, and earns no XP."
        forfeit = SmallButton("Pass it by", partial(on_forfeit, id), id=f"forfeit:{id}", tip=tip, width=104)
        details = Column(
            [*_describe_mission(state, id, short), Spacer(), Row([brief, Spacer(), forfeit], TIGHT)],
            TIGHT,
            grow=1,
        )
        picture_width = min(width - MIN_DETAILS_WIDTH, MAX_PICTURE_WIDTH)
        picture = Picture(pictures.get(index), width=picture_width) if picture_width > 0 else None
        return Panel(Row([picture, details], LARGE), (MEDIUM, MEDIUM, LARGE, MEDIUM), fill=INK, cut=10)

    note = with_defeats("A defeat or a retreat also leads on", state)
    offered = [state.definition.setups[id].scenario for id in state.missions]

    def card_height(short: bool) -> float:
        return CARD_HEIGHT + max((_added_height(each, short) for each in offered), default=0)

    def page(_: float, height: float) -> Widget:
        short = height - card_height(short=False) < MIN_HEIGHT_ABOVE_CARDS
        cards = [
            Responsive(partial(card, index, id, short), grow=1) for index, id in enumerate(state.missions)
        ]
        story = Paragraph(state.stop.text, size=20, height=56)
        return Column(
            [story, route_map(state), Heading("The way on", note), Row(cards, height=card_height(short))],
            MEDIUM,
        )

    return Responsive(page)


def _describe_mission(state: CampaignState, id: str, short: bool) -> list[Widget]:
    campaign, setup = state.definition.campaign, state.definition.setups[id]
    mission, scenario = campaign.missions[id], setup.scenario
    people, frames = len(places(setup, "character")), len(places(setup, "frame"))
    room = f"{people} on foot"
    if frames:
        room += ", and 1 machine" if frames == 1 else f", and {frames} machines"
    if campaign.frontier:
        room += f". A Frame leaves {people - 1} on foot"
    enemies = ", ".join(mission_setup.opposition(setup))
    spoils = [f"{mission.pay} scrip"] if mission.pay else []
    spoils += mission.salvage
    if mission.milestone:
        spoils.append("a milestone")
    if_won = campaign.stops[mission.won].name
    if_lost = campaign.stops[campaign.leads_to(id, False, state.defeats + 1)].name
    threat = Drawing(partial(_draw_threat, scenario.threat), width=MAX_THREAT * THREAT_MARK_WIDTH)
    return [
        Row([Text(scenario.name, TITLE, size=32, grow=1), threat]),
        *([] if short and scenario.dilemma else [Paragraph(scenario.summary, height=SUMMARY_HEIGHT)]),
        *_dilemma_and_bonuses(state, id),
        _fact("Room for", room),
        _fact("Against", enemies, ALLY) if state.intel else _fact("Against", "Not known"),
        _fact("Spoils", ", ".join(spoils) or "None"),
        _fact("Leads to", if_won if if_won == if_lost else f"{if_won}; if lost, {if_lost}"),
    ]


def _dilemma_and_bonuses(state: CampaignState, id: str) -> list[Widget]:
    scenario, pay = state.definition.setups[id].scenario, state.definition.campaign.missions[id].bonus_pay
    reward = f" (+{pay} scrip)" if pay else ""
    words = Paragraph(scenario.dilemma, colour=HIGHLIGHT, height=DILEMMA_HEIGHT)
    dilemma = [Tooltip(words, ("The dilemma", scenario.dilemma), "fact")] if scenario.dilemma else []
    return [*dilemma, *(_fact("Bonus", bonus_title(each) + reward) for each in scenario.sides[0].bonuses)]


def _added_height(scenario: Scenario, short: bool) -> float:
    """Return how much taller a mission's dilemma and bonuses make its card."""
    bonuses = len(scenario.sides[0].bonuses) * (BODY.line_height + TIGHT)
    if not scenario.dilemma:
        return bonuses
    return bonuses + (DILEMMA_HEIGHT - SUMMARY_HEIGHT if short else DILEMMA_HEIGHT + TIGHT)


def _fact(label: str, value: str, colour: str = TEXT) -> Widget:
    row = Row([Text(label, LABEL, width=80), Text(value, colour=colour, grow=1)])
    return Tooltip(row, (label, value), "fact")


def _draw_threat(threat: int, canvas: Canvas, box: FRect) -> None:
    for level in range(MAX_THREAT):
        x = box.x + THREAT_MARK_WIDTH * (level + 0.5)
        canvas.diamond(x, box.centery, THREAT_MARK_WIDTH / 2 - 1, ENEMY if level < threat else DIVIDER_COLOUR)
