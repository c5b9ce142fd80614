"""Throws, scatter and blasts (SRD §27)."""

from collections import defaultdict

import pytest
from msgspec.structs import replace

from game.aegis.commands import Kicking, Launch, Plant, Reboot, Throw
from game.aegis.events import Blasted, Checked, Scattered, Wounded
from game.api import Battle
from game.engine.commands import Answer, Attack, EndTurn, Move, Take
from game.engine.events import Acted, Attacked, Demolished
from game.grid.line_of_sight import sees
from rules.aegis.terms import Location
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.units import refused, sheet

FRAG, SMOKE, FIRE, EMP, STUN = (
    f"{kind} Grenade" for kind in ("Frag", "Smoke", "Incendiary", "EMP", "Concussion")
)
BARE = sheet(FOR=20)


def thrower(*gear, athletics=2, **details):
    return sheet(
        *gear, **{"skills": {"Athletics": athletics}, "AGI": 5, "STR": 4, "AWR": 20, "FOR": 9} | details
    )


def lane(text, *gear, **details):
    """The thrower stands 12 m before the text, in a lane one cell wide."""
    units = dict.fromkeys(set(text) & set("mnpq"), BARE)
    return AegisBattle(
        "a" + "." * 11 + text, typing_dice=BOTH, **{"a": thrower(*gear)} | units | details
    ).turn_of("a")


def enumerate_throw(field, command):
    """Plays a throw with every fall of the dice that bear on where it lands."""
    landings, zones, kicks = defaultdict(float), defaultdict(float), {}

    def explore(snapshot, move, events):
        battle = Battle.resume(snapshot)
        events = events + battle.apply(move)
        decision = battle.view(None).decision
        if decision.prompt.startswith("Blast damage"):
            while battle.view(None).decision:
                events = events + battle.apply(Answer())
            core = {event.unit: "core" for event in of(Wounded, events) if event.cause == "Core zone"}
            outer = [event.unit for event in of(Checked, events) if event.purpose == "Dive clear"]
            outer += [event.unit for event in of(Acted, events) if event.deed == "is behind hard cover"]
            return [(1, of(Blasted, events)[0].at.cell, core | dict.fromkeys(outer, "outer"))]
        # Whatever roll brought it to the kicker's feet, the kick goes the same way.
        arrived = decision.prompt.startswith("Kick") and type(events[-1]).__name__ in ("Threw", "Scattered")
        key = arrived and getattr(events[-1], "end", command.at)
        if key in kicks:
            return kicks[key]
        snapshot = battle.snapshot()
        events = [*events, None] if arrived else events
        results = [
            (chance / len(decision.choices), *rest)
            for face in decision.choices
            for chance, *rest in explore(snapshot, Answer(face), events)
        ]
        if arrived:
            kicks[key] = results
        return results

    for chance, cell, caught in explore(field.snapshot(), command, []):
        landings[cell] += chance
        for unit_and_zone in caught.items():
            zones[unit_and_zone] += chance
    return dict(landings), dict(zones)


COURT = """
    ...........#....
    .d......=..#.n..
    a......z...#....
    ....==.......m..
    ......#.........
    ......#..p......
"""


@pytest.mark.parametrize(
    ("details", "item"),
    [
        ({"a": thrower(FRAG)}, FRAG),
        ({"a": thrower(STUN, athletics=6, AGI=6), "options": {"scatter-direction": "own-die"}}, STUN),
    ],
    ids=["walls and cover", "a direction die"],
)
def test_the_preview_is_an_enumeration_of_the_resolver(details, item):
    field = AegisBattle(COURT, typing_dice=BOTH, **dict.fromkeys("dmnp", "pack-hunter") | details).turn_of(
        "a"
    )
    assert_preview_is_exact(field, Throw(item, field.marks["z"]))


def test_the_preview_allows_for_falling_short():
    field = AegisBattle(
        "a............z.m", typing_dice=BOTH, a=thrower(FRAG, STR=3, AGI=12), m="pack-hunter"
    ).turn_of("a")
    plan = assert_preview_is_exact(field, Throw(FRAG, field.marks["z"]))
    assert (plan.start, plan.scatters.get(None)) == ((10, 0), None)


@pytest.mark.soak
def test_the_preview_allows_for_a_kick():
    field = AegisBattle(
        "a..........m#", typing_dice=BOTH, a=thrower(FRAG, AGI=12), m=sheet(AGI=1, FOR=20)
    ).turn_of("a")
    plan = assert_preview_is_exact(field, Throw(FRAG, field.marks["m"]))
    assert plan.landings[field.marks["m"]] == pytest.approx(0.64)


def assert_preview_is_exact(field, command):
    plan = field.preview(command)
    landings, zones = enumerate_throw(field, command)
    assert plan.landings == pytest.approx(landings)
    shown = {
        (risk.unit.id, zone): p
        for risk in plan.risks
        for zone in ("core", "outer")
        if (p := getattr(risk, zone))
    }
    assert shown == pytest.approx({key: p for key, p in zones.items() if key[0] in field.view("blue").units})
    return plan


