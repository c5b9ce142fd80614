"""Changes the ground, and tells each side of a change when it sees it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from game.battle.components import Cloud, CloudKind, Identity, Unnoticed
from game.battle.events import Blasted, CloudCleared, CloudFormed, Demolished, GroundNoticed
from game.battle.knowledge import as_seen, known_terrain, without
from game.battle.table import Table
from game.battle.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.sight import line
from game.grid.terrain import Terrain

NOTHING = Unnoticed()


def demolish(table: Table, cells: list[Cell], crushed: bool = False) -> None:
    """Turn some obstacles to rubble."""
    if not cells:
        return
    terrain = table.terrain
    seen = _alter(table, terrain.rubble.union(cells), terrain.wrecks.difference(cells), cells)

    def event(part: Sequence[Cell]) -> Demolished:
        return Demolished(tuple(part), tuple(terrain.tile(cell).kind.value for cell in part), crushed)

    table.tell(event(cells), [side for side in table.sides if seen[side] == cells])
    for side, part in seen.items():
        if part and part != cells:
            table.retell(event(part), [side])


def leave_wreck(table: Table, place: Footprint) -> None:
    """Make an obstacle of a machine that is out of action."""
    cells = list(place.cells())
    _alter(table, table.terrain.rubble, table.terrain.wrecks.union(cells), cells)


def _alter(
    table: Table, rubble: frozenset[Cell], wrecks: frozenset[Cell], cells: list[Cell]
) -> dict[str, list[Cell]]:
    """Set the map's rubble and wrecks, and return which of the changed cells each side sees."""
    before = table.terrain
    table.reshape(rubble=rubble, wrecks=wrecks)
    seen = {}
    for side in table.sides:
        seen[side] = list(filter(table.watches(side), cells))
        missed = _unnoticed(table, side)
        missed = replace(
            missed,
            rubble=(missed.rubble ^ before.rubble ^ rubble).difference(seen[side]),
            wrecks=(missed.wrecks ^ before.wrecks ^ wrecks).difference(seen[side]),
        )
        _store(table, side, missed)
    return seen


def report_blast(table: Table, event: Blasted, involved: Sequence[int]) -> None:
    """Tell the sides that see where a blast goes off, or know of a unit that caused it or is caught in it."""
    witnesses = (
        side
        for side in table.sides
        if any(table.knows(side, id) for id in involved) or any(map(table.watches(side), event.at.cells()))
    )
    table.tell(event, witnesses)


def report_cloud(table: Table, event: CloudFormed | CloudCleared) -> None:
    """Tell a cloud's own side that it has formed or cleared, and any other that sees it."""
    cloud = event.cloud
    maker = table.world.get(cloud.by, Identity).side
    table.tell(event, [maker])
    for side in table.sides:
        if side == maker:
            continue
        missed = _unnoticed(table, side)
        if isinstance(event, CloudCleared) and cloud in missed.formed:
            _store(table, side, replace(missed, formed=without(missed.formed, [cloud])))
        elif _sees_cloud(table, side, cloud):
            table.retell(replace(event, cloud=as_seen(table, side, cloud)), [side])
        elif isinstance(event, CloudFormed):
            _store(table, side, replace(missed, formed=(*missed.formed, cloud)))
        else:
            _store(table, side, replace(missed, cleared=(*missed.cleared, cloud)))


