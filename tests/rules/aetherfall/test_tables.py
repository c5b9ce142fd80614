"""Each table of the Aetherfall Quick Reference, and the book's worked examples."""

import pytest

from rules.aetherfall import attack, balance, casting, d100, damage, timing, wounds_and_exhaustion
from rules.aetherfall.attack import Situation
from rules.aetherfall.book import open_book
from rules.aetherfall.d100 import FACES
from rules.aetherfall.damage import Damage
from rules.aetherfall.dice_pools import Pool, PoolRoll
from rules.aetherfall.malfunction import malfunction, reliability, roll_reliability
from rules.aetherfall.muster import build_figure, creation_violations, weapon_named
from rules.aetherfall.skills import skill_roll, skill_target, target
from rules.aetherfall.terms import Band, Cover, Fault, Guard, Life, School, Skill, Soak, Stat, Tier
from rules.dice import ScriptedDice
from rules.names import RuleError
from tests.support.aetherfall_battle import AETHER, figure, profile

WEAK, STANDARD, STRONG, SPECTACULAR = Tier
MEND = AETHER.spells["Mend"]


def judged(face, target, book=AETHER):
    return d100.result_of(book, face, target)


def shot(weapon, metres=10, who=None, at=None, aimed=False, thrown=False, **situation):
    who = who or figure(weapon, firearms=3, melee=3, ranged=3, brawl=3)
    arm = weapon_named(AETHER, weapon)
    return attack.declare(AETHER, who, at or figure(), arm, Situation(metres, **situation), aimed, thrown)


def test_01_always_succeeds_and_00_always_fumbles():
    assert judged(1, -20).critical and judged(1, -20).margin == 0
    assert judged(100, 130).fumble and judged(99, 130).success
    assert judged(66, 66).success and not judged(67, 66).success and not judged(99, 66).fumble


@pytest.mark.parametrize(
    ("skill", "crits"),
    [(24, [1]), (49, [1]), (50, [1, 2]), (66, [1, 2]), (75, [1, 2, 3]), (100, [1, 2, 3, 4])],
)
def test_the_crit_range_is_a_point_for_each_full_25(skill, crits):
    assert [face for face in FACES if judged(face, skill).critical] == crits


def test_the_other_crit_range_counts_down_from_the_target():
    book = open_book({"crit-range": "from-target"})
    assert [face for face in FACES if judged(face, 66, book).critical] == [1, 64, 65, 66]


@pytest.mark.parametrize(
    ("ours", "theirs", "wins"),
    [
        ((22, 45), (41, 66), False),
        ((20, 45), (41, 66), False),
        ((19, 45), (41, 66), True),
        ((45, 45), (67, 66), True),
        ((46, 45), (66, 66), False),
    ],
)
def test_opposed_rolls(ours, theirs, wins):
    assert d100.beats(judged(*ours), judged(*theirs)) is wins


@pytest.mark.parametrize(
    ("stat", "level", "wanted"), [(2, 3, 66), (2, 2, 54), (0, 0, 25), (-3, 0, 10), (3, 0, 40), (-3, 1, 37)]
)
def test_skill_targets(stat, level, wanted):
    assert target(AETHER, stat, level) == wanted


@pytest.mark.parametrize(
    ("id", "stats", "targets", "weapon"),
    [
        ("kael", (1, 2, 0, 0, 1, -2), {Skill.FIREARMS: 66, Skill.MELEE: 52}, "Revolver"),
        ("sera", (-1, 0, 1, 0, 0, 2), {Skill.WILD: 54, Skill.MELEE: 48}, "Knife"),
        ("mira", (0, 1, 1, 2, 0, -2), {Skill.FIREARMS: 63, Skill.MELEE: 40}, "Arc Pistol"),
        (
            "aldric",
            (-1, 0, 2, -1, 1, 1),
            {Skill.SCHOLARLY: 63, Skill.MEDICINE: 66, Skill.FIREARMS: 50},
            "Revolver",
        ),
    ],
)
def test_the_ready_made_characters(id, stats, targets, weapon):
    who = build_figure(AETHER, AETHER.units[id])
    assert tuple(map(who.stat, Stat)) == stats
    assert {skill: skill_target(AETHER, who, skill) for skill in targets} == targets
    assert who.loadout.in_hand.name == weapon


