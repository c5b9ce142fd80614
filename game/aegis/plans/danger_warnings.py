"""This module works out what a player should be told before they move somewhere, or stay there."""

from collections.abc import Sequence

from game.aegis.light_and_hazards import contaminants_at, is_in_cloud
from game.aegis.plans.grenade_landing_and_risk import blast_exposure
from game.aegis.plans.ram_and_tread_plans import next_path, trodden_cells
from game.aegis.view import AegisView
from game.engine.card_and_action_types import percent
from game.engine.components import CloudKind, ThingKind
from game.grid.cells import Cell, Footprint, distance
from game.grid.line_of_sight import sees, through_smoke
from rules.aegis.chimera.behemoth import is_behemoth, swipe_metres
from rules.aegis.combat.blast import burn
from rules.aegis.health import contamination


def threats(view: AegisView) -> list[str]:
    """Return what will hurt the actor if its turn ends where it is."""
    unit = view.actor
    if unit.burrowed:
        return []
    flags = {
        "In the fire": is_in_cloud(view.clouds, unit.footprint, CloudKind.FIRE)
        and bool(burn(view.book, unit.state)),
        "Over a Burrower": is_in_cloud(view.clouds, unit.footprint, CloudKind.TREMOR),
        "In the Behemoth's path": any(
            unit.id != each.id
            and not trodden_cells(each, next_path(view.book, each)).isdisjoint(unit.footprint.cells())
            for each in view.units.values()
            if each.course
        ),
        "In the charge's blast": any(
            blast_exposure(view.terrain, each.blast, each.cell, unit) for each in view.charges
        ),
    }
    return [name for name, applies in flags.items() if applies]


def warnings(there: AegisView, path: Sequence[Cell]) -> tuple[str, ...]:
    """Return the dangers to an actor who has come by this path."""
    unit, terrain = there.actor, there.terrain
    if unit.burrowed:
        return ()
    steps = [unit.footprint.at(cell) for cell in path]
    watchers = [enemy.footprint for enemy in there.enemies if enemy.state.turn.overwatch]
    triggers = [
        thing for thing in there.things if thing.kind is ThingKind.TRIGGER and thing.side != unit.side
    ]
    flags = {
        "Draws Overwatch": any(
            sees(terrain, a, b) and not through_smoke(terrain, a, b) for a in watchers for b in steps
        ),
        "Springs the trigger": any(
            distance(Footprint(*each.cell), step) <= each.radius for each in triggers for step in steps
        ),
        "Warden territory": any(
            home.territory and home.unit != unit.id and home.circle.holds(unit.footprint)
            for home in there.homes
        ),
        "Within its swipe": any(
            is_behemoth(each.state)
            and distance(each.footprint, unit.footprint) <= swipe_metres(there.book, each.state)
            for each in there.enemies
        ),
        "A Burrower lies here": any(
            each.burrowed and each.able and not set(each.footprint.cells()).isdisjoint(unit.footprint.cells())
            for each in there.units.values()
            if each.side != unit.side
        ),
        "Undermined": is_in_cloud(there.clouds, unit.footprint, CloudKind.CRACKS),
    }
    sources = (
        there.book.contaminants[name]
        for name in contaminants_at(there.scenario, there.clouds, unit.footprint)
    )
    checks = (
        contamination.exposure_check(there.book, unit.state, source)
        for source in sources
        if not contamination.immunity(unit.state, source)
    )
    exposures = [f"{check.purpose}: {percent(1 - check.chance)} to fail" for check in checks]
    return (*threats(there), *(name for name, applies in flags.items() if applies), *exposures)
