"""Every way into a battle goes through this screen, which waits while the first run's code compiles."""

from collections.abc import Callable

from msgspec.structs import replace
from pygame import Surface

from game.content.replays import Replay
from game.content.save_format import Save
from game.engine.match_config import MatchConfig
from game.engine.scenario import Setup
from game.files.writing import TrackedFile
from game.match.campaign_save_file import CampaignSaveFile
from game.match.match import Match
from game.match.precompile import compile_in_background
from game.render.theme import HIGHLIGHT, INK
from game.ui import routes
from game.ui.board.clouds_hazards_and_items import ground_for
from game.ui.board.terrain import TerrainView
from game.ui.hud.banner import banner
from game.ui.toolkit.layer import MIDDLE
from game.ui.toolkit.window import Screen, Window


def deploy(
    window: Window,
    config: MatchConfig,
    ground: TerrainView | None = None,
    save_file: CampaignSaveFile | None = None,
) -> None:
    by_hand = config.table_dice or (window.settings.table_dice and not config.setup.scenario.lessons)
    config = replace(config, table_dice=by_hand)
    window.show(
        LoadingScreen(
            window,
            config.setup,
            lambda ground: routes.battle(window, Match(config, save_file=save_file), ground),
            ground,
        )
    )


def resume(window: Window, save: Save, file: TrackedFile, save_file: CampaignSaveFile | None = None) -> None:
    window.show(
        LoadingScreen(
            window,
            save.config.setup,
            lambda ground: routes.battle(window, Match.resume(save, save_file), ground, file),
        )
    )


def watch(window: Window, replay: Replay, side: str | None = None) -> None:
    window.show(
        LoadingScreen(window, replay.header.setup, lambda ground: routes.replay(window, replay, ground, side))
    )


class LoadingScreen(Screen):
    def __init__(
        self,
        window: Window,
        setup: Setup,
        then: Callable[[TerrainView], Screen | None],
        ground: TerrainView | None = None,
    ) -> None:
        """Wait for the code, and give the terrain to `then`, which opens the next screen or returns it."""
        super().__init__(window)
        self._then = then
        self._ground: TerrainView | None = ground or ground_for(setup)

    def close(self) -> None:
        if self._ground:
            self._ground.close()

    def update(self, seconds: float) -> None:
        if self._ground and not compile_in_background().is_alive():
            # Opening the next screen closes this one, which must no longer own the terrain by then.
            ground, self._ground = self._ground, None
            try:
                screen = self._then(ground)
            except Exception:
                self._ground = ground
                raise
            if screen:
                self.window.show(screen)

    def draw(self, screen: Surface) -> None:
        screen.fill(INK)
        self.begin(screen)
        self.layer.place(
            self.layer.build(banner, "Deploying. The first run takes a little longer.", HIGHLIGHT), MIDDLE
        )
        self.layer.draw(screen, None)
