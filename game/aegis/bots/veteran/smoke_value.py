"""This module scores smoke that is thrown over friends who must stay where they are."""

from collections.abc import Iterator

from msgspec.structs import replace

from game.aegis.bots.veteran import damage_value
from game.aegis.bots.veteran.threat_map import KnownEnemy, share_taken_in_a_turn
from game.aegis.commands import Launch, Throw
from game.aegis.light_and_hazards import is_in_cloud
from game.aegis.plans.grenade_landing_and_risk import BlastPlan, smoke_cells_of
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Command
from game.engine.components import CloudKind
from game.engine.scenario import Goal
from game.grid.cells import Area, Footprint, distance
from game.grid.line_of_sight import sees

LASTS = 2
"""A cloud is counted on for this many of the enemy's turns."""
BLINDED = 8
"""Each friend in it loses shots worth this much."""
COMING_WITHIN = 25
"""A friend this near to ground that is to be held will be on it next turn."""


def smoke_screens(
    view: AegisView, against: list[KnownEnemy], template: Throw | Launch
) -> Iterator[tuple[Command, BlastPlan, float]]:
    """Yield a throw at each piece of ground to be held that distant guns overlook."""
    for row in view.open_objectives:
        area = row.objective.area
        if row.objective.kind is not Goal.HOLD or area is None:
            continue
        middle = Footprint(*area.middle)
        guns = [
            enemy
            for enemy in against
            if not enemy.state.loadout.in_hand.weapon.melee
            and distance(enemy.place, middle) > view.terrain.smoke_range
            and sees(view.terrain, enemy.place, middle)
        ]
        command = replace(template, at=area.middle)
        if not guns or is_in_cloud(view.clouds, middle, CloudKind.SMOKE) or view.objection(command):
            continue
        plan = view.preview(command)
        covered = area.middle in smoke_cells_of(view.terrain, plan.blast, plan.start)
        if covered and not plan.falls_short and (holders := _holders(view, area)):
            harm = sum(each.certainty * share_taken_in_a_turn(view, each, holders[0]) for each in guns)
            rounds = min(LASTS, row.need - row.have)
            yield command, plan, rounds * (harm * damage_value.SOLDIER - BLINDED * len(holders))


def _holders(view: AegisView, area: Area) -> list[AegisUnit]:
    middle = Footprint(*area.middle)
    return [
        ally
        for ally in view.allies
        if ally.threat and not ally.machine and distance(ally.footprint, middle) <= COMING_WITHIN
    ]
