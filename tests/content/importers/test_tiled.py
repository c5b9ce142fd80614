"""Each part of Tiled's format, in XML and in JSON. A tile is 32 pixels, and so is a metre of the picture."""

import base64
import json
import random
from itertools import pairwise
from pathlib import Path

import pytest
from PIL import Image

from game.content.importers import import_file
from game.files import pictures
from game.files.reading import BadInput
from tests.support.foreign_maps import (
    any_layer,
    group,
    lossless,
    object_layer,
    picture,
    properties,
    save,
    tile_layer,
    tiled_map,
    tmx,
)
from tests.support.soaks import sized
from tests.support.units import BOOK

ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255, 255, 255, 255)
CLEAR = 0, 0, 0, 0
WALL = properties(terrain="wall")
ART = {"firstgid": 1, "name": "art", "tilewidth": 32, "tileheight": 32, "image": "art.png"}
"""Four tiles, of red, green, blue and white."""
QUARTERS = ART | {"tilewidth": 64, "tileheight": 64}
WALLS = ART | {"tiles": [{"id": 0, "properties": WALL}, {"id": 1, "type": "water"}]}


@pytest.fixture(autouse=True)
def art(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(pictures, "encode", lossless)
    image = Image.new("RGBA", (2, 2))
    image.putdata([RED, GREEN, BLUE, WHITE])
    image.resize((64, 64), Image.Resampling.NEAREST).save("art.png")


@pytest.fixture(params=["a.tmx", "a.tmj"])
def load(request):
    def load(*layers, tileset=ART, square=None, **more):
        return import_file(
            save(request.param, tiled_map(*layers, **{"tilesets": [tileset]} | more)), BOOK, square
        )

    return load


def cells(imported, symbol="#"):
    rows = imported.map.terrain.split()
    return {(x, y) for y, row in enumerate(rows) for x, each in enumerate(row) if each == symbol}


def block(x, y, width, height):
    return {(x + i, y + j) for i in range(width) for j in range(height)}


def colours(imported, *places):
    image = pictures.ground_picture(imported.map.picture)
    return [image.getpixel((int(32 * x + 16), int(32 * y + 16))) for x, y in places]


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def unit(name="", x=16, **values):
    return {"type": "unit", "name": name, "x": x, "y": 16, "point": True, "properties": properties(**values)}


ENEMY = unit("Boss", 240, unit="rifleman", side="them")


@pytest.mark.parametrize(
    ("flips", "expected"),
    [
        (0, [RED, GREEN, BLUE]),
        (ACROSS, [GREEN, RED, WHITE]),
        (DOWN, [BLUE, WHITE, RED]),
        (DIAGONAL, [RED, BLUE, GREEN]),
        (DIAGONAL | ACROSS, [BLUE, RED, WHITE]),
        (DIAGONAL | DOWN, [GREEN, WHITE, RED]),
        (DIAGONAL | ACROSS | DOWN, [WHITE, GREEN, BLUE]),
    ],
)
def test_tiles_and_objects_are_flipped(load, flips, expected):
    prop = {"gid": 1 | flips, "x": 128, "y": 64}
    imported = load(tile_layer({(0, 1): 1 | flips}), object_layer(prop), tileset=QUARTERS)
    assert colours(imported, (0, 0), (1, 0), (0, 1), (4, 0), (5, 0), (4, 1)) == expected * 2


def test_a_long_tile_that_is_turned_covers_the_cells_that_it_is_drawn_on(load):
    imported = load(tile_layer({(0, 0): 1, (3, 3): 1 | DIAGONAL}), tileset=WALLS | {"tilewidth": 64})
    assert cells(imported) == block(0, 0, 2, 1) | block(3, 2, 1, 2)


def test_a_tile_is_drawn_at_the_size_of_the_grid_if_its_tileset_says_so(load):
    grid = {"tilerendersize": "grid", "tilewidth": 64, "tileheight": 64}
    assert cells(load(tile_layer({(3, 2): 1}), tileset=WALLS | grid)) == {(3, 2)}
    imported = load(tile_layer({(3, 2): 1}), tileset=ART | grid)
    assert colours(imported, (2.75, 1.75), (3.25, 2.25), (4, 2)) == [RED, WHITE, CLEAR]


def test_a_tile_keeps_its_shape_if_its_tileset_says_so(load):
    prop = {"gid": 1, "x": 0, "y": 64, "width": 192, "height": 64}
    assert cells(load(object_layer(prop), tileset=WALLS)) == block(0, 0, 6, 2)
    assert cells(load(object_layer(prop), tileset=WALLS | {"fillmode": "preserve-aspect-fit"})) == block(
        2, 0, 2, 2
    )


def test_a_tile_of_a_collection_may_be_part_of_a_picture(load):
    tiles = [
        {"id": 7, "image": "art.png", "x": 32, "y": 0, "width": 32, "height": 64},
        {"id": 2, "image": "art.png", "width": 64, "height": 32, "properties": WALL},
        {"id": 3, "image": "art.png", "imagewidth": 32, "imageheight": 32, "properties": WALL},
    ]
    imported = load(tile_layer({(0, 1): 8, (2, 0): 3, (5, 5): 4}), tileset={"firstgid": 1, "tiles": tiles})
    assert colours(imported, (0, 0), (0, 1), (1, 1)) == [GREEN, WHITE, CLEAR]
    assert cells(imported) == block(2, 0, 2, 1) | block(5, 4, 2, 2)


def test_margin_spacing_a_transparent_colour_and_the_first_frame(load):
    tileset = ART | {
        "tilewidth": 16,
        "tileheight": 16,
        "margin": 10,
        "spacing": 22,
        "transparentcolor": "#0000ff",
    }
    tileset["tiles"] = [{"id": 0, "animation": [{"tileid": 3, "duration": 9}]}]
    imported = load(tile_layer({(x, 0): x + 1 for x in range(4)}), tileset=tileset)
    assert colours(imported, *((x - 0.25, 0.25) for x in range(4))) == [WHITE, GREEN, CLEAR, WHITE]


@pytest.mark.parametrize(
    ("order", "shown", "terrain"),
    [("right-down", RED, "#"), ("left-down", GREEN, "~"), ("right-up", BLUE, "~"), ("left-up", WHITE, "#")],
)
def test_the_render_order_decides_between_tiles_that_overlap(load, order, shown, terrain):
    painted = tile_layer(dict.fromkeys(block(0, 1, 2, 2), 1))
    # Four tiles meet in cell 1, 1, each with another of its quarters.
    assert colours(load(painted, tileset=QUARTERS, renderorder=order), (1, 1)) == [shown]
    mixed = tile_layer({(0, 1): 1, (1, 1): 2, (0, 2): 2, (1, 2): 1})
    large = WALLS | {"tilewidth": 64, "tileheight": 64}
    assert (1, 1) in cells(load(mixed, tileset=large, renderorder=order), terrain)


def test_offsets_opacity_and_tints_add_up_through_groups(load):
    inner = tile_layer({(0, 0): 4}, offsetx=8, opacity=0.5, tintcolor="#ff80ff")
    imported = load(group(inner, offsetx=32, offsety=64, tintcolor="#80ffff00"))
    assert colours(imported, (0.6, 2), (1.6, 2)) == [CLEAR, (255, 128, 0, 64)]


def test_an_offset_moves_terrain_by_metres_when_a_tile_is_several(load):
    imported = load(tile_layer({(0, 0): 1}, offsetx=16, offsety=48), tileset=WALLS, square=2)
    assert cells(imported) == block(1, 3, 2, 2)


@pytest.mark.parametrize(
    ("mode", "expected"),
    [("multiply", (128, 0, 0)), ("screen", (255, 128, 128)), ("difference", (127, 128, 128))],
)
def test_a_layer_is_blended_with_those_below(load, mode, expected):
    imported = load(
        tile_layer({(0, 0): 1}), tile_layer({(0, 0): 4, (1, 0): 4}, tintcolor="#808080", mode=mode)
    )
    assert colours(imported, (0, 0), (1, 0)) == [(*expected, 255), (128, 128, 128, 255)]


@pytest.mark.parametrize("size", [(8, 6), (40, 30)])
def test_an_image_repeats_along_the_axes_that_it_is_told_to(load, size):
    image = any_layer("imagelayer", image="art.png", offsetx=32, offsety=64, repeatx=True)
    places = (0, 2), (7, 2), (7, 3), (7, 0), (7, 5)
    assert colours(load(image, size=size), *places) == [GREEN, RED, BLUE, CLEAR, CLEAR]
    assert colours(load(image | {"repeaty": True}, size=size), *places) == [GREEN, RED, BLUE, RED, BLUE]


def test_a_hidden_layer_marks_the_ground_and_leaves_the_picture_alone(load):
    hill = tile_layer({(1, 0): 2}, properties=properties(elevation=2.0))
    hidden = group(tile_layer({(0, 0): 2}, properties=WALL), hill, tile_layer({(2, 0): 2}), visible=False)
    imported = load(tile_layer({(x, 0): 1 for x in range(3)}), hidden)
    assert (cells(imported), imported.map.elevations()[0][:3]) == ({(0, 0)}, [0, 2, 0])
    assert colours(imported, (0, 0), (1, 0), (2, 0)) == [RED] * 3


@pytest.mark.parametrize(("order", "symbol"), [("topdown", "#"), ("index", "~")])
def test_the_draw_order_decides_between_objects_that_overlap(load, order, symbol):
    props = {"gid": 1, "y": 96, "width": 32, "height": 64}, {"gid": 2, "y": 64}
    assert (0, 1) in cells(load(object_layer(*props, draworder=order), tileset=WALLS), symbol)


@pytest.mark.parametrize(
    ("tileset", "more", "expected"),
    [
        ({}, {}, block(4, 2, 2, 1)),
        ({}, {"rotation": 90}, block(4, 3, 1, 2)),
        ({}, {"rotation": -180}, block(2, 3, 2, 1)),
        ({}, {"height": None}, block(4, 2, 2, 1)),
        ({"objectalignment": "topright"}, {}, block(2, 3, 2, 1)),
        ({"objectalignment": "center"}, {"height": 64}, block(3, 2, 2, 2)),
        ({"tileoffset": {"x": -32, "y": 32}}, {}, block(2, 3, 2, 1)),
        ({}, {"gid": 2, "properties": WALL}, block(4, 2, 2, 1)),
        ({}, {"gid": 3, "class": "Wall"}, block(4, 2, 2, 1)),
        ({}, {"visible": False}, set()),
    ],
)
def test_a_tile_object_is_terrain_where_it_is_drawn(load, tileset, more, expected):
    prop = {"gid": 1, "x": 128, "y": 96, "width": 64, "height": 32} | more
    assert cells(load(object_layer(prop), tileset=WALLS | tileset)) == expected


def test_an_object_is_turned_and_faded_in_the_picture(load):
    imported = load(
        object_layer({"gid": 1, "x": 32, "y": 32, "rotation": 90, "opacity": 0.2}), tileset=QUARTERS
    )
    assert colours(imported, (2, 1), (1, 1), (1, 0)) == [(255, 0, 0, 51), (0, 0, 255, 51), CLEAR]


@pytest.mark.parametrize("rotation", range(5, 90, 12))
def test_a_thin_wall_at_any_angle_has_no_gap(load, rotation):
    wall = {"gid": 1, "x": 40, "y": 40, "width": 320, "height": 5, "rotation": rotation}
    line = sorted(cells(load(object_layer(wall), tileset=WALLS, size=(13, 13))))
    assert 7 <= len(line) <= 11
    assert all(max(b[0] - a[0], abs(b[1] - a[1])) == 1 for a, b in pairwise(line))


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ({"width": 96, "height": 64}, block(1, 1, 3, 2)),
        ({"width": 96}, block(1, 1, 3, 1)),
        ({"width": 128, "height": 128, "ellipse": True}, block(1, 2, 4, 2) | block(2, 1, 2, 4)),
        ({"width": 192, "height": 128, "capsule": True}, block(1, 2, 6, 2) | block(2, 1, 4, 4)),
        ({"polygon": points((0, 0), (70, 0), (0, 70))}, {(1, 1), (2, 1), (1, 2)}),
        ({"polyline": points((16, 16), (90, 16), (90, 90))}, block(1, 1, 3, 1) | block(3, 1, 1, 3)),
    ],
)
def test_a_shape_that_has_a_terrain_covers_its_cells(load, shape, expected):
    imported = load(object_layer({"x": 32, "y": 32} | shape, properties=WALL))
    assert (cells(imported), imported.warnings) == (expected, [])


