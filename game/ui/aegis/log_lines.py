"""The events of Ash & Aegis become lines of the dice log."""

import math
from collections.abc import Iterable

from msgspec.structs import replace

from game.aegis import events
from game.aegis.wound_causes import is_launcher
from game.engine.card_and_action_types import percent
from game.engine.components import CloudKind
from game.engine.events import Attacked, CloudCleared, CloudFormed, Demolished, Event, Moved, TurnBegan
from game.text.log import Log, LogEntry, Tone, signed
from rules.aegis.actions.checks import Check
from rules.aegis.combat.damage_and_armour import Bypass, Wound, points_lost
from rules.aegis.health.injury import STAGGER_CHECK
from rules.aegis.terms import BodyType
from rules.terms import AttackKind, FireMode, Modifier, Pace

BYPASSES = {
    Bypass.NONE: "",
    Bypass.MODERATE: ". A bypass: it may Stagger.",
    Bypass.SEVERE: ". A severe bypass: it empties a pool, and Staggers.",
}
FRAME_BYPASSES = {
    Bypass.MODERATE: ". A bypass: a System Check.",
    Bypass.SEVERE: ". A severe bypass: a System Check, or Offline.",
}
NAMED_SHOTS = {
    AttackKind.SNAP_SHOT: "Snap Shot",
    AttackKind.OVERWATCH: "Overwatch",
    AttackKind.DOUBLE_TAP: "Double Tap",
}
CLOUD_FORMS = {
    CloudKind.SMOKE: "Smoke spreads",
    CloudKind.FIRE: "The ground catches fire",
    CloudKind.TREMOR: "The ground trembles",
    CloudKind.CRACKS: "The ground is undermined",
    CloudKind.CAUSTIC: "The corpse gives off a caustic fog",
}
CLOUD_CLEARS = {CloudKind.SMOKE: "The smoke clears", CloudKind.FIRE: "The fire burns out"}


class AegisLog(Log):
    _awaiting_wound: int | None = None

    def add(self, event: Event) -> None:
        if isinstance(event, events.Wounded) and event.unit == self._awaiting_wound:
            shot = self.entries[-1]
            self.entries[-1] = replace(
                shot, detail=_wound_summary(event), working=shot.working + _wound_arithmetic(event)
            )
        else:
            super().add(event)
        self._awaiting_wound = event.target if isinstance(event, Attacked) and event.hit else None

    def entry(self, event: Event) -> LogEntry | None:
        match event:
            case Attacked():
                return self._attack(event)
            case events.Wounded():
                text = (
                    f"{self.name(event.unit)}: {event.cause}"
                    if event.cause
                    else f"{self.name(event.unit)} is hit"
                )
                return LogEntry(text, _wound_summary(event), working=_wound_arithmetic(event))
            case events.Threw():
                return self._throw(event)
            case events.Scattered():
                way = f"scatters {event.direction}" if event.direction else "is kicked"
                return LogEntry(
                    f"The {_missile_name(event.item)} {way}",
                    f"{event.metres} m",
                    working=(f"It ends at {event.end[0]}, {event.end[1]}",),
                )
            case events.Sprayed():
                return LogEntry(f"{self.name(event.unit)} sprays acid")
            case events.Blasted() if event.die:
                damage = f"{event.blast.base} + {event.die} = {event.blast.base + event.die}"
                return LogEntry(
                    f"The {_missile_name(event.item)} goes off",
                    damage,
                    working=(f"Core {damage}; Outer half of that.",),
                )
            case events.Blasted():
                return LogEntry(event.item, tone=Tone.NOTICE)
            case Demolished() if event.crushed:
                entry = LogEntry(f"Crushed: {', '.join(dict.fromkeys(event.kinds)).replace('-', ' ')}")
                return None if self.entries[-1:] == [entry] else entry
            case events.Swept():
                return LogEntry(f"{self.name(event.unit)}: {event.weapon}", tone=Tone.NOTICE, major=True)
            case Demolished():
                return LogEntry(
                    f"Blown to rubble: {', '.join(dict.fromkeys(event.kinds)).replace('-', ' ')}",
                    major=True,
                    tone=Tone.NOTICE,
                )
            case CloudFormed():
                return LogEntry(CLOUD_FORMS[event.cloud.kind], tone=Tone.NOTICE)
            case CloudCleared() if event.cloud.kind in CLOUD_CLEARS:
                return LogEntry(CLOUD_CLEARS[event.cloud.kind])
            case events.Suppressed():
                return LogEntry(
                    f"{self.name(event.unit)} lays down suppressing fire",
                    f"{event.fired} rounds",
                    major=True,
                )
            case events.Pinned():
                return LogEntry(f"{self.name(event.unit)}: Pinned", tone=Tone.NOTICE, major=True)
            case events.Credited():
                return LogEntry(
                    f"{self.name(event.unit)}: {event.talent}",
                    event.note,
                    tone=Tone.NOTICE,
                    working=(event.note,) if event.note else (),
                )
            case events.Checked():
                return self._check(event)
            case events.InitiativeRolled():
                return LogEntry(self.name(event.unit), "Initiative", (event.die,), score=str(event.total))
            case Moved() if event.pace is Pace.JUMP:
                return LogEntry(
                    f"{self.name(event.unit)} jumps", f"{math.dist(event.path[0], event.path[-1]):.0f} m"
                )
            case TurnBegan() if event.losses:
                losses = ", ".join(f"{loss.label} {signed(loss.value)}" for loss in event.losses)
                return LogEntry(f"{self.name(event.unit)} has {event.ap} AP", losses)
        return super().entry(event)

    def _attack(self, event: Attacked) -> LogEntry:
        assert isinstance(event.check, Check)
        total = sum(event.dice) + event.bonus
        weapon = (
            event.weapon if event.mode is FireMode.SINGLE else f"{event.weapon}, {event.mode.label.lower()}"
        )
        working = [
            f"{weapon}: {percent(event.chance)} to hit",
            _dice_total(event.dice, event.bonus, event.tn),
            *_check_terms(event.check),
        ]
        named = "Reroll" if event.rerolled else NAMED_SHOTS.get(event.manner)
        if event.location and event.location_die:
            working.append(f"Location die {event.location_die}: {struck_place(event).lower()}")
        verdict = (
            ("Critical" if event.hit else "Fumble") if event.critical else ("Hit" if event.hit else "Miss")
        )
        return LogEntry(
            f"{self.name(event.unit)}: {named}"
            if named
            else f"{self.name(event.unit)} at {self.name(event.target)}",
            f"{percent(event.chance)} to hit",
            event.dice,
            event.location_die,
            verdict,
            f"{total} vs {event.tn}",
            Tone.SUCCESS if event.hit else Tone.QUIET,
            self._cast[event.unit].side,
            tuple(working),
        )

    def _throw(self, event: events.Threw) -> LogEntry:
        roll = event.roll
        return LogEntry(
            f"{self.name(event.unit)} {'launches' if event.launched else 'throws'}",
            f"{event.item.removesuffix(' Grenade')}, {percent(event.chance)}",
            roll.dice,
            verdict="Hit" if event.hit else "Miss",
            score=f"{roll.total} vs {roll.tn}",
            tone=Tone.SUCCESS if event.hit else Tone.QUIET,
            side=self._cast[event.unit].side,
            working=(_dice_total(roll.dice, roll.bonus, roll.tn), *_check_terms(event.check)),
        )

    def _check(self, event: events.Checked) -> LogEntry:
        roll, name = event.roll, self.name(event.unit)
        if event.chance is None:
            return LogEntry(name, event.purpose, roll.dice, score=str(roll.total))
        by_total = roll.success == (roll.total >= roll.tn) or len(set(roll.dice)) > 1
        return LogEntry(
            name,
            f"{event.purpose}, {percent(event.chance)}",
            roll.dice,
            verdict="Pass" if roll.success else "Fail",
            score=f"{roll.total} vs {roll.tn}" if by_total else f"Double {roll.dice[0]}",
            tone=Tone.SUCCESS if roll.success else Tone.QUIET,
            side=self._cast[event.unit].side,
            working=(_dice_total(roll.dice, roll.bonus, roll.tn), *_check_terms(event.check)),
            minor=event.purpose == STAGGER_CHECK
            or (isinstance(event, events.SystemChecked) and roll.success),
        )


