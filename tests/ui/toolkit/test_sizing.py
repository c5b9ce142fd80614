"""Widgets measure themselves, and containers share out their room."""

import pytest
from pygame import FRect, Surface

from game.ui.toolkit.buttons import Button, SmallButton, Tooltip
from game.ui.toolkit.canvas import CENTRE
from game.ui.toolkit.layout import (
    END,
    Align,
    Column,
    Flow,
    Grid,
    Padding,
    Responsive,
    Row,
    Spacer,
    Stack,
    render,
    split_columns,
    split_rows,
)
from game.ui.toolkit.panels import Panel, Tint
from game.ui.toolkit.pictures import Divider, Drawing, Icon, Meter, Picture
from game.ui.toolkit.style import LABEL, TITLE
from game.ui.toolkit.text import Badge, Heading, KeyCap, Paragraph, Text

SENTENCE = "The quick brown fox jumps over the lazy dog, and then does it all over again."


def block(id, width=None, height=None, grow=0):
    return Tooltip(Spacer(), (), id, width=width, height=height, grow=grow)


def boxes(widget, size=None):
    return {spot.id: tuple(spot.box) for spot in render(1, widget, size).hotspots}


def words(widget, scale=1):
    return [text for text, _ in render(scale, widget).words]


def test_a_row_gives_its_spare_room_to_the_children_that_grow():
    row = Row([block("a", 20, 10), None, block("b", grow=1), block("c", grow=3)], gap=10)
    assert boxes(row, (120, 30)) == {"a": (0, 10, 20, 10), "b": (30, 0, 20, 30), "c": (60, 0, 60, 30)}


def test_a_column_is_as_large_as_its_children():
    column = Padding(Column([block("a", 20, 10), block("b", height=5)], gap=2), (3, 4))
    assert column.measure(1) == (26, 25)
    assert boxes(column) == {"a": (3, 4, 20, 10), "b": (3, 16, 20, 5)}


def test_children_can_be_aligned():
    column = Column([block("a", 20, 10)], align=CENTRE, justify=END)
    assert boxes(column, (100, 50)) == {"a": (40, 40, 20, 10)}
    assert boxes(Align(block("a", 20, 10), (1, 0)), (100, 50)) == {"a": (80, 0, 20, 10)}


@pytest.mark.parametrize(("downwards", "second"), [(False, (55, 0, 45, 10)), (True, (0, 20, 45, 10))])
def test_a_grid_is_filled_across_or_down(downwards, second):
    grid = Grid([block(id, height=10) for id in "abc"], 2, gap=10, downwards=downwards, width=100)
    assert (grid.measure(1), boxes(grid)["b"]) == ((100, 30), second)


def test_a_flow_runs_on_to_a_new_line():
    flow = Flow([block(id, 40, 10) for id in "abc"], gap=5, width=90)
    assert (flow.measure(1), boxes(flow)["c"]) == ((90, 25), (0, 15, 40, 10))


def test_the_top_of_a_stack_is_found_first():
    assert list(boxes(Stack([block("under", 5, 5), block("over", 5, 5)]))) == ["over", "under"]


def test_responsive_contents_are_told_their_size():
    assert words(Responsive(lambda width, height: Text(f"{width:g}×{height:g}"), width=90, height=30)) == [
        "90×30"
    ]


def test_a_box_is_split():
    assert split_columns(FRect(0, 0, 100, 9), 20, None, gap=10) == [(0, 0, 20, 9), (30, 0, 70, 9)]
    assert split_rows(FRect(0, 0, 9, 100), None, None, gap=10) == [(0, 0, 9, 45), (0, 55, 9, 45)]


@pytest.mark.parametrize("scale", [0.53, 2 / 3, 1, 1.1, 2])
def test_words_that_set_their_own_size_are_never_cut(scale):
    parts = [Text(SENTENCE), Text("Title", TITLE), Text("Label", LABEL), Badge("Tier 2"), KeyCap("Tab")]
    buttons = [Button("Go on", None), SmallButton("Back", None), Heading("Map", "Small")]
    assert words(Panel(Row([*parts, *buttons])), scale) == [
        *(SENTENCE, "TITLE", "LABEL", "Tier 2", "Tab"),
        *("GO ON", "Back", "MAP", "Small"),
    ]


def test_in_a_crowded_row_the_longest_text_gives_way():
    long, short = words(Row([Text(SENTENCE), Text("12 kg")], width=200))
    assert long.endswith("…")
    assert short == "12 kg"


def test_a_paragraph_makes_its_panel_taller_or_is_cut():
    assert " ".join(words(Panel(Row([Icon("hint"), Paragraph(SENTENCE, grow=1)]), width=240))) == SENTENCE
    for limit in ({"max_lines": 2}, {"height": 50}):
        _, last = words(Paragraph(SENTENCE, width=150, **limit))
        assert last.endswith("…")


def test_a_term_has_a_tooltip_on_each_line_that_it_runs_over():
    canvas = render(1, Paragraph(SENTENCE, width=120, terms={"brown fox jumps": ("Fox", "It jumps.")}))
    assert [(spot.box.y, spot.tip[0]) for spot in canvas.hotspots] == [(0, "Fox"), (24, "Fox")]


def test_pictures_are_drawn_in_their_boxes():
    red = Surface((40, 10))
    red.fill("red")
    parts = [
        Picture(red, width=10),
        Meter(0.5, "green", "blue", width=20),
        Divider("white"),
        Tint(Spacer(), fill="yellow", width=10),
        Drawing(lambda canvas, box: canvas.fill(box, "cyan"), width=10),
    ]
    surface = render(1, Row(parts, gap=0, height=10)).surface
    assert [surface.get_at((x, 5)).hex[:7] for x in (15, 25, 30, 35, 45)] == [
        "#00ff00",
        "#0000ff",
        "#ffffff",
        "#ffff00",
        "#00ffff",
    ]
    assert surface.get_at((5, 5)).r > 240
