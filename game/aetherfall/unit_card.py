"""This module builds an Aetherfall unit's card."""

from collections.abc import Iterator

from game.aetherfall.plans.plan_types import in_counts
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.card_and_action_types import Card, Gauge, Ladder, Meter, Readout, TermText
from rules.aetherfall import casting, wounds_and_exhaustion
from rules.aetherfall.conditions import conditions
from rules.aetherfall.figure import Figure
from rules.aetherfall.malfunction import reliability
from rules.aetherfall.skills import skill_target
from rules.aetherfall.spell_text import describe_charm
from rules.aetherfall.terms import Guard, Life, Soak, Stat

NO_GAUGE = Gauge("", 0, 0)
SHAKY, FAILING = 80, 60
"""These are the Reliabilities under which a card shows some alarm, and more."""


def card(view: AetherfallView, unit: AetherfallUnit) -> Card:
    who, device = unit.state, unit.state.character.device
    return Card(
        unit.name,
        ""
        if device
        else " · ".join(f"{stat} {who.stat(stat):+}" for stat in (Stat.BR, Stat.PC, Stat.PW)).replace(
            "-", "−"
        ),
        _status(view, unit),
        (),
        NO_GAUGE,
        NO_GAUGE,
        NO_GAUGE,
        tuple(card_conditions(view, unit)),
        tuple(filter(None, _details(view, who))),
        Meter("HP", max(0, wounds_and_exhaustion.hp(who)), wounds_and_exhaustion.full_hp(who), 0, ())
        if device
        else None,
        tuple(_readouts(view, who)),
        acts=False,
        ladders=() if device else _ladders(view, who),
    )


def _status(view: AetherfallView, unit: AetherfallUnit) -> str:
    if not unit.able:
        return conditions(view.book, unit.state)[0]
    if unit.token or unit.state.held:
        return TermText(f"Count {unit.token.lands}", "Timing track") if unit.token else "Held"
    return "Declaring" if unit.id in (view.active, *view.waiting) else "Acting"


def _ladders(view: AetherfallView, who: Figure) -> tuple[Ladder, ...]:
    rules, vitals = view.book.core.tracks, who.vitals
    rows = [("Wounds", wounds_and_exhaustion.hp(who), who.character.hp, rules.wounds, vitals.wounds)]
    if who.character.spells or vitals.exhaustion:
        rows.append(
            (
                "Exhaustion",
                wounds_and_exhaustion.ep(who),
                who.character.ep,
                rules.exhaustion,
                vitals.exhaustion,
            )
        )
    return tuple(
        Ladder(
            label,
            left,
            each,
            tuple(zip(names, rules.penalties, strict=True)),
            wounds_and_exhaustion.tier_of(lost, each),
        )
        for label, left, each, names, lost in rows
    )


def _readouts(view: AetherfallView, who: Figure) -> Iterator[Readout]:
    book, arm, device = view.book, who.loadout.in_hand, who.character.device
    if device:
        yield Readout("Pulse", f"{device.pulse:+} in {device.every}".replace("-", "−"))
    else:
        shots = f"{arm.shots}/{arm.weapon.shots}" if arm.weapon.shots else arm.weapon.damage
        spent = bool(arm.fault or (arm.weapon.shots and not arm.shots))
        yield Readout(arm.name, shots, 2 if spent else 0, "Weapon")
    if check := reliability(book, who, None if device else arm.weapon, view.balance):
        yield Readout("Reliability", str(check.target), (check.target < SHAKY) + (check.target < FAILING))
    if who.character.spells:
        yield Readout("Casting", str(casting.casting_roll(book, who, view.balance).target))
    soaks = [sum(piece.soak(kind) for piece in who.loadout.armour) for kind in Soak]
    yield Readout("Soak", "B {} M {}".format(*soaks) if any(soaks) else "none")
    if who.loadout.hinder:
        yield Readout("Hinder", str(who.loadout.hinder), 1)
    if not device:
        guard = who.stance.guard
        yield Readout(
            "Defends", "no" if guard is Guard.NOTHING else "all" if guard is Guard.EVERYTHING else guard
        )


def card_conditions(view: AetherfallView, unit: AetherfallUnit) -> list[str]:
    who, stance = unit.state, unit.state.stance
    if who.vitals.life is Life.DYING:
        strikes = f"{who.vitals.strikes}/{view.book.core.tracks.strikes}"
        return [TermText(f"Dying: {strikes} strikes", "Dying", strikes)]
    left = {
        name: TermText(f"{name}: {charm.absorbs}", name, charm.absorbs)
        for name, charm in who.charms
        if charm.absorbs
    }
    flags = {
        "Casting": unit.casting is not None,
        "Taking cover": stance.taking_cover,
        "Dragging": stance.dragging is not None,
        TermText(f"Delayed: {stance.delay}", "Delayed"): stance.delay > 0,
    }
    return [
        *(left.get(each, each) for each in conditions(view.book, who)),
        *(name for name in flags if flags[name]),
    ]


def _details(view: AetherfallView, who: Figure) -> Iterator[str]:
    loadout = who.loadout
    if not who.character.device:
        yield " · ".join(f"{stat} {who.stat(stat):+}" for stat in Stat).replace("-", "−")
    yield ", ".join(f"{skill.label} {skill_target(view.book, who, skill)}" for skill in who.character.levels)
    for arm in loadout.arms[: loadout.bare]:
        weapon = arm.weapon
        yield ", ".join(
            [arm.name, weapon.damage, in_counts(weapon.speed), *(tag.label for tag in weapon.tags)]
        )
    yield ", ".join([*(piece.name for piece in loadout.armour), *loadout.items])
    yield ", ".join(who.character.spells)
    for each in who.stance.enchantments:
        until = f", until count {each.until}" if each.until else ""
        yield f"{each.name}: {describe_charm(each.charm)}{until}"
    yield ", ".join(dict.fromkeys(who.stance.wild_effects))
