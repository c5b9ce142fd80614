"""What the passing counts bring unbidden: drift, lapsing charms, death saves and a device's pulse."""

from game.aetherfall.components import Token
from game.aetherfall.context import AetherfallContext, AetherSystem
from game.aetherfall.phases import TrackPhase
from game.aetherfall.systems.harm import become, report, restore
from game.aetherfall.unit import AetherfallUnit
from game.engine.triggers import BattlePhase, Trigger
from rules.aetherfall import balance, d100, spell_effects, wounds_and_exhaustion
from rules.aetherfall.d100 import Percentile
from rules.aetherfall.malfunction import reliability, trial
from rules.aetherfall.terms import Life
from rules.terms import Modifier


class UpkeepSystem(AetherSystem):
    def process(self, context: AetherfallContext, trigger: Trigger) -> None:
        book, now = context.book, context.timing
        if trigger is BattlePhase.BATTLE_START:
            for unit in context.units():
                profile = context.profile(unit.identity.sheet)
                if profile.rested and unit.able:
                    rested = wounds_and_exhaustion.rest(
                        book, context.dice(unit.id), unit.state, profile.rested, profile.tended
                    )
                    restore(context, unit.id, rested, f"{profile.rested} h of rest")
        elif trigger is TrackPhase.COUNT:
            context.tip(balance.drift(book, now.balance, context.scenario.baseline, now.count))
            for unit in context.units():
                for each in spell_effects.lapsed(unit.state, now.count):
                    context.store(unit.id, context.unit(unit.id).state.rid_of(each))
                    context.announce(unit.id, f"feels {each.name} fade")
        for unit in context.units():
            _set_token(context, unit)


def _set_token(context: AetherfallContext, unit: AetherfallUnit) -> None:
    device, count = unit.state.persona.device, context.timing.count
    due = ("Pulse", device.every) if device and unit.able else None
    due = ("Death save", context.book.core.tracks.save_every) if unit.state.vitals.life is Life.DYING else due
    if due and not unit.token:
        context.put(unit.id, Token(due[0], count, count + due[1]))
    elif not due and unit.token and not unit.token.command:
        context.remove(unit.id, Token)


def come_due(context: AetherfallContext, unit: AetherfallUnit) -> None:
    """For a token that has no command."""
    if (device := unit.state.persona.device) and unit.able:
        check = reliability(context.book, unit.state, None, context.timing.balance)
        works, roll = trial(context.dice(unit.id), check)
        if check and roll:
            report(
                context,
                unit.id,
                check,
                roll,
                "Pulses" if works else "Stalls",
                works,
                d100.share(check.target),
            )
        context.tip(device.pulse * works)
    elif unit.state.vitals.life is Life.DYING:
        after, roll = wounds_and_exhaustion.death_save(context.book, context.dice(unit.id), unit.state)
        check = Percentile.of("Death save", Modifier("Death save", roll.target))
        verdict = "Holds" if roll.success else f"Strike {after.vitals.strikes}"
        report(context, unit.id, check, roll, "Rallies" if roll.critical else verdict, roll.success)
        become(context, unit.id, after)
