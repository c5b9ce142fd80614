"""The Burrower, Corroder, Warden and Harvester, and what steers them all (SRD §19)."""

import pytest

from game.aegis.commands import Burrow, Emerge, Smash, Throw, Undermine
from game.aegis.events import Blasted, Checked, Sprayed, Wounded
from game.engine.commands import Attack, EndTurn, Extract, Move, Take
from game.engine.components import CloudKind
from game.engine.events import Attacked, Moved, TurnBegan
from game.engine.scenario import Goal, Lure, LureKind, Objective
from game.grid.cells import Area, distance
from game.rulesets import make_bot
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.terms import Attribute, Location
from tests.support.aegis_battle import BOTH, AegisBattle, of, parts
from tests.support.turns import take_turn, victims
from tests.support.units import BOOK, refused, sheet

TOUGH = sheet("Assault Rifle", "Heavy Assault Armour", FOR=30, STR=9, AGI=5)
UNDER = {"m": {"burrowed": True}}


def strip(text, rows=4):
    """Open ground below a line, but for its rock, water and walls, which run from edge to edge."""
    return " ".join([text, *["".join(each if each in "@~#" else "." for each in text)] * (rows - 1)])


def rounds(field, count, mark="m", **details):
    bot = make_bot("chimera", "red", 0, details.pop("difficulty", "normal"))
    return [event for _ in range(count) for event in take_turn(field, mark, bot)]


@pytest.mark.parametrize(
    ("unit", "strength", "dr", "tier", "size"),
    [
        ("juvenile-warden", 8, 2, "minor", 2),
        ("warden", 12, 5, "standard", 2),
        ("elite-warden", 14, 6, "major", 2),
        ("elite-stalker", 10, 3, "standard", 1),
        ("juvenile-pack-hunter", 6, 1, "minor", 1),
    ],
)
def test_grades(unit, strength, dr, tier, size):
    who = build_combatant(BOOK, BOOK.units[unit])
    assert (who[Attribute.STR], who.body[Location.TORSO].dr, who.character.tier) == (strength, dr, tier)
    assert AegisBattle(strip("a.m."), m=unit)["m"].footprint.size == size


def test_the_warden_stops_at_its_boundary():
    field = AegisBattle(strip("m" + "." * 21 + "a."), a=TOUGH, m="warden")
    events = rounds(field, 3)
    assert not of(Attacked, events)
    with refused("won't leave"):
        field.turn_of("m").preview(Move((16, 0)))
    field.turn_of("a").play(Move((14, 0)))
    assert victims(field, rounds(field, 1)) == ["a"]
    field.turn_of("a").play(Move((23, 3)))
    assert all(x <= 15 for event in of(Moved, rounds(field, 3)) for x, _ in event.path)


def test_a_warden_shot_at_from_outside_withdraws_and_later_returns():
    field = AegisBattle(
        " ".join(["m" + "." * 23 + "a.", "." * 26, *["....##" + "." * 20] * 3]),
        a=TOUGH,
        m="warden",
        sight=40,
    )
    rounds(field, 1)
    assert field["m"].id not in field.view("blue").units
    assert [home.circle.radius for home in field.view("blue").homes] == [15]
    hiding_place = field["m"].footprint
    rounds(field, 2)
    assert field["m"].footprint == hiding_place
    rounds(field, 1)
    assert field["m"].footprint.y < hiding_place.y


def test_hold_position_counts_only_against_those_inside():
    field = AegisBattle(strip("m.d..............a"), a=TOUGH, d=TOUGH, m="warden", typing_dice=BOTH)
    shots = [field.turn_of(mark).preview(Attack(field["m"].id)).attack.check for mark in "ad"]
    assert [parts(check).get("Hold Position") for check in shots] == [None, 2]
    strike = Attack(field["d"].id)
    assert field.turn_of("m").preview(strike).attack.check.bonus == 13
    field.become("d", lambda who: who.with_part(Location.TORSO, natural_dr=10))
    events = field.play(strike, 3, 9, 1, 1, 1)
    assert ([each.roll.tn for each in of(Checked, events)], field.conditions("d")) == ([13], ("Staggered",))


