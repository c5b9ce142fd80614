"""The timing track and the combat flowchart, branch by branch."""

import pytest
from msgspec.structs import replace

from game.aegis.commands import Hide
from game.aetherfall.commands import Abandon, Cast, Defend, TakeAim
from game.api import Battle, events
from game.engine.commands import (
    Attack,
    ClearJam,
    Drag,
    Draw,
    EndTurn,
    Extract,
    GoProne,
    IllegalCommand,
    Move,
    Reload,
    Stand,
    Take,
    TakeCover,
    Treat,
    Undo,
    WorkDoor,
)
from game.engine.organiser_edits import Enlist, Heal, Relocate, Withdraw
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from rules.aetherfall.terms import Fault, Guard, Life
from tests.support.aegis_battle import of
from tests.support.aetherfall_battle import AetherfallBattle, profile

YARD = "a.........m"
ROW = """
.....d.....
a........mn
"""
SWORD = profile("Short Sword", melee=3)


def fire(duel, at="m"):
    return Attack(duel.id(at))


def test_an_action_takes_effect_when_the_count_reaches_its_token():
    duel = AetherfallBattle(YARD)
    duel.run(2, a=fire(duel))
    assert (duel["a"].token.lands, duel.hp_lost("m")) == (3, 0)
    (shot,) = of(events.Attacked, duel.run(3, {"To hit": 60, "Damage": [3, 4]}))
    assert (shot.dice, shot.tn, shot.hit, shot.chance) == ((60,), 60, True, pytest.approx(0.6))
    assert (duel.hp_lost("m"), duel["a"].state.loadout.in_hand.shots, duel["a"].token) == (7, 5, None)


def test_the_lowest_pc_declares_first_and_then_the_lowest_aw():
    duel = AetherfallBattle(ROW, a=profile(PC=1), d=profile(AW=1), m=profile(PC=-1, AW=3), n=profile())
    assert [duel.view(None).units[each.unit].name for each in of(events.TurnBegan, duel.run(1))] == list(
        "ndam"
    )


def test_opening_declarations_are_blind_and_later_ones_only_between_ties():
    duel = AetherfallBattle(ROW, a=profile(PC=-1), d=profile(), m=profile(), n=profile(PC=1))
    duel.run(0)
    while duel.view(None).active != duel.id("n"):
        duel.apply(EndTurn())
    assert not any(duel.view(side).units[duel.id(mark)].token for side in ("red", None) for mark in "ad")
    assert not of(events.Declared, duel.history())
    duel.run(1)
    duel.apply(EndTurn())
    duel.apply(EndTurn())
    known = duel.view("red").units
    assert duel.view("red").actor.name == "m"
    assert known[duel.id("a")].token and not known[duel.id("d")].token
    duel.apply(EndTurn())
    assert duel.view("red").units[duel.id("d")].token


def test_on_one_count_the_earlier_started_goes_first():
    duel = AetherfallBattle(YARD, a=profile("Heavy Pistol", firearms=3), m=profile("Revolver", wounds=28))
    shots = of(events.Attacked, duel.run(5, a=fire(duel), m=[EndTurn(), fire(duel, "a")]))
    assert [each.unit for each in shots] == [duel.id("a")]
    assert duel.outcome.winner == "blue"


def test_equal_starts_take_effect_together():
    frail = profile("Revolver", firearms=3, wounds=28)
    duel = AetherfallBattle(YARD, a=frail, m=frail)
    duel.run(4, {"To hit": [5, 5]}, a=fire(duel), m=fire(duel, "a"))
    assert not duel["a"].able and not duel["m"].able
    assert duel.outcome.winner is None


def test_an_attack_on_someone_who_has_got_out_of_sight_is_lost():
    duel = AetherfallBattle(
        "a........m.\n.........#.\n.........#z\n........##.", a=profile("Rifle", firearms=3)
    )
    happened = duel.run(6, a=fire(duel), m=Move(duel.marks["z"]))
    assert not of(events.Attacked, happened)
    assert any("loses the action" in each.deed for each in of(events.Acted, happened))
    assert duel["a"].state.loadout.in_hand.shots == 5


@pytest.mark.parametrize(("metres", "counts"), [(3, 1), (4, 2), (6, 2), (9, 3), (15, 3)])
def test_a_walk_is_three_metres_a_count_and_a_sprint_fifteen_in_three(metres, counts):
    duel = AetherfallBattle("a" + "." * 20 + "m")
    assert duel.preview(Move((metres, 0))).counts == counts
    assert duel.view("blue").objection(Move((16, 0))) == "Out of reach in one move"
    duel.run(counts, a=Move((metres, 0)))
    assert duel["a"].footprint.cell == (metres, 0)


