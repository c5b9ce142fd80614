"""Turns, moves, attacks and wounds, played through the door with typed dice."""

import pytest

from game.aegis.commands import Rend
from game.aegis.events import Wounded
from game.api import Battle, commands
from game.engine.commands import Answer, Attack, EndTurn, Move, TakeCover, Treat
from game.engine.events import Acted, Attacked, TurnBegan
from game.engine.scenario import Force, Wave
from rules.aegis.terms import Location
from rules.aegis.units.body import Life
from rules.terms import Pace
from tests.support.aegis_battle import AegisBattle
from tests.support.units import refused, sheet

BOTH = ("blue", "red")
SNIPER = sheet("Anti-Material", AGI=10)
FRAIL = sheet("Pistol")


def typed(drawing, **details):
    field = AegisBattle(drawing, typing_dice=BOTH, **details)
    field.answer()
    return field


def drop(field, shooter, target):
    """A double 10, to the head."""
    return field.turn_of(shooter).play(Attack(field[target].id), 10, 10)


def modifiers(field, target):
    return dict(field.preview(Attack(field[target].id)).attack.check.modifiers)


def test_initiative_sets_an_order_that_holds():
    field = AegisBattle("ad#mn", typing_dice=BOTH)
    field.answer(2, 9, 5, 7)
    turns = [event.unit for event in field.until_round(3).history() if isinstance(event, TurnBegan)]
    assert turns[:8] == [field[mark].id for mark in "dnma" * 2]


def test_a_pending_die_belongs_to_one_side_and_holds_up_everything_else():
    field = AegisBattle("a..m", typing_dice=["blue"]).turn_of("a")
    field.apply(Attack(field["m"].id))
    assert field.legal_commands() == [Answer(face) for face in range(1, 11)]
    assert (field.view("red").legal_commands(), field.view("red").decision.prompt) == ([], "")
    with refused("11 is not possible"):
        field.apply(Answer(11))
    with refused("pending"):
        field.apply(EndTurn())
    assert [event.dice for event in field.answer(3, 8) if isinstance(event, Attacked)] == [(3, 8)]


def test_every_fall_of_the_typed_dice_adds_up_to_the_preview():
    field = AegisBattle(
        "a...=m#n", a=sheet("Pistol"), m=sheet("Tactical Vest", FOR=1), typing_dice=["blue"]
    ).turn_of("a")
    shot, target = Attack(field["m"].id), field["m"].id
    shown, hit, drop, damage = field.preview(shot).odds, 0, 0, 0
    unexplored = [(field.snapshot(), shot, 1)]
    while unexplored:
        snapshot, command, chance = unexplored.pop()
        battle = Battle.resume(snapshot)
        events = battle.apply(command)
        if battle.view(None).decision:
            answers = battle.legal_commands()
            unexplored += [(battle.snapshot(), answer, chance / len(answers)) for answer in answers]
            continue
        hit += chance * any(event.hit for event in events if isinstance(event, Attacked))
        damage += chance * sum(event.wounds[0].net for event in events if isinstance(event, Wounded))
        drop += chance * (not battle.view(None).units[target].able)
    assert hit == pytest.approx(0.28)
    assert (hit, drop, damage) == pytest.approx((shown.hit, shown.drop, shown.damage))


@pytest.mark.parametrize(
    ("lane", "elevation", "metres", "ap"),
    [
        ("a....z", "", 5, 1),
        ("a,,..z", "", 7, 2),
        ("a.=..z", "", 5, 2),
        ("a.d..z", "", 5, 1),
        ("a....z", "00444400", 5, 2),
    ],
)
def test_what_the_ground_costs(lane, elevation, metres, ap):
    field = AegisBattle(lane + "#m", elevation=elevation).turn_of("a")
    field.apply(Move(field.marks["z"], Pace.WALK))
    turn = field["a"].state.turn
    assert (4 - turn.ap, turn.metres) == (ap, -metres % 5)


@pytest.mark.parametrize(
    ("lane", "elevation", "reason"),
    [("a.m.z", "", "Out of reach"), ("a.z#m", "00500", "Out of reach"), ("a.d#m", "", "No room")],
)
def test_moves_that_are_refused(lane, elevation, reason):
    field = AegisBattle(lane, elevation=elevation).turn_of("a")
    with refused(reason):
        field.apply(Move(field.marks.get("z", (2, 0))))


