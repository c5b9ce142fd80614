"""A text field is edited by keys, the mouse, the clipboard and an input method."""

import pygame
import pytest
from pygame import K_BACKSPACE, K_DELETE, K_DOWN, K_END, K_HOME, K_LEFT, K_RETURN, K_RIGHT, K_UP, Event

from game.ui.screens.reference.screen import ReferencePopup
from game.ui.toolkit.text_editor import TextEditor
from game.ui.toolkit.text_field import TextField
from game.ui.toolkit.text_prompt import TextPrompt
from game.ui.toolkit.window import Screen
from rules.aegis.book import open_book
from tests.support.input_devices import Finger, Pad
from tests.support.layout_checks import assert_tidy
from tests.support.player import Player

CTRL, SHIFT, CMD, ALT = pygame.KMOD_LCTRL, pygame.KMOD_LSHIFT, pygame.KMOD_LGUI, pygame.KMOD_LALT
HEBREW = "\u05e9\u05dc\u05d5\u05dd"


class OneField(Screen):
    def _panel(self, _):
        return TextField(self.text_editor, width=240, rows=2 if self.text_editor.multiline else 1)

    def draw(self, screen):
        self.begin(screen)
        self.layer.place_at(self.layer.build(self._panel, self.text_editor.state), (0, 0))


def field(text="", max_length=99, multiline=False):
    player = Player((1920, 1080))
    player.window.show(OneField(player.window))
    player.top_screen.text_editor = TextEditor(text, max_length=max_length, multiline=multiline)
    player.send()
    return player


def hit(player, *keys, mod=0):
    player.send(*(Event(kind, key=key, mod=mod) for key in keys for kind in (pygame.KEYDOWN, pygame.KEYUP)))


def shown(player):
    """Return the text, with | for the cursor or brackets round the selection."""
    text, (start, end) = player.top_screen.text_editor.text, player.top_screen.text_editor.state.selection
    return text[:start] + (f"[{text[start:end]}]" if start < end else "|") + text[end:]


@pytest.mark.parametrize(
    ("strokes", "result"),
    [
        ([(K_LEFT, 0), (K_BACKSPACE, 0)], "one two thr|e"),
        ([(K_HOME, 0), (K_LEFT, 0), (K_BACKSPACE, 0), (K_DELETE, 0)], "|ne two three"),
        ([(K_LEFT, CTRL), (K_LEFT, ALT | SHIFT)], "one [two ]three"),
        ([(K_LEFT, CMD), (K_RIGHT, CTRL), (K_END, SHIFT)], "one[ two three]"),
        ([(K_LEFT, SHIFT), (K_LEFT, SHIFT), (K_LEFT, 0)], "one two thr|ee"),
        ([(K_BACKSPACE, CTRL)], "one two |"),
        ([(pygame.K_a, CMD), (K_DELETE, 0)], "|"),
        ([(pygame.K_a, CTRL | pygame.KMOD_RALT)], "one two three|"),
    ],
)
def test_keys_move_select_and_erase(strokes, result):
    player = field("one two three")
    for key, mod in strokes:
        hit(player, key, mod=mod)
    assert shown(player) == result


def test_a_held_key_goes_on_selecting():
    player = field("abcd")
    player.send(Event(pygame.KEYDOWN, key=K_LEFT, mod=SHIFT))
    player.send(seconds=1)
    assert shown(player) == "ab[cd]"


def test_a_letter_and_its_marks_are_one_step():
    player = field("aq\u0301")
    hit(player, K_LEFT)
    assert shown(player) == "a|q\u0301"


def test_text_is_cut_copied_and_pasted():
    player = field("one two")
    hit(player, K_LEFT, mod=CTRL | SHIFT)
    hit(player, pygame.K_x, K_HOME, pygame.K_v, pygame.K_v, mod=CTRL)
    assert shown(player) == "twotwo|one "
    hit(player, pygame.K_a, pygame.K_c, mod=CMD)
    assert pygame.scrap.get_text() == "twotwoone "


def test_a_paste_is_cleaned_and_cut_to_the_limit_without_losing_what_follows():
    player = field("end", max_length=9)
    pygame.scrap.put_text("a\r\nb\tc" + "d" * 100_000)
    hit(player, K_HOME, pygame.K_v, mod=CTRL)
    assert shown(player) == "a b cd|end"


def test_the_mouse_places_the_cursor_and_selects():
    player = field("one two")
    player.click((17, 20))
    assert shown(player) == "|one two"
    player.send(Event(pygame.MOUSEMOTION, pos=(900, 20), rel=(0, 0), buttons=(1, 0, 0)))
    assert shown(player) == "[one two]"
    player.send(*[Event(pygame.MOUSEBUTTONDOWN, pos=(75, 20), button=1)] * 2)
    player.type("2")
    assert shown(player) == "one 2|"


def test_a_long_line_scrolls_to_keep_the_cursor_in_view():
    player = field("W" * 60)
    assert 215 < player.layer.caret().right <= 224
    assert_tidy(player)
    hit(player, K_HOME)
    assert player.layer.caret().x == 16


def test_a_line_from_right_to_left_ends_at_the_left():
    assert field(HEBREW).layer.caret().x == 16


def test_several_lines_wrap_and_scroll():
    player = field("The quick brown fox jumps over", multiline=True)
    hit(player, K_RETURN)
    player.type("W" * 12)
    assert player.reads().replace(" | ", "") == "W" * 12
    hit(player, K_UP, K_UP, K_UP, K_HOME, K_DOWN)
    assert shown(player).startswith("The quick brown fox |jumps over\nW")
    hit(player, K_UP)
    assert player.reads() == "The quick brown fox  | jumps over"
    player.point((50, 30))
    player.send(Event(pygame.MOUSEWHEEL, x=0, y=-9))
    assert player.reads().startswith("W")


def test_an_input_method_composes_at_the_cursor_and_is_told_where_that_is(monkeypatch):
    rects = []
    monkeypatch.setattr(pygame.key, "set_text_input_rect", rects.append)
    player = field("ab")
    hit(player, K_LEFT)
    player.send(Event(pygame.TEXTEDITING, text="yama", start=4, length=0))
    hit(player, K_BACKSPACE)
    assert (player.reads(), shown(player)) == ("ayamab", "a|b")
    assert rects[1].x < rects[0].x < rects[2].x
    player.type("山")
    assert shown(player) == "a山|b"


def test_a_pad_steps_over_the_prompts_keys_and_leaves_the_cursor_alone():
    player = Pad()
    player.window.show(TextPrompt(player.window, "Name", "Zo", print))
    player.send()
    player.hit("Left")
    for id in ("key:E", "accent"):
        player.hit(*player.routes()[id], "A")
    assert shown(player) == "Zoé|"


def test_in_the_rules_left_and_right_move_the_cursor_once_there_is_a_search():
    player = Player()
    player.window.show(ReferencePopup(player.window, open_book()))
    player.type("covr")
    hit(player, K_LEFT)
    player.type("e")
    assert shown(player) == "cove|r"
    assert "Partial cover" in player.reads()


def test_a_tap_on_the_search_brings_up_the_keyboard():
    player = Finger()
    player.window.show(ReferencePopup(player.window, open_book()))
    player.send()
    for id in ("search", "key:A", "key:P", "done"):
        player.press(id)
    assert shown(player) == "Ap|"
