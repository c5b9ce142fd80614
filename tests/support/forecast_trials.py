"""Forecasts are compared with what then happens, over whole games."""

from collections import Counter
from typing import NamedTuple

from game.aegis.commands import Emerge, Rend, Spray, Swipe, Tread
from game.api import Battle, forecast, hire, load_scenario
from game.engine.commands import Attack, EndTurn
from game.engine.match_config import Opposition
from game.engine.scenario import Controller
from game.grid.cells import distance

SOLO = (
    "first-contact",
    "stalker-in-the-stacks",
    "undercut",
    "claim-jumpers",
    "pearl-harvest",
    "wardens-ground",
    "kestrel-relay",
    "long-road",
    "the-wall",
)
"""These are the solo scenarios that have Chimera."""
BINS = (0.01, 0.05, 0.15, 0.3, 0.5, 0.7, 1.01)


class Outcome(NamedTuple):
    chance: float
    dropped: bool


class Trial:
    def __init__(self):
        self.counts, self.drops, self.dangers, self.misses = Counter(), [], [], []

    def play(self, name, seed, bot="greedy"):
        battle = Battle(load_scenario(name), seed)
        sides = battle.setup.scenario.sides
        ours = next(side.id for side in sides if side.controller is Controller.PERSON)
        bots = {side.id: hire(bot if side.id == ours else side.controller, side.id, seed) for side in sides}
        while side := battle.to_act:
            view = battle.view(ours)
            threat = (
                None if side == ours else next((t for t in forecast(view) if t.enemy == view.active), None)
            )
            before = battle.view(None)
            victims = play_turn(battle, bots)
            if threat and threat.scripted:
                self._note((name, seed, view.round), before, threat, victims, battle.view(None))
        return self

    def _note(self, where, view, threat, victims, after):
        first = victims[0] if victims else None
        self.counts.update(turns=1, named=first == threat.victim, attacks=first is not None)
        if first != threat.victim:
            self.misses.append((*where, view.units[threat.enemy].name, threat.victim, first))
        if first is not None:
            self.counts["in cells"] += (
                first in view.units and view.units[first].footprint.cell in threat.cells
            )
        if threat.victim in after.units:
            self.drops.append(Outcome(threat.drop, not after.units[threat.victim].able))

    def play_standing_still(self, name, seed, bot="greedy"):
        """At each of a squad's turns, see who would be down by their next if none of them did anything."""
        battle = Battle(load_scenario(name), seed)
        sides = battle.setup.scenario.sides
        ours = next(side.id for side in sides if side.controller is Controller.PERSON)
        bots = {side.id: hire(bot if side.id == ours else side.controller, side.id, seed) for side in sides}
        last_round = 0
        while side := battle.to_act:
            view = battle.view(ours)
            if side == ours and view.round > last_round and view.enemies and not view.decision:
                last_round = view.round
                self._stand_still(battle, {id: each.independent_copy() for id, each in bots.items()}, ours)
            play_turn(battle, bots)
        return self

    def _stand_still(self, real, bots, ours):
        battle, view = Battle.resume(real.snapshot()), real.view(ours)
        waiting = {
            id: p
            for id, p in view.forecast(Opposition()).dangers_before_own_turn.items()
            if view.units[id].acts
        }
        battle.apply(EndTurn())
        while waiting:
            now = battle.view(None)
            for id in [id for id in waiting if battle.outcome or id == now.active or not now.units[id].able]:
                self.dangers.append(Outcome(waiting.pop(id), not now.units[id].able))
            if battle.to_act == ours and not now.decision:
                battle.apply(EndTurn())
            elif battle.to_act:
                battle.apply(bots[battle.to_act].decide(battle.view(battle.to_act)))

    def share(self, what, of):
        return self.counts[what] / max(1, self.counts[of])


def play_turn(battle, bots):
    """Play one unit's turn, and return whom it attacked, in order."""
    turn, victims = battle.view(None).turn, []
    while (side := battle.to_act) and battle.view(None).turn == turn:
        view = battle.view(side)
        command = bots[side].decide(view)
        victims += [] if view.decision else victims_of(view, command)
        if isinstance(command, EndTurn):
            victims += [unit.id for unit in view.enemies if unit.held_by == view.active]
        battle.apply(command)
    return victims


def victims_of(view, command):
    match command:
        case Attack(target) | Rend(target):
            return [target]
        case Spray(at):
            return [unit.id for unit in view.enemies if unit.footprint.cell == at]
        case Tread() | Swipe():
            return [unit.id for unit in view.preview(command).victims if unit in view.enemies]
        case Emerge():
            return [unit.id for unit in view.enemies if not distance(unit.footprint, view.actor.footprint)]
    return []


def calibration(outcomes):
    """Yield, for each range of chances: its ends, its count, its mean, and the share that came true."""
    for low, high in zip((0, *BINS), BINS, strict=False):
        if some := [each for each in outcomes if low <= each.chance < high]:
            count = len(some)
            yield (
                low,
                high,
                count,
                sum(each.chance for each in some) / count,
                sum(each.dropped for each in some) / count,
            )
