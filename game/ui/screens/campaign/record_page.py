"""The Record page shows one member's service, beside the company's dead."""

from collections.abc import Callable

import pygame

from game.campaign.finished_runs import the_dead
from game.campaign.state import CampaignState
from game.render.theme import HIGHLIGHT
from game.ui.aegis.sheet_portrait import sheet_portrait
from game.ui.screens.campaign.stop_context import StopContext
from game.ui.shared.service_cards import LARGE_PORTRAIT, ROW_HEIGHT, memorial_row, service_record_panel
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import CENTRE, Handler
from game.ui.toolkit.layout import START, Column, Row, Widget
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.style import HUGE, LARGE, MUTED, NAME, TITLE
from game.ui.toolkit.text import Heading, Text

RECORD_WIDTH, MEMORIAL_ROW_WIDTH = 560, 560


def record_page(context: StopContext, on_edit: Handler) -> Widget:
    member, sheet = context.member, context.member.sheet
    label = "Name and looks" if member.person else "Rename"
    words = [
        Text(member.name, TITLE),
        Text(f"“{sheet.callsign}”", NAME, HIGHLIGHT) if sheet.callsign else None,
        Column([SmallButton(label, on_edit, id="restyle", key=pygame.K_n, width=220)], align=START),
    ]
    heading = Row([sheet_portrait(sheet, LARGE_PORTRAIT), Column(words, justify=CENTRE, grow=1)], LARGE)
    record = service_record_panel(member.record, sheet.scars) if member.person else None
    page = memorial(context.state, context.selection.page, context.show_page)
    return Row([Column([heading, record], LARGE, width=RECORD_WIDTH), page], HUGE)


def memorial(state: CampaignState, page: int, on_page: Callable[[int], object]) -> Widget:
    heading = Heading("In memory")
    if not (dead := the_dead(state)):
        return Column([heading, Text("The company has lost nobody.", MUTED)], grow=1)
    return PagedGrid(
        dead, memorial_row, (MEMORIAL_ROW_WIDTH, ROW_HEIGHT), page, on_page, header=heading, grow=1
    )
