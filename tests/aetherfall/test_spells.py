"""The spellcasting flowchart, branch by branch, and each spell."""

import pytest

from game.aetherfall.commands import Abandon, Cast
from game.api import events
from game.engine.commands import Answer, Attack, EndTurn, Move
from rules.aetherfall.terms import Life, Stat, Tier
from tests.support.aegis_battle import of
from tests.support.aetherfall_battle import AETHER, AetherfallBattle, profile

YARD = "a.........m"
CROWD = """
.d......p..
a.......mn.
...........
...........
........q..
"""
WEAK, STANDARD, STRONG, SPECTACULAR, MISFIRE = 55, 40, 20, 5, 61
"""What a scholar of target 60 rolls for each."""


def scholar(*spells, **details):
    return profile("Revolver", spells=spells, **details)


def cast(spell, face, on="m", dice=None, drawing=CROWD, choices=(), **units):
    duel = AetherfallBattle(drawing, **{"a": scholar(spell)} | units)
    duel.happened = duel.run(
        AETHER.spells[spell].counts, {"Casting": face} | (dice or {}), choices, a=Cast(spell, duel.id(on))
    )
    return duel


def test_a_spell_costs_its_tier_takes_effect_and_moves_the_balance():
    duel = cast("Force", STANDARD, dice={"Damage": [3, 4], "Resist": 1})
    assert (duel.ep_lost("a"), duel.hp_lost("m"), duel.view(None).balance, duel.hp_lost("a")) == (4, 7, 2, 0)
    assert of(events.SpellCast, duel.happened)[0].tier is Tier.STANDARD


def test_the_balance_helps_the_next_spell_and_hurts_the_guns():
    duel = cast("Force", STRONG)
    assert duel.preview(Cast("Force", duel.id("m"))).check.target == 66
    assert duel.preview(Attack(duel.id("m"))).attack.reliability.target == 89


@pytest.mark.parametrize(("choice", "ep", "risk"), [(1, 2, 5), (2, 4, 10), (3, 8, 30)])
def test_after_the_roll_the_tier_can_be_lowered_kept_or_pushed(choice, ep, risk):
    duel = cast("Force", STANDARD, choices=[choice])
    backlash = next(each for each in of(events.Tested, duel.happened) if each.check.purpose == "Backlash")
    assert (duel.ep_lost("a"), backlash.roll.target, duel.view(None).balance) == (ep, risk, choice)


@pytest.mark.parametrize(("face", "mishap", "chance"), [(STANDARD, 0, 10), (MISFIRE, 1, 5)])
@pytest.mark.parametrize(("burns", "wild"), [(False, False), (True, False), (True, True)])
def test_a_spell_and_a_misfire_both_test_backlash_and_then_for_a_wild_effect(
    face, mishap, chance, burns, wild
):
    dice = {"Backlash": chance + (not burns)}
    dice |= {"Backlash damage": 3, "Wild effect": 26 - wild} if burns else {}
    duel = cast("Force", face, dice=dice | {"Which wild effect": [6] * wild})
    assert duel.hp_lost("a") == mishap + 3 * burns
    assert duel["a"].state.stance.wild_effects == ("Shaking",) * wild
    assert bool(of(events.Backlashed, duel.happened)) is burns


def test_a_misfire_costs_the_weak_tier_and_leaves_the_balance():
    duel = cast("Force", MISFIRE, drawing="...a......m")
    assert (duel.ep_lost("a"), duel.hp_lost("m"), duel.view(None).balance) == (2, 0, 0)
    assert duel["a"].footprint.cell == (1, 0)


@pytest.mark.parametrize(("face", "ep", "casts"), [(40, 8, 1), (41, 2, 0)])
def test_a_wound_while_casting_tests_concentration(face, ep, casts):
    duel = AetherfallBattle(YARD, a=scholar("Wither"))
    happened = duel.run(5, {"Concentration": face}, a=Cast("Wither", duel.id("m")), m=Attack(duel.id("a")))
    assert (duel.ep_lost("a"), len(of(events.SpellCast, happened))) == (ep, casts)
    assert of(events.Concentrated, happened)[0].good is bool(casts)


def test_a_hit_that_armour_stops_disturbs_nobody():
    duel = AetherfallBattle(YARD, a=scholar("Wither", armour=("Ballistic Vest",)))
    assert not of(events.Concentrated, duel.run(5, a=Cast("Wither", duel.id("m")), m=Attack(duel.id("a"))))