def test_a_large_unit_needs_a_gap_of_its_own_width():
    def passes(size):
        field = AegisBattle("a...#....#m ....#....## .........## .........##", sizes={"a": size}).turn_of("a")
        return field.view("blue").objection(Move((5, 0))) is None

    assert (passes(2), passes(3)) == (True, False)


def test_cover_depends_on_direction_and_taking_it_makes_it_full():
    field = AegisBattle("a.....=m.....d").turn_of("m")
    field.apply(TakeCover())
    assert modifiers(field.turn_of("a"), "m")["Full cover"] == 4
    assert not any("cover" in label for label in modifiers(field.turn_of("d"), "m"))
    field.turn_of("m").apply(EndTurn())
    assert modifiers(field.turn_of("a"), "m")["Partial cover"] == 2


def test_an_enemy_that_only_an_ally_sees_cannot_be_shot():
    field = AegisBattle("a.#.m.d").turn_of("a")
    assert field.view("blue").objection(Attack(field["m"].id)) == "No line of sight"


@pytest.mark.parametrize(
    ("drawing", "sizes", "reached"),
    [
        ("a. .m", {}, True),
        ("a.m", {}, False),
        ("a# #m", {}, False),
        ("a.m. ....", {"m": 2}, True),
        ("a..m. .....", {"m": 2}, False),
    ],
)
def test_melee_reach(drawing, sizes, reached):
    field = AegisBattle(drawing, a="stalker", sizes=sizes).turn_of("a")
    assert (Attack(field["m"].id, 0) in field.legal_commands()) is reached


@pytest.mark.parametrize(("faces", "wounded"), [((1, 1, 3, 8), ["d"]), ((1, 2), [])])
def test_a_shot_into_melee_is_harder_and_a_double_one_hits_the_friend(faces, wounded):
    field = typed("a.....dm").turn_of("a")
    assert modifiers(field, "m")["Into melee"] == 2
    events = field.play(Attack(field["m"].id), *faces)
    assert [event.unit for event in events if isinstance(event, Wounded)] == [
        field[mark].id for mark in wounded
    ]


def test_the_dying_lose_their_turns_and_die_after_for_rounds():
    field = typed("a...m#n", a=SNIPER, m=FRAIL)
    drop(field, "a", "m")
    assert field["m"].id not in field.view("red").order
    assert [field.until_round(number)["m"].state.body.life for number in (3, 4)] == [Life.DYING, Life.DEAD]


def test_the_dying_can_be_passed_but_not_stood_on():
    field = typed("a.m.#n", a=SNIPER, m=FRAIL)
    drop(field, "a", "m")
    with refused("No room"):
        field.apply(Move((2, 0)))
    field.apply(Move((3, 0)))
    assert field["a"].footprint.x == 3


@pytest.mark.parametrize(("faces", "life"), [((5, 5), Life.STABILISED), ((1, 1), Life.DEAD)])
def test_a_medic_beside_the_dying_can_stop_the_clock(faces, life):
    field = typed("a...m.n", a=SNIPER, m=FRAIL, n="medic")
    drop(field, "a", "m")
    with refused("Not within reach"):
        field.turn_of("n").apply(Treat(field["m"].id))
    field.apply(Move((5, 0)))
    field.play(Treat(field["m"].id), *faces)
    assert field.until_round(6)["m"].state.body.life is life


@pytest.mark.parametrize(("faces", "life"), [((4, 5), Life.CONSCIOUS), ((4, 4), Life.DYING)])
def test_the_critical_check_comes_as_each_round_starts(faces, life):
    field = typed("a...m#n", a=sheet("Pistol", AGI=10), m=FRAIL).turn_of("a")
    field.play(Attack(field["m"].id, aim=Location.TORSO), 9, 9, 6)
    while not field.view(None).decision:
        field.apply(EndTurn())
    field.answer(*faces)
    assert (field.view(None).round, field["m"].state.body.life) == (2, life)


@pytest.mark.parametrize(("face", "staggered"), [(6, True), (5, False)])
def test_a_blunt_weapon_staggers_on_its_highest_face(face, staggered):
    field = typed("am", a=sheet("Blunt"), m=sheet("Tactical Vest", "Heavy Assault Armour")).turn_of("a")
    field.play(Attack(field["m"].id), 10, 5, face)
    assert field["m"].state.body.staggered is staggered


