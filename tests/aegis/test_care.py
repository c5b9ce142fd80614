"""Kits, field fixes, repair, dragging and gear (SRD §12, §23, §24)."""

import pytest
from msgspec.structs import replace

from game.aegis.commands import Apply, Drop
from game.aegis.events import Checked
from game.engine.commands import Attack, Drag, EndTurn, Extract, LetGo, Move, Reload, Take
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from rules.aegis.combat.attack_roll_and_hit_location import direct_hit
from rules.aegis.health.injury import apply_hit
from rules.aegis.terms import Location, Remedy
from rules.terms import Pace
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.units import BOOK, depleted, refused, sheet

HEAD, TORSO, LEFT_ARM, RIGHT_ARM, LEFT_LEG, RIGHT_LEG, *_ = Location
FAR = "." * 30


def ward(*gear, hurt=(), **details):
    """A medic, and beside them a rifleman whose `hurt` locations are Depleted."""
    medic = sheet(*gear, skills={"Medicine: Field Care": 2}, AGI=9, AWR=20, **details)
    field = AegisBattle(f"ad{FAR}m", a=medic, typing_dice=BOTH).turn_of("a")
    return field.become("d", lambda who: depleted(who, *hurt))


def give(field, remedy, location=None, *faces):
    field.play(Apply(remedy, field["d"].id, location), *faces)
    return field


def test_a_splint_lifts_all_but_the_ban_on_sprinting_until_the_leg_is_hit_again():
    field = give(ward("Combat Splint", hurt=[LEFT_LEG]), Remedy.SPLINT, LEFT_LEG).turn_of("d")
    assert (field["a"].state.loadout.kits, field.conditions("d")) == ((), ("Splinted left leg",))
    assert field.preview(Move((6, 0), Pace.WALK)).ap == 1
    with refused("No Sprint"):
        field.preview(Move((6, 0), Pace.SPRINT))
    field.become("d", lambda who: apply_hit(BOOK, who, direct_hit(BOOK, who.body, LEFT_LEG, 1)))
    assert field.preview(Move((6, 0), Pace.WALK)).ap == 3


def test_a_braced_arm_holds_a_gun_but_cannot_reload():
    field = give(ward("Field Brace", hurt=[LEFT_ARM, RIGHT_ARM]), Remedy.BRACE, RIGHT_ARM).turn_of("d")
    field.play(Attack(field["m"].id), 1, 2)
    with refused("braced arm"):
        field.preview(Reload())


def test_a_mangled_limb_is_beyond_field_care():
    field = ward("Field Brace").become("d", lambda who: depleted(who, LEFT_ARM, gone=True))
    with refused("Beyond field care"):
        give(field, Remedy.BRACE, LEFT_ARM)


def test_a_medkit_spends_a_use_pass_or_fail_and_masks_only_a_limb():
    field = ward("Basic Medkit", hurt=[HEAD, LEFT_ARM])
    with refused("only a limb"):
        give(field, Remedy.DRESSING, HEAD)
    assert "Disabled left arm" in give(field, Remedy.DRESSING, LEFT_ARM, 2, 3).conditions("d")
    assert "Dressed left arm" in give(field, Remedy.DRESSING, LEFT_ARM, 3, 3).conditions("d")
    assert field["a"].state.loadout.kits[0].supply == 1


def test_a_trauma_seal_spares_the_critical_check_for_for_rounds():
    field = give(ward("Trauma Seal", hurt=[TORSO]), Remedy.TRAUMA_SEAL, None, 9, 9)

    def checks(number):
        return [each.purpose for each in of(Checked, field.until_round(number).history())].count("Critical")

    assert (checks(6), checks(7)) == (0, 1)


