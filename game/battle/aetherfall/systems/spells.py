"""A spell takes effect, or misfires (QR, Spellcasting Flowchart)."""

from game.battle.aetherfall.plans.plan import CastPlan
from game.battle.aetherfall.plans.spread import subjects
from game.battle.aetherfall.systems import harm
from game.battle.aetherfall.systems.moving import push
from game.battle.aetherfall.table import AetherTable
from game.battle.commands import Cast
from game.battle.components import Token
from game.battle.decisions import Decision, Dilemma, Way
from game.battle.events import SpellCast, SpellLoosed
from game.grid.cells import Cell
from rules.aetherfall import balance, casting, rolls, timing, tracks, workings
from rules.aetherfall.casting import Release
from rules.aetherfall.figure import Enchantment
from rules.aetherfall.pools import Pool
from rules.aetherfall.rolls import Percentile, Roll
from rules.aetherfall.skills import brawn_roll
from rules.aetherfall.tables import Spell, Working
from rules.aetherfall.terms import Tier
from rules.aetherfall.wording import working_words
from rules.terms import Modifier


def cast(table: AetherTable, id: int, plan: CastPlan) -> None:
    book, spell = table.book, plan.spell
    faces, roll = casting.cast(book, table.dice(id), plan.check, plan.wild)
    tier = casting.tier_of(book, roll)
    table.emit(SpellCast(id, spell.name, plan.chance, faces, roll, plan.check, tier), id)
    release = _choose(table, id, plan, tier) if tier else casting.release(book, spell, plan.wild, Tier.WEAK)
    harm.tire(table, id, release.ep, spell.name)
    caster, target = table.unit(id), table.unit(plan.target.id)
    if tier:
        working = workings.at_tier(spell, release.tier)
        table.emit(
            SpellLoosed(
                id, target.id, spell.name, spell.school, release.tier, release.pushed, working.radius
            ),
            id,
            target.id,
        )
        if target.side != caster.side:
            table.store(
                id,
                caster.state.rid_of(
                    *(each for each in caster.state.bearing.enchantments if each.charm.planted)
                ),
            )
        reached = [each.id for each in subjects(book, table.terrain, caster, target, working, table.units())]
        _Work(table, id, spell, working, spell.name, release.tier, roll).on(reached, caster.footprint.cell)
        table.tip(balance.spell_shift(book, release.tier))
    else:
        mishap = workings.mishap(table.dice(id), spell)
        table.announce(id, f"suffers a mishap: {working_words(mishap)}")
        work = _Work(table, id, spell, mishap, f"{spell.name} mishap", Tier.WEAK, roll)
        work.on([target.id if mishap.on_subject else id], target.footprint.cell)
    harm.risk_backlash(table, id, release.backlash)


def _choose(table: AetherTable, id: int, plan: CastPlan, rolled: Tier) -> Release:
    releases = {
        each.tier.value: each
        for each in casting.releases(table.book, plan.spell, plan.wild, plan.check.target, rolled)
    }
    if len(releases) == 1:
        return releases[rolled]
    ways = tuple(
        Way(
            choice,
            ("Push to " if each.pushed else "Keep " if each.tier is rolled else "Lower to ")
            + each.tier.label,
            working_words(workings.at_tier(plan.spell, each.tier)),
            f"{each.ep} EP",
            rolls.share(each.backlash),
            _friends_caught(table, id, plan, each.tier),
        )
        for choice, each in releases.items()
    )
    unit, dilemma = table.unit(id), Dilemma(id, Cast(plan.spell.name, plan.target.id), ways, rolled.value)
    whom = "" if plan.target.id == id else f" on {plan.target.name}"
    prompt = f"{unit.name}'s {plan.spell.name}{whom} is {rolled.label}"
    return releases[table.ask(Decision(unit.side, prompt, tuple(releases), dilemma=dilemma)) or rolled]


