"""Checks, dice, initiative and Action Points (SRD §1, §20)."""

import icepool
import pytest

from rules.aegis.actions import initiative_and_ap
from rules.aegis.actions.checks import Check, Contest, roll_check
from rules.aegis.actions.initiative_and_ap import Initiative
from rules.aegis.options import Options
from rules.aegis.terms import Location
from rules.dice import ScriptedDice, SeededDice
from rules.terms import Modifier
from tests.support.units import BOOK, book_with, depleted, person, refused


def plain(bonus, tn):
    return Check("Test", 10, (Modifier("Bonus", bonus),), (Modifier("Base", tn),))


def succeeds(a, b, needed):
    return (a, b) == (10, 10) or ((a, b) != (1, 1) and a + b >= needed)


@pytest.mark.parametrize("tn", range(4, 30))
def test_a_checks_chance_agrees_with_icepool(tn):
    peer = icepool.map(lambda a, b: succeeds(a, b, tn - 5), icepool.d10, icepool.d10)
    assert plain(5, tn).chance == pytest.approx(float(peer.probability(True)))


@pytest.mark.parametrize(
    ("faces", "bonus", "tn", "success", "critical"),
    [
        ((4, 5), 3, 12, True, False),
        ((4, 4), 3, 12, False, False),
        ((1, 1), 30, 12, False, True),
        ((10, 10), 0, 40, True, True),
        ((1, 10), 1, 12, True, False),
    ],
)
def test_meeting_the_tn_succeeds_and_criticals_override_it(faces, bonus, tn, success, critical):
    roll = roll_check(ScriptedDice(faces), 10, bonus, tn)
    assert (roll.success, roll.critical) == (success, critical)


def test_a_contests_chance_agrees_with_icepool():
    def wins(a, b, theirs):
        return succeeds(a, b, {2: -99, 20: 99}.get(theirs, theirs + 5 + 1 - 10))

    peer = icepool.map(wins, icepool.d10, icepool.d10, 2 @ icepool.d10)
    assert Contest(plain(10, 0), plain(5, 0)).chance == pytest.approx(float(peer.probability(True)))


@pytest.mark.parametrize(("faces", "won"), [((5, 5), False), ((5, 6), True)])
def test_a_tied_contest_changes_nothing(faces, won):
    _, roll = Contest(plain(3, 0), plain(3, 0)).roll(ScriptedDice(faces), ScriptedDice((4, 6)))
    assert roll.success is won


def test_a_seeded_stream_is_its_own_and_resumes_from_its_count():
    def faces(dice):
        return [dice.roll(10) for _ in range(100)]

    first = faces(SeededDice(1, "open"))
    assert set(first) == set(range(1, 11))
    assert faces(SeededDice(1, "open", rolled=40))[:60] == first[40:]
    assert first not in (faces(SeededDice(1, "secret")), faces(SeededDice(2, "open")))


@pytest.mark.parametrize(("talents", "total"), [((), 11), (("Combat Veteran",), 12)])
def test_initiative_is_awr_and_a_d10(talents, total):
    assert (
        initiative_and_ap.roll_initiative(BOOK, ScriptedDice([7]), person(AWR=4, talents=talents)).total
        == total
    )


def test_the_highest_total_goes_first_and_then_the_higher_awr():
    rolls = [("blue", Initiative(9, 3, 6)), ("red", Initiative(9, 5, 4)), ("blue", Initiative(10, 1, 9))]
    assert initiative_and_ap.order_of_play(ScriptedDice([]), rolls) == [2, 1, 0]


@pytest.mark.parametrize(("face", "order"), [(1, [0, 2, 1]), (2, [1, 0, 2])])
def test_a_last_tie_between_sides_is_one_die(face, order):
    rolls = [(side, Initiative(9, 3, 6)) for side in ("blue", "red", "blue")]
    assert initiative_and_ap.order_of_play(ScriptedDice([face]), rolls) == order


@pytest.mark.parametrize(("agility", "up", "down"), [(3, 3, 2), (4, 3, 3), (5, 4, 3), (6, 4, 4), (8, 5, 5)])
def test_ap_are_one_and_half_of_agi(agility, up, down):
    assert person(AGI=agility).turn.ap == up
    assert person(AGI=agility, book=book_with("ap-rounding=down")).turn.ap == down


def test_unspent_ap_are_not_banked_and_none_can_be_borrowed():
    assert initiative_and_ap.start_turn(BOOK, initiative_and_ap.spend(person(), 1)).turn.ap == 3
    with refused("Needs 4 AP"):
        initiative_and_ap.spend(person(), 4)


def test_stagger_costs_one_ap_for_one_turn():
    shaken = initiative_and_ap.start_turn(BOOK, person().with_body(staggered=True))
    assert (shaken.turn.ap, initiative_and_ap.start_turn(BOOK, shaken).turn.ap) == (2, 3)


def test_anyone_conscious_has_one_ap():
    wreck = depleted(person(AGI=1), Location.HEAD).with_body(staggered=True)
    assert initiative_and_ap.start_turn(BOOK, wreck).turn.ap == 1


@pytest.mark.parametrize(
    ("talents", "first_round", "ap"),
    [
        (["Slow Starter"], True, 2),
        (["Slow Starter"], False, 3),
        (["Slow Starter", "Combat Veteran"], True, 3),
    ],
)
def test_slow_starter(talents, first_round, ap):
    assert initiative_and_ap.start_turn(BOOK, person(talents=talents), first_round).turn.ap == ap


def test_options_are_read_loosely_and_a_misspelling_is_corrected():
    assert Options.of({"Hit Location": "OWN DIE"}) == Options(own_location_die=True)
    with refused("did you mean 'spill'"):
        Options.of({"spil": "on"})
    with refused("unknown aimed-head value '3'"):
        Options.of({"aimed-head": "3"})


def test_skill_ranks_end_at_six():
    assert person(skills={"Recon": 6}).character.rank("Recon") == 6
    with refused("from 0 to 6"):
        person(skills={"Recon": 7})
