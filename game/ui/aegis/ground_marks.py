"""Ash & Aegis adds these marks to the ground: territories, cones of fire, danger, and labels on clouds."""

from collections.abc import Iterable, Mapping

from pygame import Vector2

from game.aegis.plans.ram_and_tread_plans import next_path, trodden_cells
from game.aegis.view import AegisView
from game.engine.components import Cloud, CloudKind
from game.grid.areas import Circle
from game.render.projection import LIFT
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.aegis.suppression_marks import OWN_FIRE, suppressed_ground
from game.ui.board.camera import Camera
from game.ui.board.clouds_hazards_and_items import HAZARDS, ring
from game.ui.board.danger_zones import danger_zone
from game.ui.board.event_animator import EventAnimator
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels
from game.ui.board.line_drawing import Pen
from game.ui.board.unit_sprites import map_position

CONE_LABEL_METRES = (4, 5, 6, 8, 10, 12)
"""A cone is named at the first of these distances from the gun where there is room."""


def _label_clouds(
    labels: Labels, camera: Camera, scale: float, view: AegisView, clouds: Iterable[Cloud]
) -> None:
    for cloud in clouds:
        until = "" if cloud.until is None else f"until round {cloud.until}"
        label = {
            CloudKind.SMOKE: (f"smoke +{view.book.core.throwing.smoke_tn} TN · {until}", TEXT, INK, "smoke"),
            CloudKind.FIRE: (f"fire · {until}", HIGHLIGHT, INK, "flame"),
            CloudKind.CAUSTIC: ("caustic corpse", HAZARDS["Corroder Acid"][0], INK, "acid"),
            CloudKind.TREMOR: ("about to burst: may knock down", INK, ENEMY, "tremor"),
        }.get(cloud.kind)
        if label:
            x, y = cloud.at[0] + 0.5, max(row for _, row in cloud.cells) + 1
            labels.place_on(chip(scale * 0.9, *label), camera.to_screen(x, y, view.terrain.level(cloud.at)))


def draw_ground_marks(
    labels: Labels, camera: Camera, scale: float, view: AegisView, colours: Mapping[str, str]
) -> None:
    """Draw territories, suppressing fire, trembling ground, and a Behemoth's path."""
    screen, edge = labels.screen, Pen(ENEMY, 3 * scale)
    for home in view.homes:
        x, y, radius = home.circle
        y -= view.terrain.level((int(x), int(y))) * LIFT
        colour = ENEMY if home.territory else SECONDARY
        ring(Circle(x, y, radius), colour, camera.zoom, scale).draw(screen, camera.origin)
        if home.territory:
            label = chip(scale * 0.9, "Warden territory", colour, icon="territory")
            labels.place_on(label, camera.to_screen(x, y + radius))
    for unit in view.units.values():
        if unit.cone:
            colour = OWN_FIRE if colours[unit.side] == ALLY else colours[unit.side]
            suppressed_ground(unit.cone, view.terrain, colour, camera.zoom, scale).draw(screen, camera.origin)
            if not camera.is_far(scale):
                heading, level = (
                    Vector2(unit.cone.heading).normalize(),
                    view.terrain.level(unit.footprint.cell),
                )
                along = (heading * metres + unit.footprint.centre for metres in CONE_LABEL_METRES)
                label = chip(scale * 0.9, f"{unit.name} suppresses", colour, icon="suppress")
                labels.offer(label, *(camera.to_screen(each.x, each.y, level) for each in along))
        if len(path := next_path(view.book, unit)) > 1:
            ahead = trodden_cells(unit, path) - set(unit.footprint.cells())
            danger_zone(ahead, view.terrain, camera.zoom, edge).draw(screen, camera.origin)
            x, y = map_position(view.terrain, path[-1], unit.footprint.size)
            labels.place_on(chip(scale * 0.9, "its next path", INK, ENEMY, "tremor"), camera.to_screen(x, y))
    for cloud in view.clouds:
        if cloud.kind is CloudKind.TREMOR:
            danger_zone(cloud.cells, view.terrain, camera.zoom, edge).draw(screen, camera.origin)


def annotate(
    labels: Labels, camera: Camera, scale: float, view: AegisView, animator: EventAnimator, aiming: bool
) -> None:
    if not (aiming or camera.is_far(scale)):
        _label_clouds(labels, camera, scale, view, animator.clouds)
