"""This module adds charges to an Ash & Aegis view, and hides the ids of unseen units."""

from typing import Any

from msgspec.structs import replace

from game.aegis.components import Charge
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.engine.components import Identity
from game.engine.context.side_knowledge import if_known
from game.engine.context.view_builder import ViewBuilder


class AegisViewBuilder(ViewBuilder[AegisUnit, AegisView]):
    VIEW = AegisView

    def _extra_fields(self, side: str | None) -> dict[str, Any]:
        return {
            "charges": tuple(charge for charge in self._world.all(Charge) if self._knows_charge(side, charge))
        }

    def _knows_charge(self, side: str | None, charge: Charge) -> bool:
        if side is None or self._world.get(charge.by, Identity).side == side:
            return True
        return self._fog.knows(side, charge.by) and self._fog.sees_cell(side)(charge.cell)

    def _censor(self, side: str | None, units: dict[int, AegisUnit]) -> dict[int, AegisUnit]:
        """Hide unseen units: those that hurt a Behemoth, and any that hold or are dragged."""
        if side is None:
            return units
        for id, unit in units.items():
            stance = unit.state.stance
            if not (stance.grudge or stance.dragging or unit.held_by):
                continue
            shown = replace(
                stance,
                grudge=if_known(stance.grudge, units),
                battered_by=tuple(frame for frame in stance.battered_by if frame in units),
                dragging=if_known(stance.dragging, units),
            )
            held_by = if_known(unit.held_by, units)
            if (shown, held_by) != (stance, unit.held_by):
                units[id] = replace(unit, state=replace(unit.state, stance=shown), held_by=held_by)
        return units
