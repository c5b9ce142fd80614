"""The chosen map, painted behind the panels, with the zones and the forces on it."""

from pygame import FRect, Surface

from game.grid.terrain import Terrain
from game.render.surfaces import opaque_surface
from game.render.theme import CHOICE, INK
from game.skirmish.choices import Skirmish, SkirmishMission
from game.skirmish.deployment import StartingPlaces
from game.ui.board.camera import Camera
from game.ui.board.camera_controller import ZOOMS
from game.ui.board.ground_marks import draw_area
from game.ui.board.label_chips import centred, chip, token
from game.ui.board.scenery import DARKNESS
from game.ui.board.terrain import TerrainView
from game.ui.screens.skirmish.rosters import colours
from rules.terms import Light

WASH = 70


class MapPicture:
    def __init__(self, terrain: Terrain, light: Light) -> None:
        self.shows = terrain, light
        self._terrain = terrain
        self.ground = TerrainView(self._terrain.map, DARKNESS[light])

    def camera(self, size: tuple[int, int], frame: FRect) -> Camera:
        """With the whole map inside `frame`, which is in pixels."""
        width, height = self._terrain.width, self._terrain.height
        zoom = max(1, min(int(frame.width / width), int(frame.height / height), ZOOMS[-1]))
        x, y = (size[0] / 2 - frame.centerx) / zoom, (size[1] / 2 - frame.centery) / zoom
        return Camera(size, width / 2 + x, height / 2 + y, zoom)

    def draw(self, screen: Surface, camera: Camera, seconds: float) -> None:
        self.ground.draw(screen, camera, self._terrain.open_doors, seconds)

    def mark(
        self, screen: Surface, camera: Camera, scale: float, skirmish: Skirmish, deployment: StartingPlaces
    ) -> None:
        """Where people will deploy in secret, it shows only the zones."""
        terrain, (layout, forces) = self._terrain, deployment
        if skirmish.mission is SkirmishMission.HOLD:
            draw_area(screen, camera, scale, terrain, layout.middle.area, CHOICE, "Hold")
        for roster, colour, zone, places in zip(
            skirmish.rosters, colours(skirmish), layout.zones, forces, strict=True
        ):
            x, y, width, height = zone.area
            wash = opaque_surface((width * camera.zoom, height * camera.zoom))
            wash.fill(colour)
            wash.set_alpha(WASH)
            screen.blit(wash, camera.to_screen(x, y, terrain.level(zone.area.middle)))
            draw_area(screen, camera, scale, terrain, zone.area, colour, "")
            for place in () if skirmish.versus else places:
                marker = token(scale, colour, max(3.5, place.size * camera.zoom / scale / 2))
                centred(screen, marker, *camera.to_screen(*place.centre, terrain.level(place.cell)))
            # On the side toward the middle, where no panel is.
            below = y + height / 2 < terrain.height / 2
            across, down = camera.to_screen(
                x + width / 2, y + height * below, terrain.level(zone.area.middle)
            )
            centred(
                screen, chip(scale, roster.name, INK, colour), across, down + (16 if below else -16) * scale
            )
