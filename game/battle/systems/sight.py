"""Keeps what each side knows up to date: who is in sight, who was, what lies about, and each door."""

from collections import Counter
from collections.abc import Callable, Sequence

from game.battle.components import Knowledge, Sighting, Thing
from game.battle.events import Appeared, DoorWorked, Noticed, Vanished
from game.battle.moments import Moment
from game.battle.table import System, Table
from game.battle.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.lookout import Lookout, Post, spots
from game.grid.sight import line, sees
from game.grid.terrain import Terrain
from rules.aegis import stealth

MEMORY = 3
"""Rounds for which a last-known position is worth marking."""
BRUSHING = 1.5
"""More than any one step, in metres."""


class Sight(System):
    def process(self, table: Table, moment: Moment) -> None:
        look(table)


def look(table: Table) -> None:
    for hider in [unit for unit in table.units() if unit.hidden and not (unit.burrowed or unit.aboard)]:
        if any(
            _stumbles_on(table, seeker, hider.footprint)
            for seeker in table.units()
            if seeker.side != hider.side
        ):
            reveal(table, hider.id)
    units, things, terrain = table.units(), table.all(Thing), table.terrain
    # Most commands change nothing that can be seen. What is sensed underground depends on more.
    scene = table.aspects(), things, terrain, table.clock.round
    if scene == table.surveyed and not any(unit.burrowed for unit in units):
        return
    table.surveyed = scene
    for side in table.sides:
        _look(table, side, terrain, units, things)


def _look(table: Table, side: str, terrain: Terrain, units: list[Unit], things: tuple[Thing, ...]) -> None:
    known, no_fog = table.knowledge(side), side in table.open_table
    ours: list[Unit] = []
    theirs: list[Unit] = []
    for unit in units:
        (ours if unit.side == side else theirs).append(unit)
    eyes = [unit for unit in ours if unit.watching]
    posts = frozenset([(eye.footprint, eye.sight) for eye in eyes])
    delvers = [unit for unit in ours if unit.burrowed and unit.able and not unit.dormant]
    table.lookouts[side] = Lookout(terrain, posts, table.lookouts.get(side))
    in_sight = (lambda _: True) if no_fog else table.lookouts[side].sees

    def sensed(other: Unit) -> bool:
        return any(
            stealth.senses(table.book, unit.state, other.state, distance(unit.footprint, other.footprint))
            for unit in (eyes if other.burrowed else delvers)
        )

    seen = [
        unit
        for unit in theirs
        if not unit.hidden
        and (
            (not unit.burrowed and in_sight(unit.footprint)) or ((delvers or unit.burrowed) and sensed(unit))
        )
    ]
    doors = known.open_doors ^ terrain.open_doors if no_fog else _doors_noticed(terrain, known, eyes, seen)
    for cell in sorted(doors):
        table.tell(DoorWorked(cell, cell in terrain.open_doors), [side])
    ids = frozenset([unit.id for unit in seen])
    for id in sorted(known.seen - ids):
        table.tell(Vanished(id), [side])
    for unit in seen if ids != known.seen else ():
        if unit.id not in known.seen:
            table.tell(
                Appeared(unit.id, unit.identity, unit.footprint, unit.able, unit.burrowed, unit.aboard),
                [side],
            )
    noticed = _things_noticed(side, known.things, things, in_sight)
    if noticed != known.things:
        table.tell(Noticed(noticed), [side])
    now = table.clock.round
    fresh = [
        Sighting(unit.id, unit.identity, unit.footprint, now, unit.able, unit.burrowed)
        for unit in seen
        if not unit.aboard
    ]
    old = [
        each
        for each in known.sightings
        if each.unit not in ids and (not each.able or _still_news(table, each, eyes))
    ]
    homes = [home for home in known.homes if home.unit not in ids]
    homes += [unit.home for unit in seen if unit.home and unit.able]
    table.put(
        table.sides[side],
        Knowledge(side, known.open_doors ^ doors, ids, (*old, *fresh), noticed, tuple(homes)),
    )