def test_cancelling_costs_half_the_weak_tier_and_may_burn_but_never_leaves_a_wild_effect():
    duel = AetherfallBattle(CROWD, a=scholar("Sever"))
    happened = duel.run(
        2,
        {"Backlash": 10, "Backlash damage": 4},
        a=Cast("Sever", duel.id("m")),
        d=[EndTurn(), Abandon(duel.id("a"))],
    )
    assert (duel.ep_lost("a"), duel.hp_lost("a")) == (3, 4)
    assert [each.check.purpose for each in of(events.Tested, happened)] == ["Backlash"]


def test_a_spell_whose_target_has_gone_out_of_range_fizzles():
    duel = AetherfallBattle("a.........m........z", a=scholar("Wither"))
    happened = duel.run(5, a=Cast("Wither", duel.id("m")), m=Move(duel.marks["z"]))
    assert not of(events.SpellCast, happened) and duel.ep_lost("a") == 2


def test_past_the_end_of_the_track_the_spell_works_and_costs_hp():
    duel = cast("Force", 1, choices=[2], a=scholar("Force", exhaustion=28))
    assert (duel.hp_lost("a"), duel.hp_lost("m")) == (2, 2)


def test_a_wild_caster_rolls_twice():
    duel = cast("Force", [80, 20], a=profile(wild=3, schools=("aetheric-manipulation",)))
    (event,) = of(events.SpellCast, duel.happened)
    assert (event.dice, event.roll.target, event.tier) == ((80, 20), 70, Tier.STRONG)


@pytest.mark.parametrize(
    ("spell", "face", "hurt"),
    [
        ("Force", STRONG, {"m": 3, "n": 3, "p": 3}),
        ("Force", SPECTACULAR, {"m": 4, "n": 4, "p": 4}),
        ("Elemental", STANDARD, {"m": 2}),
        ("Elemental", STRONG, {"m": 3, "n": 3, "p": 3, "q": 3}),
        ("Arc", STRONG, {"m": 2, "n": 2, "p": 2}),
        ("Arc", SPECTACULAR, {"m": 3, "n": 3}),
        ("Kinesis", STRONG, {"m": 2}),
    ],
)
def test_whom_a_spell_reaches(spell, face, hurt):
    duel = cast(spell, face)
    assert {mark: duel.hp_lost(mark) for mark in "admnpq" if duel.hp_lost(mark)} == hurt


def test_an_area_takes_in_friends_and_stops_at_a_wall():
    duel = cast("Elemental", STRONG, drawing="a.....dm#n")
    assert [duel.hp_lost(mark) for mark in "dmn"] == [3, 3, 0]


@pytest.mark.parametrize(("spell", "hurt"), [("Force", 3), ("Elemental", 3), ("Arc", 8), ("Wither", 8)])
def test_martial_soak_stops_only_some_spells(spell, hurt):
    assert (
        cast(spell, STANDARD, dice={"Damage": [4, 4]}, m=profile(armour=("Chainmail",))).hp_lost("m") == hurt
    )


def test_force_pushes_or_floors():
    assert cast("Force", WEAK, drawing="a....m..")["m"].footprint.cell == (6, 0)
    assert cast("Force", WEAK, drawing="a....m#.")["m"].footprint.cell == (5, 0)
    assert [cast("Force", STANDARD, dice={"Resist": face})["m"].prone for face in (5, 6)] == [False, True]


def test_kinesis_disarms_unless_resisted_and_its_mishap_floors_and_disarms_the_caster():
    held = [
        cast("Kinesis", STANDARD, dice={"Resist": face})["m"].state.loadout.in_hand.name for face in (5, 6)
    ]
    assert held == ["Revolver", "Unarmed"]
    caster = cast("Kinesis", MISFIRE)["a"]
    assert caster.prone and caster.state.loadout.arms[0].lies_at == caster.footprint.cell


def test_amplify_adds_dice_to_one_attack():
    duel = cast("Amplify", STANDARD, "d")
    duel.run(8, d=[Attack(duel.id("m"))] * 2)
    assert duel.hp_lost("m") == 4 + 2


def test_a_shield_absorbs_until_it_is_used_up_and_a_weak_one_only_once():
    for face, hurt in ((WEAK, 12), (STANDARD, 6)):
        duel = cast("Shield", face, "d")
        duel.run(9, {"Damage": [1, 1, 6, 6]}, m=[Attack(duel.id("d"))] * 2)
        assert (duel.hp_lost("d"), duel.charms("d")) == (hurt, {})
    assert all(cast("Shield", STRONG, "d").charms(mark) for mark in "ad")


def test_a_shields_mishap_adds_a_die_to_the_next_hit():
    duel = cast("Shield", MISFIRE, "d")
    duel.run(9, m=[Attack(duel.id("a"))] * 2)
    assert duel.hp_lost("a") == 3 + 2


