"""An edit repaints only what it touches, and a map's own picture is marked and not painted over."""

from random import Random

import numpy as np
import pytest
from msgspec.structs import replace
from PIL import Image

from game.editor import ground_edits, shapes
from game.editor.ground_edits import Paint
from game.files import pictures
from game.grid.cells import Area
from game.grid.generation.generate import generate
from game.grid.generation.recipe import Landscape, MapRecipe
from game.grid.maps import Map, Prop, PropKind
from game.grid.tiles import TileKind
from game.render.terrain.map_arrays import MapArrays
from game.render.terrain.noise import DENSITY
from game.render.terrain.painter import paint_area
from game.render.terrain.repainting import areas_to_repaint
from tests.support.soaks import sized

OPEN = Map("Field", f"{'.' * 30}\n" * 22)
WHOLE = Area(0, 0, *OPEN.size)


def with_block(map, paint, area=Area(9, 12, 2, 2)):  # noqa: B008
    return ground_edits.painted(map, shapes.rectangle(map.size, area), paint)


@pytest.mark.parametrize(
    "edited",
    [
        with_block(OPEN, Paint(TileKind.BUILDING, 9)),
        with_block(OPEN, Paint(None, 3)),
        replace(with_block(OPEN, Paint(TileKind.WATER)), props=(Prop(PropKind.DISH, (6, 14), (2, 2)),)),
    ],
    ids=["building", "hill", "pond and dish"],
)
def test_the_picture_changes_only_within_what_is_repainted(edited):
    before, after = MapArrays(OPEN), MapArrays(edited)
    repainted = np.logical_or.reduce(
        [shapes.rectangle(OPEN.size, each) for each in areas_to_repaint(before, after)]
    )
    changed = abs(paint_area(before, WHOLE).astype(int) - paint_area(after, WHOLE)).max(axis=2) > 1
    assert changed.any() and not repainted.all()
    assert not changed[~repainted.repeat(DENSITY, 0).repeat(DENSITY, 1)].any()


def test_structures_that_are_kept_from_before_an_edit_are_those_that_would_be_found_afresh():
    draws, arrays = Random(1), MapArrays(OPEN)
    for _ in range(30):
        paint = draws.choice(
            [Paint(TileKind.BUILDING), Paint(TileKind.TANK), Paint(TileKind.GROUND), Paint(None, 2)]
        )
        map = with_block(arrays.map, paint, Area(draws.randrange(12), draws.randrange(9), 5, 2))
        arrays = MapArrays(map, arrays)
        assert arrays.structures == MapArrays(map).structures
    assert len(arrays.structures) > 2


def share_of_green(map, cell, rubble=()):
    pixels = paint_area(MapArrays(map).with_rubble(frozenset(rubble)), Area(*cell, 1, 1))[..., :3].astype(int)
    return (pixels[..., 1] > 2 * pixels[..., [0, 2]].max(axis=2) + 60).mean()


def test_a_wall_on_a_picture_is_a_thin_mark_until_it_is_blown_up_or_the_map_asks_for_paint():
    green = pictures.encode(Image.new("RGB", (50, 50), "#00E000"))
    map = Map("Lawn", ".....\n.....\n#####\n.....\n.....\n", picture=green)
    assert [share_of_green(map, (2, y)) for y in (1, 3)] == [1, 1]
    assert 0.6 < share_of_green(map, (2, 2)) < 0.95
    assert share_of_green(map, (2, 2), rubble=[(2, 2)]) < 0.3
    assert share_of_green(replace(map, painted=True), (2, 2)) < 0.5


@pytest.mark.soak
@pytest.mark.parametrize("landscape", Landscape)
def test_any_stroke_on_a_generated_map_changes_only_what_is_repainted(landscape):
    draws, map = Random(2), generate(MapRecipe(landscape, 48, 32, seed=3))
    whole, before = Area(0, 0, *map.size), MapArrays(map)
    picture = paint_area(before, whole).astype(int)
    for _ in range(sized(14, 2)):
        paint = Paint(tile) if (tile := draws.choice([*TileKind, None])) else Paint(None, 2)
        after = MapArrays(
            with_block(map, paint, Area(draws.randrange(36), draws.randrange(30), 4, 1)), before
        )
        changed = abs(paint_area(after, whole) - picture).max(axis=2) > 2
        for x, y, width, height in areas_to_repaint(before, after):
            changed[
                max(0, y) * DENSITY : (y + height) * DENSITY, max(0, x) * DENSITY : (x + width) * DENSITY
            ] = False
        assert not changed.any(), (paint, changed.sum(), np.argwhere(changed)[0] // DENSITY)
