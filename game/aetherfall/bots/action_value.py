"""This module scores an attack or a spell by what it is worth to a side, in HP."""

from game.aetherfall.plans.affected_units import affected_by_spell
from game.aetherfall.plans.plan_types import AttackPlan, CastPlan
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Targeted
from game.engine.objective_progress import counts_for
from game.engine.scenario import Goal
from game.grid.cells import distance
from game.grid.line_of_sight import sees
from rules.aetherfall import attack, balance, casting, damage, spell_effects, wounds_and_exhaustion
from rules.aetherfall.casting import Release
from rules.aetherfall.dice_pools import Pool
from rules.aetherfall.figure import Figure
from rules.aetherfall.malfunction import reliability
from rules.aetherfall.tables import Charm, Spell, SpellEffect
from rules.aetherfall.terms import Band, Life, Stat, Tier
from rules.dice import PERCENTILE

DROP_WORTH, REVIVE_WORTH, STABILISE_WORTH = 10, 18, 4
INTERRUPT_WORTH = 10
MARKED = 3
"""Harm to an enemy that an objective names is worth this many times more."""
FRIENDLY_FIRE = 2
MALFUNCTION, BACKLASH, MISHAP = 2, 3, 3.5
FRESH_EP, LAST_EP = 0.25, 0.9
FUTURE_DAMAGE = 14
"""A fighter has this much damage still to deal, so a percentage to hit is worth that share of it."""
EXPECTED_HITS = 10
TARGET_LEAVING = 0.15
"""An action keeps this share of its worth if its target will have got away first."""
RESISTED = 0.8


def aether_point_worth(view: AetherfallView) -> float:
    """Return what one point more Aetheric on the balance is worth to the view's side."""
    if "aether-point-worth" not in view.notes:
        total = 0.0
        for unit in (each for each in view.units.values() if each.acts):
            gun = reliability(view.book, unit.state, unit.state.loadout.in_hand.weapon, view.balance)
            gain = _can_cast(unit.state) - (gun is not None and gun.target <= PERCENTILE)
            total += gain if unit.side == view.side else -gain
        view.notes["aether-point-worth"] = (
            total * FUTURE_DAMAGE * view.book.core.balance.per_point / PERCENTILE
        )
    return float(view.notes["aether-point-worth"])


def _can_cast(who: Figure) -> bool:
    return bool(who.character.spells) and wounds_and_exhaustion.ep(who) > 0


def harm_worth(view: AetherfallView, victim: AetherfallUnit, mean: float, drop: float) -> float:
    """Return the worth of harming someone: more if they are wounded, as they will stop shooting sooner."""
    if not victim.able:
        return -mean if victim.side == view.side else 0
    worth = mean * (1.4 - 0.4 * victim.health) + DROP_WORTH * drop
    if victim.side == view.side:
        return -FRIENDLY_FIRE * worth
    goals = (row.objective for row in view.objectives if row.side == view.side and row.open)
    marked = any(goal.kind is Goal.ELIMINATE and goal.target and counts_for(goal, victim) for goal in goals)
    return worth * (MARKED if marked else 1)


def _interruption(view: AetherfallView, victim: AetherfallUnit, counts: int) -> float:
    """Return the worth of breaking a caster's concentration with a hit that lands in so many counts."""
    if (
        not (victim.casting and victim.token and view.count + counts < victim.token.lands)
        or victim.side == view.side
    ):
        return 0
    return INTERRUPT_WORTH * (1 - casting.concentration(view.book, victim.state).chance)


def _share_if_target_leaves(view: AetherfallView, target: AetherfallUnit, counts: int, reach: Band) -> float:
    token, ground = target.token, view.book.core.ground
    if not (token and token.path and token.lands <= view.count + counts):
        return 1
    here, there = view.actor.footprint, target.footprint.at(token.path[-1])
    metres = distance(here, there) - ground.step * (reach is Band.CLOSE)
    return (
        TARGET_LEAVING
        if attack.band(view.book, metres).beyond(reach) or not sees(view.terrain, here, there)
        else 1
    )


def attack_worth(view: AetherfallView, plan: AttackPlan) -> float:
    odds, declared = plan.odds, plan.attack
    worth = harm_worth(view, plan.target, odds.damage, odds.drop)
    worth += odds.hit * (_interruption(view, plan.target, plan.counts) + declared.stuns / 2)
    worth += (1 - odds.malfunction) * declared.shift * aether_point_worth(
        view
    ) - MALFUNCTION * odds.malfunction
    return worth * _share_if_target_leaves(
        view, plan.target, plan.counts, attack.reach_of(declared.weapon, plan.thrown)
    )


