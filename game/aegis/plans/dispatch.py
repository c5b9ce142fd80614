"""This module chooses the plan for each Ash & Aegis command."""

from game.aegis import commands
from game.aegis.plans import boarding_plans, machine_control_plans
from game.aegis.plans.attack_plans import ap_spent, cover_from, plan_attack, require_enemy, within_reach
from game.aegis.plans.grenade_and_suppress_plans import plan_pointed, plan_smash
from game.aegis.plans.plan_types import AegisPlan, ContestPlan, SimpleActionPlan, TakePlan
from game.aegis.plans.ram_and_tread_plans import plan_impact
from game.aegis.plans.treatment_plans import (
    plan_apply,
    plan_treat,
    require_adjacent_ally,
    require_item_in_reach,
)
from game.aegis.plans.warden_hold import holds_position
from game.aegis.view import AegisView
from game.engine.commands import (
    Attack,
    ClearJam,
    Command,
    Drag,
    Draw,
    EndTurn,
    Extract,
    GoProne,
    LetGo,
    Move,
    Reload,
    Stand,
    Take,
    TakeCover,
    Treat,
    WorkDoor,
)
from game.engine.doors_and_exits import check_door, check_way_out
from game.engine.plans import OTHER_UNIT
from game.grid.cells import distance
from game.grid.footing import burrowable_cells, fits
from game.grid.line_of_sight import sees, sheltered, through_smoke
from rules.aegis.actions import initiative_and_ap, item_use, weapon_handling
from rules.aegis.chimera import form_abilities
from rules.aegis.combat import disarming, overwatch_cost
from rules.aegis.health import drugs
from rules.aegis.movement import movement, stealth
from rules.aegis.terms import Cover
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import Light


def plan(view: AegisView, command: Command) -> AegisPlan:
    """Return the plan for a command. Raises RuleError."""
    unit = view.actor
    if not machine_control_plans.is_available_to(unit, command):
        raise RuleError(machine_control_plans.OUT_OF_PLACE)
    match command:
        case Move(to, pace):
            return view.reach.plan(to, pace)
        case Attack():
            return plan_attack(view, command)
        case commands.Board() | commands.Dismount() | commands.Carry():
            return boarding_plans.plan_seat(view, command)
        case commands.Ram() | commands.Tread() | commands.Swipe() | commands.Steer():
            return plan_impact(view, command)
        case Treat(target):
            return plan_treat(view, target)
        case commands.Apply():
            return plan_apply(view, command)
        case commands.Throw() | commands.Launch() | commands.Plant() | commands.Spray() | commands.Suppress():
            return plan_pointed(view, command)
        case commands.Smash(at):
            return plan_smash(view, at)
        case commands.Disarm(target):
            return _disarm(view, target)
        case Take(name):
            item, source = require_item_in_reach(view, name)
            after = item_use.take(view.book, unit.state, item)
            return TakePlan(
                after=after, ap=ap_spent(unit, after), deed=f"takes the {item.name}", item=item, source=source
            )
        case commands.Rend(target):
            return _rend(view, target)
        case commands.BreakFree():
            return _break_free(view)
        case EndTurn():
            return AegisPlan()
    if special := machine_control_plans.plan(view, command):
        return special
    deed, after = _simple_action(view, command)
    return SimpleActionPlan(after=after, ap=ap_spent(unit, after), deed=deed)


