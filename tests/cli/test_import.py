import base64
import json
import tracemalloc
from pathlib import Path

import pytest
from msgspec.structs import replace
from PIL import Image

from game.content.maps import load_map
from game.content.scenarios import load_scenario
from game.engine.scenario import Controller
from game.files.pictures import ground_picture
from game.grid.tiles import TileKind
from game.skirmish.deployment import deploy
from game.skirmish.force_fitting import skirmish_fitting_map
from game.ui.board.terrain import render_map as painted
from tests.support.examples import edit
from tests.support.foreign_maps import (
    DOOR,
    GROUND,
    ONE_METRE_UP,
    PACKERS,
    TALL_WALL,
    TILED,
    WALL,
    layer,
    packed,
    picture,
    tmx,
    uvtt,
)
from tests.support.units import BOOK

ROWS = [[GROUND, WALL, 0], [DOOR, WALL | 2**31, GROUND]]
PLAIN = """<tileset firstgid="1" name="art" tilewidth="32" tileheight="32" tilecount="1" columns="1">
<image source="art.png" width="32" height="32"/></tileset>"""


def imported(run, file, *flags):
    code, _, err = run("import -o out.toml --force", str(file), *flags)
    assert code == 0, err
    return load_map("out.toml"), err


def rows(map):
    return map.terrain.split()


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_a_vtts_walls_become_terrain_and_its_picture_the_ground(run, format):
    walls, doors = [[(2, -9), (2, 1)], [(2, 2), (2, 2), (2, 9)]], [[(2, 1), (2, 2)]]
    map, err = imported(run, uvtt("a_keep.df2vtt", (4, 3), walls, doors, (7, -2), picture(format=format)))
    assert (map.name, err, rows(map)) == ("A Keep", "", ["...#..", "...+..", "...+..", "...#..", "...#.."])
    red, green, _, _ = painted(map, 8).get_at((8, 20))
    assert red > 220 > 30 > green


def test_a_square_has_the_size_that_is_given_and_objects_are_walls_too(run):
    file = uvtt(
        "a.uvtt",
        (3, 2),
        format=1.0,
        software="new",
        objects_line_of_sight=[[{"x": 1, "y": 0}, {"x": 1, "y": 2}]],
    )
    map, err = imported(run, file, "--square", "2")
    assert (rows(map), "it has no picture" in err) == (["__#___"] * 4, True)


