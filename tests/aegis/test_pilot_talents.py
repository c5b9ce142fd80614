"""A pilot's talents that work once a scene (SRD §9)."""

from game.aegis.commands import PushHardware, Urge
from game.engine.commands import Attack, EndTurn
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.progression import inventory
from tests.support.aegis_battle import AegisBattle
from tests.support.machines import card, duel, ground, pilot
from tests.support.units import BOOK, refused

UNLINKED = {"Lace Interface: Pilot Grade": 0}


def offered(field):
    return [command for action in field.view("blue").actions for command in action.commands]


def test_a_pilot_urges_an_ally_on_once():
    drawing = ground(20, 5, a=(0, 0), d=(5, 0), m=(19, 0))
    field = AegisBattle(drawing, a=card(), crews={"a": [pilot("Voice of Command")]}).turn_of("a")
    order = Urge(field["d"].id)
    assert order in offered(field)
    field.play(order)
    assert (field.view("blue").actor.name, field["d"].state.turn.ap) == ("d", 1)
    field.play(EndTurn())
    with refused("Once a battle"):
        field.preview(order)


def test_a_pilot_pushes_a_jammed_gun_which_then_needs_a_workshop():
    field = duel(pilots=[pilot("Hair Trigger", "Overclock Hardware", ranks=UNLINKED)] * 2)
    shot = Attack(field["m"].id)
    field.play(shot, 1, 1)
    assert PushHardware() in offered(field)
    field.play(PushHardware())
    field.play(shot, 1, 2)
    with refused("Broken"):
        field.until_round(2).turn_of("a").preview(shot)
    after, _ = inventory.after_battle(BOOK, card(), field["a"].state)
    assert build_combatant(BOOK, after).loadout.in_hand.fault == "broken"
