from pathlib import Path

import numpy as np
import pytest
from pypdf import PdfReader

from game.grid.cells import Area
from game.grid.maps import Map
from game.grid.terrain import Changes, Terrain
from game.printing.grey_terrain import GreyTerrain
from game.printing.map_markings import Markings
from game.printing.map_page_cuts import Tiling
from game.printing.map_pictures import PaintedGround
from game.printing.paper import Paper

MM = 25.4 / 72
DUEL = """
name = "**Zoë** {nb}"
map = "lot.toml"
[[sides]]
id = "red"
zone = [0, 0, 2, 2]
units = [{ unit = "medic", at = [0, 0] }]
objectives = [{ kind = "reach", place = "the well", area = [9, 1, 2, 2] }]
[[sides]]
id = "blue"
units = [{ unit = "stalker", name = "Claw", at = [5, 1], hidden = true }]
"""


def lay(width, height):
    Path("lot.toml").write_text(f"name = 'Lot'\nterrain = '''\n{('.' * width + chr(10)) * height}'''")


def placed(page):
    """The width and height of the page's picture, in millimetres."""
    (matrix,) = (values for values, operator in page.get_contents().operations if operator == b"cm")
    return float(matrix[0]) * MM, float(matrix[3]) * MM


def test_a_scenario_is_true_to_scale_and_names_its_joins_but_no_unit(run):
    lay(12, 4)
    Path("fight.toml").write_text(DUEL, "utf-8")
    assert run("render fight.toml -o out.pdf").rows == [
        "out.pdf: 3 pages, A4 portrait: an overview, then 2 across and 1 down at 25 mm a metre. "
        "Print at 100%."
    ]
    pages = PdfReader("out.pdf").pages
    overview, west, east = (page.extract_text() for page in pages)
    assert "**Zoë** {nb}" in overview and "30 × 10 cm" in overview and "Claw" not in overview + west + east
    assert "x 0–6, y 0–3" in west and "B1" in west and "Red" in west and "The well" not in west
    assert "x 7–11, y 0–3" in east and "A1" in east and "The well" in east
    # Each runs on for 2 mm past the one join.
    assert [*placed(pages[1]), *placed(pages[2])] == pytest.approx([177, 100, 127, 100], abs=0.01)


def test_part_of_a_map_turns_the_paper_and_is_replaced_only_by_force(run):
    lay(30, 20)
    line = "render lot.toml -o out.pdf --paper Letter --scale 15 --area 3,2,16,5 --grey"
    Path("out.pdf").write_text("old")
    Path("out.png").write_text("old")
    assert "add --force" in run(line).err and "add --force" in run("render lot.toml -o out.png").err
    assert Path("out.pdf").read_text() == Path("out.png").read_text() == "old"
    assert "2 pages, Letter landscape" in run(line, "--force").out
    page = PdfReader("out.pdf").pages[1]
    assert (page.mediabox.width, page.mediabox.height) == pytest.approx((792, 612))
    assert placed(page) == pytest.approx((240, 75), abs=0.01) and "x 3–18, y 2–6" in page.extract_text()
    assert page.images[0].image.mode == "L"


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("-o x.pdf", "3,478 pages, and the limit is 300; try --scale 7 (280 pages) or --area 0,0,147,147"),
        ("-o x.pdf --scale nan", "--scale: give 5 to 100 mm a metre, not nan"),
        ("-o x.pdf --scale 0", "--scale: give 5 to 100"),
        ("-o x.pdf --area 1,2,3", "--area: '1,2,3' should be four whole numbers"),
        ("-o x.pdf --area 1,2,0,4", "--area: its width and height are each 1 or more"),
        ("-o x.pdf --area 500,0,13,4", "--area: 500,0,13,4 is not inside the 512×512 map"),
        ("-o x.png --scale 15", "--scale: this is for a PDF"),
    ],
)
def test_what_can_t_be_printed_is_refused(run, flags, cause):
    lay(512, 512)
    code, _, err = run(f"render lot.toml {flags}")
    assert code == 2 and cause in err and not list(Path().glob("*x.p*"))


@pytest.mark.parametrize("paper", Paper)
def test_the_pages_hold_each_cell_once(paper):
    tiling = Tiling.of(area := Area(3, 5, 61, 7), 100, paper)
    assert sorted(cell for at in tiling.places() for cell in tiling.part(*at).cells()) == sorted(area.cells())
    assert [tiling.name(column, 1) for column in (-1, 0, 25, 26)] == ["", "A2", "Z2", "AA2"]
    assert Tiling.of(Area(0, 0, 512, 512), 100, paper).scaled_to_fit().pages <= 300


def test_a_wall_is_painted_and_outlined_on_its_own_cells():
    def picture(terrain):
        return np.asarray(PaintedGround(terrain, area, 8).picture(area), float).mean(2)

    area, walled = Area(0, 0, 3, 5), Terrain.of(Map("Lot", "...\n...\n###\n...\n..."))
    change = abs(picture(walled) - picture(Terrain.of(Map("Lot", "...\n" * 5))))[:, 32:64].mean(1)
    # On screen, its top would be 29 pixels up, over the cell to the north.
    assert change[36:44].max() < 4 and change[68:92].mean() > 10
    heavy = [mark.points for _, _, mark in Markings(walled, 10, False).over(area) if mark[1:2] == (0.7,)]
    assert sorted(heavy) == [
        ((0, 20), (0, 30)),
        ((0, 20), (30, 20)),
        ((0, 30), (30, 30)),
        ((30, 20), (30, 30)),
    ]
    breached = walled.changed(Changes(rubble=frozenset({(1, 2)})))
    assert list(Markings(breached, 10, False).ground_plan.ground[2]) == [
        GreyTerrain.SOLID,
        GreyTerrain.DIFFICULT,
        GreyTerrain.SOLID,
    ]
