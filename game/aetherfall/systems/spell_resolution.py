"""This module carries out a spell, or its mishap (QR, Spellcasting Flowchart)."""

from game.aetherfall.commands import Cast
from game.aetherfall.components import Token
from game.aetherfall.context import AetherfallContext
from game.aetherfall.events import SpellCast, SpellLoosed
from game.aetherfall.plans.affected_units import affected_by_spell
from game.aetherfall.plans.plan_types import CastPlan
from game.aetherfall.systems import wound_resolution
from game.aetherfall.systems.balance_shifts import shift_balance
from game.aetherfall.systems.moving_and_halting import push
from game.engine.decisions import Decision, Dilemma, DilemmaChoice
from game.grid.cells import Cell
from rules.aetherfall import balance, casting, d100, spell_effects, timing, wounds_and_exhaustion
from rules.aetherfall.casting import Release
from rules.aetherfall.d100 import PercentileCheck, Roll
from rules.aetherfall.dice_pools import Pool
from rules.aetherfall.figure import Enchantment, Stance
from rules.aetherfall.skills import brawn_roll
from rules.aetherfall.spell_text import describe_effect
from rules.aetherfall.tables import Spell, SpellEffect
from rules.aetherfall.terms import Tier
from rules.terms import Modifier


def cast(context: AetherfallContext, id: int, plan: CastPlan) -> None:
    book, spell = context.book, plan.spell
    faces, roll = casting.cast(book, context.dice.for_unit(id), plan.check, plan.wild)
    tier = casting.tier_of(book, roll)
    context.log.emit(SpellCast(id, spell.name, plan.chance, faces, roll, plan.check, tier), id)
    release = _choose_release(context, id, plan, tier) if tier else casting.misfire(book, spell, plan.wild)
    wound_resolution.tire(context, id, release.ep, spell.name)
    caster, target = context.units[id], context.units[plan.target.id]
    if tier:
        working = spell_effects.effect_at_tier(spell, release.tier)
        context.log.emit(
            SpellLoosed(
                id, target.id, spell.name, spell.school, release.tier, release.pushed, working.radius
            ),
            id,
            target.id,
        )
        if target.side != caster.side:
            context.units.store(
                id,
                caster.state.without_enchantments(
                    *(each for each in caster.state.stance.enchantments if each.charm.planted)
                ),
            )
        reached = [
            each.id
            for each in affected_by_spell(
                book, context.field.terrain, caster, target, working, context.units.on_field()
            )
        ]
        _RolledWorking(context, id, spell, working, spell.name, release.tier, roll).apply_to(
            reached, caster.footprint.cell
        )
        shift_balance(context, balance.spell_shift(book, release.tier))
    else:
        mishap = spell_effects.roll_mishap(context.dice.for_unit(id), spell)
        context.log.announce(id, f"suffers a mishap: {describe_effect(mishap)}")
        work = _RolledWorking(context, id, spell, mishap, spell_effects.mishap_label(spell), Tier.WEAK, roll)
        work.apply_to([target.id if mishap.on_subject else id], target.footprint.cell)
    wound_resolution.risk_backlash(context, id, release.backlash)


def _choose_release(context: AetherfallContext, id: int, plan: CastPlan, rolled: Tier) -> Release:
    releases = {
        each.tier.value: each
        for each in casting.release_options(context.book, plan.spell, plan.wild, plan.check.target, rolled)
    }
    if len(releases) == 1:
        return releases[rolled]
    ways = tuple(
        DilemmaChoice(
            choice,
            ("Push to " if each.pushed else "Keep " if each.tier is rolled else "Lower to ")
            + each.tier.label,
            describe_effect(spell_effects.effect_at_tier(plan.spell, each.tier)),
            f"{each.ep} EP",
            d100.flat_chance(each.backlash),
            _friendly_fire_warning(context, id, plan, each.tier),
        )
        for choice, each in releases.items()
    )
    unit, dilemma = context.units[id], Dilemma(id, Cast(plan.spell.name, plan.target.id), ways, rolled.value)
    whom = "" if plan.target.id == id else f" on {plan.target.name}"
    prompt = f"{unit.name}'s {plan.spell.name}{whom} is {rolled.label}"
    return releases[
        context.decisions.ask(Decision(unit.side, prompt, tuple(releases), dilemma=dilemma)) or rolled
    ]


