"""Wounds and scars are painted on a miniature where it was hit."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from game.render import svg_art
from game.render.theme import INK

PERSON_SPOTS = ((0, -0.82), (0.02, -0.46), (-0.04, -0.5), (-0.07, -0.61), (0.12, -0.24), (-0.12, -0.22))
"""These are measured from between the feet, in shares of the figure's height."""
PERSON_HEIGHT = 42


class Spot(IntEnum):
    """A drawing's `wounds` are listed in this order. A beast's arms are its forelimbs."""

    HEAD = 0
    BODY = 1
    RIGHT_ARM = 2
    LEFT_ARM = 3
    RIGHT_LEG = 4
    LEFT_LEG = 5


class WoundMark(NamedTuple):
    spot: Spot
    grave: bool
    colour: str


WoundMarks = tuple[WoundMark, ...]
BLOOD_STAIN, ICHOR_STAIN, SCORCH = "#E0202E", "#D4FF4A", "#FF9A2E"
SCAR = (
    '<g fill="none" stroke-linecap="round">'
    '<path d="M-2.2,1.6 2.2,-1.6" stroke="#8A4440" stroke-width="2"/>'
    '<path d="M-1.9,-0.3 -0.3,1.9M0.3,-1.9 1.9,0.3" stroke="#8A4440" stroke-width="0.9"/>'
    '<path d="M-2.2,1.6 2.2,-1.6" stroke="#FFDCD2" stroke-width="0.9"/></g>'
)


def with_mark(marks: WoundMarks, mark: WoundMark) -> WoundMarks:
    return tuple(sorted([mark, *(each for each in marks if each.spot is not mark.spot)]))


def marks_for_health(health: float, colour: str) -> WoundMarks:
    """Return marks for a unit that has no hit locations. There are more as its health falls."""
    order = (Spot.BODY, Spot.RIGHT_LEG, Spot.LEFT_ARM, Spot.HEAD)
    hurt = (1 - health) * len(order)
    marks = (WoundMark(spot, hurt > index + 2, colour) for index, spot in enumerate(order) if hurt > index)
    return tuple(sorted(marks))


def wounds_markup(name: str, marks: WoundMarks, scars: Iterable[Spot] = ()) -> str:
    """Return a drawing of some wounds and scars, to be laid over a miniature's own."""
    drawing = svg_art.miniature(name)
    (width, height), (foot_x, foot_y) = drawing.size, drawing.anchor
    spots = drawing.wounds or [(foot_x + x * foot_y, foot_y + y * foot_y) for x, y in PERSON_SPOTS]
    size = (max(width, height) / PERSON_HEIGHT) ** 0.7
    shapes = [*((spot, SCAR) for spot in scars), *((mark.spot, _gash(mark)) for mark in marks)]
    groups = (
        f'<g transform="translate({spots[spot][0]} {spots[spot][1]}) scale({size})">{shape}</g>'
        for spot, shape in shapes
    )
    return f'<svg width="{width}" height="{height}">{"".join(groups)}</svg>'


def _gash(mark: WoundMark) -> str:
    if mark.grave:
        stain = "M-5,4 -3.6,0 -4.4,-2 -1.6,-2 0,-4.2 1.6,-3.2 5,-4.4 3.6,-0.6 4.4,1.6 1.6,1.8 0.4,5.6 -1.2,3Z"
        return (
            f'<path d="{stain}" fill="{mark.colour}" stroke="{INK}" stroke-width=".7"/>'
            f'<path d="M-3,2.2 -0.8,-1 3,-2.6 0.8,0.6Z" fill="{INK}"/>'
        )
    cuts = "M-3,1.6 -1.2,-1.8 1.6,-3 0,0.2ZM-0.8,3.4 1,0.2 3.6,-1 2.2,2Z"
    return f'<path d="{cuts}" fill="{mark.colour}" stroke="{INK}" stroke-width=".4"/>'
