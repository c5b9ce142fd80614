"""Each system state and each quirk, by the rules alone (SRD §14-17)."""

import pytest
from msgspec.structs import replace

from rules.aegis.actions import initiative_and_ap, item_use, weapon_handling
from rules.aegis.chimera.behemoth import pressure_check
from rules.aegis.combat import attack, attack_costs, frame_system_damage, throwing
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.attack_roll_and_hit_location import hit
from rules.aegis.combat.damage_and_armour import Bypass
from rules.aegis.combat.odds import odds
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit
from rules.aegis.health.injury import apply_hit
from rules.aegis.machines import frames, lace
from rules.aegis.movement import movement, stealth
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Attribute, Location, OutrightEffect, Quirk, RigSystem, SystemCondition
from rules.dice import ScriptedDice
from rules.terms import FireMode, Pace
from tests.support.aegis_battle import parts
from tests.support.machines import card, damaged, pilot, rig
from tests.support.units import BOOK, book_with, person, refused

CANNON, BLADE, PD, ORDNANCE = "Medium Cannon", "RIG Blade", "Point Defence", "Heavy Ordnance"


def shot(frame, weapon=CANNON, target=None, metres=20, **situation):
    return attack.declare(BOOK, frame, target or rig(), BOOK.weapons[weapon], Situation(metres, **situation))


def lob(frame, metres, blind=False):
    return to_hit(BOOK, frame, None, BOOK.weapons[ORDNANCE], Situation(metres, blind=blind))


def struck(frame, raw, location=Location.TORSO, book=BOOK):
    blow = hit(book, ScriptedDice([2]), Damage(raw, 0), frame.body, location)
    return apply_hit(book, frame, blow).body[blow.location]


def sprint_ap(frame):
    return movement.gait(BOOK, frame, Pace.SPRINT).ap


@pytest.mark.parametrize(
    ("id", "attributes", "dr", "redundancy"),
    [
        ("gear-frame", (10, 5, 7, 3), (6, 8, 6, 7), (0, 0)),
        ("i-rig", (12, 5, 9, 4), (4, 6, 4, 5), (0, 0)),
        ("scout-rig", (12, 10, 10, 10), (12, 14, 12, 12), (0, 0)),
        ("line-rig", (14, 8, 12, 8), (12, 16, 12, 14), (0, 0)),
        ("a-rig", (16, 6, 16, 10), (16, 20, 16, 18), (1, 2)),
        ("eidolon", (18, 10, 18, 14), (18, 22, 18, 20), (2, 2)),
    ],
)
def test_the_cards(id, attributes, dr, redundancy):
    frame = build_combatant(BOOK, BOOK.units[id])
    head, torso, arm, leg = (
        frame.body[Location(each)] for each in ("head", "torso", "left-arm", "right-leg")
    )
    fortitude = attributes[2]
    assert tuple(frame[Attribute(each)] for each in ("STR", "AGI", "FOR", "AWR")) == attributes
    assert (head.dr, torso.dr, arm.dr, leg.dr) == dr
    assert (torso.first, arm.full, torso.redundancy) == (3 * fortitude, (2 * fortitude, fortitude), 0)
    assert (arm.redundancy, leg.redundancy) == redundancy


def test_every_quirk_is_on_a_card_that_ships():
    assert {quirk for sheet in BOOK.units.values() for quirk in sheet.quirks} == set(Quirk)


@pytest.mark.parametrize(
    ("weapon", "roll"),
    [
        (CANNON, {"Frame AGI": 8, "Heavy Weapons": 1, "EquipMod": 2}),
        (PD, {"Frame AWR": 8, "Weapons Control": 2, "EquipMod": 1}),
        (BLADE, {"Frame STR": 14, "RIG": 3, "EquipMod": 2}),
    ],
)
def test_each_kind_of_mount_has_its_attribute_and_skill(weapon, roll):
    assert dict(shot(rig(), weapon, metres=5).check.bonuses) == roll


@pytest.mark.parametrize(
    ("weapon", "base", "die", "outright"),
    [
        ("Light Autocannon", 12, 10, OutrightEffect.DROPS),
        (CANNON, 18, 12, OutrightEffect.KILLS),
        ("RIG Fist", 14, 8, OutrightEffect.DROPS),
        (BLADE, 18, 10, OutrightEffect.KILLS),
        (PD, 6, 6, None),
        ("Salvage Claw", 14, 6, OutrightEffect.DROPS),
    ],
)
def test_weapon_classes_across_scales(weapon, base, die, outright):
    major = build_combatant(BOOK, BOOK.units["elite-warden"])
    damage = shot(rig(), weapon, major, metres=1).damage
    assert (damage.base, damage.die, damage.outright) == (base, die, None)
    on_foot = shot(rig(), weapon, person(), metres=1, small=True)
    assert on_foot.damage.outright is outright
    assert parts(on_foot.check).get("Small target", 0) == 2 * (not BOOK.weapons[weapon].melee)
    if outright:
        shown = odds(BOOK, on_foot, person())
        assert shown.drop == pytest.approx(shown.hit)


