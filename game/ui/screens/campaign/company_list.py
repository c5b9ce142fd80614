"""The company is listed down the side of a stop's screen."""

from collections.abc import Callable
from functools import partial

from game.campaign.mission_setup import unfit_reason
from game.campaign.state import CampaignState, Member
from game.render.theme import ALLY, HIGHLIGHT, SECONDARY, TEXT
from game.ui.screens.campaign.member_card import CARD_PADDING, health_colour, member_card
from game.ui.screens.campaign.wording import member_problems
from game.ui.toolkit.buttons import Pressable, Tooltip
from game.ui.toolkit.layout import Column, Padding, Responsive, Row, Widget, Wrapper
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Meter
from game.ui.toolkit.style import LABEL, NOTE, SMALL, SUBHEADING, TIGHT, WARNING_TEXT
from game.ui.toolkit.text import Text
from rules.aegis.book import Book
from rules.aegis.mustering.muster import build_combatant

WIDTH = 400
MAX_CARD_HEIGHT, MAX_DETAILS_HEIGHT, MAX_PORTRAIT_SIZE, CARD_GAP = 90, 80, 72, 6
MAX_LOSSES_LISTED = 12


def company_list(book: Book, state: CampaignState, chosen: int, on_choose: Callable[[int], object]) -> Widget:
    def cards(_: float, room: float) -> Widget:
        height = min(MAX_CARD_HEIGHT, (room + CARD_GAP) / max(1, len(state.present)) - CARD_GAP)
        return Column([card(id, member, height) for id, member in state.present.items()], CARD_GAP)

    def card(id: int, member: Member, height: float) -> Widget:
        problems = member_problems(book, member)
        details = Wrapper(_details(book, member, problems), height=min(height, MAX_DETAILS_HEIGHT))
        portrait_size = min(height - 2 * CARD_PADDING, MAX_PORTRAIT_SIZE)
        return Pressable(
            member_card(member.sheet, details, portrait_size, id == chosen),
            partial(on_choose, id),
            id=f"member:{id}",
            tip=(member.name, " · ".join(problems)) if len(problems) > 2 else (),
            height=height,
        )

    heading = Padding(Row([Text("The company", LABEL, ALLY, grow=1), _losses(state)]), (CARD_PADDING, TIGHT))
    return Panel(Column([heading, Responsive(cards, grow=1)], SMALL), (10, 12), accent=ALLY)


def _losses(state: CampaignState) -> Widget | None:
    lost = [member for member in state.members if member.lost]
    if not lost:
        return None
    tip = "Lost on the way", *(f"{member.name}. {member.lost}." for member in lost[-MAX_LOSSES_LISTED:])
    return Tooltip(Text(f"{len(lost)} lost", LABEL, WARNING_TEXT), tip, "lost")


def _details(book: Book, member: Member, problems: list[str]) -> Widget:
    xp = Text(f"{member.xp} XP", SUBHEADING, HIGHLIGHT, size=18) if member.person else None
    health = [
        Meter(0 if member.wrecked else part.share, health_colour(part), thickness=6, grow=1)
        for part in build_combatant(book, member.sheet).body.parts
    ]
    colour = WARNING_TEXT if unfit_reason(book, member) else TEXT if problems else SECONDARY
    lines = [
        Row([Text(member.name, SUBHEADING, grow=1), xp], grow=1.3),
        Row(health, TIGHT),
        Text(" · ".join(problems) or "Fit", NOTE, colour, grow=1),
    ]
    return Column(lines, gap=0)
