"""Each Chimera form's own locations, and what losing one costs."""

import pytest

from rules.aegis.actions.initiative_and_ap import start_turn
from rules.aegis.book import open_book
from rules.aegis.combat.attack import declare
from rules.aegis.combat.to_hit_modifiers import Situation
from rules.aegis.glossary_terms import terms_by_label
from rules.aegis.movement.movement import gait
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import ARMS, BIPED, LEGS, Location
from rules.aegis.units import anatomy
from rules.aegis.units.conditions import conditions
from rules.terms import Pace
from tests.support.units import BOOK, depleted, person

FORMS = ("pack-hunter", "stalker", "burrower", "corroder", "warden", "harvester")
QUILLBACK = """
[Quillback]
attributes = { STR = [8, 10], AGI = [10, 12], FOR = [6, 8], AWR = [10, 12] }
natural-dr = [2, 4]
weapons = ["Bite"]
instincts = ["ambush"]
anatomy.torso.name = "Quills"
"""


def beast(id, *lost, book=BOOK):
    return start_turn(book, depleted(build_combatant(book, book.units[id]), *lost))


def blow(who, book=BOOK):
    return declare(book, who, person(), who.loadout.in_hand.weapon, Situation(1))


def test_every_form_names_its_six_locations_in_its_own_way():
    names = {id: tuple(anatomy.location_name(BOOK, beast(id), each) for each in BIPED) for id in FORMS}
    assert len(set(names.values())) == len(FORMS)
    assert all(len(set(own)) == len(BIPED) and "Left arm" not in own for own in names.values())


@pytest.mark.parametrize("id", ["rifleman", "behemoth"])
def test_what_has_no_anatomy_keeps_the_usual_names(id):
    assert anatomy.location_name(BOOK, beast(id), Location.TORSO) == "Torso"
    assert anatomy.loss_text(BOOK, beast(id), Location.TORSO) == ""


def test_a_lamed_hunter_has_half_its_pace_and_a_broken_leg_does_not_halve_it_again():
    lamed, both = beast("pack-hunter", ARMS[0]), beast("pack-hunter", ARMS[0], LEGS[0])
    assert conditions(BOOK, lamed) == ["Lamed: half pace"]
    runs = [gait(BOOK, each, Pace.RUN) for each in (beast("pack-hunter"), lamed, both)]
    assert [(run.metres, run.limp_ap) for run in runs] == [(10, 0), (5, 0), (5, 1)]


def test_a_lost_location_takes_off_an_attack_what_its_words_say():
    sound, torn, numbed = (beast("harvester", *lost) for lost in ((), ARMS[:1], ARMS[1:]))
    assert conditions(BOOK, torn) + conditions(BOOK, numbed) == ["Torn: −6 damage", "Numbed: −3 to hit"]
    assert (blow(torn).damage.base, blow(torn).check) == (blow(sound).damage.base - 6, blow(sound).check)
    assert (blow(numbed).damage, blow(numbed).check.bonus) == (
        blow(sound).damage,
        blow(sound).check.bonus - 3,
    )


def test_the_second_of_a_pair_says_what_losing_both_costs():
    assert anatomy.loss_text(BOOK, beast("warden", ARMS[0]), ARMS[1]) == "Helpless: no attacks"
    assert conditions(BOOK, beast("warden", *LEGS)) == ["Grounded: only crawls"]


@pytest.mark.parametrize("id", FORMS)
def test_the_glossary_explains_whatever_a_loss_is_called(id):
    for lost in (*((each,) for each in BIPED[2:]), ARMS, LEGS):
        assert {*conditions(BOOK, depleted(beast(id), *lost, gone=True))} <= terms_by_label(BOOK).keys()


def test_a_house_ruled_form_has_the_default_for_each_location_that_it_leaves_out():
    book = open_book(house_rules=(("chimera", QUILLBACK),))
    sound, maimed = beast("quillback", book=book), beast("quillback", ARMS[0], book=book)
    assert [anatomy.location_name(book, sound, each) for each in BIPED[:3]] == [
        "Head",
        "Quills",
        "Left forelimb",
    ]
    assert blow(maimed, book).damage.base == blow(sound, book).damage.base - 2