def test_the_harvester_never_leaves_its_site_and_lashes_what_comes_near():
    field = AegisBattle(strip("m" + "." * 14 + "a."), a=TOUGH, m="harvester")
    assert not of(Moved | Attacked, rounds(field, 3))
    for x in (6, 9, 12):
        field.turn_of("a").play(Move((x, 0)))
        events = rounds(field, 1)
        assert field["m"].footprint.x <= 6
        assert bool(of(Attacked, events)) == (x <= 9)
    with refused("won't leave"):
        field.turn_of("m").preview(Move((7, 1)))


def test_a_dead_harvester_spills_pearls_that_win_when_carried_out():
    goals = (
        Objective(Goal.ELIMINATE, "kill", target="m"),
        Objective(Goal.RETRIEVE, area=Area(0, 0, 3, 1), item="Veil Pearls", count=2, after="kill"),
    )
    hunter = sheet("Anti-Material", AGI=20, AWR=30, STR=9)
    field = AegisBattle(
        strip("am..#n"), a=hunter, m="harvester", sides={"blue": {"objectives": goals}}, typing_dice=["blue"]
    ).turn_of("a")
    while field["m"].able:
        field.play(Attack(field["m"].id, aim=Location.HEAD), 10, 10)
    assert [thing.name for thing in field.view("blue").things] == ["Veil Pearls"] * 3
    with refused("Not without Veil Pearls"):
        field.preview(Extract())
    for command in (Take("Veil Pearls"), Take("Veil Pearls"), Extract()):
        field.play(command)
    assert field.outcome.winner == "blue"


@pytest.mark.parametrize(("barrier", "passes"), [("#", True), ("@", False), ("~", False)])
def test_the_burrower_cannot_pass_rock_or_water(barrier, passes):
    field = AegisBattle(strip(f"m.....{barrier}.........a."), a=TOUGH, m="burrower", forces_of=UNDER)
    assert (field.turn_of("m").view("red").objection(Move((8, 0))) is None) == passes
    events = rounds(field, 3)
    assert (
        any(x > 6 for event in of(Moved, events) if event.pace == "burrow" for x, _ in event.path) == passes
    )


@pytest.mark.parametrize(("difficulty", "burrowed"), [("normal", True), ("hard", False)])
def test_on_hard_it_stays_up_to_chase_prey_that_it_cannot_yet_bite(difficulty, burrowed):
    field = AegisBattle(strip("m..........a"), a=TOUGH, m="burrower")
    field.turn_of("m").become("m", lambda who: who.with_turn(ap=2))
    rounds(field, 1, difficulty=difficulty)
    assert field["m"].burrowed == burrowed


def test_it_cannot_dig_in_from_water():
    field = AegisBattle("m~..a ~~...", m="burrower").turn_of("m")
    with refused("Rock or water"):
        field.preview(Burrow())


def test_a_burrower_warns_a_round_ahead_then_surges_under_whoever_stayed():
    field = AegisBattle(strip("m.......a.d.....e"), a=TOUGH, d=TOUGH, e=TOUGH, m="burrower", forces_of=UNDER)
    assert not of(Wounded, rounds(field, 1))
    (tremor,) = field.view("blue").clouds
    assert (tremor.kind, tremor.touches(field["a"].footprint)) == (CloudKind.TREMOR, True)
    assert field["m"].id not in field.view("blue").units
    events = rounds(field, 1)
    surge = of(Wounded, events)[0]
    assert (surge.cause, surge.wounds[0].base) == ("Emergence Surge", 12)
    assert {each.unit for each in of(Checked, events) if each.purpose == "Keep footing"} == {
        field["a"].id,
        field["d"].id,
    }
    assert all(distance(field["m"].footprint, field[mark].footprint) for mark in "ad")
    assert [cloud.kind for cloud in field.view("blue").clouds] == [CloudKind.CRACKS]


def test_it_must_wait_a_turn_to_emerge_and_then_shows_its_underside():
    field = AegisBattle(strip("m...a"), a=TOUGH, m="burrower", forces_of=UNDER).turn_of("m")
    field.play(Undermine())
    with refused("Next turn"):
        field.preview(Emerge())
    field.play(EndTurn())
    field.turn_of("m").play(Emerge())
    assert field.turn_of("a").preview(Attack(field["m"].id)).attack.damage.ignores_dr == 2
    assert field.turn_of("m").turn_of("a").preview(Attack(field["m"].id)).attack.damage.ignores_dr == 0