def test_mob_strike_lasts_for_the_round():
    field = AegisBattle("man", m="pack-hunter", n="pack-hunter", typing_dice=BOTH)
    field.answer(1, 9, 5)
    bite = Attack(field["a"].id)
    bonuses = [
        event.bonus
        for mark in "mnm"
        for event in field.turn_of(mark).play(bite, 1, 1)
        if isinstance(event, Attacked)
    ]
    assert bonuses == [6, 7, 6]


def test_the_first_death_in_a_pack_sends_those_within_ten_metres_back_ten_once():
    pack = dict.fromkeys("mnpq", "pack-hunter")
    field = typed("a...m.n=p......q................ ................................", a=SNIPER, **pack)
    field.turn_of("n").apply(TakeCover())
    drop(field, "a", "m")
    assert field["m"].dead
    assert (field["n"].footprint.x, field["p"].footprint.x, field["q"].footprint.x) == (15, 18, 15)
    assert not field["n"].state.turn.taking_cover
    field.play(EndTurn())
    events = drop(field, "a", "q")
    assert field["q"].dead
    assert not any(isinstance(event, Acted) and event.deed == "falls back" for event in events)


def test_a_critical_lunge_floors_its_victim_and_gives_a_free_five_metres():
    field = typed("am......", a=sheet("Heavy Assault Armour", FOR=20), m="stalker").turn_of("m")
    field.play(Attack(field["a"].id), 10, 10)
    assert (field["a"].able, field["a"].prone) == (True, True)
    assert [field.preview(Move((x, 0))).ap for x in (6, 7)] == [0, 1]


def held():
    field = typed("..am...d", m="stalker").turn_of("m")
    field.play(Rend(field["a"].id), 5, 5, 5, 5)
    assert field["a"].held_by == field["m"].id
    return field


def test_rend_holds_fast_and_wounds_as_the_holders_turn_ends():
    field = held()
    wounds = [event for event in field.play(EndTurn()) if isinstance(event, Wounded)]
    assert [(event.location, event.wounds[0].net) for event in wounds] == [(Location.TORSO, 8 - 5)]
    with refused("Held fast"):
        field.turn_of("a").apply(Move((0, 0)))


@pytest.mark.parametrize(("faces", "free"), [((2, 3, 5, 5), False), ((2, 3, 5, 6), True)])
def test_breaking_free_is_opposed_agi_for_one_ap(faces, free):
    field = held().turn_of("a")
    field.play(commands.BreakFree(), *faces)
    assert (field["a"].held_by is None, field["a"].state.turn.ap) == (free, 3)


@pytest.mark.parametrize(("face", "free"), [(2, False), (3, True)])
def test_a_net_five_hit_on_the_holder_frees_its_victim(face, free):
    field = held().turn_of("d")
    field.play(Attack(field["m"].id), 10, 5, face)
    assert (field["a"].held_by is None) is free


def test_a_holder_that_walks_away_lets_go():
    field = held()
    field.apply(Move((5, 0)))
    assert field["a"].held_by is None


def test_a_wave_is_announced_joins_the_bottom_of_the_order_and_acts_next_round():
    wave = Wave((Force("stalker", (4, 0), count=2),), round=2, warning="Claws on stone")
    field = AegisBattle("a#..m", sides={"red": {"waves": (wave,)}})
    assert len(field.view(None).units) == 2
    view = field.until_round(2).view(None)
    assert [view.units[id].footprint.x for id in view.order[2:]] == [3, 2]
    assert [event.text for event in field.history("blue") if hasattr(event, "text")] == ["Claws on stone"]
    turns = [event.unit for event in field.until_round(4).history() if isinstance(event, TurnBegan)]
    assert turns[:8] == [*view.order[:2] * 2, *view.order]


def test_each_closed_action_says_why():
    field = AegisBattle("a......m", a=sheet("Pistol")).turn_of("a")

    def reasons():
        return {action.id: action.reason for action in field.view("blue").actions if action.reason}

    assert reasons() == {
        "burst": "No burst mode",
        "full-auto": "No full auto mode",
        "suppress": "Needs Burst",
        "cover": "No cover near",
        "reload": "Magazine full",
        "hide": "In plain view of an enemy",
        "recover": "Charges are full",
    }
    field.apply(Move((1, 0), Pace.RUN))
    assert reasons()["aim"] == "Steady only"
    field.apply(commands.GoProne())
    assert reasons()["fire"] == "Needs 2 AP"
    field.apply(commands.Stand())
    assert reasons()["move"] == "Needs 1 AP"
    assert not any(action.commands for action in field.view("blue").actions if action.reason)