def test_stims_stack_cost_bleed_and_all_fail_at_a_bypass():
    field = ward(*["Stim Injector"] * 3, "Stim Pack", hurt=[HEAD, TORSO, LEFT_ARM])
    for location in (HEAD, TORSO):
        give(field, Remedy.STIM_INJECTOR, location)
    field.play(EndTurn())
    give(field.turn_of("a"), Remedy.STIM_INJECTOR, LEFT_ARM).turn_of("d")
    check = field.preview(Attack(field["m"].id)).attack.check
    assert (field["d"].state.turn.ap, parts(check)["Bleed"], "Critical" in parts(check)) == (4, -1, False)
    assert "Bleed: 2" in give(field.turn_of("a"), Remedy.CLEAR_BLEED).conditions("d")
    field.become("d", lambda who: apply_hit(BOOK, who, direct_hit(BOOK, who.body, RIGHT_LEG, 5)))
    assert {"Critical", "Concussed", "Disabled left arm"} < set(field.conditions("d"))


def test_a_stim_pack_gives_an_ap_for_one_turn():
    field = give(ward("Stim Pack"), Remedy.STIM_PACK)
    assert field.turn_of("d")["d"].state.turn.ap == 5
    assert field.turn_of("a").turn_of("d")["d"].state.turn.ap == 4


@pytest.mark.parametrize(
    ("remedy", "ap", "tn", "integrity"), [(Remedy.REPAIR, 2, 14, 3), (Remedy.JURY_RIG, 1, 16, 1)]
)
def test_field_repair_brings_ruined_armour_back(remedy, ap, tn, integrity):
    field = ward("Repair Kit", talents=("Jury Rig",))
    ruined = (replace(field["d"].state.body[TORSO].layers[0], integrity=0),)
    plan = field.become("d", lambda who: who.with_part(TORSO, layers=ruined)).preview(
        Apply(remedy, field["d"].id, TORSO)
    )
    torso = give(field, remedy, TORSO, 9, 9)["d"].state.body[TORSO]
    assert (plan.ap, plan.check.tn, torso.layers[0].integrity, torso.dr) == (ap, tn, integrity, 5)


def stretcher(**details):
    return AegisBattle(f"da{FAR}#m", forces_of={"d": {"casualty": True}}, **details).turn_of("a")


def test_a_body_is_dragged_at_half_pace_and_follows():
    field = stretcher()
    field.play(Drag(field["d"].id))
    assert field.preview(Move((6, 0), Pace.WALK)).ap == 2
    with refused("dragging"):
        field.preview(Move((6, 0), Pace.SPRINT))
    field.play(Move((6, 0), Pace.WALK))
    field.play(LetGo())
    field.play(Move((9, 0)))
    assert field["d"].footprint.cell == (5, 0)


def test_a_rescue_is_won_by_dragging_the_casualty_out_and_lost_if_they_die():
    rescue = {"blue": {"objectives": (Objective(Goal.RESCUE, area=Area(1, 0, 3, 1), target="d"),)}}
    field = stretcher(sides=rescue)
    with refused("Not without d"):
        field.preview(Extract())
    field.play(Drag(field["d"].id))
    field.play(Extract())
    assert field.outcome.winner == "blue"
    field = stretcher(sides=rescue).become(
        "d", lambda who: apply_hit(BOOK, who, direct_hit(BOOK, who.body, TORSO, 1))
    )
    assert field.until_round(9).outcome.reason == "Blue: too late for d"


def test_gear_is_taken_from_the_fallen_and_only_within_reach():
    field = stretcher(a=sheet("LMG", AGI=9), d=sheet("Anti-Material", "Trauma Kit"))
    with refused("One Unwieldy"):
        field.preview(Take("Anti-Material"))
    field.play(Drop("LMG"))
    field.play(Take("Anti-Material"))
    assert (field["a"].state.loadout.in_hand.name, field["d"].state.loadout.in_hand.name) == (
        "Anti-Material",
        "Unarmed",
    )
    field.play(Move((3, 0)))
    with refused("Not within reach"):
        field.preview(Take("Trauma Kit"))


def test_a_dropped_pack_takes_its_contents_and_its_weight_with_it():
    field = AegisBattle("a#m", a=sheet("Rucksack", packed=("LMG", "Anti-Material"), STR=1)).turn_of("a")
    assert field.conditions("a") == ("Encumbered",)
    field.play(Drop("Rucksack"))
    assert (field.conditions("a"), len(field.view("blue").things), field.view("red").things) == ((), 3, ())
