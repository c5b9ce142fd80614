"""What the passing counts bring unbidden: drift, lapsing charms, death saves and a device's pulse."""

from game.battle.aetherfall.systems.harm import become, report, restore
from game.battle.aetherfall.table import AetherSystem, AetherTable
from game.battle.aetherfall.unit import AetherUnit
from game.battle.components import Token
from game.battle.moments import Boundary, Moment
from rules.aetherfall import balance, rolls, tracks, workings
from rules.aetherfall.malfunction import reliability, trial
from rules.aetherfall.rolls import Percentile
from rules.aetherfall.terms import Life
from rules.terms import Modifier


class Upkeep(AetherSystem):
    def process(self, table: AetherTable, moment: Moment) -> None:
        book, now = table.book, table.timing
        if moment is Boundary.BATTLE_START:
            for unit in table.units():
                profile = table.profile(unit.identity.sheet)
                if profile.rested and unit.able:
                    rested = tracks.rest(
                        book, table.dice(unit.id), unit.state, profile.rested, profile.tended
                    )
                    restore(table, unit.id, rested, f"{profile.rested} h of rest")
        elif moment is Boundary.COUNT:
            table.tip(balance.drift(book, now.balance, table.scenario.baseline, now.count))
            for unit in table.units():
                for each in workings.lapsed(unit.state, now.count):
                    table.store(unit.id, table.unit(unit.id).state.rid_of(each))
                    table.announce(unit.id, f"feels {each.name} fade")
        for unit in table.units():
            _set_token(table, unit)


def _set_token(table: AetherTable, unit: AetherUnit) -> None:
    device, count = unit.state.persona.device, table.timing.count
    due = ("Pulse", device.every) if device and unit.able else None
    due = ("Death save", table.book.core.tracks.save_every) if unit.state.vitals.life is Life.DYING else due
    if due and not unit.token:
        table.put(unit.id, Token(due[0], count, count + due[1]))
    elif not due and unit.token and not unit.token.command:
        table.remove(unit.id, Token)


def come_due(table: AetherTable, unit: AetherUnit) -> None:
    """For a token that has no command."""
    if (device := unit.state.persona.device) and unit.able:
        check = reliability(table.book, unit.state, None, table.timing.balance)
        works, roll = trial(table.dice(unit.id), check)
        if check and roll:
            report(
                table, unit.id, check, roll, "Pulses" if works else "Stalls", works, rolls.share(check.target)
            )
        table.tip(device.pulse * works)
    elif unit.state.vitals.life is Life.DYING:
        after, roll = tracks.death_save(table.book, table.dice(unit.id), unit.state)
        check = Percentile.of("Death save", Modifier("Death save", roll.target))
        verdict = "Holds" if roll.success else f"Strike {after.vitals.strikes}"
        report(table, unit.id, check, roll, "Rallies" if roll.critical else verdict, roll.success)
        become(table, unit.id, after)
