import threading

import numpy as np
import pygame
import pytest
from msgspec.structs import replace

from game.engine.scenario import Hazard
from game.grid.cells import Area
from game.grid.maps import LegendEntry, Map, MapError, Prop, PropKind, Theme
from game.grid.tiles import SYMBOLS, TileKind
from game.render.projection import EDGE_FADE, LIFT, SCENERY_MARGIN
from game.render.surfaces import opaque_surface
from game.render.terrain import painter, ruins
from game.render.terrain.map_arrays import MapArrays, overlaps
from game.render.terrain.noise import DENSITY
from game.render.terrain.painter import paint_area
from game.ui.board.camera import Camera
from game.ui.board.clouds_hazards_and_items import ground_for, hazard_zones
from game.ui.board.terrain import TerrainView, chunk_cache, chunk_renderer, render_map, terrain_view
from tests.support.aegis_battle import setup
from tests.support.machines import ground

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
    legend={"H": LegendEntry(TileKind.BUILDING, 14)},
    props=tuple(Prop(kind, (2 + 2 * i, 5), (2, 2)) for i, kind in enumerate(PropKind)),
)


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("ASHAEGIS_CACHE", str(tmp_path))
    return tmp_path / "terrain"


def pixels(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def painted(map):
    return paint_area(MapArrays(map), Area(0, 0, *map.size))[..., :3].astype(int)


class Viewer:
    def __init__(self, map, zoom=16, **night):
        width, height = map.size
        self.camera = Camera((width * zoom, height * zoom), width / 2, height / 2, zoom)
        self.ground = TerrainView(map, **night)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.ground.close()
        chunk_renderer.join_workers()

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


def test_an_edit_across_chunks_shows_as_it_would_if_the_map_were_painted_afresh():
    lane = Map("Lane", "\n".join(["." * 24] * 6))
    walled = replace(lane, terrain="\n".join(["." * 24] * 3 + ["." * 14 + "##BB" + "." * 6] + ["." * 24] * 2))
    with Viewer(lane) as edited, Viewer(walled) as fresh:
        before = edited.look()
        edited.ground.set_map(walled)
        assert abs(edited.look() - fresh.look()).max() <= 2 < abs(before - fresh.look()).max()
        edited.ground.close()


def test_a_map_is_painted_the_same_every_time():
    assert np.array_equal(painted(EVERYTHING), painted(EVERYTHING))
    assert not np.array_equal(painted(YARD), painted(replace(YARD, name="Another yard")))


@pytest.mark.parametrize("theme", Theme)
def test_pieces_painted_apart_match_the_whole(theme):
    site = MapArrays(replace(EVERYTHING, theme=theme))
    whole = paint_area(site, Area(-6, -6, 27, 18)).astype(int)
    pieces = [np.hstack([paint_area(site, Area(x, y, 9, 6)) for x in (-6, 3, 12)]) for y in (-6, 0, 6)]
    assert abs(np.vstack(pieces) - whole).max() <= 1


def test_changing_a_cell_changes_the_picture_only_near_it():
    lane = Map("Lane", "\n".join(["." * 24, "..#" + "." * 21, "." * 24]))
    changed = (painted(lane) != painted(replace(lane, terrain=lane.terrain.replace("#", ",")))).any((0, 2))
    assert changed[2 * DENSITY : 3 * DENSITY].all()
    assert not changed[8 * DENSITY :].any()


def test_every_tile_looks_different():
    # The two kinds of door differ only in the leaf, which is not rendered.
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
    lift = paint_area(MapArrays(Map("Block", "\n".join(rows))), Area(0, 0, 6, 7))[..., 3]
    columns = np.nonzero((lift >= 2).any(0))[0] / DENSITY
    assert 1.7 < columns.min() < 2.4
    assert 3.6 < columns.max() < 4.3


@pytest.mark.parametrize("height", [2, 6])
def test_a_legend_height_lifts_a_wall_as_the_camera_does(height):
    map = Map(
        "Tall",
        ".....\n.....\n.....\nHHHHH\n.....",
        theme=Theme.WARD,
        legend={"H": LegendEntry(TileKind.WALL, height)},
    )
    raised = np.median(paint_area(MapArrays(map), Area(0, 0, 5, 5))[..., 3], axis=1) > 2
    assert raised.argmax() / DENSITY == pytest.approx(3.1 - height * LIFT, abs=0.1)


def test_elevation_shows():
    assert abs(painted(replace(YARD, elevation="0011223399\n" * 3)) - painted(YARD)).mean() > 5


def test_the_window_shows_what_picture_does():
    with Viewer(HUT) as viewer:
        assert np.array_equal(viewer.look(open_doors=[(8, 3)]), pixels(render_map(HUT, 16)))


@pytest.mark.parametrize("fog", [None, np.ones((12, 4), np.bool_)])
def test_the_edge_of_the_map_is_no_line(fog):
    with Viewer(Map("Sand", "....\n" * 12)) as viewer:
        viewer.camera.viewport = 256, 128
        viewer.ground.set_fog(fog, ease=False)
        brightness = viewer.look().mean(axis=(0, 2))
        assert abs(np.diff(brightness)).max() < 0.1 * brightness.max()


def test_the_margin_is_dark_and_fades_to_ink():
    with Viewer(YARD, zoom=8) as viewer:
        viewer.camera.viewport = 640, 400
        frame = viewer.look()
        assert viewer.colour(frame, -EDGE_FADE, 1).sum() < 0.7 * viewer.colour(frame, 0, 1).sum()
        assert abs(viewer.colour(frame, -SCENERY_MARGIN, 1) - INK).max() <= 3
        assert tuple(frame[0, 0]) == INK


def test_drawing_fills_the_screen_before_anything_is_rendered():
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
    first = pixels(render_map(YARD, 8))
    monkeypatch.setattr(chunk_cache, "paint_area", lambda *_: 1 / 0)
    assert np.array_equal(pixels(render_map(YARD, 8)), first)
    with pytest.raises(ZeroDivisionError):
        render_map(replace(YARD, terrain=YARD.terrain.replace("=", "X")), 8)


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda data: data[:999], lambda data: data[:9] + data[:8:-1]]
)
def test_a_damaged_cache_does_no_harm(cache, damage):
    first = pixels(render_map(YARD, 8))
    (path,) = cache.iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert np.array_equal(pixels(render_map(YARD, 8)), first)


