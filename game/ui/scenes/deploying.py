"""The ways into a battle, through a screen that waits while the first run's code compiles."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Surface

from game.battle.scenario import Setup
from game.battle.seating import Seating
from game.files.replays import Replay
from game.files.saves import Save
from game.files.writing import TrackedFile
from game.ui.board.scenery import ground_for
from game.ui.board.terrain import Ground
from game.ui.diary import Diary
from game.ui.hud.banner import paint_banner
from game.ui.layer import MIDDLE
from game.ui.match import Match
from game.ui.scenes.battle import BattleScene
from game.ui.scenes.replay import ReplayScene
from game.ui.theme import CHOICE, INK
from game.ui.warm_up import warm_up
from game.ui.window import Scene, Window


def deploy(
    window: Window, seating: Seating, ground: Ground | None = None, diary: Diary | None = None
) -> None:
    by_hand = seating.table_dice or (window.settings.table_dice and not seating.setup.scenario.lessons)
    seating = replace(seating, table_dice=by_hand)
    window.show(
        Deploying(
            window,
            seating.setup,
            lambda ground: BattleScene(window, Match(seating, diary=diary), ground),
            ground,
        )
    )


def resume(window: Window, save: Save, file: TrackedFile, diary: Diary | None = None) -> None:
    window.show(
        Deploying(
            window,
            save.seating.setup,
            lambda ground: BattleScene(window, Match.resume(save, diary), ground, file),
        )
    )


def watch(window: Window, replay: Replay, side: str | None = None) -> None:
    window.show(
        Deploying(window, replay.header.setup, lambda ground: ReplayScene(window, replay, ground, side))
    )


class Deploying(Scene):
    def __init__(
        self, window: Window, setup: Setup, then: Callable[[Ground], Scene], ground: Ground | None = None
    ) -> None:
        super().__init__(window)
        self._then = then
        self._ground: Ground | None = ground or ground_for(setup)

    def close(self) -> None:
        if self._ground:
            self._ground.close()

    def update(self, seconds: float) -> None:
        if self._ground and not warm_up().is_alive():
            scene, self._ground = self._then(self._ground), None
            self.window.show(scene)

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)
        self.begin(screen)
        self.layer.place(
            self.layer.paint(paint_banner, "Deploying. The first run takes a little longer.", CHOICE), MIDDLE
        )
        self.layer.draw(screen, None)
