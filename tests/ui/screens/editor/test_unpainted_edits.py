"""An edit shows as a flat tint in its own cells, until the ground there has been painted."""

import pygame
from msgspec.structs import replace

from game.editor.ground_edits import Paint, painted
from game.editor.new_documents import blank_map, document_on
from game.editor.shapes import rectangle
from game.engine.scenario import DEFAULT_RULESET
from game.grid.cells import Area
from game.grid.terrain import Terrain
from game.grid.tiles import TileKind
from game.ui.board.camera import Camera
from game.ui.screens.editor.map_view import MapView
from game.ui.screens.editor.unpainted_edits import open_doors, unpainted_wash
from rules.terms import Light

BLANK, STROKE, ZOOM = blank_map(), Area(5, 9, 3, 2), 4
CAMERA = Camera((BLANK.size[0] * ZOOM, BLANK.size[1] * ZOOM), BLANK.size[0] / 2, BLANK.size[1] / 2, ZOOM)


def edited(paint, area=STROKE):
    return painted(BLANK, rectangle(BLANK.size, area), paint)


def inked(draw):
    draw(screen := pygame.Surface(CAMERA.viewport, pygame.SRCALPHA))
    return screen.get_bounding_rect()


def test_only_the_cells_that_changed_are_tinted():
    for paint in Paint(TileKind.WALL), Paint(None, 1):
        wash = unpainted_wash(Terrain.of(BLANK), BLANK, edited(paint))
        assert inked(lambda screen, wash=wash: wash.draw(screen, CAMERA)) == (20, 36, 12, 8)
    assert unpainted_wash(Terrain.of(BLANK), BLANK, BLANK) is None


def test_a_door_that_is_drawn_open_is_open():
    map = edited(Paint(TileKind.OPEN_DOOR), Area(5, 9, 2, 1))
    assert open_doors(map) == Terrain.of(map).open_doors == {(5, 9), (6, 9)}


def test_no_tint_is_left_when_the_light_changes_before_an_edit_is_painted(unpainted):
    document = document_on(BLANK, DEFAULT_RULESET)
    document = replace(document, scenario=replace(document.scenario, light=Light.DARK))
    view, walled = MapView(BLANK), replace(document, map=edited(Paint(TileKind.WALL)))
    view.controller.camera = CAMERA
    view.show(document, lit=True, drawing=False)
    view.show(walled, lit=True, drawing=True)
    assert inked(lambda screen: view.draw(screen, 0))
    view.show(walled, lit=False, drawing=False)
    assert not inked(lambda screen: view.draw(screen, 0))
    view.close()
