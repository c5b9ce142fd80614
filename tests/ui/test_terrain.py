import threading

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.grid.cells import Area
from game.grid.maps import LegendEntry, Map, MapError, Prop, PropKind, Theme
from game.grid.tiles import SYMBOLS, Kind
from game.ui.board.camera import LIFT, MARGIN, Camera
from game.ui.board.terrain import Ground, bakery, picture, store
from game.ui.board.terrain.noise import DENSITY
from game.ui.board.terrain.painter import paint
from game.ui.board.terrain.site import Site

INK = (0x0B, 0x0F, 0x16)
YARD = Map("Yard", "..........\n..####..=.\n..........")
HUT = Map(
    "Hut",
    """
    ............
    ..###+###...
    ..#_____#...
    ..#_____/...
    ..#_____#...
    ..#######...
    ............
    ............
    """,
)
EVERYTHING = Map(
    "Everything",
    """
    @@@..;;..TTT..~~~.
    @@@..;;..TTT.~~~~.
    @.#W#+#..TTT..~%%%
    ..#___=,,.HH...%%%
    ::::VVVV::HH::::::
    ::::VVVV::::SSS:::
    .BBBB.XO*.CCCC.||.
    .BBBB.MM..CCCC..|.
    ..................
    ..................
    """,
    elevation="\n".join(["0" * 18] * 7 + ["001122334444444000"] * 3),
    legend={"H": LegendEntry(Kind.BUILDING, 14)},
    props=tuple(Prop(kind, (2 + 2 * i, 5), (2, 2)) for i, kind in enumerate(PropKind)),
)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHAEGIS_CACHE", str(tmp_path))
    return tmp_path / "terrain"


