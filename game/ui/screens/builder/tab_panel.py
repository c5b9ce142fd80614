"""The builder's main panel has the tabs, the open page, and a line on what has just happened."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame
from pygame import FRect

from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_editing.next_step import next_step_at_creation
from game.render.theme import ALLY, ENEMY, SECONDARY, TEXT
from game.ui.screens.builder.broken_rules_page import broken_rules_page
from game.ui.screens.builder.frame_chassis_page import chassis_page
from game.ui.screens.builder.frame_fittings_pages import quirks_page, weapons_page
from game.ui.screens.builder.gear_page import gear_page
from game.ui.screens.builder.page_context import BuilderTab, PageContext
from game.ui.screens.builder.profile_page import profile_page
from game.ui.screens.builder.skills_page import skills_page
from game.ui.screens.builder.talents_page import talents_page
from game.ui.toolkit.buttons import SmallButton
from game.ui.toolkit.canvas import CENTRE, Canvas, wrap
from game.ui.toolkit.choices_and_sliders import Option, Tabs
from game.ui.toolkit.layout import Column, Padding, Row, Spacer, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Divider, Drawing, Icon
from game.ui.toolkit.style import BODY, MEDIUM, NOTE, OPAQUE_FILL, WARNING_TEXT
from game.ui.toolkit.text import KeyCap, Paragraph, Text

STATUS_HEIGHT = 50


class BuilderPage(NamedTuple):
    title: str
    build: Callable[[PageContext], Widget]
    advice: str


class StatusMessage(NamedTuple):
    text: str
    is_error: bool = False


CHARACTER_PAGES = {
    BuilderTab.PROFILE: BuilderPage(
        "Profile", profile_page, "Attributes cost the most, so settle them first. Unspent XP is kept."
    ),
    BuilderTab.SKILLS: BuilderPage(
        "Skills", skills_page, "A rank adds to the dice. Each costs more than the one before."
    ),
    BuilderTab.TALENTS: BuilderPage(
        "Talents", talents_page, "Press one to take it or give it up. Negatives give XP back."
    ),
    BuilderTab.GEAR: BuilderPage(
        "Gear", gear_page, "A pack eases the weight of what is in it, which then costs AP to reach."
    ),
}
FRAME_PAGES = {
    BuilderTab.CHASSIS: BuilderPage(
        "Chassis", chassis_page, "A Frame costs no XP. Its tier sets the range of each figure."
    ),
    BuilderTab.WEAPONS: BuilderPage("Weapons", weapons_page, "Press one to fit it or take it off."),
    BuilderTab.QUIRKS: BuilderPage("Quirks", quirks_page, "Press one to take it or give it up."),
}


def pages_of(draft: SheetDraft) -> dict[BuilderTab, BuilderPage]:
    pages = dict(FRAME_PAGES if draft.sheet.platform else CHARACTER_PAGES)
    if count := len(draft.broken_rules):
        advice = "No change is allowed that would make one of these worse."
        pages[BuilderTab.BROKEN_RULES] = BuilderPage(f"Broken rules · {count}", broken_rules_page, advice)
    return pages


def tab_panel(context: PageContext, status: StatusMessage | None) -> Widget:
    page = pages_of(context.draft)[context.position.tab]
    body = Padding(page.build(context), (0, MEDIUM, 0, 10), grow=1)
    parts = [_tab_row(context), Divider(), body, Divider(), _status_line(context, status, page.advice)]
    return Panel(Column(parts, gap=0), (20, MEDIUM, 20, 0), fill=OPAQUE_FILL)


def _tab_row(context: PageContext) -> Widget:
    options = [
        Option(tab, page.title, colour=ENEMY if tab is BuilderTab.BROKEN_RULES else TEXT)
        for tab, page in pages_of(context.draft).items()
    ]
    key = KeyCap(pygame.K_TAB)
    hint = Row([key, Text("Next tab", NOTE)]) if key.name else None
    return Row([Tabs(options, context.position.tab, context.show_tab), Spacer(), hint])


def _status_line(context: PageContext, status: StatusMessage | None, advice: str) -> Widget:
    if status is None:
        text, icon, colour = advice, "hint", SECONDARY
    elif status.is_error:
        text, icon, colour = status.text, "warning", WARNING_TEXT
    else:
        text, icon, colour = status.text, "hint", ALLY
    words = Drawing(partial(_draw_status_text, text, colour), grow=1)
    return Row(
        [Icon(icon, colour, 26), words, None if status else _suggestion(context)],
        gap=10,
        height=STATUS_HEIGHT,
    )


def _suggestion(context: PageContext) -> Widget | None:
    if (step := next_step_at_creation(context.draft)) is None:
        return None
    button = SmallButton(
        f"Next step: {step.text}",
        partial(context.on_edit, step.edit),
        id="next-step",
        key=pygame.K_n,
        tip=(step.title, step.reason),
        dimmed=bool(step.short),
    )
    return Column([button], justify=CENTRE)


def _draw_status_text(text: str, colour: str, canvas: Canvas, box: FRect) -> None:
    """Draw a message on one line, or in smaller type on two."""
    style = BODY if len(wrap(canvas.scale, text, box.width, BODY.size)) == 1 else NOTE
    Column([Paragraph(text, style, colour, max_lines=2)], justify=CENTRE).draw(canvas, box)
