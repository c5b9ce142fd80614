"""This module offers the actions that are aimed: at an enemy, or at the ground."""

from collections.abc import Callable, Iterator
from functools import partial

from msgspec.structs import replace

from game.aegis.commands import Disarm, Launch, Plant, Rend, Spray, Suppress, Throw
from game.aegis.plans.attack_plans import after_paying, ap_spent, attack_kind, situation_of, within_reach
from game.aegis.view import AegisView
from game.engine.card_and_action_types import Action, ActionGroup
from game.engine.commands import Attack, Command
from game.grid.areas import cells_within
from rules.aegis.actions import initiative_and_ap, item_use
from rules.aegis.actions.weapon_handling import hardpoint
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import suppressing_fire, throwing
from rules.aegis.schema.tables import Blast, Weapon
from rules.aegis.terms import Band, Instinct, Location, Payload, SystemCondition, Tag, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError, slug
from rules.terms import FireMode, Light

_ANYONE, ANYWHERE = 0, (0, 0)
THROW = "throw"
ICONS = {
    Payload.EXPLOSIVE: "grenade",
    Payload.CONCUSSION: "concussion",
    Payload.SMOKE: "smoke",
    Payload.INCENDIARY: "flame",
    Payload.EMP: "emp",
    Payload.ACID: "spray",
}
_SINGLE_SHOT: Attack = Attack(_ANYONE)


def aimed_actions(view: AegisView) -> Iterator[Action]:
    state = view.actor.state
    held = state.loadout.in_hand.weapon
    if held.blast:
        yield _launch(view, "launch", "Launch", None)
    elif not held.melee:
        # A Frame's table has its other guns to list, and no room for modes that this one lacks.
        yield from (each for each in _gunfire(view) if not (state.frame and _lacks_fire_mode(held, each)))
    yield from _built_in_guns(view)
    yield from _close_quarters(view)
    yield from _throws(view)
    if Instinct.CAUSTIC in state.character.instincts:
        hint = describe_blast(view, view.book.core.cards.spray)
        action = Action("spray", "Spray", "spray", hint, ActionGroup.MAIN, pointed=Spray(ANYWHERE))
        yield with_cost_and_commands(view, action, partial(form_abilities.spray, view.book, state))


def describe_blast(view: AegisView, blast: Blast) -> str:
    """Return what an area attack does, in a sentence or two."""
    table, damage = view.book.core.throwing, f"Core {blast.base} + d{blast.die}"
    return {
        Payload.EXPLOSIVE: f"{damage}. Outer half, AGI check to dive.",
        Payload.CONCUSSION: f"{damage} and Staggers. Outer half, AGI check to dive.",
        Payload.INCENDIARY: f"{damage}, and burns for {table.cloud_rounds} rounds. Outer half.",
        Payload.SMOKE: f"Hides from afar, and adds {table.smoke_tn} TN, for {table.cloud_rounds} rounds.",
        Payload.EMP: "FOR check, or powered gear goes Offline.",
        Payload.ACID: "FOR check unless Sealed, or a burn and a Soft stage.",
    }[blast.payload]


def _launch(view: AegisView, id: str, label: str, index: int | None) -> Action:
    state = view.actor.state
    blast = state.loadout.weapons[state.loadout.ready if index is None else index].weapon.blast
    assert blast is not None
    close = view.book.core.bands[Band.CLOSE]
    hint = f"{describe_blast(view, blast)} It can be lobbed over walls, but not within {close:g} m."
    action = Action(id, label, "launch", hint, ActionGroup.MAIN, pointed=Launch(ANYWHERE, index))
    return with_cost_and_commands(view, action, lambda: throwing.launch(view.book, state, index)[0])


def _lacks_fire_mode(weapon: Weapon, action: Action) -> bool:
    if isinstance(action.aimed, Attack):
        return action.aimed.mode not in weapon.modes
    return len(weapon.modes) == 1


