"""Widgets answer the mouse, the keys and a finger through their handlers."""

from functools import partial

import pygame
from pygame import Event

from game.ui.toolkit.buttons import Button, Pressable, Shortcut, SmallButton
from game.ui.toolkit.choices_and_sliders import Carousel, Option, Slider, Stepper, Tabs, Toggle
from game.ui.toolkit.layer import PanelLayer
from game.ui.toolkit.layout import Column, Row, Stack
from game.ui.toolkit.lists import ListBox, PagedGrid, Scroll
from game.ui.toolkit.picker import PickerPopup
from game.ui.toolkit.text import Text
from tests.support.layout_checks import assert_tidy

FRUIT = [Option("fig", "Fig"), Option("pear", "Pear")]


def drag(player, pixel, rel=(0, 0), buttons=(1, 0, 0)):
    player.send(Event(pygame.MOUSEMOTION, pos=pixel, rel=rel, buttons=buttons))


def test_a_button_is_pressed_by_a_click_its_key_or_the_focus(show):
    def panel(_, choose):
        buttons = [
            Button("A", partial(choose, "a"), id="a"),
            Button("B", partial(choose, "b"), key=pygame.K_b),
        ]
        return Stack([Row(buttons), Shortcut(pygame.K_c, partial(choose, "c"))])

    player = show(panel)
    for key, value in ((pygame.K_b, "b"), (pygame.K_c, "c")):
        player.key(key)
        assert player.top_screen.value == value
    player.press("a")
    assert player.top_screen.value == "a"
    for key in (pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_RETURN):
        player.key(key)
    assert player.top_screen.value == "b"


def test_a_button_inside_a_pressable_card_comes_first(show):
    def card(_, choose):
        contents = Row([Text("Card", grow=1), SmallButton("×", partial(choose, "button"), id="button")])
        return Pressable(contents, partial(choose, "card"), id="card", width=300)

    player = show(card)
    for id in ("button", "card"):
        player.press(id)
        assert player.top_screen.value == id


def test_controls_hand_over_their_values(show):
    for builder, start, id, value in (
        (partial(Tabs, FRUIT), "fig", "tab:pear", "pear"),
        (partial(ListBox, FRUIT, id="fruit"), "fig", "fruit:pear", "pear"),
        (partial(Toggle, id="lamp"), False, "lamp:on", True),
        (partial(Stepper, id="size"), "3", "size:-1", -1),
    ):
        player = show(lambda _, change, builder=builder, start=start: builder(start, change))
        player.press(id)
        assert player.top_screen.value == value


def test_a_slider_follows_a_drag_in_steps_and_stops_at_its_ends(show):
    player = show(partial(Slider, step=10, id="level", width=312), 0)
    player.click((56 + 103, 17))
    assert player.top_screen.value == 50
    drag(player, (900, 400))
    player.press("level:1")
    assert player.top_screen.value == 100
    drag(player, (60, 17))
    assert player.top_screen.value == 100


def test_a_paged_grid_shows_what_fits_and_goes_round(show):
    player = show(partial(PagedGrid, "abcdefg", Text, (150, 40), width=310, height=140), 0)
    assert player.reads() == "a | b | c | d | Previous | 1 of 2 | Next"
    player.key(pygame.K_PAGEUP)
    assert player.reads().startswith("e | f | g | Previous | 2 of 2")


def test_a_scrolling_area_moves_by_wheel_finger_and_arrow_and_hides_the_rest(show):
    def panel(offset, scroll):
        rows = [SmallButton(f"Row {row}", None, id=f"row:{row}", height=40) for row in range(10)]
        return Scroll(Column(rows, gap=0), offset, scroll, width=200, height=120)

    player = show(panel, 0)
    assert player.reads() == "Row 0 | Row 1 | Row 2"
    player.point((50, 50))
    player.send(Event(pygame.MOUSEWHEEL, x=0, y=-2))
    assert player.reads() == "Row 3 | Row 4 | Row 5"
    assert player.layer.at((50, 10))[0].id == "row:3"
    drag(player, (50, 50), (0, -999), (0, 0, 1))
    assert player.top_screen.value == 280
    player.press("scroll:-1")
    assert player.top_screen.value == 184
    assert_tidy(player)


def test_a_panel_is_built_again_only_when_what_it_shows_has_changed():
    layer, built = PanelLayer(), []

    def label(text, *handlers):
        built.append(text)
        return Text(text)

    def frame(text, argument):
        layer.begin((1280, 720))
        layer.build(label, text, partial(print, argument), [lambda: print(argument)])
        layer.build(label, "other")

    for text, argument in (("a", 1), ("a", 1), ("b", 1), ("b", 2), ("b", 2)):
        frame(text, argument)
    assert built == ["a", "other", "b", "b"]


def test_a_layer_keeps_as_many_recent_paintings_as_it_is_asked_to():
    layer, built = PanelLayer(paintings_kept=2), []

    def label(text):
        built.append(text)
        return Text(text)

    for text in "abacab":
        layer.begin((1280, 720))
        assert layer.build(label, text).words[0][0] == text
    assert "".join(built) == "abcb"


def test_a_carousel_steps_both_ways(show):
    player = show(lambda n, set: Carousel(f"Map {n}", lambda way: set(n + way), "map", "map", width=400), 5)
    for id in ("map:1", "map:1", "map:-1"):
        player.press(id)
    assert player.reads().startswith("MAP 6")


def test_a_column_spreads_its_children_to_both_ends(show):
    buttons = [SmallButton(id, None, id=id, height=20) for id in "abc"]
    player = show(lambda *_: Column(buttons, spread=True, height=220))
    assert [player.place_of(id)[1] for id in "abc"] == [10, 110, 210]


def test_a_paged_popup_shows_a_page_at_a_time(show):
    player, picked = show(lambda *_: Text("Beneath")), []
    player.window.open(
        PickerPopup(player.window, "Pick", {str(n): f"N{n}" for n in range(80)}, picked.append)
    )
    player.send()
    assert "N74" in player.reads() and "N75" not in player.reads()
    for id in ("page:1", "pick:79"):
        player.press(id)
    assert picked == ["79"]


def test_panels_over_the_limit_of_repaints_follow_in_later_frames_but_a_new_one_is_never_stale():
    layer = PanelLayer()

    def widths(*wanted):
        layer.begin((1920, 1080))
        with layer.repainting_at_most(1):
            for width in wanted:
                layer.place_at(layer.build(Text, "", width=width, height=9), (0, 0))
        return [canvas.width for canvas, _ in layer.placed]

    assert widths(10, 20, 30) == [10, 20, 30]
    assert widths(11, 21) == [11, 20]
    assert widths(11, 21, 31) == [11, 21, 31]
    layer.forget_paintings()
    assert widths(12, 22, 32) == [12, 22, 32]
