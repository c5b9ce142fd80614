"""This module offers the actions on weapons, remedies, and things to pick up or put
down.
"""

from collections.abc import Iterator

from game.aegis import commands
from game.aegis.plans.attack_plans import within_reach
from game.aegis.plans.treatment_plans import items_in_reach
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.actions import command_action
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import ClearJam, Draw, Take
from game.engine.components import Thing
from rules.aegis.actions import item_use, weapon_handling
from rules.aegis.actions.initiative_and_ap import has_unused_talent
from rules.aegis.book import Book
from rules.aegis.health import drugs, remedies
from rules.aegis.terms import Location, Remedy, Tag, TalentEffect
from rules.caches import bounded_cache
from rules.names import RuleError, slug

REMEDY_BUTTONS = {
    Remedy.DRESSING: ("Dress", "treat"),
    Remedy.SPLINT: ("Splint", "splint"),
    Remedy.BRACE: ("Brace", "splint"),
    Remedy.TRAUMA_SEAL: ("Trauma Seal", "treat"),
    Remedy.STIM_INJECTOR: ("Stim", "injector"),
    Remedy.STIM_PACK: ("Stim Pack", "injector"),
    Remedy.CLEAR_BLEED: ("Clear Bleed", "injector"),
    Remedy.CALIBRATE: ("Calibrate", "calibrate"),
    Remedy.DECON_FOAM: ("Decon Foam", "decon"),
    Remedy.RAD_FLUSH: ("Rad-Flush", "radiation"),
    Remedy.HAZWALK: ("Hazwalk", "hazard"),
    Remedy.KI_TABLETS: ("KI Tablets", "radiation"),
    Remedy.TOXIN_VIAL: ("Toxin vial", "injector"),
    Remedy.ANTIDOTE: ("Antidote", "injector"),
    Remedy.HALT_HARD: ("Halt Hard track", "hazard"),
    Remedy.REPAIR: ("Repair", "repair"),
    Remedy.JURY_RIG: ("Jury Rig", "repair"),
}
"""Each remedy has a label and an icon."""
URGENT_REMEDIES = (Remedy.SPLINT, Remedy.BRACE, Remedy.TRAUMA_SEAL, Remedy.DECON_FOAM, Remedy.ANTIDOTE)
"""These are offered in plain sight whenever they would help."""


@bounded_cache(8)
def remedy_hints(book: Book) -> dict[Remedy, str]:
    core, sources = book.core, book.contaminants.values()
    foam, tablets = max(each.foam_clears for each in sources), max(each.ki_prevents for each in sources)
    antidote, scrap = max(each.antidote_rounds for each in sources), book.talent(TalentEffect.JURY_RIG).amount
    return {
        Remedy.DRESSING: "A medkit ends an acid burn, or masks a Depleted limb until it is hit again.",
        Remedy.SPLINT: "A Broken leg works again, though it can't Sprint.",
        Remedy.BRACE: "A Disabled arm can hold a weapon, but not reload or use equipment.",
        Remedy.TRAUMA_SEAL: "Spares someone Critical their FOR checks for FOR rounds.",
        Remedy.STIM_INJECTOR: f"For {core.wounds.stim_bleed} Bleed, a wound stops hindering until a bypass.",
        Remedy.STIM_PACK: f"{core.ap.stim_pack} more AP next turn.",
        Remedy.CLEAR_BLEED: f"A Stim Pack takes off {book.machinery.lace.eased} Bleed.",
        Remedy.CALIBRATE: f"A Lace Calibration Kit takes off {book.machinery.lace.eased} Bleed.",
        Remedy.DECON_FOAM: f"Ends acid burns, and clears the first {foam} Soft stages of acid.",
        Remedy.RAD_FLUSH: "Takes off a Soft stage.",
        Remedy.HAZWALK: "No more Soft stages in this battle.",
        Remedy.KI_TABLETS: f"Keeps off the first {tablets} Hard stages of I-131, even after exposure.",
        Remedy.TOXIN_VIAL: "Chimera Toxin does no more damage.",
        Remedy.ANTIDOTE: f"Ends Chimera Toxin, within {antidote} rounds of it taking hold.",
        Remedy.HALT_HARD: "No more Hard stages in this battle.",
        Remedy.REPAIR: "A Repair Kit restores armour Integrity at one location.",
        Remedy.JURY_RIG: f"Restores {scrap} Integrity to armour, clears a jam, "
        "or gets one more use from a broken weapon.",
    }


