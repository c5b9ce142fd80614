"""This module gets the most from a Frame: the link, repairs, ammunition and jump jets."""

import numpy as np

from game.aegis import commands
from game.aegis.bots.greedy_attack_choice import best_attack
from game.aegis.bots.navigation import Field, hazard_cost, metres_from
from game.aegis.decisions import BEARABLE_BLEED
from game.aegis.view import AegisView
from game.engine.bots.bot import first_legal
from game.engine.commands import Command, Move
from game.grid.cells import distance
from game.grid.terrain import DECIMETRES, GROUND
from rules.aegis.actions.initiative_and_ap import has_unused_talent
from rules.aegis.chimera.behemoth import is_behemoth
from rules.aegis.machines import frames, lace
from rules.aegis.terms import HARDPOINTS, MOBILITY, RigSystem, SystemCondition, TalentEffect
from rules.aegis.units import link_states
from rules.terms import Pace

JUMP_SAVES = 19
"""A jump must take this many metres off the way."""
SAFE_HEIGHT = 3
"""This many metres of height put a Frame out of reach."""
THREATENED_WITHIN = 4
VITAL_SYSTEMS = (RigSystem.REACTOR, RigSystem.SENSORS, RigSystem.RIGHT_HARDPOINT)


def adjust_link(view: AegisView) -> Command | None:
    """Take the deepest link that the pilot can bear, and an Overclock that buys another shot."""
    state = view.actor.state
    if state.frame is None:
        return None
    bleed, fighting = state.mind.body.bleed, bool(view.enemies)
    merging = bleed < BEARABLE_BLEED and (fighting or state.frame.link == link_states.MERGE)
    wanted = 0
    if bleed <= 2 * BEARABLE_BLEED:
        wanted = min(
            link_states.deepest_state(view.book, state),
            link_states.MERGE if merging else link_states.MERGE - 1,
        )
    one_short = fighting and state.turn.attacks and state.turn.ap == view.book.core.ap.attack - 1
    within_limit = state.mind.body.lace.overclocks < lace.overclock_limit(view.book, state.mind)
    can_take_bleed = bleed + 1 < view.book.core.wounds.bleed[0]
    options: list[Command] = [commands.Reboot(), commands.Link(wanted)]
    if one_short and within_limit and can_take_bleed:
        options.append(commands.Overclock())
    if fighting and can_take_bleed:
        options += map(commands.Compensate, VITAL_SYSTEMS)
    return first_legal(view, *options) or _last_shot(view)


def _last_shot(view: AegisView) -> Command | None:
    """Push an Offline system, and so lose it for good, only if that gives an attack where there is none."""
    state = view.actor.state
    if not has_unused_talent(state, TalentEffect.PUSHES_HARDWARE) or best_attack(view):
        return None
    offline = (
        each for each in (RigSystem.SENSORS, *HARDPOINTS) if state.system(each) is SystemCondition.OFFLINE
    )
    pushes = (push for push in map(commands.PushHardware, offline) if view.objection(push) is None)
    return next((push for push in pushes if best_attack(view.after(push))), None)


def maintain_frame(view: AegisView) -> Command | None:
    """Repair, resupply or rest a Frame that has nothing to shoot at."""
    unit = view.actor
    state = unit.state
    if state.frame is None:
        return None

    stranded = [
        ally.id
        for ally in view.allies
        if ally.state.frame
        and not ally.aboard
        and all(ally.state.system(leg) >= SystemCondition.OFFLINE for leg in MOBILITY)
    ]
    tremors = any(is_behemoth(enemy.state) for enemy in view.enemies)
    worst_first = sorted(RigSystem, key=lambda each: -state.system(each))
    options: list[Command] = [commands.DamageControl(system) for system in worst_first]
    if not state.loadout.in_hand.spares or not view.enemies:
        options.append(commands.Resupply())
    if state.mind.body.bleed >= view.book.core.wounds.bleed[0]:
        options += [*(commands.Apply(remedy, unit.id) for remedy in lace.BLEED_REMEDIES), commands.Rest()]
    if (stranded or tremors) and not state.body.quad:
        options.append(commands.Adapt())
    options += map(commands.Carry, stranded)
    if frames.is_crippled(state):
        options.append(commands.Dismount())
    return first_legal(view, *options)


def leap_clear(view: AegisView) -> Command | None:
    """Jump onto a roof, from something with claws that has come close, keeping a charge to get down with."""
    frame, here = view.actor.state.frame, view.actor.footprint
    if not (frame and frame.jumps > 1 and view.reach.jump):
        return None
    large_melee = (
        each for each in view.enemies if each.state.loadout.in_hand.weapon.melee and each.footprint.size > 1
    )
    if all(distance(here, each.footprint) > THREATENED_WITHIN for each in large_melee):
        return None
    high = view.terrain.layers[..., GROUND] / DECIMETRES >= view.terrain.level(here.cell) + SAFE_HEIGHT
    return _jump(view, np.where(high, metres_from(view, here), np.inf), np.inf)


def jump_shortcut(view: AegisView, way: Field) -> Command | None:
    here = view.actor.footprint
    return _jump(view, way, way[here.y, here.x] - JUMP_SAVES)


def _jump(view: AegisView, badness: Field, at_most: float) -> Command | None:
    gait = view.reach.jump
    if gait is None:
        return None
    scores = np.where(
        view.reach.within(gait, gait.ap) & view.reach.stops, badness + hazard_cost(view), np.inf
    )
    y, x = divmod(int(scores.argmin()), scores.shape[1])
    return first_legal(view, Move((x, y), Pace.JUMP)) if scores[y, x] < at_most else None
