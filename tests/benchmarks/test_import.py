import io
import random
import time

import numpy as np
import pytest
from PIL import Image

from game.content.importers import import_file, write_imported
from tests.support.foreign_maps import GROUND, WALL, layer, tmx, uvtt
from tests.support.units import BOOK

pytestmark = pytest.mark.benchmark


def dungeon(folder):
    """80×60 squares at 64 pixels each, with 300 rooms."""
    grain = np.random.default_rng(1).integers(0, 255, (240, 320, 3), np.uint8)
    Image.fromarray(grain).resize((5120, 3840), Image.Resampling.BICUBIC).save(
        file := io.BytesIO(), "JPEG", quality=81
    )
    corners = [(x, y) for x in range(0, 80, 4) for y in range(0, 60, 4)]
    walls = [[(x + 4, y), (x, y), (x, y + 1)] for x, y in corners] + [
        [(x, y + 2), (x, y + 4)] for x, y in corners
    ]
    return uvtt(
        folder / "a.dd2vtt",
        (80, 60),
        walls,
        [[(x, y + 1), (x, y + 2)] for x, y in corners],
        image=file.getvalue(),
    )


def layers(folder):
    """Eight, of the largest size."""
    chance = random.Random(1)
    rows = [chance.choices((0, GROUND, WALL), k=512) for _ in range(512)]
    return tmx(folder / "a.tmx", (512, 512), *[layer(rows)] * 8)


@pytest.mark.parametrize("make", [dungeon, layers])
def test_importing_four_megabytes(make, tmp_path, report):
    file, started = make(tmp_path), time.perf_counter()
    write_imported(import_file(file, BOOK), tmp_path / "out.toml", tmp_path / "scenario.toml")
    report(
        f"Importing {file.stat().st_size / 1e6:.1f} MB of {file.suffix}",
        time.perf_counter() - started,
        "s",
        3,
    )
    assert file.stat().st_size > 3.9e6
