"""Pictures for the scenario picker, made behind the title screen."""

import threading
from collections.abc import Sequence

from pygame import Surface

from game.battle.scenario import Setup
from game.ui.board.camera import Camera
from game.ui.warm_up import warm_up

SIZE = (480, 368)
ZOOM = 16


class Thumbnails:
    def __init__(self, setups: Sequence[Setup]) -> None:
        self._setups = setups
        self._pictures: dict[int, Surface] = {}
        self._closed = False
        self._thread = threading.Thread(target=self._work, daemon=True)

    def start(self) -> None:
        if self._thread.ident is None:
            self._thread.start()

    def close(self) -> None:
        self._closed = True

    def finished(self) -> dict[int, Surface]:
        """Those that are ready, by their scenario's index."""
        return dict(self._pictures)

    def _work(self) -> None:
        warm_up().join()
        from game.ui.board.scenery import ground_for

        for index, setup in enumerate(self._setups):
            if self._closed:
                return
            areas = [each.area for side in setup.scenario.sides for each in side.objectives if each.area]
            x, y = areas[0].middle if areas else (side // 2 for side in setup.map.size)
            ground, camera, picture = ground_for(setup), Camera(SIZE, x, y, ZOOM), Surface(SIZE)
            ground.wait(camera)
            ground.draw(picture, camera, frozenset(), 0)
            ground.close()
            self._pictures[index] = picture
