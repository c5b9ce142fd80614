"""Weapons, Target Numbers, fire modes and magazines (SRD §11, §20-23)."""

from collections import Counter

import pytest
from msgspec.structs import replace

from rules.aegis.actions import initiative_and_ap, weapon_handling
from rules.aegis.combat import attack, attack_costs
from rules.aegis.combat.attack_roll_and_hit_location import resolve
from rules.aegis.combat.odds import odds
from rules.aegis.combat.to_hit_modifiers import Situation
from rules.aegis.movement import movement
from rules.aegis.terms import ARMS, BIPED, Cover, Location
from rules.dice import ScriptedDice
from rules.terms import FireMode, Pace
from tests.support.units import BOOK, book_with, depleted, person, refused

SINGLE, BURST, FULL_AUTO = FireMode
GUNS = {
    # base, die, Close/Short/Medium/Long, EquipMod, magazine, kg, specialty, AP, automatic
    "Pistol": (3, 6, [0, 0, 2, 6], 1, 15, 1, "Pistols", 2, False),
    "Heavy Pistol": (4, 6, [0, 0, 2, 4], 1, 8, 1.5, "Pistols", 2, False),
    "SMG": (3, 6, [0, 0, 2, 6], 1, 32, 3, "Pistols", 2, True),
    "Shotgun": (5, 10, [0, 2, 6], 1, 6, 3.5, "Shotguns", 2, False),
    "Assault Rifle": (4, 8, [1, 0, 0, 3], 2, 30, 4, "Rifles", 2, True),
    "Battle Rifle": (5, 8, [2, 0, 0, 2], 2, 20, 5, "Rifles", 2, False),
    "Marksman Rifle": (5, 10, [4, 2, 0, 0], 3, 10, 6, "Rifles", 2, False),
    "LMG": (6, 10, [1, 0, 0, 2], 2, 100, 11, "Heavy Weapons", 3, True),
    "Anti-Material": (8, 12, [6, 4, 2, 0], 3, 5, 14, "Heavy Weapons", 3, False),
}
MELEE = {
    # base, die, EquipMod, DR ignored, AP
    "Unarmed": (0, 4, 0, 0, 2),
    "Knife": (1, 4, 1, 0, 2),
    "Combat Knife": (2, 4, 2, 0, 2),
    "Machete": (3, 6, 1, 0, 2),
    "Sword": (4, 6, 2, 0, 2),
    "Blunt": (2, 6, 0, 0, 2),
    "Sledge": (4, 8, 1, 2, 3),
    "Powered Blade": (5, 8, 3, 3, 2),
}


def trained(weapon, *gear, **details):
    carried = [] if weapon == "Unarmed" else [weapon]
    return person(*carried, *gear, skills={BOOK.weapons[weapon].skill: 1}, **details)


def declare(who, target=None, metres=20, mode=SINGLE, aim=None, book=BOOK, **facts):
    weapon = who.loadout.in_hand.weapon
    return attack.declare(book, who, target or person(), weapon, Situation(metres, **facts), mode, aim)


def tn(*args, **details):
    return declare(*args, **details).check.tn


def fire(who, mode=SINGLE, aimed=False):
    return attack_costs.pay_for_attack(BOOK, who, who.loadout.ready, mode, aimed)


def loaded(who, rounds, **changes):
    return replace(
        who, loadout=who.loadout.with_weapon(0, replace(who.loadout.in_hand, rounds=rounds, **changes))
    )


@pytest.mark.parametrize("name", GUNS)
def test_each_gun_as_printed(name):
    base, die, bands, equip_mod, magazine, kg, specialty, ap, automatic = GUNS[name]
    who = person(name, AGI=4, STR=6, skills={f"Firearms: {specialty}": 2})
    shot, held = declare(who), who.loadout.in_hand
    assert (shot.damage.base, shot.damage.die, shot.check.bonus) == (base, die, 4 + 2 + equip_mod)
    plain = 14 + (name == "Marksman Rifle")
    assert [tn(who, metres=metres) - plain for metres in (5, 30, 70, 200)[: len(bands)]] == bands
    assert (held.rounds, held.weapon.kg) == (magazine, kg)
    assert held.spares == (magazine,) * (1 if name == "LMG" else 3)
    assert 3 - fire(who).turn.ap == ap
    assert set(held.weapon.modes) == (set(FireMode) if automatic else {SINGLE})


@pytest.mark.parametrize("name", MELEE)
def test_each_melee_weapon_as_printed(name):
    base, die, equip_mod, ignored, ap = MELEE[name]
    who = trained(name, STR=5)
    blow = declare(who, metres=1)
    assert (blow.damage.base, blow.damage.die, blow.damage.ignores_dr) == (base + 5, die, ignored)
    assert (blow.check.bonus, blow.check.tn, 3 - fire(who).turn.ap) == (5 + 1 + equip_mod, 14, ap)