def _friends_caught(table: AetherTable, id: int, plan: CastPlan, tier: Tier) -> str:
    caster, working = table.unit(id), workings.at_tier(plan.spell, tier)
    reached = subjects(table.book, table.terrain, caster, table.unit(plan.target.id), working, table.units())
    friends = [each.name for each in reached if each.side == caster.side and working.damage]
    return f"Hurts {', '.join(friends)}" if friends else ""


class _Work:
    """One working, whose dice are rolled once for all whom it reaches."""

    def __init__(
        self,
        table: AetherTable,
        caster: int,
        spell: Spell,
        working: Working,
        name: str,
        tier: Tier,
        roll: Roll,
    ) -> None:
        self._table, self._caster, self._working, self._name, self._roll = table, caster, working, name, roll
        self._blow, dice = workings.blow_of(spell, working), table.dice(caster)
        self._damage = self._blow.pool.roll(dice, "Damage")
        self._hp = Pool.of(working.heals).roll(dice, "Healing").total
        self._ep = Pool.of(working.restores or working.tires).roll(dice, "EP").total
        self._enchantment = None
        if working.charm:
            span = workings.span(table.book, dice, working.charm)
            self._enchantment = Enchantment(
                name, tier, working.charm, span and table.timing.count + span, caster
            )

    def on(self, ids: list[int], source: Cell) -> None:
        table = self._table
        if self._working.unravels:
            for unit in table.units():
                self._end(
                    unit.id, [each for each in unit.state.bearing.enchantments if each.caster == self._caster]
                )
        for id in ids:
            check = workings.resistance(table.book, self._working, table.unit(id).state, table.timing.balance)
            if not (check and self._resists(id, check)):
                self._mend(id)
                self._hurt(id, source)
                self._bind(id)

    def _resists(self, id: int, check: Percentile) -> bool:
        table = self._table
        if not table.unit(id).acts:
            return False
        roll = rolls.roll(table.book, table.dice(id), check)
        resists = not rolls.beats(self._roll, roll)
        harm.report(table, id, check, roll, "Resists" if resists else "Beaten", resists)
        return resists

    def _mend(self, id: int) -> None:
        table, working = self._table, self._working
        if working.heals:
            harm.restore(table, id, tracks.heal(table.unit(id).state, self._hp), self._name)
        if working.restores:
            harm.restore(table, id, tracks.refresh(table.unit(id).state, self._ep), self._name)
        elif working.tires:
            harm.tire(table, id, self._ep, self._name)

    def _hurt(self, id: int, source: Cell) -> None:
        table, working = self._table, self._working
        if working.damage:
            harm.strike(table, id, self._caster, self._blow, self._damage)
        if not table.unit(id).acts:
            return
        push(table, id, source, working.pushes)
        shaken = working.may_floor and not table.unit(id).prone
        if working.floors or (shaken and not self._resists(id, brawn_roll(table.book, table.unit(id).state))):
            harm.become(table, id, table.unit(id).state.with_bearing(prone=True))
        unit = table.unit(id)
        if working.disarms and unit.state.harness.ready != unit.state.harness.bare:
            table.store(id, timing.let_fall(unit.state, unit.state.harness.ready, unit.footprint.cell))
            table.announce(id, f"drops the {unit.state.harness.in_hand.name}")
        if working.delays:
            harm.delay(table, id, working.delays)
            table.announce(id, f"is slowed by {working.delays}")
        if working.jolts:
            harm.disturb(table, id, Modifier(self._name, working.jolts))

    def _end(self, id: int, enchantments: list[Enchantment]) -> None:
        for each in enchantments:
            self._table.store(id, self._table.unit(id).state.rid_of(each))
            self._table.announce(id, f"loses {each.name}")

    def _bind(self, id: int) -> None:
        table = self._table
        self._end(id, workings.within_power(table.unit(id).state, self._working.dispels))
        if self._enchantment and not table.unit(id).dead:
            harm.become(table, id, workings.enchant(table.unit(id).state, self._enchantment))
            if self._enchantment.charm.silences and (spell := table.unit(id).casting):
                table.remove(id, Token)
                harm.fizzle(table, id, spell)
