"""This module writes wounds and other changes onto a unit, and plays what follows from them."""

from msgspec.structs import replace

from game.aetherfall.commands import Cast
from game.aetherfall.components import Token
from game.aetherfall.context import AetherfallContext
from game.aetherfall.events import Backlashed, Concentrated, Harmed, Restored, Tested
from game.aetherfall.mishap_rolls import ARMOUR_WEAR_ROLL, BACKLASH_ROLL, WILD_EFFECT_ROLL
from game.engine.events import Afflicted
from rules.aetherfall import casting, d100, damage, wounds_and_exhaustion
from rules.aetherfall.conditions import conditions
from rules.aetherfall.d100 import PercentileCheck, Roll
from rules.aetherfall.damage import Damage, DamageResult
from rules.aetherfall.dice_pools import Pool, PoolRoll
from rules.aetherfall.figure import Figure, Stance
from rules.terms import Modifier


def report_check(
    context: AetherfallContext,
    id: int,
    check: PercentileCheck,
    roll: Roll,
    verdict: str,
    good: bool,
    chance: float | None = None,
) -> None:
    context.log.emit(Tested(id, check, roll, check.chance if chance is None else chance, verdict, good), id)


def report_chance(
    context: AetherfallContext, id: int, purpose: str, roll: Roll, verdicts: tuple[str, str]
) -> None:
    """Report a roll on the plain chance of something bad. The second verdict is that it happens."""
    check = PercentileCheck.of(purpose, Modifier(purpose, roll.target))
    report_check(
        context, id, check, roll, verdicts[roll.success], not roll.success, d100.flat_chance(roll.target)
    )


def change_state(context: AetherfallContext, id: int, state: Figure) -> None:
    """Store a unit's new state, and report each condition that it brings."""
    unit = context.units[id]
    before = conditions(context.book, unit.state)
    context.units.store(id, state)
    if unit.token and unit.token.command and (state.held or not state.up):
        context.world.remove(id, Token)
    for condition in conditions(context.book, state):
        if condition not in before:
            context.log.emit(Afflicted(id, condition, state.up, dead=context.units[id].dead), id)
    if state.up and not unit.able:
        for bearer in context.units.where(Stance, lambda stance: stance.dragging == id):
            context.units.stop_dragging(bearer.id)


def change_tracks(context: AetherfallContext, id: int, state: Figure, cause: str) -> None:
    """Store and report a change to HP or EP that is no wound."""
    unit = context.units[id]
    hp, ep = (
        wounds_and_exhaustion.hp(state) - wounds_and_exhaustion.hp(unit.state),
        wounds_and_exhaustion.ep(state) - wounds_and_exhaustion.ep(unit.state),
    )
    context.log.emit(Restored(id, cause, hp, ep, replace(unit, state=state).health, state.up), id)
    change_state(context, id, state)


def record_wound(
    context: AetherfallContext, id: int, by: int | None, state: Figure, harm: DamageResult
) -> None:
    """Store and report a wound that has been worked out already."""
    event = Harmed(
        id, by, harm, wounds_and_exhaustion.hp(state), replace(context.units[id], state=state).health
    )
    context.log.emit(event, id, by or id)
    unaware = [
        side
        for side in context.sides
        if context.fog.knows(side, id) and not context.fog.knows(side, by or id)
    ]
    context.log.retell(replace(event, by=None), unaware)
    if harm.wear:
        report_chance(context, id, ARMOUR_WEAR_ROLL, harm.wear, ("Holds", "Wears"))
    change_state(context, id, state)
    if harm.net:
        check_concentration(context, id)


def strike(
    context: AetherfallContext, id: int, by: int, blow: Damage, thrown: PoolRoll | None = None
) -> None:
    """Roll a blow's damage and apply it.

    With `thrown`, the blow's own dice have been rolled, as one roll serves for a whole area.
    """
    state = context.units[id].state
    more = damage.dice_against(state, replace(blow, pool=Pool()) if thrown else blow).roll(
        context.dice.for_unit(by), "Damage"
    )
    whole = PoolRoll(thrown.faces + more.faces, thrown.total + more.total) if thrown else more
    record_wound(
        context, id, by, *damage.apply_damage(context.book, context.dice.for_unit(id), state, blow, whole)
    )


def delay(context: AetherfallContext, id: int, counts: int) -> None:
    """Delay a unit's action that is under way, or else its next."""
    unit = context.units[id]
    if unit.token and unit.token.command:
        context.world.change(id, Token, lands=unit.token.lands + counts)
    elif unit.acts:
        context.world.change(id, Stance, delay=unit.state.stance.delay + counts)


def check_concentration(context: AetherfallContext, id: int, *modifiers: Modifier) -> None:
    """Test the concentration of a unit, if it is casting."""
    unit = context.units[id]
    if spell := unit.casting:
        check = casting.concentration(context.book, unit.state, *modifiers)
        roll = d100.roll(context.book, context.dice.for_unit(id), check)
        context.log.emit(
            Concentrated(id, check, roll, check.chance, "Holds" if roll.success else "Broken", roll.success),
            id,
        )
        if not roll.success:
            context.world.remove(id, Token)
            fizzle(context, id, spell)


def fizzle(context: AetherfallContext, id: int, command: Cast) -> None:
    price = casting.fizzle(context.book, context.book.spells[command.spell])
    tire(context, id, price.ep, f"{command.spell} fizzles")
    risk_backlash(context, id, price.backlash, wild_effects=False)


def tire(context: AetherfallContext, id: int, points: int, cause: str) -> None:
    state, overflow = wounds_and_exhaustion.spend_ep(context.units[id].state, points)
    change_tracks(context, id, state, cause)
    if overflow:
        strike(context, id, id, Damage("Overexertion", Pool((), overflow), inward=True))


def risk_backlash(context: AetherfallContext, id: int, percent: int, wild_effects: bool = True) -> None:
    book = context.book
    result = casting.backlash(book, context.dice.for_unit(id), percent, wild_effects)
    report_chance(context, id, BACKLASH_ROLL, result.check, ("Safe", "Burns"))
    if result.burn is None:
        return
    if result.wildness:
        report_chance(context, id, WILD_EFFECT_ROLL, result.wildness, ("None", "Wild"))
    context.log.emit(
        Backlashed(id, book.core.wild_effects[result.effect - 1].name if result.effect else ""), id
    )
    strike(context, id, id, Damage("Backlash", Pool.of(book.core.casting.burn), inward=True), result.burn)
    if result.effect:
        change_state(context, id, casting.with_wild_effect(book, context.units[id].state, result.effect))
