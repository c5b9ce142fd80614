"""What docs/architecture.md tells a newcomer to add is checked for, so that a missed step fails here."""

from importlib.resources import files

import pytest

from game.battle.scenario import GOALS, Goal
from game.files.overlays import read_overlay
from game.ui.glossary import talent_text
from game.ui.hud.objectives import EXPLANATIONS
from game.ui.printing.orders import TASKS
from tests.cast import BOOK
from tests.files.examples import MANUAL


def test_our_own_tables_pass_the_checks_that_house_rules_do():
    assert {"weapons", "talents", "chimera"} <= dict(read_overlay(str(files("rules.aegis") / "data"))).keys()


@pytest.mark.parametrize("goal", Goal)
def test_each_kind_of_objective_has_its_terms_and_its_words(goal):
    assert all(goal in table for table in (GOALS, EXPLANATIONS, TASKS))
    assert f"| `{goal}` |" in MANUAL


def test_each_talent_has_its_words():
    assert all(talent_text(BOOK, name) for name in BOOK.talents)
