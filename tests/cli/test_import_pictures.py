import pytest
from PIL import Image

from game.content.importers.picture import Alignment, aligned_map
from game.content.maps import load_map
from game.files.pictures import ground_picture


def halves(size=(300, 200)):
    image = Image.new("RGB", size, "blue")
    image.paste("red", (0, 0, size[0] // 2, size[1]))
    return image


def is_red(map, x, y):
    picture = ground_picture(map.picture)
    red, _, blue, _ = picture.getpixel((x * picture.width / map.size[0], y * picture.height / map.size[1]))
    return red > 200 > blue


@pytest.mark.parametrize("name", ["old keep.png", "old keep.JPG", "old keep.webp"])
def test_a_picture_becomes_open_ground(run, name):
    halves().save(name)
    assert run("import -o out.toml --grid 30x20", name).err == ""
    map = load_map("out.toml")
    assert (map.name, map.terrain.split()) == ("Old Keep", ["." * 30] * 20)
    assert is_red(map, 14, 10) and not is_red(map, 16, 10)


def test_a_photograph_that_was_taken_sideways_is_turned_upright(run):
    exif = Image.Exif()
    exif[0x0112] = 6
    halves().save("a.jpg", exif=exif)
    assert run("import a.jpg -o out.toml --grid 10x15 --square 2").err == ""
    map = load_map("out.toml")
    assert map.size == (20, 30) and is_red(map, 18, 2) and not is_red(map, 2, 28)


@pytest.mark.parametrize(
    ("flags", "code", "words"),
    [
        ("", 2, "as in --grid 30x20"),
        ("--grid 30", 2, "should look like 30x20"),
        ("--grid 3000x2000", 2, "3000"),
        ("--grid 30x30", 0, "its own shape is 30x20"),
    ],
)
def test_a_grid_that_is_missing_or_does_not_fit_is_named(run, flags, code, words):
    halves().save("a.png")
    result = run(f"import a.png -o out.toml {flags}")
    assert result.code == code and words in result.err


def test_a_grid_that_is_lined_up_puts_a_line_of_the_picture_between_two_cells(tmp_path):
    map = aligned_map(tmp_path / "a.png", halves().convert("RGBA"), Alignment(20, (150, 7)))
    assert map.size == (16, 10)
    assert is_red(map, 7.8, 5) and not is_red(map, 8.2, 5)
