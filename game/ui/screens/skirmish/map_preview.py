"""The chosen map is drawn behind the panels, with the zones and the forces on it."""

from pygame import FRect, Surface

from game.grid.terrain import Terrain
from game.render.surfaces import opaque_surface
from game.render.theme import HIGHLIGHT, INK
from game.skirmish.choices import CannotField, Skirmish, SkirmishMission
from game.skirmish.deployment import StartingPlaces
from game.skirmish.draft import SkirmishDraft
from game.skirmish.map_sources import listing, terrain_of
from game.ui.board.camera import Camera
from game.ui.board.camera_controller import ZOOMS
from game.ui.board.ground_marks import draw_area
from game.ui.board.label_chips import centred, chip, token
from game.ui.board.scenery import DARKNESS
from game.ui.board.terrain import TerrainView
from game.ui.screens.skirmish.rosters import roster_colours
from rules.terms import Light

ZONE_ALPHA, LABEL_OFFSET = 70, 16


class MapPreview:
    def __init__(self) -> None:
        self._ground: TerrainView | None = None
        self._shown: tuple[Terrain, Light] | None = None

    def close(self) -> None:
        if self._ground:
            self._ground.close()
        self._ground = None

    def draw(self, screen: Surface, frame: FRect, scale: float, seconds: float, draft: SkirmishDraft) -> None:
        """Fill the screen, with the whole of the map inside `frame`."""
        skirmish = draft.skirmish
        try:
            # The listing remembers a fault, which spares reading a broken file on every frame.
            terrain = None if listing(skirmish.map).error else terrain_of(skirmish.map)
        except CannotField:
            terrain = None
        if not terrain:
            screen.fill(INK)
            return
        if not self._ground or self._shown != (terrain, skirmish.light):
            self.close()
            self._ground = TerrainView(terrain.map, DARKNESS[skirmish.light])
            self._shown = terrain, skirmish.light
        camera = _camera_to_fit(terrain, screen.size, FRect([side * scale for side in frame]))
        self._ground.draw(screen, camera, terrain.open_doors, seconds)
        if draft.survey.deployment and draft.survey_is_current:
            _draw_deployment(screen, camera, scale, terrain, skirmish, draft.survey.deployment)


def _camera_to_fit(terrain: Terrain, size: tuple[int, int], frame: FRect) -> Camera:
    zoom = max(1, min(int(frame.width / terrain.width), int(frame.height / terrain.height), ZOOMS[-1]))
    x, y = (size[0] / 2 - frame.centerx) / zoom, (size[1] / 2 - frame.centery) / zoom
    return Camera(size, terrain.width / 2 + x, terrain.height / 2 + y, zoom)


def _draw_deployment(
    screen: Surface, camera: Camera, scale: float, terrain: Terrain, skirmish: Skirmish, start: StartingPlaces
) -> None:
    """Draw each side's zone, and its units unless people will deploy in secret."""
    if skirmish.mission is SkirmishMission.HOLD:
        draw_area(screen, camera, scale, terrain, start.layout.middle.area, HIGHLIGHT, "Hold")
    sides = zip(
        skirmish.rosters, roster_colours(skirmish.rosters), start.layout.zones, start.places, strict=True
    )
    for roster, colour, zone, places in sides:
        (x, y, width, height), level = zone.area, terrain.level(zone.area.middle)
        tint = opaque_surface((width * camera.zoom, height * camera.zoom))
        tint.fill(colour)
        tint.set_alpha(ZONE_ALPHA)
        screen.blit(tint, camera.to_screen(x, y, level))
        draw_area(screen, camera, scale, terrain, zone.area, colour, "")
        for place in () if skirmish.versus else places:
            marker = token(scale, colour, max(3.5, place.size * camera.zoom / scale / 2))
            centred(screen, marker, *camera.to_screen(*place.centre, terrain.level(place.cell)))
        # The label goes on the side toward the middle, where no panel is.
        edge, offset = (
            (y + height, LABEL_OFFSET) if y + height / 2 < terrain.height / 2 else (y, -LABEL_OFFSET)
        )
        across, down = camera.to_screen(x + width / 2, edge, level)
        centred(screen, chip(scale, roster.name, INK, colour), across, down + offset * scale)