def gear_actions(view: AegisView) -> Iterator[Action]:
    yield from _weapons(view)
    yield from remedy_actions(view)
    for name in drugs.on_hand(view.actor.state):
        hint = (
            f"{drugs.describe(drugs.drug(view.book, name).high)}, on rolls in this battle. It is addictive."
        )
        yield command_action(
            view, f"dose-{slug(name)}", name, hint, ActionGroup.GEAR, commands.Dose(name), "injector"
        )
    offered = {item.name: source for item, source in reversed(items_in_reach(view))}
    for name, source in offered.items() if not view.actor.state.character.form else ():
        menu_group, icon = ActionGroup.TIMELY if isinstance(source, Thing) else ActionGroup.GEAR, "take"
        hint = "Pick it up." if isinstance(source, Thing) else f"Take it from {source.name}."
        yield command_action(
            view, f"take-{slug(name)}", f"Take {name}", hint, menu_group, Take(name), icon, family="take"
        )
    for name in dict.fromkeys(
        item.name for item in item_use.items(view.actor.state) if not view.actor.aboard
    ):
        drop = commands.Drop(name)
        yield Action(f"drop-{slug(name)}", f"Drop {name}", "drop", "", ActionGroup.DROP, commands=(drop,))


def _weapons(view: AegisView) -> Iterator[Action]:
    state = view.actor.state
    loadout = state.loadout
    for index, carried in enumerate(loadout.weapons):
        if index != loadout.ready and Tag.INNATE not in carried.weapon.tags:
            name = carried.name
            yield command_action(
                view,
                f"draw-{index}",
                name,
                f"Draw the {name}.",
                ActionGroup.GEAR,
                Draw(index),
                "draw",
                family="draw",
            )
    if weapon_handling.jammed(state) is not None:
        yield command_action(
            view,
            "jam",
            "Clear jam",
            "It won't fire until you do.",
            ActionGroup.TIMELY,
            ClearJam(),
            "repair",
            urgent=True,
        )
    if loadout.offline or weapon_handling.is_stalled(state):
        yield command_action(
            view,
            "reboot",
            "Reboot",
            "Bring your powered gear back.",
            ActionGroup.TIMELY,
            commands.Reboot(),
            urgent=True,
        )
    if has_unused_talent(state, TalentEffect.PUSHES_HARDWARE) and weapon_handling.pushable(state) is not None:
        hint = "Overclock Hardware: the weapon works once more, and is then broken."
        yield command_action(
            view, "push", "Push weapon", hint, ActionGroup.TIMELY, commands.PushHardware(), "reboot"
        )


def remedy_actions(view: AegisView) -> Iterator[Action]:
    unit, on_hand = view.actor, remedies.on_hand(view.actor.state)
    patients = [
        other
        for other in (view.units.values() if on_hand else ())
        if other.side == view.side and within_reach(view.book, view.terrain, unit, other)
    ]
    for remedy in on_hand:
        (label, icon), hint = REMEDY_BUTTONS[remedy], remedy_hints(view.book)[remedy]
        uses = [
            (patient, location)
            for patient in patients
            for location in remedies.LOCATIONS.get(remedy, (None,))
            if _helps(view, remedy, patient, location)
        ]
        if not uses:
            yield Action(f"apply-{remedy}", label, icon, hint, ActionGroup.GEAR, reason="No need here")
        for patient, location in uses:
            details = [] if patient is unit else [patient.name]
            if location:
                details.append(location.label.lower())
            if weapon := remedies.weapon_treated(remedy, patient.state, location):
                details.append(weapon.name)
            id = f"apply-{remedy}-{patient.id}-{location}"
            exposed = remedy is Remedy.KI_TABLETS and patient.state.body.iodine
            timely = remedy in URGENT_REMEDIES or weapon or exposed
            menu_group = ActionGroup.TIMELY if timely else ActionGroup.GEAR
            yield command_action(
                view,
                id,
                f"{label}: {' '.join(details)}" if details else label,
                hint,
                menu_group,
                commands.Apply(remedy, patient.id, location),
                icon,
                urgent=True,
            )


def _helps(view: AegisView, remedy: Remedy, patient: AegisUnit, location: Location | None) -> bool:
    try:
        remedies.applied(view.book, remedy, patient.state, location)
    except RuleError:
        return False
    return True
