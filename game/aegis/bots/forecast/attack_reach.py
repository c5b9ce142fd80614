"""This module finds the cells that an enemy could attack in one turn."""

import math
from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from game.aegis.bots.chimera.corroder import SPRAYS_FROM
from game.aegis.bots.navigation import metres_from
from game.aegis.plans.move_plans import Reach
from game.aegis.plans.ram_and_tread_plans import next_path
from game.aegis.unit import AegisUnit
from game.aegis.view import AegisView
from game.grid.cells import Footprint
from game.grid.footing import occupancy
from game.grid.line_of_sight import viewshed
from game.grid.pathfinding import Mobility, path_field
from game.grid.terrain import GROUND, Mask, Terrain, decimetres
from rules.aegis.book import Book
from rules.aegis.chimera import behemoth
from rules.aegis.combat.attack import melee_reach
from rules.aegis.terms import ARMS, Instinct
from rules.aegis.units import anatomy
from rules.caches import bounded_cache
from rules.terms import Pace

VANTAGES = 8


def attackable_cells(view: AegisView, enemy: AegisUnit, closing_ap: int, blockers: list[AegisUnit]) -> Mask:
    """Return where an enemy with fresh AP could attack a person, having moved on at most some of them."""
    book, terrain, state = view.book, view.terrain, enemy.state
    if enemy.behemoth:
        return _behemoth_cells(view, enemy)
    if state.body.out(ARMS) == len(ARMS) and not state.stance.undermining:
        return occupancy(terrain, ())
    if not state.loadout.in_hand.weapon.melee:
        return _seen_from(view, firing_posts(view, enemy), enemy.sight)
    if enemy.aboard or (enemy.burrowed and not state.stance.undermining):
        return occupancy(terrain, ())
    upright = replace(enemy, state=state.with_stance(prone=False, burrowed=False))
    ap = min(closing_ap, state.turn.ap - book.core.ap.attack)
    cells = _strikable_cells(book, terrain.without_smoke, upright, ap, tuple(blockers))
    if Instinct.CAUSTIC in state.character.instincts:
        posts = vantages(terrain.without_smoke, enemy.footprint, ap * book.core.paces[Pace.RUN].metres)
        metres = min(SPRAYS_FROM, anatomy.spray_metres(book, state))
        cells = cells | _seen_from(view, [enemy.footprint, *posts], metres)
    return cells


def firing_posts(view: AegisView, enemy: AegisUnit) -> list[Footprint]:
    """Return where an enemy is, and then places that it could run to with the AP left for a shot."""
    spare = 0 if enemy.aboard else enemy.state.turn.ap - view.book.core.ap.attack
    run = spare * view.book.core.paces[Pace.RUN].metres
    return [enemy.footprint, *vantages(view.terrain.without_smoke, enemy.footprint, run)]


@bounded_cache(128)
def vantages(terrain: Terrain, place: Footprint, run: float) -> list[Footprint]:
    """Return the farthest that a run of some metres gets in each direction."""
    if run <= 0:
        return []
    field = path_field(terrain, place.cell, Mobility(place.size), limit=run).metres[0]
    ys, xs = np.nonzero(np.isfinite(field))
    posts = []
    for step in range(VANTAGES):
        angle = math.tau * step / VANTAGES
        best = ((xs - place.x) * math.cos(angle) + (ys - place.y) * math.sin(angle)).argmax()
        posts.append(place.at((int(xs[best]), int(ys[best]))))
    return list(dict.fromkeys(posts))


def _seen_from(view: AegisView, posts: Iterable[Footprint], metres: float) -> Mask:
    cells = occupancy(view.terrain, ())
    for post in posts:
        shed = viewshed(view.terrain, post)
        cells |= shed if metres == math.inf else shed & (metres_from(view, post) <= metres + post.size)
    return cells & view.terrain.standable


def _behemoth_cells(view: AegisView, giant: AegisUnit) -> Mask:
    """Return what it treads on, and what it could swipe from either end of that."""
    places = [giant.footprint, *map(giant.footprint.at, next_path(view.book, giant))]
    swipe = behemoth.swipe_metres(view.book, giant.state) + giant.footprint.size / 2
    cells = occupancy(view.terrain, places)
    for place in (places[0], places[-1]):
        cells |= metres_from(view, Footprint(*map(int, place.centre))) <= swipe
    return cells & view.terrain.standable


@bounded_cache(128)
def _strikable_cells(
    book: Book, terrain: Terrain, unit: AegisUnit, ap: int, blockers: tuple[AegisUnit, ...]
) -> Mask:
    reach, (x, y, size, _) = Reach(book, terrain, unit, [unit, *blockers]), unit.footprint
    stops = occupancy(terrain, ())
    for gait in reach.gaits if ap >= 0 else ():
        if gait.pace is not Pace.SPRINT:
            stops |= reach.within(gait, ap) & reach.stops
    stops[y, x] = True
    rows, columns = np.nonzero(stops)
    level, cells = terrain.layers[..., GROUND], occupancy(terrain, ())
    offsets = np.array(_offsets_in_reach(book, size))
    xs = np.clip(columns + offsets[:, :1], 0, terrain.width - 1)
    ys = np.clip(rows + offsets[:, 1:], 0, terrain.height - 1)
    near = abs(level[ys, xs] - level[rows, columns]) <= decimetres(book.core.rulings.climb)
    cells[ys[near], xs[near]] = True
    return cells & terrain.standable


@bounded_cache(16)
def _offsets_in_reach(book: Book, size: int) -> list[tuple[int, int]]:
    """Return where a person can be struck, from the first cell of a footprint."""
    margin = math.ceil(book.core.rulings.large_reach)
    span = range(-margin, size + margin)
    gap = {each: max(0, -each, each - size + 1) for each in span}
    return [
        (dx, dy)
        for dx in span
        for dy in span
        if melee_reach(book, max(gap[dx], gap[dy]) <= 1, math.hypot(gap[dx], gap[dy]), size > 1)
    ]
