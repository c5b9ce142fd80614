"""Keys on any layout, the system's shortcuts, and text input."""

import json
import os
import shutil
import subprocess
import sys

import pygame
import pytest
from pygame import Event

from game.content.settings import read_settings, settings_path
from game.ui.screens.kiosk.organiser_keys import Chord
from game.ui.screens.settings.controls_popup import ControlsPopup
from game.ui.toolkit.input.key_bindings import CONTROLS
from game.ui.toolkit.text_prompt import TextPrompt
from tests.support.player import Player
from tests.support.sdl import SDL
from tests.support.units import sheet

pytestmark = pytest.mark.usefixtures("unpainted")

SMALL = (640, 360)
QUICK = sheet("Pistol", AGI=7, AWR=14)
NO_CHARACTER = 1 << 30
SCANCODES = [*range(4, 40), *range(45, 49)]
US = "abcdefghijklmnopqrstuvwxyz1234567890-=[]"
RUSSIAN = "фисвуапршолдьтщзйкыегмцчня1234567890-=хъ"  # noqa: RUF001
FRENCH = "qbcdefghijkl,noparstuvzxyw1234567890)=^$"
GERMAN = "abcdefghijklmnopqrstuvwxzy1234567890ß\N{ACUTE ACCENT}ü+"


@pytest.fixture
def switch(monkeypatch):
    """Changes the layout that SDL reports, as the dummy driver has only one."""

    def to(player, layout):
        class Scancodes(tuple):
            def __getitem__(self, code):
                return SCANCODES[layout.index(chr(code))] if chr(code) in layout else 0

        monkeypatch.setattr(pygame.key, "ScancodeWrapper", Scancodes)
        player.send(Event(pygame.KEYMAPCHANGED))

    return to


def stroke(place, layout=US, mod=0):
    """The events of the key that is where a US keyboard has `place`."""
    index = US.index(place)
    details = {"key": ord(layout[index]), "scancode": SCANCODES[index], "mod": mod}
    return Event(pygame.KEYDOWN, details), Event(pygame.KEYUP, details)


def at_the_controls():
    player = Player(SMALL)
    player.window.load_settings()
    player.window.show(ControlsPopup(player.window, rebinding=True))
    player.send()
    return player


def rebind(player, id, *events):
    player.press(f"bind:{[control.id for control in CONTROLS].index(id)}")
    player.send(*events)


def meanings(player, *events):
    translated = player.window.devices.translate(events, SMALL, 0, lambda: False)
    return [event.key for event in translated if event.type == pygame.KEYDOWN]


@pytest.mark.parametrize(
    ("scancode", "label"),
    [(127, "Mute"), (128, "Volume Up"), (101, "Application"), (107, "F16"), (135, "Key 135")],
)
def test_a_key_that_types_nothing_is_bound_shown_and_kept(scancode, label):
    press = Event(pygame.KEYDOWN, key=NO_CHARACTER + scancode, scancode=scancode, mod=0)
    rebind(at_the_controls(), "undo", press)
    later = at_the_controls()
    assert f"{label} | Undo" in later.reads()
    assert meanings(later, press) == [pygame.K_z]


def test_every_key_but_escape_can_be_bound():
    player = at_the_controls()
    window, undo = player.window, next(each for each in CONTROLS if each.id == "undo")
    for scancode in set(range(4, 300)) - {pygame.KSCAN_ESCAPE}:
        press = Event(pygame.KEYDOWN, key=SDL.SDL_GetKeyFromScancode(scancode), scancode=scancode)
        [captured] = window.devices.translate([press], SMALL, 0, lambda: True)
        window.apply_settings(type(window.settings)(keys=window.devices.keymap.rebound(undo, captured.key)))
        assert window.devices.keymap.name(undo).strip()
        assert meanings(player, press) == [pygame.K_z], scancode