@pytest.mark.parametrize(
    ("shape", "expected"),
    [
        ({"width": 64}, (4, 1, 2, 1)),
        ({"width": 96, "height": 64, "rotation": 90}, (2, 1, 2, 3)),
        ({"width": 128, "height": 128, "ellipse": True, "rotation": 45}, (2, 2, 4, 4)),
        ({"polygon": points((0, 0), (64, 0), (-32, 96))}, (3, 1, 3, 3)),
    ],
)
def test_a_zone_is_the_rectangle_round_its_shape(load, shape, expected):
    assert load(object_layer({"type": "zone", "x": 128, "y": 32} | shape)).map.zones == (expected,)


def test_zones_past_the_fourth_are_said_to_be_left_out(load):
    imported = load(object_layer(*({"type": "zone", "x": 32 * x} for x in range(5))))
    assert len(imported.map.zones) == 4
    assert imported.warnings == ["a map keeps 4 zones, so those from zone 5 on are left out"]


def test_a_circle_keeps_its_radius_when_it_is_turned(load):
    hazard = {"type": "hazard", "name": "Hot Zone", "x": 128, "width": 128, "height": 128, "ellipse": True}
    imported = load(object_layer(unit(unit="medic"), ENEMY, hazard | {"rotation": 45}))
    assert imported.scenario["hazards"] == [{"source": "Hot Zone", "at": [4, 3], "radius": 2}]


