"""Random maps, drawn by the importer and by Tiled's own tmxrasterizer. They keep to what Tiled 1.8 knows."""

import os
import random
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

from game.content.importers import import_file
from game.files import pictures
from tests.support.foreign_maps import any_layer, group, lossless, object_layer, save, tile_layer, tiled_map
from tests.support.soaks import sized
from tests.support.units import BOOK

pytestmark = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="Tiled is not installed")

SIZE, BORDER = (8, 6), 300
ALIGNMENTS = ["unspecified", "topleft", "top", "topright", "left", "center", "right", "bottom", "bottomright"]


class RandomMap:
    def __init__(self, folder, seed):
        self.folder, self.chance, self.files = folder, random.Random(seed), 0
        self.suffix = self.chance.choice([".tmx", ".tmj"])
        self.tilesets = [self.tileset(1 + 100 * index) for index in range(3)]

    def maybe(self, **values):
        return {name: value for name, value in values.items() if self.chance.random() < 0.4}

    def name(self, *suffixes):
        self.files += 1
        return f"{self.files}{self.chance.choice(suffixes)}"

    def picture(self, width, height, folder=""):
        """Blocks of colour, some magenta and some half transparent."""
        blocks = np.random.default_rng(self.chance.getrandbits(32)).integers(0, 256, (7, 7, 4), np.uint8)
        blocks[..., 3] = np.where(blocks[..., 3] < 200, 255, 128)
        blocks[1::3, 1::2] = 255, 0, 255, 255
        (self.folder / folder).mkdir(exist_ok=True)
        image = Image.fromarray(blocks).resize((width, height), Image.Resampling.NEAREST)
        image.save(self.folder / folder / (name := self.name(".png")))
        return {"image": name}

    def tileset(self, first, external=False):
        pick, number = self.chance.choice, self.chance.randint
        folder = "sets" if external or pick([True, False]) else ""
        width, height = pick([(32, 32), (32, 32), (16, 24), (64, 32), (48, 80)])
        table = {"name": "set", "tilewidth": width, "tileheight": height}
        table |= self.maybe(
            objectalignment=pick(ALIGNMENTS), tileoffset={"x": number(-20, 20), "y": number(-20, 20)}
        )
        if pick([True, True, False]):
            table |= self.maybe(
                margin=3, spacing=2, transparentcolor="#ff00ff", tilecount=2, columns=7, imagewidth=500
            )
            table |= self.picture(3 * width + number(7, 12), 2 * height + number(5, 9), folder)
            table |= self.maybe(tiles=[{"id": 1, "animation": [{"tileid": 4, "duration": 100}]}])
        else:
            table["tiles"] = [
                {"id": id}
                | self.picture(2 * number(8, 40), 2 * number(8, 40), folder)
                | self.maybe(imagewidth=10)
                for id in range(6)
            ]
        if folder:
            save(self.folder / (name := f"sets/{self.name('.tsx', '.tsj')}"), table)
            table = {"source": name}
        return {"firstgid": first} | table

    def gid(self, firsts=(1, 101, 201)):
        return self.chance.choice(firsts) + self.chance.randrange(6) + (self.chance.randrange(8) << 29)

    def looks(self):
        number = self.chance.randint
        return self.maybe(
            rotation=self.chance.choice([0, 90, 180, 270, 45, number(-360, 360)])
        ) | self.chance.choice(
            [
                {},
                {"width": number(20, 120), "height": number(20, 120)},
                {"width": 64, "height": 64},
                {"width": 50},
            ]
        )

    def object(self):
        table = {"x": self.chance.randint(0, 256), "y": self.chance.randint(0, 192)} | self.looks()
        if self.suffix == ".tmj" and "height" not in table:
            # In JSON, Tiled sizes objects before it has read the pictures of the map's own tilesets.
            table |= {"width": 40, "height": 24}
        if self.chance.random() < 0.6:
            return table | {"gid": self.gid(), "visible": self.chance.random() < 0.9}
        template = {
            "tileset": self.tileset(1, external=True),
            "object": {"gid": self.gid([1])} | self.looks(),
        }
        template["object"] |= self.maybe(visible=False)
        # The rasterizer reads no template that is XML.
        save(self.folder / (name := self.name(".tj")), template)
        return table | {"template": name} | self.maybe(gid=self.gid(), visible=True)

    def layer(self, depth=0):
        number = self.chance.randint
        more = {"offsetx": 0, "offsety": 0} | self.maybe(offsetx=number(-40, 40), offsety=number(-40, 40))
        more |= self.maybe(opacity=0.6, parallaxx=0.5)
        # Tiled 1.8 darkens an opaque tile under a tint that is partly transparent, so these are opaque.
        more |= self.maybe(tintcolor=self.chance.choice(["#ff8040", "#ff40ff80"]))
        more["visible"] = self.chance.random() < 0.9
        match self.chance.choice(
            ["tiles", "tiles", "objects", "objects", "image", "group"][: 6 - depth // 2]
        ):
            case "tiles":
                return tile_layer({(number(0, 7), number(0, 5)): self.gid() for _ in range(14)}, **more)
            case "objects":
                return object_layer(
                    *(self.object() for _ in range(4)), **more, **self.maybe(draworder="index")
                )
            case "image":
                more |= self.maybe(transparentcolor="#ff00ff")
                if self.suffix == ".tmx":
                    # Tiled 1.8 doesn't read these from JSON.
                    more |= self.maybe(repeatx=True, repeaty=True)
                return any_layer("imagelayer", **self.picture(number(20, 200), number(20, 200)), **more)
        return group(self.layer(depth + 1), self.layer(depth + 1), **more)

    def write(self):
        # The rasterizer widens its picture by the largest offsets, so this puts the map at a known place.
        frame = [tile_layer({}, offsetx=each, offsety=each) for each in (-BORDER, BORDER)]
        order = self.chance.choice(["right-down", "right-up", "left-down", "left-up"])
        layers = [self.layer() for _ in range(3)]
        document = tiled_map(*frame, *layers, tilesets=self.tilesets, size=SIZE, renderorder=order)
        return save(self.folder / self.name(self.suffix), document)


def both_pictures(path):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_RUNTIME_DIR": str(path.parent)}
    subprocess.run(
        ["tmxrasterizer", path, path.with_suffix(".png")], env=environment, check=True, capture_output=True
    )
    theirs = Image.open(path.with_suffix(".png")).convert("RGBA")
    theirs = theirs.crop((BORDER, BORDER, BORDER + 32 * SIZE[0], BORDER + 32 * SIZE[1]))
    text = import_file(path, BOOK).map.picture
    return pictures.ground_picture(text) if text else Image.new("RGBA", theirs.size), theirs


def share_unlike(first, second):
    """The share of pixels whose colour is far from any within a pixel of it in the other picture."""
    a, b = (np.asarray(each.convert("RGBa"), np.int16) for each in (first, second))
    shares = []
    for this, other in ((a, b), (b, a)):
        near = np.lib.stride_tricks.sliding_window_view(other, (3, 3), (0, 1))
        inner = this[1:-1, 1:-1]
        shares.append(((inner < near.min((3, 4)) - 24) | (inner > near.max((3, 4)) + 24)).any(2).mean())
    return max(shares)


@pytest.mark.parametrize("seeds", [range(4), pytest.param(range(4, sized(300, 20)), marks=pytest.mark.soak)])
def test_random_maps_are_drawn_as_tiled_draws_them(seeds, tmp_path, monkeypatch):
    monkeypatch.setattr(pictures, "encode", lossless)
    shares = {}
    for seed in seeds:
        (folder := tmp_path / str(seed)).mkdir()
        shares[seed] = share_unlike(*both_pictures(RandomMap(folder, seed).write()))
    assert {seed: share for seed, share in shares.items() if share > 0.01} == {}