@pytest.mark.parametrize(
    ("faces", "end"),
    [((5, 1, 3), (13, 6)), ((3, 3, 2), (10, 8)), ((1, 1, 4, 4), (18, 6))],
    ids=["long by 1d4", "right", "long by 2d4"],
)
def test_a_miss_scatters_by_its_lower_die_and_its_margin(faces, end):
    rows = ["." * 22] * 6 + ["a" + "." * 20 + "m"] + ["." * 22] * 6
    field = AegisBattle(" ".join(rows), a=thrower(FRAG), typing_dice=["blue"]).turn_of("a")
    assert of(Scattered, field.play(Throw(FRAG, (10, 6)), *faces))[0].end == end


def test_scatter_stops_at_a_tall_wall_but_not_a_low_one():
    assert [
        of(Blasted, lane(f"z{wall}....m", FRAG).play(Throw(FRAG, (12, 0)), 5, 1, 4))[0].at.x for wall in "#="
    ] == [12, 16]


def test_the_core_takes_all_the_outer_half_and_beyond_nothing():
    field = lane("z...mn..pq", FRAG)
    events = field.play(Throw(FRAG, (12, 0)), 9, 9, 3, 2, 1, 1, 1, 2, 3, 1, 2, 4)
    assert [(field.view(None).units[each.unit].name, each.wounds[0].net) for each in of(Wounded, events)] == [
        ("m", 9),
        ("n", 4),
        ("p", 4),
    ]


def test_a_diver_takes_nothing_and_goes_two_metres_away():
    field = lane("z.....m....", FRAG)
    events = field.play(Throw(FRAG, (12, 0)), 9, 9, 8, 5, 4)
    assert (of(Wounded, events), field["m"].footprint.cell) == ([], (20, 0))


def test_hard_cover_is_two_dr_in_the_core_and_safety_in_the_outer():
    field = lane("z.=m.=n", FRAG)
    events = field.play(Throw(FRAG, (12, 0)), 9, 9, 1, 2)
    assert [(each.wounds[0].dr, each.wounds[0].net) for each in of(Wounded, events)] == [(2, 5)]
    assert "is behind hard cover" in [each.deed for each in of(Acted, events)]


def test_a_sealed_room_is_safe():
    field = AegisBattle(
        "...#####. a.z+.m.#. ...#####.", a=thrower(FRAG), m=BARE, open_table=BOTH, typing_dice=BOTH
    ).turn_of("a")
    assert [risk.unit.name for risk in field.preview(Throw(FRAG, (2, 1))).risks] == ["a"]
    events = field.play(Throw(FRAG, (2, 1)), 9, 9, 8)
    assert [each.unit for each in of(Wounded, events)] == [field["a"].id]
    assert of(Demolished, events)[0].kinds == ("door",)


def test_a_kick_is_paid_from_the_next_turn_and_can_be_declined():
    field = lane("..........zm", FRAG, FRAG)
    events = field.play(Throw(FRAG, (22, 0)), 9, 9, 6, 5, 4, 4)
    assert of(Blasted, events)[0].at.cell == (14, 0)
    assert field.turn_of("m")["m"].state.turn.ap == 2
    field.play(Kicking(False))
    assert (
        of(Blasted, field.turn_of("a").play(Throw(FRAG, (field["m"].footprint.x - 1, 0)), 9, 9))[0].at.x
        == field["m"].footprint.x - 1
    )


def test_concussion_staggers_the_core_only():
    field = lane("z..mn", STUN)
    field.play(Throw(STUN, (12, 0)), 9, 9, 1, 2, 1, 1, 2)
    assert (field.conditions("m"), field.conditions("n")) == (("Staggered",), ())


def test_smoke_hides_from_afar_hinders_near_and_clears_in_three_rounds():
    field = lane("z.m......", SMOKE, "Pistol")
    field.play(Throw(SMOKE, (12, 0)), 9, 9)
    assert field["m"].id not in field.view("blue").units
    field.play(Move((5, 0)))
    field.until_round(2)
    assert parts(field.preview(Attack(field["m"].id)).attack.check)["Smoke"] == 3
    with refused("No aiming through smoke"):
        field.preview(Attack(field["m"].id, aim=Location.HEAD))
    assert [bool(field.until_round(number).view(None).terrain.smoke) for number in (3, 4)] == [True, False]


def test_fire_burns_whoever_stays_past_their_armour_and_wears_it():
    field = lane("z.m.", FIRE, m=sheet("Heavy Assault Armour", FOR=20, STR=9))
    field.play(Throw(FIRE, (12, 0)), 9, 9, 1, 2)
    field.until_round(6)
    torso = field["m"].state.body[Location.TORSO]
    assert (torso.full[0] - torso.first, torso.layers[0].integrity, field.view(None).clouds) == (6, 3, ())


def test_an_emp_puts_powered_gear_offline_until_it_is_rebooted():
    field = lane("z....mnp", EMP, m=sheet("Powered Blade"), n=sheet("Sensor Suite"))
    events = field.play(Throw(EMP, (12, 0)), 9, 9, 5, 4, 5, 4)
    assert [(each.roll.tn, each.roll.success) for each in of(Checked, events)] == [(14, False), (11, True)]
    assert {action.id: action.reason for action in field.turn_of("m").view("red").actions}[
        "melee"
    ] == "Offline"
    assert field.preview(Reboot()).ap == 1
    field.play(Reboot())
    assert field.conditions("m") == ()


