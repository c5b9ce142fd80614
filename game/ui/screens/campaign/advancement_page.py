"""The page of advancement."""

from typing import NamedTuple

from pygame import FRect

from game.campaign import orders
from game.campaign.state import CampaignState, Member
from game.render.theme import ALLY, SECONDARY, Typeface
from game.text.glossary import talent_text
from game.text.reference.phrases import say
from game.ui.screens.builder.parts import BAR, PAGER, TAKEN, grid, paragraph
from game.ui.screens.campaign.order_buttons import OrderButtons, StopPosition
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, Canvas
from rules.aegis.book import Book
from rules.aegis.progression import creation
from rules.aegis.terms import Attribute
from rules.aegis.units.muster import character_of

ATTRIBUTES, SKILLS, TALENTS, HELD = "Attributes", "Skills", "Talents", "Talents held"


class Course(NamedTuple):
    order: orders.Advance
    name: str
    text: str
    xp: int


def paint(
    canvas: Canvas, area: FRect, counter: OrderButtons, state: CampaignState, place: StopPosition
) -> None:
    member, group = (
        state.members[place.member],
        place.group if place.group in (ATTRIBUTES, TALENTS, HELD) else SKILLS,
    )
    if not member.person:
        canvas.text(
            "A Frame learns nothing. Choose someone from the company.",
            *area.center,
            22,
            SECONDARY,
            align=CENTRE,
        )
        return
    tabs = {each: (each, "") for each in (SKILLS, ATTRIBUTES, TALENTS, HELD)}
    widgets.choices(canvas, "group", "", tabs, group, (area.x, area.y, 520, BAR))
    banked = f"{member.name} has {member.xp} XP"
    canvas.text(banked, area.x + 536, area.y + 24, 20, room=area.width - 536 - PAGER - 12)
    below, pager = (
        FRect(area.x, area.y + BAR, area.width, area.height - BAR),
        (area.right - PAGER, area.y, PAGER, BAR),
    )
    courses = _courses(counter.book, place.member, member, group)
    for course, box in grid(canvas, courses, place.page, below, (340, 78 if group == SKILLS else 104), pager):
        if course.xp:
            counter.tile(canvas, course.order, box, course.name, course.text, price=f"{course.xp} XP")
        else:
            x, y, width, height = box
            canvas.plate(box, fill=TAKEN, edge=ALLY, cut=8)
            canvas.text(course.name, x + 12, y + 27, 20, face=Typeface.STRONG, room=width - 24)
            paragraph(canvas, course.text, (x + 12, y + 32, width - 24, height - 36))
            canvas.hotspot("held", box, tip=(course.name, course.text), pressable=False)


def _courses(book: Book, id: int, member: Member, group: str) -> list[Course]:
    sheet, character = member.sheet, character_of(book, member.sheet)
    if group == ATTRIBUTES:
        return [
            Course(
                orders.Raise(id, each),
                f"{each} {character[each]} › {character[each] + 1}",
                say(book, "attribute", [each]),
                creation.attribute_xp(book, max(character[each], book.core.attributes.baseline) + 1),
            )
            for each in Attribute
        ]
    if group == SKILLS:
        return [
            Course(
                orders.Train(id, name),
                name,
                f"{book.family(name).attribute} · rank {character.rank(name)} › {character.rank(name) + 1}",
                creation.rank_xp(book, name, character.rank(name) + 1),
            )
            for name in sorted(book.skills, key=lambda name: -character.rank(name))
        ]
    if group == HELD:
        return [
            Course(
                orders.BuyOff(id, each.name),
                each.name + ": buy off" * (each.xp < 0 and not each.trait),
                talent_text(book, each.name),
                max(0, -each.xp) * (not each.trait),
            )
            for each in creation.talents_of(book, sheet)
        ]
    fresh = [each for name, each in book.talents.items() if each.xp > 0 and name not in sheet.talents]
    fresh.sort(
        key=lambda each: (each.name not in member.offers, each.trait, bool(creation.unmet(character, each)))
    )
    return [
        Course(orders.Learn(id, each.name), each.name, talent_text(book, each.name), each.xp)
        for each in fresh
    ]