def unremarked(table: Table, mover: Unit, cells: Sequence[Cell]) -> int:
    """How many of these cells a unit can pass through with no side learning more than where it is.

    It is never too many. Whatever is rare, such as a door that a side has yet to notice, makes it 0.
    """
    terrain, known = table.terrain, table.knowledge(mover.side)
    if (
        mover.hidden
        or mover.crew
        or table.open_table
        or known.things != table.all(Thing)
        or any(table.knowledge(side).open_doors != terrain.open_doors for side in table.sides)
    ):
        return 0
    eyes: dict[str, list[Post]] = {side: [] for side in table.sides}
    for unit in table.units():
        if unit.burrowed:
            return 0
        if unit.watching and unit is not mover:
            eyes[unit.side].append((unit.footprint, unit.sight))
    friends = Lookout(terrain, frozenset(eyes.pop(mover.side)), table.lookouts.get(mover.side))
    watchers = [
        (Lookout(terrain, frozenset(posts)), mover.id in table.knowledge(side).seen)
        for side, posts in eyes.items()
    ]
    others = [unit for unit in table.units() if unit.side != mover.side]
    its_own = [
        (unit.footprint, unit.id in known.seen)
        for unit in others
        if mover.watching and not (unit.hidden or friends.sees(unit.footprint))
    ]
    near = stealth.finds_within(table.book, mover.state)
    snags = [(unit.footprint, max(near * unit.hidden, BRUSHING)) for unit in others if not unit.dead]
    snags += [(each.footprint, near) for each in known.sightings if each.able and each.unit not in known.seen]
    snags = [(at, gap) for at, gap in snags if distance(mover.footprint, at) <= gap + BRUSHING * len(cells)]
    for count, cell in enumerate(cells):
        place = mover.footprint.at(cell)
        if (
            (cell in terrain.doors and cell not in terrain.open_doors)
            or any(distance(place, at) <= gap for at, gap in snags)
            or any(lookout.sees(place) != seen for lookout, seen in watchers)
            or any(spots(terrain, (place, mover.sight), there) != seen for there, seen in its_own)
        ):
            return count
    return len(cells)


def _things_noticed(
    side: str, known: tuple[Thing, ...], real: tuple[Thing, ...], in_sight: Callable[[Footprint], bool]
) -> tuple[Thing, ...]:
    if known == real:
        return known
    believed, actual = Counter(known), Counter(real)
    changed = (believed - actual) + (actual - believed)
    cells = {thing.cell for thing in changed if thing.side == side or in_sight(Footprint(*thing.cell))}
    return (
        *(thing for thing in known if thing.cell not in cells),
        *(thing for thing in real if thing.cell in cells),
    )


def reveal(table: Table, id: int) -> None:
    table.store(id, table.unit(id).state.with_stance(hidden=False))
    table.announce(id, "is found")


def _stumbles_on(table: Table, seeker: Unit, place: Footprint) -> bool:
    near = stealth.always_found(table.book, seeker.state, distance(seeker.footprint, place))
    return near and seeker.watching and sees(table.terrain, seeker.footprint, place)


def _still_news(table: Table, sighting: Sighting, eyes: list[Unit]) -> bool:
    recent = table.clock.round - sighting.round <= MEMORY
    return recent and not any(_stumbles_on(table, eye, sighting.footprint) for eye in eyes)


def _doors_noticed(terrain: Terrain, known: Knowledge, eyes: list[Unit], seen: list[Unit]) -> set[Cell]:
    changed = known.open_doors ^ terrain.open_doors
    if not changed:
        return set()
    noticed = {
        door for door in changed if any(sees(terrain, eye.footprint, Footprint(*door)) for eye in eyes)
    }
    # A line can graze a doorway whose middle is out of sight. The side must still know the line as it is.
    believed = terrain.with_open_doors(known.open_doors ^ noticed)
    for a, b in (
        [(eye.footprint, unit.footprint) for eye in eyes for unit in seen] if changed - noticed else ()
    ):
        if line(believed, a, b) != line(terrain, a, b):
            noticed |= {door for door in changed if _between(a, b, door)}
    return noticed


def _between(a: Footprint, b: Footprint, cell: Cell) -> bool:
    """Whether a cell is on the line between two footprints, give or take a lean."""
    door = Footprint(*cell)
    return distance(a, door) + distance(door, b) <= distance(a, b) + 2 * max(a.size, b.size)
