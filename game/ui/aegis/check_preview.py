"""These panels preview a check or an opposed roll that a button would make."""

from game.aegis.plans.plan_types import ContestPlan
from game.ui.aegis.roll_breakdown import check_sections, opposed_rolls
from game.ui.hud.odds_and_modifiers import Chance, large_chances, preview_panel, title_line
from game.ui.toolkit.layout import Widget
from rules.aegis.actions.checks import Check
from rules.aegis.book import Book


def check_preview(book: Book, title: str, check: Check) -> Widget:
    odds = large_chances(book, Chance(check.chance, "To succeed"))
    return preview_panel([title_line(title), odds], *check_sections(book, check))


def contest_preview(book: Book, title: str, plan: ContestPlan) -> Widget:
    odds = large_chances(book, Chance(plan.contest.chance, "To succeed"))
    return preview_panel([title_line(title), odds], opposed_rolls(book, plan))
