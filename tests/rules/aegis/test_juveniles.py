"""The ruling on juveniles of the forms that SRD §19 starts at the Standard tier."""

from pathlib import Path

import pytest

from rules.aegis.combat import attack
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Attribute, Location, OutrightEffect, Tier
from tests.support.units import BOOK, person

MANUAL = Path(__file__).parents[3] / "docs/rules.md"


@pytest.mark.parametrize("form", ["Burrower", "Corroder", "Warden", "Harvester"])
def test_a_juvenile_that_the_srd_lacks_plays_as_the_manual_rules(form):
    rulings = [row for row in MANUAL.read_text("utf-8").splitlines() if row.startswith("| Juveniles |")]
    assert [form in row and "Minor" in row for row in rulings] == [True]
    sheets = [BOOK.units[f"{grade}{form.lower()}"] for grade in ("juvenile-", "")]
    young, adult = (build_combatant(BOOK, each) for each in sheets)
    assert young.character.tier is Tier.MINOR
    assert [young[each] for each in Attribute] == [min(8, adult[each]) for each in Attribute]
    assert young.body[Location.TORSO].dr == 2
    assert (young.loadout, young.character.instincts) == (adult.loadout, adult.character.instincts)
    assert BOOK.bulk(sheets[0])[0] == BOOK.bulk(sheets[1])[0]
    assert attack.outright(OutrightEffect.KILLS, young) is OutrightEffect.KILLS
    assert attack.spares(young, person(talents=["Chimera-Touched"]))