def _missile_name(item: str) -> str:
    return "shell" if is_launcher(item) else item


def sum_of(terms: Iterable[Modifier]) -> str:
    return " ".join(
        f"{'−' if value < 0 else '+'} {label} {abs(value)}" for label, value in terms
    ).removeprefix("+ ")


def _check_terms(check: Check) -> tuple[str, ...]:
    roll = f"Roll: {sum_of(check.bonuses)}"
    return (roll, f"TN: {sum_of(check.modifiers)}") if check.modifiers else (roll,)


def _dice_total(dice: tuple[int, ...], bonus: int, tn: int) -> str:
    return f"Dice {dice[0]} and {dice[1]}, {signed(bonus)}: {sum(dice) + bonus} against TN {tn}"


def struck_place(event: Attacked | events.Wounded) -> str:
    assert event.location is not None
    return event.location_name or event.location.label


def wounded_place(event: events.Wounded) -> str:
    return {BodyType.HULL: "Integrity", BodyType.VITALITY: "Vitality"}.get(
        event.wounds[0].part.build, struck_place(event)
    )


def pool_lost(event: events.Wounded) -> int:
    """Return what came off the pool, which for a hull is not the net damage."""
    return sum(points_lost(wound.part.build, wound.net, wound.bypass) for wound in event.wounds)


def _wound_summary(event: events.Wounded) -> str:
    nets = [wound.net for wound in event.wounds]
    if event.wounds[0].part.build is BodyType.HULL:
        return f"Integrity −{pool_lost(event)}, from {sum(nets)} net"
    if len(nets) == 1:
        return f"{wounded_place(event)}: {_damage_sum(event.wounds[0])}"
    return f"{wounded_place(event)}: {sum(nets)} from {len(nets)} bullets"


def _wound_arithmetic(event: events.Wounded) -> tuple[str, ...]:
    notes = {BodyType.FLESH: BYPASSES, BodyType.CHASSIS: FRAME_BYPASSES}.get(event.wounds[0].part.build, {})
    return tuple(_damage_sum(wound) + notes.get(wound.bypass, "") for wound in event.wounds)


def _damage_sum(wound: Wound) -> str:
    if not wound.base + wound.die:
        return "dropped outright"
    rolled = f"{wound.base} + {wound.die}" if wound.die else str(wound.base)
    cushion = f" − Reactive {wound.cushioned}" if wound.cushioned else ""
    penetration = f" ({wound.penetrated} penetrated)" if wound.penetrated else ""
    return f"{rolled} − DR {wound.dr}{penetration}{cushion} = {wound.net}"
