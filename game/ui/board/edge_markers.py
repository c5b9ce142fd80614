"""A marker at the edge of the board points to what is out of sight, and pressing it looks there."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from pygame import FRect, Rect, Vector2

from game.engine.view import View
from game.render.theme import INK
from game.ui.board.camera import Camera
from game.ui.board.out_of_sight import Concern, Interests, Unseen, out_of_sight
from game.ui.board.plates import Plate
from game.ui.board.unit_sprites import UnitSprite
from game.ui.toolkit.buttons import Pressable
from game.ui.toolkit.canvas import CENTRE, Canvas
from game.ui.toolkit.layer import PanelLayer
from game.ui.toolkit.layout import Row, Widget, render
from game.ui.toolkit.pictures import Drawing
from rules.caches import instance_cache

GROUP_DEGREES = (35, 70, 180)
"""Things of one kind share a marker with the nearest of them, if their directions are this close to its.

A wider angle is used while there would be too many markers.
"""
MOST_MARKERS, MOST_PAINTINGS = 7, 128
GROUP_TITLES = {
    Concern.FALLEN: "{} down",
    Concern.ENDANGERED: "{} in danger",
    Concern.ATTACKER: "{} attackers",
    Concern.ENEMY: "{} enemies",
    Concern.ARRIVAL: "{} new groups",
    Concern.TARGET: "{} targets",
    Concern.OBJECTIVE: "{} objectives",
    Concern.LAST_SEEN: "{} last seen",
    Concern.FALLEN_ENEMY: "{} enemies down",
}
ARROW_SIZE, ARROW_DEGREES = 26, 15
GAP, STEP, SIDESTEP = 6, 30, 58
SIDESTEPS = (0, 1, -1, 2, -2)
TURNS = (0, 5, -5, 10, -10, 16, -16, 24, -24)
"""A marker may stand this many degrees round the edge from its own direction."""
DISPENSABLE = (Concern.ARRIVAL, Concern.OBJECTIVE, Concern.LAST_SEEN)
"""With no room at the edge these go unmarked, where the rest would come in over the board."""


class Marker(NamedTuple):
    box: Rect
    members: list[Unseen]
    """The first is the nearest, and the one that is pointed to."""


class EdgeMarkers:
    def __init__(self, layer: PanelLayer, look_at: Callable[[Unseen], None]) -> None:
        self.shown: list[Marker] = []
        self._layer, self._look_at = layer, look_at
        self._painted = instance_cache(MOST_PAINTINGS)(self._paint)
        self._layout: object = None
        self._panels: set[tuple[int, ...]] = set()
        """Where panels have been this turn, so that no marker moves as a preview comes and goes."""

    def lay_out(
        self,
        view: View,
        sprites: Mapping[int, UnitSprite],
        camera: Camera,
        interests: Interests,
        figures: list[Rect],
    ) -> list[Rect]:
        """Add markers to the layer, clear of its panels and the figures. Return what labels must keep off."""
        screen, panels, banners = Rect((0, 0), camera.viewport), self._layer.solids(), self._layer.banners()
        unseen = out_of_sight(
            view,
            sprites,
            camera,
            interests,
            lambda box: not screen.contains(box) or box.collidelist(panels) >= 0,
        )
        self._place(unseen, camera, [*figures, *banners], view.turn)
        return [*banners, *(marker.box for marker in self.shown)]

    def _place(self, unseen: Iterable[Unseen], camera: Camera, figures: list[Rect], turn: object) -> None:
        layer, scale = self._layer, self._layer.scale
        if self._layout != (layout := (turn, camera.viewport, scale)):
            self._layout, self._panels = layout, set()
        self._panels.update(map(tuple, _panel_bounds(layer)))
        panels, screen = [*map(Rect, self._panels)], Rect((0, 0), camera.viewport)
        taken, self.shown = [*panels, *figures], []
        for members in _groups(unseen, Vector2(camera.x, camera.y)):
            plate, toward = _plate(members), Vector2(camera.to_screen(*members[0].at))
            roomy = Rect((0, 0), plate.size(scale)).inflate((ARROW_SIZE + 2 * GAP) * scale, 2 * GAP * scale)
            places = _along_edge(roomy, toward, screen, scale, panels)
            if members[0].concern not in DISPENSABLE:
                places = chain(places, _inward(roomy, toward, screen, scale, SIDESTEPS))
            if place := next((each for each in places if each.collidelist(taken) < 0), None):
                taken.append(self._add(members, plate, place.center, toward))

    def _add(self, members: list[Unseen], plate: Plate, middle: tuple[int, int], toward: Vector2) -> Rect:
        layer, scale, index = self._layer, self._layer.scale, len(self.shown)
        degrees = ARROW_DEGREES * round((toward - middle).as_polar()[1] / ARROW_DEGREES)
        canvas = self._painted(plate, degrees, scale, index)
        box = canvas.surface.get_rect(center=middle)
        self.shown.append(Marker(box, members))
        # Underneath the panels, it is the last that the focus would start on.
        layer.placed.insert(0, (canvas, (box.x / scale, box.y / scale)))
        return box

    def _paint(self, plate: Plate, degrees: int, scale: float, index: int) -> Canvas:
        return render(scale, _marker(plate, degrees, scale, f"marker:{index}", partial(self._look, index)))

    def _look(self, index: int) -> None:
        self._layer.focus = None
        if index < len(self.shown):
            self._look_at(self.shown[index].members[0])


def _panel_bounds(layer: PanelLayer) -> Iterator[Rect]:
    """Yield the pixels round each panel, so that a gap between its buttons is not taken for free room."""
    for canvas, at in layer.placed:
        if canvas.solid:
            box = canvas.solid[0].unionall(canvas.solid).move(at)
            yield Rect([side * layer.scale for side in box])


def _groups(unseen: Iterable[Unseen], middle: Vector2) -> list[list[Unseen]]:
    ordered = sorted(unseen, key=lambda each: (each.concern.value, middle.distance_to(each.at)))
    for degrees in GROUP_DEGREES:
        if len(groups := _grouped_within(degrees, ordered, middle)) <= MOST_MARKERS:
            break
    return groups


def _grouped_within(degrees: float, unseen: list[Unseen], middle: Vector2) -> list[list[Unseen]]:
    groups: list[list[Unseen]] = []
    for each in unseen:
        for group in groups:
            first = group[0]
            if first.concern is not each.concern or first.plate.colour != each.plate.colour:
                continue
            turn = (first.at - middle).angle_to(each.at - middle) % 360
            if min(turn, 360 - turn) <= degrees:
                group.append(each)
                break
        else:
            groups.append([each])
    return groups


def _plate(members: list[Unseen]) -> Plate:
    (concern, plate, _, _, metres), count = members[0], len(members)
    if count > 1:
        details = {each.plate.detail for each in members}
        alike = len(details) == 1 and concern is Concern.ATTACKER
        plate = plate._replace(
            title=GROUP_TITLES[concern].format(count), detail=plate.detail if alike else ""
        )
    return plate._replace(title=f"{plate.title} · {metres:.0f} m") if metres and not plate.detail else plate


def _along_edge(box: Rect, toward: Vector2, screen: Rect, scale: float, panels: list[Rect]) -> Iterator[Rect]:
    """Yield places for a box against the edge of the screen or of a panel, the truest in direction first."""
    for turn in TURNS:
        aside = (toward - screen.center).rotate(turn) + screen.center
        free = (each for each in _inward(box, aside, screen, scale, (0,)) if each.collidelist(panels) < 0)
        yield from islice(free, 1)


def _inward(
    box: Rect, toward: Vector2, screen: Rect, scale: float, sidesteps: Iterable[int]
) -> Iterator[Rect]:
    """Yield places for a box on the way from the middle of the screen to a pixel, the farthest out first."""
    middle = Vector2(screen.center)
    ends = screen.clipline(middle, toward)
    way = middle - (ends[1] if ends else toward)
    inward = way.normalize() if way else Vector2(0, 1)
    aside = inward.rotate(90) * SIDESTEP * scale
    for step in range(int(way.length() / (STEP * scale)) + 1):
        point = middle - way + inward * step * STEP * scale
        for sidestep in sidesteps:
            yield box.move_to(center=point + aside * sidestep).clamp(screen)


def _marker(plate: Plate, degrees: int, scale: float, id: str, on_press: Callable[[], None]) -> Widget:
    arrow = Drawing(partial(_draw_arrow, plate.colour, degrees), width=ARROW_SIZE, height=ARROW_SIZE)
    parts = [Pressable(plate.widget(scale), on_press, id=id), arrow]
    return Row(parts if abs(degrees) <= 90 else parts[::-1], gap=0, align=CENTRE)


def _draw_arrow(colour: str, degrees: int, canvas: Canvas, box: FRect) -> None:
    corners = (Vector2(each).rotate(degrees) + box.center for each in ((12, 0), (-7, 9), (-3, 0), (-7, -9)))
    canvas.polygon([(each.x, each.y) for each in corners], colour, INK, 1.5)
