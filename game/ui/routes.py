"""One screen opens another through these routes, as in `routes.briefing(window, config)`.

A screen's module is imported only when its route is first taken, so the title shows before the engine loads.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from game.engine.match_config import Difficulty
from game.ui.toolkit.router import route

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path

    from game.campaign.saves import CampaignSave
    from game.content.replays import Replay
    from game.content.save_format import Save
    from game.editor.draft import Draft
    from game.engine.battle import Battle
    from game.engine.match_config import MatchConfig
    from game.engine.scenario import Setup
    from game.files.writing import TrackedFile
    from game.match.autosave_file import Autosave
    from game.match.campaign_save_file import CampaignSaveFile
    from game.match.match import Match
    from game.match.turning_points import TurningPoint
    from game.ui.board.camera import Camera
    from game.ui.board.terrain import TerrainView
    from game.ui.toolkit.window import Screen, Window
    from rules.rulebook import Rulebook


@route("game.ui.screens.title.screen:TitleScreen")
def title(
    window: Window,
    playlist: Sequence[Setup] = (),
    difficulty: Difficulty = Difficulty.NORMAL,
    showing: Path | None = None,
) -> None:
    """Show the title. To leave a game for it, call `window.go_home`, which saves first."""


@route("game.ui.screens.title.file_drop:import_dropped_file")
def import_file(window: Window, path: Path) -> None:
    """Import a map, a picture or a pack, and offer it for play or editing. Raise BadInput if it can't be."""


@route("game.ui.screens.title.file_drop:browse_for_import")
def browse_for_import(window: Window) -> None: ...


@route("game.ui.screens.editor.start_screen:StartScreen")
def editor_start(window: Window) -> None: ...


@route("game.ui.screens.editor.start_screen:edit_file")
def edit_file(window: Window, path: Path, as_copy: bool = False) -> None:
    """Open a scenario or a map in the editor, or import a file into it. Raise BadInput if it can't be."""


@route("game.ui.screens.editor.screen:EditorScreen")
def editor(window: Window, draft: Draft) -> None: ...


@route("game.ui.screens.settings.settings_popup:SettingsPopup")
def settings(window: Window) -> None: ...


@route("game.ui.screens.settings.controls_popup:ControlsPopup")
def controls(window: Window, rebinding: bool) -> None: ...


@route("game.ui.screens.reference.screen:ReferencePopup")
def reference(window: Window, *books: Rulebook) -> None: ...


@route("game.ui.screens.saved_games.file_lists:SavesPopup")
def saves(window: Window) -> None: ...


@route("game.ui.screens.saved_games.file_lists:ReplaysPopup")
def replays(window: Window) -> None: ...


@route("game.ui.screens.saved_games.file_lists:load")
def load_save(window: Window, path: Path, in_place_of: Autosave[Any] | None = None) -> None:
    """Open the save of a battle or a campaign. Raise BadInput if it can't be read."""


@route("game.ui.screens.saved_games.unsaved_prompts:ask_about_conflict")
def ask_about_conflict(window: Window, autosave: Autosave[Any]) -> None: ...


@route("game.ui.screens.saved_games.unsaved_prompts:ask_before_leaving")
def ask_before_leaving(window: Window, autosave: Autosave[Any], leave: Callable[[], None]) -> None: ...


@route("game.ui.screens.contract.screen:quick_battle")
def quick_battle(window: Window, after: str = "") -> None:
    """Show a fresh contract, or the one that follows a code."""


@route("game.ui.screens.contract.screen:todays_contract")
def todays_contract(window: Window) -> None: ...


@route("game.ui.screens.contract.screen:ask_for_code")
def ask_for_code(window: Window) -> None: ...


@route("game.ui.screens.skirmish.screen:SkirmishScreen")
def skirmish(window: Window) -> None: ...


@route("game.ui.screens.skirmish.screen:skirmish_on")
def skirmish_on(window: Window, path: Path) -> None:
    """Show the skirmish set-up on a map file."""


@route("game.ui.screens.builder.character_list:CharacterListScreen")
def characters(window: Window, leave: Callable[[], None] | None = None) -> None: ...


@route("game.ui.screens.briefing.screen:BriefingScreen")
def briefing(window: Window, config: MatchConfig, back: Callable[[], None] | None = None) -> None: ...


@route("game.ui.screens.loading.screen:LoadingScreen")
def loading(window: Window, setup: Setup, then: Callable[[TerrainView], Screen]) -> None:
    """Wait for the engine to compile and the ground to be painted, then show the screen that `then` makes."""


@route("game.ui.screens.loading.screen:deploy")
def start_battle(
    window: Window,
    config: MatchConfig,
    ground: TerrainView | None = None,
    save_file: CampaignSaveFile | None = None,
) -> None: ...


@route("game.ui.screens.loading.screen:resume")
def resume_battle(
    window: Window, save: Save, file: TrackedFile, save_file: CampaignSaveFile | None = None
) -> None: ...


@route("game.ui.screens.loading.screen:watch")
def watch_replay(window: Window, replay: Replay, side: str | None = None) -> None: ...


@route("game.ui.screens.battle.screen:BattleScreen")
def battle(
    window: Window, match: Match, ground: TerrainView | None = None, resumed: TrackedFile | None = None
) -> None:
    """Show a battle at once. `start_battle` and `resume_battle` first wait for the engine to compile."""


@route("game.ui.screens.replay.screen:ReplayScreen")
def replay(
    window: Window, replay: Replay, ground: TerrainView | None = None, side: str | None = None
) -> None:
    """Show a replay at once. `watch_replay` first waits for the engine to compile."""


@route("game.ui.screens.replay.review:ReviewScreen")
def review(window: Window, replay: Replay, moment: TurningPoint | None = None) -> None:
    """Show the replay of a battle that has just been played, over the screen that leaving it returns to."""


@route("game.ui.screens.roll_of_honour.screen:RollOfHonourScreen")
def roll_of_honour(window: Window, leave: Callable[[], None] | None = None) -> None: ...


@route("game.ui.screens.debrief.screen:DebriefScreen")
def debrief(window: Window, match: Match, camera: Camera) -> None: ...


@route("game.ui.screens.campaign.new_campaign:open_campaigns")
def new_campaign(window: Window) -> None: ...


@route("game.ui.screens.campaign.stop_screen:resume_campaign")
def resume_campaign(window: Window, save: CampaignSave, file: TrackedFile) -> None: ...


@route("game.ui.screens.campaign.stop_screen:return_to_campaign")
def return_to_campaign(window: Window, save_file: CampaignSaveFile, battle: Battle) -> None: ...
