"""The page of talents offers every talent and trait, in groups."""

from functools import partial

from game.aegis.character_editing.edits import ToggleTalent
from game.text.aegis.glossary import talent_text
from game.ui.screens.builder.offer_tile import Offer, offer_tile
from game.ui.screens.builder.page_context import PageContext
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.choices_and_sliders import Choices, Option
from game.ui.toolkit.layout import Responsive, Row, Stack, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, PagedGrid
from game.ui.toolkit.style import MEDIUM, MUTED
from game.ui.toolkit.text import Text
from rules.aegis.book import Book
from rules.aegis.progression.creation import prerequisites, unmet_prerequisites
from rules.aegis.schema.tables import Talent

TAKEN_GROUP = "Taken"
SMALLEST_TILE = 350, 100


def variants(book: Book, talent: str) -> list[str]:
    """Return the names of a talent's variants, such as each location of a Chronic Injury."""
    return [each for each in book.talents if each.startswith(f"{talent}: ")]


def talents_page(context: PageContext) -> Widget:
    book, position = context.draft.book, context.position
    groups = _group_talents(book)
    options = [Option(name, name) for name in groups]
    groups[TAKEN_GROUP] = [book.talents[name] for name in context.draft.sheet.talents]
    options.append(Option(TAKEN_GROUP, f"{TAKEN_GROUP} · {len(groups[TAKEN_GROUP])}"))
    chosen = position.group or options[0].value

    def grid(width: float, height: float) -> Widget:
        # The pager's room is always kept, so that the buttons don't move from one group to the next.
        buttons = Choices(options, chosen, context.show_group, "group", width=width - PAGER_WIDTH - MEDIUM)
        tile = partial(_talent_tile, context)
        return PagedGrid(
            groups[chosen], tile, SMALLEST_TILE, position.page, context.show_page, header=Row([buttons])
        )

    empty = None if groups[chosen] else Text("No talents or traits yet.", MUTED, size=22, align=CENTRE)
    return Stack([Responsive(grid), empty])


def _group_talents(book: Book) -> dict[str, list[Talent]]:
    """Return the talents by group, leaving out the variants. A talent's tier follows from its price."""
    prices = sorted({each.xp for each in book.talents.values() if each.xp >= 0 and not each.trait})
    groups: dict[str, list[Talent]] = {}
    for name, talent in book.talents.items():
        family, is_variant, _ = name.partition(": ")
        if talent.xp < 0:
            group = "Negative traits" if talent.trait else "Negative talents"
        else:
            group = "Traits" if talent.trait else f"Tier {prices.index(talent.xp) + 1}"
        if not (is_variant and family in book.talents):
            groups.setdefault(group, []).append(talent)
    return groups


def _talent_tile(context: PageContext, talent: Talent) -> Widget:
    draft, its_variants = context.draft, variants(context.draft.book, talent.name)
    taken = next((each for each in (talent.name, *its_variants) if each in draft.sheet.talents), None)
    name = taken or talent.name
    text = talent_text(draft.book, name)
    price = f"{talent.xp} XP" if talent.xp >= 0 else f"{-talent.xp} XP back"
    offer = Offer(
        f"talent:{name}", ToggleTalent(name), name, text, bool(taken), price, story_only=talent.story
    )
    if needs := " and ".join(prerequisites(talent)):
        verb = "Needs" if unmet_prerequisites(draft.combatant.character, talent) else "Has"
        offer = offer._replace(note=f"{verb} {needs}", tip=(name, text, f"Needs {needs}."))
    if its_variants and not taken:
        choose = partial(context.on_choose_variant, name)
        offer = offer._replace(id=f"choose:{name}", note="Press to choose where", on_press=choose)
    return offer_tile(context, offer)
