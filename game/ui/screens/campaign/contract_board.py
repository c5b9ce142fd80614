"""On a frontier, the Road page sets the contracts side by side, with their risk, pay and consequences."""

from collections.abc import Callable, Mapping
from functools import partial

import pygame
from pygame import Surface

from game.campaign import mission_setup
from game.campaign.definition import Consequence
from game.campaign.state import CampaignState
from game.contracts.tables import tables
from game.render.theme import ALLY, HIGHLIGHT, INK, TEXT
from game.text.templates import listed, with_sign
from game.ui.screens.campaign.route_map import route_map
from game.ui.screens.campaign.wording import with_defeats
from game.ui.shared.threat_mark import threat_mark
from game.ui.toolkit.buttons import Button, SmallButton, Tooltip
from game.ui.toolkit.layout import Column, Responsive, Row, Spacer, Widget, Wrapper
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Divider, Picture
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, MUTED, TIGHT, TITLE, WARNING_TEXT
from game.ui.toolkit.text import Heading, Paragraph, Text

ROUTE_HEIGHT, LABEL_WIDTH, TWO_LINES = 164, 72, 2 * BODY.line_height + 2
LEAST_PICTURE_HEIGHT = 40


def contract_board(
    state: CampaignState,
    pictures: Mapping[int, Surface],
    on_brief: Callable[[str], object],
    on_forfeit: Callable[[str], object],
) -> Widget:
    """Return the page. `pictures` has the contracts' maps that are ready, by their places in the row."""
    note = with_defeats("Take one. The others are left undone", state)
    tip = "Take none", "It counts as a defeat, and every contract here is left undone."
    none = SmallButton("Take none", partial(on_forfeit, state.missions[0]), id="forfeit", tip=tip, width=120)
    cards = [
        _card(state, id, pictures.get(index), partial(on_brief, id), pygame.K_a + index)
        for index, id in enumerate(state.missions)
    ]
    return Column(
        [
            Text(state.stop.text, size=20),
            Wrapper(route_map(state), height=ROUTE_HEIGHT),
            Row([Wrapper(Heading("Contracts", note), grow=1), none], MEDIUM, height=36),
            Row(cards, grow=1),
        ]
    )


def _card(
    state: CampaignState, id: str, picture: Surface | None, on_brief: Callable[[], object], key: int
) -> Widget:
    mission, setup = state.definition.campaign.missions[id], state.definition.setups[id]
    scenario, terms = setup.scenario, mission.contract
    assert terms is not None
    against = ", ".join(mission_setup.opposition(setup)) if state.intel else tables().foes[terms.foe].title
    pay = listed(f"{mission.pay} scrip", *mission.salvage, "milestone XP" if mission.milestone else "")
    kind = listed(terms.kind, tables().complications[terms.complication].label)
    lines = [
        Responsive(
            lambda _, height: Picture(picture) if height >= LEAST_PICTURE_HEIGHT else Spacer(), grow=1
        ),
        Row([Text(kind, LABEL, HIGHLIGHT, grow=1), threat_mark(scenario)]),
        Text(scenario.name, TITLE, size=30),
        Paragraph(scenario.summary, MUTED, height=TWO_LINES),
        _fact("Against", against, ALLY if state.intel else TEXT, BODY.line_height + 1),
        _fact("Pays", pay, HIGHLIGHT),
        Divider(),
        _fact("If won", describe_consequence(terms.won), ALLY),
        _fact("If not", describe_consequence(terms.undone), WARNING_TEXT),
        Button("Briefing", on_brief, id=f"mission:{id}", key=key),
    ]
    return Panel(Column(lines, TIGHT), MEDIUM, fill=INK, cut=10, grow=1)


def describe_consequence(consequence: Consequence) -> str:
    pressure = f" Pressure {with_sign(consequence.pressure)}." if consequence.pressure else ""
    return consequence.text + pressure


def _fact(label: str, value: str, colour: str, height: float = TWO_LINES) -> Widget:
    row = Row(
        [Column([Text(label, LABEL)], width=LABEL_WIDTH), Paragraph(value, colour=colour, grow=1)],
        height=height,
    )
    return Tooltip(row, (label, value), "fact")