def test_a_launcher_lobs_over_what_an_arm_cannot_but_has_no_close_shot():
    field = lane("..........#z....m", "Grenade Launcher", FRAG)
    with refused("won't clear"):
        field.preview(Throw(FRAG, (23, 0)))
    with refused("No shot within 10 m"):
        field.preview(Launch((10, 0)))
    plan = field.preview(Launch((23, 0)))
    assert (plan.ap, parts(plan.check)["Out of sight"], plan.blast.core, plan.blast.outer) == (3, 4, 3, 6)
    field.play(Launch((23, 0)))
    assert field["a"].state.loadout.in_hand.rounds == 3


WALL = """
    ......#...
    ......#...
    .....a#..m
    ......#...
    ......#...
"""


def test_a_charge_goes_off_as_the_turn_ends_and_sight_and_paths_follow():
    field = AegisBattle(WALL, a=thrower("Breaching Charge"), m=BARE, typing_dice=["blue"]).turn_of("a")
    field.play(Plant((6, 2)), 1, 2)
    assert (field.view("blue").charges, len(field["a"].state.loadout.kits)) == ((), 1)
    field.play(EndTurn())
    field.turn_of("a").play(Plant((6, 2)), 9, 9)
    field.play(Move((0, 2)))
    assert field["m"].id not in field.view("blue").units
    field.play(EndTurn(), 1)
    terrain = field.view("blue").terrain
    assert terrain.rubble == {(6, 1), (6, 2), (6, 3)}
    assert sees(terrain, field["a"].footprint, field["m"].footprint)
    assert field.turn_of("a").preview(Move((7, 2))).metres == 8


def test_rubble_is_no_cover():
    field = lane("z.Xm", FRAG, "Pistol")
    assert "Partial cover" in parts(field.preview(Attack(field["m"].id)).attack.check)
    assert field.preview(Throw(FRAG, (12, 0))).breaches == {(14, 0): 6 / 8}
    field.play(Throw(FRAG, (12, 0)), 9, 9, 3)
    assert "Partial cover" not in parts(field.preview(Attack(field["m"].id)).attack.check)


@pytest.mark.parametrize(("metres", "base"), [(10, 6), (11, 2)])
def test_a_thrown_blade_adds_strength_at_close_range_and_lies_where_it_lands(metres, base):
    field = AegisBattle(
        "a" + "." * (metres - 1) + "m", a=thrower("Pistol", "Combat Knife"), m=BARE, typing_dice=BOTH
    ).turn_of("a")
    throw = Attack(field["m"].id, 1, aim=Location.LEFT_LEG, thrown=True)
    plan = field.preview(throw)
    assert (plan.ap, plan.attack.damage.base, plan.attack.check.bonus) == (3, base, 7)
    assert of(Attacked, field.play(throw, 9, 9))[0].location is Location.LEFT_LEG
    assert [each.name for each in field["a"].state.loadout.weapons] == ["Pistol", "Unarmed"]
    field.turn_of("m").play(Take("combat knife"))
    assert (field["m"].state.loadout.in_hand.name, field.view(None).things) == ("Combat Knife", ())


@pytest.mark.parametrize(("strength", "metres"), [(3, 10), (4, 50), (6, 150)])
def test_strength_sets_how_far_a_throw_goes(strength, metres):
    field = AegisBattle("a" + "." * 160 + "m", a=thrower(FRAG, STR=strength)).turn_of("a")
    assert field.preview(Throw(FRAG, (155, 0))).start == (metres, 0)


def test_a_friend_leaves_a_good_throw_alone_and_an_enemy_does_not():
    throw = Throw("Frag Grenade", (12, 0))
    friend = AegisBattle("a..........dm...", a="trooper", m="pack-hunter").turn_of("a").preview(throw)
    enemy = AegisBattle("a...........m...", a="trooper").turn_of("a").preview(throw)
    assert friend.kick is None
    assert friend.landings[12, 0] >= friend.check.chance
    assert enemy.kick[0].name == "m"
    assert enemy.landings[12, 0] < enemy.check.chance / 2


def test_a_hidden_kicker_is_found():
    field = AegisBattle("a...........m.........", a="trooper", hidden="m", typing_dice=["blue"])
    field.become("m", lambda who: replace(who, character=replace(who.character, skills=(("Stealth", 30),))))
    assert field.turn_of("a")["m"].hidden
    field.play(Throw("Frag Grenade", (12, 0)), 9, 9)
    assert not field["m"].hidden


def test_a_blast_wakes_a_sleeper_behind_hard_cover():
    sleeper = {"m": {"dormant": True}}
    field = AegisBattle(
        "a................=m", a="trooper", m="pack-hunter", forces_of=sleeper, typing_dice=["blue"]
    )
    field.turn_of("a").play(Throw("Frag Grenade", (12, 0)), 9, 9)
    assert (field["m"].dormant, field["m"].health) == (False, 1)
