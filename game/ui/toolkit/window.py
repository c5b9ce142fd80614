"""The window runs the loop, and passes events and frames to a screen and the popups over it."""

import gc
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, ParamSpec

import pygame
from msgspec.structs import replace
from pygame import Event, Rect, Surface

from game.content.settings import Settings, read_settings, settings_path
from game.engine.garbage_collection import collecting_rarely
from game.files.reading import BadInput, as_bad_input
from game.files.writing import remove_leftovers
from game.match.autosave_file import Autosave
from game.match.tip_memory import TipMemory
from game.render.theme import MARGIN, printable
from game.ui.sound import Cue, Mood, Speaker
from game.ui.toolkit.canvas import Point
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.devices import NAVIGATION_KEYS, Devices
from game.ui.toolkit.input.key_bindings import ARROWS
from game.ui.toolkit.input.key_labels import InputDevice
from game.ui.toolkit.layer import BOTTOM, DESIGN_SIZE, MIDDLE, TOP, PanelLayer
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.notices import Notice, alarm_strip, confirmation_panel, notice_panel
from game.ui.toolkit.settings_writer import SettingsWriter
from game.ui.toolkit.text_editor import TextEditor
from rules.house_rules import HouseRules

P = ParamSpec("P")

FRAME_RATE = 60
LONGEST_FRAME = 0.1
"""This is in seconds. After a stall the animations carry on from where they were, rather than jump."""
DIMMED = (90, 90, 105)
SMALLEST_LAYOUT = (1600, 900)
"""What the largest UI scale leaves of the design's size."""
NOTICE_SECONDS, CONFIRMATION_SECONDS = 8.0, 4.0
RETRY_AFTER = 5.0


class Screen:
    needs = DESIGN_SIZE
    """The room that its panels take, which limits the UI scale."""
    paintings_kept = 1
    """How many recent paintings of each panel are kept, for a player who goes back and forth."""
    text_editor: TextEditor | None = None
    """What is being typed into. Keys then reach the screen as themselves, whatever they are bound to."""
    capturing_key = False
    """Whether it is waiting to be told which key is pressed, whatever that is bound to."""
    takes_shortcuts = False
    """Whether it is sent the keys that are pressed with Ctrl or Cmd, as a text field is."""

    def __init__(self, window: "Window") -> None:
        self.window = window
        self.layer = PanelLayer(self.paintings_kept)

    @property
    def pointer(self) -> Point | None:
        return self.window.pointer if self.window.top_screen is self else None

    def handle(self, event: Event) -> None:
        if self.edit_text(event):
            return
        if event.type == pygame.KEYDOWN and event.key in ARROWS:
            self.layer.step(ARROWS[event.key])
        else:
            self.operate(self.layer, event)

    def edit_text(self, event: Event) -> bool:
        """Offer an event to the text editor, and return whether it was used."""
        if self.text_editor is None:
            return False
        navigating = self.layer.focus or self.window.devices.device is InputDevice.PAD
        if navigating and event.type == pygame.KEYDOWN and event.key in NAVIGATION_KEYS:
            return False
        if used := self.text_editor.handle(event):
            self.layer.focus = None
        return used

    def operate(self, layer: PanelLayer, event: Event) -> bool:
        """Let a layer's widgets answer a click, a key, a drag or the wheel. Return whether one did."""
        if layer.drag_or_scroll(event, self.pointer):
            return True
        if (spot := layer.pressed_hotspot(event)) is None:
            return False
        self.window.sound(Cue.PRESS)
        if spot.on_press:
            spot.on_press()
        return True

    def press(self, id: str) -> None:
        """Call the handler of the widget that has this id, if it is on screen."""
        handlers = (spot.on_press for spot, _ in self.layer.hotspots() if spot.id == id)
        if handler := next(handlers, None):
            handler()

    def take_file(self, path: Path) -> bool:
        """Use a file that was dropped on it, and return whether it did. Raise BadInput if it is unfit."""
        return False

    def update(self, seconds: float) -> None:
        """Move on by the time since the last frame."""

    def begin(self, screen: Surface) -> None:
        self.layer.begin(screen.size, self.window.settings.ui_scale / 100, self.needs)

    def draw(self, screen: Surface) -> None:
        raise NotImplementedError

    def save_progress(self) -> None:
        """Bring the window's autosave up to date, as the player may be about to leave."""

    def may_quit(self) -> bool:
        """Return whether the window may close. A screen with unsaved work asks, and closes it itself."""
        return True

    def close(self) -> None:
        """Stop anything that works in the background."""


class Popup(Screen):
    """A popup is one panel, drawn over whatever opened it."""

    needs = SMALLEST_LAYOUT

    def lay_out(self) -> None:
        raise NotImplementedError

    def place_panel(self, builder: Callable[P, Widget], *args: P.args, **kwargs: P.kwargs) -> None:
        """Build the panel as `PanelLayer.build` does, and place it in the middle of the screen."""
        self.layer.place(self.layer.build(builder, *args, **kwargs), MIDDLE)

    def draw(self, screen: Surface) -> None:
        screen.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        self.begin(screen)
        self.lay_out()
        self.layer.draw(screen, self.pointer)


