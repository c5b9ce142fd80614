"""What an Aetherfall unit is made of."""

from collections.abc import Container
from typing import TYPE_CHECKING, Any

from msgspec.structs import astuple, replace

from game.aetherfall.components import AetherfallEntity, Timing, Token
from game.aetherfall.events import Tipped
from game.aetherfall.unit import AetherfallUnit
from game.aetherfall.view import AetherfallView
from game.engine.commands import EndTurn, Targeted
from game.engine.components import STAGED, Identity
from game.engine.context import BattleContext, System
from game.engine.decisions import Decision
from game.engine.knowledge import UNKNOWN, if_known
from game.engine.scenario import Force
from game.grid.cells import Footprint, distance
from game.grid.terrain import Terrain
from rules.aetherfall.book import Book, open_book
from rules.aetherfall.figure import Bearing, Figure, Harness, Persona, Vitals
from rules.aetherfall.muster import casualty, muster
from rules.aetherfall.tables import Profile
from rules.aetherfall.timing import next_round_starts


class AetherfallContext(BattleContext[AetherfallUnit]):
    book: Book
    VIEW = AetherfallView
    ENTITY = AetherfallEntity

    if TYPE_CHECKING:

        def view(
            self, side: str | None, decision: Decision | None = None, can_undo: bool = False
        ) -> AetherfallView: ...

    def _open(self) -> Terrain:
        self.book = open_book(self.setup.options, self.setup.rules)
        return Terrain.of(self.setup.map, self.scenario.sight)

    def _assemble(self, id: int) -> AetherfallUnit:
        get = self.world.get
        state = Figure(get(id, Persona), get(id, Vitals), get(id, Harness), get(id, Bearing))
        return AetherfallUnit(
            id, get(id, Identity), get(id, Footprint), state=state, token=self.world.find(id, Token)
        )

    def _particulars(self, side: str | None) -> dict[str, Any]:
        return {"count": self._count_known_to(side), "balance": self.timing.balance}

    def _count_known_to(self, side: str | None) -> int:
        """While only unseen units are to declare, return the latest count that the side can be sure of."""
        clock, count = self.clock, self.timing.count
        if side is None or clock.active is None:
            return count
        if any(self.knows(side, id) for id in (clock.active, *clock.waiting)):
            return count
        tokens = (unit.token for unit in self.units() if unit.token and self.knows(side, unit.id))
        round_began = next_round_starts(self.book, count) - self.book.core.counts.round
        return max([round_began, *(token.started for token in tokens)])

    def _censor(self, side: str | None, units: dict[int, AetherfallUnit]) -> dict[int, AetherfallUnit]:
        """At an open table, a blind declaration is kept from whoever declares next."""
        reader = side or (units[active].side if (active := self.clock.active) in units and active else None)
        known = dict(units)
        for id, unit in units.items():
            if (token := unit.token) and token.blind and unit.side != reader:
                known[id] = replace(unit, token=None)
            elif token and isinstance(token.command, Targeted) and token.command.target not in units:
                known[id] = replace(unit, token=replace(token, command=replace(token.command, target=0)))
            if side and (unit.state.bearing.enchantments or unit.dragging):
                known[id] = _without_unseen(known[id], units)
        return known

    @property
    def timing(self) -> Timing:
        return self.world.find(self.field, Timing) or Timing(0, self.scenario.baseline)

    def store(self, id: int, state: Figure) -> None:
        bearing = state.bearing
        if UNKNOWN in (bearing.dragging, *(each.caster for each in bearing.enchantments)):
            # The state comes from a plan, which was made from a censored view.
            true = self.world.get(id, Bearing)
            casters = {each.name: each.caster for each in true.enchantments}
            charms = tuple(
                replace(each, caster=casters.get(each.name)) if each.caster == UNKNOWN else each
                for each in bearing.enchantments
            )
            dragging = true.dragging if bearing.dragging == UNKNOWN else bearing.dragging
            state = state.with_bearing(enchantments=charms, dragging=dragging)
        self.put(id, *astuple(state))

    def tip(self, shift: int) -> None:
        """Everyone feels the balance move."""
        if shift:
            self.put(self.field, Timing(self.timing.count, self.timing.balance + shift))
            self.emit(Tipped(shift, self.timing.balance))

    def profile(self, unit: str) -> Profile:
        return self.setup.profiles.get(unit) or self.book.units[unit]

    def enlist(self, id: int, force: Force) -> None:
        state = muster(self.book, self.profile(force.unit))
        self.store(id, casualty(state) if force.casualty else state)
        if self.world.get(id, Identity).wave == STAGED:
            count = self.timing.count
            self.put(id, Token("Wait", count, next_round_starts(self.book, count), EndTurn()))

    def heal(self, id: int) -> None:
        self.put(id, Vitals())

    def let_go(self, id: int) -> None:
        self.change(id, Bearing, dragging=None)

    def finds_within(self, seeker: int) -> float:
        return self.book.core.ground.close

    def senses(self, seeker: int, other: int) -> bool:
        one, two = self.unit(seeker), self.unit(other)
        life, magic = one.sensing
        reach = max(life, magic * two.magical)
        return not (two.machine or two.dead) and distance(one.footprint, two.footprint) <= reach


def _without_unseen(unit: AetherfallUnit, seen: Container[int]) -> AetherfallUnit:
    """Blank the id of whoever laid a charm on a unit, or is dragged by it, unless they are seen."""
    true = unit.state.bearing
    charms = tuple(replace(each, caster=if_known(each.caster, seen)) for each in true.enchantments)
    shown = replace(true, enchantments=charms, dragging=if_known(true.dragging, seen))
    return unit if shown == true else replace(unit, state=replace(unit.state, bearing=shown))


AetherSystem = System[AetherfallContext]
