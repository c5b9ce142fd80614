"""This module decides when a bot throws smoke to protect a friend."""

from msgspec.structs import replace

from game.aegis.bots.attack_candidates import attack_actions, blast_of
from game.aegis.commands import Throw
from game.aegis.light_and_hazards import is_in_cloud
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.commands import Command
from game.engine.components import CloudKind
from game.grid.cells import distance
from game.grid.line_of_sight import sees
from rules.aegis.actions import item_use
from rules.aegis.health import medicine
from rules.aegis.terms import Instinct, Payload


def lay_smoke(view: AegisView) -> Command | None:
    """Throw smoke over a friend who is badly hurt or burdened, and under fire that smoke would block."""
    shooters = [enemy for enemy in view.enemies if _attacks_from_afar(enemy)]
    if not shooters:
        return None
    needy = [
        friend
        for friend in view.units.values()
        if friend.side == view.side and _needs_screening(view, friend, shooters)
    ]
    throws = [
        action.pointed
        for action in (attack_actions(view) if needy else ())
        if isinstance(action.pointed, Throw) and not action.reason
    ]
    for template in (each for each in throws if blast_of(view, each).payload is Payload.SMOKE):
        for friend in needy:
            command = replace(template, at=friend.footprint.cell)
            if not view.objection(command) and not view.preview(command).falls_short:
                return command
    return None


def _attacks_from_afar(unit: AegisUnit) -> bool:
    return not unit.state.loadout.in_hand.weapon.melee or Instinct.CAUSTIC in unit.state.character.instincts


def _needs_screening(view: AegisView, friend: AegisUnit, shooters: list[AegisUnit]) -> bool:
    state = friend.state
    helpless = medicine.needs_treatment(view.book, state) or state.stance.dragging is not None
    burdened = friend.able and any(
        row.objective.item and item_use.count(state, row.objective.item) for row in view.objectives
    )
    if not (helpless or burdened) or is_in_cloud(view.clouds, friend.footprint, CloudKind.SMOKE):
        return False
    return any(
        distance(enemy.footprint, friend.footprint) > view.terrain.smoke_range
        and sees(view.terrain, enemy.footprint, friend.footprint)
        for enemy in shooters
    )
