"""This module builds an Ash & Aegis unit's card."""

from collections import Counter

from game.aegis import machine_card
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.aegis.wound_causes import acid_burn_location
from game.engine.card_and_action_types import Card, Gauge, HealthTrack, TermText
from rules.aegis.actions import initiative_and_ap, item_use
from rules.aegis.book import Book
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import attack
from rules.aegis.health import contamination
from rules.aegis.machines import lace
from rules.aegis.movement import movement
from rules.aegis.terms import Attribute, Location, Seat
from rules.aegis.units import anatomy, encumbrance
from rules.aegis.units.body import Life
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import wound_conditions

SHORT_LABELS = {
    Location.HEAD: "Head",
    Location.TORSO: "Torso",
    Location.RIGHT_ARM: "R arm",
    Location.LEFT_ARM: "L arm",
    Location.RIGHT_LEG: "R leg",
    Location.LEFT_LEG: "L leg",
    Location.FRONT_RIGHT_LEG: "R fore",
    Location.FRONT_LEFT_LEG: "L fore",
}


def card(view: AegisView, unit: AegisUnit) -> Card:
    book, state = view.book, unit.state
    held = state.loadout.in_hand
    headline = (Attribute.AGI, Attribute.FOR, Attribute.STR)
    located = [each for each in SHORT_LABELS if each in state.body.locations and len(state.body.parts) > 1]
    vehicle = state.character.vehicle
    return Card(
        unit.name,
        vehicle.name if vehicle else " · ".join(f"{attribute} {state[attribute]}" for attribute in headline),
        state.turn.stability.label if unit.able else wound_conditions(book, state)[0],
        tuple(_track(book, state, location) for location in located),
        Gauge("AP", state.turn.ap, initiative_and_ap.action_points(book, state)),
        Gauge("Sprint", movement.sprint_charges(book, state), movement.max_sprint_charges(book, state)),
        Gauge(
            held.weapon.name, held.rounds, held.weapon.magazine, f"+{len(held.spares)}" if held.spares else ""
        ),
        tuple(card_conditions(view, unit)),
        tuple(machine_card.machine_details(view, state) if unit.machine else _details(view, state)),
        machine_card.meter(view, unit),
        tuple(machine_card.readouts(view, unit)),
        acts=bool(located),
        body_plan=unit.identity.miniature if anatomy.anatomy_of(book, state) else "",
    )


def _track(book: Book, who: Combatant, location: Location) -> HealthTrack:
    part = who.body[location]
    integrity = max(((layer.integrity, layer.full_integrity) for layer in part.layers), default=(0, 0))
    pools = tuple(zip((part.first, part.second), part.full, strict=True))
    return HealthTrack(
        location.value,
        anatomy.own_name(book, who, location) or SHORT_LABELS[location],
        pools,
        max(0, part.dr - attack.dr_lost(book, who)),
        integrity,
        part.redundancy,
        anatomy.loss_text(book, who, location),
        bool(who.body.out((location,))),
    )


def card_conditions(view: AegisView, unit: AegisUnit) -> list[str]:
    state = unit.state
    if state.body.life is Life.DYING:
        return [TermText(f"Dying: {_rounds(state.body.clock)}", "Dying", state.body.clock)]
    if unit.dead:
        return wound_conditions(view.book, state)
    body, stance, fault = state.body, state.stance, state.loadout.in_hand.fault
    load = encumbrance.load(view.book, state)
    flags = {
        "Held": unit.held_by is not None,
        "Hidden": unit.hidden,
        "Taking cover": state.turn.taking_cover,
        "Prone": unit.prone and unit.able,
        "Mobbed": len(state.stance.mobbed_by) > 1,
        load.name: load is not view.book.core.loads[0],
        "Pinned": stance.pinned,
        "Rattled": stance.rattled is not None,
        "Overwatch": state.turn.overwatch,
        "Suppressing": unit.cone is not None,
        "Dragging": stance.dragging is not None,
        "Burrowed": unit.burrowed,
        "Reared": state.turn.reared,
        "Dormant": unit.dormant,
        "Offline": state.loadout.offline,
        "Fresh I-131": body.iodine > 0,
        "Fouled filter": state.loadout.fouled,
        TermText(f"Bleed: {state.mind.body.bleed}", "Bleed", state.mind.body.bleed): state.mind.body.bleed
        > 0,
        "Disoriented": lace.DISORIENTED in dict(body.ap_due),
        "Scrambled lace": state.mind.body.lace.scrambled,
        "Unstable": stance.unstable,
        "Empty": unit.derelict,
        "Siege Mode": attack.in_siege_mode(state),
        "Last Stand": bool(state.frame and state.frame.last_stand),
        "Carried": unit.aboard is not None and unit.aboard.seat is Seat.CARRIED,
        TermText("Exo dead", "Exo"): state.loadout.exo is not None and not state.loadout.power,
        TermText("Assist dead", "Powered Assist"): state.loadout.assist_drained,
        TermText(f"Sealed: {_rounds(body.sealed)}", "Trauma-sealed"): body.sealed > 0,
        TermText(f"Weapon {fault}", "Weapon fault"): fault is not None,
        "Pearls": item_use.count(state, form_abilities.PEARLS) > 0,
        "Provoked": stance.roused and unit.able,
        "Chimera-Touched": attack.is_unprovoking(state),
    }
    flags |= {
        TermText(f"Owed {ap:+} AP", "Owed AP"): True for cause, ap in body.ap_due if cause != lace.DISORIENTED
    }
    flags |= {TermText(f"Dosed: {guard.label}", "Dosed"): True for guard in body.guards}
    wounds = [
        TermText(name, "Acid") if acid_burn_location(name) else name
        for name in wound_conditions(view.book, state)
    ]
    return wounds + [name for name, applies in flags.items() if applies]


def _rounds(count: int) -> str:
    return "1 round" if count == 1 else f"{count} rounds"


def _details(view: AegisView, state: Combatant) -> list[str]:
    character, limit = state.character, encumbrance.limit(state, view.book.core.loads[0])
    kits: Counter[str] = Counter()
    for kit in state.loadout.kits:
        kits[kit.name] += kit.supply if kit.item.supply else 1
    lines = [
        " · ".join(f"{attribute} {state[attribute]}" for attribute in Attribute),
        ", ".join(f"{name.rpartition(': ')[2]} {rank}" for name, rank in character.skills),
        ", ".join(
            [*(talent.name for talent in character.talents), *(each.label for each in character.instincts)]
        ),
        ", ".join(carried.weapon.name for carried in state.loadout.weapons),
        ", ".join(f"{name} ×{count}" if count > 1 else name for name, count in kits.items() if count),
        ", ".join(tag.label for tag in sorted(contamination.protections(state))),
        f"{character.tier.label} tier" if character.tier else "",
    ]
    if full := state.loadout.full_power:
        holder = state.loadout.exo.name if state.loadout.exo else "Powered Assist"
        lines.append(f"{holder}: {state.loadout.power} of {full} charges. A battle uses one.")
    if not character.form:
        lines.append(f"Carrying {encumbrance.counted_kg(state.loadout):g} kg of {limit:g}")
    return [line for line in lines if line]