@pytest.mark.parametrize("template", ["parts/a.tx", "parts/a.tj"])
@pytest.mark.parametrize("tileset", ["b.tsx", "b.tsj"])
def test_an_instance_overrides_any_part_of_its_template(load, template, tileset):
    save(f"sets/{tileset}", WALLS | {"firstgid": None, "image": "../art.png"})
    prop = {"gid": 5, "width": 64, "height": 32, "rotation": 90}
    save(template, {"tileset": {"firstgid": 5, "source": f"../sets/{tileset}"}, "object": prop})

    def instance(**more):
        return load(group(object_layer({"template": template, "x": 32, "y": 64} | more)))

    assert cells(instance()) == block(1, 2, 1, 2)
    assert cells(instance(rotation=0)) == block(1, 1, 2, 1)
    assert cells(instance(width=96, height=64)) == block(1, 2, 2, 3)
    assert cells(instance(visible=False)) == set()
    assert cells(instance(properties=properties(terrain="door")), "+") == block(1, 2, 1, 2)
    assert instance(type="zone").map.zones == ((1, 2, 1, 2),)
    assert colours(instance(gid=3), (1, 3)) == [BLUE]


@pytest.mark.parametrize("template", ["parts/a.tx", "parts/a.tj"])
def test_an_instance_merges_its_templates_properties_and_a_file_is_found_from_where_it_is_named(
    load, template
):
    Path("parts").mkdir()
    Path("parts/vega.toml").write_text('name = "Vega"')
    token = unit("Vega", count=2, hidden=True, round=3) | {"visible": False}
    token["properties"].append({"name": "unit", "type": "file", "value": "vega.toml"})
    save(template, {"object": token})
    instance = {"template": template, "name": "Ilse", "x": 48, "y": 48, "visible": True}
    instance["properties"] = properties(Count=1, hidden=False, round="")
    imported = load(object_layer(instance, {"template": template}, ENEMY))
    assert imported.scenario["sides"][0]["units"] == [
        {
            "unit": str(Path("parts/vega.toml").absolute()),
            "name": "Ilse",
            "at": [1, 1],
            "count": 1,
            "hidden": False,
        }
    ]