def notice_ground(table: Table, side: str, ours: Sequence[Unit], enemies: Sequence[Unit]) -> None:
    """Tell a side of the changes that it missed and now sees, given the enemies that it has in sight."""
    missed = table.world.find(table.sides[side], Unnoticed)
    if missed is None:
        return
    # Between two looks one unit has usually moved, so only what involves it is tested again.
    ground = missed, table.terrain, table.clock.round
    before, tested = table.ground_tested.get(side, (None, set()))
    poses = {
        (each.id, each.footprint, each.sight, each.watching, each.burrowed) for each in (*ours, *enemies)
    }
    moved = {pose[0] for pose in (poses - tested if before == ground else poses)}
    table.ground_tested[side] = ground, poses
    # Where a unit is seen to stand, the ground is known too.
    newcomers = [unit for unit in enemies if unit.id in moved and not unit.burrowed]
    trodden = {cell for unit in newcomers for cell in unit.footprint.cells()}
    if any(unit.id in moved for unit in ours) or before != ground:
        watches = table.watches(side)
        _learn(
            table,
            side,
            lambda cell: cell in trodden or watches(cell),
            lambda cloud: _has_lapsed(table, cloud) or _sees_cloud(table, side, cloud),
        )
    elif trodden:
        _learn(table, side, trodden.__contains__, lambda _: False)
    lines = [(eye, enemy) for eye in ours if eye.watching for enemy in enemies]
    fresh = [(eye, enemy) for eye, enemy in lines if eye.id in moved or enemy.id in moved]
    believed = known_terrain(table, side, table.terrain.open_doors)
    if grazed := misjudged_lines(
        believed, table.terrain, fresh if _unnoticed(table, side) is missed else lines
    ):

        def in_the_way(cell: Cell) -> bool:
            return any(is_between(a, b, cell) for a, b in grazed)

        known = _unnoticed(table, side)
        _learn(table, side, in_the_way, lambda cloud: any(map(in_the_way, cloud.cells)))
        if _unnoticed(table, side) is not known:
            # What it has just learnt may put it wrong about another line.
            notice_ground(table, side, ours, enemies)


def misjudged_lines(
    believed: Terrain, terrain: Terrain, lines: Iterable[tuple[Unit, Unit]]
) -> list[tuple[Footprint, Footprint]]:
    """Return those of some lines, each from an eye to an enemy in sight, that are not as a side believes.

    A line can graze a cell whose middle is out of sight, and the side must still know the line as it is.
    """
    if believed is terrain:
        return []
    ends = ((eye.footprint, enemy.footprint) for eye, enemy in lines)
    return [(a, b) for a, b in ends if line(believed, a, b) != line(terrain, a, b)]


def is_between(a: Footprint, b: Footprint, cell: Cell) -> bool:
    """Whether a cell is on the line between two footprints, give or take a lean."""
    place = Footprint(*cell)
    return distance(a, place) + distance(place, b) <= distance(a, b) + 2 * max(a.size, b.size)


def _learn(
    table: Table, side: str, sees_cell: Callable[[Cell], bool], sees_cloud: Callable[[Cloud], bool]
) -> None:
    missed = _unnoticed(table, side)
    cells = frozenset(filter(sees_cell, missed.rubble | missed.wrecks))
    formed, cleared = (list(filter(sees_cloud, clouds)) for clouds in (missed.formed, missed.cleared))
    if cells:
        terrain = table.terrain
        table.tell(
            GroundNoticed(*(tuple(sorted(cells & now)) for now in (terrain.rubble, terrain.wrecks))), [side]
        )
    for cloud in cleared:
        table.retell(CloudCleared(as_seen(table, side, cloud)), [side])
    for cloud in formed:
        table.retell(CloudFormed(as_seen(table, side, cloud)), [side])
    if cells or formed or cleared:
        clouds = without(missed.formed, formed), without(missed.cleared, cleared)
        _store(table, side, Unnoticed(missed.rubble - cells, missed.wrecks - cells, *clouds))


def _sees_cloud(table: Table, side: str, cloud: Cloud) -> bool:
    return any(map(table.watches(side, through_smoke=cloud.kind is CloudKind.SMOKE), cloud.cells))


def _has_lapsed(table: Table, cloud: Cloud) -> bool:
    """A side that has seen a cloud knows how long it can last."""
    return cloud.until is not None and cloud.until < table.clock.round


def _unnoticed(table: Table, side: str) -> Unnoticed:
    return table.world.find(table.sides[side], Unnoticed) or NOTHING


def _store(table: Table, side: str, missed: Unnoticed) -> None:
    if missed == NOTHING:
        table.remove(table.sides[side], Unnoticed)
    else:
        table.put(table.sides[side], missed)