def _built_in_guns(view: AegisView) -> Iterator[Action]:
    """Yield the actions of a Frame's fixed and integrated guns."""
    for index, carried in enumerate(view.actor.state.loadout.weapons):
        weapon = carried.weapon
        if Tag.INNATE not in weapon.tags or weapon.melee:
            continue
        if weapon.blast:
            yield _launch(view, f"launch-{index}", f"Ordnance ×{carried.rounds}", index)
            continue
        for mode in weapon.modes:
            label = weapon.name if mode is FireMode.SINGLE else f"PD {mode.label.lower()}"
            hint = f"{weapon.name}, {carried.rounds} rounds left. Close range only."
            action = _attack(view, f"gun-{index}-{mode}", label, hint, Attack(_ANYONE, index, mode))
            yield replace(action, icon="fire" if mode is FireMode.SINGLE else "burst")


def _gunfire(view: AegisView) -> Iterator[Action]:
    book, state = view.book, view.actor.state
    yield _attack(view, "fire", "Single", f"One round from the {state.loadout.in_hand.name}.", _SINGLE_SHOT)
    for mode in (FireMode.BURST, FireMode.FULL_AUTO):
        row = book.core.fire_modes[mode]
        count, sides = row.bullets
        hint = f"+{row.tn} TN and {row.rounds} rounds. A hit lands {count}d{sides} bullets."
        yield _attack(view, mode.value, mode.label, hint, Attack(_ANYONE, mode=mode))
    hint = "Choose where it lands. You can't Run or Sprint in the same turn."
    yield _attack(view, "aim", "Aimed", hint, replace(_SINGLE_SHOT, aim=Location.HEAD))
    hint = (
        f"{book.core.suppression.rounds} rounds into a cone. Each enemy in it passes an AWR check or is "
        "Pinned. Pack Hunters in it won't charge, and can't mob."
    )
    action = Action("suppress", "Suppress", "suppress", hint, ActionGroup.MAIN, pointed=Suppress(ANYWHERE))
    yield with_cost_and_commands(view, action, lambda: suppressing_fire.suppress(book, state)[0])
    if state.mind.character.effect(TalentEffect.SNAP_SHOT):
        hint = "One quick round after a Run, once a turn."
        yield _attack(view, "snap", "Snap Shot", hint, replace(_SINGLE_SHOT, snap=True))


def _close_quarters(view: AegisView) -> Iterator[Action]:
    book, unit = view.book, view.actor
    state, loadout = unit.state, unit.state.loadout
    engaged = any(within_reach(book, view.terrain, unit, enemy) for enemy in view.enemies)
    occasional = ActionGroup.ATTACK if engaged else ActionGroup.MORE
    armed = loadout.in_hand.weapon.melee
    innate = [
        index
        for index, each in enumerate(loadout.weapons)
        if Tag.INNATE in each.weapon.tags and each.weapon.melee
    ]
    working = [
        index for index in innate if hardpoint(state, loadout.weapons[index].weapon) < SystemCondition.OFFLINE
    ]
    index = loadout.ready if armed and loadout.ready not in innate else (working or innate)[0]
    yield _strike(view, "melee", index, ActionGroup.ATTACK if armed else occasional)
    for other in working:
        if other != index and Tag.IMPACT not in loadout.weapons[other].weapon.tags:
            yield _strike(view, f"melee-{other}", other, occasional)
    if Instinct.REND in state.character.instincts:
        hint = "Opposed AGI to seize an adjacent enemy, who then takes STR to the torso each turn."
        action = Action("rend", "Rend", "rend", hint, ActionGroup.ATTACK, aimed=Rend(_ANYONE))
        yield with_cost_and_commands(view, action, lambda: form_abilities.rend(book, state, state)[0])
    if not (state.character.form or unit.aboard):
        hint = "Opposed Melee against an adjacent enemy, whose weapon then falls at their feet."
        action = Action("disarm", "Disarm", "disarm", hint, ActionGroup.MORE, aimed=Disarm(_ANYONE))
        action = with_cost_and_commands(
            view, action, partial(initiative_and_ap.spend, state, book.core.ap.attack)
        )
        yield replace(action, menu_group=ActionGroup.ATTACK) if action.commands else action


def _strike(view: AegisView, id: str, index: int, menu_group: ActionGroup) -> Action:
    name = view.actor.state.loadout.weapons[index].name
    hint = f"Strike an adjacent enemy: {name}, with STR added. Cover doesn't count."
    return replace(
        _attack(view, id, name.split()[-1], hint, Attack(_ANYONE, index, FireMode.SINGLE), menu_group),
        icon="melee",
    )