def test_an_unwritable_cache_does_no_harm(cache):
    cache.write_text("a file where the folder should be")
    assert render_map(YARD, 8).size == (80, 24)


def test_the_cache_is_bounded(cache, monkeypatch):
    monkeypatch.setattr(chunk_cache, "MAX_BYTES", 3 * 2**20)
    for name in "abcde":
        render_map(replace(YARD, name=name), 8)
    assert len(list(cache.iterdir())) == 3


def test_a_large_map_is_rendered_only_where_it_is_looked_at(cache, monkeypatch):
    monkeypatch.setattr(chunk_renderer, "MAX_FULL_SIZE_CHUNKS", 2)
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


def test_rubble_flattens_a_wall_and_its_shadow_and_can_be_taken_back():
    with Viewer(HUT) as viewer:
        whole = viewer.look()
        viewer.ground.set_rubble(frozenset({(8, y) for y in range(1, 6)} | {(-40, 99)}))
        ruined = viewer.look()
        viewer.ground.set_rubble(frozenset())
        assert abs(viewer.look() - whole).max() <= 1
    assert viewer.colour(ruined, 8, 1, height=3).sum() < 0.85 * viewer.colour(whole, 8, 1, height=3).sum()
    assert viewer.colour(ruined, 10, 5).sum() > 1.2 * viewer.colour(whole, 10, 5).sum()
    assert np.array_equal(viewer.colour(ruined, 2, 3), viewer.colour(whole, 2, 3))


@pytest.mark.parametrize("symbol", [symbol for symbol, tile in SYMBOLS.items() if tile.height])
def test_nothing_is_left_standing_in_a_blasted_cell(symbol):
    rows = ["......"] * 2 + [f".{symbol * 4}."] * 2 + ["......"]
    site = MapArrays(Map("Block", "\n".join(rows))).with_rubble(frozenset(Area(3, 2, 2, 2).cells()))
    lift = paint_area(site, Area(0, 0, 6, 5))[..., 3]
    assert lift[:, round(3.3 * DENSITY) :].max() <= 2


