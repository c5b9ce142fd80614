"""A GM makes, tries and shares a scenario with the mouse and the keys."""

from types import SimpleNamespace

import pygame
import pytest
from PIL import Image
from pygame import Event, Vector2

from game.content.scenarios import load_scenario
from game.content.shipped import shipped_scenarios
from game.editor.document import SIDES
from game.editor.fields import tables
from game.editor.ground_edits import paints_at
from game.editor.scenario_test import BotReport
from game.grid.maps import Map
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from game.lab.intervals import share
from game.ui import routes
from game.ui.screens.battle.screen import BattleScreen
from game.ui.screens.editor.overlays import CUT_OFF, OPEN, movement_colours, sight_colours
from game.ui.screens.editor.screen import EditorScreen
from game.ui.shared.file_browser import FileBrowser
from tests.support.examples import lay_out_fixtures
from tests.support.game_master import GameMaster
from tests.support.layout_checks import assert_tidy


@pytest.fixture
def gm(unpainted, tmp_path, monkeypatch):
    monkeypatch.setattr(FileBrowser, "last_folder", tmp_path)
    master = GameMaster()
    master.window.go_home()
    master.send()
    yield master
    master.leave()


def kinds(gm, *cells):
    return [paints_at(gm.document.map, each)[0].tile for each in cells]


def test_a_picture_becomes_a_pack_that_plays_from_an_empty_folder(gm, tmp_path, home, monkeypatch):
    Image.new("RGB", (400, 300), "olive").save(tmp_path / "old keep.jpg")
    Image.new("RGB", (90, 120), "teal").save(tmp_path / "mira.png")
    gm.press_each("editor", "import", "file:old keep.jpg")
    gm.drag_between((600, 300), (800, 300))
    gm.press_each("done", "tool:LINE")
    gm.stroke((10, 0), (10, 12))
    gm.press_each("paint:Door")
    gm.stroke((10, 5))
    gm.press_each("tab:Scenario", "new:units", "pick:rifleman")
    gm.stroke((2, 5))
    gm.key(pygame.K_ESCAPE)
    gm.press_each("set:scenario.sides.0.units.0.looks", "picture", "file:mira.png", "both", "done")
    gm.press_each("new:objectives", "pick:hold")
    gm.stroke((14, 4), (16, 6))
    gm.press_each("side:1", "new:waves", "group:chimera", "pick:pack-hunter")
    gm.stroke((18, 2))
    gm.key(pygame.K_ESCAPE)
    gm.press_each("briefing")
    gm.type("Hold the yard.")
    gm.press_each("done", "print", "paper:a4", "done", "share")
    assert "Ready to send".upper() in gm.reads().upper() and len(list(home.rglob("*.pdf"))) == 1
    (pack,) = home.rglob("*.ashpack")
    monkeypatch.setenv("ASHAEGIS_HOME", str(tmp_path / "friend"))
    routes.title(gm.window)
    gm.send(Event(pygame.DROPFILE, file=str(pack)))
    gm.key(pygame.K_RETURN)
    assert "Hold the yard." in gm.reads()
    gm.press("deploy")
    gm.wait()
    view = gm.top_screen.view
    assert view.actor.identity.looks.portrait and view.terrain.map.picture
    assert view.terrain.map.tiles()[5][10].kind is TileKind.DOOR


def test_a_picture_of_whole_squares_gains_no_border(gm, tmp_path):
    Image.new("RGB", (400, 400)).save(tmp_path / "room.png")
    gm.press_each("editor", "import", "file:room.png")
    gm.drag_between(*(gm.top_screen.on_screen((x, 50)) for x in (50, 300)))
    gm.press_each("done")
    assert gm.document.map.size == (12, 12)


def test_a_test_offers_the_threat_that_suits_its_results(gm, monkeypatch):
    def finished_test(setup):
        report = BotReport(setup.scenario.sides[0], 40, 40, 40, share(24, 40))
        return SimpleNamespace(report=report, sides=[], close=list)

    monkeypatch.setattr("game.ui.screens.editor.file_actions.ScenarioTest", finished_test)
    routes.edit_file(gm.window, shipped_scenarios()["first-contact"])
    gm.press_each("test it", "threat")
    assert gm.document.scenario.threat == 3 and "You have changed it" not in gm.reads()