def pixels(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def painted(map):
    return paint(Site(map), Area(0, 0, *map.size))[..., :3].astype(int)


class Viewer:
    def __init__(self, map, zoom=16):
        width, height = map.size
        self.camera = Camera((width * zoom, height * zoom), width / 2, height / 2, zoom)
        self.ground = Ground(map)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ground.close()
        for thread in threading.enumerate():
            if thread.name == "terrain":
                thread.join()

    def look(self, seconds=0, open_doors=()):
        self.ground.wait(self.camera)
        screen = pygame.Surface(self.camera.viewport)
        screen.fill("magenta")
        self.ground.draw(screen, self.camera, frozenset(open_doors), seconds)
        return pixels(screen)

    def colour(self, frame, x, y, height=0):
        column, row = self.camera.to_screen(x + 0.5, y + 0.5, height)
        return frame[int(row), int(column)]


def is_warm(colour):
    return colour[0] > colour[2]


def test_a_map_is_painted_the_same_every_time():
    assert np.array_equal(painted(EVERYTHING), painted(EVERYTHING))
    assert not np.array_equal(painted(YARD), painted(replace(YARD, name="Another yard")))


@pytest.mark.parametrize("theme", Theme)
def test_pieces_painted_apart_match_the_whole(theme):
    site = Site(replace(EVERYTHING, theme=theme))
    whole = paint(site, Area(-6, -6, 27, 18)).astype(int)
    pieces = [np.hstack([paint(site, Area(x, y, 9, 6)) for x in (-6, 3, 12)]) for y in (-6, 0, 6)]
    assert abs(np.vstack(pieces) - whole).max() <= 1


def test_changing_a_cell_changes_the_picture_only_near_it():
    lane = Map("Lane", "\n".join(["." * 24, "..#" + "." * 21, "." * 24]))
    changed = (painted(lane) != painted(replace(lane, terrain=lane.terrain.replace("#", ",")))).any((0, 2))
    assert changed[2 * DENSITY : 3 * DENSITY].all()
    assert not changed[8 * DENSITY :].any()


def test_every_tile_looks_different():
    # The two kinds of door differ only in the leaf, which is not baked.
    symbols = SYMBOLS.keys() - {"/"}
    looks = {painted(Map("Tile", f"...\n...\n.{symbol}.\n...")).tobytes() for symbol in symbols}
    assert len(looks) == len(symbols)


def test_every_prop_and_theme_looks_different():
    bare = Map("Bare", "\n".join(["....."] * 5))
    maps = [replace(bare, props=(Prop(kind, (1, 1), (3, 2)),)) for kind in PropKind]
    maps += [replace(bare, theme=theme) for theme in Theme]
    assert len({painted(map).tobytes() for map in maps}) == len(maps)


@pytest.mark.parametrize(
    "symbol", [symbol for symbol, tile in SYMBOLS.items() if tile.height and symbol not in "+/|"]
)
def test_what_stands_tall_is_painted_on_its_own_cells(symbol):
    rows = ["......"] * 3 + [f"..{symbol * 2}.."] * 2 + ["......"] * 2
    lift = paint(Site(Map("Block", "\n".join(rows))), Area(0, 0, 6, 7))[..., 3]
    columns = np.nonzero((lift >= 2).any(0))[0] / DENSITY
    assert 1.7 < columns.min() < 2.4
    assert 3.6 < columns.max() < 4.3


@pytest.mark.parametrize("height", [2, 6])
def test_a_legend_height_lifts_a_wall_as_the_camera_does(height):
    map = Map(
        "Tall",
        ".....\n.....\n.....\nHHHHH\n.....",
        theme=Theme.WARD,
        legend={"H": LegendEntry(Kind.WALL, height)},
    )
    raised = np.median(paint(Site(map), Area(0, 0, 5, 5))[..., 3], axis=1) > 2
    assert raised.argmax() / DENSITY == pytest.approx(3.1 - height * LIFT, abs=0.1)


def test_elevation_shows():
    assert abs(painted(replace(YARD, elevation="0011223399\n" * 3)) - painted(YARD)).mean() > 5


def test_the_window_shows_what_picture_does():
    with Viewer(HUT) as viewer:
        assert np.array_equal(viewer.look(open_doors=[(8, 3)]), pixels(picture(HUT, 16)))


def test_the_margin_is_dark_and_fades_to_ink():
    with Viewer(YARD, zoom=8) as viewer:
        viewer.camera.viewport = 640, 400
        frame = viewer.look()
        assert viewer.colour(frame, -1, 1).sum() < 0.7 * viewer.colour(frame, 0, 1).sum()
        assert abs(viewer.colour(frame, -MARGIN, 1) - INK).max() <= 3
        assert tuple(frame[0, 0]) == INK


def test_drawing_fills_the_screen_before_anything_is_baked():
    with Viewer(HUT) as viewer:
        screen = pygame.Surface(viewer.camera.viewport)
        screen.fill("magenta")
        viewer.ground.draw(screen, viewer.camera, frozenset(), 0)
        assert not (pixels(screen) == (255, 0, 255)).all(2).any()


def test_a_zoom_settles_on_the_same_picture_as_starting_there():
    with Viewer(HUT, zoom=37) as fresh, Viewer(HUT, zoom=9) as zoomed:
        zoomed.look()
        zoomed.camera = fresh.camera
        zoomed.ground.draw(pygame.Surface(fresh.camera.viewport), fresh.camera, frozenset(), 0)
        assert np.array_equal(zoomed.look(), fresh.look())
        assert zoomed.ground.ready(zoomed.camera)


def seen(columns):
    visible = np.zeros(HUT.size[::-1], bool)
    visible[:, columns] = True
    return visible


def test_fog_is_cold_and_spares_the_walls_beside_what_is_seen():
    with Viewer(HUT) as viewer:
        clear = viewer.look()
        viewer.ground.set_fog(seen(slice(0, 2)), ease=False)
        frame = viewer.look()
        assert np.array_equal(viewer.colour(frame, 0, 4), viewer.colour(clear, 0, 4))
        assert not is_warm(viewer.colour(frame, 10, 7))
        assert is_warm(viewer.colour(frame, 2, 3, height=3))
        assert not is_warm(viewer.colour(frame, 6, 5, height=3))
        viewer.ground.set_fog(None, ease=False)
        assert np.array_equal(viewer.look(), clear)


def test_fog_eases_to_the_same_picture_as_setting_it_outright():
    with Viewer(HUT) as eased, Viewer(HUT) as outright:
        eased.ground.set_fog(seen(slice(0, 2)))
        before = eased.look(5)
        eased.ground.set_fog(seen(slice(9, 12)))
        assert np.array_equal(eased.look(6), before)
        reds = [eased.colour(eased.look(seconds), 10, 7)[0] for seconds in (6, 6.15, 6.4)]
        assert reds[0] < reds[1] < reds[2]
        outright.ground.set_fog(seen(slice(9, 12)), ease=False)
        assert np.array_equal(eased.look(7), outright.look(7))


@pytest.mark.parametrize("door", [(5, 1), (8, 3)])
def test_opening_a_door_changes_that_doorway_alone(door):
    with Viewer(HUT) as viewer:
        rows, columns = np.nonzero((viewer.look() != viewer.look(open_doors=[door])).any(2))
    assert len(rows) > 16 * 16 / 2
    assert abs(columns / 16 - door[0] - 0.5).max() < 1.5
    assert abs(rows / 16 - door[1] - 0.5).max() < 1.5


def test_fire_moves_with_the_clock_and_nothing_else():
    with Viewer(replace(HUT, props=(Prop(PropKind.FIRE, (1, 6)),))) as viewer:
        first, later, again = viewer.look(1), viewer.look(1.5), viewer.look(1)
    assert not np.array_equal(first, later)
    assert np.array_equal(first, again)


def test_a_cached_map_is_not_painted_again_until_it_changes(monkeypatch):
    first = pixels(picture(YARD, 8))
    monkeypatch.setattr(store, "paint", lambda *_: 1 / 0)
    assert np.array_equal(pixels(picture(YARD, 8)), first)
    with pytest.raises(ZeroDivisionError):
        picture(replace(YARD, terrain=YARD.terrain.replace("=", "X")), 8)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:999], lambda data: data[:9] + data[:8:-1]]
)
def test_a_damaged_cache_does_no_harm(cache, damage):
    first = pixels(picture(YARD, 8))
    (path,) = cache.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert np.array_equal(pixels(picture(YARD, 8)), first)


def test_an_unwritable_cache_does_no_harm(cache):
    cache.write_text("a file where the folder should be")
    assert picture(YARD, 8).size == (80, 24)


def test_the_cache_is_bounded(cache, monkeypatch):
    monkeypatch.setattr(store, "LIMIT", 3 * 2**20)
    for name in "abcde":
        picture(replace(YARD, name=name), 8)
    assert len(list(cache.iterdir())) == 3


def test_a_large_map_is_baked_only_where_it_is_looked_at(cache, monkeypatch):
    monkeypatch.setattr(bakery, "KEPT", 2)
    with Viewer(Map("Plain", ("." * 512 + "\n") * 512)) as viewer:
        for place in (8, 264, 504):
            viewer.camera = Camera((64, 64), place, place, 64)
            assert is_warm(viewer.look().mean((0, 1)))
    assert len(list(cache.iterdir())) == 3


def test_a_failure_in_the_background_reaches_the_caller():
    with Viewer(Map("Broken", "?")) as viewer, pytest.raises(MapError):
        viewer.look()


def test_waiting_on_closed_ground_returns():
    with Viewer(HUT) as viewer:
        viewer.ground.close()
        viewer.ground.wait(viewer.camera)
