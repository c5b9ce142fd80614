"""The Ash & Aegis action menu (SRD §20), each entry with its cost or the reason it is closed."""

from collections.abc import Iterator
from typing import TypeVar

from msgspec.structs import replace

from game.battle import commands
from game.battle.commands import Attack, Command, IllegalCommand, Rend
from game.battle.display import Action, Shelf
from game.battle.scenario import Goal
from game.battle.view import View
from game.grid.cells import Footprint, adjacent
from rules.aegis import attack, chimera, medicine
from rules.aegis.terms import FireMode, Instinct, Location, Tag
from rules.names import RuleError

Aimed = TypeVar("Aimed", Attack, Rend)
_ANYONE = 0


def actions(view: View) -> list[Action]:
    end = Action("end-turn", "End turn", "end-turn", "Unspent AP are lost.", Shelf.MAIN)
    return [
        _move(view),
        *_attacks(view),
        *_timely(view),
        *_routine(view),
        replace(end, commands=(commands.EndTurn(),)),
    ]


def _move(view: View) -> Action:
    hint = "Click a cell. Running and sprinting spoil your aim, and theirs. Press again to fix the pace."
    action = Action("move", "Move", "move", hint, Shelf.MAIN)
    unit, gaits = view.actor, view.reach.gaits
    if not gaits:
        return replace(action, reason=view.objection(commands.Move(unit.footprint.cell)))
    if all(gait.reach(unit.state.turn.ap) < 1 for gait in gaits):
        return replace(action, reason=f"Needs {gaits[0].cost(1):.0f} AP")
    free = int(gaits[0].reach(gaits[0].limp_ap))
    return replace(action, cost=f"{free} m free" if free else f"{gaits[0].cost(1):.0f}+ AP")


def _attacks(view: View) -> Iterator[Action]:
    state, modes = view.actor.state, view.book.core.fire_modes
    weapons = [carried.weapon for carried in state.loadout.weapons]
    held = weapons[state.loadout.ready]
    if not held.melee:
        yield _attack(view, "fire", "Fire", f"One round from the {held.name}.", Attack(_ANYONE))
        for mode in (FireMode.BURST, FireMode.FULL_AUTO):
            row = modes[mode]
            count, sides = row.bullets
            hint = f"+{row.tn} TN and {row.rounds} rounds. A hit lands {count}d{sides} bullets."
            yield _attack(view, mode, mode.label, hint, Attack(_ANYONE, mode=mode))
        hint = "Choose where it lands. You can't Run or Sprint in the same turn."
        yield _attack(view, "aim", "Aimed", hint, Attack(_ANYONE, aim=Location.HEAD))
    innate = next(index for index, weapon in enumerate(weapons) if Tag.INNATE in weapon.tags)
    index = state.loadout.ready if held.melee else innate
    hint = f"Strike an adjacent enemy: {weapons[index].name}, with STR added. Cover doesn't count."
    yield _attack(view, "melee", weapons[index].name.split()[-1], hint, Attack(_ANYONE, index))
    if Instinct.REND in state.character.instincts:
        yield _rend(view)


def _attack(view: View, id: str, label: str, hint: str, command: Attack) -> Action:
    state = view.actor.state
    action = Action(str(id), label, str(id), hint, Shelf.MAIN, aimed=command)
    index = state.loadout.ready if command.weapon is None else command.weapon
    try:
        after = attack.commit(view.book, state, index, command.mode, command.aim is not None)
    except RuleError as error:
        return replace(action, reason=str(error))
    aims = list(Location) if command.aim else [None]
    legal = [replace(shot, aim=aim) for shot in _targets(view, command) for aim in aims]
    return replace(action, cost=f"{state.turn.ap - after.turn.ap} AP", commands=tuple(legal))


def _rend(view: View) -> Action:
    state = view.actor.state
    hint = "Opposed AGI to seize an adjacent enemy, who then takes STR to the torso each turn."
    action = Action("rend", "Rend", "rend", hint, Shelf.MAIN, aimed=Rend(_ANYONE))
    try:
        after, _ = chimera.rend(view.book, state, state)
    except RuleError as error:
        return replace(action, reason=str(error))
    legal = _targets(view, Rend(_ANYONE))
    return replace(action, cost=f"{state.turn.ap - after.turn.ap} AP", commands=tuple(legal))


