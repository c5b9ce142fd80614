"""Link States, Bleed and the talents of pilots (SRD §5, §6, §9)."""

import pytest

from rules.aegis.actions import initiative_and_ap
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.attack_roll_and_hit_location import hit
from rules.aegis.combat.blast import after_emp
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit
from rules.aegis.machines import frames, lace
from rules.aegis.movement import movement
from rules.aegis.terms import Location, OverclockBenefit, Remedy
from rules.aegis.units import link_states
from rules.dice import ScriptedDice
from rules.terms import Pace
from tests.support.aegis_battle import parts
from tests.support.machines import card, pilot, rig
from tests.support.units import BOOK, refused


def aim(frame):
    return parts(to_hit(BOOK, frame, None, BOOK.weapons["Point Defence"], Situation(5)))


def bleed_over(frame, rounds):
    return [(frame := lace.after_a_round(BOOK, frame)).pilot.body.bleed for _ in range(rounds)]


@pytest.mark.parametrize(
    ("lacking", "talents", "deepest"),
    [
        ({"Pilot Grade": 0}, (), 0),
        ({"Combat Lace": 1}, (), 1),
        ({"Eidolon Interface": 0}, (), 2),
        ({"Eidolon Interface": 0}, ("Deep Lace Compatible",), 3),
        ({}, (), 3),
        ({}, ("Lace Averse",), 1),
    ],
)
def test_each_state_has_its_requirement(lacking, talents, deepest):
    frame = rig(
        crew=pilot(*talents, ranks={f"Lace Interface: {name}": rank for name, rank in lacking.items()})
    )
    assert link_states.deepest_state(BOOK, frame) == deepest
    if deepest < link_states.MERGE:
        with refused("Needs"):
            lace.shift(BOOK, frame, deepest + 1)


@pytest.mark.parametrize(
    ("state", "awareness", "slow", "quick"), [(0, 0, 4, 5), (1, 1, 5, 5), (2, 2, 5, 5), (3, 3, 6, 6)]
)
def test_what_each_state_gives(state, awareness, slow, quick):
    assert sum(aim(rig(link=state)).values()) - sum(aim(rig()).values()) == awareness
    assert (rig(card(AGI=6), link=state).turn.ap, rig(link=state).turn.ap) == (slow, quick)


def test_a_shift_is_1_ap_and_hot_start_makes_the_first_free():
    hot = lace.shift(BOOK, rig(crew=pilot("Hot Start")), 2)
    assert [each.turn.ap for each in (lace.shift(BOOK, rig(), 2), hot, lace.shift(BOOK, hot, 3))] == [4, 5, 4]


@pytest.mark.parametrize(
    ("talent", "totals"),
    [
        ((), [1, 2, 3, 4]),
        (("Natural Sync",), [0, 1, 1, 2]),
        (("Lace Sensitive",), [2, 3, 5, 6]),
        (("Merge Trained",), [0, 1, 1, 2]),
    ],
)
def test_merge_bleeds_at_the_pilots_rate(talent, totals):
    assert bleed_over(rig(crew=pilot(*talent), link=3), 4) == totals
    assert bleed_over(rig(link=2), 2) == [0, 0]


@pytest.mark.parametrize(("points", "penalty"), [(2, None), (3, -1), (5, -2), (8, -3), (9, -4), (20, -4)])
def test_the_pilots_bleed_hinders_the_frame(points, penalty):
    assert aim(link_states.add_bleed(rig(), points)).get("Bleed") == penalty


def test_bleed_is_shed_by_rest_a_stim_pack_or_calibration():
    frame = link_states.add_bleed(rig(card(AGI=12), pilot(gear=("Stim Pack", "Lace Calibration Kit"))), 4)
    eased = lace.rest(
        BOOK,
        lace.use_bleed_remedy(BOOK, lace.use_bleed_remedy(BOOK, frame, Remedy.CLEAR_BLEED), Remedy.CALIBRATE),
    )
    assert (eased.pilot.body.bleed, eased.turn.ap) == (1, 1)
    with refused("Link State 0"):
        lace.rest(BOOK, lace.with_link_state(frame, 1))


