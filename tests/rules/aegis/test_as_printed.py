"""The data tables, against figures typed from the two rulebooks and the rulings on them."""

import pytest

from rules.aegis.chimera import form_abilities
from rules.aegis.combat import attack
from rules.aegis.combat.to_hit_modifiers import Situation
from rules.aegis.progression.creation import prerequisites, price
from rules.aegis.terms import Attribute
from rules.aetherfall import casting
from rules.aetherfall.tables import Charm, SpellEffect
from rules.aetherfall.terms import Band, Soak, Stat, Tier
from rules.dice import ScriptedDice
from tests.support.aetherfall_battle import AETHER
from tests.support.units import BOOK, person, sheet

TIER_1 = {
    "Athlete": "AGI 4",
    "Iron Lungs": "FOR 4",
    "Sure Footed": "AGI 4",
    "Quick Draw": "AGI 4",
    "Snap Shot Trained": "Firearms 3",
    "Suppression Instinct": "Firearms 2",
    "Field Medic": "Medicine: Field Care 3",
    "Overclock Specialist": "Lace Interface: Overclock 2",
    "Read the Room": "AWR 4, Insight 2",
    "Voice of Command": "CHA 4, Command 2",
    "Frame Sense": "Frame Operation 3",
    "Hot Start": "Frame Operation: RIG 3",
    "Ghost Step": "AGI 4, Stealth 2",
    "Dead Ground": "AWR 4, Recon 2",
    "Jury Rig": "Engineering 2",
    "Demolitions Trained": "Engineering 3",
    "Hard Living": "FOR 4, Survival 2",
    "Badlands Reader": "AWR 4, Survival 2",
    "Triage Instinct": "Medicine: Field Care 2",
    "Steady Hands": "INT 4, Medicine 3",
    "Fast Talk": "CHA 4, Influence 2",
    "Hard to Read": "AWR 4, Insight 2",
    "Pattern Recognition": "INT 4, Investigation 2",
    "Terrain Reader": "AWR 4, Navigation 2",
    "Wheelman": "AGI 4, Piloting 2",
    "Called Shot": "Firearms 3",
    "Weapon Retention": "AGI 4, Melee 2",
    "Combat Reload": "Firearms 3",
    "Weapons Free": "Frame Systems: Weapons Control 3",
    "Reactive Systems": "Frame Operation 3",
}
TIER_2 = {
    "Explosive Start": "Athlete",
    "Conditioning": "Iron Lungs or Athlete",
    "Double Tap": "Firearms 4",
    "Overwatch": "Tactics 3",
    "Merge Trained": "Frame Operation: RIG 4, Hot Start",
    "Overclock Endurance": "Overclock Specialist, Frame Operation 3",
    "Shadow": "Ghost Step, Stealth 4",
    "Overclock Hardware": "Jury Rig, Engineering 4",
    "Iron Stomach": "Hard Living, Survival 4",
    "Trauma Surgeon": "Steady Hands, Medicine: Trauma 4",
    "Social Engineer": "Fast Talk, Influence 4",
    "Crowd Reader": "Read the Room, Insight 3",
    "Executioner": "Double Tap, Firearms 5",
    "Evasive Driver": "Wheelman, Piloting 4",
    "Combat Sync": "Frame Sense, Frame Operation: RIG 4",
}
NEGATIVE_TALENTS = {
    -15: ["Tunnel Vision", "Slow Starter", "Heavy Handed", "Hair Trigger", "One Track Mind"],
    -20: ["Glass Jaw", "Reckless"],
    -25: ["Lace Averse"],
}
TRAITS = {
    50: ["Natural Sync", "Deep Lace Compatible", "Chimera-Touched"],
    40: ["Ghost", "Augmented", "Dual Identity", "Combat Veteran", "Photographic Memory"],
    30: ["Hardened Constitution", "Wardline Veteran", "Faction Tied", "Uncanny Calm", "Ward-Born"],
    -20: ["Chronic Injury", "Lace Dependent", "Night Terrors"],
    -25: ["Service Debt"],
    -30: ["Lace Sensitive", "Wanted", "Flagged NID", "Chimera Sensitivity", "Marked"],
    -40: ["Known Criminal"],
    -50: ["Undocumented"],
}
PLATFORMS = {
    # STR, AGI, FOR, AWR, DR, redundancy
    "Gear-Frame": [(8, 12), (4, 6), (6, 8), (3, 4), (6, 8), (0, 0)],
    "I-RIG": [(10, 14), (4, 6), (8, 10), (3, 5), (4, 6), (0, 0)],
    "RIG": [(12, 16), (6, 10), (10, 14), (6, 10), (12, 16), (0, 0)],
    "A-RIG": [(14, 18), (5, 8), (14, 18), (8, 12), (16, 22), (1, 3)],
    "Eidolon": [(16, 20), (8, 12), (16, 20), (12, 16), (18, 24), (2, 3)],
}
FORMS = {
    # STR, AGI, FOR, INT, AWR, DR
    "Stalker": [(8, 12), (10, 14), (8, 10), (4, 4), (12, 14), (2, 4)],
    "Burrower": [(12, 16), (6, 8), (12, 16), (3, 3), (6, 8), (4, 8)],
    "Pack Hunter": [(6, 10), (10, 14), (6, 8), (4, 4), (10, 12), (1, 3)],
    "Corroder": [(8, 10), (8, 10), (10, 14), (3, 3), (8, 10), (3, 6)],
    "Warden": [(12, 16), (8, 10), (12, 16), (5, 5), (12, 14), (5, 8)],
    "Harvester": [(10, 14), (6, 8), (12, 16), (4, 4), (8, 10), (3, 6)],
    "Behemoth": [(22, 30), (4, 8), (22, 28), (3, 3), (8, 12), (14, 20)],
}
GEAR_TIERS = {
    "standard": [
        *("Sidearm", "Personal Comms Unit", "Navigation Kit", "Basic Medkit", "Sealed Enviro-Mask"),
        *("Rad Counter", "Power Cell (standard)", "Padded Work Clothing"),
    ],
    "professional": [
        *("Military Rifle", "Sealed Enviro-Suit", "Professional Medkit", "Repair Kit", "Stim Pack"),
        *("Sensor Suite (portable)", "Trauma Kit", "Lace Calibration Kit", "Power Cell (high-cap)"),
    ],
    "restricted": [
        *("Pilot-Grade Lace Hardware", "Heavy Assault Armour", "Powered Blade", "Anti-Material"),
        *("Breaching Charge", "Combat Exo", "Incendiary Grenade", "EMP Grenade"),
    ],
}
RULED_PRICES = {
    10: ["Pistol", "Shotgun", "Tactical Vest", "Helmet"],
    25: ["Heavy Pistol", "SMG", "Battle Rifle", "Reinforced Vest", "Partial Combat Armour"],
    50: ["Marksman Rifle", "LMG", "Grenade Launcher", "Full Combat Armour", "Combat Armour + Helmet"],
}