def test_a_blast_leaves_soot_and_breaks_the_end_of_the_wall():
    site, area = MapArrays(YARD), Area(0, -1, 10, 4)
    whole, ruined = (
        paint_area(each, area).astype(int) for each in (site, site.with_rubble(frozenset({(4, 1), (5, 1)})))
    )
    in_the_sun = np.s_[DENSITY * 3 // 2 : DENSITY * 7 // 4, 5 * DENSITY : 11 * DENSITY // 2, :3]
    assert ruined[in_the_sun].mean() < 0.8 * ruined[DENSITY : 2 * DENSITY, :DENSITY, :3].mean()
    end = round(3.85 * DENSITY)
    assert 0 < ruined[:, end, 3].max() < whole[:, end, 3].max() - 1


def test_a_blasted_door_is_not_drawn():
    with Viewer(HUT) as viewer:
        viewer.look()
        viewer.ground.set_rubble(frozenset({(5, 1)}))
        assert np.array_equal(viewer.look(), viewer.look(open_doors=[(5, 1)]))


@pytest.mark.parametrize(
    "cell",
    [
        (3, 2),
        (11, 4),
        (7, 7),
        *(
            pytest.param(each, marks=pytest.mark.soak)
            for each in [(1, 1), (5, 2), (11, 1), (5, 4), (2, 6), (15, 6)]
        ),
    ],
)
def test_a_blast_changes_nothing_beyond_the_area_that_is_painted_again(cell):
    site, area = MapArrays(EVERYTHING), Area(-6, -10, 32, 26)
    changed = (
        abs(paint_area(site, area).astype(int) - paint_area(site.with_rubble(frozenset({cell})), area)).max(2)
        > 1
    )
    rows, columns = np.nonzero(changed)
    cells = set(zip(columns // DENSITY + area.x, rows // DENSITY + area.y, strict=True))
    assert cells and cells <= set(ruins.area_to_repaint(site, cell).cells())


def test_the_old_picture_shows_until_the_rubble_is_rendered_and_only_that_is_rendered(monkeypatch):
    lane = Map("Lane", "\n".join(["." * 48, "." * 14 + "###" + "." * 31, "." * 48]))
    release, areas = threading.Event(), []

    def held(site, area):
        release.wait()
        areas.append(area)
        return paint_area(site, area)

    with Viewer(lane) as viewer:
        whole = viewer.look()
        painter.warm_up()
        monkeypatch.setattr(painter, "paint_area", held)
        viewer.ground.set_rubble(frozenset({(15, 1)}))
        screen = pygame.Surface(viewer.camera.viewport)
        viewer.ground.draw(screen, viewer.camera, frozenset(), 0)
        release.set()
        assert np.array_equal(pixels(screen), whole)
        assert not np.array_equal(viewer.look(), whole)
        viewer.ground.set_rubble(frozenset({(15, 1)}))
        assert viewer.ground.ready(viewer.camera)
    assert areas and not any(overlaps(area, Area(24, 0, 24, 3)) for area in areas)


@pytest.mark.parametrize("darkness", [0, 1])
def test_rubble_looks_the_same_however_it_came_about(darkness):
    cells = [(3, 1), (8, 4), (4, 5)]
    with Viewer(HUT, darkness=darkness) as stepwise, Viewer(HUT, darkness=darkness) as outright:
        outright.ground.set_rubble(frozenset(cells))
        for count in range(4):
            stepwise.ground.set_rubble(frozenset(cells[:count]))
            frame = stepwise.look()
        assert abs(frame - outright.look()).max() <= 2


def test_neither_rubble_nor_night_reaches_the_cache():
    with Viewer(HUT, darkness=1) as viewer:
        viewer.ground.set_rubble(frozenset({(3, 1)}))
        viewer.look()
    chunk = Area(0, 0, painter.CHUNK_METRES, painter.CHUNK_METRES)
    assert np.array_equal(
        chunk_cache.ChunkCache(MapArrays(HUT)).fetch(chunk), paint_area(MapArrays(HUT), chunk)
    )


FIELD = Map("Field", ("." * 24 + "\n") * 9, props=(Prop(PropKind.FIRE, (19, 2)),))
LAMPS = (((4, 4), 4.0),)


def test_night_is_darker_and_cooler_than_dusk_and_lamps_do_not_show_by_day():
    day, dusk, night = (pixels(render_map(HUT, 8, darkness)).mean((0, 1)) for darkness in (0, 0.5, 1))
    assert day.sum() > dusk.sum() > night.sum() > day.sum() / 2
    assert is_warm(dusk) and not is_warm(night)
    assert np.array_equal(pixels(render_map(HUT, 8, 0, LAMPS)), pixels(render_map(HUT, 8)))


def test_lamps_and_fires_light_the_night_as_far_as_they_reach():
    dark, lit = (pixels(render_map(FIELD, 8, 1, lamps))[4::8, 4::8] for lamps in ((), LAMPS))
    gain = (lit - dark)[4, 4:, 0]
    assert gain[3] > gain[4] > 10 and not gain[6:].any()
    day = pixels(render_map(FIELD, 8))[4::8, 4::8]
    assert dark[5, 18, 0] / day[5, 18, 0] > 1.3 * dark[5, 11, 0] / day[5, 11, 0]


def test_the_window_shows_the_night_that_picture_does():
    with Viewer(HUT, darkness=1, lamps=LAMPS) as viewer:
        assert np.array_equal(viewer.look(open_doors=[(8, 3)]), pixels(render_map(HUT, 16, 1, LAMPS)))


def test_doors_are_dark_at_night():
    day, night = (pixels(render_map(HUT, 16, darkness))[20, 84] for darkness in (0, 1))
    assert night[0] < 0.6 * day[0]


def test_fog_at_night_is_far_darker_than_moonlight():
    with Viewer(HUT, darkness=1) as viewer:
        moonlit = viewer.look()
        viewer.ground.set_fog(seen(slice(0, 0)), ease=False)
        assert viewer.look().mean() < 0.5 * moonlit.mean()


def test_a_hazard_zone_tints_the_ground_once_whatever_the_fog_has_done():
    start = setup(ground(40, 40, a=(1, 1), m=(38, 38)), hazards=(Hazard("Hot Zone", (16, 16), 5),))
    camera, seen = Camera((640, 640), 20, 20, 16), np.indices((40, 40))[1] < 17

    def picture(terrain, *fogs):
        screen = opaque_surface(camera.viewport)
        for fog in fogs:
            terrain.set_fog(fog, ease=False)
            terrain.wait(camera)
            terrain.draw(screen, camera, frozenset(), 0)
        terrain.close()
        return screen

    expected = picture(TerrainView(start.map), seen)
    bare = pixels(expected)
    for zone in hazard_zones(start):
        zone.draw(expected, camera)
    assert not np.array_equal(pixels(expected), bare)
    assert np.array_equal(pixels(picture(ground_for(start), None, seen)), pixels(expected))


def test_a_new_zoom_is_shown_roughly_at_once_and_finished_over_several_frames(monkeypatch):
    with Viewer(EVERYTHING, zoom=40) as viewer:
        finished, ground, camera = viewer.look(), viewer.ground, viewer.camera
        monkeypatch.setattr(terrain_view, "PIXELS_PER_FRAME", 1)
        screen = opaque_surface(camera.viewport)

        def difference(zoom=40):
            camera.zoom = zoom
            ground.draw(screen, camera, frozenset(), 0)
            return abs(pixels(screen) - finished).mean()

        difference(zoom=50)
        assert 0 < difference() < 12
        ground.wait(camera)
        assert difference() == 0


def test_fog_that_is_cut_to_shows_everywhere_in_the_next_frame(monkeypatch):
    with Viewer(EVERYTHING, zoom=40) as viewer:
        viewer.look()
        monkeypatch.setattr(terrain_view, "PIXELS_PER_FRAME", 1)
        viewer.ground.set_fog(np.zeros(EVERYTHING.size[::-1], bool), ease=False)
        screen = opaque_surface(viewer.camera.viewport)
        viewer.ground.draw(screen, viewer.camera, frozenset(), 0)
        assert np.array_equal(pixels(screen), viewer.look())
