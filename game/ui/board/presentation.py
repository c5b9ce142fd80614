"""The board knows neither game, and asks each for what it draws in its own way."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pygame import Surface

from game.ui.board.camera import Camera
from game.ui.board.event_animator import EventAnimator
from game.ui.board.label_placement import Labels
from game.ui.board.plan_overlay import AimOverlay
from game.ui.board.plates import Plate
from game.ui.board.unit_sprites import UnitSprite


@dataclass(frozen=True, kw_only=True)
class BoardPresentation:
    """Each function takes the game's own view, and a float is the UI scale."""

    animator: type[EventAnimator[Any]]
    draw_ground_marks: Callable[[Labels, Camera, float, Any, Mapping[str, str]], None]
    """It draws what lasts on the ground, and is given the sides' colours."""
    draw_labels: Callable[[Labels, Camera, float, Any, EventAnimator[Any], bool], None]
    """It labels the board, and is told whether something is being aimed at the ground."""
    aim_overlay: Callable[[Any, Any, dict[int, UnitSprite], int, float], AimOverlay | None]
    """It takes a ClickPreview, its view, the sprites and the zoom."""
    condition_icons: Mapping[str, str]
    """The icon of each condition that is shown on the board as well as on the card, by its term."""
    lamp: str
    """The name of a lamp's drawing in assets/things."""
    gear_drawings: Mapping[str, str] = field(default_factory=dict)
    """The drawing of each item that doesn't look like ordinary gear when it lies on the ground."""
    fallen_plate: Callable[[Any, Any], Plate | None] = lambda view, unit: None
    """It gives the plate of a unit that is down, if that needs more than its name."""
    draw_own_things: Callable[[Surface, Camera, float, Any], None] | None = None
    """It draws what lies on the ground in this game alone."""