@pytest.mark.parametrize(
    ("encoding", "compression"), [("csv", ""), ("", ""), *(("base64", each) for each in PACKERS)]
)
def test_every_layer_encoding_in_either_format(run, encoding, compression):
    assert rows(imported(run, tmx("a.tmx", (3, 2), layer(ROWS, encoding, compression)))[0]) == [".#.", "+#."]
    gids = [gid for row in ROWS for gid in row]
    data = {"encoding": encoding, "compression": compression, "data": packed(gids, compression)}
    tiles = {"type": "tilelayer", "name": "L", "width": 3, "height": 2, "opacity": 1, "visible": True}
    export = {"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 32, "tileheight": 32}
    export["layers"] = [tiles | (data if encoding == "base64" else {"data": gids})]
    export["tilesets"] = [{"firstgid": 1, "source": str(TILED / "aegis.tsx")}]
    Path("a.tmj").write_text(json.dumps(export), "utf-8-sig")
    assert rows(imported(run, "a.tmj")[0]) == [".#.", "+#."]


def test_an_infinite_map_is_stitched_through_groups_and_hidden_layers_are_left_out(run):
    chunks = "".join(
        f'<chunk x="{x}" y="-1" width="2" height="1">{gids}</chunk>'
        for x, gids in ((-2, f"0,{WALL}"), (0, f"{DOOR},0"))
    )
    inner = f'<layer name="L" width="9" height="9"><data encoding="csv">{chunks}</data></layer>'
    hidden = f'<group name="H" visible="0" offsetx="320" offsety="0">{inner}</group>'
    moved = f'<group name="G" offsetx="64" offsety="32">{inner}</group>'
    assert rows(imported(run, tmx("a.tmx", (9, 9), inner, moved, hidden, infinite=1))[0]) == ["#+..", "..#+"]


def test_tile_properties_give_height_and_elevation(run):
    file = tmx("a.tmx", (2, 1), layer([[TALL_WALL, GROUND]]), layer([[0, ONE_METRE_UP]]))
    map, err = imported(run, file, "--square", "2")
    tile = map.tiles()[1][1]
    assert (tile.kind, tile.height, map.elevations()[1], err, map.picture) == (
        TileKind.WALL,
        6,
        [0, 0, 1, 1],
        "",
        "",
    )


def test_unmarked_tiles_are_open_ground_under_their_own_picture_flipped_as_in_tiled(run):
    art = Image.new("RGB", (32, 32), "blue")
    art.paste("red", (16, 0, 32, 16))
    art.save("art.png")
    marked = layer(
        [[0, 0, 0, 0, 1]], inside='<properties><property name="Terrain" value="Low Wall"/></properties>'
    )
    map, err = imported(
        run, tmx("a.tmx", (5, 1), layer([[1, 1 | 2**31, 1 | 2**30, 1 | 2**29, 1]]), marked, tileset=PLAIN)
    )
    assert (rows(map), "give a tile or its layer a text property 'terrain'" in err) == (["....="], True)
    ground = ground_picture(map.picture)
    corners = [(32 * tile + x, y) for tile, (x, y) in enumerate([(24, 8), (8, 8), (24, 24), (8, 24)])]
    assert ([ground.getpixel(each)[0] > 200 for each in corners], ground.getpixel((144, 16))[3]) == (
        [True] * 4,
        0,
    )


def test_inserted_tiles_are_props_terrain_or_tokens_and_an_image_layer_gives_an_infinite_map_its_size(run):
    Path("art.png").write_bytes(picture("red", (32, 32)))
    Path("back.png").write_bytes(picture("blue", (256, 192)))
    token = '<tile id="0" type="unit"><properties><property name="unit" value="medic"/></properties></tile>'
    tokens = PLAIN.replace('"1" name="art"', '"2" name="men" objectalignment="topleft"').replace(
        "</tileset>", f"{token}</tileset>"
    )
    said = '<properties><property name="{}" value="{}"/></properties>'.format
    objects = (
        '<object id="1" gid="1" x="0" y="64" width="64" height="32"/>',
        f'<object id="2" gid="1" x="128" y="64" width="32" height="64">{said("terrain", "wall")}</object>',
        f'<object id="3" gid="2" x="64" y="128" width="32" height="32">{said("count", "2")}</object>',
        f'<object id="4" gid="2" x="224" y="0" width="32" height="32">{said("side", "them")}</object>',
    )
    back = '<imagelayer name="B"><image source="back.png"/></imagelayer>'
    file = tmx(
        "a.tmx",
        (1, 1),
        back,
        f'<objectgroup name="O">{"".join(objects)}</objectgroup>',
        tileset=PLAIN + tokens,
        infinite=1,
    )
    map, _ = imported(run, file)
    assert rows(map) == ["....#...", "....#...", *["........"] * 4]
    assert [ground_picture(map.picture).getpixel(each)[0] > 200 for each in ((48, 48), (48, 16))] == [
        True,
        False,
    ]
    (medics,) = load_scenario("out-scenario.toml").scenario.sides[0].units
    assert (medics.unit, medics.at, medics.count) == ("medic", (2, 4), 2)


def test_a_hidden_collision_layer_counts_and_a_large_tile_covers_its_cells(run):
    Path("art.png").write_bytes(picture(size=(64, 64)))
    large = PLAIN.replace('"32"', '"64"')
    wall = '<properties><property name="terrain" value="wall"/></properties>'
    file = tmx(
        "a.tmx", (3, 2), layer([[0, 0, 0], [1, 0, 0]], inside=wall, attributes='visible="0"'), tileset=large
    )
    assert rows(imported(run, file)[0]) == ["##.", "##."]


def test_a_value_of_the_wrong_type_in_a_tmj_is_a_message(run):
    tiles = {
        "type": "tilelayer",
        "name": "L",
        "width": 1,
        "height": 1,
        "opacity": "",
        "visible": True,
        "data": [1],
    }
    export = {
        "orientation": "orthogonal",
        "width": 1,
        "height": 1,
        "tilewidth": 32,
        "tileheight": 32,
        "tilesets": [{"firstgid": "x", "source": str(TILED / "aegis.tsx")}],
    }
    Path("a.tmj").write_text(json.dumps(export | {"layers": [tiles]}))
    assert "a.tmj: a value in it is not of the kind that Tiled writes" in run("import a.tmj -o out.toml").err


@pytest.mark.parametrize("doors", [[[(14, 9), (14, 10)]], []])
def test_a_skirmish_in_a_dungeon_is_fought_inside_it(run, doors):
    walls = [[(6, 6), (22, 6), (22, 14), (6, 14), (6, 6)], [(14, 6), (14, 9)], [(14, 10), (14, 14)]]
    imported(run, uvtt("a.uvtt", (28, 20), walls, doors, image=picture("black")))
    _, places = deploy(BOOK, skirmish_fitting_map(BOOK, str(Path("out.toml").absolute())))
    assert all(9 < each.x < 33 and 9 < each.y < 21 for side in places for each in side)
    assert all(places)


def test_the_template_becomes_a_scenario_that_bots_can_play(run):
    assert run("template kit").code == 0
    edit("kit/template.tmx", 'value="leader"', 'value="../vega.toml"')
    Path("out").mkdir()
    assert run("import kit/template.tmx -o out/hut.toml").rows[1] == "out/hut-scenario.toml: its scenario"
    setup = load_scenario("out/hut-scenario.toml")
    (squad, pack), hazard = setup.scenario.sides, setup.scenario.hazards[0]
    assert (squad.units[0].unit, squad.units[0].at, squad.objectives[0].area) == (
        "../vega.toml",
        (4, 23),
        (27, 11, 9, 6),
    )
    assert (pack.controller, pack.waves[0].round, hazard.radius) == (Controller.CHIMERA, 3, 4.5)
    assert setup.map.zones == (squad.zone, pack.zone) == ((1, 18, 8, 12), (52, 18, 7, 9))
    assert run("simulate out/hut-scenario.toml --games 1 --jobs 1 --json").json[0]["games"] == 1


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"orthogonal"', '"isometric"', "orientation: this map is isometric"),
        ('"orthogonal"', '"hexagonal"', "orientation: this map is hexagonal"),
        ("aegis.tsx", "gone.tsx", "its tileset 'gone.tsx' is not there"),
        ("</map>", "", "not valid XML, or cut short"),
        (
            'width="60" height="40" tilew',
            'width="600" height="40" tilew',
            "the map would be 600×40 m, and the limit",
        ),
        ("1,1,1,", "1,1,", "layer 'Terrain': it holds fewer tiles than its 60×40"),
        ("1,1,1,", "1,99,1,", "tile 99 is in none of its tilesets"),
        ('encoding="csv"', 'encoding="base64"', "layer 'Terrain': this is not valid base64"),
        ('"medic"', '"medik"', "unit 4 'Ilse': unknown unit 'medik'; did you mean 'medic'?"),
        (
            'x="144" y="752"',
            'x="848" y="336"',
            "unit 2 'Vega', at: there is no room to stand at 26, 10 (wall)",
        ),
        ('"hold"', '"hodl"', "objective 5 'the hut', kind: unknown value 'hodl'"),
        ('x="32" y="576"', 'x="-320" y="576"', "zone 1: [-10, 18, 8, 12] is not inside"),
    ],
)
def test_a_fault_in_a_tiled_map_is_named_and_nothing_is_written(run, old, new, message):
    run("template .")
    edit("template.tmx", old, new)
    code, _, err = run("import template.tmx -o out.toml")
    assert (code, err.startswith(f"ashaegis: template.tmx: {message}"), list(Path().glob("out*"))) == (
        2,
        True,
        [],
    ), err