def _friendly_fire_warning(context: AetherfallContext, id: int, plan: CastPlan, tier: Tier) -> str:
    caster, working = context.units[id], spell_effects.effect_at_tier(plan.spell, tier)
    reached = affected_by_spell(
        context.book,
        context.field.terrain,
        caster,
        context.units[plan.target.id],
        working,
        context.units.on_field(),
    )
    friends = [each.name for each in reached if each.side == caster.side and working.damage]
    return f"Hurts {', '.join(friends)}" if friends else ""


class _RolledWorking:
    """This is one working, whose dice are rolled once for all whom it reaches."""

    def __init__(
        self,
        context: AetherfallContext,
        caster: int,
        spell: Spell,
        working: SpellEffect,
        name: str,
        tier: Tier,
        roll: Roll,
    ) -> None:
        self._context, self._caster, self._working, self._name, self._roll = (
            context,
            caster,
            working,
            name,
            roll,
        )
        self._blow, dice = spell_effects.blow_of(spell, working), context.dice.for_unit(caster)
        self._damage = self._blow.pool.roll(dice, "Damage")
        self._hp = Pool.of(working.heals).roll(dice, "Healing").total
        self._ep = Pool.of(working.restores or working.tires).roll(dice, "EP").total
        self._enchantment = None
        if working.charm:
            span = spell_effects.charm_duration(context.book, dice, working.charm)
            self._enchantment = Enchantment(
                name, tier, working.charm, span and context.field.timing.count + span, caster
            )

    def apply_to(self, ids: list[int], source: Cell) -> None:
        context = self._context
        if self._working.unravels:
            for unit in context.units.where(Stance, lambda stance: stance.enchantments):
                self._end_enchantments(
                    unit.id, [each for each in unit.state.stance.enchantments if each.caster == self._caster]
                )
        for id in ids:
            check = spell_effects.resistance(
                context.book, self._working, context.units[id].state, context.field.timing.balance
            )
            if not (check and self._resists(id, check)):
                self._heal_or_tire(id)
                self._hurt(id, source)
                self._enchant(id)

    def _resists(self, id: int, check: PercentileCheck) -> bool:
        context = self._context
        if not context.units[id].acts:
            return False
        roll = d100.roll(context.book, context.dice.for_unit(id), check)
        resists = not d100.beats(self._roll, roll)
        wound_resolution.report_check(context, id, check, roll, "Resists" if resists else "Beaten", resists)
        return resists

    def _heal_or_tire(self, id: int) -> None:
        context, working = self._context, self._working
        if working.heals:
            wound_resolution.change_tracks(
                context, id, wounds_and_exhaustion.heal(context.units[id].state, self._hp), self._name
            )
        if working.restores:
            wound_resolution.change_tracks(
                context, id, wounds_and_exhaustion.restore_ep(context.units[id].state, self._ep), self._name
            )
        elif working.tires:
            wound_resolution.tire(context, id, self._ep, self._name)

    def _hurt(self, id: int, source: Cell) -> None:
        context, working = self._context, self._working
        if working.damage:
            wound_resolution.strike(context, id, self._caster, self._blow, self._damage)
        if not context.units[id].acts:
            return
        push(context, id, source, working.pushes)
        shaken = working.may_floor and not context.units[id].prone
        if working.floors or (
            shaken and not self._resists(id, brawn_roll(context.book, context.units[id].state))
        ):
            wound_resolution.change_state(context, id, context.units[id].state.with_stance(prone=True))
        unit = context.units[id]
        if working.disarms and unit.state.loadout.ready != unit.state.loadout.bare:
            context.units.store(
                id, timing.drop_weapon(unit.state, unit.state.loadout.ready, unit.footprint.cell)
            )
            context.log.announce(id, f"drops the {unit.state.loadout.in_hand.name}")
        if working.delays:
            wound_resolution.delay(context, id, working.delays)
            context.log.announce(id, f"is slowed by {working.delays}")
        if working.jolts:
            wound_resolution.check_concentration(context, id, Modifier(self._name, working.jolts))

    def _end_enchantments(self, id: int, enchantments: list[Enchantment]) -> None:
        for each in enchantments:
            self._context.units.store(id, self._context.units[id].state.without_enchantments(each))
            self._context.log.announce(id, f"loses {each.name}")

    def _enchant(self, id: int) -> None:
        context = self._context
        self._end_enchantments(id, spell_effects.dispellable(context.units[id].state, self._working.dispels))
        if self._enchantment and not context.units[id].dead:
            wound_resolution.change_state(
                context, id, spell_effects.enchant(context.units[id].state, self._enchantment)
            )
            if self._enchantment.charm.silences and (spell := context.units[id].casting):
                context.world.remove(id, Token)
                wound_resolution.fizzle(context, id, spell)