class Window:
    locked = False
    """Whether players are kept from quitting, from the settings and from other people's files."""

    def __init__(self, screen: Surface, speaker: Speaker | None = None, rules: HouseRules = ()) -> None:
        self.surface = screen
        self.rules = rules
        """These apply to each battle that is begun here. A save or a replay has its own."""
        self.screens: list[Screen] = []
        """A screen, and the popups over it."""
        self.pointer: Point | None = None
        self.seconds = 0.0
        self.settings = Settings()
        self.tips = TipMemory(stored=not self.locked)
        self.devices = Devices()
        self.overlay = PanelLayer()
        self.autosave: Autosave[Any] | None = None
        """The file of the battle or the campaign that is being played."""
        self.way_back: Callable[[], object] | None = None
        """While a screen is waiting to be returned to, going home calls this instead."""
        self.mood: Mood | None = None
        """A screen sets this each time that it draws. In a frame in which none does, the score fades out."""
        self._reported_failure: BadInput | None = None
        self._next_retry = 0.0
        self._left_a_screen = False
        self._speaker = speaker
        self._windowed_size = screen.size
        self._notice = Notice()
        self._settings_writer = SettingsWriter(self.notify)
        self._taking_text: bool | None = None
        self._caret: Rect | None = None

    @property
    def top_screen(self) -> Screen | None:
        return self.screens[-1] if self.screens else None

    @property
    def ambient_seconds(self) -> float:
        """Return the clock by which fires flicker and embers drift."""
        return 0 if self.settings.reduced_motion else self.seconds

    def show(self, screen: Screen | None) -> None:
        """Replace the screen and its popups. With None, close the window."""
        leaving, self.screens = self.screens, [screen] if screen else []
        self._left_a_screen = bool(leaving)
        self.devices.stop_repeats()
        for each in reversed(leaving):
            each.close()

    def open(self, popup: Popup) -> None:
        self.devices.stop_repeats()
        self.screens.append(popup)

    def back(self) -> None:
        self.screens.pop().close()

    def go_home(self) -> None:
        def go() -> None:
            self.show(None)
            way_back, self.way_back = self.way_back, None
            (way_back or self.show_home)()

        self.leave(go)

    def show_home(self) -> None:
        """Show the screen that every other leads back to."""
        raise NotImplementedError

    def import_file(self, path: Path) -> None:
        """Open a file that was dropped on the window. Raise BadInput if it can't be."""
        raise NotImplementedError

    def ask_about_conflict(self, autosave: Autosave[Any]) -> None:
        """Ask what to do about a save that another program has changed."""
        raise NotImplementedError

    def ask_before_leaving(self, autosave: Autosave[Any], leave: Callable[[], None]) -> None:
        """Ask whether to leave a game that can't be saved."""
        raise NotImplementedError

    def leave(self, go: Callable[[], None]) -> None:
        """Save what is being played and call `go`. If it can't be saved, ask first."""
        for screen in self.screens:
            screen.save_progress()
        if autosave := self.autosave:
            autosave.flush()
            if autosave.unsaved:
                self._reported_failure = autosave.failure
                self.ask_before_leaving(autosave, go)
                return
        self.autosave = None
        go()

    def close(self) -> None:
        self.show(None)
        if self.autosave and self.autosave.conflict and self.autosave.unsaved:
            self.autosave.move_to_new_file()
        if self._speaker:
            self._speaker.close()

    def sound(self, cue: Cue, pan: float = 0) -> None:
        if self._speaker:
            self._speaker.play(cue, pan)

    def notify(self, text: str) -> None:
        """Show a notice over every screen for a few seconds."""
        self._notice = Notice(text, self.seconds + NOTICE_SECONDS)

    def confirm(self, text: str) -> None:
        """Say briefly that something has been done."""
        self._notice = Notice(text, self.seconds + CONFIRMATION_SECONDS, is_confirmation=True)

    def show_error(self, error: Exception) -> None:
        self.notify(str(error))
        print(f"ashaegis: {printable(str(error))}", file=sys.stderr)

    def apply_settings(self, settings: Settings) -> None:
        """Put settings into effect. Raise BadInput, and change nothing, if their keys are wrong."""
        with as_bad_input(settings_path(), "keys"):
            self.devices.bind(settings.keys)
        if settings.full_screen != self.settings.full_screen and not self.locked:
            self._windowed_size = self.surface.size if settings.full_screen else self._windowed_size
            mode = (
                ((0, 0), pygame.FULLSCREEN)
                if settings.full_screen
                else (self._windowed_size, pygame.RESIZABLE)
            )
            self.surface = pygame.display.set_mode(*mode)
        self.settings = settings
        if self._speaker:
            volumes = settings.volume, settings.effects, settings.ambience, settings.music
            self._speaker.set_volumes(*(percent / 100 for percent in volumes))

    def load_settings(self) -> None:
        remove_leftovers()
        try:
            self.apply_settings(read_settings())
        except BadInput as error:
            self._settings_writer.file_unreadable = True
            self.apply_settings(Settings())
            self.show_error(error)

    def change_settings(self, **changes: object) -> None:
        """Change settings, and store them."""
        old = self.settings
        self.apply_settings(replace(old, **changes))
        try:
            self._settings_writer.write(old, self.settings, changes)
        except BadInput as error:
            self.show_error(error)

    def frame(self, events: list[Event], seconds: float) -> None:
        self.seconds += seconds
        self.devices.passes_shortcuts = bool(self.top_screen and self.top_screen.takes_shortcuts)
        for event in self.devices.translate(events, self.surface.size, self.seconds, self._wants_raw_keys):
            self.handle(event)
        for notice in self.devices.take_notices():
            self.notify(notice)
        if self.top_screen:
            self.top_screen.update(seconds)
        self._watch_autosave()
        self._set_text_input()
        # The system doesn't count a pad's buttons as activity.
        pygame.display.set_allow_screensaver(not (self.locked or self.devices.pad_in_use(self.seconds)))
        key_labels.current = self.devices.key_labels
        self.mood = None
        for screen in self.screens:
            screen.draw(self.surface)
        if self._speaker:
            self._speaker.update_score(self.mood, seconds)
        self._place_input_method()
        self.overlay.begin(self.surface.size)
        self.lay_out()
        self.overlay.draw(self.surface, None)

    def _watch_autosave(self) -> None:
        """Try a failed save again from time to time, and ask at once about one that has changed on disk."""
        if not (autosave := self.autosave):
            return
        autosave.look_for_changes()
        if autosave.conflict and autosave.failure is not self._reported_failure and self.screens:
            self._reported_failure = autosave.failure
            self.ask_about_conflict(autosave)
        elif autosave.failure and not autosave.conflict and self.seconds >= self._next_retry:
            self._next_retry = self.seconds + RETRY_AFTER
            autosave.flush_soon()

    def _import_dropped_file(self, path: Path) -> None:
        try:
            if self.screens and not self.locked and not self.screens[-1].take_file(path):
                self.import_file(path)
        except BadInput as error:
            self.show_error(error)

    def _wants_raw_keys(self) -> bool:
        return self.top_screen is not None and (
            self.top_screen.text_editor is not None or self.top_screen.capturing_key
        )

    def _set_text_input(self) -> None:
        """Take text only in a text field, as an input method swallows the letter keys while it is on."""
        wanted = self.top_screen is not None and self.top_screen.text_editor is not None
        if wanted != self._taking_text:
            self._taking_text = wanted
            if wanted:
                pygame.key.start_text_input()
            else:
                pygame.key.stop_text_input()

    def _place_input_method(self) -> None:
        """Tell the system where the cursor is, so that an input method lists its candidates beside it."""
        caret = self.top_screen.layer.caret() if self.top_screen and self.top_screen.text_editor else None
        if caret and caret != self._caret:
            pygame.key.set_text_input_rect(caret)
        self._caret = caret

    def handle(self, event: Event) -> None:
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self.pointer = event.pos
        elif event.type == pygame.WINDOWLEAVE or (event.type == pygame.KEYDOWN and event.key in ARROWS):
            self.pointer = None
        if event.type == pygame.DROPFILE:
            self._import_dropped_file(Path(event.file))
        elif event.type == pygame.QUIT:
            if not self.locked and all(screen.may_quit() for screen in self.screens[:1]):
                self.leave(lambda: self.show(None))
        elif event.type == pygame.KEYDOWN and event.key == pygame.K_F11 and not self._wants_raw_keys():
            if not self.locked:
                self.change_settings(full_screen=not self.settings.full_screen)
        elif self.top_screen:
            self.top_screen.handle(event)

    def lay_out(self) -> None:
        """Place the notices that go over every screen."""
        text, until, is_confirmation = self._notice
        if self.seconds < until and is_confirmation:
            self.overlay.place(self.overlay.build(confirmation_panel, text), BOTTOM)
        if self.seconds < until and not is_confirmation:
            self.overlay.place(self.overlay.build(notice_panel, text), TOP)
        elif self.autosave and (reason := self.autosave.reason):
            warning = self.overlay.build(alarm_strip, f"This game is not being saved. {reason}")
            self.overlay.place(warning, TOP, dy=-MARGIN)

    @collecting_rarely()
    def run(self) -> None:
        clock = pygame.Clock()
        while self.top_screen:
            events = pygame.event.get()
            self.surface = pygame.display.get_surface() or self.surface
            self.frame(events, min(clock.get_time() / 1000, LONGEST_FRAME))
            pygame.display.flip()
            if self._left_a_screen:
                # A screen is full of cycles, and may hold a map's pictures.
                self._left_a_screen = False
                gc.collect()
            clock.tick(FRAME_RATE)
