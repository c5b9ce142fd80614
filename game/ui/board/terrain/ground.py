"""The terrain on screen."""

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Surface

from game.grid.cells import Cell
from game.grid.maps import Map
from game.ui.board.camera import Camera


def picture(map: Map, zoom: int) -> Surface:
    shades = np.array([[1 / (1 + tile.height + tile.passage) for tile in row] for row in map.tiles()])
    cells = pygame.surfarray.make_surface((shades.T[..., None] * (176, 151, 114)).astype(np.uint8))
    return pygame.transform.scale_by(cells, zoom)


class Ground:
    def __init__(self, map: Map) -> None:
        self._cells = picture(map, 1)

    def prepare(self, camera: Camera) -> None: ...

    def ready(self, camera: Camera) -> bool:
        return True

    def wait(self, camera: Camera) -> None: ...

    def set_fog(self, visible: NDArray[np.bool_] | None, ease: bool = True) -> None: ...

    def draw(self, screen: Surface, camera: Camera, open_doors: frozenset[Cell], seconds: float) -> None:
        screen.fill("#0B0F16")
        screen.blit(pygame.transform.scale_by(self._cells, camera.zoom), camera.origin)

    def close(self) -> None: ...