@pytest.mark.parametrize("id", AETHER.units)
def test_every_unit_that_ships_is_legal(id):
    assert creation_violations(AETHER, AETHER.units[id]) == []


def test_each_rule_of_making_a_character_is_named_when_it_is_broken():
    assert creation_violations(AETHER, profile(BR=3, firearms=4)) == [
        "The stats add up to 3, and the most is 2",
        "Firearms is at level 4, and the most is 3",
    ]
    assert creation_violations(AETHER, profile(BR=-3, PC=-3, melee=3, brawl=2)) == [
        "The physical skill points come to 5, and the most is 4"
    ]
    assert creation_violations(AETHER, profile(spells=tuple(AETHER.spells)[:8])) == [
        "The spells learnt come to 8, and the most is 7"
    ]
    assert creation_violations(AETHER, profile(wild=1, schools=("warding", "vivimancy"))) == [
        "The schools come to 2, and the most is 1"
    ]


@pytest.mark.parametrize(
    ("lost", "penalty"), [(0, 0), (8, 0), (9, -10), (16, -10), (17, -25), (24, -25), (25, -50), (32, -50)]
)
def test_both_tracks_have_four_tiers_whose_penalties_stack(lost, penalty):
    def rolled_under(**state):
        return skill_roll(AETHER, figure(BR=1, PW=1, firearms=3, **state), Skill.FIREARMS, "").target

    assert rolled_under(wounds=lost) == rolled_under(exhaustion=lost) == 60 + penalty
    assert rolled_under(wounds=lost, exhaustion=lost) == 60 + 2 * penalty


def test_dying_begins_below_0_and_half_of_any_ep_past_the_track_comes_off_hp():
    assert wounds_and_exhaustion.wound(figure(), 28).up
    assert wounds_and_exhaustion.wound(figure(), 29).vitals.life is Life.DYING
    tired, owed = wounds_and_exhaustion.spend_ep(figure(exhaustion=25), 10)
    assert (wounds_and_exhaustion.ep(tired), owed) == (0, 3)


@pytest.mark.parametrize(
    ("faces", "life", "strikes"),
    [
        ([1], Life.STABLE, 0),
        ([2, 49], Life.DYING, 0),
        ([50, 99], Life.DYING, 2),
        ([50, 20, 51, 70], Life.DEAD, 3),
        ([100], Life.DEAD, 1),
    ],
)
def test_death_saves(faces, life, strikes):
    who, dice = wounds_and_exhaustion.wound(figure(), 30), ScriptedDice(faces)
    for _ in faces:
        who, _ = wounds_and_exhaustion.death_save(AETHER, dice, who)
    assert (who.vitals.life, who.vitals.strikes) == (life, strikes)


def test_recovery_is_a_d4_an_hour_or_two_with_care_and_a_d8_of_ep():
    who = figure(wounds=20, exhaustion=20)
    alone = wounds_and_exhaustion.rest(AETHER, ScriptedDice([4, 8, 1, 2]), who, 2, tended=False)
    tended = wounds_and_exhaustion.rest(AETHER, ScriptedDice([4, 3, 8]), who, 1, tended=True)
    assert (alone.vitals.wounds, alone.vitals.exhaustion, tended.vitals.wounds) == (15, 10, 13)


@pytest.mark.parametrize(
    ("margin", "tier"),
    [
        (-1, None),
        (0, WEAK),
        (10, WEAK),
        (11, STANDARD),
        (30, STANDARD),
        (31, STRONG),
        (50, STRONG),
        (51, SPECTACULAR),
    ],
)
def test_the_margin_gives_the_tier(margin, tier):
    assert casting.tier_of(AETHER, judged(70 - margin, 70)) is tier