ARMS = {
    # skill, speed, damage, shots, reload, Reliability, rating, tags
    "Unarmed": ("brawl", 2, "1d3+BR", 0, None, None, 0, ""),
    "Knife": ("melee", 2, "1d4", 0, None, None, 0, ""),
    "Short Sword": ("melee", 3, "1d6", 0, None, None, 0, ""),
    "Longsword": ("melee", 5, "1d8+1", 0, None, None, 0, ""),
    "Bastard Sword": ("melee", 7, "1d10+1", 0, None, None, 0, ""),
    "Halberd": ("melee", 9, "2d6", 0, None, None, 0, ""),
    "Short Bow": ("ranged", 5, "1d6", 0, None, None, 0, ""),
    "Sling": ("ranged", 5, "1d6", 0, None, None, 0, ""),
    "Longbow": ("ranged", 7, "1d8+1", 0, None, None, 0, ""),
    "Light Crossbow": ("ranged", 7, "2d6", 1, 3, None, 0, ""),
    "Heavy Crossbow": ("ranged", 10, "3d6", 1, 5, None, 0, ""),
    "Holdout Pistol": ("firearms", 2, "1d6", 2, 2, 95, 0, ""),
    "Revolver": ("firearms", 3, "2d6", 6, 3, 95, 0, ""),
    "Semi-Auto Pistol": ("firearms", 3, "2d6", 8, 2, 85, 0, ""),
    "Heavy Pistol": ("firearms", 4, "2d8", 6, 3, 90, 0, ""),
    "Rifle": ("firearms", 6, "2d10", 5, 4, 95, 0, ""),
    "Carbine": ("firearms", 5, "2d8", 8, 5, 90, 0, ""),
    "Shotgun": ("firearms", 4, "3d6", 2, 2, 95, 0, "scatter"),
    "Combat Shotgun": ("firearms", 5, "3d6", 5, 4, 85, 0, "scatter"),
    "Submachine Gun": ("firearms", 5, "3d6", 50, 3, 70, 0, "burst"),
    "Pneumatic Flechette": ("firearms", 3, "1d10", 12, 2, 70, 1, "silent piercing"),
    "Arc Pistol": ("firearms", 3, "2d6+2", 4, 4, 90, 2, ""),
    "Arc Gun": ("firearms", 4, "2d8", 6, 3, 65, 2, "arcing shocking"),
    "Galvanic Lance": ("firearms", 7, "3d8", 3, 5, 55, 3, "lancing suppressing unstable"),
    "Spark Thrower": ("firearms", 4, "2d6", 8, 3, 65, 2, "scatter arcing"),
    "Force Blade": ("melee", 3, "1d8+BR", 10, None, 60, 1, "armour-breaker"),
    "Shock Gauntlet": ("brawl", 2, "1d6+BR", 10, None, 60, 1, "stun shocking"),
    "Voltaic Whip": ("melee", 4, "1d6+BR", 10, None, 55, 1, "reach entangling arcing"),
}
ARMOUR = {
    # Ballistic, Martial, Hinder
    "Cloth": (0, 0, 0),
    "Heavy Cloth": (0, 1, 0),
    "Leather Jacket": (0, 1, 0),
    "Leather": (0, 2, 0),
    "Trench Coat": (1, 2, 0),
    "Scale": (1, 3, 0),
    "Chainmail": (2, 5, 0),
    "Half Plate": (3, 8, 1),
    "Full Plate": (4, 12, 2),
    "Ballistic Vest": (8, 2, 0),
    "Steel Breastplate": (5, 6, 1),
}
SHIELDS = {
    "Wood Buckler": (0, 2, 0),
    "Steel Buckler": (1, 3, 0),
    "Wood Shield": (0, 5, 0),
    "Infantry Shield": (2, 7, 0),
    "Kite Shield": (3, 9, 1),
    "Knight Shield": (4, 10, 2),
}
A, B, C, D = [2, 4, 6, 10], [3, 6, 9, 14], [4, 8, 12, 18], [6, 10, 16, 24]
SPELLS = {
    # school, counts, EP by tier
    "Force": ("aetheric-manipulation", 2, A),
    "Amplify": ("aetheric-manipulation", 2, A),
    "Elemental": ("aetheric-manipulation", 4, B),
    "Barrier": ("aetheric-manipulation", 4, B),
    "Kinesis": ("aetheric-manipulation", 4, B),
    "Arc": ("aetheric-manipulation", 4, B),
    "Sense Life": ("vivimancy", 2, A),
    "Detect": ("divination", 2, A),
    "Fortify": ("vivimancy", 4, B),
    "Mend": ("vivimancy", 5, C),
    "Wither": ("vivimancy", 5, C),
    "Shield": ("warding", 3, B),
    "Unbind": ("warding", 3, B),
    "Enlarge": ("transmutation", 6, C),
    "Reduce": ("transmutation", 6, C),
    "Channel": ("ley-weaving", 6, C),
    "Surge": ("ley-weaving", 6, C),
    "Sever": ("ley-weaving", 8, D),
}