@pytest.mark.parametrize(
    ("name", "label"),
    [("Mute", "Mute"), ("VolumeUp", "Volume Up"), ("volume up", "Volume Up"), ("backspace", "Backspace")],
)
def test_settings_that_name_a_key_open(name, label):
    settings_path().write_text(f'format = 1\nvolume = 30\n\n[keys]\nundo = "{name}"\n')
    player = at_the_controls()
    assert player.window.settings.volume == 30
    assert f"{label} | Undo" in player.reads()


@pytest.mark.parametrize("layout", [RUSSIAN, FRENCH, GERMAN], ids=["ru", "fr", "de"])
def test_controls_go_by_position(layout):
    player = Player(SMALL)
    events = [event for place in US for event in stroke(place, layout)]
    assert meanings(player, *events) == [ord(place) for place in US]


@pytest.mark.parametrize(
    ("layout", "labels"),
    [
        (RUSSIAN, ["Ц | Pan up", "Й | Search", "Ъ | Next action"]),
        (FRENCH, ["Z | Pan up", "A | Search", ", | More actions", "^ | Previous action"]),
        (GERMAN, ["Y | Undo", "ß | Zoom out", "Ü | Previous action", "+ | Next action"]),
    ],
    ids=["ru", "fr", "de"],
)
def test_controls_are_labelled_by_the_layout(switch, layout, labels):
    player = at_the_controls()
    switch(player, layout)
    assert [label for label in labels if label not in player.reads()] == []


def test_a_battle_is_played_on_a_russian_layout(seat, switch):
    player = seat("a.....m", a=QUICK, size=SMALL)
    switch(player, RUSSIAN)
    assert "Ь | More" in player.reads()  # noqa: RUF001
    player.send(*stroke("e", RUSSIAN))
    assert "END TURN?" in player.reads()


def test_a_binding_stays_in_its_place_when_the_layout_changes(switch):
    player = at_the_controls()
    switch(player, RUSSIAN)
    rebind(player, "undo", *stroke("q", RUSSIAN))
    assert read_settings().keys == {"undo": "Q", "search": "Z"}
    switch(player, FRENCH)
    assert "A | Undo" in player.reads()
    assert meanings(player, *stroke("q", FRENCH)) == [pygame.K_z]


def test_a_binding_named_by_another_alphabet_means_the_key_that_types_it(switch):
    settings_path().write_text('[keys]\nundo = "й"\nhide = "ф"\ntake = "A"\n', encoding="utf-8")
    player = at_the_controls()
    switch(player, RUSSIAN)
    assert meanings(player, *stroke("q", RUSSIAN), *stroke("a", RUSSIAN)) == [pygame.K_z, pygame.K_f]


@pytest.mark.parametrize("details", [{}, {"scancode": 0}, {"scancode": 0, "mod": 0}])
def test_a_key_with_no_scancode_works_the_control_that_it_labels(switch, details):
    player = Player(SMALL)
    assert meanings(player, Event(pygame.KEYDOWN, key=pygame.K_a, **details)) == [pygame.K_a]
    switch(player, FRENCH)
    assert meanings(player, Event(pygame.KEYDOWN, key=pygame.K_a, **details)) == [pygame.K_q]


def test_caps_lock_made_escape_goes_back():
    press = Event(pygame.KEYDOWN, key=pygame.K_ESCAPE, scancode=pygame.KSCAN_CAPSLOCK)
    assert meanings(Player(SMALL), press) == [pygame.K_ESCAPE]


READ_LAYOUTS = """
import json, subprocess, pygame
from game.ui.toolkit.input.devices import Devices
labels = {}
for layout in ("ru", "fr", "de"):
    subprocess.run(["setxkbmap", layout], check=True)
    pygame.display.init()
    labels[layout] = "".join(Devices().keymap.labels[ord(place)] for place in "qwz[]=")
    pygame.display.quit()
print(json.dumps(labels))
"""


