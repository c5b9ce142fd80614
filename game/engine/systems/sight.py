"""Keeps what each side knows up to date: who is in sight, who was, what lies about, and each door."""

from collections import Counter
from collections.abc import Callable
from itertools import product

from game.engine.aliases import with_aliases
from game.engine.components import Aliases, Knowledge, Sighting, Thing
from game.engine.context import BattleContext, System
from game.engine.events import Appeared, DoorWorked, Noticed, Vanished
from game.engine.systems.ground_sight import is_between, misjudged_lines, notice_ground
from game.engine.triggers import Trigger
from game.engine.unit import Unit
from game.grid.cells import Cell, Footprint, distance
from game.grid.sight import sees
from game.grid.sight_cache import SightCache
from game.grid.terrain import Terrain

MEMORY = 3
"""Rounds for which a last-known position is worth marking."""


class SightSystem(System):
    def process(self, context: BattleContext, trigger: Trigger) -> None:
        look(context)


def look(context: BattleContext) -> None:
    for hider in [unit for unit in context.units() if unit.hidden and not (unit.burrowed or unit.aboard)]:
        if any(
            _stumbles_on(context, seeker, hider.footprint)
            for seeker in context.units()
            if seeker.side != hider.side
        ):
            context.reveal(hider.id)
    units, things, terrain = context.units(), context.all(Thing), context.terrain
    # Most commands change nothing that can be seen. What is sensed underground depends on more.
    scene = context.aspects(), things, terrain, context.clock.round
    if scene == context.surveyed and not any(unit.burrowed for unit in units):
        return
    context.surveyed = scene
    for side in context.sides:
        _look(context, side, terrain, units, things)


def _look(
    context: BattleContext, side: str, terrain: Terrain, units: list[Unit], things: tuple[Thing, ...]
) -> None:
    known, no_fog = context.knowledge(side), side in context.open_table
    ours: list[Unit] = []
    theirs: list[Unit] = []
    for unit in units:
        (ours if unit.side == side else theirs).append(unit)
    eyes = [unit for unit in ours if unit.watching]
    posts = frozenset([(eye.footprint, eye.sight) for eye in eyes])
    feelers = [unit for unit in ours if unit.senses_life]
    context.lookouts[side] = SightCache(terrain, posts, context.lookouts.get(side))
    in_sight = (lambda _: True) if no_fog else context.lookouts[side].sees

    def sensed(other: Unit) -> bool:
        return any(context.senses(unit.id, other.id) for unit in (eyes if other.burrowed else feelers))

    seen = [
        unit
        for unit in theirs
        if not unit.hidden
        and (
            (not unit.burrowed and in_sight(unit.footprint)) or ((feelers or unit.burrowed) and sensed(unit))
        )
    ]
    doors = known.open_doors ^ terrain.open_doors if no_fog else _doors_noticed(terrain, known, eyes, seen)
    for cell in sorted(doors):
        context.tell(DoorWorked(cell, cell in terrain.open_doors), [side])
    notice_ground(context, side, ours, seen)
    ids = frozenset([unit.id for unit in seen])
    for id in sorted(known.seen - ids):
        context.tell(Vanished(id), [side])
    aliases = context.aliases(side)
    if not ids <= known.met and not no_fog and context.clock.aliases:
        aliases = with_aliases(aliases, {unit.id: unit.identity for unit in seen})
        context.put(context.sides[side], Aliases(tuple(aliases.items())))
    for unit in seen if ids != known.seen else ():
        if unit.id not in known.seen:
            who = aliases.get(unit.id, unit.identity)
            tell = context.tell if who == unit.identity else context.retell
            tell(Appeared(unit.id, who, unit.footprint, unit.able, unit.burrowed, unit.aboard), [side])
    noticed = _things_noticed(side, known.things, things, in_sight)
    if noticed != known.things:
        context.tell(Noticed(noticed), [side])
    now = context.clock.round
    fresh = [
        Sighting(unit.id, aliases.get(unit.id, unit.identity), unit.footprint, now, unit.able, unit.burrowed)
        for unit in seen
        if not unit.aboard
    ]
    old = [
        each
        for each in known.sightings
        if each.unit not in ids and (not each.able or _still_news(context, each, eyes))
    ]
    homes = [home for home in known.homes if home.unit not in ids]
    homes += [unit.home for unit in seen if unit.home and unit.able]
    fallen = (known.fallen - ids).union([unit.id for unit in seen if not unit.able])
    context.put(
        context.sides[side],
        Knowledge(
            side,
            known.open_doors ^ doors,
            ids,
            (*old, *fresh),
            noticed,
            tuple(homes),
            known.met | ids,
            fallen,
        ),
    )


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


def _stumbles_on(context: BattleContext, seeker: Unit, place: Footprint) -> bool:
    near = distance(seeker.footprint, place) <= context.finds_within(seeker.id)
    return near and seeker.watching and sees(context.terrain, seeker.footprint, place)


def _still_news(context: BattleContext, sighting: Sighting, eyes: list[Unit]) -> bool:
    recent = context.clock.round - sighting.round <= MEMORY
    return recent and not any(_stumbles_on(context, eye, sighting.footprint) for eye in eyes)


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