def physical(penalty):
    return {Stat.BR: penalty, Stat.PC: penalty}


def listed(table):
    return [(name, value) for value, names in table.items() for name in names]


def figure_of(working, name):
    """From the working itself, or from the charm that it leaves."""
    return getattr(working if name in SpellEffect.__struct_fields__ else working.charm or Charm(), name)


def test_each_talents_xp_and_prerequisites_as_printed():
    """SRD §9."""
    printed = {
        name: (xp, set(needs.split(", ")))
        for xp, tier in ((20, TIER_1), (40, TIER_2))
        for name, needs in tier.items()
    } | {name: (xp, set()) for name, xp in listed(NEGATIVE_TALENTS)}
    ours = {
        name: (each.xp, set(prerequisites(each))) for name, each in BOOK.talents.items() if not each.trait
    }
    assert ours == printed


def test_each_traits_xp_as_printed():
    """SRD §9. A Chronic Injury has a row for each location."""
    ours = {(name.partition(":")[0], each.xp) for name, each in BOOK.talents.items() if each.trait}
    assert ours == set(listed(TRAITS))
    assert not any(prerequisites(each) for each in BOOK.talents.values() if each.trait)


def test_each_platforms_ranges_as_printed():
    """SRD §14."""
    ours = {name: [*each.ranges.values(), each.dr, each.redundancy] for name, each in BOOK.platforms.items()}
    assert ours == PLATFORMS


def test_each_chimeras_ranges_as_printed():
    """SRD §19."""
    order = [Attribute(name) for name in ("STR", "AGI", "FOR", "INT", "AWR")]
    ours = {name: [*map(each.attributes.get, order), each.natural_dr] for name, each in BOOK.forms.items()}
    assert ours == FORMS