@pytest.mark.skipif(not (shutil.which("Xvfb") and shutil.which("setxkbmap")), reason="there is no X server")
def test_the_layouts_of_a_real_x_server_are_read_with_their_dead_keys():
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "64x64x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            env = os.environ | {"DISPLAY": f":{server.stdout.readline().strip()}", "SDL_VIDEODRIVER": "x11"}
            output = subprocess.check_output([sys.executable, "-c", READ_LAYOUTS], env=env, timeout=60)
        finally:
            server.terminate()
    assert json.loads(output) == {"ru": "ЙЦЯХЪ+", "fr": "AZW^$+", "de": "QWYÜ+\N{ACUTE ACCENT}"}


def test_shortcuts_do_nothing_in_a_battle(seat):
    player = seat("a.....m", a=QUICK, size=SMALL)
    before = player.reads()
    for mod in (pygame.KMOD_LGUI, pygame.KMOD_RCTRL, pygame.KMOD_LALT, pygame.KMOD_RALT | pygame.KMOD_LSHIFT):
        player.send(*(event for place in "qhep" for event in stroke(place, mod=mod)))
        player.send(Event(pygame.KEYDOWN, key=pygame.K_F4, scancode=pygame.KSCAN_F4, mod=mod))
        assert player.reads() == before
    player.send(*stroke("e", mod=pygame.KMOD_CAPS | pygame.KMOD_NUM | pygame.KMOD_LSHIFT))
    assert "END TURN?" in player.reads()


def test_a_key_released_under_a_modifier_does_not_stick(seat):
    player = seat("a.....m", a=QUICK, size=SMALL)
    player.send(stroke("w")[0])
    assert player.top_screen.viewport.camera_controller.panning
    player.send(stroke("w", mod=pygame.KMOD_LALT)[1])
    assert not player.top_screen.viewport.camera_controller.panning


def test_a_modifier_alone_can_be_bound():
    player = at_the_controls()
    press = Event(pygame.KEYDOWN, key=pygame.K_RCTRL, scancode=pygame.KSCAN_RCTRL, mod=pygame.KMOD_RCTRL)
    rebind(player, "undo", press)
    assert meanings(player, press) == [pygame.K_z]


def test_altgr_and_option_type_but_a_shortcut_does_not():
    player, names = Player(SMALL), []
    player.window.show(TextPrompt(player.window, "Name", "", names.append))
    player.send()
    for place, mod, text in (
        ("q", pygame.KMOD_RALT, "@"),
        ("e", pygame.KMOD_LCTRL | pygame.KMOD_RALT, "ę"),
        ("a", pygame.KMOD_LALT, "å"),
        ("f", pygame.KMOD_LALT, "f"),
        ("g", 0, "g"),
    ):
        down, up = stroke(place, mod=mod)
        player.send(down, Event(pygame.TEXTINPUT, text=text), up)
    player.key(pygame.K_RETURN)
    assert names == ["@ęåg"]


def test_the_organisers_chord_works_on_a_russian_layout():
    chord, held = Chord.parse("ctrl+shift+k"), pygame.KMOD_LCTRL | pygame.KMOD_LSHIFT
    assert chord.matches(stroke("k", RUSSIAN, held)[0])
    assert not chord.matches(stroke("j", RUSSIAN, held)[0])


def test_text_input_is_on_only_in_a_text_field():
    player = at_the_controls()
    rebind(player, "undo")
    assert not SDL.SDL_IsTextInputActive()
    player.window.open(TextPrompt(player.window, "Name", "", print))
    player.send()
    assert SDL.SDL_IsTextInputActive()
    player.key(pygame.K_ESCAPE)
    assert not SDL.SDL_IsTextInputActive()


def test_what_an_input_method_is_composing_is_shown_until_it_is_chosen():
    player = Player(SMALL)
    player.window.show(TextPrompt(player.window, "Name", "A", print))
    player.send()
    player.send(Event(pygame.TEXTEDITING, text="yama", start=4, length=0))
    assert "| Ayama |" in player.reads()
    player.send(Event(pygame.TEXTINPUT, text="山"))
    assert "| A山 |" in player.reads()
