"""Frames in a battle: the ground, the pilot, System Checks and the offers to Overclock."""

import pytest
from msgspec.structs import replace

from game.aegis.commands import Board, Dismount, Link, Overclock
from game.aegis.events import Blasted, Boarded, Checked, InitiativeRolled, SystemChecked, Wounded
from game.aegis.plans.attack_plans import cover_from
from game.api import commands
from game.engine.commands import Answer, Attack, EndTurn, Move
from game.engine.decisions import ACCEPT, DECLINE
from game.engine.events import Attacked, Demolished
from rules.aegis.terms import Cover, Location, OverclockBenefit, RigSystem, Seat, SystemCondition
from rules.aegis.units import link_states
from rules.aegis.units.body import Life
from rules.terms import Pace
from tests.support.aegis_battle import BOTH, AegisBattle, of
from tests.support.machines import GREEN, card, damaged, duel, ground, pilot, with_pool
from tests.support.units import refused, sheet

TORSO_HIT, FUMBLE = (4, 9), (1, 1)
REACTOR, SUPPORT, LACE = 1, 5, 8


def fire(field, *faces, **how):
    """Types these dice, and stops at whatever is asked next."""
    events = field.apply(Attack(field["m"].id, **how))
    return events + [event for face in faces for event in field.apply(Answer(face))]


def offer(field):
    decision = field.view(None).decision
    return decision and decision.offer


def test_a_pilot_walks_up_mounts_merges_overclocks_bails_out_and_boards_an_apc():
    drawing = ground(30, 12, a=(0, 1), d=(8, 0), e=(8, 8), m=(29, 0), things=[("@", 27, 0, 1, 12)])
    field = AegisBattle(
        drawing, a="ace-pilot", d="line-rig", e="armoured-personnel-carrier", crews={"e": ["driver"]}
    ).turn_of("a")
    with refused("Not within reach"):
        field.preview(Board(field["d"].id))
    field.play(Move((7, 1)))
    field.play(Board(field["d"].id))
    assert field.view("blue").actor.name == "d"
    field.play(Link(3))
    assert (field["d"].state.frame.link, field["d"].state.turn.ap) == (3, 1)
    field.play(Overclock())
    assert (field["d"].state.turn.ap, field["a"].state.body.bleed) == (2, 1)
    field.play(Move((8, 4), Pace.WALK))
    assert field["a"].footprint == field["d"].footprint

    field.play(EndTurn())
    events = field.turn_of("d").play(Dismount())
    assert "Break the Merge" in [each.purpose for each in of(Checked, events)]
    assert (field.view("blue").actor.name, field["d"].derelict, field["d"].state.frame.link) == ("a", True, 0)
    field.play(Board(field["e"].id, Seat.GUNNER))
    assert (field["a"].aboard.carrier, field["a"].state.loadout.in_hand.name) == (field["e"].id, "LMG")
    field.until_round(3)
    assert sorted(field.view(None).units[id].name for id in field.view("blue").order) == ["a", "e1"]


def test_a_frame_and_its_pilot_get_one_turn_a_round_between_them():
    field = AegisBattle(
        ground(20, 5, a=(0, 1), d=(1, 0), m=(19, 0), things=[("@", 17, 0, 1, 5)]), a=pilot(AGI=7), d=card()
    ).turn_of("a")
    field.play(Board(field["d"].id))
    field.play(Dismount())
    assert not {field["a"].id, field["d"].id} & set(field.view(None).waiting)
    assert field["a"].state.turn.ap == 1


def test_a_rig_sees_over_a_low_building_crushes_crates_and_cant_use_a_door():
    things = [("X", 5, 0, 1, 7), ("C", 12, 0, 2, 7), ("#", 2, 7, 18, 1), ("+", 8, 7, 1, 1)]
    field = AegisBattle(
        ground(40, 12, a=(0, 2), d=(0, 9), m=(30, 3), things=[*things, ("#", 0, 7, 2, 1)]),
        a=card(),
        crews={"a": [GREEN]},
    ).turn_of("a")
    assert not field.view("blue").objection(Attack(field["m"].id))
    with refused("Out of reach"):
        field.preview(Move((8, 8)))
    events = field.play(Move((7, 2), Pace.WALK))
    assert {cell for each in of(Demolished, events) for cell in each.cells} == {(5, 2), (5, 3), (5, 4)}
    assert field["a"].footprint.cell == (7, 2)