@pytest.mark.parametrize(
    ("form", "name", "base", "die"),
    [
        ("Stalker", "Lunge Strike", 4 + 8, 8),
        ("Warden", "Territorial Strike", 5 + 12, 10),
        ("Harvester", "Processing Lash", 3 + 10, 6),
        ("Pack Hunter", "Bite", 6, 4),
        ("Burrower", "Bite", 12, 4),
        ("Corroder", "Bite", 8, 4),
    ],
)
def test_each_chimeras_strike_as_printed(form, name, base, die):
    """SRD §19, with the STR of a common animal. The Bite is a ruling."""
    who = person(form=form)
    blow = attack.declare(BOOK, who, person(), who.loadout.in_hand.weapon, Situation(1))
    assert (blow.weapon.name, blow.damage.base, blow.damage.die) == (name, base, die)


def test_the_chimeras_other_attacks_as_printed():
    """SRD §19."""
    victim, cards = person(AGI=4, FOR=5), BOOK.core.cards
    checks = (form_abilities.surge_check, form_abilities.ground_pull_check, form_abilities.territorial_check)
    assert [(each.bonus, each.tn) for each in (check(BOOK, victim) for check in checks)] == [
        (4, 14),
        (5, 12),
        (5, 13),
    ]
    assert form_abilities.surge_hit(BOOK, ScriptedDice([2, 7]), person(form="Burrower"), victim).net == 12 + 7
    assert (cards.surge.radius, cards.surge.die, cards.ground_pull_ap) == (3, 10, 1)
    assert (cards.spray.radius, cards.spray_range, cards.acid_damage) == (3, "short", 1)
    assert BOOK.contaminants["Corroder Acid"].tn == 13
    assert (cards.hold_position_tn, cards.hold_position_bonus) == (2, 1)


def test_the_behemoths_attacks_as_printed():
    """SRD §19."""
    card, weapons = BOOK.machinery.behemoth, map(BOOK.weapons.get, BOOK.forms["Behemoth"].weapons)
    assert {each.name: (each.base, each.die) for each in weapons} == {
        "Structural Impact": (20, 12),
        "Cascade Swipe": (20, 12),
    }
    assert (card.pressure_metres, card.pressure_tn, card.swipe_metres, card.dodge_tn) == (20, 14, 15, 14)


@pytest.mark.parametrize(("name", "tier"), listed(GEAR_TIERS))
def test_each_tier_of_gear_as_printed(name, tier):
    """SRD §7, §10-13 and §27."""
    assert BOOK.gear[name].tier == tier


def test_the_other_guns_and_armour_cost_what_was_ruled():
    ruled = dict(listed(RULED_PRICES))
    assert {name: price(BOOK, sheet(name)).gear for name in ruled} == ruled


def test_each_aetherfall_weapon_as_printed():
    def row(it):
        damage = it.damage + "+BR" * it.brawn
        return it.skill, it.speed, damage, it.shots, it.reload, it.reliability, it.rating, set(it.tags)

    printed = {name: (*figures, set(tags.split())) for name, (*figures, tags) in ARMS.items()}
    assert {name: row(each) for name, each in AETHER.weapons.items()} == printed


def test_ballistic_soak_meets_every_gun_but_the_flechette_and_only_rifles_reach_distant():
    guns = {name for name, (skill, *_) in ARMS.items() if skill == "firearms"} - {"Pneumatic Flechette"}
    assert {name for name, each in AETHER.weapons.items() if each.soak is Soak.BALLISTIC} == guns
    reaches = {name: each.reach for name, each in AETHER.weapons.items() if not each.melee}
    assert reaches == dict.fromkeys(reaches, Band.FAR) | dict.fromkeys(("Rifle", "Carbine"), Band.DISTANT)


@pytest.mark.parametrize(("shield", "printed"), [(False, ARMOUR), (True, SHIELDS)])
def test_each_aetherfall_armour_and_shield_as_printed(shield, printed):
    pieces = [each for each in AETHER.armour.values() if each.shield is shield]
    assert {each.name: (each.ballistic, each.martial, each.hinder) for each in pieces} == printed


@pytest.mark.parametrize("name", AETHER.spells)
def test_each_spells_school_time_and_ep_as_printed(name):
    spell = AETHER.spells[name]
    costs = [casting.release(AETHER, spell, False, tier).ep for tier in Tier]
    assert (spell.school, spell.counts, costs) == SPELLS[name]