@pytest.mark.parametrize(
    ("metres", "added"), [(10, 6), (10.01, 4), (50, 4), (50.01, 2), (150, 2), (150.01, 0)]
)
def test_a_bands_upper_edge_belongs_to_it(metres, added):
    assert tn(trained("Anti-Material"), metres=metres) == 14 + added


def test_a_shotgun_ends_at_80_metres():
    assert tn(trained("Shotgun"), metres=80) == 20
    with refused("range"):
        tn(trained("Shotgun"), metres=80.1)


def test_modifiers_stack_and_each_has_its_label():
    runner = movement.move(BOOK, person("Assault Rifle", AGI=6), Pace.RUN, 20)
    target = movement.move(BOOK, person(), Pace.SPRINT, 20)
    assert dict(
        declare(runner, target, 200, BURST, cover=Cover.PARTIAL, into_melee=True).check.modifiers
    ) == {
        "Base": 14,
        "Untrained": 2,
        "Long range": 3,
        "Partial cover": 2,
        "Into melee": 2,
        "Burst": 2,
        "Ran (2 AP)": 2,
        "Target sprinted": 2,
    }


def test_running_and_sprinting():
    who = trained("Pistol", AGI=8)
    ran = movement.move(BOOK, who, Pace.RUN, 20)
    assert tn(who, ran) == 15
    assert tn(who, movement.move(BOOK, ran, Pace.SPRINT, 20)) == 16
    assert tn(movement.move(BOOK, who, Pace.SPRINT, 20)) == 18
    assert tn(movement.move(BOOK, trained("Pistol", talents=["Sure Footed"]), Pace.RUN, 20)) == 14


@pytest.mark.parametrize(
    ("cover", "taking", "prone", "metres", "added"),
    [
        (Cover.PARTIAL, False, False, 20, 2),
        (Cover.FULL, False, False, 20, 4),
        (Cover.PARTIAL, True, False, 20, 4),
        (Cover.NONE, True, False, 20, 0),
        (Cover.NONE, False, True, 10, 0),
        (Cover.NONE, False, True, 10.1, 2),
        (Cover.PARTIAL, False, True, 20, 2),
        (Cover.FULL, False, True, 20, 4),
    ],
)
def test_cover_and_a_prone_target(cover, taking, prone, metres, added):
    target = person().with_turn(taking_cover=taking).with_stance(prone=prone)
    assert tn(trained("Pistol"), target, metres, cover=cover) == 14 + added


def test_melee_ignores_cover_and_is_harder_lying_down():
    assert tn(trained("Knife"), metres=1, cover=Cover.FULL) == 14
    assert tn(trained("Knife").with_stance(prone=True), metres=1) == 16


@pytest.mark.parametrize(
    ("name", "added"), [("Unarmed", 1), ("Knife", 1), ("Combat Knife", 1), ("Machete", 0)]
)
def test_a_swords_reach(name, added):
    assert tn(trained(name), person("Sword"), 1) == 14 + added


@pytest.mark.parametrize(
    ("mode", "ap", "added", "rounds"), [(SINGLE, 2, 0, 1), (BURST, 2, 2, 3), (FULL_AUTO, 3, 4, 8)]
)
def test_fire_modes(mode, ap, added, rounds):
    who = trained("SMG")
    after = fire(who, mode)
    assert (3 - after.turn.ap, tn(who, mode=mode) - 14, 32 - after.loadout.in_hand.rounds) == (
        ap,
        added,
        rounds,
    )
    assert fire(trained("LMG"), mode).turn.ap == 0


@pytest.mark.parametrize(("mode", "faces", "bullets"), [(BURST, [3], 3), (FULL_AUTO, [4, 2], 6)])
def test_each_bullet_is_rolled_apart_at_one_location(mode, faces, bullets):
    dice = ScriptedDice([10, 9, *faces, *range(1, 7)])
    hit = resolve(BOOK, dice, declare(trained("SMG"), mode=mode), person().body)[2]
    assert (hit.location, [wound.net for wound in hit.wounds]) == (
        Location.RIGHT_LEG,
        [4, 5, 6, 7, 8, 9][:bullets],
    )


@pytest.mark.parametrize(
    ("who", "mode", "aimed", "reason"),
    [
        (trained("Pistol"), BURST, False, "No burst mode"),
        (trained("LMG"), SINGLE, True, "Can't be aimed"),
        (trained("Knife"), SINGLE, True, "Can't be aimed"),
        (trained("SMG"), BURST, True, "single round"),
        (trained("SMG", talents=["Reckless"]), SINGLE, True, "Reckless"),
        (trained("SMG").with_turn(run_ap=1), SINGLE, True, "Steady only"),
        (trained("Anti-Material").with_turn(run_ap=1), SINGLE, False, "Steady only"),
        (loaded(trained("SMG"), 7), FULL_AUTO, False, "Needs 8 rounds"),
        (loaded(trained("SMG"), 0), SINGLE, False, "Needs reloading"),
        (depleted(trained("LMG"), Location.LEFT_ARM), SINGLE, False, "Needs both arms"),
        (depleted(trained("Pistol"), *ARMS), SINGLE, False, "Both arms are out"),
    ],
)
def test_attacks_that_are_refused(who, mode, aimed, reason):
    with refused(reason):
        fire(who, mode, aimed)


