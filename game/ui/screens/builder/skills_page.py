"""The page of skills lists every skill by its family, with buttons for its rank."""

from functools import partial
from typing import NamedTuple

from game.aegis.character_editing.battle_skills import battle_skills
from game.aegis.character_editing.draft import SheetDraft
from game.aegis.character_editing.edits import StepSkill
from game.campaign.skills_between_battles import skills_between_battles
from game.text.templates import series
from game.ui.screens.builder.page_context import PageContext
from game.ui.screens.builder.steppers import Pips, SteppedFigure
from game.ui.shared.skill_marks import SkillUses, key_to_marks
from game.ui.toolkit.canvas import Tip
from game.ui.toolkit.layout import END, Column, Grid, Responsive, Row, Spacer, Widget
from game.ui.toolkit.lists import PAGER_WIDTH, Pager, page_count, page_of
from game.ui.toolkit.panels import Tint
from game.ui.toolkit.style import MUTED, SELECTED_FILL, STRONG, TIGHT
from game.ui.toolkit.text import Heading, Text
from rules.aegis.book import Book
from rules.aegis.progression.creation import rank_xp
from rules.aegis.units.character import is_skill_or_specialty
from rules.caches import bounded_cache

COLUMNS, ROWS = 4, 19
TALLEST_ROW, BUTTON_WIDTH = 33, 28


class SkillGroup(NamedTuple):
    title: str
    attribute: str
    """The attribute that all of its skills roll with, if there is one."""
    skills: list[str]


def skills_page(context: PageContext) -> Widget:
    columns, page = _split_into_columns(context.draft.book), context.position.page
    shown = [Responsive(partial(_column, context, groups)) for groups in page_of(columns, page, COLUMNS)]
    pages = page_count(len(columns), COLUMNS)
    pager = Pager(page, pages, context.show_page, width=PAGER_WIDTH) if pages > 1 else None
    return Column([Grid(shown, COLUMNS, gap=20, rows=1, grow=1), Row([key_to_marks(), Spacer(), pager])])


def _split_into_columns(book: Book) -> list[list[SkillGroup]]:
    """Fill each column with whole groups. Only a group that is taller than a column is split."""
    families = book.families.values()
    groups = [SkillGroup("General", "", [each.name for each in families if not each.specialties])]
    groups += [SkillGroup(each.name, each.attribute, each.entries) for each in families if each.specialties]
    columns: list[list[SkillGroup]] = [[]]
    for group in groups:
        for start in range(0, len(group.skills), ROWS - 1):
            part = group._replace(skills=group.skills[start : start + ROWS - 1])
            if sum(len(each.skills) + 1 for each in (*columns[-1], part)) > ROWS:
                columns.append([])
            columns[-1].append(part)
    return columns


def _column(context: PageContext, groups: list[SkillGroup], width: float, height: float) -> Widget:
    rows: list[Widget] = []
    for group in groups:
        rows.append(Column([Heading(group.title, group.attribute)], justify=END))
        rows += [_skill_row(context, skill) for skill in group.skills]
    return Grid(rows, 1, gap=max(3, height / ROWS - TALLEST_ROW), rows=ROWS)


def _skill_row(context: PageContext, skill: str) -> Widget:
    book, rank = context.draft.book, context.draft.sheet.skills.get(skill, 0)
    name = Text(skill.rpartition(": ")[2], STRONG if rank else MUTED, grow=1)
    pips = Pips(rank, book.career.creation.max_rank, width=40, height=12)
    label = Tint(
        Row([name, *_skill_uses(book).icons(skill), pips], gap=2),
        padding=(6, 0, TIGHT, 0),
        fill=SELECTED_FILL if rank else None,
    )
    refund = f"Gives back {rank_xp(book, skill, rank)} XP." if rank else "It is untrained."
    cost = f"Rank {rank + 1} costs {rank_xp(book, skill, rank + 1)} XP."
    figure = SteppedFigure(context, f"skill:{skill}", partial(StepSkill, skill))
    controls = [
        figure.label(label, _skill_tip(context.draft, skill, rank)),
        figure.button(-1, (skill, refund), BUTTON_WIDTH),
        figure.button(1, (skill, cost), BUTTON_WIDTH),
    ]
    return Row(controls, gap=3)


def _skill_tip(draft: SheetDraft, skill: str, rank: int) -> Tip:
    book, attribute = draft.book, draft.book.family(skill).attribute
    if rank:
        value = draft.combatant[attribute]
        roll = f"Rank {rank} and {attribute} {value} add {rank + value} to the dice."
    else:
        roll = f"Untrained: {attribute} alone, and {book.core.checks.untrained:+} TN."
    return skill, roll, _skill_uses(book).describe(skill), *_describe_uses(book, skill)


@bounded_cache(4)
def _skill_uses(book: Book) -> SkillUses:
    return SkillUses(battle_skills(book), skills_between_battles(book))


@bounded_cache(128)
def _describe_uses(book: Book, skill: str) -> tuple[str, ...]:
    uses = []
    if weapons := dict.fromkeys(each.name for each in book.weapons.values() if each.skill == skill):
        uses.append(f"Used with {series(weapons)}.")
    if talents := [
        name
        for name, each in book.talents.items()
        if each.skill and is_skill_or_specialty(each.skill[0], skill)
    ]:
        uses.append(f"Leads to {series(talents)}.")
    return tuple(uses)
