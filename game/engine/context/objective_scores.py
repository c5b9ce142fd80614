"""This module reads the objectives' scores, both as they are and as each side believes them to be."""

from typing import Any

from msgspec.structs import replace

from game.engine.components import ORGANISER_WAVE, Identity, Scoreboard, Standing, Withdrawn
from game.engine.context.battlefield import Battlefield
from game.engine.context.side_knowledge import Fog
from game.engine.context.sides import Sides
from game.engine.context.units import Units
from game.engine.objective_progress import Progress, counts_for, is_inside, objective_progress
from game.engine.scenario import Goal, Setup
from game.engine.world import World

NOTHING_HEARD = Scoreboard()


class Scores:
    def __init__(
        self, world: World, setup: Setup, field: Battlefield, sides: Sides, units: Units[Any], fog: Fog
    ) -> None:
        self._world, self._setup, self._field = world, setup, field
        self._sides, self._units, self._fog = sides, units, fog
        objectives = (each for side in setup.scenario.sides for each in side.objectives)
        self._reach_rows = [index for index, each in enumerate(objectives) if each.kind is Goal.REACH]
        self._actual: tuple[object, tuple[Progress, ...]] = None, ()
        self._known: dict[str, tuple[object, tuple[Progress, ...]]] = {}

    def clear_cache(self) -> None:
        self._known.clear()

    def actual(self) -> tuple[Progress, ...]:
        """Return every side's objectives, with their true scores."""
        if (standings := self._world.query(Standing)) is not self._actual[0]:
            progress = {side: self._sides.standing(side).progress for side in self._sides}
            sides = tuple(map(self._sides.with_drawn_forces, self._setup.scenario.sides))
            setup = replace(self._setup, scenario=replace(self._setup.scenario, sides=sides))
            self._actual = standings, objective_progress(setup, progress)
        return self._actual[1]

    def known_to(self, side: str) -> tuple[Progress, ...]:
        """Return the objectives as a side would score them. Once the battle is over, it knows the truth."""
        rows, known = self.actual(), self._fog.knowledge(side)
        if self._field.outcome:
            return rows
        positions = (known, self._units.aspects()) if self._positions_matter(side, rows) else None
        facts = rows, known.met, known.fallen, self.scoreboard(side), positions
        cached = self._known.get(side)
        if cached is None or cached[0] != facts:
            cached = self._known[side] = facts, self._estimate_all(side)
        return cached[1]

    def is_known_exactly(self, side: str, row: Progress) -> bool:
        """Say whether a side always knows an objective's true score.

        Rounds held or survived are announced to all. Any other score could give an unseen unit away.
        """
        if row.objective.kind is Goal.ELIMINATE:
            return row.side != side and len(self._sides) == 2
        return row.side == side or row.objective.terms.timed

    def scoreboard(self, side: str) -> Scoreboard:
        return self._world.find(self._sides[side], Scoreboard) or NOTHING_HEARD

    def _positions_matter(self, side: str, rows: tuple[Progress, ...]) -> bool:
        """Say whether estimates must follow every change in the units.

        Between two sides they need not until the other reaches a place, as it sees no more arrive than have.
        """
        return len(self._sides) > 2 or any(
            rows[index].have and rows[index].side != side for index in self._reach_rows
        )

    def _estimate_all(self, side: str) -> tuple[Progress, ...]:
        rows = [
            row if self.is_known_exactly(side, row) else self._estimate(side, index, row)
            for index, row in enumerate(self.actual())
        ]
        met = {None, *(row.objective.id for row in rows if row.met)}
        return tuple(
            replace(row, unlocked=False) if row.side != side and row.objective.after not in met else row
            for row in rows
        )

    def _estimate(self, side: str, index: int, row: Progress) -> Progress:
        """Score an objective by what a side has seen."""
        if row.objective.kind is Goal.ELIMINATE:
            return self._estimate_losses(side, row)
        board = self.scoreboard(side)
        if row.objective.terms.leaving:
            return replace(row, have=row.have - board.missed.count(index))
        if row.met and board.reported[index : index + 1] == (row.need,):
            return row
        theirs = (unit for unit in self._units.on_field() if unit.side == row.side)
        seen = (unit for unit in theirs if self._fog.knows(side, unit.id))
        inside = sum(counts_for(row.objective, unit) and is_inside(row.objective, unit) for unit in seen)
        return replace(row, have=min(inside, row.have))

    def _estimate_losses(self, side: str, row: Progress) -> Progress:
        """Score an objective to drop the enemy by the units that a side has met."""
        if row.met and row.side == side:
            return row
        world, known = self._world, self._fog.knowledge(side)
        ours = [id for id, each in world.query(Identity) if each.side == side]
        met = {*ours, *known.met, *known.seen, *(each.unit for each in known.sightings)}
        fallen = {*known.fallen, *(each.unit for each in known.sightings if not each.able)}
        fallen.update(unit.id for unit in self._units.on_field() if unit.side == side and not unit.able)
        fallen.update(world.ids_with(Withdrawn))
        targets = {id for id in met if self._is_target(row, world.get(id, Identity))}
        have = len(targets & fallen) if row.unlocked else 0
        if row.met and have == row.need:
            return row
        return replace(row, have=have, need=max(len(targets), have + 1), at_least=True)

    def _is_target(self, row: Progress, who: Identity) -> bool:
        if who.side == row.side or who.wave == ORGANISER_WAVE:
            return False
        return row.objective.counts(who.group, self._units.listing(who.sheet).machine)