def test_backlash_ep_and_balance_by_tier():
    chances = [
        [casting.release(AETHER, MEND, wild, tier).backlash for tier in Tier] for wild in (False, True)
    ]
    assert chances == [[5, 10, 15, 25], [10, 15, 20, 30]]
    assert [balance.spell_shift(AETHER, tier) for tier in Tier] == [1, 2, 3, 4]
    costs = {
        name: [casting.release(AETHER, AETHER.spells[name], False, tier).ep for tier in Tier]
        for name in ("Force", "Shield", "Mend", "Sever")
    }
    assert costs == {
        "Force": [2, 4, 6, 10],
        "Shield": [3, 6, 9, 14],
        "Mend": [4, 8, 12, 18],
        "Sever": [6, 10, 16, 24],
    }


@pytest.mark.parametrize(
    ("dice", "kept", "tier"), [((38, 72), 38, STANDARD), ((29, 84), 84, None), ((60, 50), 50, WEAK)]
)
def test_a_wild_caster_keeps_the_further_die_and_the_success_on_a_tie(dice, kept, tier):
    check = d100.PercentileCheck("Casting", (("Wild casting", 55),))
    _, roll = casting.cast(AETHER, ScriptedDice(dice), check, wild=True)
    assert (roll.face, casting.tier_of(AETHER, roll)) == (kept, tier)


def test_a_wild_mend_pushed_from_standard_to_strong_costs_16_at_40_percent():
    assert casting.release_options(AETHER, MEND, True, 55, STANDARD)[-1] == (STRONG, 16, 40, True)


@pytest.mark.parametrize(
    ("wild", "skill", "rolled", "tiers"),
    [
        (False, 30, STANDARD, [1, 2]),
        (False, 31, STANDARD, [1, 2, 3]),
        (False, 50, STRONG, [1, 2, 3]),
        (False, 51, STRONG, [1, 2, 3, 4]),
        (False, 90, SPECTACULAR, [1, 2, 3, 4]),
        (True, 10, WEAK, [1, 2]),
        (True, 25, STANDARD, [2]),
        (True, 26, STANDARD, [1, 2]),
        (True, 50, STRONG, [2, 3]),
        (True, 51, STRONG, [1, 2, 3, 4]),
        (True, 90, SPECTACULAR, [2, 3, 4]),
    ],
)
def test_how_far_a_tier_can_be_lowered_or_pushed(wild, skill, rolled, tiers):
    assert [each.tier for each in casting.release_options(AETHER, MEND, wild, skill, rolled)] == tiers


def test_concentration_and_cancelling():
    assert [casting.concentration(AETHER, figure(PW=power)).target for power in (-3, 0, 2)] == [10, 40, 60]
    assert casting.fizzle(AETHER, AETHER.spells["Shield"])[1:3] == (2, 10)


def test_a_wild_effect_gets_worse_each_time():
    once = casting.with_wild_effect(AETHER, figure(firearms=3), 6)
    twice = casting.with_wild_effect(AETHER, once, 6)
    thrice = casting.with_wild_effect(AETHER, twice, 6)
    assert [skill_roll(AETHER, each, Skill.FIREARMS, "").target for each in (once, twice, thrice)] == [
        60,
        50,
        57,
    ]


def test_the_balance_examples():
    def shift(weapon):
        return balance.weapon_shift(AETHER, AETHER.weapons[weapon])

    def reliable(weapon, net):
        return reliability(AETHER, figure(), weapon_named(AETHER, weapon), net).target

    assert (reliable("Revolver", 4), reliable("Revolver", -8), shift("Revolver")) == (87, 111, 0)
    net = 3 * balance.spell_shift(AETHER, STANDARD) + 2 * shift("Arc Gun")
    assert (net, 55 + balance.on_casting(AETHER, net).value) == (2, 59)
    net = 3 * shift("Galvanic Lance") + balance.spell_shift(AETHER, STANDARD)
    assert (net, 55 + balance.on_casting(AETHER, net).value, reliable("Submachine Gun", net)) == (-10, 35, 90)
    assert (reliable("Revolver (Reliable)", 4), reliable("Revolver (Reliable)", 0)) == (92, 95)