@pytest.mark.parametrize(
    ("drawing", "elevation", "counts"), [("a+z.m", "", 3), ("a=z.m", "", 3), ("a.z.m", "00222", 7)]
)
def test_a_door_or_a_vault_adds_two_counts_and_a_ledge_six(drawing, elevation, counts):
    duel = AetherfallBattle(drawing, elevation=elevation)
    assert duel.preview(Move(duel.marks["z"])).counts == counts


def test_a_move_stops_short_of_someone_who_got_there_first():
    duel = AetherfallBattle("a....z.m")
    duel.run(2, a=Move(duel.marks["z"]), m=Move(duel.marks["z"]))
    assert (duel["a"].footprint.cell, duel["m"].footprint.cell) == ((4, 0), (5, 0))


def test_a_melee_attack_includes_a_two_metre_step_and_no_more():
    duel = AetherfallBattle("a...m", a=SWORD)
    duel.run(3, a=fire(duel))
    assert (duel["a"].footprint.cell, duel.hp_lost("m")) == ((2, 0), 1)
    far = AetherfallBattle("a....m", a=SWORD)
    assert far.view("blue").objection(fire(far)) == "Not within reach"


def test_a_bow_tests_no_reliability_and_a_miss_does_nothing():
    duel = AetherfallBattle(YARD, a=profile("Short Bow", ranged=3))
    happened = duel.run(5, {"To hit": 61}, a=fire(duel))
    assert not of(events.Tested, happened) and not of(events.Harmed, happened)
    assert not of(events.Attacked, happened)[0].hit


def test_armour_soaks_and_may_wear_and_a_critical_doubles_the_dice():
    duel = AetherfallBattle(YARD, m=profile(armour=("Ballistic Vest",)))
    duel.run(6, {"To hit": [20, 2], "Damage": [4, 4, 6, 6, 1, 1], "Armour wear": 25}, a=[fire(duel)] * 2)
    assert (duel.hp_lost("m"), duel["m"].state.loadout.armour[0].ballistic) == (6, 7)


@pytest.mark.parametrize(
    ("die", "fault", "shots", "hurt"),
    [
        (5, None, 6, (0, 0)),
        (6, Fault.JAM, 6, (0, 0)),
        (8, None, 5, (0, 2)),
        (9, Fault.FAILURE, 6, (0, 0)),
        (10, Fault.CATASTROPHE, 6, (1, 0)),
    ],
)
def test_each_malfunction(die, fault, shots, hurt):
    duel = AetherfallBattle(YARD)
    happened = duel.run(3, {"Reliability": 96, "Severity": die, "Direction": [3] * (die == 8)}, a=fire(duel))
    arm = duel["a"].state.loadout.in_hand
    assert of(events.Malfunctioned, happened) and not of(events.Attacked, happened)
    assert (arm.fault, arm.shots, (duel.hp_lost("a"), duel.hp_lost("m"))) == (fault, shots, hurt)


def test_a_jam_takes_three_counts_to_clear_and_a_broken_gun_is_out():
    duel = AetherfallBattle(YARD, a=profile("Revolver", "Knife"))
    duel.run(3, {"Reliability": 96, "Severity": 6}, a=fire(duel))
    assert duel.view("blue").objection(fire(duel)) == "Jammed"
    duel.run(9, {"Reliability": 96, "Severity": 9}, a=[ClearJam(), fire(duel)])
    assert {duel.view("blue").objection(each) for each in (fire(duel), Reload())} == {"Out for the fight"}
    duel.run(11, a=Draw(1))
    assert duel["a"].state.loadout.in_hand.name == "Knife"


def test_an_empty_gun_must_be_reloaded():
    duel = AetherfallBattle(YARD, a=profile("Holdout Pistol"))
    duel.run(4, a=[fire(duel)] * 2)
    assert duel.view("blue").objection(fire(duel)) == "Reload first"
    duel.run(6, a=Reload())
    assert duel["a"].state.loadout.in_hand.shots == 2


def test_aiming_cover_and_taking_cover():
    duel = AetherfallBattle("a.......=m")
    assert [duel.preview(each).attack.to_hit.target for each in (fire(duel), TakeAim(duel.id("m")))] == [
        50,
        60,
    ]
    duel.run(2, m=TakeCover())
    assert duel.preview(fire(duel)).attack.to_hit.target == 40


