"""What ends the peace between the Chimera-Touched and lesser Chimera (SRD §9)."""

import pytest

from game.aegis.commands import Launch, Plant, Ram, Spray, Suppress, Throw
from game.engine.commands import Attack, Move
from rules.aegis.combat import attack
from tests.support.aegis_battle import AegisBattle
from tests.support.machines import card, ground, pilot
from tests.support.units import refused, sheet

TRAIT = "Chimera-Touched"
GRENADES = [f"{kind} Grenade" for kind in ("Smoke", "EMP", "Frag", "Concussion", "Incendiary")]
CHIMERA, PERSON, NOWHERE = (32, 20), (20, 34), (20, 4)


def meadow(weapon="Assault Rifle", beast=CHIMERA, **details):
    """A Pack Hunter to the east, an enemy soldier to the south, and nobody to the north."""
    hero = sheet(weapon, *GRENADES, "Breaching Charge", talents=[TRAIT], STR=5, AGI=30, FOR=30)
    drawing = ground(40, 40, a=(20, 20), m=beast, n=PERSON, things=[("#", 19, 20, 1, 1)])
    units = {"a": hero, "m": "pack-hunter", "n": sheet(FOR=30)}
    return AegisBattle(drawing, **{"typing_dice": ["blue"]} | units | details).turn_of("a")


def spared(field, mark="a"):
    return attack.spares(field["m"].state, field[mark].state)


@pytest.mark.parametrize(
    ("order", "holds"),
    [
        (Throw("Smoke Grenade", CHIMERA), True),
        (Throw("EMP Grenade", CHIMERA), True),
        (Throw("Frag Grenade", NOWHERE), True),
        (Throw("Frag Grenade", PERSON), True),
        (Suppress(PERSON), True),
        (Plant((19, 20)), True),
        (Throw("Frag Grenade", CHIMERA), False),
        (Throw("Concussion Grenade", CHIMERA), False),
        (Throw("Incendiary Grenade", CHIMERA), False),
        (Suppress(CHIMERA), False),
    ],
)
def test_an_area_provokes_only_if_it_is_harmful_and_takes_in_a_chimera(order, holds):
    field = meadow()
    field.play(order, *[] if isinstance(order, Suppress) else [5, 6])
    assert (spared(field), TRAIT in field.conditions("a")) == (holds, holds)


@pytest.mark.parametrize(("target", "holds"), [("n", True), ("m", False)])
def test_a_shot_provokes_only_if_it_is_at_a_chimera_even_when_it_misses(target, holds):
    field = meadow()
    field.play(Attack(field[target].id), 1, 1)
    assert spared(field) == holds


@pytest.mark.parametrize(("at", "holds"), [(NOWHERE, True), (CHIMERA, False)])
def test_a_launched_round_provokes_as_a_thrown_one_does(at, holds):
    field = meadow("Grenade Launcher")
    field.play(Launch(at), 5, 6)
    assert spared(field) == holds


def test_a_charge_beside_a_chimera_provokes():
    field = meadow(beast=(19, 21))
    field.play(Plant((19, 20)), 9, 9)
    assert not spared(field)


def test_a_pilot_provokes_by_what_the_frame_does():
    drawing = ground(20, 5, a=(0, 0), m=(15, 1))
    field = AegisBattle(drawing, a=card(), m="pack-hunter", crews={"a": [pilot(TRAIT)]}, typing_dice=["blue"])
    field.turn_of("a").play(Attack(field["m"].id), 1, 1)
    assert not spared(field, "a1")


def test_ramming_a_chimera_provokes():
    drawing, driver = ground(20, 5, a=(0, 0), m=(8, 1)), sheet(talents=[TRAIT])
    field = AegisBattle(drawing, a="wheeled-4x4", m="warden", crews={"a": [driver]}).turn_of("a1")
    field.play(Move((5, 0)))
    assert spared(field, "a1")
    field.play(Ram(field["m"].id))
    assert not spared(field, "a1")


def test_a_corroder_sprays_the_touched_only_to_get_at_someone_else():
    field = AegisBattle(ground(24, 9, a=(0, 0), d=(0, 4), m=(18, 0)), a=sheet(talents=[TRAIT]), m="corroder")
    with refused("unprovoked"):
        field.turn_of("m").preview(Spray((0, 0)))
    assert sorted(risk.unit.name for risk in field.preview(Spray((0, 2))).risks) == ["a", "d"]


@pytest.mark.parametrize("order", [Throw("Frag Grenade", CHIMERA), Suppress(CHIMERA)])
def test_an_unseen_chimera_that_is_caught_is_provoked_without_giving_itself_away(order):
    field = meadow(hidden="m", m=sheet(form="Pack Hunter", AGI=30, FOR=30), typing_dice=[])
    field.play(order)
    assert field["m"].id not in field.view("blue").units
    assert (spared(field), TRAIT in field.conditions("a")) == (False, True)