def test_one_arm_out_hinders_only_two_handed_weapons():
    assert tn(depleted(trained("Assault Rifle"), Location.RIGHT_ARM)) == 16
    assert tn(depleted(trained("Pistol"), Location.RIGHT_ARM)) == 14


@pytest.mark.parametrize(("talents", "ap"), [([], 3), (["Called Shot"], 2)])
def test_an_aimed_shot_rules_out_running_afterwards(talents, ap):
    after = fire(trained("Pistol", AGI=6, talents=talents), aimed=True)
    assert 4 - after.turn.ap == ap
    with refused("Must stay Steady"):
        movement.move(BOOK, after, Pace.RUN, 1)


@pytest.mark.parametrize("extra", [0, 2, 4])
def test_the_aimed_head_option(extra):
    book, who = book_with(f"aimed-head={extra}"), trained("Pistol")
    assert (tn(who, aim=Location.HEAD, book=book), tn(who, aim=Location.TORSO, book=book)) == (14 + extra, 14)


def struck(faces, who=None, target=None, **details):
    shot = declare(who or trained("Pistol"), **details)
    return resolve(BOOK, ScriptedDice([*faces, 1]), shot, (target or person()).body)[2]


def test_the_lower_die_is_the_location():
    names = ["head", *["torso"] * 4, "left-arm", "right-arm", "left-leg", "right-leg", "head"]
    assert [struck((10, face)).location for face in range(1, 11)] == names
    assert struck((3, 9)).location is Location.TORSO


def test_a_ten_is_the_attackers_choice_and_aiming_overrides_the_die():
    assert (
        struck((10, 10), trained("Pistol").with_stance(choice=Location.LEFT_ARM)).location
        is Location.LEFT_ARM
    )
    assert struck((10, 1), aim=Location.LEFT_LEG).location is Location.LEFT_LEG


def test_a_hit_on_a_limb_that_is_gone_strikes_the_torso():
    assert struck((10, 6), target=depleted(person(), Location.LEFT_ARM)).location is Location.LEFT_ARM
    assert struck((10, 6), target=depleted(person(), Location.LEFT_ARM, gone=True)).location is Location.TORSO


def test_a_double_ten_deals_the_highest_face():
    assert struck((10, 10)).net == 3 + 6


def test_a_location_die_of_its_own_gives_the_printed_split():
    book = book_with("hit-location=own-die")
    shown = odds(book, declare(trained("Pistol"), book=book), person())
    split = Counter({location: round(100 * chance / shown.hit) for location, chance in shown.locations})
    assert [split[location] for location in BIPED] == [20, 40, 10, 10, 10, 10]


def test_a_reload_takes_the_fullest_spare_and_pockets_what_is_left():
    after = weapon_handling.reload(BOOK, loaded(trained("Pistol"), 4, spares=(9, 15)))
    assert (after.turn.ap, after.loadout.in_hand.rounds, after.loadout.in_hand.spares) == (1, 15, (9, 4))
    after = weapon_handling.reload(BOOK, loaded(trained("LMG"), 0))
    assert (after.turn.ap, after.loadout.in_hand.spares) == (0, ())
    with refused("No fuller spare"):
        weapon_handling.reload(BOOK, loaded(trained("Pistol"), 0, spares=()))
    with refused("Magazine full"):
        weapon_handling.reload(BOOK, trained("Pistol"))


def test_combat_reload_works_once_and_not_on_heavy_weapons():
    first = weapon_handling.reload(BOOK, loaded(trained("Pistol", talents=["Combat Reload"]), 0))
    second = weapon_handling.reload(BOOK, loaded(initiative_and_ap.start_turn(BOOK, first), 0))
    heavy = weapon_handling.reload(BOOK, loaded(trained("LMG", talents=["Combat Reload"]), 0))
    assert [each.turn.ap for each in (first, second, heavy)] == [2, 1, 0]


def test_a_weapon_must_be_drawn_but_fists_need_not():
    who = trained("SMG", "Pistol")
    with refused("not in hand"):
        attack_costs.pay_for_attack(BOOK, who, 1, SINGLE, False)
    assert attack_costs.pay_for_attack(BOOK, who, 2, SINGLE, False).turn.ap == 1
    drawn = weapon_handling.draw(BOOK, who, 1)
    assert (drawn.turn.ap, drawn.loadout.in_hand.weapon.name) == (2, "Pistol")


def test_quick_draw_is_free_once_a_turn():
    once = weapon_handling.draw(BOOK, trained("SMG", "Pistol", talents=["Quick Draw"]), 1)
    assert (once.turn.ap, weapon_handling.draw(BOOK, once, 0).turn.ap) == (3, 2)
    assert weapon_handling.draw(BOOK, initiative_and_ap.start_turn(BOOK, once), 0).turn.ap == 3
