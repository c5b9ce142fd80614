"""The page of downtime: the company's scenes, and one member's wounds, contamination and habits."""

from pygame import FRect

from game.campaign import orders
from game.campaign.orders import Chore
from game.campaign.state import CampaignState, DrugHistory, Member
from game.render.theme import INK, SECONDARY, TEXT, Typeface, shade
from game.text.reference.phrases import say
from game.ui.hud.tooltip_areas import gloss
from game.ui.screens.builder.parts import heading
from game.ui.screens.campaign.company_list import tone, troubles
from game.ui.screens.campaign.order_buttons import OrderButtons, StopPosition
from game.ui.toolkit.canvas import RIGHT, Canvas
from rules.aegis.health.drugs import describe, drug
from rules.aegis.terms import Track
from rules.aegis.units.lasting_effects import locations
from rules.aegis.units.muster import muster

ICONS = {
    Chore.INFIRMARY: "treat",
    Chore.SURGERY: "splint",
    Chore.WORKSHOP: "repair",
    Chore.DECON: "decon",
    Chore.HARD_TREATMENT: "radiation",
    Chore.GET_CLEAN: "injector",
    Chore.SCAVENGE: "search",
}
SIDE, ROW = 430, 34


def paint(
    canvas: Canvas, area: FRect, counter: OrderButtons, state: CampaignState, place: StopPosition
) -> None:
    width = area.width - SIDE - 24
    heading(
        canvas,
        "Spend a scene",
        area.x,
        area.y,
        width,
        f"{state.scenes} left here. Each serves the whole company",
    )
    step = (area.height - 30) / len(Chore)
    for row, chore in enumerate(Chore):
        box = area.x, area.y + 36 + step * row, width, step - 6
        text = say(counter.book, "chore", [chore])
        counter.tile(canvas, orders.Spend(chore), box, chore.label, text, ICONS[chore], "1 scene")
    member, x = state.members[place.member], area.right - SIDE
    heading(canvas, member.name, x, area.y, SIDE)
    y = _body(canvas, counter, member, x, area.y + 36)
    if member.person:
        _habits(
            canvas,
            counter,
            place.member,
            member,
            x,
            _tracks(canvas, counter, place.member, member, x, y),
            area.bottom,
        )


def _body(canvas: Canvas, counter: OrderButtons, member: Member, x: float, y: float) -> float:
    who = muster(counter.book, member.sheet)
    for location in locations(who):
        part = who.body[location]
        left, full = (part.first + part.second) * (not member.wrecked), sum(part.full)
        canvas.label(location.label, x, y + 21, TEXT, room=106)
        canvas.fill((x + 110, y + 4, 170, 24), INK)
        canvas.fill((x + 110, y + 4, 170 * left / full, 24), shade(tone(part), INK, 0.55))
        canvas.fill((x + 110 + 170 * part.full[1] / full, y + 4, 2, 24), INK)
        canvas.text(f"{left}/{full}", x + 274, y + 22, 16, TEXT, Typeface.STRONG, RIGHT)
        worn = ", ".join(f"{each.integrity}/{each.full_integrity}" for each in part.layers)
        canvas.text(
            f"DR {part.dr}" + f" · {worn}" * bool(worn),
            x + SIDE,
            y + 22,
            16,
            SECONDARY,
            align=RIGHT,
            room=140,
        )
        gloss(canvas, "Pools", (x + 110, y + 4, 170, 24))
        gloss(canvas, "DR", (x + 290, y + 4, 140, 24))
        y += ROW - 4
    notes = " · ".join(troubles(counter.book, member))
    canvas.text(notes, x, y + 22, 16, room=SIDE)
    if notes:
        canvas.hotspot("troubles", (x, y + 4, SIDE, 24), tip=(member.name, notes), pressable=False)
    return y + 36


def _tracks(canvas: Canvas, counter: OrderButtons, id: int, member: Member, x: float, y: float) -> float:
    heading(canvas, "Contamination", x, y, SIDE)
    for row, track in enumerate(Track, 1):
        stage = member.sheet.contamination.get(track, 0)
        label = counter.book.stages[track][stage - 1].label if stage else f"{track.label}: clear"
        canvas.text(label, x, y + ROW * row + 22, 18, room=SIDE - 140)
        gloss(canvas, track.label, (x, y + ROW * row, SIDE - 140, ROW - 4))
    meaning = "An injector takes off one Soft stage, and needs no scene."
    counter.button(canvas, orders.Flush(id), (x + SIDE - 130, y + ROW, 130, ROW - 2), "Rad-Flush", meaning)
    return y + 3 * ROW + 8


def _habits(
    canvas: Canvas, counter: OrderButtons, id: int, member: Member, x: float, y: float, bottom: float
) -> None:
    book, stocked = (
        counter.book,
        [each.name for each in counter.campaign_run.transaction().kits(lambda item: item.drug)],
    )
    names = list(
        dict.fromkeys(
            [*(name for name, each in member.habits.items() if each.level), *member.sheet.dosed, *stocked]
        )
    )
    heading(canvas, "Drugs", x, y, SIDE, "" if names else "None in the company")
    for name in names[: int((bottom - y - 32) // 54)]:
        habit, row = member.habits.get(name, DrugHistory()), drug(book, name)
        level = f"{book.career.addiction.levels[habit.level].name} ({habit.level})"
        notes = {
            "dosed": name in member.sheet.dosed,
            "craving": habit.craving,
            "getting clean": habit.quitting,
        }
        canvas.text(f"{name} · {level}", x, y + 54, 18, TEXT, Typeface.STRONG, room=SIDE - 190)
        status = ", ".join(text for text, holds in notes.items() if holds).capitalize()
        canvas.text(status or describe(row.high), x, y + 76, 16, SECONDARY, room=SIDE - 190)
        canvas.hotspot(
            "habit",
            (x, y + 36, SIDE - 190, 46),
            tip=(level, say(book, "dependency", [str(habit.level)], row)),
            pressable=False,
        )
        dose = f"A dose for the next mission: {describe(row.high)}. Addiction Rating {row.rating}."
        counter.button(canvas, orders.Use(id, name), (x + SIDE - 182, y + 38, 72, 42), "Dose", dose)
        counter.button(
            canvas,
            orders.Quit(id, name),
            (x + SIDE - 104, y + 38, 104, 42),
            "Get clean",
            say(book, "dependency", ["quit"]),
        )
        y += 54