def test_the_prone_must_stand_to_move():
    duel = AetherfallBattle(YARD)
    duel.run(1, a=GoProne())
    assert duel.view("blue").objection(Move((2, 0))) == "Stand up first"
    duel.run(4, a=[Stand(), Move((2, 0))])
    assert duel["a"].footprint.cell == (2, 0)


@pytest.mark.parametrize(("face", "friend_hurt"), [(99, 0), (100, 2)])
def test_a_fumble_into_melee_hits_the_friend(face, friend_hurt):
    duel = AetherfallBattle("a.......dm")
    assert duel.preview(fire(duel)).attack.to_hit.target == 50
    duel.run(3, {"To hit": face}, a=fire(duel))
    assert (duel.hp_lost("d"), duel.hp_lost("m")) == (friend_hurt, 0)


@pytest.mark.parametrize(("parry", "hurt"), [(20, 0), (21, 1)])
def test_an_active_defence_cancels_a_hit_on_a_tie_and_delays_win_or_lose(parry, hurt):
    duel = AetherfallBattle("a.m", a=SWORD, m=profile("Longsword", melee=3))
    duel.run(3, {"Active defence": parry}, a=fire(duel), m=[Defend(Guard.MELEE), fire(duel, "a")])
    assert (duel.hp_lost("m"), duel["m"].token.lands) == (hurt, 7)


def test_there_is_one_defence_a_count():
    duel = AetherfallBattle("a.m.d", a=SWORD, d=SWORD, m=profile("Knife", melee=3))
    duel.run(
        3, {"Active defence": 1}, a=fire(duel), d=fire(duel), m=[EndTurn(), EndTurn(), Defend(Guard.MELEE)]
    )
    assert duel.hp_lost("m") == 1
    assert duel["m"].token.lands == 5


def test_stun_slows_the_victims_next_action():
    duel = AetherfallBattle("a.m", a=profile("Shock Gauntlet", brawl=3), m=profile("Rifle"))
    duel.run(2, a=fire(duel), m=fire(duel, "a"))
    assert (duel["m"].token.lands, duel.view(None).balance) == (8, -1)


@pytest.mark.parametrize(
    ("weapon", "face", "dice", "behind"),
    [("Galvanic Lance", 20, [5, 5, 5], 7), ("Arc Gun", 1, [3, 3, 3, 3], 6), ("Arc Gun", 20, [3, 3], 0)],
)
def test_lancing_and_a_critical_arc_carry_half_on(weapon, face, dice, behind):
    duel = AetherfallBattle(ROW, a=profile(weapon, firearms=3))
    duel.run(7, {"To hit": face, "Damage": dice}, a=fire(duel))
    assert (duel.hp_lost("m"), duel.hp_lost("n")) == (sum(dice), behind)


def test_a_thrown_knife_lies_where_it_went_until_it_is_picked_up():
    duel = AetherfallBattle("a.....zm", a=profile("Knife (Throwable)", ranged=3))
    duel.run(4, a=Attack(duel.id("m"), thrown=True))
    assert duel["a"].state.loadout.in_hand.name == "Unarmed"
    assert duel.view("blue").objection(Draw(0)) == "It lies on the ground"
    duel.run(8, a=[Move(duel.marks["z"]), Take("knife")])
    assert duel["a"].state.loadout.in_hand.name == "Knife"


def test_a_dropped_action_loses_its_time_and_adds_one_to_the_next():
    duel = AetherfallBattle(ROW, a=profile("Rifle"))
    duel.run(3, a=fire(duel), d=[EndTurn(), EndTurn(), Abandon(duel.id("a"))])
    assert (duel["a"].token.started, duel["a"].token.lands) == (2, 4)


@pytest.mark.parametrize(("choice", "label"), [(1, "Wait"), (0, "Heavy Crossbow")])
def test_one_whose_target_falls_is_asked_once_whether_to_drop_the_attack(choice, label):
    duel = AetherfallBattle(ROW, a=profile("Heavy Crossbow"), m=profile(wounds=28))
    duel.run(4, choices=[choice], a=fire(duel), d=fire(duel))
    assert duel["a"].token.label == label


def test_the_dying_save_every_three_counts_until_they_are_stabilised():
    duel = AetherfallBattle(ROW, m=profile(wounds=28), n=profile(medicine=3))
    duel.run(8, {"Death save": 50}, a=fire(duel))
    assert (duel["m"].state.vitals.strikes, duel["m"].token.lands) == (1, 9)
    duel.run(13, {"Death save": [49, 99], "Stabilise": 60}, n=Treat(duel.id("m")))
    assert (duel["m"].state.vitals.life, duel["m"].token) == (Life.STABLE, None)


