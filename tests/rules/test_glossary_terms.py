"""The tables that say which term of the glossary explains a label."""

import pytest

from game.text.glossary import explain
from game.text.glossary_entries import UNKNOWN
from rules.aegis import glossary_terms as aegis_terms
from rules.aegis.book import open_book as open_aegis
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Location
from rules.aegis.units.conditions import wound_conditions
from rules.aetherfall import glossary_terms as aetherfall_terms
from rules.aetherfall.book import open_book as open_aetherfall


@pytest.mark.parametrize(
    ("table", "open_book"), [(aegis_terms, open_aegis), (aetherfall_terms, open_aetherfall)]
)
def test_every_label_leads_to_a_term_that_the_glossary_has(table, open_book):
    book = open_book()
    terms = set(table.terms_by_label(book).values())
    assert [term for term in terms if explain(term, book)[1] == UNKNOWN] == []


def test_a_wounded_body_names_its_conditions_by_labels_that_have_terms():
    book = open_aegis()
    who = build_combatant(book, book.units["rifleman"]).with_part(Location.LEFT_ARM, first=0, burning=True)
    who = who.with_part(Location.LEFT_LEG, first=0).with_part(Location.RIGHT_LEG, first=0, second=0)
    terms = [aegis_terms.terms_by_label(book)[each] for each in wound_conditions(book, who)]
    assert terms == ["Disabled", "Acid", "Broken", "Mangled"]


def test_a_weapon_from_house_rules_has_its_reach_explained():
    book = open_aegis(house_rules=(("weapons", "[Pike]\nbase = 4\ndie = 6\nreach-tn = 3"),))
    assert aegis_terms.terms_by_label(book)["Pike's reach"] == "Reach"
