"""The totals across the top of the builder show what has been spent, and the limits."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from game.aegis.character_editing.draft import SheetDraft
from game.render.theme import ALLY, DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK, SIDE_COLOURS, TEXT
from game.ui.toolkit.buttons import Tooltip
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.layout import Column, Row, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Divider, Drawing
from game.ui.toolkit.style import BUTTON, LABEL, MEDIUM, MUTED, NAME, TITLE
from game.ui.toolkit.text import Text
from rules.aegis.mustering.assembly import MAX_WEAPONS
from rules.aegis.progression.creation import talents_of

TOTALS_HEIGHT = 104
HEADLINE_WIDTH = 222
VALUE = NAME._replace(capitals=False)


def totals_panel(draft: SheetDraft) -> Widget:
    contents = _frame_totals(draft) if draft.sheet.platform else _character_totals(draft)
    return Panel(contents, (20, 0), accent=HIGHLIGHT)


def _character_totals(draft: SheetDraft) -> Widget:
    bill, budget = draft.bill, draft.book.career.creation.budget
    over = bill.xp > budget
    headline = _headline(
        abs(budget - bill.xp), "XP over" if over else "XP left", f"{bill.xp} of {budget}", over
    )
    spending = [
        ("Attributes", bill.attributes, ALLY),
        ("Skills", bill.skills, SIDE_COLOURS[2]),
        ("Talents", bill.talents, SIDE_COLOURS[3]),
        ("Gear", bill.gear, "#FFB347"),
    ]
    entries = [
        _entry(name, str(xp), f"The XP spent on {name.lower()}.", Divider(colour, width=4))
        for name, xp, colour in spending
    ]
    whole = max(1, budget + bill.returned, bill.xp + bill.returned)
    bar = Drawing(partial(_draw_bar, [(xp / whole, colour) for _, xp, colour in spending]), height=14)
    figures = Row([*entries, _returned_xp(draft), _expert_skills(draft)])
    return Row([headline, Column([figures, bar], justify=CENTRE, grow=1)])


def _returned_xp(draft: SheetDraft) -> Widget:
    limit = draft.book.career.creation.most_returned
    returned = -sum(min(0, each.xp) for each in talents_of(draft.book, draft.sheet))
    meaning = f"Negative talents and traits give XP back to spend, up to {limit} in all."
    return _entry("Back from negatives", f"{returned} of {limit}", meaning, alarm=returned > limit, grow=1.4)


def _expert_skills(draft: SheetDraft) -> Widget:
    caps = draft.book.career.creation
    count = sum(rank > caps.expert_above for rank in draft.sheet.skills.values())
    meaning = (
        f"A new character has at most {caps.most_expert} skills above rank {caps.expert_above}, "
        f"and none above rank {caps.max_rank}. Each specialty counts as a skill."
    )
    label, value = f"Skills above rank {caps.expert_above}", f"{count} of {caps.most_expert}"
    return _entry(label, value, meaning, alarm=count > caps.most_expert, grow=1.3)


def _frame_totals(draft: SheetDraft) -> Widget:
    book, sheet = draft.book, draft.sheet
    tier, most = book.platforms[sheet.platform or ""], book.machinery.frames.most_quirks
    quirks, weapons = len(set(sheet.quirks)), len(set(sheet.gear))
    entry = partial(_entry, stripe=Divider(width=2))
    entries = [
        entry("Tier", tier.name, "It sets the range of each figure."),
        entry("Size", f"{tier.size} m", "How wide a way it needs."),
        entry(
            "Weapons", f"{weapons} of {MAX_WEAPONS}", "Its fists don't count.", alarm=weapons > MAX_WEAPONS
        ),
        entry("Quirks", f"{quirks} of {most}", f"A Frame has 1 to {most}.", alarm=not 1 <= quirks <= most),
    ]
    return Row(
        [_headline(draft.points, "Points", "with a pilot"), Row(entries, grow=1)], gap=48, align=CENTRE
    )


def _headline(value: int, label: str, note: str, alarm: bool = False) -> Widget:
    colour = ENEMY if alarm else HIGHLIGHT
    words = Column([Text(label, BUTTON, colour, size=24), Text(note, MUTED)], gap=0, justify=CENTRE, grow=1)
    return Row([Text(str(value), TITLE, colour, size=68, max_width=116), words], MEDIUM, width=HEADLINE_WIDTH)


def _entry(
    label: str,
    value: str,
    meaning: str,
    stripe: Widget | None = None,
    *,
    alarm: bool = False,
    grow: float = 1,
) -> Widget:
    words = Column([Text(label, LABEL), Text(value, VALUE, ENEMY if alarm else TEXT)], gap=0, grow=1)
    return Tooltip(Row([stripe, words]), (label, meaning), f"total:{label}", grow=grow)


def _draw_bar(shares: Sequence[tuple[float, str]], canvas: Canvas, box: FRect) -> None:
    """Draw each share of the budget in its own colour, end to end."""
    track = box.x, box.y, box.width, box.height
    canvas.fill(track, INK, radius=2)
    canvas.fill(track, DIVIDER_COLOUR, radius=2, outline=1)
    x = box.x
    for share, colour in shares:
        canvas.fill((x, box.y, box.width * share - 2, box.height), colour, radius=2)
        x += box.width * share
