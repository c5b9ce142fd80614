import pytest

from game.aegis.wound_causes import (
    WoundCause,
    acid_burn_location,
    blast_text,
    cause_of,
    cause_text,
    is_lingering,
    stage_text,
)
from rules.aegis.book import open_book
from rules.aegis.terms import BlastZone, Location

BOOK = open_book()
STORED = {
    "": WoundCause.ATTACK,
    "Fire": WoundCause.FIRE,
    "Acid": WoundCause.ACID,
    "Toxin": WoundCause.TOXIN,
    "Crash": WoundCause.CRASH,
    "Lace": WoundCause.LACE,
    "Capsule": WoundCause.CAPSULE,
    "Rend": WoundCause.REND,
    "Emergence Surge": WoundCause.SURGE,
}


@pytest.mark.parametrize(("text", "cause"), STORED.items())
def test_a_cause_keeps_the_text_that_replays_hold(text, cause):
    assert cause_text(cause) == text
    assert cause_of(BOOK, text) is cause


def test_each_zone_of_a_blast_is_a_blast():
    assert [blast_text(zone) for zone in BlastZone] == ["Core zone", "Outer zone"]
    assert {cause_of(BOOK, blast_text(zone)) for zone in BlastZone} == {WoundCause.BLAST}


def test_each_stage_is_contamination():
    stages = [stage for track in BOOK.stages.values() for stage in track]
    assert {cause_of(BOOK, stage_text(stage)) for stage in stages} == {WoundCause.CONTAMINATION}


@pytest.mark.parametrize("weapon", ["Ram", "Cascade Swipe", "Crumple zone"])
def test_any_other_text_is_the_weapon_of_an_impact(weapon):
    assert cause_of(BOOK, weapon) is WoundCause.IMPACT


def test_only_fire_acid_and_toxin_linger():
    assert list(filter(is_lingering, [*STORED, "Core zone", "Ram"])) == ["Fire", "Acid", "Toxin"]


def test_an_acid_burn_is_known_by_its_whole_condition():
    assert acid_burn_location("Acid on left arm") is Location.LEFT_ARM
    assert acid_burn_location("Acid on the floor") is None
