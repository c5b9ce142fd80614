"""This module updates what each side knows: who is in sight, who was, what lies about, and each door."""

from collections import Counter
from collections.abc import Callable
from itertools import product
from operator import attrgetter

from game.engine.components import Aliases, Knowledge, Sighting, Thing
from game.engine.context import BattleContext
from game.engine.enemy_aliases import with_aliases
from game.engine.events import Appeared, DoorWorked, Noticed, Vanished
from game.engine.system import System, runs_always
from game.engine.systems.ground_sight import is_between, misjudged_lines, notice_ground
from game.engine.triggers import Trigger
from game.engine.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.line_of_sight import sees
from game.grid.sight_cache import SightCache
from game.grid.terrain import Terrain

SIGHTING_ROUNDS = 3
"""A last-known position is worth marking for this many rounds."""


class SightSystem(System[BattleContext]):
    @runs_always
    def update(self, context: BattleContext, trigger: Trigger) -> None:
        update_sight(context)


def update_sight(context: BattleContext) -> None:
    """Find the hidden, and bring each side's knowledge up to date."""
    _find_hidden(context)
    units, things, terrain = context.units.on_field(), context.world.all(Thing), context.field.terrain
    # Most commands change nothing that can be seen. What is sensed underground depends on more.
    scene = context.units.aspects(), things, terrain, context.field.clock.round
    if scene == context.sight_memo.scene and not any(map(attrgetter("burrowed"), units)):
        return
    context.sight_memo.scene = scene
    for side in context.sides:
        _update_side(context, side, terrain, units, things)


def reveal(context: BattleContext, id: int) -> None:
    context.units.stop_hiding(id)
    context.log.announce(id, "is found")


def _find_hidden(context: BattleContext) -> None:
    """Reveal each hidden unit that an enemy is near enough to find."""
    units = context.units.on_field()
    hiders = [unit for unit in units if unit.hidden and not (unit.burrowed or unit.aboard)]
    if not hiders:
        return
    memo, terrain = context.sight_memo, context.field.terrain
    # Two units that are as they were at the last search have been tested against each other already.
    searched = memo.searched_units if memo.searched_terrain is terrain else {}
    changed = [unit for unit in units if searched.get(unit.id) is not unit]
    memo.searched_terrain, memo.searched_units = terrain, {unit.id: unit for unit in units}
    for hider in hiders:
        seekers = changed if searched.get(hider.id) is hider else units
        if any(each.side != hider.side and _would_find(context, each, hider.footprint) for each in seekers):
            reveal(context, hider.id)


def _update_side(
    context: BattleContext, side: str, terrain: Terrain, units: list[Unit], things: tuple[Thing, ...]
) -> None:
    known, no_fog = context.fog.knowledge(side), side in context.fog.open_table
    ours = [unit for unit in units if unit.side == side]
    eyes = [unit for unit in ours if unit.watching]
    caches, posts = context.sight_memo.unit_sight, frozenset([(eye.footprint, eye.sight) for eye in eyes])
    caches[side] = SightCache(terrain, posts, caches.get(side))
    in_sight = (lambda _: True) if no_fog else caches[side].sees
    sensing, senses = [unit for unit in ours if unit.senses_life], context.units.senses

    def is_sensed(other: Unit) -> bool:
        return any(senses(unit, other) for unit in (eyes if other.burrowed else sensing))

    seen = [
        unit
        for unit in units
        if unit.side != side
        and not unit.hidden
        and (
            (not unit.burrowed and in_sight(unit.footprint))
            or ((sensing or unit.burrowed) and is_sensed(unit))
        )
    ]
    ids = frozenset([unit.id for unit in seen])
    doors = known.open_doors ^ terrain.open_doors if no_fog else _doors_noticed(terrain, known, eyes, seen)
    for cell in sorted(doors):
        context.log.emit_to(DoorWorked(cell, cell in terrain.open_doors), [side])
    notice_ground(context, side, ours, seen)
    for id in sorted(known.seen - ids):
        context.log.emit_to(Vanished(id), [side])
    if not ids <= known.met and not no_fog and context.field.clock.aliases:
        identities = {unit.id: unit.identity for unit in seen}
        aliases = with_aliases(context.fog.aliases(side), identities, context.setup.common_names)
        context.world.put(context.sides[side], Aliases(tuple(aliases.items())))
    if ids != known.seen:
        _report_appearances(context, side, [unit for unit in seen if unit.id not in known.seen])
    noticed = _things_noticed(side, known.things, things, in_sight)
    if noticed != known.things:
        context.log.emit_to(Noticed(noticed), [side])
    homes = [home for home in known.homes if home.unit not in ids]
    homes += [unit.home for unit in seen if unit.home and unit.able]
    fallen = (known.fallen - ids).union([unit.id for unit in seen if not unit.able])
    sightings = _sightings(context, known, seen, ids, eyes)
    open_doors, met = known.open_doors ^ doors, known.met | ids
    updated = Knowledge(side, open_doors, ids, sightings, noticed, tuple(homes), met, fallen)
    if updated != known:
        context.world.put(context.sides[side], updated)


def _report_appearances(context: BattleContext, side: str, newcomers: list[Unit]) -> None:
    aliases = context.fog.aliases(side)
    for unit in newcomers:
        who = aliases.get(unit.id, unit.identity)
        record = context.log.emit_to if who == unit.identity else context.log.retell
        record(Appeared(unit.id, who, unit.footprint, unit.able, unit.burrowed, unit.aboard), [side])


def _sightings(
    context: BattleContext, known: Knowledge, seen: list[Unit], ids: frozenset[int], eyes: list[Unit]
) -> tuple[Sighting, ...]:
    """Return the older sightings that are still worth marking, and then one of each enemy in sight."""
    aliases, now = context.fog.aliases(known.side), context.field.clock.round
    old = [
        each
        for each in known.sightings
        if each.unit not in ids and (not each.able or _is_worth_marking(context, each, eyes))
    ]
    fresh = [
        Sighting(unit.id, aliases.get(unit.id, unit.identity), unit.footprint, now, unit.able, unit.burrowed)
        for unit in seen
        if not unit.aboard
    ]
    return (*old, *fresh)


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


def _would_find(context: BattleContext, seeker: Unit, place: Footprint) -> bool:
    """Say whether a unit would find anyone who was hidden at a place."""
    near = context.units.finds_at(seeker, distance(seeker.footprint, place))
    return near and seeker.watching and sees(context.field.terrain, seeker.footprint, place)


def _is_worth_marking(context: BattleContext, sighting: Sighting, eyes: list[Unit]) -> bool:
    recent = context.field.clock.round - sighting.round <= SIGHTING_ROUNDS
    return recent and not any(_would_find(context, eye, sighting.footprint) for eye in eyes)


def _doors_noticed(terrain: Terrain, known: Knowledge, eyes: list[Unit], seen: list[Unit]) -> set[Cell]:
    changed = known.open_doors ^ terrain.open_doors
    if not changed:
        return set()
    noticed = {
        door for door in changed if any(sees(terrain, eye.footprint, Footprint(*door)) for eye in eyes)
    }
    believed = terrain.with_open_doors(known.open_doors ^ noticed)
    for a, b in misjudged_lines(believed, terrain, product(eyes, seen)):
        noticed |= {door for door in changed if is_between(a, b, door)}
    return noticed