def test_jump_jets_reach_a_roof_that_legs_cant():
    field = duel(card(jumps=2), things=[("B", 10, 0, 5, 5)])
    with refused("Out of reach"):
        field.preview(Move((11, 1)))
    for cell in ((9, 1), (24, 6)):
        with refused("No room|No landing"):
            field.preview(Move(cell, Pace.JUMP))
    field.play(Move((11, 1), Pace.JUMP))
    assert (field.view(None).terrain.level(field["a"].footprint.cell), field["a"].state.frame.jumps) == (3, 1)


@pytest.mark.parametrize(("die", "condition"), [(1, SystemCondition.DEGRADED), (4, SystemCondition.OFFLINE)])
def test_a_bypass_forces_a_system_check(die, condition):
    field = duel()
    events = fire(field, *TORSO_HIT, die, LACE, *FUMBLE)
    assert [each.system for each in of(SystemChecked, events)] == [RigSystem.LACE]
    assert field["m"].state.system(RigSystem.LACE) is condition
    assert not of(SystemChecked, fire(duel(m=card(dr=15)), *TORSO_HIT, 1))


def test_an_empty_arm_lets_its_gun_fall():
    field = duel().become("m", lambda who: with_pool(who, 0, 1, Location.RIGHT_ARM))
    fire(field, 7, 9, 1, 9, 9)
    assert [thing.name for thing in field.view(None).things] == ["Medium Cannon"]
    assert field["m"].state.system(RigSystem.RIGHT_HARDPOINT) is SystemCondition.OFFLINE


def test_with_its_head_gone_a_frame_fights_on_and_sees_ten_metres():
    field = duel().become("m", lambda who: with_pool(who, 0, 1, Location.HEAD))
    fire(field, 1, 10, 1, 1, 9, 9)
    view, (x, y) = field.view("red"), field["m"].footprint.cell
    assert (field["m"].able, view.enemies) == (True, [])
    assert (view.visible[y, x - 10], view.visible[y, x - 11]) == (True, False)


@pytest.mark.parametrize(("face", "breach"), [(3, True), (4, False)])
def test_a_dead_reactor_may_breach_and_the_pilot_gets_out(face, breach):
    field = duel()
    events = fire(field, *TORSO_HIT, 4, REACTOR, *FUMBLE, face) + field.answer()
    assert [each.item for each in of(Blasted, events)] == ["Reactor breach"] * breach
    assert (field["m"].dead, field["m1"].aboard, field["m1"].health) == (True, None, 1)
    assert [each.unit for each in of(InitiativeRolled, events)] == [field["m1"].id]
    assert field.turn_of("m1").view("red").actor.name == "m1"


def test_a_wreck_is_full_cover():
    field = AegisBattle(ground(30, 9, a=(0, 4), m=(20, 3), n=(23, 4)), m=card(), crews={"m": [GREEN]})
    field.become("m", lambda who: who.with_body(life=Life.DEAD)).play(EndTurn())
    view = field.view(None)
    assert cover_from(view, field["a"], field["n"]) is Cover.FULL
    assert not view.terrain.standable[4, 21]


def test_the_pilot_is_hurt_inside_and_takes_the_frame_down_with_them():
    field = duel().become("m", lambda who: damaged(who, life_support=2))
    events = fire(field, *TORSO_HIT, 12, LACE, 9, 9) + field.answer()
    assert [(each.unit, each.wounds[0].net) for each in of(Wounded, events)] == [
        (field["m"].id, 18),
        (field["m1"].id, 18),
    ]
    assert (field["m"].dead, field.conditions("m1")[0][:5], len(of(Boarded, events))) == (True, "Dying", 1)


@pytest.mark.parametrize(("quirks", "checks"), [((), 1), (("sympathetic-cascade",), 9)])
def test_sympathetic_cascade(quirks, checks):
    field = duel(m=card(*quirks))
    events = fire(field, *TORSO_HIT, 1, REACTOR, *FUMBLE, *FUMBLE * (checks > 1)) + field.answer()
    assert [each.roll.tn for each in of(SystemChecked, events)] == [14, *[12] * (checks - 1)]
    assert field["m"].state.system(RigSystem.SENSORS) == (checks > 1)


def test_a_failed_torso_check_may_breach_charged_jump_jets():
    field = duel(m=card(jumps=3))
    events = fire(field, *TORSO_HIT, 1, LACE, *FUMBLE, 2) + field.answer()
    assert ([each.item for each in of(Blasted, events)], field["m"].state.frame.jumps) == (
        ["Telluric Cell breach"],
        0,
    )


@pytest.mark.parametrize(("faces", "condition"), [((9, 9), 1), (FUMBLE, 2)])
def test_damage_control(faces, condition):
    field = duel().become("a", lambda who: damaged(who, comms=2))
    field.play(commands.DamageControl(RigSystem.COMMS), *faces)
    assert field["a"].state.system(RigSystem.COMMS) == condition


