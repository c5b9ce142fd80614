"""The Training page spends one member's XP on skills, attributes and talents."""

from collections.abc import Callable
from enum import StrEnum
from functools import partial
from typing import NamedTuple

from game.aegis.character_editing.battle_skills import battle_skills
from game.campaign import orders
from game.campaign.skills_between_battles import skills_between_battles
from game.campaign.suggestions import is_accepted, order_for, suggested_step
from game.render.theme import ALLY
from game.text.aegis.glossary import talent_text
from game.text.aegis.phrases import phrase_text
from game.ui.screens.campaign.order_buttons import TILE_PADDING, order_tile
from game.ui.screens.campaign.stop_context import StopContext
from game.ui.shared.skill_marks import SkillUses
from game.ui.toolkit.buttons import SmallButton, Tooltip
from game.ui.toolkit.canvas import CENTRE, Tip
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.lists import PagedGrid
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.style import LARGE, MEDIUM, MUTED, NOTE, SELECTED_FILL, STRONG
from game.ui.toolkit.text import Paragraph, Text
from rules.aegis.mustering.muster import character_of
from rules.aegis.progression import creation
from rules.aegis.terms import Attribute

SKILL_TILE, TALL_TILE = (340, 78), (340, 104)


class AdvanceGroup(StrEnum):
    SKILLS = "Skills"
    NEW_SKILLS = "New skills"
    ATTRIBUTES = "Attributes"
    TALENTS = "Talents"
    TALENTS_HELD = "Talents held"


class AdvanceOffer(NamedTuple):
    order: orders.Advance
    name: str
    text: str
    xp: int
    """This is 0 for a talent that is held and can't be bought off."""
    icon: str = ""
    tip: Tip = ()


def advancement_page(context: StopContext) -> Widget:
    member, selection = context.member, context.selection
    if not member.person:
        return Text("A Frame learns nothing. Choose someone from the company.", MUTED, size=22, align=CENTRE)
    usual = AdvanceGroup.SKILLS if member.sheet.skills else AdvanceGroup.NEW_SKILLS
    group = selection.group if isinstance(selection.group, AdvanceGroup) else usual
    groups = Choices(
        [Option(each, each) for each in AdvanceGroup], group, context.show_group, "group", width=640
    )
    grid = PagedGrid(
        OFFERS[group](context),
        partial(_tile, context),
        SKILL_TILE if group is AdvanceGroup.NEW_SKILLS else TALL_TILE,
        selection.page,
        context.show_page,
        header=Row([groups, Text(f"{member.name} has {member.xp} XP", size=20, grow=1)], LARGE),
        grow=1,
    )
    return Column([grid, _suggestion(context)], gap=MEDIUM)


def _suggestion(context: StopContext) -> Widget | None:
    step = suggested_step(context.state, context.member_id)
    if step is None:
        return None
    order = order_for(context.member_id, step)
    button = SmallButton(
        f"Next step: {step.text}",
        partial(context.on_order, order),
        id="next-step",
        tip=(step.title, step.reason),
        dimmed=not is_accepted(context.campaign_run, order),
    )
    return Row([button, Text(step.reason, MUTED, grow=1)], MEDIUM)


def _tile(context: StopContext, offer: AdvanceOffer) -> Widget:
    if offer.xp:
        return order_tile(
            context, offer.order, offer.name, offer.text, f"{offer.xp} XP", offer.icon, offer.tip
        )
    lines = Column([Text(offer.name, STRONG, size=20), Paragraph(offer.text, NOTE, grow=1)], gap=0)
    tile = Panel(lines, TILE_PADDING, fill=SELECTED_FILL, edge=ALLY, cut=8)
    return Tooltip(tile, (offer.name, offer.text), "held")


def _skills(context: StopContext, known: bool) -> list[AdvanceOffer]:
    """Offer the next rank of each skill that is `known`, or else the first of each other."""
    book = context.book
    rank = character_of(book, context.member.sheet).rank
    campaign = context.state.definition.campaign
    uses = SkillUses(battle_skills(book), skills_between_battles(book, [campaign]))
    return [
        AdvanceOffer(
            orders.TrainSkill(context.member_id, name),
            name,
            f"{book.family(name).attribute} · rank {rank(name)} › {rank(name) + 1} · {uses.in_brief(name)}",
            creation.rank_xp(book, name, rank(name) + 1),
            next((each.icon for each in uses.marks(name)), ""),
            (name, uses.describe(name)),
        )
        for name in sorted(book.skills, key=lambda name: (-rank(name), not uses.marks(name)))
        if bool(rank(name)) is known
    ]


def _attributes(context: StopContext) -> list[AdvanceOffer]:
    book = context.book
    character = character_of(book, context.member.sheet)
    return [
        AdvanceOffer(
            orders.RaiseAttribute(context.member_id, attribute),
            f"{attribute} {character[attribute]} › {character[attribute] + 1}",
            phrase_text(book, "attribute", [attribute]),
            creation.attribute_xp(book, max(character[attribute], book.core.attributes.baseline) + 1),
        )
        for attribute in Attribute
    ]


def _new_talents(context: StopContext) -> list[AdvanceOffer]:
    book, member = context.book, context.member
    character = character_of(book, member.sheet)
    talents = [
        each for name, each in book.talents.items() if each.xp > 0 and name not in member.sheet.talents
    ]
    talents.sort(
        key=lambda each: (
            each.name not in member.offered_traits,
            each.trait,
            bool(creation.unmet_prerequisites(character, each)),
        )
    )
    return [
        AdvanceOffer(
            orders.LearnTalent(context.member_id, each.name), each.name, talent_text(book, each.name), each.xp
        )
        for each in talents
    ]


def _held_talents(context: StopContext) -> list[AdvanceOffer]:
    offers = []
    for talent in creation.talents_of(context.book, context.member.sheet):
        xp = 0 if talent.trait else max(0, -talent.xp)
        name = f"{talent.name}: buy off" if xp else talent.name
        order = orders.BuyOffTalent(context.member_id, talent.name)
        offers.append(AdvanceOffer(order, name, talent_text(context.book, talent.name), xp))
    return offers


OFFERS: dict[AdvanceGroup, Callable[[StopContext], list[AdvanceOffer]]] = {
    AdvanceGroup.SKILLS: partial(_skills, known=True),
    AdvanceGroup.NEW_SKILLS: partial(_skills, known=False),
    AdvanceGroup.ATTRIBUTES: _attributes,
    AdvanceGroup.TALENTS: _new_talents,
    AdvanceGroup.TALENTS_HELD: _held_talents,
}
