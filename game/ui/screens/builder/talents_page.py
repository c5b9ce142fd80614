"""The page of talents and traits."""

from pygame import FRect

from game.render.theme import SECONDARY
from game.text.glossary import talent_text
from game.ui.screens.builder.draft import BuilderPosition, SheetDraft
from game.ui.screens.builder.parts import BAR, PAGER, Offer, grid, tile
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, Canvas
from rules.aegis.book import Book
from rules.aegis.progression.creation import prerequisites, unmet
from rules.aegis.schema.tables import Talent

TAKEN = "Taken"


def variants(book: Book, name: str) -> list[str]:
    """Such as each location of a Chronic Injury."""
    return [each for each in book.talents if each.startswith(f"{name}: ")]


def paint(canvas: Canvas, area: FRect, draft: SheetDraft, place: BuilderPosition) -> None:
    book, groups = draft.book, _groups(draft.book)
    groups[TAKEN] = [book.talents[name] for name in draft.sheet.talents]
    chosen = place.group or next(iter(groups))
    tabs = {name: (f"{TAKEN} · {len(each)}" if name == TAKEN else name, "") for name, each in groups.items()}
    widgets.choices(canvas, "group", "", tabs, chosen, (area.x, area.y, area.width - PAGER - 16, BAR))
    below = FRect(area.x, area.y + BAR, area.width, area.height - BAR)
    pager = area.right - PAGER, area.y, PAGER, BAR
    for talent, box in grid(canvas, groups[chosen], place.page, below, (350, 100), pager):
        tile(canvas, draft, _offer(draft, talent), box)
    if not groups[chosen]:
        canvas.text("No talents or traits yet.", *below.center, 22, SECONDARY, align=CENTRE)


def _groups(book: Book) -> dict[str, list[Talent]]:
    prices = sorted({each.xp for each in book.talents.values() if each.xp >= 0 and not each.trait})
    groups: dict[str, list[Talent]] = {}
    for name, talent in book.talents.items():
        family, variant, _ = name.partition(": ")
        if talent.xp < 0:
            group = "Negative traits" if talent.trait else "Negative talents"
        else:
            group = "Traits" if talent.trait else f"Tier {prices.index(talent.xp) + 1}"
        if not (variant and family in book.talents):
            groups.setdefault(group, []).append(talent)
    return groups


def _offer(draft: SheetDraft, talent: Talent) -> Offer:
    book, kinds = draft.book, variants(draft.book, talent.name)
    held = next((each for each in (talent.name, *kinds) if each in draft.sheet.talents), None)
    name, needs = held or talent.name, " and ".join(prerequisites(talent))
    text, asks = talent_text(book, name), bool(kinds) and not held
    verb = "Needs" if unmet(draft.who.character, talent) else "Has"
    note = "Press to choose where" if asks else f"{verb} {needs}" * bool(needs)
    return Offer(
        f"{'choose' if asks else 'talent'}:{name}",
        name,
        f"{talent.xp} XP" if talent.xp >= 0 else f"{-talent.xp} XP back",
        text,
        bool(held),
        note,
        (name, text, *filter(None, [f"Needs {needs}." * bool(needs)])),
        "Story only" * talent.story,
        tried=f"talent:{name}",
    )
