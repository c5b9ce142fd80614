from game.aegis.commands import Overwatch, Throw
from game.aegis.service.deeds import Deeds, deeds, new_scars, with_new_scars
from game.engine.commands import Attack, Drag, Extract, Move, Treat
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from rules.aegis.terms import Location
from tests.support.aegis_battle import BOTH, AegisBattle
from tests.support.machines import duel, with_pool
from tests.support.units import sheet

KILLER = sheet("Battle Rifle", AGI=20, AWR=20)
FRAIL = sheet(FOR=1)
MEDIC = sheet("Trauma Kit", skills={"Medicine: Field Care": 4}, AGI=9, AWR=20)


def deeds_of(field, mark):
    names = {each.identity.name: each.id for each in field.snapshot().state.entities if each.identity}
    return deeds(field)[names[mark]]


def shot_down(**details):
    field = AegisBattle("a...m#n", a=KILLER, m=FRAIL, typing_dice=["blue"], **details).turn_of("a")
    field.play(Attack(field["m"].id), 9, 4, 8)
    return field


def test_a_kill_is_the_shooters_and_the_victim_has_the_wound_and_the_fall():
    field = shot_down()
    killer, victim = deeds_of(field, "a"), deeds_of(field, "m")
    assert (killer.kills, killer.wounds, killer.fell) == ({"Test": 1}, (), False)
    assert (victim.wounds, victim.fell, victim.died, victim.felled_by) == (
        (Location.TORSO,),
        True,
        False,
        "Test",
    )
    assert new_scars(victim) == (Location.TORSO,)
    assert deeds_of(field, "n") == Deeds()


def test_the_dead_have_no_new_scars_and_a_location_has_one_at_most():
    assert (dead := deeds_of(shot_down().until_round(3), "m")).died
    assert new_scars(dead) == ()
    hurt = Deeds(grave_wounds=(Location.HEAD, Location.TORSO))
    assert with_new_scars((Location.TORSO,), hurt) == (Location.TORSO, Location.HEAD)


def test_a_light_wound_leaves_no_scar():
    field = AegisBattle("a...m", a=KILLER, m=sheet(FOR=20), typing_dice=["blue"]).turn_of("a")
    field.play(Attack(field["m"].id), 9, 4, 1)
    assert deeds_of(field, "m").wounds and not new_scars(deeds_of(field, "m"))


def test_a_kill_from_overwatch_is_the_watchers():
    watcher = sheet("Battle Rifle", talents=("Overwatch",), skills={"Firearms: Rifles": 4})
    field = AegisBattle("a.........m.\n...........n", a=watcher, m=FRAIL, typing_dice=BOTH).turn_of("a")
    field.play(Overwatch())
    field.turn_of("m").play(Move((7, 0)), 1, 10, 8)
    assert (deeds_of(field, "a").kill_count, deeds_of(field, "a").overwatch_kills) == (1, 1)


def test_a_grenade_counts_the_enemies_that_it_kills_and_not_the_friends():
    weak = dict.fromkeys("dmn", FRAIL)
    field = AegisBattle("a.......dmn#p", a=sheet("Frag Grenade", STR=8), **weak, typing_dice=["blue"], seed=2)
    field.turn_of("a").play(Throw("Frag Grenade", (9, 0)), 9, 9)
    assert deeds_of(field, "d").fell and not deeds_of(field, "d").felled_by
    assert (deeds_of(field, "a").kill_count, deeds_of(field, "a").blast_kills) == (2, 2)


def test_a_pilot_has_the_kills_of_the_frame_and_only_people_have_deeds():
    field = duel().become("m", lambda who: with_pool(who, 1))
    field.play(Attack(field["m"].id), 4, 9, 12)
    assert set(deeds(field)) == {field["a1"].id, field["m1"].id}
    assert (deeds_of(field, "a1").kills["Frame"], deeds_of(field, "a1").giant_kills) == (1, 1)


def test_stabilising_is_a_rescue_only_if_the_check_passes_and_dragging_them_out_is_the_same_rescue():
    field = AegisBattle(
        "da..#m",
        a=MEDIC,
        forces_of={"d": {"casualty": True, "dying": True}},
        sides={"blue": {"objectives": (Objective(Goal.RESCUE, area=Area(1, 0, 3, 1), target="d"),)}},
        typing_dice=["blue"],
    )
    field.turn_of("a").play(Treat(field["d"].id), 1, 1)
    assert deeds_of(field, "a").rescued == ()
    field.until_round(2).turn_of("a").play(Treat(field["d"].id), 9, 9)
    assert deeds_of(field, "a").rescued == ("d",)
    field.until_round(3).turn_of("a").play(Drag(field["d"].id))
    field.play(Extract())
    assert field.outcome and deeds_of(field, "a").rescued == ("d",)


def test_dragging_a_friend_out_is_a_rescue():
    rescue = {"blue": {"objectives": (Objective(Goal.RESCUE, area=Area(1, 0, 3, 1), target="d"),)}}
    field = AegisBattle("da..#m", forces_of={"d": {"casualty": True}}, sides=rescue).turn_of("a")
    field.play(Drag(field["d"].id))
    assert deeds_of(field, "a").rescues == 0
    field.play(Extract())
    assert (deeds_of(field, "a").rescued, deeds_of(field, "d").fell) == (("d",), False)