def test_a_generator_pulses_every_three_counts_if_it_passes_reliability_and_breaks_at_0():
    duel = AetherfallBattle(ROW, m="force-generator")
    duel.run(9, {"Reliability": [65, 70, 69]})
    assert duel.view(None).balance == -4
    duel.run(12, {"Damage": [4, 4]}, a=fire(duel))
    assert duel["m"].dead
    duel.run(16)
    assert duel.view(None).balance == -4


def test_the_balance_starts_at_the_baseline_and_drifts_back():
    duel = AetherfallBattle(YARD, a=profile("Arc Gun"), baseline=4, typing_dice=("blue",))
    duel.run(59, {"To hit": 99}, a=fire(duel))
    assert duel.view(None).balance == 2
    duel.run(60)
    assert (duel.view(None).balance, duel.view(None).round) == (3, 11)


def test_rest_is_rolled_for_as_the_battle_starts():
    duel = AetherfallBattle(YARD, a="kael-mending")
    duel.run(0, {"HP from rest": [1, 2, 3, 4]})
    assert duel.hp_lost("a") == 2


def test_ground_is_held_by_rounds_of_six_counts():
    duel = AetherfallBattle(
        YARD, sides={"blue": {"objectives": (Objective(Goal.HOLD, area=Area(0, 0, 2, 1), rounds=2),)}}
    )
    duel.run(11)
    assert not duel.outcome
    duel.run(12)
    assert (duel.outcome.winner, duel.outcome.rounds) == ("blue", 2)


@pytest.mark.parametrize("goal", [Goal.RESCUE, Goal.RETRIEVE])
def test_the_fallen_and_what_they_carry_can_be_brought_out(goal):
    objective = Objective(goal, area=Area(0, 0, 1, 1), item="Ledger" if goal is Goal.RETRIEVE else None)
    duel = AetherfallBattle(
        "...ad.#m",
        d=profile(items=("Ledger",)),
        forces_of={"d": {"casualty": True}},
        sides={"blue": {"objectives": (objective,)}},
    )
    duel.run(9, a=[Drag(duel.id("d")) if goal is Goal.RESCUE else Take("ledger"), Move((0, 0)), Extract()])
    assert duel.outcome.winner == "blue"


def test_a_door_takes_two_counts_and_an_unseen_unit_is_off_the_track():
    duel = AetherfallBattle("a+...m")
    duel.run(1, a=WorkDoor((1, 0)), m=GoProne())
    assert duel.id("m") not in duel.view("blue").units
    assert all(getattr(each, "unit", None) != duel.id("m") for each in duel.history("blue"))
    duel.run(2)
    assert duel.id("m") in duel.view("blue").units


def test_only_what_is_free_can_be_undone():
    duel = AetherfallBattle(ROW)
    duel.apply(Defend(Guard.MELEE))
    duel.apply(Undo())
    assert duel["a"].state.stance.guard is Guard.NOTHING
    duel.apply(fire(duel))
    with pytest.raises(IllegalCommand):
        duel.apply(Undo())


@pytest.mark.parametrize(
    "command",
    [Hide(), Attack(4, aim="head"), Cast("Force", 4), Cast("Nothing", 4), Attack(4, weapon=9), Abandon(5)],
)
def test_what_is_not_open_is_refused_and_changes_nothing(command):
    duel = AetherfallBattle(YARD)
    before = duel.snapshot()
    with pytest.raises(IllegalCommand):
        duel.apply(replace(command, target=duel.id("m")) if hasattr(command, "target") else command)
    assert duel.snapshot() == before


def test_an_organiser_can_stage_it():
    duel = AetherfallBattle(ROW, a=profile(wounds=9))
    duel.run(1, d=Move((10, 0)))
    for edit in (
        Heal(duel.id("a")),
        Relocate(duel.id("d"), (1, 0)),
        Enlist("red", "hexer", (3, 0)),
        Withdraw(duel.id("a")),
    ):
        duel.edit(edit)
    duel.run(4)
    assert {each.name for each in duel.view(None).units.values()} == {"d", "m", "n", "Hexer 3"}
    assert duel["d"].footprint.cell == (1, 0)
    assert Battle.resume(duel.snapshot()).view(None).count == 4


def test_a_defence_on_this_count_is_no_reason_to_expect_none_on_the_next():
    duel = AetherfallBattle("am", a=profile("Knife", melee=3), m=profile("Longsword", melee=3))
    blow = Attack(duel.id("m"))
    duel.run(2, a=blow, m=Defend(Guard.MELEE))
    assert duel["m"].state.stance.defended == 2
    assert duel.turn_of("a").preview(blow).attack.defence.target == 60
