"""This module changes the ground, and tells each side of a change when it sees it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from game.engine.components import Cloud, CloudKind, Identity, Unnoticed
from game.engine.context import BattleContext
from game.engine.context.side_knowledge import without
from game.engine.events import CloudCleared, CloudFormed, Demolished, GroundNoticed
from game.engine.unit import Unit
from game.grid.cells import Area, Cell, Footprint, distance
from game.grid.line_of_sight import line
from game.grid.terrain import Terrain
from rules.caches import bounded_cache

NOTHING = Unnoticed()
LEAN_MARGIN = 2
"""No cell that is farther than this from the rectangle round two units bears on the line between them."""


def demolish(context: BattleContext, cells: list[Cell], crushed: bool = False) -> None:
    """Turn some obstacles to rubble."""
    if not cells:
        return
    terrain = context.field.terrain
    seen = _change_obstacles(context, terrain.rubble.union(cells), terrain.wrecks.difference(cells), cells)

    def event(changed: Sequence[Cell]) -> Demolished:
        return Demolished(tuple(changed), tuple(terrain.tile(cell).kind.value for cell in changed), crushed)

    context.log.emit_to(event(cells), [side for side in context.sides if seen[side] == cells])
    for side, part in seen.items():
        if part and part != cells:
            context.log.retell(event(part), [side])


def leave_wreck(context: BattleContext, place: Footprint) -> None:
    """Make an obstacle of a machine that is out of action."""
    cells = list(place.cells())
    _change_obstacles(context, context.field.terrain.rubble, context.field.terrain.wrecks.union(cells), cells)


def _change_obstacles(
    context: BattleContext, rubble: frozenset[Cell], wrecks: frozenset[Cell], cells: list[Cell]
) -> dict[str, list[Cell]]:
    """Set the map's rubble and wrecks, and return which of the changed cells each side sees."""
    before = context.field.terrain
    context.field.change_terrain(rubble=rubble, wrecks=wrecks)
    seen = {}
    for side in context.sides:
        seen[side] = list(filter(context.fog.sees_cell(side), cells))
        missed = _unnoticed(context, side)
        missed = replace(
            missed,
            rubble=(missed.rubble ^ before.rubble ^ rubble).difference(seen[side]),
            wrecks=(missed.wrecks ^ before.wrecks ^ wrecks).difference(seen[side]),
        )
        _store_unnoticed(context, side, missed)
    return seen


def report_cloud(context: BattleContext, event: CloudFormed | CloudCleared) -> None:
    """Tell a cloud's own side that it has formed or cleared, and any other that sees it."""
    cloud = event.cloud
    maker = context.world.get(cloud.by, Identity).side
    context.log.emit_to(event, [maker])
    for side in context.sides:
        if side == maker:
            continue
        missed = _unnoticed(context, side)
        if isinstance(event, CloudCleared) and cloud in missed.formed:
            _store_unnoticed(context, side, replace(missed, formed=without(missed.formed, [cloud])))
        elif _sees_cloud(context, side, cloud):
            context.log.retell(replace(event, cloud=context.fog.cloud_as_seen(side, cloud)), [side])
        elif isinstance(event, CloudFormed):
            _store_unnoticed(context, side, replace(missed, formed=(*missed.formed, cloud)))
        else:
            _store_unnoticed(context, side, replace(missed, cleared=(*missed.cleared, cloud)))


def notice_ground(context: BattleContext, side: str, ours: Sequence[Unit], enemies: Sequence[Unit]) -> None:
    """Tell a side of the changes that it missed and now sees, given the enemies that it has in sight."""
    missed = context.world.find(context.sides[side], Unnoticed)
    if missed is None:
        return
    # Between two looks one unit has usually moved, so only what involves it is tested again.
    ground = missed, context.field.terrain, context.field.clock.round
    before, tested = context.sight_memo.ground_tested.get(side, (None, set()))
    poses = {
        (each.id, each.footprint, each.sight, each.watching, each.burrowed) for each in (*ours, *enemies)
    }
    moved = {pose[0] for pose in (poses - tested if before == ground else poses)}
    context.sight_memo.ground_tested[side] = ground, poses
    # Where a unit is seen to stand, the ground is known too.
    newcomers = [unit for unit in enemies if unit.id in moved and not unit.burrowed]
    trodden = {cell for unit in newcomers for cell in unit.footprint.cells()}
    if any(unit.id in moved for unit in ours) or before != ground:
        watches = context.fog.sees_cell(side)
        _learn(
            context,
            side,
            lambda cell: cell in trodden or watches(cell),
            lambda cloud: _has_lapsed(context, cloud) or _sees_cloud(context, side, cloud),
        )
    elif trodden:
        _learn(context, side, trodden.__contains__, lambda _: False)
    # If the side has just learnt something, a line between two who stood still may now be wrong too.
    learnt = _unnoticed(context, side) is not missed
    retested = [enemy for enemy in enemies if learnt or enemy.id in moved]
    lines = [
        (eye, enemy) for eye in ours if eye.watching for enemy in (enemies if eye.id in moved else retested)
    ]
    if not lines:
        return
    terrain = context.field.terrain
    if grazed := misjudged_lines(context.fog.known_terrain(side, terrain.open_doors), terrain, lines):

        def in_the_way(cell: Cell) -> bool:
            return any(is_between(a, b, cell) for a, b in grazed)

        known = _unnoticed(context, side)
        _learn(context, side, in_the_way, lambda cloud: any(map(in_the_way, cloud.cells)))
        if _unnoticed(context, side) is not known:
            # What it has just learnt may put it wrong about another line.
            notice_ground(context, side, ours, enemies)