def test_a_unit_file_beside_the_map_comes_before_a_shipped_unit(load):
    Path("Medic.toml").write_text('name = "Ours"')
    (force,) = load(object_layer(unit(unit="medic"), ENEMY)).scenario["sides"][0]["units"]
    assert Path(force["unit"]).samefile("Medic.toml")


@pytest.mark.parametrize("name", ["deep.png", "deep.tif"])
def test_a_picture_may_have_16_bits_of_grey(load, name):
    Image.new("I;16", (32, 32), 100 * 257).save(name)
    assert colours(load(any_layer("imagelayer", image=name)), (0, 0)) == [(100, 100, 100, 255)]


def test_properties_of_every_type_are_read(load):
    unset = [{"name": "tint", "type": "color", "value": ""}, {"name": "next", "type": "object", "value": 0}]
    goal = {"type": "objective", "point": True, "properties": properties(kind="eliminate")}
    goal["properties"] += [*unset, {"name": "target", "type": "object", "value": 2}]
    marked = tile_layer(
        {(3, 3): 1}, properties=properties(ground={"terrain": "wall", "more": {"height": 6.5}})
    )
    things = object_layer(unit(force={"unit": "medic", "count": 2}), ENEMY, goal)
    imported = load(marked, things, properties=[*unset, *properties(summary="One\nTwo")])
    side = imported.scenario["sides"][0]
    assert (side["units"][0]["count"], side["objectives"][0]["target"]) == (2, "Boss")
    assert (imported.map.tiles()[3][3].height, imported.scenario["summary"], imported.warnings) == (
        6.5,
        "One\nTwo",
        [],
    )


