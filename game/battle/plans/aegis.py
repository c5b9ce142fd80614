"""The plan for each Ash & Aegis command."""

from msgspec.structs import replace

from game.battle import commands
from game.battle.plans.attack import cover_from, enemy, plan_attack, within_reach
from game.battle.plans.plan import CheckPlan, ContestPlan, DeedPlan, Plan
from game.battle.scenario import Goal
from game.battle.unit import Unit
from game.battle.view import View
from game.grid.cells import Cell, Footprint, adjacent, distance
from game.grid.sight import sees, sheltered
from rules.aegis import chimera, handling, medicine, movement, stealth, turns
from rules.aegis.combatant import Combatant
from rules.aegis.terms import Cover
from rules.names import RuleError


def plan(view: View, command: commands.Command) -> Plan:
    """Raises RuleError."""
    unit = view.actor
    match command:
        case commands.Move(to, pace):
            return view.reach.plan(to, pace)
        case commands.Attack():
            return plan_attack(view, command)
        case commands.Treat(target):
            return _treat(view, target)
        case commands.Rend(target):
            return _rend(view, target)
        case commands.BreakFree():
            return _break_free(view)
        case commands.EndTurn():
            return Plan()
    deed, after = _deed(view, command)
    return DeedPlan(after=after, ap=_spent(unit, after), deed=deed)


def refresh(view: View) -> Unit:
    return replace(view.actor, state=turns.start_turn(view.book, view.actor.state))


def _deed(view: View, command: commands.Command) -> tuple[str, Combatant]:
    book, unit = view.book, view.actor
    state = unit.state
    match command:
        case commands.Draw(index):
            after = handling.draw(book, state, index)
            return f"draws the {after.loadout.in_hand.weapon.name}", after
        case commands.Reload():
            return "reloads", handling.reload(book, state)
        case commands.TakeCover():
            return "takes cover", movement.take_cover(book, state, sheltered(view.terrain, unit.footprint))
        case commands.GoProne():
            return "goes prone", movement.go_prone(book, state)
        case commands.Stand():
            return "stands", movement.stand(book, state)
        case commands.Recover():
            return "recovers", movement.recover(book, state)
        case commands.Hide():
            return "hides", stealth.hide(book, state, _in_plain_view(view))
        case commands.Search():
            return "searches", turns.simple_task(book, state)
        case commands.Choose(location):
            return f"favours the {location.label.lower()}", state.with_stance(choice=location)
        case commands.WorkDoor(cell):
            _check_door(view, cell)
            verb = "shuts" if cell in view.terrain.open_doors else "opens"
            return f"{verb} a door", turns.simple_task(book, state)
        case commands.Extract():
            _check_way_out(view)
            return "gets out", turns.simple_task(book, state)
    raise RuleError("Not an action in this game")


def _spent(unit: Unit, after: Combatant) -> int:
    return unit.state.turn.ap - after.turn.ap


def _in_plain_view(view: View) -> bool:
    unit = view.actor
    for watcher in view.enemies:
        cover = cover_from(view, watcher, unit)
        near = stealth.always_found(view.book, distance(watcher.footprint, unit.footprint))
        if cover is Cover.NONE or (cover is not None and near):
            return True
    return False


def _check_door(view: View, cell: Cell) -> None:
    here, door = view.actor.footprint, Footprint(*cell)
    if cell not in view.terrain.doors or not (adjacent(here, door) and sees(view.terrain, here, door)):
        raise RuleError("No door within reach")
    if any(distance(unit.footprint, door) == 0 and not unit.dead for unit in view.units.values()):
        raise RuleError("Someone is in the doorway")


def _check_way_out(view: View) -> None:
    exits = [row for row in view.objectives if row.side == view.side and row.objective.kind is Goal.EXTRACT]
    here = [row for row in exits if row.objective.area and row.objective.area.touches(view.actor.footprint)]
    if not here:
        raise RuleError("Not at the way out")
    if not any(row.unlocked for row in here):
        raise RuleError("Another objective comes first")
    if not any(row.open for row in here):
        raise RuleError("Enough are out already")
    if view.actor.held_by is not None:
        raise RuleError("Held fast")


def _treat(view: View, id: int) -> CheckPlan:
    medic, patient = view.actor, view.units.get(id)
    if patient is None or patient.side != medic.side:
        raise RuleError("Not one of yours")
    if not within_reach(view.book, view.terrain, medic, patient):
        raise RuleError("Not within reach")
    after, check = medicine.treat(view.book, medic.state, patient.state)
    return CheckPlan(after=after, ap=_spent(medic, after), target=patient, check=check)


def _rend(view: View, id: int) -> ContestPlan:
    unit, victim = view.actor, enemy(view, id)
    after, contest = chimera.rend(view.book, unit.state, victim.state)
    if any(other.held_by == unit.id for other in view.units.values()):
        raise RuleError("Already holding")
    if victim.held_by is not None or not victim.able:
        raise RuleError("Already held" if victim.able else "Already down")
    if not within_reach(view.book, view.terrain, unit, victim):
        raise RuleError("Not within reach")
    return ContestPlan(after=after, ap=_spent(unit, after), target=victim, contest=contest)


def _break_free(view: View) -> ContestPlan:
    unit = view.actor
    if unit.held_by is None:
        raise RuleError("Not held")
    holder = view.units[unit.held_by]
    after, contest = chimera.break_free(view.book, unit.state, holder.state)
    return ContestPlan(after=after, ap=_spent(unit, after), target=holder, contest=contest)