@pytest.mark.parametrize("attacks", [False, True])
def test_a_barrier_stands_until_its_bearer_moves_or_attacks(attacks):
    duel = cast("Barrier", STANDARD, "d")
    assert duel.charms("d")["Barrier"].absorbs == 20
    duel.run(7, d=Attack(duel.id("m")) if attacks else Move((2, 0)))
    assert not duel.charms("d")


def test_a_barriers_mishap_cages_the_caster_safely_for_some_rounds():
    duel = cast("Barrier", MISFIRE, "d", {"Rounds": 2})
    happened = duel.run(15, m=Attack(duel.id("a")))
    assert duel.hp_lost("a") == 0
    assert duel.id("a") not in {each.unit for each in of(events.TurnBegan, happened)}
    duel.run(16)
    assert duel.view(None).active == duel.id("a")


def test_mend_heals_raises_the_fallen_and_may_hurt_the_patient():
    assert cast("Mend", STANDARD, "d", {"Healing": [3, 3]}, d=profile(wounds=10)).hp_lost("d") == 4
    raised = cast("Mend", WEAK, "d", forces_of={"d": {"casualty": True}})["d"]
    assert raised.able and raised.prone
    botched = cast("Mend", MISFIRE, "d", forces_of={"d": {"casualty": True}})
    assert (botched["d"].state.vitals.life, botched.hp_lost("a")) == (Life.DYING, 0)


def test_mend_needs_touch_and_a_friend():
    duel = AetherfallBattle("a..d.m", a=scholar("Mend"))
    assert [duel.view("blue").objection(Cast("Mend", duel.id(mark))) for mark in "adm"] == [
        None,
        "Not within reach",
        "Only on a friend",
    ]


def aim_of(duel, mark, at):
    return duel.turn_of(mark).preview(Attack(duel.id(at))).attack


def test_wither_spoils_physical_rolls_unless_resisted_and_then_fades():
    assert not cast("Wither", STANDARD, dice={"Resist": 5}).charms("m")
    duel = cast("Wither", STRONG, drawing=YARD)
    assert aim_of(duel, "m", "a").to_hit.target == 35
    duel.run(34)
    assert duel.charms("m")
    duel.run(35)
    assert not duel.charms("m")


def test_fortify_adds_soak_and_lifts_a_wound_penalty():
    duel = cast("Fortify", STANDARD, "d", d=profile("Revolver", firearms=3, wounds=15))
    assert aim_of(duel, "d", "m").to_hit.target == 50
    duel.run(7, {"Damage": [2, 3]}, m=Attack(duel.id("d")))
    assert duel.hp_lost("d") == 18


def test_enlarge_and_reduce_trade_brawn_for_coordination():
    stats = [
        [cast(spell, STRONG, "d")["d"].state.stat(each) for each in (Stat.BR, Stat.PC)]
        for spell in ("Enlarge", "Reduce")
    ]
    assert stats == [[2, -2], [-2, 2]]


@pytest.mark.parametrize(("face", "left"), [(WEAK, ["Shield"]), (STANDARD, [])])
def test_unbind_ends_magic_up_to_its_tier(face, left):
    duel = AetherfallBattle(YARD, a=scholar("Unbind"), m=scholar("Shield"))
    duel.run(
        4,
        {"Casting": [STANDARD, face + 4]},
        a=[EndTurn(), Cast("Unbind", duel.id("m"))],
        m=Cast("Shield", duel.id("m")),
    )
    assert list(duel.charms("m")) == left


def test_sense_life_shows_who_is_behind_a_wall_but_gives_no_shot():
    duel = cast("Sense Life", STANDARD, "a", drawing="a#........mn")
    view = duel.view("blue")
    assert [each.name for each in view.enemies] == ["m"]
    assert view.objection(Attack(duel.id("m"))) == "No line of sight"


def test_surge_helps_casting_and_kills_guns_round_its_target():
    duel = cast("Surge", STRONG)
    assert all(duel.charms(mark) for mark in "mnpq") and not duel.charms("a")
    assert aim_of(duel, "m", "a").reliability.target == 0


def test_channel_gives_ep_back():
    assert cast("Channel", STANDARD, "d", {"EP": [5, 5]}, d=profile(exhaustion=12)).ep_lost("d") == 2


def test_sever_breaks_a_spell_and_silences_its_caster():
    duel = AetherfallBattle(YARD, a=scholar("Sever"), m=scholar("Sever"))
    happened = duel.run(
        9,
        {"Casting": [STANDARD, 98]},
        a=Cast("Sever", duel.id("m")),
        m=[EndTurn(), Cast("Sever", duel.id("a"))],
    )
    assert len(of(events.SpellCast, happened)) == 1 and duel.ep_lost("m") == 3
    assert duel.turn_of("m").view("red").objection(Cast("Sever", duel.id("a"))) == "Cut off from the Aether"


