"""The previewed odds, against worked cases and against the resolver itself."""

import tomllib
from collections import Counter
from pathlib import Path

import pytest
from msgspec.structs import replace

from rules.aegis.combat.attack import declare
from rules.aegis.combat.attack_roll_and_hit_location import hit, resolve
from rules.aegis.combat.odds import odds
from rules.aegis.combat.to_hit_modifiers import Situation
from rules.aegis.health import injury
from rules.aegis.terms import Cover, Location
from rules.odds import distribution
from rules.terms import FireMode
from tests.support.units import BOOK, book_with, depleted, person

CASES = tomllib.loads(Path(__file__).with_name("attack_cases.toml").read_text())["case"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: f"{case['weapon']}-{case['mode']}-{case['range']}")
def test_worked_case(case):
    book = book_with(*case["options"])
    weapon = book.weapons[case["weapon"]]
    shooter = person(weapon.name, book=book, AGI=case["AGI"], skills={weapon.skill: case["rank"]})
    target = person(*case["armour"], book=book, FOR=case["target_FOR"])
    situation = Situation(case["range"], Cover(case["cover"]))
    aim = Location(case["aim"]) if "aim" in case else None
    attack = declare(book, shooter, target, weapon, situation, FireMode(case["mode"]), aim)
    shown = odds(book, attack, target)
    figures = {"hit": shown.hit, "drop": shown.drop, "damage": shown.damage}
    assert {"tn": attack.check.tn, "bonus": attack.check.bonus, **figures} == pytest.approx(
        case["expect"], abs=1e-6
    )


def smg(book, target, mode, aim=None):
    return declare(book, person("SMG", book=book), target, book.weapons["SMG"], Situation(20), mode, aim)


@pytest.mark.parametrize(
    ("mode", "option"),
    [
        (FireMode.SINGLE, "spill=on"),
        (FireMode.SINGLE, "hit-location=own-die"),
        (FireMode.SINGLE, "critical=both-pools"),
        (FireMode.BURST, "spill=on"),
        (FireMode.BURST, "spill=off"),
    ],
)
def test_every_fall_of_the_dice_adds_up_to_the_preview(mode, option):
    book = book_with(option)
    target = depleted(person("Tactical Vest", book=book, FOR=1), Location.LEFT_ARM, gone=True)
    attack = smg(book, target, mode)

    def result(dice):
        landed = resolve(book, dice, attack, target.body)[2]
        return landed and (landed.location, landed.net, not injury.apply_hit(book, target, landed).conscious)

    hits = {each: chance for each, chance in distribution(result).items() if each}
    locations = Counter()
    for (location, _, _), chance in hits.items():
        locations[location] += chance
    shown = odds(book, attack, target)
    assert shown.hit == pytest.approx(sum(hits.values()))
    assert shown.damage == pytest.approx(sum(net * chance for (_, net, _), chance in hits.items()))
    assert shown.drop == pytest.approx(sum(down * chance for (_, _, down), chance in hits.items()))
    assert dict(shown.locations) == pytest.approx(dict(locations))


def test_full_auto_a_bullet_at_a_time_adds_up_to_the_preview():
    target = person("Reinforced Vest", FOR=5)
    attack = smg(BOOK, target, FireMode.FULL_AUTO)
    bullet = replace(attack.damage, bullets=(0, 0))
    counts = Counter(a + b for a in range(1, 5) for b in range(1, 5))
    # +4 against TN 20 needs 16 on the dice. The lower die is then 6 or more, and double 10 picks the head.
    landings = Counter(
        list(Location)[min(a, b) - 4] if min(a, b) < 10 else Location.HEAD
        for a in range(1, 11)
        for b in range(1, 11)
        if a + b >= 16
    )
    landings = {(location, location is Location.HEAD): ways / 100 for location, ways in landings.items()}
    assert_volleys(attack, bullet, target, counts, landings)
    # With no TN all but double 1 hit, and with the torso called only double 10 differs.
    sure = replace(attack, check=replace(attack.check, modifiers=()), aim=Location.TORSO)
    assert_volleys(
        sure, bullet, target, counts, {(Location.TORSO, False): 0.98, (Location.TORSO, True): 0.01}
    )


def assert_volleys(attack, bullet, target, counts, landings):
    drop = damage = 0
    for (location, critical), landing in landings.items():
        victims, net = {target: 1.0}, 0
        for count in range(1, 9):
            after = Counter()
            for victim, chance in victims.items():
                for each, share in one_bullet(bullet, victim, location, critical).items():
                    after[replace(victim, body=victim.body.with_part(location, each.wounds[0].part))] += (
                        chance * share
                    )
                    net += chance * share * each.net
            victims = after
            vital = location in (Location.HEAD, Location.TORSO)
            down = sum(
                chance for victim, chance in victims.items() if vital and not victim.body[location].second
            )
            drop += landing * counts[count] / 16 * down
            damage += landing * counts[count] / 16 * net
    shown = odds(BOOK, attack, target)
    assert (shown.drop, shown.damage) == pytest.approx((drop, damage))


def one_bullet(bullet, victim, location, critical):
    """Struck as a torso, so that a limb lost in the middle of a volley still takes the rest of it."""
    body = victim.body.with_part(Location.TORSO, victim.body[location])
    return distribution(lambda dice: hit(BOOK, dice, bullet, body, Location.TORSO, critical))


def test_a_distribution_follows_dice_that_depend_on_earlier_ones():
    def rule(dice):
        first = dice.roll(3, "")
        return first if first == 2 else (first, dice.roll(first + 1, "") > 1)

    expected = {(1, False): 1 / 6, (1, True): 1 / 6, 2: 1 / 3, (3, False): 1 / 12, (3, True): 1 / 4}
    assert distribution(rule) == pytest.approx(expected)
    assert distribution(lambda dice: "no dice") == {"no dice": 1}