def misjudged_lines(
    believed: Terrain, terrain: Terrain, lines: Iterable[tuple[Unit, Unit]]
) -> list[tuple[Footprint, Footprint]]:
    """Return those of some lines, each from an eye to an enemy in sight, that are not as a side believes.

    A line can graze a cell whose middle is out of sight, and the side must still know the line as it is.
    """
    if believed is terrain:
        return []
    doubtful = _area_of_difference(believed, terrain)
    ends = ((eye.footprint, enemy.footprint) for eye, enemy in lines)
    return [
        (a, b) for a, b in ends if _may_cross(a, b, doubtful) and line(believed, a, b) != line(terrain, a, b)
    ]


@bounded_cache(16)
def _area_of_difference(one: Terrain, other: Terrain) -> Area:
    """Return a rectangle outside which lines are the same on two terrains that differ."""
    cells = [cell for a, b in zip(one.changes, other.changes, strict=True) for cell in a ^ b]
    xs, ys = zip(*cells or [(0, 0)], strict=True)
    return Area(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1).grown(LEAN_MARGIN)


def _may_cross(a: Footprint, b: Footprint, area: Area) -> bool:
    """Say whether the rectangle round two footprints overlaps an area."""
    x, y, width, height = area
    return (
        (a.x < x + width or b.x < x + width)
        and (a.y < y + height or b.y < y + height)
        and (a.x + a.size > x or b.x + b.size > x)
        and (a.y + a.size > y or b.y + b.size > y)
    )


def is_between(a: Footprint, b: Footprint, cell: Cell) -> bool:
    """Say whether a cell is on the line between two footprints, give or take a lean."""
    place = Footprint(*cell)
    return distance(a, place) + distance(place, b) <= distance(a, b) + 2 * max(a.size, b.size)


def _learn(
    context: BattleContext, side: str, sees_cell: Callable[[Cell], bool], sees_cloud: Callable[[Cloud], bool]
) -> None:
    """Tell a side of those changes that it had missed which pass these tests."""
    missed = _unnoticed(context, side)
    cells = frozenset(filter(sees_cell, missed.rubble | missed.wrecks))
    formed, cleared = (list(filter(sees_cloud, clouds)) for clouds in (missed.formed, missed.cleared))
    if cells:
        terrain = context.field.terrain
        context.log.emit_to(
            GroundNoticed(*(tuple(sorted(cells & now)) for now in (terrain.rubble, terrain.wrecks))), [side]
        )
    for cloud in cleared:
        context.log.retell(CloudCleared(context.fog.cloud_as_seen(side, cloud)), [side])
    for cloud in formed:
        context.log.retell(CloudFormed(context.fog.cloud_as_seen(side, cloud)), [side])
    if cells or formed or cleared:
        clouds = without(missed.formed, formed), without(missed.cleared, cleared)
        _store_unnoticed(context, side, Unnoticed(missed.rubble - cells, missed.wrecks - cells, *clouds))


def _sees_cloud(context: BattleContext, side: str, cloud: Cloud) -> bool:
    return any(map(context.fog.sees_cell(side, through_smoke=cloud.kind is CloudKind.SMOKE), cloud.cells))


def _has_lapsed(context: BattleContext, cloud: Cloud) -> bool:
    """Say whether a cloud's time is up, which a side that has seen it knows without looking."""
    return cloud.until is not None and cloud.until < context.field.clock.round


def _unnoticed(context: BattleContext, side: str) -> Unnoticed:
    return context.world.find(context.sides[side], Unnoticed) or NOTHING


def _store_unnoticed(context: BattleContext, side: str, missed: Unnoticed) -> None:
    if missed == NOTHING:
        context.world.remove(context.sides[side], Unnoticed)
    else:
        context.world.put(context.sides[side], missed)
