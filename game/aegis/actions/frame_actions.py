"""This module offers the actions of a Frame's pilot, each with what it gives and costs in plain words."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.aegis import commands
from game.aegis.actions.gear_actions import REMEDY_BUTTONS, remedy_hints
from game.aegis.view import AegisView
from game.engine.actions import command_action
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Command
from game.grid.cells import distance
from rules.aegis.actions.initiative_and_ap import has_unused_talent
from rules.aegis.book import Book
from rules.aegis.health import remedies
from rules.aegis.machines import lace, overclock_hardware
from rules.aegis.terms import HARDPOINTS, OverclockBenefit, Quirk, RigSystem, TalentEffect
from rules.aegis.units import link_states

NEARBY_METRES = 6
"""Within this many metres a machine's button shows, with the reason if it can't be used."""


def frame_actions(view: AegisView) -> Iterator[Action]:
    yield from _link_actions(view)
    yield _overclock_action(view)
    yield from _bleed_remedies(view)
    hint = "Climb out, and fight on foot. Leaving a Merge without shifting down first is dangerous."
    merged = link_states.state_of(view.actor.state) == link_states.MERGE
    effect = (
        "The pilot gets out, and risks a head wound" if merged else "The pilot gets out, and fights on foot"
    )
    yield _action(view, "dismount", "Dismount", effect, hint, commands.Dismount())
    yield from _repair_actions(view)
    yield from _push_hardware_actions(view)
    yield from _reactive_systems(view)
    hint = "Fill every magazine and spare, from a supply vehicle beside you. Racks need a depot."
    action = _action(view, "resupply", "Resupply", "Refills every magazine", hint, commands.Resupply())
    yield replace(action, menu_group=ActionGroup.TIMELY) if action.commands else action
    if view.actor.state.has(Quirk.ADAPTABLE):
        yield from _adaptable_actions(view)


def rest_action(view: AegisView) -> Action:
    hint = f"Hold still, disconnected, to shed {view.book.machinery.lace.eased} Bleed."
    action = _action(view, "rest", "Rest", _eases_bleed(view.book), hint, commands.Rest(), "recover")
    return action if view.actor.machine else replace(action, menu_group=ActionGroup.MORE)


def _action(
    view: AegisView, id: str, label: str, effect: str, hint: str, command: Command, icon: str = ""
) -> Action:
    """Return a button of the Frame's shelf, whose cost includes the Bleed that this pilot would take."""
    action = replace(command_action(view, id, label, hint, ActionGroup.MACHINE, command, icon), effect=effect)
    if action.reason:
        return action
    plan, before = view.preview(command), view.actor.state
    bleed = (plan.after or before).mind.body.bleed - before.mind.body.bleed
    costs = [f"{amount} {unit}" for amount, unit in ((plan.ap, "AP"), (bleed, "Bleed")) if amount > 0]
    return replace(action, cost=", ".join(costs) or "Free")


def _eases_bleed(book: Book) -> str:
    return f"Takes {book.machinery.lace.eased} Bleed off the pilot's strain"


def _link_actions(view: AegisView) -> Iterator[Action]:
    frame, rules = view.actor.state, view.book.machinery.lace
    state, deepest = link_states.state_of(frame), link_states.deepest_state(view.book, frame)
    for number, row in enumerate(rules.states):
        gains = [f"+{row.awareness} to spot and to built-in guns"] if row.awareness else []
        if row.ap:
            gains.insert(0, f"+{row.ap} AP a turn")
        elif number >= rules.overclock_state:
            gains.insert(0, "Can Overclock")
        details = {
            f"+{row.awareness} Frame AWR": row.awareness,
            f"+{row.ap} AP from its next turn": row.ap,
            "Overclock": number >= rules.overclock_state,
            f"{row.bleed} Bleed a round": row.bleed,
        }
        hint = ", ".join(text for text, applies in details.items() if applies) or "No bonus and no Bleed"
        effect = ", ".join(gains) or "No bonus, but safe to rest or get out"
        label, command = f"Link {number}: {row.name}", commands.Link(number)
        action = _action(view, f"link-{number}", label, effect, f"{hint}.", command, "link")
        if row.bleed and not action.reason:
            action = replace(action, cost=f"{action.cost}, then {row.bleed} Bleed a round")
        timely = state < number <= deepest and number >= min(deepest, link_states.MERGE - 1)
        yield replace(action, menu_group=ActionGroup.TIMELY) if timely else action


