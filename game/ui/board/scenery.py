"""What lies on the battlefield besides the figures: hazards, clouds, territories, lamps and things."""

from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache, partial

import numpy as np
from pygame import Surface

from game.battle.components import Cloud, CloudKind, Thing, ThingKind
from game.battle.plans.impacts import next_path, trodden
from game.battle.scenario import Scenario, Setup
from game.battle.view import View
from game.grid.areas import Circle, Cone
from game.grid.cells import Cell, Footprint
from game.grid.footing import occupancy
from game.grid.maps import PropKind
from game.grid.terrain import Terrain
from game.ui.board import elements, miniatures
from game.ui.board.camera import LIFT, Camera
from game.ui.board.contours import outline
from game.ui.board.plates import centred, chip
from game.ui.board.puppets import SMALLEST, spot
from game.ui.board.strokes import Pen, Stroke, stroke, wash
from game.ui.board.terrain import Ground
from game.ui.theme import ALLY, CHOICE, ENEMY, INK, SECONDARY, TEXT
from rules.aegis.chimera import PEARLS
from rules.aegis.terms import Light

DARKNESS = {Light.DAY: 0, Light.DIM: 0.5, Light.DARK: 1}
HAZARDS = {
    "FAD Particulate": ("#C9A0DC", "hazard"),
    "Field Radiation": ("#E8E06A", "radiation"),
    "Hot Zone": ("#D6FF3A", "radiation"),
    "I-131": ("#7FE9D8", "radiation"),
    "Corroder Acid": ("#8FE03A", "acid"),
    "Chimera Toxin": ("#FF6FB5", "hazard"),
}
UNKNOWN_HAZARD = ("#C9A0DC", "hazard")
PAINTERS: dict[CloudKind, Callable[..., None]] = {
    CloudKind.CAUSTIC: partial(elements.draw_haze, colour=HAZARDS["Corroder Acid"][0]),
    CloudKind.CRACKS: elements.draw_cracks,
    CloudKind.TREMOR: elements.draw_cracks,
    CloudKind.FIRE: elements.draw_flames,
    CloudKind.SMOKE: elements.draw_smoke,
}
"""The lowest first."""


def lighting(scenario: Scenario) -> tuple[float, tuple[tuple[Cell, float], ...]]:
    return DARKNESS[scenario.light], tuple((lamp.at, lamp.radius) for lamp in scenario.lamps)


def ground_for(setup: Setup) -> Ground:
    return Ground(setup.map, *lighting(setup.scenario))


def draw_fixtures(
    screen: Surface, camera: Camera, scale: float, seconds: float, scenario: Scenario, terrain: Terrain
) -> None:
    for zone in scenario.hazards:
        (colour, icon), (x, y) = HAZARDS.get(zone.source, UNKNOWN_HAZARD), zone.at
        cells, level = _disc(terrain.width, terrain.height, zone.at, zone.radius), terrain.level(zone.at)
        elements.draw_haze(screen, camera, cells, level, seconds, 1, colour)
        centred(
            screen,
            chip(scale * 0.9, zone.source, colour, icon=icon),
            *camera.to_screen(x + 0.5, y + zone.radius + 1, level),
        )
    fires = {prop.at for prop in terrain.map.props if prop.kind is PropKind.FIRE}
    for lamp in scenario.lamps:
        if lamp.at not in fires:
            _stand(screen, camera, terrain, "lamp", lamp.at)


@lru_cache(64)
def _disc(width: int, height: int, at: Cell, radius: float) -> frozenset[Cell]:
    rows, columns = np.nonzero(np.hypot(*(np.indices((height, width)).T - at[::-1]).T) <= radius)
    return frozenset(zip(columns.tolist(), rows.tolist(), strict=True))


def draw_clouds(
    screen: Surface, camera: Camera, seconds: float, terrain: Terrain, clouds: Mapping[Cloud, float]
) -> None:
    """Each with its opacity. Ground that has had its Surge lies still."""
    for kind, paint in PAINTERS.items():
        for cloud, opacity in clouds.items():
            if cloud.kind is kind:
                settled = kind is CloudKind.CRACKS
                paint(
                    screen,
                    camera,
                    cloud.cells,
                    terrain.level(cloud.at),
                    0 if settled else seconds,
                    opacity * (0.7 if settled else 1),
                )


def label_clouds(screen: Surface, camera: Camera, scale: float, view: View, clouds: Iterable[Cloud]) -> None:
    for cloud in clouds:
        left = "" if cloud.until is None else f"until round {cloud.until}"
        label = {
            CloudKind.SMOKE: (f"smoke +{view.book.core.throwing.smoke_tn} TN · {left}", TEXT, INK, "smoke"),
            CloudKind.FIRE: (f"fire · {left}", CHOICE, INK, "flame"),
            CloudKind.CAUSTIC: ("caustic corpse", HAZARDS["Corroder Acid"][0], INK, "acid"),
            CloudKind.TREMOR: ("about to burst", INK, ENEMY, "tremor"),
        }.get(cloud.kind)
        if label:
            x, y = cloud.at[0] + 0.5, max(row for _, row in cloud.cells) + 1
            centred(screen, chip(scale * 0.9, *label), *camera.to_screen(x, y, view.terrain.level(cloud.at)))


