import pytest
from msgspec.structs import replace

from game.aegis.commands import Throw, Undermine
from game.api import Battle, hire, load_scenario
from game.engine.commands import Move
from game.engine.scenario import DirectedUnit, Director, Hazard, Lure, LureKind
from game.match.aegis.tip_subjects import tip_subjects
from game.match.aetherfall import tip_subjects as aetherfall
from game.text.tips import read_tips
from rules.aegis.actions.weapon_handling import with_fault
from rules.aegis.units.loadout import Fault
from rules.names import slug
from tests.support.aegis_battle import AegisBattle
from tests.support.units import BOOK, sheet

ROWS = ["." * 30] * 9
FIELD = "\n".join(["a.d" + "." * 17 + "m" + "." * 9, *ROWS])
BEHIND_A_WALL = "\n".join(["a.d.......#.........m.........", *["." * 10 + "#" + "." * 19] * 9])
HUNTERS = Director((DirectedUnit("m"),), 1, ((28, 8),), waves=1, rounds=(2, 2))


def subjects(battle):
    return set(tip_subjects(battle.turn_of("a").view("blue")))


def field(drawing=FIELD, **details):
    return AegisBattle(drawing, **{"m": sheet()} | details)


def changed(change):
    return lambda: field().turn_of("a").become("a", change)


def emptied(who):
    weapons = tuple(replace(each, rounds=0) for each in who.loadout.weapons)
    return replace(who, loadout=replace(who.loadout, weapons=weapons))


def smoked():
    battle = field(a=sheet("Smoke Grenade", STR=8)).turn_of("a")
    battle.play(Throw("Smoke Grenade", (3, 5)))
    return battle


def undermined():
    battle = field(m="burrower", forces_of={"m": {"burrowed": True}}).turn_of("m")
    battle.play(Undermine())
    return battle


CASES = {
    "dying": lambda: field(forces_of={"d": {"casualty": True, "dying": True}}),
    "dragging": lambda: field(forces_of={"d": {"casualty": True}}),
    "tremor": undermined,
    "tread": lambda: field(m="behemoth", sides={"red": {"hunt": ((3, 3),)}}),
    "signal": lambda: field(sides={"red": {"director": HUNTERS}}),
    "pinned": changed(lambda who: replace(who, stance=replace(who.stance, pinned=True))),
    "jam": changed(lambda who: with_fault(who, 0, Fault.JAMMED)),
    "reload": changed(emptied),
    **{slug(form): lambda form=form: field(m=slug(form)) for form in BOOK.forms},
    "territory": lambda: field(m="warden"),
    "guns": lambda: field(m="rifleman"),
    "hidden": lambda: field(m="stalker"),
    "lure": lambda: field(sides={"red": {"lures": (Lure((12, 5), LureKind.TRIGGER, 2),)}}),
    "contamination": lambda: field(hazards=(Hazard("Hot Zone", (12, 5), 2),)),
    "darkness": lambda: field(light="dim"),
    "smoke": smoked,
    "grenades": lambda: field(a="recruit"),
    "overwatch": lambda: field(a="scout"),
    "frames": lambda: field(d="line-rig"),
    "vehicles": lambda: field(d="wheeled-4x4"),
}


def test_every_tip_has_a_case_and_a_plain_field_has_no_subject():
    assert CASES.keys() == read_tips("aegis").keys()
    assert subjects(field()) == set()


@pytest.mark.parametrize("subject", CASES)
def test_a_subject_is_found_when_it_is_there(subject):
    assert subject in subjects(CASES[subject]())


@pytest.mark.parametrize("enemy", ["stalker", "warden", "rifleman"])
def test_an_enemy_that_is_out_of_sight_gives_nothing_away(enemy):
    assert subjects(field(BEHIND_A_WALL, m=enemy)) == set()


def test_one_game_of_aetherfall_meets_all_its_subjects():
    battle, found = Battle(load_scenario("alley-ambush"), seed=1), set()
    bots = {side.id: hire("greedy", side.id, seed=1) for side in battle.view(None).scenario.sides}
    while (side := battle.to_act) and found != read_tips("aetherfall").keys():
        view = battle.view(side)
        found.update(aetherfall.tip_subjects(view) if view.my_turn else ())
        battle.apply(bots[side].decide(view))
    assert found == read_tips("aetherfall").keys()


def test_a_form_that_has_gone_out_of_sight_again_is_still_a_subject():
    battle = AegisBattle("a.....m. ..#####. ..#.....", m="stalker")
    battle.turn_of("m").play(Move((4, 2)))
    view = battle.turn_of("a").view("blue")
    assert not view.enemies and "stalker" in set(tip_subjects(view))