@pytest.mark.parametrize(
    ("more", "message"),
    [
        ({"image": "!!!"}, "image: this is not valid base64"),
        ({"image": "AAAA"}, "image: this is not a PNG"),
        ({"image": base64.b64encode(picture(size=(99, 99))[:-60]).decode()}, "image: the picture is damaged"),
        ({"resolution": {"map_size": {"x": 400, "y": 2}}}, "the map would be 600×3 m"),
        ({"resolution": {}}, "resolution: missing key 'map_size'"),
        ({"portals": [{"bounds": []}]}, "portals[0].bounds: expected a list"),
    ],
)
def test_a_fault_in_a_vtt_is_named(run, more, message):
    file = uvtt("a.dd2vtt", (2, 2))
    file.write_text(json.dumps(json.loads(file.read_text()) | more))
    code, _, err = run("import a.dd2vtt -o out.toml")
    assert (code, err.startswith(f"ashaegis: a.dd2vtt: {message}")) == (2, True), err


def test_a_file_that_is_cut_short_or_lacks_its_picture_says_so(run):
    Path("a.uvtt").write_text(uvtt("a.uvtt", (2, 2)).read_text()[:-9])
    assert "a.uvtt: the file is cut short" in run("import a.uvtt -o out.toml").err
    tmx("a.tmx", (1, 1), layer([[1]]), tileset=PLAIN)
    assert "its picture 'art.png' is not in" in run("import a.tmx -o out.toml").err


