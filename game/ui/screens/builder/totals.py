"""The totals across the top of the builder."""

from game.render.theme import ALLY, CHOICE, ENEMY, INK, RULE, SECONDARY, SIDE_COLOURS, TEXT, Typeface
from game.ui.screens.builder.draft import SheetDraft
from game.ui.toolkit.canvas import Canvas, capitals
from rules.aegis.machines.assembly import MAX_WEAPONS
from rules.aegis.progression.creation import talents_of

HEIGHT, INSET, TOTAL = 104, 20, 230
PARTS = {"Attributes": ALLY, "Skills": SIDE_COLOURS[2], "Talents": SIDE_COLOURS[3], "Gear": "#FFB347"}


def paint_ledger(scale: float, width: float, draft: SheetDraft) -> Canvas:
    canvas = Canvas(scale, width, HEIGHT)
    canvas.plate(accent=CHOICE)
    (_frame if draft.sheet.platform else _character)(canvas, draft)
    return canvas


def _character(canvas: Canvas, draft: SheetDraft) -> None:
    book, bill, caps = draft.book, draft.bill, draft.book.career.creation
    left = caps.budget - bill.xp
    _total(canvas, abs(left), "XP left" if left >= 0 else "XP over", f"{bill.xp} of {caps.budget}", left < 0)
    x, room = INSET + TOTAL, canvas.width - 2 * INSET - TOTAL
    whole, across = max(1, caps.budget + bill.returned, bill.xp + bill.returned), room / 6.6
    canvas.fill((x, 76, room, 14), INK, 2)
    canvas.fill((x, 76, room, 14), RULE, 2, 1)
    end = float(x)
    for index, ((name, colour), xp) in enumerate(zip(PARTS.items(), bill, strict=False)):
        canvas.fill((x + across * index, 22, 4, 42), colour)
        _entry(
            canvas, x + across * index + 12, across - 20, name, str(xp), f"The XP spent on {name.lower()}."
        )
        canvas.fill((end, 76, room * xp / whole - 2, 14), colour, 2)
        end += room * xp / whole
    back = -sum(min(0, each.xp) for each in talents_of(book, draft.sheet))
    tip = f"Negative talents and traits give XP back to spend, up to {caps.most_returned} in all."
    figure = f"{back} of {caps.most_returned}"
    _entry(
        canvas, x + across * 4, across * 1.25, "Back from negatives", figure, tip, back > caps.most_returned
    )
    experts = sum(rank > caps.expert_above for rank in draft.sheet.skills.values())
    tip = (
        f"A new character has at most {caps.most_expert} skills above rank {caps.expert_above}, "
        f"and none above rank {caps.max_rank}. Each specialty counts as a skill."
    )
    label, figure = f"Skills above rank {caps.expert_above}", f"{experts} of {caps.most_expert}"
    _entry(canvas, x + across * 5.35, across * 1.25, label, figure, tip, experts > caps.most_expert)


def _frame(canvas: Canvas, draft: SheetDraft) -> None:
    book, sheet = draft.book, draft.sheet
    tier, most = book.platforms[sheet.platform or ""], book.machinery.frames.most_quirks
    quirks, weapons = len(set(sheet.quirks)), len(set(sheet.gear))
    _total(canvas, draft.points, "Points", "with a pilot", False)
    entries = [
        ("Tier", tier.name, "It sets the range of each figure.", False),
        ("Size", f"{tier.size} m", "How wide a way it needs.", False),
        ("Weapons", f"{weapons} of {MAX_WEAPONS}", "Its fists don't count.", weapons > MAX_WEAPONS),
        ("Quirks", f"{quirks} of {most}", f"A Frame has 1 to {most}.", not 1 <= quirks <= most),
    ]
    across = (canvas.width - 2 * INSET - TOTAL - 40) / len(entries)
    for index, entry in enumerate(entries):
        canvas.fill((INSET + TOTAL + 40 + across * index, 32, 2, 42), RULE)
        _entry(canvas, INSET + TOTAL + 54 + across * index, across - 24, *entry, drop=10)


def _total(canvas: Canvas, figure: int, label: str, note: str, alarm: bool) -> None:
    colour = ENEMY if alarm else CHOICE
    end = canvas.text(str(figure), INSET, 78, 68, colour, Typeface.DISPLAY, room=116)
    canvas.text(capitals(label), end + 12, 52, 24, colour, Typeface.DISPLAY, tracking=1)
    canvas.text(note, end + 12, 77, 18, SECONDARY, room=INSET + TOTAL - end - 20)


def _entry(
    canvas: Canvas,
    x: float,
    room: float,
    label: str,
    figure: str,
    tip: str,
    alarm: bool = False,
    drop: int = 0,
) -> None:
    canvas.label(label, x, 34 + drop, room=room)
    canvas.text(figure, x, 63 + drop, 28, ENEMY if alarm else TEXT, Typeface.DISPLAY, room=room)
    canvas.hotspot(f"total:{label}", (x - 4, 18 + drop, room, 50), tip=(label, tip), pressable=False)
