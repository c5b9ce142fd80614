"""This module adds the timing track to an Aetherfall view, and hides blind declarations."""

from collections.abc import Container
from typing import Any

from msgspec.structs import replace

from game.aetherfall.components import Token
from game.aetherfall.context.battlefield import AetherfallBattlefield
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import Targeted
from game.engine.context.side_knowledge import UNKNOWN, if_known
from game.engine.context.view_builder import ViewBuilder
from rules.aetherfall.book import Book
from rules.aetherfall.timing import next_round_starts


class AetherfallViewBuilder(ViewBuilder[AetherfallUnit, AetherfallView]):
    VIEW = AetherfallView

    _book: Book
    _field: AetherfallBattlefield

    def _extra_fields(self, side: str | None) -> dict[str, Any]:
        return {"count": self._count_known_to(side), "balance": self._field.timing.balance}

    def _count_known_to(self, side: str | None) -> int:
        """Return the count, or while only unseen units are to declare, the latest that a side is sure of."""
        clock, count = self._field.clock, self._field.timing.count
        if side is None or clock.active is None:
            return count
        if any(self._fog.knows(side, id) for id in (clock.active, *clock.waiting)):
            return count
        tokens = (token for id, token in self._units.query(Token) if self._fog.knows(side, id))
        round_began = next_round_starts(self._book, count) - self._book.core.counts.round
        return max([round_began, *(token.started for token in tokens)])

    def _censor(self, side: str | None, units: dict[int, AetherfallUnit]) -> dict[int, AetherfallUnit]:
        """Hide blind declarations and unseen ids. At an open table, whoever declares next is the reader."""
        reader = side or (
            units[active].side if (active := self._field.clock.active) in units and active else None
        )
        known = dict(units)
        for id, unit in units.items():
            if (token := unit.token) and token.blind and unit.side != reader:
                known[id] = replace(unit, token=None)
            elif token and isinstance(token.command, Targeted) and token.command.target not in units:
                known[id] = replace(
                    unit, token=replace(token, command=replace(token.command, target=UNKNOWN))
                )
            if side and (unit.state.stance.enchantments or unit.dragging):
                known[id] = _without_unseen(known[id], units)
        return known


def _without_unseen(unit: AetherfallUnit, seen: Container[int]) -> AetherfallUnit:
    """Blank the id of whoever laid a charm on a unit, or is dragged by it, unless they are seen."""
    true = unit.state.stance
    charms = tuple(replace(each, caster=if_known(each.caster, seen)) for each in true.enchantments)
    shown = replace(true, enchantments=charms, dragging=if_known(true.dragging, seen))
    return unit if shown == true else replace(unit, state=replace(unit.state, stance=shown))