def test_each_drag_is_one_step_to_undo(gm):
    gm.press_each("editor", "blank")
    gm.stroke((3, 3), (5, 3), (5, 6))
    gm.press_each("tool:ROOM")
    gm.stroke((10, 10), (14, 13))
    cells = (4, 3), (5, 5), (11, 11)
    assert kinds(gm, *cells) == [TileKind.WALL, TileKind.WALL, TileKind.FLOOR]
    gm.send(Event(pygame.KEYDOWN, key=pygame.K_z, mod=pygame.KMOD_LCTRL))
    assert kinds(gm, *cells) == [TileKind.WALL, TileKind.WALL, TileKind.GROUND]
    gm.press_each("undo")
    assert set(kinds(gm, *cells)) == {TileKind.GROUND}
    gm.press_each("redo", "tool:SELECT")
    gm.stroke((3, 3), (5, 6))
    gm.stroke((4, 4), (24, 4))
    gm.press_each("mirror", "copy")
    gm.stroke((30, 20))
    assert kinds(gm, (5, 5), (23, 5), (30, 22)) == [TileKind.GROUND, TileKind.WALL, TileKind.WALL]
    assert "30, 20" in gm.reads()


def test_a_unit_is_dragged_and_the_scenario_is_played_from_a_cell_and_come_back_to(gm, tmp_path, home):
    lay_out_fixtures(tmp_path)
    routes.edit_file(gm.window, tmp_path / "raid.toml")
    gm.stroke((0, 1), (1, 0))
    assert gm.document.at((*SIDES, 0, "units", 0, "at")) == (1, 0)
    edited = gm.document
    gm.press_each("play from here")
    gm.stroke((8, 3))
    gm.wait()
    assert isinstance(gm.top_screen, BattleScreen)
    vega = next(each for each in gm.top_screen.match.battle.view(None).units.values() if each.name == "Vega")
    assert Vector2(vega.footprint.cell).distance_to((8, 3)) < 4
    gm.window.go_home()
    assert isinstance(gm.top_screen, EditorScreen) and gm.document is edited


def test_a_fault_is_listed_and_stops_a_test_until_it_is_put_right(gm):
    gm.press_each("editor", "blank", "test it")
    assert "This side has no units" in gm.reads() and gm.top_screen.files.test is None
    gm.press_each("fault:1")
    assert gm.top_screen.placement.selected == (*SIDES, 1)


def test_changes_are_offered_again_after_a_crash_and_not_after_they_are_discarded(gm, home):
    gm.press_each("editor", "blank")
    gm.stroke((3, 3))
    gm.top_screen.work.finish()
    routes.editor_start(gm.window)
    gm.press_each("open:Unsaved changes, kept for you:Untitled")
    assert kinds(gm, (3, 3)) == [TileKind.WALL]
    gm.press_each("back", "discard", "editor")
    assert "Unsaved" not in gm.reads()


def test_ones_own_scenario_is_copied_and_deleted_from_its_card(gm, home):
    routes.edit_file(gm.window, shipped_scenarios()["spark-and-spell"])
    gm.press_each("save", "back", "own:Copy", "save", "back")
    names = sorted(load_scenario(str(each)).scenario.name for each in (home / "scenarios").iterdir())
    assert names == [names[0], f"{names[0]} copy"]
    gm.press_each("own:Delete", "delete")
    assert [load_scenario(str(each)).scenario.name for each in (home / "scenarios").iterdir()] == names[:1]


@pytest.mark.parametrize("name", ["raid.toml", "duel.toml"])
def test_every_table_of_either_game_has_a_tidy_inspector(gm, tmp_path, name):
    lay_out_fixtures(tmp_path)
    routes.edit_file(gm.window, tmp_path / name)
    for address in {type(table): address for address, table in tables(gm.document)}.values():
        gm.top_screen.placement.select(address)
        assert_tidy(gm)
    for id in ("new:units", "back", "tab:Ground", "overlay:Movement", "resize", "back", "back", "editor"):
        gm.press_each(id)
        assert_tidy(gm)


def test_the_overlays_show_what_a_wall_hides_and_what_a_gap_keeps_out():
    terrain = Terrain.of(Map("Gap", "...#...\n...#...\n...#...\n.......\n"))
    assert [bool(sight_colours(terrain, (0, 0))[0, x, 3]) for x in (2, 5)] == [False, True]
    assert [tuple(movement_colours(terrain, (0, 0), size)[0, 5]) for size in (1, 2)] == [OPEN, CUT_OFF]