def test_drift_is_a_point_a_minute_toward_the_baseline():
    assert [balance.drift(AETHER, 5, 2, count) for count in (0, 59, 60, 120)] == [0, 0, -1, -1]
    assert [balance.drift(AETHER, net, 2, 60) for net in (1, 2)] == [1, 0]


def test_reliability_of_100_never_fails_and_of_0_never_works():
    def works(net, *faces):
        return roll_reliability(
            ScriptedDice(faces), reliability(AETHER, figure(), AETHER.weapons["Carbine"], net)
        )[0]

    assert [works(-5), works(45), works(0, 90), works(0, 91)] == [True, False, True, False]


@pytest.mark.parametrize(
    ("weapon", "table"),
    [("Revolver", "CCCCCJJSFX"), ("Arc Gun", "CCCCJJSFXX"), ("Galvanic Lance", "CCCJJSFXXX")],
)
def test_the_malfunction_table(weapon, table):
    letters = dict(zip(Fault, "CJSFX", strict=True))
    faults = (malfunction(AETHER, ScriptedDice([die]), AETHER.weapons[weapon]).fault for die in range(1, 11))
    assert "".join(map(letters.get, faults)) == table


@pytest.mark.parametrize(
    ("weapon", "details", "modifier"),
    [
        ("Revolver", {"metres": 15}, 0),
        ("Revolver", {"metres": 15.1}, -10),
        ("Revolver", {"metres": 40}, -10),
        ("Rifle", {"metres": 41}, -20),
        ("Revolver", {"cover": Cover.PARTIAL}, -10),
        ("Revolver", {"cover": Cover.HEAVY}, -20),
        ("Revolver", {"into_melee": True}, -10),
        ("Revolver", {"aimed": True}, 10),
        ("Revolver (Accurate)", {"aimed": True, "metres": 30}, 15),
        ("Revolver (Accurate)", {"metres": 50}, -20),
        ("Revolver", {"at": figure().with_stance(prone=True)}, -10),
        ("Knife", {"metres": 2, "at": figure().with_stance(prone=True)}, 10),
    ],
)
def test_range_cover_and_the_other_modifiers(weapon, details, modifier):
    assert shot(weapon, **details).to_hit.target == 60 + modifier


@pytest.mark.parametrize(("weapon", "metres"), [("Revolver", 40.1), ("Knife", 2.1), ("Voltaic Whip", 15.1)])
def test_beyond_a_weapons_reach_there_is_no_attack(weapon, metres):
    assert shot(weapon, metres - 0.1)
    with pytest.raises(RuleError):
        shot(weapon, metres)


@pytest.mark.parametrize(
    ("weapon", "details", "counts", "dice"),
    [
        ("Shotgun", {"metres": 2}, 4, "4d6"),
        ("Shotgun", {"metres": 20}, 4, "2d6"),
        ("Shotgun (Sawn-Off)", {}, 3, "3d4"),
        ("Revolver", {"aimed": True}, 5, "2d6"),
        ("Knife (Throwable)", {"thrown": True}, 4, "1d3"),
        ("Longsword (Versatile)", {"metres": 1}, 5, "1d10+1"),
        ("Longsword (Versatile)", {"metres": 1, "who": figure(armour=("Wood Shield",))}, 5, "1d8+1"),
        ("Unarmed", {"metres": 1, "who": figure(BR=2)}, 2, "1d3+2"),
        ("Longsword", {"metres": 1, "who": figure(BR=2)}, 5, "1d8+1"),
    ],
)
def test_speed_and_damage(weapon, details, counts, dice):
    declared = shot(weapon, **details)
    assert (declared.counts, str(declared.blow.pool)) == (counts, dice)


def test_a_critical_doubles_the_dice_and_not_the_bonus():
    assert str(shot("Arc Pistol").blow_of(critical=True).pool) == "4d6+2"