def test_two_spells_need_close_and_martial_soak_meets_three():
    spells = AETHER.spells.values()
    reaches = {each.name: each.reach for each in spells if each.reach is not Band.NEAR}
    assert reaches == dict.fromkeys(("Mend", "Fortify"), Band.CLOSE)
    soaks = {each.name: each.soak for each in spells if each.soak}
    assert soaks == dict.fromkeys(("Force", "Elemental", "Kinesis"), Soak.MARTIAL)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Force", {"damage": ["1d4", "2d6", "3d8", "4d10"], "radius": [0, 0, 2, 0]}),
        ("Force", {"pushes": [1, 0, 0, 0], "may_floor": [False, True, False, False]}),
        ("Elemental", {"damage": ["1d6", "2d8", "3d10", "4d12"], "radius": [0, 0, 4, 4]}),
        ("Amplify", {"amplifies": ["1d4", "2d6", "3d6", "4d8"]}),
        ("Barrier", {"absorbs": [8, 20, 40, 80], "missiles_only": [True, False, False, False]}),
        ("Kinesis", {"damage": [None, None, "2d6", "3d8"], "radius": [0, 0, 0, 4]}),
        ("Kinesis", {"disarms": [False, True, False, False], "resisted": [False, True, False, False]}),
        ("Arc", {"damage": [None, "2d6", "2d8", "3d10"], "others": [0, 0, 2, 0]}),
        ("Arc", {"line": [False, False, False, True]}),
        ("Mend", {"heals": ["1d4", "2d6", "3d8", "4d10"]}),
        ("Wither", {"damage": ["1d4", "2d6", "3d8", "4d10"], "resisted": [True] * 4}),
        ("Wither", {"rolls": [{Stat.BR: -10}, physical(-10), physical(-25), physical(-50)]}),
        ("Fortify", {"soak": [0, 2, 4, 6], "numbs": [3, 1, 2, 3], "rounds": ["1d4", None, None, None]}),
        ("Shield", {"absorbs": [4, 8, 15, 25], "others": [0, 0, 1, 3]}),
        ("Shield", {"one_hit": [True, False, False, False]}),
        ("Unbind", {"dispels": [1, 2, 3, 4]}),
        ("Enlarge", {"stats": [{}, *({Stat.BR: size, Stat.PC: -size} for size in (1, 2, 3))]}),
        ("Reduce", {"stats": [{}, *({Stat.BR: -size, Stat.PC: size} for size in (1, 2, 3))]}),
        ("Surge", {"casting": [5, 15, 25, 50], "reliability": [-5, -15, 0, 0]}),
        ("Surge", {"kills_guns": [False, False, True, False], "kills_tech": [False, False, False, True]}),
        ("Channel", {"restores": ["1d4", "2d6", "3d8", "4d10"]}),
        ("Sever", {"jolts": [-20, 0, 0, 0], "casting": [-10, 0, 0, 0]}),
        ("Sever", {"silences": [False, True, True, True], "lasting": [False, False, True, True]}),
        ("Sever", {"rounds": ["1d4", "1d4", None, None], "times": [1, 10, 1, 1]}),
    ],
)
def test_each_spells_tiers_as_printed(name, printed):
    assert {key: [figure_of(tier, key) for tier in AETHER.spells[name].tiers] for key in printed} == printed


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("Force", {"damage": ["1d6"]}),
        ("Elemental", {"damage": ["1d6", "1d6", None], "delays": [0, 2, 0], "rolls": [{}, {}, {"PC": -10}]}),
        ("Amplify", {"damage": ["1d6"]}),
        ("Barrier", {"holds": [True], "shelters": [True], "rounds": ["1d4"]}),
        ("Kinesis", {"floors": [True], "disarms": [True]}),
        ("Arc", {"damage": ["1d8"]}),
        ("Mend", {"damage": ["1d6"], "on_subject": [True]}),
        ("Wither", {"damage": ["1d6"], "rolls": [physical(-10)]}),
        ("Fortify", {"holds": [True], "rounds": ["1d4"], "on_subject": [True]}),
        ("Shield", {"exposes": ["1d4"]}),
        ("Unbind", {"unravels": [True]}),
        ("Enlarge", {"rolls": [physical(-10)]}),
        ("Reduce", {"rolls": [physical(-10)]}),
        ("Surge", {"damage": ["1d6"], "tires": ["1d6"]}),
        ("Channel", {"tires": ["1d6"]}),
        ("Sever", {"damage": ["1d4"], "silences": [True], "lasting": [True]}),
    ],
)
def test_each_spells_mishap_as_printed(name, printed):
    mishaps = AETHER.spells[name].mishaps
    wanted = {"on_subject": [False] * len(mishaps)} | printed
    assert {key: [figure_of(each, key) for each in mishaps] for key in wanted} == wanted
