"""These functions draw what lies on the battlefield besides figures: hazards, clouds, lamps and things."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial

import numpy as np
from pygame import Surface

from game.engine.components import Cloud, CloudKind, Thing, ThingKind
from game.engine.scenario import Hazard, Scenario, Setup
from game.engine.view import View
from game.grid.areas import Circle, cells_within
from game.grid.cells import Area, Cell, Footprint
from game.grid.maps import PropKind
from game.grid.terrain import Terrain
from game.render import miniature_sprites
from game.render.projection import LIFT
from game.render.theme import ACID, ALLY, HIGHLIGHT
from game.ui.board import area_effects
from game.ui.board.area_effects.soft_shape import BORDER
from game.ui.board.camera import Camera
from game.ui.board.figure_size import SMALLEST_ZOOM, cell_pixels
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.line_drawing import Pen, Stroke, stroke
from game.ui.board.presentation import BoardPresentation
from game.ui.board.terrain import TerrainView
from game.ui.board.terrain.screen_chunks import Overlay
from game.ui.board.unit_sprites import UnitSprite, map_position
from rules.caches import bounded_cache
from rules.terms import Light

DARKNESS = {Light.DAY: 0, Light.DIM: 0.5, Light.DARK: 1}
HAZARDS = {
    "FAD Particulate": ("#C9A0DC", "hazard"),
    "Field Radiation": ("#E8E06A", "radiation"),
    "Hot Zone": ("#D6FF3A", "radiation"),
    "I-131": ("#7FE9D8", "radiation"),
    "Corroder Acid": (ACID, "acid"),
    "Chimera Toxin": ("#FF6FB5", "hazard"),
}
THING_SHARE = 0.6
"""A thing's zoom is at most this share of a figure's width, so that it is in proportion close in."""
UNKNOWN_HAZARD = ("#C9A0DC", "hazard")
CLOUD_PAINTERS: dict[CloudKind, Callable[..., None]] = {
    CloudKind.CAUSTIC: partial(area_effects.draw_haze, colour=HAZARDS["Corroder Acid"][0]),
    CloudKind.CRACKS: area_effects.draw_cracks,
    CloudKind.TREMOR: area_effects.draw_cracks,
    CloudKind.FIRE: area_effects.draw_flames,
    CloudKind.SMOKE: area_effects.draw_smoke,
}
"""The kinds are drawn in this order, from the lowest up."""


def lighting(scenario: Scenario) -> tuple[float, tuple[tuple[Cell, float], ...]]:
    """Return how dark a scenario is, and the place and radius of each of its lamps."""
    return DARKNESS[scenario.light], tuple((lamp.at, lamp.radius) for lamp in scenario.lamps)


def ground_for(setup: Setup) -> TerrainView:
    return TerrainView(setup.map, *lighting(setup.scenario), hazard_zones(setup))


def hazard_zones(setup: Setup) -> list[Overlay]:
    """Return the haze that lies on each of a scenario's hazard zones."""
    return [_haze_on(zone, Terrain.of(setup.map)) for zone in setup.scenario.hazards]


def _haze_on(zone: Hazard, terrain: Terrain) -> Overlay:
    cells, level = frozenset(cells_within(terrain, Footprint(*zone.at), zone.radius)), terrain.level(zone.at)
    colour, _ = HAZARDS.get(zone.source, UNKNOWN_HAZARD)
    area = Area(*zone.at, 1, 1).grown(math.ceil(zone.radius + BORDER + abs(level) * LIFT))
    draw = partial(area_effects.draw_haze, cells=cells, level=level, seconds=0, opacity=1, colour=colour)
    return Overlay(area, draw)


def draw_fixtures(
    labels: Labels, camera: Camera, scenario: Scenario, terrain: Terrain, lamp_post: str
) -> None:
    """Name a scenario's hazard zones, and draw its lamps."""
    screen = labels.screen
    for zone in scenario.hazards:
        (colour, icon), (x, y) = HAZARDS.get(zone.source, UNKNOWN_HAZARD), zone.at
        label = chip(labels.scale * 0.9, zone.source, colour, icon=icon)
        labels.place_on(label, camera.to_screen(x + 0.5, y + zone.radius + 1, terrain.level(zone.at)))
    fires = {prop.at for prop in terrain.map.props if prop.kind is PropKind.FIRE}
    for lamp in scenario.lamps:
        if lamp.at not in fires:
            draw_thing(screen, camera, terrain, lamp_post, lamp.at)


def draw_clouds(
    screen: Surface, camera: Camera, seconds: float, terrain: Terrain, clouds: Mapping[Cloud, float]
) -> None:
    """Draw each cloud at its opacity. Cracks in the ground lie still, unlike a tremor's."""
    for kind, paint in CLOUD_PAINTERS.items():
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


def draw_things(
    labels: Labels,
    camera: Camera,
    scale: float,
    view: View,
    things: Iterable[Thing],
    presentation: BoardPresentation,
) -> None:
    screen, terrain = labels.screen, view.terrain
    for thing in things:
        if thing.kind is ThingKind.GEAR:
            draw_thing(
                screen, camera, terrain, presentation.gear_drawings.get(thing.name, "gear"), thing.cell
            )
            continue
        x, y = map_position(terrain, thing.cell)
        if thing.kind is ThingKind.TRIGGER:
            ring(Circle(x, y, thing.radius), HIGHLIGHT, camera.zoom, scale).draw(screen, camera.origin)
        draw_thing(screen, camera, terrain, thing.kind, thing.cell)
        labels.place_on(chip(scale * 0.9, thing.name, HIGHLIGHT, icon="lure"), camera.to_screen(x, y + 1))
    if presentation.draw_own_things:
        presentation.draw_own_things(screen, camera, scale, view)


def draw_thing(screen: Surface, camera: Camera, terrain: Terrain, name: str, cell: Cell) -> None:
    """Draw one of the drawings in assets/things, standing on a cell."""
    x, y = map_position(terrain, cell)
    zoom = max(SMALLEST_ZOOM, min(camera.zoom, round(THING_SHARE * cell_pixels(camera))))
    miniature_sprites.figure_sprite(f"things/{name}", ALLY, zoom).draw(screen, camera.to_screen(x, y + 0.2))


@bounded_cache(16)
def ring(circle: Circle, colour: str, zoom: int, scale: float) -> Stroke:
    """Return a dashed circle on the map."""
    turns = np.linspace(0, 2 * np.pi, 120)
    points = np.stack([np.cos(turns), np.sin(turns)], axis=1) * circle.radius + circle[:2]
    return stroke([points * zoom], Pen(colour, 2.8 * scale, 14 * scale, 10 * scale)).fused()


def label_fallen_units(
    labels: Labels,
    camera: Camera,
    view: View,
    sprites: Mapping[int, UnitSprite],
    presentation: BoardPresentation,
    player: View | None = None,
) -> None:
    """Name each unit that is down. At an open table, `player` is the view of the side that is to move."""
    scale = labels.scale
    for unit in view.units.values():
        if not unit.able and not unit.dead and (sprite := sprites.get(unit.id)):
            box = sprite.box(camera, scale)
            if plate := presentation.fallen_plate(
                player if player and player.side == unit.side else view, unit
            ):
                plate.place(labels, box)
            else:
                labels.place(chip(scale * 0.9, unit.name, sprite.colour), box, below=True, rank=Rank.DETAIL)