def casting_worth(view: AetherfallView, caster: AetherfallUnit, plan: CastPlan) -> float:
    """Return a spell's worth. Each tier that it may roll is taken as it is, or lowered if that is better."""
    book, spell, odds = view.book, plan.spell, plan.odds
    ways = {tier: casting.release(book, spell, plan.wild, tier) for tier in Tier}
    worths = {
        tier: release_worth(view, caster, plan.target, spell, way, plan.counts) for tier, way in ways.items()
    }
    total = -odds.misfire * (MISHAP + _price(caster.state, ways[Tier.WEAK]))
    for rolled, chance in odds.tiers.items():
        allowed = casting.release_options(book, spell, plan.wild, plan.check.target, rolled)
        total += chance * max(worths[each.tier] for each in allowed if not each.pushed)
    return (
        total * _share_if_target_leaves(view, plan.target, plan.counts, spell.reach) if total > 0 else total
    )


def release_worth(
    view: AetherfallView,
    caster: AetherfallUnit,
    target: AetherfallUnit,
    spell: Spell,
    release: Release,
    counts: int = 0,
) -> float:
    tier_effect = spell_effects.effect_at_tier(spell, release.tier)
    reached = affected_by_spell(view.book, view.terrain, caster, target, tier_effect, view.units.values())
    effect = sum(_effect_worth(view, spell, tier_effect, each, counts) for each in reached)
    shift = balance.spell_shift(view.book, release.tier) * aether_point_worth(view)
    return (
        effect * (RESISTED if tier_effect.resisted or tier_effect.countered else 1)
        + shift * (effect > 0)
        - _price(caster.state, release)
    )


def _price(who: Figure, release: Release) -> float:
    return (
        _ep_worth(who, release.ep)
        + wounds_and_exhaustion.spend_ep(who, release.ep)[1]
        + BACKLASH * release.backlash / PERCENTILE
    )


def _ep_worth(who: Figure, points: float) -> float:
    """Return the worth of some EP, which rises as the track runs down, since its penalties grow."""
    spent = min(1, (who.vitals.exhaustion + points / 2) / wounds_and_exhaustion.full_ep(who))
    return points * (FRESH_EP + (LAST_EP - FRESH_EP) * spent)


def _effect_worth(
    view: AetherfallView, spell: Spell, tier_effect: SpellEffect, unit: AetherfallUnit, counts: int
) -> float:
    who, worth = unit.state, 0.0
    if tier_effect.damage:
        mean, drop = damage.expected_damage(view.book, who, spell_effects.blow_of(spell, tier_effect))
        worth = harm_worth(view, unit, mean, drop) + _interruption(view, unit, counts) * min(1, mean)
    benefit = 0.0
    if tier_effect.heals:
        healing = Pool.of(tier_effect.heals)
        raised = sum(
            chance for total, chance in healing.chances.items() if wounds_and_exhaustion.hp(who) + total >= 0
        )
        benefit += min(healing.mean, who.vitals.wounds) * (1 if unit.able else 0.3)
        benefit += REVIVE_WORTH * raised * (not unit.able) + STABILISE_WORTH * (who.vitals.life is Life.DYING)
    if unit.acts:
        benefit += _ep_worth(who, min(Pool.of(tier_effect.restores).mean, who.vitals.exhaustion))
        benefit -= (
            tier_effect.delays
            + 2 * tier_effect.may_floor
            + 4 * (tier_effect.disarms and who.loadout.ready != who.loadout.bare)
        )
        if tier_effect.jolts:
            benefit -= _interruption(view, unit, counts)
        benefit -= sum(
            _charm_worth(view, each.charm, unit)
            for each in spell_effects.dispellable(who, tier_effect.dispels)
        )
        if tier_effect.charm and all(name != spell.name for name, _ in who.charms):
            benefit += _charm_worth(view, tier_effect.charm, unit)
    return worth + (benefit if unit.side == view.side else -benefit)


def _charm_worth(view: AetherfallView, charm: Charm, unit: AetherfallUnit) -> float:
    """Return a charm's worth to its bearer. With no enemy in sight it would mostly lapse unused."""
    if not view.enemies:
        return (charm.senses + charm.detects / 2) / 8 * any(each.able for each in view.last_known)
    book, who = view.book, unit.state
    weapon, casts = who.loadout.in_hand.weapon, _can_cast(who)
    stat = book.core.rolls.stats[weapon.skill]
    gun = weapon.reliability is not None
    aim = (charm.rolls.get(stat, 0) + 3 * charm.stats.get(stat, 0)) * (not casts)
    aim += charm.casting * casts + charm.reliability * gun
    aim -= PERCENTILE * (charm.silences * casts + (charm.kills_guns or charm.kills_tech) * gun)
    aim -= (
        min(charm.numbs, wounds_and_exhaustion.tier_of(who.vitals.wounds, who.character.hp))
        * book.core.tracks.penalties[1]
    )
    attackers = sum(
        isinstance(each.token.command, Targeted) and each.token.command.target == unit.id
        for each in view.units.values()
        if each.token and each.side != unit.side
    )
    exposure = min(1, 0.25 + 0.4 * attackers)
    guard = min(charm.absorbs, EXPECTED_HITS) * (0.4 if charm.planted else 1) + 2 * charm.soak
    boost = Pool.of(charm.amplifies).mean * 0.6 * (not casts) + charm.stats.get(Stat.BR, 0) * weapon.brawn
    return FUTURE_DAMAGE * aim / PERCENTILE + guard * exposure + boost
