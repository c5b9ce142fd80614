"""What the window asks of a ruleset. Each function takes that ruleset's own view, plan or book."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from pygame import Surface

from game.text.log import Caption
from game.text.reference.article import Article
from game.ui.board.camera import Camera
from game.ui.board.event_animator import EventAnimator
from game.ui.board.label_placement import Labels
from game.ui.board.unit_sprites import UnitSprite
from game.ui.hud.hud import Hud


class PlanOverlayPainter(Protocol):
    """The ground that a plan would touch, drawn out for one zoom."""

    def settle(self) -> None: ...
    def draw_ground(self, screen: Surface, camera: Camera) -> None: ...
    def draw_labels(self, labels: Labels, camera: Camera) -> None: ...


@dataclass(frozen=True)
class Presentation:
    hud: type[Hud[Any]]
    stage: type[EventAnimator[Any]]
    claims: Callable[[Surface, Camera, float, Any, Mapping[str, str]], None]
    """Draws what lasts on the ground."""
    annotate: Callable[[Labels, Camera, float, Any, EventAnimator[Any], bool], None]
    """Draws its labels under the figures. It is told whether something is being aimed at the ground."""
    overlay: Callable[[Any, Any, dict[int, UnitSprite], int, float], PlanOverlayPainter | None]
    """Of a Forecast, with its view."""
    opening: Caption
    caption: Callable[[Any, Callable[[int], str]], Caption]
    articles: Callable[[Any], tuple[Article, ...]]
    lamp: str
    """The drawing of one, in assets/things."""
