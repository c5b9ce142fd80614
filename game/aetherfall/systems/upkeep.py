"""This module plays what needs no command: drift, lapsing charms, death saves and a device's pulse."""

from game.aetherfall.components import Token
from game.aetherfall.context import AetherfallContext, AetherfallSystem
from game.aetherfall.phases import TrackPhase
from game.aetherfall.systems.balance_shifts import shift_balance
from game.aetherfall.systems.wound_resolution import change_state, change_tracks, report_check
from game.aetherfall.unit import AetherfallUnit
from game.engine.system import runs_always, runs_on
from game.engine.triggers import BattlePhase, Trigger
from rules.aetherfall import balance, d100, spell_effects, wounds_and_exhaustion
from rules.aetherfall.d100 import PercentileCheck
from rules.aetherfall.figure import Character, Stance, Vitals
from rules.aetherfall.malfunction import reliability, roll_reliability
from rules.aetherfall.terms import Life
from rules.terms import Modifier


class UpkeepSystem(AetherfallSystem):
    @runs_on(BattlePhase.BATTLE_START)
    def apply_rest(self, context: AetherfallContext) -> None:
        for unit in context.units.on_field():
            profile = context.units.profile(unit.identity.sheet)
            if profile.rested and unit.able:
                rested = wounds_and_exhaustion.rest(
                    context.book, context.dice.for_unit(unit.id), unit.state, profile.rested, profile.tended
                )
                change_tracks(context, unit.id, rested, f"{profile.rested} h of rest")

    @runs_on(TrackPhase.COUNT)
    def drift_balance(self, context: AetherfallContext) -> None:
        now = context.field.timing
        shift_balance(context, balance.drift(context.book, now.balance, context.scenario.baseline, now.count))

    @runs_on(TrackPhase.COUNT)
    def end_lapsed_charms(self, context: AetherfallContext) -> None:
        for unit in context.units.where(Stance, lambda stance: stance.enchantments):
            for each in spell_effects.expired(unit.state, context.field.timing.count):
                context.units.store(unit.id, context.units[unit.id].state.without_enchantments(each))
                context.log.announce(unit.id, f"feels {each.name} fade")

    @runs_always
    def update_upkeep_tokens(self, context: AetherfallContext, trigger: Trigger) -> None:
        """Keep each working device and each dying unit on the timing track, and take off the rest."""
        for id, token in context.units.query(Token):
            if not (token.command or _upkeep(context, context.units[id])):
                context.world.remove(id, Token)
        count = context.field.timing.count
        for id, character, vitals in context.units.query(Character, Vitals):
            if character.device or vitals.life is Life.DYING:
                unit = context.units[id]
                if not unit.token and (upkeep := _upkeep(context, unit)):
                    label, interval = upkeep
                    context.world.put(id, Token(label, count, count + interval))


def _upkeep(context: AetherfallContext, unit: AetherfallUnit) -> tuple[str, int] | None:
    """Return the label of what a unit does without a command, and the counts between one and the next."""
    if unit.state.vitals.life is Life.DYING:
        return "Death save", context.book.core.tracks.save_every
    device = unit.state.character.device
    return ("Pulse", device.every) if device and unit.able else None


def resolve_upkeep(context: AetherfallContext, unit: AetherfallUnit) -> None:
    """Play the pulse or the death save that a token with no command stands for."""
    if (device := unit.state.character.device) and unit.able:
        check = reliability(context.book, unit.state, None, context.field.timing.balance)
        works, roll = roll_reliability(context.dice.for_unit(unit.id), check)
        if check and roll:
            report_check(
                context,
                unit.id,
                check,
                roll,
                "Pulses" if works else "Stalls",
                works,
                d100.flat_chance(check.target),
            )
        if works:
            shift_balance(context, device.pulse)
    elif unit.state.vitals.life is Life.DYING:
        after, roll = wounds_and_exhaustion.death_save(
            context.book, context.dice.for_unit(unit.id), unit.state
        )
        check = PercentileCheck.of("Death save", Modifier("Death save", roll.target))
        verdict = "Holds" if roll.success else f"Strike {after.vitals.strikes}"
        report_check(context, unit.id, check, roll, "Rallies" if roll.critical else verdict, roll.success)
        change_state(context, unit.id, after)