def test_a_severe_bypass_empties_a_frames_pool_only_by_option():
    assert struck(rig(), 22).first == 26
    assert struck(rig(), 22, book=book_with("frame-bypass=both")).first == 0


def test_redundancy_restores_half_once_for_each():
    arm = struck(rig(card(redundancy=1)), 99, Location.LEFT_ARM)
    assert (arm.first, arm.second, arm.redundancy) == (6, 12, 0)
    assert struck(rig(), 99, Location.LEFT_ARM).second == 0
    odd = struck(rig(card(redundancy=1, FOR=13)), 99, Location.LEFT_ARM)
    assert (sum(odd.full), odd.first + odd.second) == (39, 20)


def test_sensors():
    assert parts(shot(damaged(rig(), sensors=1)).check)["Sensors Degraded"] == -2
    assert parts(shot(damaged(rig(), sensors=1), PD, metres=5).check)["Sensors Degraded"] == -2
    blind = damaged(rig(link=2), sensors=2)
    assert shot(blind, PD, metres=10).check.bonus == 1 + 2 + 1
    assert stealth.sensor(rig()) and not stealth.sensor(blind)
    with refused("Blind beyond 10 m"):
        shot(blind, metres=11)


def test_comms():
    assert lob(rig(), 60, blind=True).tn == lob(damaged(rig(), comms=2), 60).tn + 4
    assert lob(damaged(rig(), comms=1), 50, blind=True)
    for condition, metres in ((1, 51), (2, 20)):
        with refused("no indirect fire"):
            lob(damaged(rig(), comms=condition), metres, blind=True)


@pytest.mark.parametrize(("condition", "net"), [(0, None), (1, 1), (2, 6), (3, 6)])
def test_life_support(condition, net):
    frame = damaged(rig(crew=pilot(gear=("Tactical Vest",))), life_support=condition)
    wound = frame_system_damage.pilot_wound(BOOK, frame_system_damage.internals_of(frame), 9)
    assert (wound and wound.net) == net


@pytest.mark.parametrize(
    ("quirks", "share", "condition"),
    [
        ((), 0.51, 0),
        ((), 0.5, 1),
        ((), 0.25, 2),
        (("reinforced-capsule",), 0.41, 0),
        (("reinforced-capsule",), 0.21, 1),
        (("reinforced-capsule",), 0.2, 2),
    ],
)
def test_life_support_trips_at_its_shares(quirks, share, condition):
    frame = rig(card(*quirks))
    systems = frame_system_damage.after_pool_damage(
        frame.frame.systems,
        Location.TORSO,
        0,
        share,
        frame_system_damage.life_support_thresholds(BOOK, frame),
    )
    assert systems[RigSystem.LIFE_SUPPORT] == condition


def test_reactor():
    assert initiative_and_ap.start_turn(BOOK, damaged(rig(), reactor=1)).turn.ap == rig().turn.ap - 1
    outs = [
        frame_system_damage.is_out(
            BOOK, rig().body[Location.TORSO], frame_system_damage.internals_of(damaged(rig(), reactor=each))
        )
        for each in range(4)
    ]
    assert outs == [False, False, True, True]


def test_lace_interface():
    assert lace.shift(BOOK, damaged(rig(), lace=1), 2).frame.link == 2
    for condition, state in ((1, 3), (2, 1)):
        with refused("Lace Interface is damaged"):
            lace.shift(BOOK, damaged(rig(), lace=condition), state)
    eidolon = damaged(rig(card(platform="Eidolon"), link=2), lace=1)
    assert parts(shot(eidolon, PD, metres=5).check)["Integrated"] == 1


@pytest.mark.parametrize(("arm", "weapon", "other"), [("right", CANNON, BLADE), ("left", BLADE, CANNON)])
def test_hardpoints(arm, weapon, other):
    degraded, offline = (damaged(rig(), **{f"{arm}_hardpoint": each}) for each in (1, 2))
    assert parts(shot(degraded, weapon, metres=1).check)["Hardpoint Degraded"] == -2
    assert "Hardpoint Degraded" not in parts(shot(degraded, other, metres=1).check)
    names = [each.name for each in offline.loadout.weapons]
    with refused("arm is Offline"):
        attack_costs.pay_for_attack(BOOK, offline, names.index(weapon), FireMode.SINGLE, aimed=False)
    assert attack_costs.pay_for_attack(BOOK, offline, names.index("RIG Fist"), FireMode.SINGLE, aimed=False)