def test_a_class_has_the_defaults_and_an_enum_the_values_of_the_maps_project(load):
    types = [
        {"name": "Ground", "type": "enum", "storageType": "int", "values": ["floor", "water"]},
        {"name": "Pillar", "type": "class", "members": properties(terrain="wall", height=0.0)},
    ]
    Path("game.tiled-project").write_text(json.dumps({"folders": ["."], "propertyTypes": types}))
    pool = [{"name": "terrain", "type": "int", "propertytype": "Ground", "value": 1}]
    member = [{"name": "solid", "type": "class", "propertytype": "Pillar", "value": {}}]
    tiles = [{"id": 0, "type": "Pillar"}, {"id": 1, "properties": pool}, {"id": 2, "properties": member}]
    imported = load(tile_layer({(x, 0): x + 1 for x in range(3)}), tileset=ART | {"tiles": tiles})
    assert imported.map.terrain.startswith("#~#.")


def test_an_infinite_map_takes_in_large_tiles_and_objects(load):
    chunk = {"x": -16, "y": -16, "width": 2, "height": 1, "data": [0, 1]}
    tiles = any_layer("tilelayer", chunks=[chunk])
    prop = object_layer({"gid": 1, "x": -384, "y": -448})
    imported = load(tiles, prop, tileset=WALLS | {"tileheight": 64}, infinite=True)
    assert imported.map.terrain.split() == ["#...", "#..#", "...#"]


def test_files_are_found_in_any_case_or_unicode_form_and_with_backslashes(load):
    save("Sets/Zoe\u0308.tsx", ART | {"firstgid": None, "image": "..\\ART.PNG"})
    unused = {"firstgid": 9, "source": "gone.tsx"}
    imported = load(
        tile_layer({(0, 0): 2}), tilesets=[{"firstgid": 1, "source": "sets\\zo\u00eb.TSX"}, unused]
    )
    assert colours(imported, (0, 0)) == [GREEN]