def _targets(view: View, command: Aimed) -> list[Aimed]:
    shots = [replace(command, target=unit.id) for unit in view.units.values() if unit.side != view.side]
    return [shot for shot in shots if not view.objection(shot)]


def _timely(view: View) -> Iterator[Action]:
    unit = view.actor
    if unit.held_by is not None:
        hint = "Opposed AGI against the one that holds you."
        yield _single(view, "break-free", "Break free", hint, Shelf.TIMELY, commands.BreakFree())
    if unit.prone:
        yield _single(view, "stand", "Stand", "Get up from prone.", Shelf.TIMELY, commands.Stand())
    for patient in view.units.values():
        if patient.side == view.side and medicine.needs_treatment(view.book, patient.state):
            hint = "Use a Trauma Kit on an adjacent ally, to stop their death clock or end Critical."
            label = f"{'Treat' if patient.able else 'Stabilise'} {patient.name}"
            action = _single(view, "treat", label, hint, Shelf.TIMELY, commands.Treat(patient.id))
            if medicine.trauma_supply(unit.state):
                yield replace(action, id=f"treat-{patient.id}")
    for x, y in sorted(view.terrain.doors):
        if adjacent(unit.footprint, Footprint(x, y)):
            label = "Shut door" if (x, y) in view.terrain.open_doors else "Open door"
            hint = "A shut door blocks sight. Moving through one opens it."
            action = _single(view, "door", label, hint, Shelf.TIMELY, commands.WorkDoor((x, y)))
            yield replace(action, id=f"door-{x}-{y}")
    if any(
        row.side == view.side and row.objective.kind is Goal.EXTRACT and row.open for row in view.objectives
    ):
        yield _single(
            view, "extract", "Get out", "Leave the field for good.", Shelf.TIMELY, commands.Extract()
        )


def _routine(view: View) -> Iterator[Action]:
    unit = view.actor
    loadout = unit.state.loadout
    hint = "Partial cover counts as full until you move or your next turn starts."
    yield _single(view, "cover", "Take cover", hint, Shelf.MAIN, commands.TakeCover())
    if not loadout.in_hand.weapon.melee:
        yield _single(
            view, "reload", "Reload", "Swap in your fullest magazine.", Shelf.MAIN, commands.Reload()
        )
    hint = "Stay unseen until found, or until you attack or run. No enemy may have a clear look at you."
    yield _single(view, "hide", "Hide", hint, Shelf.MORE, commands.Hide())
    hint = "Roll again to spot each hidden enemy in your line of sight."
    yield _single(view, "search", "Search", hint, Shelf.MORE, commands.Search())
    yield _single(view, "recover", "Recover", "Regain Sprint Charges.", Shelf.MORE, commands.Recover())
    if not unit.prone:
        hint = "Harder to shoot from afar, but you can only crawl."
        yield _single(view, "prone", "Go prone", hint, Shelf.MORE, commands.GoProne())
    for index, carried in enumerate(loadout.weapons):
        if index != loadout.ready and Tag.INNATE not in carried.weapon.tags:
            name = carried.weapon.name
            action = _single(view, "draw", name, f"Draw the {name}.", Shelf.MORE, commands.Draw(index))
            yield replace(action, id=f"draw-{index}")
    locations, choice = list(Location), unit.state.stance.choice
    hint = "Where a hit lands when its location die shows 10. Press to change it."
    following = commands.Choose(locations[(locations.index(choice) + 1) % len(locations)])
    yield Action("choose", f"On a 10: {choice.label.lower()}", "aim", hint, Shelf.MORE, commands=(following,))


def _single(view: View, id: str, label: str, hint: str, shelf: Shelf, command: Command) -> Action:
    action = Action(id, label, id, hint, shelf)
    try:
        return replace(action, cost=f"{view.preview(command).ap} AP", commands=(command,))
    except IllegalCommand as error:
        return replace(action, reason=str(error))