def test_a_dropped_gun_can_be_taken_up_in_the_other_hand_and_not_by_a_person():
    frame = damaged(rig(), right_hardpoint=2)
    (cannon,) = frames.weapons_to_drop(frame)
    rearmed = item_use.take(BOOK, item_use.without(frame, cannon), cannon)
    assert (rearmed.loadout.in_hand.name, frames.weapons_to_drop(rearmed)) == (CANNON, [])
    with refused("Too big"):
        item_use.take(BOOK, person(), cannon)


@pytest.mark.parametrize("leg", ["left_mobility", "right_mobility"])
def test_mobility(leg):
    assert (sprint_ap(rig()), sprint_ap(damaged(rig(), **{leg: 1}))) == (2, 3)
    assert [each.pace for each in movement.gaits(BOOK, damaged(rig(), **{leg: 2}))] == [Pace.WALK, Pace.RUN]
    with refused("Both legs"):
        movement.gaits(BOOK, damaged(rig(), left_mobility=2, right_mobility=3))


def test_failed_checks_step_down_and_a_severe_one_skips_degraded():
    systems, steps = rig().frame.systems, []
    for _ in range(4):
        systems = frame_system_damage.after_failed_check(systems, RigSystem.COMMS, Bypass.MODERATE)
        steps.append(systems[RigSystem.COMMS])
    assert steps == [1, 2, 3, 3]
    assert (
        frame_system_damage.after_failed_check(rig().frame.systems, RigSystem.COMMS, Bypass.SEVERE)[
            RigSystem.COMMS
        ]
        == 2
    )


def test_damage_control_cant_mend_the_destroyed():
    paid, check = frames.damage_control(BOOK, damaged(rig(), comms=2), RigSystem.COMMS)
    assert (paid.turn.ap, parts(check)) == (3, {"INT": 3, "Damage Control": 2, "Base": 14})
    with refused("Beyond repair"):
        frames.damage_control(BOOK, damaged(rig(), comms=3), RigSystem.COMMS)


@pytest.mark.parametrize(
    ("quirk", "system", "bonus"),
    [
        ("hardened-reactor", "reactor", 3),
        ("hardened-reactor", "lace", 0),
        ("overbuilt", "lace", 2),
        ("jury-rigged", "lace", -1),
    ],
)
def test_quirks_on_system_checks(quirk, system, bonus):
    check = frame_system_damage.system_check(BOOK, rig(card(quirk)), RigSystem(system))
    assert (check.bonus, check.tn) == (12 + bonus, 14)


def test_thermal_masking_foils_only_sensors():
    masked = rig(card("thermal-masking"))
    assert parts(stealth.detection_check(BOOK, person("Sensor Suite"), masked))["Thermal Masking"] == 2
    assert "Thermal Masking" not in parts(stealth.detection_check(BOOK, person(), masked))


def test_quad_legs():
    quad = rig(card("quad-legs"))
    assert (len(quad.body.locations), sprint_ap(quad), len(quad.loadout.in_hand.spares)) == (8, 3, 4)
    assert pressure_check(BOOK, rig()) and not pressure_check(BOOK, quad)
    legs = [hit(BOOK, ScriptedDice([face]), Damage(99, 0), quad.body, Location.LEFT_LEG) for face in (1, 2)]
    assert [each.location for each in legs] == [Location.FRONT_LEFT_LEG, Location.LEFT_LEG]
    lame = apply_hit(BOOK, quad, legs[0])
    wear = [
        frame_system_damage.effective_state(body, each.location, each.wounds[0])
        for body, each in zip((quad.body, lame.body), legs, strict=True)
    ]
    assert wear == [0, 2]


def test_long_range_loadout():
    frame = rig(card("long-range-loadout"))
    assert lob(frame, 51).bonus == lob(frame, 50).bonus + 1 == lob(rig(), 51).bonus + 1


def test_dead_weight():
    assert (rig(card(AGI=7)).turn.ap, rig(card("dead-weight", AGI=7)).turn.ap) == (5, 4)


def test_adaptable():
    frame = rig(card("adaptable"))
    quad = frames.adapt(BOOK, frame, laden=False)
    assert (quad.turn.ap, len(frame.body.locations), len(quad.body.locations), sprint_ap(quad)) == (
        3,
        6,
        8,
        3,
    )
    assert frames.carry(BOOK, quad, rig()).turn.ap == 1
    for unable in (frame, rig(card("quad-legs"))):
        with refused("Only an Adaptable"):
            frames.carry(BOOK, unable, rig())


