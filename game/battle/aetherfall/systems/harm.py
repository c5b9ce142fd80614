"""Writing wounds and other changes onto a unit, and what follows from them."""

from msgspec.structs import replace

from game.battle.aetherfall.table import AetherTable
from game.battle.commands import Cast
from game.battle.components import Token
from game.battle.events import Afflicted, Backlashed, Concentrated, Harmed, Restored, Tested
from rules.aetherfall import casting, damage, rolls, tracks
from rules.aetherfall.conditions import conditions
from rules.aetherfall.damage import Blow, Harm
from rules.aetherfall.figure import Bearing, Figure
from rules.aetherfall.pools import Pool, Thrown
from rules.aetherfall.rolls import Percentile, Roll
from rules.terms import Modifier


def report(
    table: AetherTable,
    id: int,
    check: Percentile,
    roll: Roll,
    verdict: str,
    good: bool,
    chance: float | None = None,
) -> None:
    table.emit(Tested(id, check, roll, check.chance if chance is None else chance, verdict, good), id)


def report_chance(table: AetherTable, id: int, purpose: str, roll: Roll, verdicts: tuple[str, str]) -> None:
    """For the plain chance of something bad. The second verdict is that it happens."""
    check = Percentile.of(purpose, Modifier(purpose, roll.target))
    report(table, id, check, roll, verdicts[roll.success], not roll.success, rolls.share(roll.target))


def become(table: AetherTable, id: int, state: Figure) -> None:
    """Stores a unit's new state, and reports each condition that it brings."""
    unit = table.unit(id)
    before = conditions(table.book, unit.state)
    table.store(id, state)
    if unit.token and unit.token.command and (state.held or not state.up):
        table.remove(id, Token)
    for condition in conditions(table.book, state):
        if condition not in before:
            table.emit(Afflicted(id, condition, state.up), id)
    for bearer in table.units() if state.up and not unit.able else ():
        if bearer.dragging == id:
            table.let_go(bearer.id)


def restore(table: AetherTable, id: int, state: Figure, cause: str) -> None:
    """For a change to either track that is no wound."""
    unit = table.unit(id)
    hp, ep = tracks.hp(state) - tracks.hp(unit.state), tracks.ep(state) - tracks.ep(unit.state)
    table.emit(Restored(id, cause, hp, ep, replace(unit, state=state).health, state.up), id)
    become(table, id, state)


def record(table: AetherTable, id: int, by: int | None, state: Figure, harm: Harm) -> None:
    """A wound that has been worked out already."""
    event = Harmed(id, by, harm, tracks.hp(state), replace(table.unit(id), state=state).health)
    table.emit(event, id, by or id)
    unaware = [side for side in table.sides if table.knows(side, id) and not table.knows(side, by or id)]
    table.retell(replace(event, by=None), unaware)
    if harm.wear:
        report_chance(table, id, "Armour wear", harm.wear, ("Holds", "Wears"))
    become(table, id, state)
    if harm.net:
        disturb(table, id)


def strike(table: AetherTable, id: int, by: int, blow: Blow, thrown: Thrown | None = None) -> None:
    """With `thrown`, the blow's own dice have been rolled, as one roll serves for a whole area."""
    state = table.unit(id).state
    more = damage.dice_against(state, replace(blow, pool=Pool()) if thrown else blow).roll(
        table.dice(by), "Damage"
    )
    whole = Thrown(thrown.faces + more.faces, thrown.total + more.total) if thrown else more
    record(table, id, by, *damage.suffer(table.book, table.dice(id), state, blow, whole))


def delay(table: AetherTable, id: int, counts: int) -> None:
    """The action that is under way, or else the next."""
    unit = table.unit(id)
    if unit.token and unit.token.command:
        table.change(id, Token, lands=unit.token.lands + counts)
    elif unit.acts:
        table.change(id, Bearing, delay=unit.state.bearing.delay + counts)


def disturb(table: AetherTable, id: int, *modifiers: Modifier) -> None:
    """Tests the concentration of one who is casting."""
    unit = table.unit(id)
    if spell := unit.casting:
        check = casting.concentration(table.book, unit.state, *modifiers)
        roll = rolls.roll(table.book, table.dice(id), check)
        table.emit(
            Concentrated(id, check, roll, check.chance, "Holds" if roll.success else "Broken", roll.success),
            id,
        )
        if not roll.success:
            table.remove(id, Token)
            fizzle(table, id, spell)


def fizzle(table: AetherTable, id: int, command: Cast) -> None:
    price = casting.fizzle(table.book, table.book.spells[command.spell])
    tire(table, id, price.ep, f"{command.spell} fizzles")
    risk_backlash(table, id, price.backlash, wild_effects=False)


def tire(table: AetherTable, id: int, points: int, cause: str) -> None:
    state, overflow = tracks.tire(table.unit(id).state, points)
    restore(table, id, state, cause)
    if overflow:
        strike(table, id, id, Blow("Overexertion", Pool((), overflow), inward=True))


def risk_backlash(table: AetherTable, id: int, percent: int, wild_effects: bool = True) -> None:
    book = table.book
    result = casting.backlash(book, table.dice(id), percent, wild_effects)
    report_chance(table, id, "Backlash", result.check, ("Safe", "Burns"))
    if result.burn is None:
        return
    if result.wildness:
        report_chance(table, id, "Wild effect", result.wildness, ("None", "Wild"))
    table.emit(Backlashed(id, book.core.wild_effects[result.effect - 1].name if result.effect else ""), id)
    strike(table, id, id, Blow("Backlash", Pool.of(book.core.casting.burn), inward=True), result.burn)
    if result.effect:
        become(table, id, casting.with_wild_effect(book, table.unit(id).state, result.effect))
