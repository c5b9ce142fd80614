"""What docs/architecture.md tells a newcomer to add is checked for, so that a missed step fails here."""

from importlib.resources import files

import pytest

from game.content.house_rules_folder import read_house_rules
from game.engine.scenario import GOALS, Goal
from game.printing.scenario_briefing import TASKS
from game.text.aegis.glossary import talent_text
from game.ui.hud.objective_panel import EXPLANATIONS
from tests.support.examples import MANUAL
from tests.support.units import BOOK


def test_our_own_tables_pass_the_checks_that_house_rules_do():
    assert {"weapons", "talents", "chimera"} <= dict(
        read_house_rules(str(files("rules.aegis") / "data"))
    ).keys()


@pytest.mark.parametrize("goal", Goal)
def test_each_kind_of_objective_has_its_terms_and_its_words(goal):
    assert all(goal in table for table in (GOALS, EXPLANATIONS, TASKS))
    assert f"| `{goal}` |" in MANUAL


def test_each_talent_has_its_words():
    assert all(talent_text(BOOK, name) for name in BOOK.talents)