def _simple_action(view: AegisView, command: Command) -> tuple[str, Combatant]:
    book, unit = view.book, view.actor
    state = unit.state
    match command:
        case Draw(index):
            after = weapon_handling.draw(book, state, index)
            return f"draws the {after.loadout.in_hand.weapon.name}", after
        case Reload():
            return "reloads", weapon_handling.reload(
                book, state, machine_control_plans.is_beside_supplies(view)
            )
        case TakeCover():
            return "takes cover", movement.take_cover(book, state, sheltered(view.terrain, unit.footprint))
        case GoProne():
            return "goes prone", movement.go_prone(book, state)
        case Stand():
            return "stands", movement.stand(book, state)
        case commands.Recover():
            return "recovers", movement.recover(book, state)
        case commands.Hide():
            return "hides", stealth.hide(book, state, _in_plain_view(view))
        case commands.Search():
            return "searches", initiative_and_ap.simple_task(book, state)
        case commands.Choose(location):
            return f"favours the {location.label.lower()}", state.with_stance(choice=location)
        case WorkDoor(cell):
            check_door(view, unit, cell)
            verb = "shuts" if cell in view.terrain.open_doors else "opens"
            return f"{verb} a door", initiative_and_ap.simple_task(book, state)
        case Extract():
            check_way_out(view, unit)
            if unit.held_by is not None:
                raise RuleError("Held fast")
            return "gets out", initiative_and_ap.simple_task(book, state)
        case commands.Overwatch():
            return "goes on Overwatch", overwatch_cost.overwatch(book, state)
        case Drag(target):
            return _drag(view, target)
        case LetGo():
            return "lets go", movement.stop_dragging(state)
        case commands.Drop(name):
            after, falling = item_use.drop_item(state, name)
            return f"drops the {falling[0].name}", after
        case commands.Dose(name):
            after = drugs.dose(book, state, name)
            return f"takes a dose of {book.gear[name].name}", after
        case ClearJam():
            return "clears the jam", weapon_handling.clear_jam(state)
        case commands.PushHardware():
            after, pushed = weapon_handling.push_hardware(state), weapon_handling.pushable(state)
            assert pushed is not None
            return f"pushes the {state.loadout.weapons[pushed].name}", after
        case commands.Reboot():
            return "reboots", weapon_handling.reboot(book, state)
        case commands.Urge(target):
            return _urge(view, target)
        case commands.Kicking(tries):
            return "will kick grenades" if tries else "will leave grenades", state.with_stance(kicks=tries)
        case commands.Burrow():
            x, y, size, _ = unit.footprint
            return "burrows", form_abilities.burrow(
                book, state, bool(burrowable_cells(view.terrain, size)[y, x])
            )
        case commands.Undermine():
            return "undermines", form_abilities.undermine(book, state, _has_room_above(view))
        case commands.Emerge():
            return "bursts from the ground", form_abilities.emerge(book, state)
    raise RuleError("Not an action in this game")


def _in_plain_view(view: AegisView) -> bool:
    unit = view.actor
    for watcher in (each for each in view.units.values() if each.side != view.side):
        cover = cover_from(view, watcher, unit)
        near = stealth.always_found(view.book, watcher.state, distance(watcher.footprint, unit.footprint))
        screened = (
            through_smoke(view.terrain, watcher.footprint, unit.footprint)
            or view.light(unit.footprint) is Light.DARK
        )
        if watcher.watching and cover is not None and (near or (cover is Cover.NONE and not screened)):
            return True
    return False


def _drag(view: AegisView, id: int) -> tuple[str, Combatant]:
    body = require_adjacent_ally(view, id)
    if any(other.state.stance.dragging == id and other is not view.actor for other in view.allies):
        raise RuleError("Someone else has them")
    return f"takes hold of {OTHER_UNIT}", movement.drag(view.book, view.actor.state, id, body.state)


def _urge(view: AegisView, id: int) -> tuple[str, Combatant]:
    unit, ally = view.actor, view.units.get(id)
    if ally is None or ally is unit or ally.side != view.side or not ally.watching:
        raise RuleError("Not an ally who can act")
    if view.resumes is not None:
        raise RuleError("Only in your own turn")
    if not sees(view.terrain, unit.footprint, ally.footprint):
        raise RuleError("No line of sight")
    return f"urges {OTHER_UNIT} on", initiative_and_ap.voice_of_command(view.book, unit.state, ally.state)[0]


def _has_room_above(view: AegisView) -> bool:
    place = view.actor.footprint
    return fits(view.terrain, place) and view.terrain.doors.isdisjoint(place.cells())


def _disarm(view: AegisView, id: int) -> ContestPlan:
    unit, target = view.actor, require_enemy(view, id)
    if not within_reach(view.book, view.terrain, unit, target):
        raise RuleError("Not within reach")
    after, contest = disarming.disarm(view.book, unit.state, target.state)
    return ContestPlan(after=after, ap=ap_spent(unit, after), target=target, contest=contest)


def _rend(view: AegisView, id: int) -> ContestPlan:
    unit, victim = view.actor, require_enemy(view, id)
    after, contest = form_abilities.rend(
        view.book, unit.state, victim.state, holds_position(victim, unit.footprint)
    )
    if any(other.held_by == unit.id for other in view.units.values()):
        raise RuleError("Already holding")
    if victim.held_by is not None or not victim.able:
        raise RuleError("Already held" if victim.able else "Already down")
    if not within_reach(view.book, view.terrain, unit, victim):
        raise RuleError("Not within reach")
    return ContestPlan(after=after, ap=ap_spent(unit, after), target=victim, contest=contest)


def _break_free(view: AegisView) -> ContestPlan:
    unit = view.actor
    if unit.held_by is None:
        raise RuleError("Not held")
    holder = view.units[unit.held_by]
    after, contest = form_abilities.break_free(
        view.book, unit.state, holder.state, holds_position(unit, holder.footprint)
    )
    return ContestPlan(after=after, ap=ap_spent(unit, after), target=holder, contest=contest)