@pytest.mark.parametrize(("spike", "cost"), list(zip(OverclockBenefit, (1, 1, 2, 2), strict=True)))
def test_each_overclock_has_its_bleed(spike, cost):
    after, strain = lace.overclock(BOOK, rig(link=3), spike)
    assert (after.pilot.body.bleed, after.turn.ap, strain) == (cost, 6 + (spike is OverclockBenefit.AP), None)


@pytest.mark.parametrize(("talents", "state", "limit"), [((), 2, 3), (("Overclock Specialist",), 1, 5)])
def test_the_least_state_and_the_limit(talents, state, limit):
    frame, checks = rig(crew=pilot(*talents), link=state), []
    for _ in range(limit + 1):
        frame, strain = lace.overclock(BOOK, frame, OverclockBenefit.REROLL)
        checks.append(strain and strain.tn)
    assert checks == [*[None] * limit, 16]
    with refused(f"Needs Link State {state}"):
        lace.overclock(BOOK, lace.with_link_state(frame, state - 1), OverclockBenefit.REROLL)


def test_overclock_endurance_and_lace_averse():
    first = lace.overclock(
        BOOK, rig(crew=pilot("Overclock Endurance"), link=2), OverclockBenefit.SYSTEM_REROLL
    )[0]
    assert [
        each.pilot.body.bleed for each in (first, lace.overclock(BOOK, first, OverclockBenefit.AP)[0])
    ] == [0, 1]
    with refused("Lace Averse"):
        lace.overclock(
            BOOK, rig(crew=pilot("Lace Averse", "Overclock Specialist"), link=1), OverclockBenefit.AP
        )


def test_emp_takes_two_ranks_off_the_lace():
    skilled = pilot(ranks={"Lace Interface: Pilot Grade": 3})
    assert (
        link_states.deepest_state(BOOK, after_emp(rig())),
        link_states.deepest_state(BOOK, after_emp(rig(crew=skilled))),
    ) == (0, 1)
    with refused("Offline"):
        movement.gaits(BOOK, after_emp(rig()))


def test_frame_sense_needs_a_link():
    assert [aim(rig(crew=pilot("Frame Sense"), link=state)).get("Frame Sense") for state in (0, 1)] == [
        None,
        1,
    ]


def test_weapons_free_caps_the_penalty_for_running():
    ran = aim(movement.move(BOOK, rig(crew=pilot("Weapons Free")), Pace.RUN, 30))
    assert (ran["Ran (3 AP)"], ran["Weapons Free"]) == (3, -2)


def test_lace_dependent_suffers_until_it_links():
    frame = rig(crew=pilot("Lace Dependent"))
    assert aim(frame)["Lace Dependent"] == -1
    assert "Lace Dependent" not in aim(lace.with_link_state(lace.shift(BOOK, frame, 1), 0))


@pytest.mark.parametrize(("raw", "nets"), [(16, [4, 4]), (17, [2, 5])])
def test_reactive_systems_cushions_the_first_bypass(raw, nets):
    frame = rig(crew=pilot("Reactive Systems"))
    blow = hit(BOOK, ScriptedDice([2]), Damage(raw, 0, bullets=(1, 3)), frame.body, Location.TORSO)
    assert [wound.net for wound in blow.wounds] == nets
    saved = frames.with_reactive_systems(frame.with_mind(frame.pilot.with_stance(reacts=False)))
    assert hit(BOOK, ScriptedDice([]), Damage(raw, 0), saved.body, Location.TORSO).net == raw - 12


@pytest.mark.parametrize(
    ("talents", "state", "total"), [((), 2, 8), (("Combat Sync",), 1, 8), (("Combat Sync",), 2, 15)]
)
def test_combat_sync_keeps_the_frames_awareness(talents, state, total):
    roller = initiative_and_ap.initiative_on_foot(BOOK, rig(crew=pilot(*talents), link=state))
    assert initiative_and_ap.roll_initiative(BOOK, ScriptedDice([5]), roller).total == total
