"""The events of Aetherfall become lines of the dice log, and captions."""

from collections.abc import Callable

from game.aetherfall import events
from game.aetherfall.events import WAIT_LABEL
from game.aetherfall.mishap_rolls import ROUTINE_ROLLS
from game.engine.card_and_action_types import percent
from game.engine.events import Attacked, Event
from game.text.log import Caption, Log, LogEntry, Tone, signed
from rules.aetherfall.d100 import PercentileCheck
from rules.aetherfall.damage import DamageResult

OPENING = Caption("Guns against spells", "Roll low on a d100. Every action takes counts on the timing track.")


def d100(face: int) -> tuple[int, int]:
    """Return the tens and the units that two dice show for a roll."""
    return face // 10 % 10, face % 10


def _two_digits(face: int) -> str:
    return "{}{}".format(*d100(face))


def _check_terms(check: PercentileCheck) -> str:
    base, *modifiers = check.terms
    sums = "".join(f", {label} {signed(value)}" for label, value in modifiers)
    return f"{base.label} {base.value}{sums}: at or under {check.target}"


def _damage_sum(harm: DamageResult) -> str:
    less = "".join(
        f" − {name} {points}" for name, points in (("ward", harm.absorbed), ("soak", harm.soak)) if points
    )
    return f"{harm.thrown.total}{less} = {harm.net} HP" if less else f"{harm.net} HP"


class AetherfallLog(Log):
    _count: int | None = None

    def entry(self, event: Event) -> LogEntry | None:
        match event:
            case events.Counted() if event.count != self._count:
                self._count = event.count
                return LogEntry(f"Count {event.count}")
            case events.Declared() if event.label != WAIT_LABEL:
                return LogEntry(
                    f"{self.name(event.unit)} declares: {event.label}", f"for count {event.lands}", minor=True
                )
            case Attacked(check=PercentileCheck() as check):
                verdict = ("Critical" if event.critical else "Hit") if event.hit else _miss_verdict(event)
                text, detail = (
                    f"{self.name(event.unit)} at {self.name(event.target)}",
                    f"{event.weapon}, {percent(event.chance)}",
                )
                return self._roll(event.unit, text, detail, event.dice[0], check, verdict, event.hit)
            case events.SpellCast():
                verdict, face = event.tier.label if event.tier else "Misfire", event.roll.face
                rolled = " and ".join(map(_two_digits, event.dice))
                detail = f"Wild: {rolled}" if len(event.dice) > 1 else f"{percent(event.chance)} to cast"
                return self._roll(
                    event.unit,
                    f"{self.name(event.unit)}: {event.spell}",
                    detail,
                    face,
                    event.check,
                    verdict,
                    event.roll.success,
                )
            case events.Tested():
                detail, minor = (
                    f"{event.check.purpose}, {percent(event.chance)}",
                    event.good and event.check.purpose in ROUTINE_ROLLS,
                )
                return self._roll(
                    event.unit,
                    self.name(event.unit),
                    detail,
                    event.roll.face,
                    event.check,
                    event.verdict,
                    event.good,
                    minor,
                )
            case events.Malfunctioned():
                severity = f"Severity {event.severity}"
                return LogEntry(
                    f"{self.name(event.unit)}: {event.weapon}",
                    f"{severity}: {event.fault.label.lower()}",
                    (event.die,),
                    verdict="Fault",
                )
            case events.SpellLoosed():
                verb = "pushes" if event.pushed else "casts"
                text = f"{self.name(event.unit)} {verb} {event.spell} on {self.name(event.target)}"
                return LogEntry(text, event.tier.label, tone=Tone.NOTICE)
            case events.Backlashed():
                return LogEntry(
                    f"{self.name(event.unit)}: backlash", event.effect, tone=Tone.NOTICE, major=True
                )
            case events.Harmed(harm=harm):
                dice = " + ".join(map(str, harm.thrown.faces))
                return LogEntry(
                    f"{self.name(event.unit)}: {harm.cause}",
                    _damage_sum(harm),
                    working=(f"Dice: {dice}",) if dice else (),
                    major=True,
                )
            case events.Restored():
                return LogEntry(f"{self.name(event.unit)}: {event.cause}", restored_text(event))
            case events.Tipped():
                return LogEntry(
                    f"The balance moves {signed(event.shift)}, to {signed(event.net)}", minor=True
                )
        return super().entry(event)

    def _roll(
        self,
        unit: int,
        text: str,
        detail: str,
        face: int,
        check: PercentileCheck,
        verdict: str,
        good: bool,
        minor: bool = False,
    ) -> LogEntry:
        score, tone = f"{_two_digits(face)} vs {check.target}", Tone.SUCCESS if good else Tone.QUIET
        return LogEntry(
            text,
            detail,
            d100(face),
            None,
            verdict,
            score,
            tone,
            self._cast[unit].side,
            (_check_terms(check),),
            minor,
        )


def _miss_verdict(attack: Attacked) -> str:
    if _two_digits(attack.dice[0]) == "00":
        return "Fumble"
    return "Defended" if attack.dice[0] <= max(1, attack.tn) else "Miss"


def restored_text(event: events.Restored) -> str:
    return (
        ", ".join(f"{signed(value)} {name}" for value, name in ((event.hp, "HP"), (event.ep, "EP")) if value)
        or "no change"
    )


def caption(roll: Attacked | events.SpellCast, name: Callable[[int], str]) -> Caption:
    if isinstance(roll, events.SpellCast):
        kept = "A wild caster rolls twice and keeps the further," if len(roll.dice) > 1 else "The dice show"
        result = f"A margin of {roll.roll.margin} is {roll.tier.label}." if roll.tier else "It misfires."
        text = f"It needs {roll.roll.target} or less. {kept} {_two_digits(roll.roll.face)}. {result}"
        return Caption(f"{name(roll.unit)} casts {roll.spell}: {percent(roll.chance)} to work", text)
    result = (
        ("A critical, for twice the dice." if roll.critical else "A hit.")
        if roll.hit
        else f"{_miss_verdict(roll)}."
    )
    headline = f"{name(roll.unit)} attacks {name(roll.target)}: {percent(roll.chance)} to hit"
    return Caption(
        headline, f"It needs {roll.tn} or less on a d100. The dice show {_two_digits(roll.dice[0])}. {result}"
    )