def _overclock_action(view: AegisView) -> Action:
    book, frame = view.book, view.actor.state
    left = lace.overclock_limit(book, frame.mind) - frame.mind.body.lace.overclocks
    hint = f"1 more AP now, for {book.machinery.lace.overclock_bleed[OverclockBenefit.AP]} Bleed. "
    hint += f"{left} left within the limit." if left > 0 else "Past the limit: a FOR check, or worse."
    effect = "1 more AP now"
    if left <= 0:
        effect += ", at the risk of a head wound"
    elif worse_at := next((each for each in book.core.wounds.bleed if each > frame.mind.body.bleed), None):
        effect += f". Rolls get worse at {worse_at} Bleed"
    action = _action(view, "overclock", "Overclock", effect, hint, commands.Overclock())
    return replace(action, menu_group=ActionGroup.TIMELY) if link_states.state_of(frame) else action


def _bleed_remedies(view: AegisView) -> Iterator[Action]:
    for remedy in remedies.on_hand(view.actor.state.mind):
        if remedy in lace.BLEED_REMEDIES:
            (label, icon), hint = REMEDY_BUTTONS[remedy], remedy_hints(view.book)[remedy]
            command = commands.Apply(remedy, view.actor.id)
            yield _action(view, f"salve-{remedy}", label, _eases_bleed(view.book), hint, command, icon)


def _repair_actions(view: AegisView) -> Iterator[Action]:
    frame = view.actor.state
    for system in filter(frame.system, RigSystem):
        name, hint = system.label.lower(), "Damage Control: the pilot's INT check brings it up one step."
        effect, command = "A roll to repair it by one step", commands.DamageControl(system)
        yield _action(view, f"fix-{system}", f"Mend {name}", effect, hint, command, "damage-control")
        if frame.has(Quirk.EIDOLON_COMPENSATION):
            bleed = view.book.machinery.frames.quirks[Quirk.EIDOLON_COMPENSATION]
            hint = f"For {bleed} Bleed, it works one step better until your next turn."
            id, label = f"compensate-{system}", f"Compensate: {name}"
            effect = "It works one step better until next turn"
            yield _action(view, id, label, effect, hint, commands.Compensate(system), "compensate")


def _push_hardware_actions(view: AegisView) -> Iterator[Action]:
    frame = view.actor.state
    if not has_unused_talent(frame, TalentEffect.PUSHES_HARDWARE):
        return
    for system in filter(frame.system, RigSystem):
        if system in HARDPOINTS:
            use = "for one attack"
        else:
            use = "until next turn" if overclock_hardware.lasts_the_round(system) else "for this turn"
        hint = f"Overclock Hardware, once a battle: it works normally {use}, and is then Destroyed."
        price = "wrecks the Frame" if system is RigSystem.REACTOR else "is destroyed"
        label, command = f"Push {system.label.lower()}", commands.PushHardware(system)
        yield _action(view, f"push-{system}", label, f"Works {use}, then {price}", hint, command, "reboot")


def _reactive_systems(view: AegisView) -> Iterator[Action]:
    pilot = view.actor.state.mind
    cushion = pilot.character.effect(TalentEffect.CUSHION)
    if cushion and TalentEffect.CUSHION not in pilot.body.used:
        reacts = pilot.stance.reacts
        hint = f"Once a battle, takes {cushion} off a bypass. Press to arm it, or to save it."
        label = f"Reactive Systems: {'armed' if reacts else 'saved'}"
        effect = f"Takes {cushion} off a hit that bypasses, once"
        yield _action(view, "reacting", label, effect, hint, commands.Reacting(not reacts), "reactor")


def _adaptable_actions(view: AegisView) -> Iterator[Action]:
    unit, hint = view.actor, "On four it carries another Frame, and no tremor shakes it."
    if unit.state.body.quad:
        label, effect = "Two legs", "Stands up, and can no longer carry"
    else:
        label, effect = "Four legs", "Can carry a Frame, and ignores tremors"
    yield _action(view, "adapt", label, effect, hint, commands.Adapt(), "quad")
    for other in view.allies:
        near = distance(other.footprint, unit.footprint) <= NEARBY_METRES
        if other.state.frame and other is not unit and near:
            carried, hint = other.mover == unit.id, "A carried Frame goes where you do, and can still shoot."
            label = f"{'Set down' if carried else 'Carry'} {other.name}"
            effect = "It moves by itself again" if carried else "It goes where you do, and can still shoot"
            action = _action(
                view, f"carry-{other.id}", label, effect, hint, commands.Carry(other.id), "carry"
            )
            yield replace(action, menu_group=ActionGroup.TIMELY)