@pytest.mark.parametrize(("quirks", "ap"), [((), 5), (("aggressive-actuators",), 6)])
def test_aggressive_actuators(quirks, ap):
    after = initiative_and_ap.start_turn(BOOK, movement.move(BOOK, rig(card(*quirks)), Pace.SPRINT, 30))
    assert (after.turn.ap, initiative_and_ap.start_turn(BOOK, after).turn.ap) == (ap, 5)


def test_veteran_machine_softens_only_the_first_condition():
    once = frame_system_damage.after_failed_check(
        rig(card("veteran-machine")).frame.systems, RigSystem.COMMS, Bypass.SEVERE
    )
    twice = frame_system_damage.after_failed_check(once, RigSystem.LACE, Bypass.SEVERE)
    assert (twice[RigSystem.COMMS], twice[RigSystem.LACE]) == (
        SystemCondition.DEGRADED,
        SystemCondition.OFFLINE,
    )


def test_siege_mode():
    still = rig(card("siege-mode"))
    targets = (still, movement.move(BOOK, still, Pace.WALK, 1), rig())
    nets = [
        hit(BOOK, ScriptedDice([1]), shot(rig(), target=each).damage, each.body, Location.TORSO).net
        for each in targets
    ]
    assert nets == [5, 7, 7]


@pytest.mark.parametrize(("link", "bonus"), [(1, None), (2, 1)])
def test_lace_affinity(link, bonus):
    assert parts(lob(rig(card("lace-affinity"), link=link), 20)).get("Lace Affinity") == bonus


def test_last_stand_outlasts_the_repair():
    frame = rig(card("last-stand"))
    mended = frames.repaired(damaged(frame, comms=2, sensors=3), RigSystem.COMMS)
    others = (damaged(frame, comms=2, sensors=1), damaged(rig(), comms=2, sensors=2))
    assert [initiative_and_ap.start_turn(BOOK, each).turn.ap for each in (mended, *others)] == [6, 5, 5]


def test_eidolon_compensation_lasts_a_round():
    frame = damaged(rig(card("eidolon-compensation", platform="Eidolon")), sensors=1, comms=1)
    eased = lace.compensate(BOOK, frame, RigSystem.SENSORS)
    assert (eased.pilot.body.bleed, shot(eased).check.bonus) == (1, shot(frame).check.bonus + 2)
    assert initiative_and_ap.start_turn(BOOK, eased).system(RigSystem.SENSORS) is SystemCondition.DEGRADED
    for unable, reason in ((eased, "Once a round"), (damaged(rig(), comms=1), "Needs Eidolon")):
        with refused(reason):
            lace.compensate(BOOK, unable, RigSystem.COMMS)


def test_a_held_gun_reloads_in_the_field_unless_the_table_says_depot():
    fired = attack_costs.pay_for_attack(BOOK, rig(), 0, FireMode.SINGLE, aimed=False)
    depot = book_with("frame-reload=depot")
    assert (
        weapon_handling.reload(BOOK, fired).turn.ap
        == weapon_handling.reload(depot, fired, supplied=True).turn.ap
        == 1
    )
    with refused("No supply vehicle"):
        weapon_handling.reload(depot, fired)


def test_resupply_leaves_a_rack_empty():
    frame = rig(card(gear=(CANNON, ORDNANCE), AGI=14))
    spent = throwing.launch(
        BOOK, attack_costs.pay_for_attack(BOOK, frame, 0, FireMode.SINGLE, aimed=False), 2
    )[0]
    full = frames.resupply(BOOK, spent, supplied=True)
    assert {each.name: each.rounds for each in full.loadout.weapons} == {
        CANNON: 10,
        "RIG Fist": 0,
        ORDNANCE: 3,
    }


@pytest.mark.parametrize(("skill", "run_ap"), [({}, 1), ({"Frame Operation: Advanced Mobility": 1}, 0)])
def test_a_jump_lands_moving_and_rules_out_a_sprint(skill, run_ap):
    frame = rig(card(jumps=1), pilot(ranks=skill))
    landed = movement.move(BOOK, frame, Pace.JUMP, 20)
    assert (landed.turn.ap, landed.turn.run_ap, landed.frame.jumps) == (4, run_ap, 0)
    for who, pace in (
        (landed, Pace.SPRINT),
        (landed, Pace.JUMP),
        (movement.move(BOOK, frame, Pace.SPRINT, 9), Pace.JUMP),
    ):
        with refused("No |Not after"):
            movement.gait(BOOK, who, pace)


@pytest.mark.parametrize(
    ("crew", "reason"),
    [
        (replace(pilot(), gear=()), "Needs Pilot-Grade Lace"),
        (pilot(gear=("Full Combat Armour",)), "No room"),
        (pilot(gear=("Tactical Exo",)), "No room"),
    ],
)
def test_who_cant_pilot(crew, reason):
    with refused(reason):
        rig(crew=crew)