def test_drawing_and_reloading():
    who = figure("Carbine (Quick Reload)", "Knife", "Holdout Pistol (Concealable)").with_arm(0, shots=0)
    assert [timing.reload(who)[0], timing.draw(AETHER, who, 1)[0], timing.draw(AETHER, who, 2)[0]] == [
        2,
        2,
        1,
    ]
    assert shot("Submachine Gun").rounds == 3


@pytest.mark.parametrize(
    ("weapon", "soak"),
    [
        ("Revolver", 7),
        ("Knife", 12),
        ("Longbow", 12),
        ("Knife (Piercing)", 10),
        ("Force Blade", 9),
        ("Arc Gun", 5),
    ],
)
def test_soak_is_armour_and_shield_by_the_kind_of_blow(weapon, soak):
    who = figure(armour=("Chainmail", "Infantry Shield"))
    who = who if soak > 7 else figure(armour=("Steel Breastplate", "Infantry Shield"))
    assert damage.soak_against(AETHER, who, shot(weapon, 1).blow) == soak


def test_shocking_does_nothing_to_armour_that_is_not_metal():
    assert damage.soak_against(AETHER, figure(armour=("Ballistic Vest",)), shot("Arc Gun").blow) == 8


@pytest.mark.parametrize(
    ("weapon", "raw", "faces", "net", "left"),
    [
        ("Knife", 7, [18], 5, 1),
        ("Knife", 7, [26], 5, 2),
        ("Knife", 2, [], 0, 2),
        ("Knife (Crushing)", 3, [50], 1, 1),
        ("Knife (Crushing)", 3, [51], 1, 2),
    ],
)
def test_damage_past_the_soak_may_wear_it(weapon, raw, faces, net, left):
    who, harm = damage.apply_damage(
        AETHER, ScriptedDice(faces), figure(armour=("Trench Coat",)), shot(weapon, 1).blow, PoolRoll((), raw)
    )
    assert (harm.net, who.loadout.armour[0].martial, who.loadout.armour[0].ballistic) == (net, left, 1)


def test_a_shield_wears_before_the_armour():
    who, blow = figure(armour=("Leather", "Wood Buckler")), Damage("", Pool(), Soak.MARTIAL)
    worn, _ = damage.apply_damage(AETHER, ScriptedDice([1]), who, blow, PoolRoll((), 9))
    assert [each.martial for each in worn.loadout.armour] == [2, 1]


def test_hinder_slows_casting_and_spoils_athletics_but_no_attack():
    who = figure(
        "Revolver", armour=("Half Plate", "Knight Shield"), athletics=3, firearms=3, spells=("Force",)
    )
    assert skill_roll(AETHER, who, Skill.ATHLETICS, "").target == 45
    assert casting.casting_time(who, AETHER.spells["Force"]) == 5
    assert shot("Revolver", who=who).to_hit.target == 60


@pytest.mark.parametrize(
    ("guard", "melee", "wanted"),
    [
        (Guard.NOTHING, True, None),
        (Guard.MELEE, False, None),
        (Guard.MELEE, True, 70),
        (Guard.EVERYTHING, False, 40),
    ],
)
def test_an_active_defence_uses_the_best_skill_that_serves(guard, melee, wanted):
    who = figure("Longsword (Parrying)", melee=3, athletics=1).with_stance(guard=guard)
    defence = attack.defence(AETHER, who, melee, 0)
    assert (defence and defence.target) == wanted


def test_there_are_spells_of_every_school_and_bands_end_where_they_should():
    assert len(AETHER.spells) >= 12 and {each.school for each in AETHER.spells.values()} == set(School)
    assert [attack.band(AETHER, metres) for metres in (2, 2.1, 15.1, 40.1)] == list(Band)


@pytest.mark.parametrize("name", ["Knife (Burst)", "Revolver (Reach)"])
def test_a_tag_must_suit_its_weapon(name):
    with pytest.raises(RuleError, match="is not a tag for a"):
        figure(name)
