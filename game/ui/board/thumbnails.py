"""The scenario picker's thumbnails are painted in the background."""

import threading
from collections.abc import Mapping, Sequence

import pygame
from pygame import FRect, Rect, Surface, Vector2

from game.engine.scenario import Setup
from game.grid.maps import Map
from game.match.precompile import compile_in_background
from game.render.surfaces import opaque_surface
from game.ui.board.camera import Camera

SIZE = (480, 368)
ZOOM, CLOSEST_ZOOM = 16, 60
MOST_KEPT = 40


class Thumbnails:
    def __init__(self, setups: Sequence[Setup] = ()) -> None:
        self._wanted = dict(enumerate(setups))
        self._pictures: dict[int, Surface | None] = {}
        """It holds None for one that is begun, so that a failure isn't tried again on every frame."""
        self._plans: dict[int, Surface] = {}
        """Flat plans stand in for the pictures on the first run, while the painter is compiled."""
        self._thread: threading.Thread | None = None

    def want(self, setups: Mapping[int, Setup]) -> None:
        """Ask for these scenarios, by index and in this order, in place of those asked for before."""
        self._wanted = dict(setups)

    def start(self) -> None:
        if self._next() and not (self._thread and self._thread.is_alive()):
            self._thread = threading.Thread(target=self._work, daemon=True)
            self._thread.start()

    def close(self) -> None:
        self._wanted = {}

    def finished(self) -> dict[int, Surface]:
        """Return the pictures that are ready, by their scenario's index."""
        return self._plans | {index: each for index, each in self._pictures.copy().items() if each}

    def _next(self) -> tuple[int, Setup] | None:
        return next((each for each in self._wanted.items() if each[0] not in self._pictures), None)

    def _work(self) -> None:
        if compile_in_background().is_alive():
            self._plans = {index: _plan(setup.map) for index, setup in self._wanted.items()}
        compile_in_background().join()
        # The painters load numba, which the title must not wait for.
        from game.ui.board.clouds_hazards_and_items import ground_for

        while job := self._next():
            index, setup = job
            self._pictures[index] = None
            ground, camera, picture = ground_for(setup), _camera(setup), opaque_surface(SIZE)
            ground.wait(camera)
            ground.draw(picture, camera, frozenset(), 0)
            ground.close()
            self._pictures[index] = picture
            self._plans = {each: plan for each, plan in self._plans.items() if each != index}
            for old in [each for each in self._pictures if each not in self._wanted][:-MOST_KEPT]:
                del self._pictures[old]


def _camera(setup: Setup) -> Camera:
    """Look at the first objective, but no farther than the map's edge if it has no scenery to show there."""
    areas = [each.area for side in setup.scenario.sides for each in side.objectives if each.area]
    filling = max(each // metres + 1 for each, metres in zip(SIZE, setup.map.size, strict=True))
    zoom = max(ZOOM, min(filling, CLOSEST_ZOOM)) if setup.map.picture else ZOOM
    view = FRect((0, 0), Vector2(SIZE) / zoom)
    view.center = areas[0].middle if areas else (setup.map.size[0] // 2, setup.map.size[1] // 2)
    return Camera(
        SIZE, *(view.clamp(FRect((0, 0), setup.map.size)) if setup.map.picture else view).center, zoom
    )


def _plan(map: Map) -> Surface:
    from game.render.terrain.flat_plan import plan_pixels
    from game.render.terrain.map_arrays import read_tiles

    pixels = plan_pixels(map.theme, *read_tiles(map))
    picture = pygame.surfarray.make_surface(pixels[..., 2::-1].swapaxes(0, 1))
    return pygame.transform.scale(picture.subsurface(Rect((0, 0), SIZE).fit(picture.get_rect())), SIZE)
