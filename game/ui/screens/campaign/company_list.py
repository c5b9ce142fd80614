"""The company, down the side of a stop's screen."""

from game.campaign.downtime_scenes import needs_repair
from game.campaign.mission_setup import unfit
from game.campaign.state import CampaignState, Member
from game.render.miniature_sprites import portrait
from game.render.theme import ALLY, CHOICE, ENEMY, INK, PADDING, RULE, SECONDARY, TEXT, Typeface
from game.ui.screens.builder.parts import BARRED, TAKEN
from game.ui.screens.skirmish.unit_cards import miniature_of
from game.ui.toolkit.canvas import RIGHT, Box, Canvas
from rules.aegis.book import Book
from rules.aegis.health.body import BodyPart, Life
from rules.aegis.health.conditions import conditions
from rules.aegis.units.muster import muster

WIDTH, TOP, TALLEST = 400, 48, 96


def troubles(book: Book, member: Member) -> list[str]:
    """The worst first."""
    who, levels = muster(book, member.sheet), book.career.addiction.levels
    names = conditions(book, who.with_body(life=Life.CONSCIOUS))
    habits = [
        f"Craves {name}" if each.craving else f"{levels[each.level].name}: {name}"
        for name, each in member.habits.items()
        if each.level
    ]
    lesser = {
        "Wounded": member.sheet.wounds and member.person and not names,
        "Damaged gear" if member.person else "Damaged": needs_repair(member),
    }
    return [
        *filter(None, [unfit(book, member)]),
        *names,
        *habits,
        *(name for name, holds in lesser.items() if holds),
    ]


def tone(part: BodyPart) -> str:
    return ALLY if part.first == part.full[0] else CHOICE if part.first else ENEMY


def face(canvas: Canvas, member: Member, box: Box) -> None:
    x, y, width, height = box
    size = round(width * canvas.scale), round(height * canvas.scale)
    canvas.picture(portrait(miniature_of(member.sheet), ALLY, size), x, y)


def paint_roster(scale: float, height: float, book: Book, state: CampaignState, chosen: int) -> Canvas:
    canvas, fallen = Canvas(scale, WIDTH, height, book), [each for each in state.members if each.lost]
    canvas.plate(accent=ALLY)
    canvas.label("The company", PADDING, 32, ALLY)
    if fallen:
        canvas.label(f"{len(fallen)} lost", WIDTH - PADDING, 32, BARRED, RIGHT)
        tip = "Lost on the way", *(f"{each.name}. {each.lost}." for each in fallen[-12:])
        canvas.hotspot("lost", (WIDTH - 110, 12, 100, 28), tip=tip, pressable=False)
    step = min(TALLEST, (height - TOP - 8) / max(1, len(state.present)))
    for row, (id, member) in enumerate(state.present.items()):
        _card(canvas, book, id, member, (10, TOP + step * row, WIDTH - 20, step - 6), id == chosen)
    return canvas


def _card(canvas: Canvas, book: Book, id: int, member: Member, box: Box, chosen: bool) -> None:
    x, y, width, height = box
    canvas.plate(box, fill=TAKEN if chosen else INK, edge=ALLY if chosen else RULE, cut=8)
    side = min(height - 12, 72)
    face(canvas, member, (x + 6, y + (height - side) / 2, side, side))
    left, right, middle, notes = x + side + 16, x + width - 12, y + height / 2, troubles(book, member)
    spread = min(22, height * 0.24)
    canvas.text(member.name, left, middle - spread + 8, 22, TEXT, Typeface.HEADING, room=right - left - 70)
    canvas.text(
        f"{member.xp} XP" * member.person, right, middle - spread + 8, 18, CHOICE, Typeface.HEADING, RIGHT
    )
    parts = muster(book, member.sheet).body.parts
    each = (right - left + 4) / len(parts)
    for index, part in enumerate(parts):
        canvas.fill((left + each * index, middle + 1, each - 4, 6), RULE)
        canvas.fill(
            (left + each * index, middle + 1, (each - 4) * part.share * (not member.wrecked), 6), tone(part)
        )
    colour = BARRED if unfit(book, member) else TEXT if notes else SECONDARY
    canvas.text(" · ".join(notes) or "Fit", left, middle + spread + 11, 16, colour, room=right - left)
    canvas.hotspot(f"member:{id}", box, tip=(member.name, " · ".join(notes)) if len(notes) > 2 else ())
