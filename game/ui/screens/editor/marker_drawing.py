"""These functions draw a document's markers on its map: units, areas, radii and points."""

from collections.abc import Iterable, Sequence

import pygame
from pygame import Rect, Surface

from game.editor.document import MAP, Address
from game.editor.markers import Marker
from game.editor.unit_catalogue import UnitCatalogue
from game.engine.damage_record import Fall
from game.engine.scenario import Force
from game.grid.cells import Area
from game.grid.terrain import Terrain
from game.render import miniature_sprites, vehicle_sprites
from game.render.faces import face_of
from game.render.theme import HIGHLIGHT, INK, SECONDARY, SIDE_COLOURS, WHITE
from game.render.unit_looks import wears_colours
from game.ui.board.camera import Camera
from game.ui.board.figure_size import hull_zoom, miniature_zoom
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.token_shapes import token
from rules.looks import Looks

LEAST_MARKER = 10
SMALLEST_LABELLED_ZOOM, MOST_LABELS = 10, 40


def colour_of(marker: Marker) -> str:
    if marker.side is not None:
        return SIDE_COLOURS[marker.side]
    return SECONDARY if marker.address[:1] == MAP else HIGHLIGHT


def box_of(camera: Camera, terrain: Terrain, area: Area) -> Rect:
    level = terrain.level(area.middle) if area.middle in terrain else 0
    return Rect(
        camera.to_screen(area.x, area.y, level), (area.width * camera.zoom, area.height * camera.zoom)
    )


def outline(screen: Surface, box: Rect, colour: str, scale: float) -> None:
    width = max(1, round(2.5 * scale))
    pygame.draw.rect(screen, INK, box.inflate(2 * width + 2, 2 * width + 2), width + 2)
    pygame.draw.rect(screen, colour, box.inflate(2 * width, 2 * width), width)


def draw_markers(
    labels: Labels,
    camera: Camera,
    terrain: Terrain,
    markers: Sequence[Marker],
    units: UnitCatalogue,
    selected: Address,
) -> None:
    screen, scale, labels_left = labels.screen, labels.scale, MOST_LABELS
    for marker in sorted(markers, key=lambda each: (bool(each.force), each.area.y)):
        box, colour = box_of(camera, terrain, marker.area), colour_of(marker)
        reach = 2 * (marker.radius + 1) * camera.zoom
        if not screen.get_rect().colliderect(box.inflate(reach, reach)):
            continue
        if marker.radius:
            pygame.draw.circle(
                screen, colour, box.center, marker.radius * camera.zoom, max(1, round(2 * scale))
            )
        if not (marker.force and _draw_unit(screen, camera, box, marker.force, colour, units)):
            _draw_place(screen, box, marker, colour, scale)
        chosen = selected in (marker.owner, marker.address) and selected != MAP
        if chosen:
            outline(screen, box.inflate(6 * scale, 6 * scale), WHITE, scale)
        if marker.label and (chosen or (labels_left > 0 and camera.zoom >= SMALLEST_LABELLED_ZOOM * scale)):
            labels_left -= 1
            labels.avoid_figure(box if marker.force else Rect(box.center, (1, 1)))
            rank = Rank.PLAN if chosen else Rank.SCENERY
            labels.place(
                chip(scale, marker.label, INK, colour),
                box,
                below=bool(marker.force),
                colour=colour,
                rank=rank,
            )


def draw_falls(
    screen: Surface, camera: Camera, terrain: Terrain, falls: Iterable[Fall], colours: dict[str, str]
) -> None:
    """Put a dot wherever a unit fell in the bots' games."""
    radius = max(2.0, camera.zoom / 5)
    for number, fall in enumerate(falls):
        # Falls in one cell are spread round it, so that they can be counted.
        spread = pygame.Vector2(0.3 * (number % 5) / 4, 0).rotate(137 * number)
        x, y = spread + fall.at
        cell = int(x), int(y)
        place = camera.to_screen(x, y, terrain.level(cell) if cell in terrain else 0)
        pygame.draw.circle(screen, INK, place, radius + 1)
        pygame.draw.circle(screen, colours[fall.side], place, radius)


def _draw_place(screen: Surface, box: Rect, marker: Marker, colour: str, scale: float) -> None:
    if marker.is_area or marker.area[2:] != (1, 1):
        outline(screen, box, colour, scale)
    else:
        dot = token(scale, colour, max(LEAST_MARKER, 0.4 * box.width / scale), hollow=True)
        screen.blit(dot, dot.get_rect(center=box.center))


def _draw_unit(
    screen: Surface, camera: Camera, box: Rect, force: Force, colour: str, units: UnitCatalogue
) -> bool:
    """Draw a force's miniature, and return whether it has one."""
    if (listing := units.listing(force.unit)) is None:
        return False
    (miniature, stature), size = units.loader.book.miniature_and_scale(listing), box.width // camera.zoom
    if vehicle_sprites.is_vehicle_art(miniature):
        vehicle_sprites.vehicle_sprite(miniature, colour, hull_zoom(miniature, size, camera), 0).draw(
            screen, box.center
        )
        return True
    looks: Looks = force.looks or getattr(listing, "looks", Looks())
    face = face_of(force.name or listing.name, looks) if wears_colours(miniature) or looks.token else None
    zoom = miniature_zoom(miniature, size, stature, camera)
    pose = miniature_sprites.Pose.FALLEN if force.casualty else miniature_sprites.Pose.STANDING
    feet = box.centerx, box.centery + box.height // 5
    miniature_sprites.base_sprite(colour, zoom, colour == SIDE_COLOURS[0], False, size).draw(screen, feet)
    miniature_sprites.figure_sprite(miniature, colour, zoom, False, pose, face).draw(screen, feet)
    return True