def test_what_would_unpack_to_too_much_is_refused_before_it_is_unpacked(run, monkeypatch):
    monkeypatch.setattr("game.files.reading.MAX_BYTES", 2**20)
    huge = bytearray(picture(format="BMP"))
    huge[18:26] = (12_000).to_bytes(4, "little") * 2
    uvtt("a.uvtt", (2, 2), image=bytes(huge))
    assert "the picture is 12000×12000, which is past the limit" in run("import a.uvtt -o out.toml").err
    for name in ("zlib", "gzip", "zstd"):
        bomb = base64.b64encode(PACKERS[name](bytes(2**24))).decode()
        tmx("a.tmx", (1, 1), layer([[1]], "base64", name).replace(packed([1], name), bomb))
        tracemalloc.start()
        err = run("import a.tmx -o out.toml").err
        peak, _ = tracemalloc.get_traced_memory()[1], tracemalloc.stop()
        assert ("it holds more tiles than its 1×1" in err, peak < 2**22) == (True, True)


def test_only_force_replaces_a_map_or_its_scenario(run):
    for existing in ("out.toml", "out-scenario.toml"):
        Path(existing).write_text("mine")
        code, _, err = run("import -o out.toml", str(TILED / "template.tmx"))
        assert (code, "--force" in err, [each.read_text() for each in Path().glob("out*")]) == (
            2,
            True,
            ["mine"],
        )
        Path(existing).unlink()


def test_a_maps_own_picture_is_checked_as_it_loads(run):
    Path("a.toml").write_text('name = "A"\nterrain = "."\npicture = "AAAA"')
    assert "a.toml: picture: this is not a PNG" in run("check a.toml").err


def test_every_sample_imports_and_the_five_encodings_agree(run, samples):
    assert "this map is hexagonal" in run("import -o out.toml", str(samples / "tiled/hexagonal-mini.tmx")).err
    files = [*(samples / "uvtt").iterdir(), *(samples / "tiled").glob("tiled_*.tmx")]
    maps = {file.stem: replace(imported(run, file)[0], name="") for file in files}
    alike = [
        maps["tiled_csv"] == maps[f"tiled_base64_{each}"]
        for each in ("external", "zlib", "gzip", "zstandard")
    ]
    assert (len(maps), alike, maps["tiled_base64_zlib_infinite"].size) == (12, [True] * 4, (48, 48))
    assert {name: (map.size, "+" in map.terrain) for name, map in maps.items() if name.startswith("d")} == {
        "da-sample-map": ((32, 21), True),
        "dd-azheim-no-walls": ((12, 12), False),
        "dd-oganm-test": ((30, 30), True),
        "dd-red-tower-cropped": ((15, 18), True),
    }
