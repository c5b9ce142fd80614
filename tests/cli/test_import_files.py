"""Small maps as Tiled and other tools write them, through the command."""

import base64
import gzip
import io
import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from game.content.importers.uvtt_walls_and_doors import trace
from game.content.maps import load_map
from game.files import pictures
from tests.support.foreign_maps import layer, picture, save, tile_layer, tiled_map, tmx, uvtt

FILES = Path(__file__).parents[1] / "fixtures/imports"


def imported(run, name):
    code, out, err = run("import -o out.toml", str(FILES / name))
    assert (code, len(out.splitlines())) == (0, 1), out + err
    return load_map("out.toml")


def walls(map):
    return [(x, y) for y, row in enumerate(map.terrain.split()) for x, each in enumerate(row) if each == "#"]


def colour(map, x, y):
    image = pictures.ground_picture(map.picture)
    return image.getpixel(((x + 0.5) * image.width // map.size[0], (y + 0.5) * image.height // map.size[1]))[
        :3
    ]


def source_colour(name, tile):
    return pytest.approx(Image.open(FILES / name).getpixel((16 * tile + 8, 8)), abs=12)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("no-tilecount.tmx", [(3, 2)]),
        ("template-in-group.tmx", [(3, 2)]),
        ("template-own-tileset.tmx", [(3, 2)]),
        ("hidden-group.tmx", [(3, 2)]),
        ("tile-offset.tmx", [(4, 3)]),
        ("object-turned-45.tmx", [(each, each) for each in range(1, 9)]),
        ("corner-spur.uvtt", [*((7, y) for y in range(7)), (8, 6)]),
    ],
)
def test_walls_are_where_the_file_draws_them(run, name, expected):
    assert walls(imported(run, name)) == expected


def test_tiles_are_counted_from_the_picture_as_it_now_is(run):
    assert colour(imported(run, "grown-picture.tmx"), 2, 1) == source_colour("strip.png", 3)


def test_an_instance_may_be_resized(run):
    assert imported(run, "template-resized.tmj").zones == ((1, 1, 4, 3),)


def test_a_colour_property_may_be_unset(run):
    unset = [{"name": "tint", "type": "color", "value": ""}]
    save("a.tmj", tiled_map(tile_layer({}, properties=unset)))
    assert run("import a.tmj -o out.toml").rows == ["out.toml: a map of 8×6 m, 'A'"]


def test_the_lower_object_is_drawn_on_top(run):
    assert colour(imported(run, "draw-order.tmx"), 2, 2) == source_colour("works.png", 0)


@pytest.mark.parametrize("name", ["a.dd2vtt", "a.uvtt", "a.tmx", "a.tmj"])
def test_a_picture_or_an_archive_under_a_maps_name_is_called_what_it_is(run, name):
    shutil.copy(FILES / "really-png.dd2vtt", name)
    assert f"{name}: this is a picture" in run("import -o out.toml", name).err
    for data, what in ((picture(format="JPEG"), "a picture"), (gzip.compress(b"{}"), "a gzip archive")):
        Path(name).write_bytes(data)
        assert f"{name}: this is {what}" in run("import -o out.toml", name).err


@pytest.mark.parametrize("flip", [False, True])
@pytest.mark.parametrize("length", range(2, 7))
def test_no_cell_juts_from_the_corner_of_a_narrow_room(length, flip):
    corners = [(7.5, 0), (7.5, 1.5 * length), (9, 1.5 * length)]
    corners = [each[::-1] if flip else each for each in corners]
    cells, _ = trace((12, 9) if flip else (9, 12), [corners[:2], corners[1:]], [])
    assert min(cell[flip] for cell in cells) == 7


def test_a_maps_own_picture_may_have_17_million_pixels(run):
    for side, code in ((4123, 0), (4124, 2)):
        Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
        text = base64.b64encode(file.getvalue()).decode()
        Path("a.toml").write_text(f'name = "A"\nterrain = "."\npicture = "{text}"')
        assert run("check a.toml").code == code
    pictures.ground_picture.cache_clear()


@pytest.mark.parametrize("size", [(70, 41), (300, 200), (411, 333)])
def test_resizing_in_strips_leaves_no_seams(size, monkeypatch):
    monkeypatch.setattr(pictures, "STRIP_PIXELS", 5000)
    image = Image.fromarray(np.random.default_rng(1).integers(0, 256, (10, 15, 3), np.uint8)).resize(
        (300, 200)
    )
    strips = pictures.resized(image.crop, image.size, (0, 0, 300, 200), size, Image.Resampling.LANCZOS)
    whole = image.resize(size, Image.Resampling.LANCZOS)
    assert np.abs(np.asarray(strips, int) - np.asarray(whole)).max() <= 8


def peak_megabytes(file):
    script = (
        "import pathlib, re, sys; from game.content.importers import import_file;"
        "import_file(pathlib.Path(sys.argv[1]), None);"
        r"print(re.search(r'VmHWM:\s*(\d+)', open('/proc/self/status').read())[1])"
    )
    return (
        int(subprocess.run([sys.executable, "-c", script, file], capture_output=True, check=True).stdout)
        / 1024
    )


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the peak from /proc")
@pytest.mark.parametrize(
    ("side", "squares", "most"), [(5000, 8, 200), pytest.param(10_000, 340, 900, marks=pytest.mark.soak)]
)
def test_a_large_picture_is_held_only_once(tmp_path, side, squares, most):
    Image.new("RGBA", (side, side), (9, 9, 9, 200)).save(tmp_path / "a.png", compress_level=1)
    file = uvtt(tmp_path / "a.uvtt", (squares, squares), image=(tmp_path / "a.png").read_bytes())
    assert peak_megabytes(file) < most
    grid = side // squares
    image = '<imagelayer name="I"><image source="a.png" trans="ff00ff"/></imagelayer>'
    assert (
        peak_megabytes(tmx(tmp_path / "a.tmx", (squares, squares), image, tilewidth=grid, tileheight=grid))
        < most
    )


def test_a_huge_file_that_is_past_a_limit_is_refused_at_once(run):
    tmx("a.tmx", (600, 1), layer([[1]], "").replace('<tile gid="1"/>', '<tile gid="1"/>' * 2_000_000))
    line = ",".join(['{"x":1,"y":1}'] * 2_000_000)
    Path("a.uvtt").write_text(json.dumps({"line_of_sight": [["@"]]}).replace('"@"', line))
    started = time.process_time()
    assert "the map would be 600×1 m" in run("import a.tmx -o out.toml").err
    assert "more than the limit of 500,000 points" in run("import a.uvtt -o out.toml").err
    assert time.process_time() - started < 1.5
