"""A word on the screen while the first battle after installing waits for its code to compile."""

from pygame import Surface

from game.ui.board.scenery import ground_for
from game.ui.board.terrain import Ground
from game.ui.hud.objectives import paint_banner
from game.ui.layer import MIDDLE
from game.ui.scenes.battle import BattleScene
from game.ui.seating import Seating
from game.ui.theme import CHOICE, INK
from game.ui.warm_up import warm_up
from game.ui.window import Scene, Window


class Deploying(Scene):
    def __init__(self, window: Window, seating: Seating, ground: Ground | None = None) -> None:
        super().__init__(window)
        self._seating = seating
        self._ground: Ground | None = ground or ground_for(seating.setup)

    def close(self) -> None:
        if self._ground:
            self._ground.close()

    def update(self, seconds: float) -> None:
        if not warm_up().is_alive():
            ground, self._ground = self._ground, None
            self.window.show(BattleScene(self.window, self._seating, ground))

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)
        self.layer.begin(screen.size)
        self.layer.place(
            self.layer.paint(paint_banner, "Deploying. The first run takes a little longer.", CHOICE), MIDDLE
        )
        self.layer.draw(screen, None)