@pytest.mark.parametrize(
    ("answer", "hits", "bleed"), [(ACCEPT, [False, True], 1), (DECLINE, [False], 0), (None, [False], 0)]
)
def test_a_miss_offers_one_reroll(answer, hits, bleed):
    field = duel(pilots=(pilot(), GREEN))
    events = fire(field, *FUMBLE)
    assert (offer(field).spike, len(of(Attacked, events)), field.view("red").decision.offer) == (
        OverclockBenefit.REROLL,
        1,
        None,
    )
    events += field.answer(answer, *TORSO_HIT * (answer == ACCEPT))
    assert [each.hit for each in of(Attacked, events)] == hits
    assert (field["a1"].state.body.bleed, field["a"].state.loadout.in_hand.rounds) == (bleed, 9)


def test_a_reroll_is_not_offered_twice_or_without_the_link():
    field, unlinked = duel(pilots=(pilot(), GREEN)), duel()
    fire(field, *FUMBLE, ACCEPT, *FUMBLE)
    fire(unlinked, *FUMBLE)
    assert field.view(None).decision is unlinked.view(None).decision is None


def test_the_defender_is_offered_a_system_reroll():
    field = duel(pilots=(GREEN, pilot()))
    fire(field, *TORSO_HIT, 4, REACTOR, *FUMBLE)
    assert (field.to_act, offer(field).spike) == ("red", OverclockBenefit.SYSTEM_REROLL)
    field.answer(ACCEPT, 9, 9)
    assert (field.conditions("m"), field["m1"].state.body.bleed, field.to_act) == (("Bleed: 2",), 2, "blue")


@pytest.mark.parametrize(("answer", "state", "bleed"), [(ACCEPT, 3, 11), (DECLINE, 0, 9)])
def test_at_nine_bleed_the_merge_ends_unless_it_is_extended(answer, state, bleed):
    field = duel(pilots=(pilot(), GREEN)).become("a", lambda who: link_states.add_bleed(who, 8))
    field.play(Link(3))
    while not offer(field):
        field.apply(EndTurn())
    field.answer(answer)
    assert (field["a"].state.frame.link, field["a1"].state.body.bleed) == (state, bleed)


@pytest.mark.parametrize(("faces", "head", "bleed"), [((9, 9), 3, 1), ((2, 3), 2, 3)])
def test_past_the_limit_the_pilot_checks_or_is_hurt(faces, head, bleed):
    field = duel(pilots=(pilot(), GREEN)).become("a", lambda who: who.with_lace(overclocks=3))
    field.play(Overclock(), *faces)
    body = field["a1"].state.body
    assert (body[Location.HEAD].first, body.bleed, field["a"].state.turn.ap) == (head, bleed, 6)


def test_emp_stops_a_frame_and_breaks_its_link():
    thrower = sheet("EMP Grenade", STR=4, AGI=9)
    field = AegisBattle(
        ground(30, 5, a=(0, 1), m=(20, 0)), a=thrower, m=card(), crews={"m": [pilot()]}, typing_dice=BOTH
    )
    field.turn_of("a").play(commands.Throw("EMP Grenade", (18, 1)), 9, 9, *FUMBLE, DECLINE)
    assert (field.conditions("m"), field["m"].state.frame.link) == (("Offline", "Scrambled lace"), 0)
    with refused("Offline"):
        field.turn_of("m").preview(Attack(field["a"].id))
    field.play(commands.Reboot())
    assert field.preview(Attack(field["a"].id))


def test_an_adaptable_frame_carries_another():
    drawing = ground(30, 9, a=(0, 0), d=(3, 0), m=(29, 8))
    field = AegisBattle(
        drawing, a=card("adaptable", AGI=14), d=card(), crews={"a": [GREEN], "d": [GREEN]}
    ).turn_of("a")
    for command in (commands.Adapt(), commands.Carry(field["d"].id), Move((6, 4), Pace.RUN)):
        field.play(command)
    assert field["d1"].footprint.cell == field["d"].footprint.cell == (6, 4)
    field.play(commands.Carry(field["d"].id))
    assert (field["d"].aboard, field["d"].footprint.size) == (None, 3)
    assert field["d"].footprint.cell != (6, 4)


@pytest.mark.parametrize(("vehicle", "supplies"), [("heavy-hauler", True), ("hover-apc", False)])
def test_resupply_needs_a_supply_vehicle(vehicle, supplies):
    field = AegisBattle(
        ground(30, 9, a=(0, 0), d=(0, 4), m=(26, 0)),
        a=card(),
        d=vehicle,
        m=card(),
        crews={"a": [GREEN], "m": [GREEN]},
    )
    field.turn_of("a").play(Attack(field["m"].id))
    assert (field.view("blue").objection(commands.Resupply()) is None) == supplies