@pytest.mark.parametrize("name", AETHER.spells)
def test_every_tier_and_mishap_of_every_spell_changes_something(name):
    spell, hurt = AETHER.spells[name], {"wounds": 5, "exhaustion": 5}
    on = {"enemy": "m", "self": "a"}.get(spell.subject, "d")

    def after(face):
        duel = AetherfallBattle("ad...m.", a=scholar(name), d=scholar("Shield", **hurt), m=profile("Rifle"))
        duel.run(3, {"Casting": WEAK}, d=Cast("Shield", duel.id("d")))
        before = {mark: duel[mark].state for mark in "adm"}
        happened = duel.run(3 + spell.counts, {"Casting": face}, a=Cast(name, duel.id(on)))
        now = {
            mark: duel[mark].state.with_vitals(exhaustion=before[mark].vitals.exhaustion)
            if mark == "a"
            else duel[mark].state
            for mark in "adm"
        }
        return (
            now != before
            or len(of(events.Restored, happened)) > 1
            or any("slowed" in each.deed for each in of(events.Acted, happened))
        )

    changed = [after(face) for face in (WEAK, STANDARD, STRONG, SPECTACULAR, 90)]
    # The book gives a Weak Enlarge no effect, and Unbind's mishap ends charms that this caster doesn't have.
    assert changed == [name not in ("Enlarge", "Reduce"), True, True, True, name != "Unbind"]


@pytest.mark.parametrize(("caster", "gunner"), ["am", "ma"])
def test_a_ward_is_too_late_for_a_shot_that_began_with_it_whichever_side_is_listed_first(caster, gunner):
    duel = AetherfallBattle("a....m", **{caster: profile(spells=("Shield",))})
    duel.run(3, **{caster: Cast("Shield", duel.id(caster)), gunner: Attack(duel.id(caster))})
    assert (duel.hp_lost(caster), duel.charms(caster)["Shield"].absorbs) == (2, 8)


def test_amplify_is_not_spent_on_an_attack_that_began_with_it():
    duel = AetherfallBattle("ad...m", a=profile(spells=("Amplify",)), d=profile("Holdout Pistol", firearms=3))
    duel.run(2, a=Cast("Amplify", duel.id("d")), d=Attack(duel.id("m")))
    assert (duel.hp_lost("m"), list(duel.charms("d"))) == (1, ["Amplify"])


@pytest.mark.parametrize("faces", [[55, 20], [20, 55]])
def test_of_two_castings_of_one_spell_the_stronger_stays(faces):
    duel = AetherfallBattle("a....m", a=profile(spells=("Shield",)))
    duel.run(6, {"Casting": faces}, a=[Cast("Shield", duel.id("a"))] * 2)
    assert duel.charms("a")["Shield"].absorbs == 15


def test_the_choice_of_tier_names_the_friends_that_each_would_hurt():
    duel = AetherfallBattle("a.......dm", a=profile(spells=("Elemental",)))
    duel.apply(Cast("Elemental", duel.id("m")))
    while not duel.view(None).decision:
        duel.apply(EndTurn())
    duel.apply(Answer(2))
    duel.apply(Answer(10))
    asked = duel.view("blue").decision
    assert asked.prompt == "a's Elemental on m is Strong"
    assert [way.warning for way in asked.dilemma.ways] == ["", "", "Hurts d", "Hurts d"]


def test_unbinds_mishap_ends_the_casters_own_spells_and_no_others():
    duel = AetherfallBattle(CROWD, a=scholar("Shield", "Unbind"), d=scholar("Shield"))
    mine, theirs = Cast("Shield", duel.id("d")), Cast("Shield", duel.id("a"))
    duel.run(3, a=mine, d=theirs)
    assert (list(duel.charms("a")), list(duel.charms("d"))) == (["Shield"], ["Shield"])
    duel.run(6, {"Casting": 98}, a=Cast("Unbind", duel.id("m")))
    assert (list(duel.charms("a")), list(duel.charms("d"))) == (["Shield"], [])


@pytest.mark.parametrize(("face", "charms"), [(5, []), (98, ["Sever"])])
def test_sever_is_opposed_by_a_casting_roll(face, charms):
    duel = cast("Sever", [STANDARD, face], m=scholar("Force"))
    assert list(duel.charms("m")) == charms


def test_detect_shows_a_caster_behind_a_wall_and_not_a_gunman():
    duel = cast("Detect", STANDARD, "a", drawing="a#.......mn", n=scholar("Force"))
    assert [each.name for each in duel.view("blue").enemies] == ["n"]
