"""A popup crops one of the player's pictures, to be a unit's portrait or its token."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pygame
from msgspec.structs import replace
from PIL import Image
from pygame import FRect, Vector2

from game.files import pictures
from game.render.own_pictures import as_surface, round_token
from game.render.theme import ALLY, HIGHLIGHT, INK
from game.ui.shared.file_browser import FileBrowser
from game.ui.toolkit.buttons import Button
from game.ui.toolkit.canvas import CENTRE, Canvas, DragArea, Point, ScrollArea
from game.ui.toolkit.choices_and_sliders import Slider
from game.ui.toolkit.dialogs import BACK, Dialog, DialogButton, DialogPopup
from game.ui.toolkit.layout import Column, Row, Spacer, Widget
from game.ui.toolkit.panels import PopupPanel
from game.ui.toolkit.pictures import Drawing, Picture
from game.ui.toolkit.style import HUGE, LABEL, LARGE, MUTED
from game.ui.toolkit.text import Paragraph, Text
from game.ui.toolkit.window import Popup, Window
from rules.looks import Looks

LONGEST_SIDE = 1400
VIEW, PREVIEW, WIDTH = 600, 170, 1080
LEAST_PERCENT, PERCENT_STEP = 10, 5
DIMMED = (110, 110, 120)
NOTE = "Choose a PNG, JPEG or WebP picture, or drop one here. You can crop it next."


def choose_picture(window: Window, looks: Looks, on_done: Callable[[Looks], None]) -> None:
    """Ask for a picture and its crop, or offer to remove the pictures that some looks have."""

    def crop(path: Path) -> None:
        window.open(PictureCropper(window, pictures.read_picture(path, LONGEST_SIDE), looks, on_done))

    def browse() -> None:
        window.open(FileBrowser(window, "Choose a picture", NOTE, pictures.SUFFIXES, crop))

    if not (looks.portrait or looks.token):
        browse()
        return
    another = DialogButton("another", "Choose another", pygame.K_RETURN, browse)
    remove = DialogButton(
        "remove", "Remove", on_press=partial(on_done, replace(looks, portrait="", token=""))
    )
    dialog = Dialog(
        "Own picture", "Without one, the drawn face and miniature are shown.", (another, remove, BACK)
    )
    window.open(DialogPopup(window, dialog))


class _Crop(NamedTuple):
    middle: Point
    percent: int
    """The square's side is this much of the picture's shorter side."""


class PictureCropper(Popup):
    def __init__(
        self, window: Window, image: Image.Image, looks: Looks, on_done: Callable[[Looks], None]
    ) -> None:
        super().__init__(window)
        self._image, self._looks, self._on_done = image, looks, on_done
        self._surface = as_surface(image)
        self._crop = _Crop((image.width / 2, 0), 100)

    def _square(self, crop: _Crop) -> FRect:
        side = max(1, min(self._image.size) * crop.percent / 100)
        return FRect(crop.middle, (0, 0)).inflate(side, side).clamp(FRect((0, 0), self._image.size))

    def _cropped(self, crop: _Crop) -> str:
        square, (width, height) = self._square(crop), self._image.size
        box = max(0, square.left), max(0, square.top), min(width, square.right), min(height, square.bottom)
        return pictures.cropped_square(self._image, box)

    def _resize(self, percent: int) -> None:
        self._crop = _Crop(self._square(self._crop).center, min(100, max(LEAST_PERCENT, percent)))

    def _move(self, zoom: float, point: Point, starting: bool) -> None:
        self._crop = self._crop._replace(middle=(point[0] / zoom, point[1] / zoom))

    def _use(self, *keys: str) -> None:
        self.window.back()
        self._on_done(replace(self._looks, **dict.fromkeys(keys, self._cropped(self._crop))))

    def lay_out(self) -> None:
        self.place_panel(self._panel, self._crop)

    def _panel(self, crop: _Crop) -> Widget:
        cropped = self._cropped(crop)
        portrait = Picture(as_surface(pictures.own_picture(cropped)), width=PREVIEW, height=PREVIEW)
        token = Drawing(partial(_draw_token, cropped), width=PREVIEW, height=PREVIEW)
        previews = [
            Column([each, Text(name, LABEL, align=CENTRE)])
            for name, each in (("Portrait", portrait), ("Token", token))
        ]
        both = partial(self._use, "portrait", "token")
        side = [
            Row(previews, LARGE),
            Paragraph("Drag on the picture to move the square. The wheel changes its size.", MUTED),
            Slider(crop.percent, self._resize, low=LEAST_PERCENT, step=PERCENT_STEP, label="Size", id="size"),
            Spacer(),
            Button("Use for both", both, id="both", key=pygame.K_RETURN, primary=True),
            Button("Portrait only", partial(self._use, "portrait"), id="portrait"),
            Button("Token only", partial(self._use, "token"), id="token"),
        ]
        picture = Drawing(partial(self._draw_picture, crop), width=VIEW, height=VIEW)
        body = Row([picture, Column(side, grow=1)], HUGE)
        return PopupPanel("Crop the picture", body, self.window.back, "Cancel", width=WIDTH)

    def _draw_picture(self, crop: _Crop, canvas: Canvas, box: FRect) -> None:
        canvas.fill((box.x, box.y, box.width, box.height), INK)
        shown = FRect((0, 0), self._image.size).fit(box)
        zoom, square = shown.width / self._image.width, self._square(crop)
        clear = pygame.transform.smoothscale(self._surface, Vector2(shown.size) * canvas.scale)
        dimmed, kept = clear.copy(), FRect([each * zoom * canvas.scale for each in square])
        dimmed.fill(DIMMED, special_flags=pygame.BLEND_RGB_MULT)
        dimmed.blit(clear, kept, kept)
        canvas.picture(dimmed, shown.x, shown.y)
        x, y, width, height = (each * zoom for each in square)
        canvas.fill((shown.x + x, shown.y + y, width, height), HIGHLIGHT, outline=3)
        canvas.drag_areas.append(DragArea("crop", shown, partial(self._move, zoom)))
        canvas.scroll_areas.append(
            ScrollArea(
                box, lambda way: self._resize(crop.percent + (PERCENT_STEP if way > 0 else -PERCENT_STEP))
            )
        )


def _draw_token(picture: str, canvas: Canvas, box: FRect) -> None:
    if token := round_token(picture, ALLY, round(box.width * canvas.scale)):
        canvas.picture(token, box.x, box.y)