def draw_things(screen: Surface, camera: Camera, scale: float, view: View, things: Iterable[Thing]) -> None:
    terrain = view.terrain
    for thing in things:
        if thing.kind is ThingKind.GEAR:
            _stand(screen, camera, terrain, "pearls" if thing.name == PEARLS else "gear", thing.cell)
            continue
        x, y = spot(terrain, thing.cell)
        if thing.kind is ThingKind.TRIGGER:
            _ring(Circle(x, y, thing.radius), CHOICE, camera.zoom, scale).draw(screen, camera.origin)
        _stand(screen, camera, terrain, thing.kind, thing.cell)
        centred(screen, chip(scale * 0.9, thing.name, CHOICE, icon="lure"), *camera.to_screen(x, y + 1))
    for charge in view.charges:
        x, y = spot(terrain, charge.cell)
        _ring(Circle(x, y, charge.blast.radius + 0.5), ENEMY, camera.zoom, scale).draw(screen, camera.origin)
        _stand(screen, camera, terrain, "charge", charge.cell)


def draw_claims(
    screen: Surface, camera: Camera, scale: float, view: View, colours: Mapping[str, str]
) -> None:
    """Territories, suppressing fire, trembling ground, a Behemoth's path, and the names of the fallen."""
    for home in view.homes:
        x, y, radius = home.circle
        y -= view.terrain.level((int(x), int(y))) * LIFT
        colour = ENEMY if home.territory else SECONDARY
        _ring(Circle(x, y, radius), colour, camera.zoom, scale).draw(screen, camera.origin)
        if home.territory:
            centred(
                screen,
                chip(scale * 0.9, "Warden territory", colour, icon="territory"),
                *camera.to_screen(x, y + radius),
            )
    for unit in view.units.values():
        if unit.cone:
            field = _field_of_fire(unit.cone, view.terrain, colours[unit.side], camera.zoom, scale)
            field.draw(screen, camera.origin)
        if len(path := next_path(view.book, unit)) > 1:
            ahead = trodden(unit, path) - set(unit.footprint.cells())
            _danger(ahead, view.terrain, camera.zoom, scale).draw(screen, camera.origin)
            x, y = spot(view.terrain, path[-1], unit.footprint.size)
            centred(screen, chip(scale * 0.9, "its next path", INK, ENEMY, "tremor"), *camera.to_screen(x, y))
        if not unit.able and not unit.dead:
            x, y = spot(view.terrain, unit.footprint.cell)
            centred(screen, chip(scale * 0.9, unit.name, colours[unit.side]), *camera.to_screen(x, y + 1.2))
    for cloud in view.clouds:
        if cloud.kind is CloudKind.TREMOR:
            _danger(cloud.cells, view.terrain, camera.zoom, scale).draw(screen, camera.origin)


def _stand(screen: Surface, camera: Camera, terrain: Terrain, name: str, cell: Cell) -> None:
    x, y = spot(terrain, cell)
    miniatures.figure(f"things/{name}", ALLY, max(SMALLEST, camera.zoom)).draw(
        screen, camera.to_screen(x, y + 0.2)
    )


@lru_cache(16)
def _ring(circle: Circle, colour: str, zoom: int, scale: float) -> Stroke:
    turns = np.linspace(0, 2 * np.pi, 120)
    points = np.stack([np.cos(turns), np.sin(turns)], axis=1) * circle.radius + circle[:2]
    return stroke([points * zoom], Pen(colour, 2.8 * scale, 14 * scale, 10 * scale)).fused()


@lru_cache(8)
def _field_of_fire(cone: Cone, terrain: Terrain, colour: str, zoom: int, scale: float) -> Stroke:
    loops = [loop.points * zoom for loop in outline(terrain, cone.cells(terrain), 2)]
    return stroke(loops, Pen(colour, 2.2 * scale, 6 * scale, 7 * scale)).fused()


@lru_cache(8)
def _danger(cells: frozenset[Cell], terrain: Terrain, zoom: int, scale: float) -> Stroke:
    inside = occupancy(terrain, (Footprint(*cell) for cell in cells))
    loops = [np.vstack([loop.points, loop.points[:1]]) * zoom for loop in outline(terrain, inside)]
    return Stroke([wash(loops, ENEMY, 0.4), *stroke(loops, Pen(ENEMY, 3 * scale)).fused().dabs])
