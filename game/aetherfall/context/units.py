"""This module says what an Aetherfall unit is made of."""

from msgspec.structs import astuple, replace

from game.aetherfall.components import Token
from game.aetherfall.context.battlefield import AetherfallBattlefield
from game.aetherfall.events import WAIT_LABEL
from game.aetherfall.unit import AetherfallUnit
from game.engine.commands import EndTurn
from game.engine.components import ORGANISER_WAVE, Identity
from game.engine.context.side_knowledge import UNKNOWN
from game.engine.context.units import Units
from game.engine.scenario import Force
from game.grid.cells import Footprint, distance
from rules.aetherfall.book import Book
from rules.aetherfall.figure import Character, Figure, Loadout, Stance, Vitals
from rules.aetherfall.muster import as_casualty, build_figure
from rules.aetherfall.tables import Profile
from rules.aetherfall.timing import next_round_starts


class AetherfallUnits(Units[AetherfallUnit]):
    _book: Book
    _field: AetherfallBattlefield

    def _assemble(self, id: int) -> AetherfallUnit:
        get = self._world.get
        state = Figure(get(id, Character), get(id, Vitals), get(id, Loadout), get(id, Stance))
        return AetherfallUnit(
            id, get(id, Identity), get(id, Footprint), state=state, token=self._world.find(id, Token)
        )

    def store(self, id: int, state: Figure) -> None:
        stance = state.stance
        if UNKNOWN in (stance.dragging, *(each.caster for each in stance.enchantments)):
            # The state comes from a plan, which was made from a censored view.
            true = self._world.get(id, Stance)
            casters = {each.name: each.caster for each in true.enchantments}
            charms = tuple(
                replace(each, caster=casters.get(each.name)) if each.caster == UNKNOWN else each
                for each in stance.enchantments
            )
            dragging = true.dragging if stance.dragging == UNKNOWN else stance.dragging
            state = state.with_stance(enchantments=charms, dragging=dragging)
        self._world.put(id, *astuple(state))

    def profile(self, unit: str) -> Profile:
        return self._setup.profiles.get(unit) or self._book.units[unit]

    def add_components(self, id: int, force: Force) -> None:
        state = build_figure(self._book, self.profile(force.unit))
        self.store(id, as_casualty(state) if force.casualty else state)
        if self._world.get(id, Identity).wave == ORGANISER_WAVE:
            count = self._field.timing.count
            self._world.put(id, Token(WAIT_LABEL, count, next_round_starts(self._book, count), EndTurn()))

    def heal(self, id: int) -> None:
        self._world.put(id, Vitals())

    def stop_dragging(self, id: int) -> None:
        self._world.change(id, Stance, dragging=None)

    def finds_within(self, seeker: AetherfallUnit) -> float:
        return self._book.core.ground.close

    def senses(self, seeker: AetherfallUnit, other: AetherfallUnit) -> bool:
        life, magic = seeker.sensing
        reach = max(life, magic) if other.magical else life
        return not (other.machine or other.dead) and distance(seeker.footprint, other.footprint) <= reach
