"""Previews against an enumeration of the resolver."""

from collections import Counter

import pytest

from game.aetherfall.commands import Cast, Defend, TakeAim
from game.engine.commands import Attack
from rules.aetherfall import attack, casting
from rules.aetherfall.terms import Guard, Tier
from rules.dice import ScriptedDice
from rules.odds import distribution
from tests.support.aetherfall_battle import AetherfallBattle, profile


def mean(results, index):
    return sum(result[index] * chance for result, chance in results.items())


@pytest.mark.parametrize(
    ("drawing", "attacker", "target", "aimed", "details"),
    [
        ("a.....=m", profile("Holdout Pistol", firearms=1), profile(wounds=25), False, {"baseline": 20}),
        (
            "a......m",
            profile("Revolver", firearms=3),
            profile(armour=("Chainmail",), wounds=20),
            True,
            {"baseline": -3},
        ),
        (
            "a..m",
            profile("Knife", melee=2, wounds=9),
            profile("Knife (Parrying)", melee=1, wounds=26),
            False,
            {},
        ),
        (
            "a.m",
            profile(BR=-2, brawl=3),
            profile(wounds=27),
            False,
            {"options": {"crit-range": "from-target"}},
        ),
    ],
)
def test_an_attack(drawing, attacker, target, aimed, details):
    duel = AetherfallBattle(drawing, a=attacker, m=target, **details)
    duel.run(1, m=Defend(Guard.MELEE))
    plan = duel.turn_of("a").preview((TakeAim if aimed else Attack)(duel.id("m")))

    def resolved(dice):
        theirs = dice if plan.attack.defence else ScriptedDice([100])
        result = attack.resolve(plan.book, dice, theirs, plan.attack, plan.target.state)
        harm = result.harm
        return (
            bool(result.malfunction),
            bool(harm),
            bool(harm and result.to_hit.critical),
            not result.target.up,
            harm.net if harm else 0,
        )

    results = distribution(resolved)
    assert plan.odds == pytest.approx([mean(results, index) for index in range(5)])
    assert 0 < plan.odds.drop < plan.odds.hit


@pytest.mark.parametrize("caster", ["aldric", "sera"])
@pytest.mark.parametrize("baseline", [-35, 0, 20])
def test_a_spell(caster, baseline):
    duel = AetherfallBattle("a....m", a=caster, baseline=baseline)
    plan = duel.turn_of("a").preview(Cast("Force", duel.id("m")))
    tiers = Counter(
        distribution(
            lambda dice: casting.tier_of(plan.book, casting.cast(plan.book, dice, plan.check, plan.wild)[1])
        )
    )

    def burns(tier):
        risk = casting.release(plan.book, plan.spell, plan.wild, tier or Tier.WEAK).backlash
        return distribution(lambda dice: casting.backlash(plan.book, dice, risk, False).check.success)[True]

    assert plan.odds.tiers == pytest.approx({tier: tiers[tier] for tier in Tier})
    assert plan.odds.misfire == pytest.approx(tiers[None])
    assert plan.odds.backlash == pytest.approx(sum(chance * burns(tier) for tier, chance in tiers.items()))
