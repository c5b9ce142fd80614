from game.aegis.commands import Overwatch, Ram, Spray, Throw
from game.aegis.damage_recorder import AegisDamageRecorder
from game.aegis.events import Wounded
from game.engine.commands import Attack, EndTurn, Move
from game.engine.scenario import Hazard
from tests.support.aegis_battle import BOTH, AegisBattle, of
from tests.support.machines import card, damaged, duel, ground
from tests.support.units import BOOK, sheet

TOUGH = sheet(FOR=20)


def credits(field):
    harms = AegisDamageRecorder(BOOK).record(field.steps).harms
    assert sum(harm.damage for harm in harms) == dealt(field)
    return {(*harm.source, harm.to) for harm in harms}


def dealt(field, cause=None):
    wounded = (each for each in of(Wounded, field.history()) if cause in (None, each.cause))
    return sum(wound.net for each in wounded for wound in each.wounds)


def test_overwatch_is_the_watchers_and_a_fall_is_where_the_mover_stopped():
    watcher = sheet("Battle Rifle", talents=("Overwatch",), skills={"Firearms: Rifles": 4})
    field = AegisBattle("a.........m.\n...........n", a=watcher, m=sheet(FOR=1), typing_dice=BOTH).turn_of(
        "a"
    )
    field.play(Overwatch())
    field.turn_of("m").play(Move((7, 0)), 1, 10, 8)
    damage_record = AegisDamageRecorder(BOOK).record(field.steps)
    assert credits(field) == {("blue", "Battle Rifle", "red")}
    assert [(fall.side, fall.at) for fall in damage_record.falls] == [("red", field["m"].footprint.centre)]
    assert (damage_record.fielded, damage_record.harms[0].drops) == ({"blue": 1, "red": 2}, 1)


def test_a_blast_and_its_fire_are_the_throwers_whoever_they_hurt():
    thrower = sheet("Incendiary Grenade", STR=8)
    field = AegisBattle("a.........dm", a=thrower, d=TOUGH, m=TOUGH, typing_dice=["blue"]).turn_of("a")
    field.play(Throw("Incendiary Grenade", (9, 0)), 9, 9)
    field.until_round(3)
    assert dealt(field, "Fire")
    assert credits(field) == {("blue", "Incendiary Grenade", side) for side in BOTH}
    assert AegisDamageRecorder(BOOK).record(field.steps).dealt("blue") < dealt(field)


def test_acid_is_the_sprayers_and_a_hazard_is_nobodys():
    field = AegisBattle(
        ground(12, 3, a=(0, 0), m=(8, 0)), a=TOUGH, m="corroder", typing_dice=["blue"]
    ).turn_of("m")
    field.play(Spray((0, 0)), 1, 1)
    assert credits(field.until_round(3)) == {("red", "Corroder Acid", "blue")}
    pool = (Hazard("Corroder Acid", (0, 0), 2),)
    field = AegisBattle(
        ground(12, 3, a=(0, 0), m=(8, 0)), a=TOUGH, m="corroder", hazards=pool, typing_dice=["blue"]
    ).turn_of("a")
    field.play(EndTurn(), 1, 1)
    assert credits(field.until_round(3)) == {(None, "Corroder Acid", "blue")}


def test_a_ram_is_the_drivers():
    drawing = ground(30, 9, a=(1, 3), m=(12, 4))
    field = AegisBattle(
        drawing, a="wheeled-4x4", m=TOUGH, crews={"a": ["driver"]}, typing_dice=["red"]
    ).turn_of("a1")
    field.play(Move((9, 3)))
    field.play(Ram(field["m"].id), 1, 1)
    assert credits(field) - {("blue", "Ram", "blue")} == {("blue", "Ram", "red")}


def test_a_pilots_share_of_a_hit_is_the_guns():
    field = duel().become("m", lambda who: damaged(who, life_support=2))
    field.play(Attack(field["m"].id), 4, 9, 12)
    assert dealt(field, "Capsule")
    assert credits(field) == {("blue", "Medium Cannon", "red")}


def test_a_breach_is_the_machines_own():
    field = duel(m=card(jumps=3, dr=8), gap=2)
    field.play(Attack(field["m"].id), 4, 9, 1, 8, 1, 1, 2, 8)
    assert ("red", "Telluric Cell breach", "red") in credits(field)
