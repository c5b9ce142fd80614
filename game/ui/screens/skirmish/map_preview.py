"""The chosen map is drawn behind the panels, with the zones and the forces on it."""

from pygame import FRect, Surface

from game.grid.terrain import Terrain
from game.render.theme import HIGHLIGHT, INK
from game.skirmish.choices import SkirmishMission
from game.skirmish.draft import SkirmishDraft
from game.skirmish.map_sources import readable_terrain
from game.ui.board.camera import CLOSE_ZOOM, Camera
from game.ui.board.clouds_hazards_and_items import DARKNESS
from game.ui.board.ground_marks import draw_area, tint_area
from game.ui.board.label_chips import centred
from game.ui.board.label_placement import Labels
from game.ui.board.terrain import TerrainView
from game.ui.board.token_shapes import token
from game.ui.screens.skirmish.rosters import roster_colours

ZONE_ALPHA, MIN_TOKEN_RADIUS = 70, 3.5


class MapPreview:
    def __init__(self, draft: SkirmishDraft) -> None:
        self._draft = draft
        self._ground: TerrainView | None = None
        self._shown: tuple[Terrain, float] | None = None

    def close(self) -> None:
        if self._ground:
            self._ground.close()
        self._ground = None

    def draw(self, screen: Surface, frame: FRect, scale: float, seconds: float) -> None:
        """Fill the screen, with the whole of the map inside `frame`."""
        terrain, darkness = readable_terrain(self._draft.skirmish.map), DARKNESS[self._draft.skirmish.light]
        if not terrain:
            screen.fill(INK)
            return
        if not self._ground or self._shown != (terrain, darkness):
            self.close()
            self._ground, self._shown = TerrainView(terrain.map, darkness), (terrain, darkness)
        camera = Camera.fitting(screen.size, terrain.map.size, FRect([n * scale for n in frame]), CLOSE_ZOOM)
        self._ground.draw(screen, camera, terrain.open_doors, seconds)
        self._draw_deployment(screen, camera, scale, terrain)

    def _draw_deployment(self, screen: Surface, camera: Camera, scale: float, terrain: Terrain) -> None:
        """Draw each side's zone, and its units unless people will deploy in secret."""
        skirmish, start = self._draft.skirmish, self._draft.survey.deployment
        if not (start and self._draft.survey_is_current):
            return
        labels = Labels(screen, scale)
        if skirmish.mission is SkirmishMission.HOLD:
            draw_area(labels, camera, terrain, start.layout.middle.area, HIGHLIGHT, "Hold")
        sides = zip(skirmish.rosters, roster_colours(skirmish), start.layout.zones, start.places, strict=True)
        for roster, colour, zone, places in sides:
            tint_area(screen, camera, terrain, zone.area, colour, ZONE_ALPHA)
            for place in () if skirmish.versus else places:
                marker = token(scale, colour, max(MIN_TOKEN_RADIUS, place.size * camera.zoom / scale / 2))
                centred(screen, marker, *camera.to_screen(*place.centre, terrain.level(place.cell)))
            # The name goes on the side toward the middle, where no panel is.
            below = zone.area.y + zone.area.height / 2 < terrain.height / 2
            draw_area(labels, camera, terrain, zone.area, colour, roster.name, below)
        labels.draw()