def test_a_frame_is_never_pinned_and_its_pilot_cant_be_shot():
    field = AegisBattle(
        ground(30, 5, a=(0, 1), m=(20, 0)), a="gunner", m=card(), crews={"m": [GREEN]}
    ).turn_of("a")
    with refused("Shut inside"):
        field.preview(Attack(field["m1"].id))
    assert not of(Checked, field.play(commands.Suppress((20, 1))))


def test_with_no_iff_any_miss_into_melee_hits_the_friend():
    def friend_survives(comms):
        field = AegisBattle(
            ground(30, 5, a=(0, 0), d=(19, 1), m=(20, 1)),
            a=card(AGI=3),
            crews={"a": [GREEN]},
            typing_dice=BOTH,
        )
        field.turn_of("a").become("a", lambda who: damaged(who, comms=comms)).play(
            Attack(field["m"].id), 1, 2
        )
        return field["d"].able

    assert (friend_survives(1), friend_survives(2)) == (True, False)


def test_the_core_of_heavy_ordnance_kills_a_person_outright():
    tough = sheet("Heavy Assault Armour", FOR=30)
    drawing = ground(50, 9, a=(1, 3), m=(32, 4), n=(48, 8))
    field = AegisBattle(
        drawing, a=card(gear=("Heavy Ordnance",)), m=tough, crews={"a": [GREEN]}, typing_dice=BOTH
    )
    launch = next(action.pointed for action in field.turn_of("a").view("blue").actions if action.pointed)
    field.play(replace(launch, at=(32, 4)), 10, 9, 1, 2)
    assert field["m"].dead


def trained(*talents, **details):
    return duel(pilots=(pilot(*talents, ranks={"Lace Interface: Pilot Grade": 0}), GREEN), **details)


def test_a_frame_with_no_legs_cant_jump():
    field = duel(card(jumps=3)).become("a", lambda frame: damaged(frame, left_mobility=2, right_mobility=2))
    with refused("Both legs are Offline"):
        field.preview(Move((8, 3), Pace.JUMP))


def test_a_pilots_gunnery_goes_into_the_frame():
    field = trained("Called Shot", "Combat Reload", "Double Tap")
    assert field.preview(Attack(field["m"].id, aim=Location.HEAD)).ap == 2
    field.play(Attack(field["m"].id), *TORSO_HIT)
    assert [field.preview(each).ap for each in (Attack(field["m"].id), commands.Reload())] == [1, 1]


def test_and_so_do_their_faults():
    field = trained("Reckless", "Slow Starter", "Hair Trigger")
    assert field["a"].state.turn.ap == duel()["a"].state.turn.ap - 1
    with refused("never aims"):
        field.preview(Attack(field["m"].id, aim=Location.HEAD))
    fire(field, *FUMBLE)
    with refused("Jammed"):
        field.preview(Attack(field["m"].id))
    assert field.preview(commands.ClearJam()).ap == 1


def test_hair_trigger_jams_the_gun_that_fired_and_not_the_one_in_hand():
    field = trained("Hair Trigger")
    field.play(Move((field["m"].footprint.x - 8, field["a"].footprint.y), Pace.SPRINT))
    field.turn_of("m").turn_of("a")
    names = [each.name for each in field["a"].state.loadout.weapons]
    fire(field, *FUMBLE, weapon=names.index("Point Defence"))
    assert [each.name for each in field["a"].state.loadout.weapons if each.fault] == ["Point Defence"]
    assert commands.ClearJam() in field.legal_commands()
    field.play(commands.ClearJam())
    assert not any(each.fault for each in field["a"].state.loadout.weapons)


def test_a_pilot_with_overwatch_keeps_it_from_the_frame():
    field = trained("Overwatch")
    assert commands.Overwatch() in field.legal_commands()
    field.play(commands.Overwatch())
    events = field.turn_of("m").play(Move((22, 3)))
    assert [each.unit for each in of(Attacked, events)] == [field["a"].id]


def test_each_of_a_frames_melee_weapons_is_offered():
    field = duel(card(gear=("Salvage Claw", "RIG Blade")), gap=1)
    weapons = field["a"].state.loadout.weapons
    offered = {weapons[each.weapon].name for each in field.legal_commands() if isinstance(each, Attack)}
    assert offered == {"Salvage Claw", "RIG Blade", "RIG Fist"}
