"""Paces, Sprint Charges and posture (SRD §3, §20)."""

import pytest
from hypothesis import given, strategies as st

from rules.aegis.actions import initiative_and_ap
from rules.aegis.movement import movement
from rules.aegis.terms import LEGS, Location, Stability
from rules.terms import Pace
from tests.support.units import BOOK, depleted, person, refused


def go(who, pace, metres, efforts=0):
    return movement.move(BOOK, who, pace, metres, efforts)


def cost(who, pace, metres, efforts=0):
    return who.turn.ap - go(who, pace, metres, efforts).turn.ap


def charges(who):
    return movement.sprint_charges(BOOK, who)


@pytest.mark.parametrize(
    ("pace", "metres", "ap", "stability"),
    [
        (Pace.WALK, 5, 1, Stability.STEADY),
        (Pace.WALK, 5.1, 2, Stability.STEADY),
        (Pace.RUN, 10, 1, Stability.MOVING),
        (Pace.RUN, 10.1, 2, Stability.MOVING),
        (Pace.SPRINT, 1, 2, Stability.SPRINTING),
        (Pace.SPRINT, 30, 2, Stability.SPRINTING),
    ],
)
def test_paces(pace, metres, ap, stability):
    after = go(person(), pace, metres)
    assert (3 - after.turn.ap, after.turn.stability) == (ap, stability)


def test_the_fastest_pace_sets_the_state_until_the_next_turn():
    who = go(go(person(), Pace.RUN, 10), Pace.WALK, 5)
    assert who.turn.stability is Stability.MOVING
    assert initiative_and_ap.start_turn(BOOK, who).turn.stability is Stability.STEADY


def test_leftover_metres_last_until_something_else_is_done():
    who = go(person(), Pace.WALK, 2)
    assert (cost(who, Pace.WALK, 3), cost(who, Pace.WALK, 4)) == (0, 1)
    assert cost(initiative_and_ap.simple_task(BOOK, who), Pace.WALK, 1) == 1


@given(st.lists(st.sampled_from([1, 2**0.5, 2]), min_size=1, max_size=14), st.sampled_from(list(Pace)[:3]))
def test_a_move_paid_for_in_steps_costs_the_same(steps, pace):
    who = stepper = person(AGI=12)
    for metres in steps:
        stepper = go(stepper, pace, metres)
    whole = go(who, pace, sum(steps))
    assert (stepper.with_turn(metres=0), stepper.turn.metres) == (
        whole.with_turn(metres=0),
        pytest.approx(whole.turn.metres, abs=1e-5),
    )


def test_each_vault_climb_or_door_costs_one_ap():
    assert cost(person(), Pace.WALK, 5, efforts=2) == 3


def test_there_is_one_sprint_a_turn_and_then_only_one_ap_actions():
    with refused("Too far"):
        go(person(AGI=12), Pace.SPRINT, 31)
    who = go(person(AGI=12), Pace.SPRINT, 30)
    with refused("One Sprint a turn"):
        go(who, Pace.SPRINT, 1)
    with refused("Not after a Sprint"):
        initiative_and_ap.spend(who, 2)
    assert movement.go_prone(BOOK, who).turn.ap == 4


def test_sprint_charges_are_for_and_run_out():
    assert charges(person(FOR=4)) == 4
    assert charges(person(FOR=4, talents=["Iron Lungs"])) == 6
    winded = initiative_and_ap.start_turn(BOOK, go(person(FOR=1), Pace.SPRINT, 30))
    with refused("No Sprint Charges"):
        go(winded, Pace.SPRINT, 1)


@pytest.mark.parametrize(
    ("talents", "regained"), [([], 2), (["Athlete"], 3), (["Athlete", "Conditioning"], 4)]
)
def test_recover_restores_half_of_for(talents, regained):
    after = movement.recover(BOOK, person(FOR=5, talents=talents).with_body(sprints=5))
    assert (charges(after), after.turn.ap) == (regained, 2)


def test_recover_needs_steady_keeps_it_and_never_overfills():
    who = person(FOR=5).with_body(sprints=1)
    with refused("Steady only"):
        movement.recover(BOOK, go(who, Pace.RUN, 1))
    rested = movement.recover(BOOK, go(who, Pace.WALK, 1))
    assert charges(rested) == 5
    with refused("Must stay Steady"):
        go(rested, Pace.RUN, 1)


def test_explosive_start_needs_a_turn_begun_steady():
    who = person(talents=["Explosive Start"])
    assert cost(who, Pace.SPRINT, 30) == 1
    assert cost(go(who, Pace.RUN, 10), Pace.SPRINT, 30) == 1
    assert cost(initiative_and_ap.start_turn(BOOK, go(who, Pace.RUN, 10)), Pace.SPRINT, 30) == 2


def test_difficult_ground_counts_double_but_not_for_a_terrain_reader():
    assert movement.difficult_ground(BOOK, person()) == 2
    assert movement.difficult_ground(BOOK, person(talents=["Terrain Reader"])) == 1


def test_the_prone_crawl_two_metres_an_ap():
    who = movement.go_prone(BOOK, person(AGI=6))
    assert (who.turn.ap, cost(who, Pace.CRAWL, 2), cost(who, Pace.CRAWL, 3)) == (3, 1, 2)
    with refused("stand up or crawl"):
        go(who, Pace.WALK, 1)
    risen = movement.stand(BOOK, who)
    assert (risen.turn.ap, risen.stance.prone) == (2, False)


def test_taking_cover_lasts_until_a_move_or_the_next_turn():
    with refused("No cover"):
        movement.take_cover(BOOK, person(), sheltered=False)
    who = movement.take_cover(BOOK, person(), sheltered=True)
    assert (who.turn.ap, who.turn.taking_cover) == (2, True)
    assert not go(who, Pace.WALK, 1).turn.taking_cover
    assert not initiative_and_ap.start_turn(BOOK, who).turn.taking_cover


@pytest.mark.parametrize("gone", [False, True])
def test_a_broken_leg_halves_distance_costs_an_ap_once_and_bars_sprinting(gone):
    who = depleted(person(AGI=8), Location.LEFT_LEG, gone=gone)
    assert [cost(who, Pace.RUN, 5), cost(who, Pace.RUN, 6), cost(who, Pace.WALK, 3)] == [2, 3, 3]
    assert cost(go(who, Pace.RUN, 5), Pace.RUN, 5) == 1
    with refused("Broken leg"):
        go(who, Pace.SPRINT, 1)


def test_nobody_stands_on_two_broken_legs():
    with refused("Both legs"):
        movement.stand(BOOK, depleted(person(), *LEGS).with_stance(prone=True))