def _throws(view: AegisView) -> Iterator[Action]:
    book, state = view.book, view.actor.state
    for item in {kit.name: kit.item for kit in state.loadout.kits}.values():
        if item.blast is None:
            continue
        name, hint = item.name, describe_blast(view, item.blast)
        label = name.removesuffix(" Grenade").removeprefix("Breaching ") + f" ×{item_use.count(state, name)}"
        action = Action(
            f"throw-{slug(name)}", label, ICONS[item.blast.payload], hint, ActionGroup.MAIN, group=THROW
        )
        if item.planted:
            hint = f"Set against an obstacle beside you, it goes off as your turn ends. {hint}"
            action = replace(action, icon="charge", hint=hint, pointed=Plant(ANYWHERE))
            yield with_cost_and_commands(
                view, action, lambda: throwing.plant(book, state, False, Light.DAY)[0]
            )
        else:
            action = replace(action, pointed=Throw(name, ANYWHERE))
            yield with_cost_and_commands(view, action, partial(_after_throwing, view, name))
    blades = {
        each.name: index
        for index, each in enumerate(state.loadout.weapons)
        if Tag.THROWABLE in each.weapon.tags
    }
    for name, index in blades.items():
        hint = f"Throw the {name} at an enemy. STR adds at Close range. It then lies where it lands."
        for prefix, aim in (("", None), ("Aimed ", Location.HEAD)):
            command, label = (
                Attack(_ANYONE, index, FireMode.SINGLE, aim, thrown=True),
                prefix + name.split()[-1],
            )
            action = _attack(view, f"throw-{slug(prefix + name)}", label, hint, command, ActionGroup.MAIN)
            yield replace(action, icon="throw-blade", group=THROW)


def _after_throwing(view: AegisView, name: str) -> Combatant:
    return throwing.throw(view.book, view.actor.state, name)[0]


def _attack(
    view: AegisView,
    id: str,
    label: str,
    hint: str,
    command: Attack,
    menu_group: ActionGroup = ActionGroup.ATTACK,
) -> Action:
    book, state = view.book, view.actor.state
    index = state.loadout.ready if command.weapon is None else command.weapon
    manner = attack_kind(book, state, command, None)
    pay = partial(after_paying, view, index, command.mode, command.aim is not None, manner)
    return with_cost_and_commands(view, Action(id, label, id, hint, menu_group, aimed=command), pay)


def with_cost_and_commands(view: AegisView, action: Action, pay: Callable[[], Combatant]) -> Action:
    """Return an action with its cost and its legal commands, or with why it can't be paid for."""
    try:
        cost = ap_spent(view.actor, pay())
    except RuleError as error:
        return replace(action, reason=str(error))
    legal = [command for command in _candidates(view, action) if not view.objection(command)]
    if isinstance(action.aimed, Attack) and action.aimed.aim:
        shots = [shot for shot in legal if isinstance(shot, Attack)]
        legal = [
            replace(shot, aim=aim) for shot in shots for aim in view.units[shot.target].state.body.locations
        ]
    return replace(action, cost=f"{cost} AP", costs_nothing=cost == 0, commands=tuple(legal))


def _candidates(view: AegisView, action: Action) -> list[Command]:
    if command := action.aimed:
        ranged = isinstance(command, Attack) and (
            command.thrown or not view.actor.strikes_with(command.weapon)
        )
        return [replace(command, target=id) for id in _targets(view, ranged)]
    assert action.pointed is not None
    cells = [enemy.footprint.cell for enemy in view.enemies]
    if isinstance(action.pointed, Plant):
        cells = cells_within(view.terrain, view.actor.footprint, 1)
    return [replace(action.pointed, at=cell) for cell in cells]


def _targets(view: AegisView, ranged: bool) -> list[int]:
    """Return the enemies that the actor has a line to, or else those that it could strike."""
    if (key := ("targets", ranged)) not in view.notes:
        view.notes[key] = [
            unit.id
            for unit in view.units.values()
            if unit.side != view.side and unit.exposed and situation_of(view, unit, ranged)
        ]
    ids: list[int] = view.notes[key]
    return ids