def test_old_and_hand_written_xml():
    data = base64.b64encode(picture("blue", (32, 32))).decode()
    image = f'<image format="png"><data encoding="base64">{data}</data></image>'
    file = tmx(
        "a.tmx",
        (3, 2),
        '<properties><property name="name" value="Zo\u00eb"/></properties>',
        '<imagelayer x="32" y="32"><image source="art.png"/></imagelayer><imagelayer/><layer/>',
        '<layer x="2" width="1" height="1"><data encoding="csv">1,</data></layer>',
        tileset=f'<tileset firstgid="1"><tile id="0">{image}</tile></tileset>',
    )
    file.write_bytes(b'<?xml version="1.0" encoding="ISO-8859-1"?>' + file.read_text().encode("latin-1"))
    imported = import_file(file, BOOK)
    assert (imported.map.name, colours(imported, (1, 1), (2, 0), (0, 0))) == ("Zo\u00eb", [RED, BLUE, CLEAR])


def test_json_from_before_tiled_1_2():
    tileset = ART | {"tiles": {"1": {"type": "water"}}, "tileproperties": {"0": {"terrain": "wall"}}}
    document = tiled_map(tile_layer({(0, 0): 1, (1, 0): 2}), tilesets=[tileset], properties={"name": "Old"})
    imported = import_file(save("a.tmj", document), BOOK)
    assert (imported.map.name, imported.map.terrain[:3]) == ("Old", "#~.")


def test_a_map_that_would_take_minutes_to_draw_is_refused(load):
    props = [{"gid": 1, "y": 4096, "width": 4096, "height": 4096}] * 99
    with pytest.raises(BadInput, match="cover it more than 59 times over"):
        load(object_layer(*props), size=(128, 128))


def holders(value):
    """Yield each table or list in a document, with each of its keys."""
    if isinstance(value, dict | list):
        for name in value if isinstance(value, dict) else range(min(len(value), 4)):
            yield value, name
            yield from holders(value[name])


@pytest.mark.parametrize("count", [100, pytest.param(sized(5000, 500), marks=pytest.mark.soak)])
def test_any_wrong_value_gives_a_map_or_a_message(count):
    save("a.tj", {"object": {"type": "zone", "width": 32, "height": 32}})
    tiles = [{"id": 0, "properties": WALL}, {"id": 1, "image": "art.png", "x": 1, "width": 9, "height": 9}]
    shapes = (
        {"gid": 2, "x": 9, "y": 70, "width": 40, "height": 9, "rotation": 9, "opacity": 1},
        {"gid": 1, "x": 9, "y": 70, "width": 90, "height": 9, "rotation": 9},
        {"polygon": points((0, 0), (70, 0), (0, 70)), "properties": properties(ground={"terrain": "wall"})},
        {"template": "a.tj", "x": 0},
    )
    image = any_layer("imagelayer", image="art.png", repeatx=True, offsetx=3, tintcolor="#123456")
    tileset = ART | {"tiles": tiles, "margin": 0, "tileoffset": {"x": 1}}
    layers = group(tile_layer({(0, 0): 1, (1, 0): 2, (2, 0): 3}, x=0)), image, object_layer(*shapes)
    text, chance = json.dumps(tiled_map(*layers, tilesets=[tileset], infinite=False)), random.Random(1)
    wrong = [
        None,
        True,
        "",
        "x",
        "\0",
        "nan",
        -1,
        0,
        1,
        1e-9,
        0.5,
        999,
        10**9,
        1e300,
        10**30,
        [],
        [1],
        [[]],
        {},
    ]
    refused = 0
    for _ in range(count):
        document = json.loads(text)
        holder, name = chance.choice(list(holders(document)))
        holder[name] = chance.choice(wrong)
        try:
            import_file(save("a.tmj", document), BOOK).map.check()
        except BadInput:
            refused += 1
    assert count * 0.1 < refused < count * 0.9
