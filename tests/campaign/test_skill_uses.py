import ast
from pathlib import Path

import game.campaign
import rules.aegis
from game.aegis.character_editing.battle_skills import NAMED_BY_RULES, battle_skills, ranked_entries
from game.campaign.definition import Choice
from game.campaign.skills_between_battles import skills_between_battles
from tests.support.campaign import company
from tests.support.units import BOOK, sheet


def skills_named_in(package, leaving_out):
    paths = (path for path in Path(package.__file__).parent.rglob("*.py") if leaving_out not in path.parts)
    nodes = (node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    return {node.value for node in nodes if isinstance(node, ast.Constant)} & {*BOOK.families, *BOOK.skills}


def test_the_battle_skills_are_those_that_the_rules_name():
    named = skills_named_in(rules.aegis, "progression")
    assert set(NAMED_BY_RULES) <= named
    # "Systems" is there as the name of a class, and the Link States' table says which Lace specialties count.
    assert ranked_entries(BOOK, named - {"Systems", "Lace Interface"}) <= battle_skills(BOOK)
    assert {"Firearms: Rifles", "Frame Operation: RIG", "Lace Interface: Combat Lace"} <= battle_skills(BOOK)
    assert "Influence" not in battle_skills(BOOK)


def test_each_skill_that_the_campaigns_code_names_is_marked():
    named = skills_named_in(game.campaign, "skills_between_battles.py")
    assert named and ranked_entries(BOOK, named) <= skills_between_battles(BOOK, [])


def test_an_event_marks_each_specialty_of_its_skill():
    campaign = company(sheet(), choices=[Choice("Plan", "Tactics")]).state.definition.campaign
    added = skills_between_battles(BOOK, [campaign]) - skills_between_battles(BOOK, [])
    assert added == set(BOOK.families["Tactics"].entries)