def test_ground_pull_takes_an_ap_and_no_blast_reaches_underground():
    field = AegisBattle(
        strip("m..a"), a=sheet("Frag Grenade", AGI=5), m="burrower", forces_of=UNDER, typing_dice=["blue"]
    ).turn_of("m")
    field.play(Undermine())
    field.play(EndTurn(), 4, 4)
    assert field["a"].state.turn.ap == 3
    assert field["m"].id not in [
        each.unit for each in of(Wounded, field.play(Throw("Frag Grenade", (0, 0)), 9, 9))
    ]


def test_a_corroder_closes_to_twenty_metres_and_sprays_the_unsealed_crowd():
    field = AegisBattle(strip("m" + "." * 30 + "a....de"), a=sheet("Sealed Enviro-Suit"), m="corroder")
    (spray,) = of(Sprayed, rounds(field, 1))
    assert spray.at == field["d"].footprint.cell
    assert 6 < distance(field["m"].footprint, field["d"].footprint) <= 20


@pytest.mark.parametrize(
    ("form", "kind", "counts"),
    [
        ("corroder", Blasted, (2, 4, 4)),
        ("warden", Attacked, (4, 4, 8)),
        ("harvester", Attacked, (4, 4, 8)),
        ("burrower", Attacked, (4, 8, 8)),
    ],
)
def test_difficulty_is_how_hard_each_form_presses(form, kind, counts):
    def pressure(difficulty):
        field = AegisBattle(strip("m.a"), a=TOUGH, m=form)
        field.become(
            "a",
            lambda who: who.with_part(Location.HEAD, natural_dr=40).with_part(Location.TORSO, natural_dr=40),
        )
        return len(of(kind, rounds(field, 4, difficulty=difficulty)))

    assert tuple(map(pressure, ("easy", "normal", "hard"))) == counts


def trap(**details):
    lures = (Lure((12, 0), LureKind.TRIGGER, 3),)
    return AegisBattle(
        strip("a" + "." * 24 + "#m"),
        a=TOUGH,
        m="pack-hunter",
        forces_of={"m": {"dormant": True}},
        sides={"red": {"lures": lures}},
        **details,
    ).turn_of("a")


def test_sleepers_take_no_turn_until_a_trigger_wakes_them():
    field = trap().until_round(3)
    assert {each.unit for each in of(TurnBegan, field.history())} == {field["a"].id}
    field.play(Move((20, 0)))
    assert (field["a"].footprint.x, field["m"].dormant, field.view("blue").can_undo) == (9, False, False)


def test_a_trigger_that_is_shot_or_blown_up_wakes_nobody():
    field = trap(typing_dice=["blue"])
    field.play(Smash((12, 0)), 1, 2)
    assert field.view("blue").things
    field.play(Smash((12, 0)), 9, 9)
    field.until_round(2).play(Move((20, 0)))
    assert (field.view("blue").things, field["m"].dormant) == ((), True)
    field = trap(typing_dice=["blue"]).become(
        "a", lambda who: build_combatant(BOOK, sheet("Frag Grenade", STR=4)).with_turn(ap=2)
    )
    field.play(Throw("Frag Grenade", (14, 0)), 9, 9)
    assert field.view(None).things == ()


@pytest.mark.parametrize(("lures", "heading"), [((), -1), ((Lure((70, 0)),), 1)])
def test_a_lure_draws_a_hunter_away_from_distant_prey(lures, heading):
    field = AegisBattle(
        strip("a" + "." * 39 + "m" + "." * 40), m="pack-hunter", sides={"red": {"lures": lures}}
    )
    rounds(field, 1)
    assert (field["m"].footprint.x - 40) * heading > 10


def test_the_pack_passes_over_the_chimera_touched():
    field = AegisBattle(strip("ma....d"), a=sheet(talents=("Chimera-Touched",)), d=TOUGH, m="pack-hunter")
    assert set(victims(field, rounds(field, 1))) == {"d"}
