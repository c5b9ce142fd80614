"""Smooth lines are laid on the board as rows of round dabs, which cost little however far they reach."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, repeat
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Color, Rect, Surface

from game.render import svg_art
from game.render.theme import INK
from rules.caches import bounded_cache

Points = NDArray[np.float64]
Integers = NDArray[np.int64]
BAND = 64
"""A wash is trimmed in bands of this many rows of pixels."""
TILE = 256


class Pen(NamedTuple):
    colour: str
    width: float
    dash: float = 1
    gap: float = 0
    """The lengths are in pixels. A dash of 0 makes dots."""


@dataclass
class Stroke:
    """Pictures to lay on the map, each at so many pixels from the map's corner."""

    dabs: list[tuple[Surface, tuple[int, int]]]

    def draw(self, screen: Surface, origin: tuple[int, int]) -> None:
        left, top = origin
        screen.fblits([(dab, (x + left, y + top)) for dab, (x, y) in self.dabs])

    def boxes(self, origin: tuple[int, int]) -> list[Rect]:
        return [dab.get_rect(topleft=corner).move(origin) for dab, corner in self.dabs]

    def trimmed(self) -> "Stroke":
        """Return the same pictures without most of their clear pixels, for a wash that will stay."""
        pieces = []
        for picture, corner in self.dabs:
            for top in range(0, picture.height, BAND):
                band = picture.subsurface(Rect(0, top, picture.width, BAND).clip(picture.get_rect()))
                for box in _inked_runs(band):
                    pieces.append((band.subsurface(box), box.move(corner).move(0, top).topleft))
        return Stroke(pieces)

    def fused(self) -> "Stroke":
        """Return the same line in far fewer pieces, for one that will be drawn many times."""
        sprites = [dab for dab, _ in self.dabs]
        corners = _pairs(corner for _, corner in self.dabs)
        ends = corners + _pairs(map(Surface.get_size, sprites))
        pieces = []
        for tile, members in _by_tile(corners // TILE, (ends - 1) // TILE):
            left, top = np.maximum(corners[members].min(axis=0), tile * TILE).tolist()
            right, bottom = np.minimum(ends[members].max(axis=0), (tile + 1) * TILE).tolist()
            piece = Surface((right - left, bottom - top), pygame.SRCALPHA)
            places = zip(*(corners[members] - (left, top)).T.tolist(), strict=True)
            piece.fblits(zip(map(sprites.__getitem__, members.tolist()), places, strict=True))
            # Run-length encoding lets a blit skip the clear pixels, which are nearly all of them.
            piece.set_alpha(255, pygame.RLEACCEL)
            pieces.append((piece, (left, top)))
        return Stroke(pieces)


class Stamps(NamedTuple):
    """One picture is laid on the map many times, each with its corner so many pixels from the map's."""

    picture: Surface
    corners: Integers

    def draw(self, screen: Surface, origin: tuple[int, int]) -> None:
        corners = self.corners + origin
        shown = corners[((corners + self.picture.size > 0) & (corners < screen.size)).all(axis=1)]
        screen.fblits(zip(repeat(self.picture), zip(*shown.T.tolist(), strict=True)))


def dotted(lines: list[Points], colour: str, width: float, gap: float) -> Stamps:
    """Return some dotted lines, more cheaply than `stroke` would."""
    places = np.empty((0, 2))
    if lines:
        points, counts = np.concatenate(lines), np.array([len(line) for line in lines])
        lengths = np.concatenate([[0], np.hypot(*(points[1:] - points[:-1]).T).cumsum()])
        starts, ends = lengths[counts.cumsum() - counts], lengths[counts.cumsum() - 1]
        at = np.concatenate([np.arange(start, end, gap) for start, end in zip(starts, ends, strict=True)])
        places = np.array([np.interp(at, lengths, points[:, axis]) for axis in (0, 1)]).T
    dot = _outlined_dot(colour, width)
    return Stamps(dot, np.rint(places).astype(int) - dot.width // 2)


@bounded_cache(8)
def _outlined_dot(colour: str, width: float) -> Surface:
    dot, core = _dab(INK, width + 3, 0.6, 0, 0).copy(), _dab(colour, width, 1, 0, 0)
    dot.blit(core, core.get_rect(center=dot.get_rect().center))
    return dot


def _inked_runs(band: Surface) -> list[Rect]:
    """Return a box for each run of columns that are not wholly clear."""
    inked = np.pad(pygame.surfarray.pixels_alpha(band).any(axis=1), 1)
    edges = np.flatnonzero(np.diff(inked)).reshape(-1, 2).tolist()
    return [Rect(left, 0, right - left, band.height) for left, right in edges]


def _pairs(pairs: Iterable[tuple[int, int]]) -> Integers:
    return np.fromiter(chain.from_iterable(pairs), np.int64).reshape(-1, 2)


def _by_tile(first: Integers, last: Integers) -> Iterator[tuple[Integers, Integers]]:
    """Yield each touched tile and, in order, the dabs on it, given the first and last tile of each dab."""
    across, down = (last - first + 1).T
    counts = across * down
    members = np.repeat(np.arange(len(first)), counts)
    rows, columns = np.divmod(np.arange(len(members)) - (counts.cumsum() - counts)[members], across[members])
    tiles = first[members] + np.stack([columns, rows], axis=1)
    order = np.lexsort(tiles.T)
    for run in np.split(order, np.flatnonzero(np.diff(tiles[order], axis=0).any(axis=1)) + 1):
        if len(run):
            yield tiles[run[0]], members[run]


def stroke(lines: list[Points], pen: Pen) -> Stroke:
    spacing = max(1.0, pen.width / 2.2)
    places = [_along(line, pen, spacing) for line in lines if len(line) > 1]
    # Each dab is drawn for the nearest half pixel, which keeps a slanting line from looking stepped.
    halves = np.rint(np.concatenate([np.empty((0, 2)), *places]) * 2).astype(int)
    dabs: list[tuple[Surface, tuple[int, int]]] = []
    for colour, width, opacity, every in ((INK, pen.width + 3, 0.3, 2), (pen.colour, pen.width, 1, 1)):
        strength = opacity if pen.dash else min(1, 2 * opacity)
        sprites = [_dab(colour, width, strength, x, y) for x in (0, 1) for y in (0, 1)]
        spots = halves[:: every if pen.dash else 1]
        corners = zip(*(spots // 2 - sprites[0].width // 2).T.tolist(), strict=True)
        dabs += zip(map(sprites.__getitem__, (spots % 2 @ (2, 1)).tolist()), corners, strict=True)
    return Stroke(dabs)


def _along(line: Points, pen: Pen, spacing: float) -> Points:
    lengths = np.concatenate([[0], np.hypot(*(line[1:] - line[:-1]).T).cumsum()])
    at = np.arange(0, lengths[-1] + 0.01, spacing if pen.dash else pen.gap)
    if pen.dash and pen.gap:
        at = at[at % (pen.dash + pen.gap) < pen.dash]
    return np.array([np.interp(at, lengths, line[:, axis]) for axis in (0, 1)]).T


@bounded_cache(128)
def _dab(colour: str, width: float, opacity: float, half_x: int, half_y: int) -> Surface:
    side = 2 * int(width / 2 + 2)
    circle = f'<circle cx="{(side + half_x) / 2}" cy="{(side + half_y) / 2}" r="{width / 2}"'
    return svg_art.render_svg(
        f'<svg width="{side}" height="{side}">{circle} fill="{colour}" opacity="{opacity}"/></svg>',
        (side, side),
    )


def wash(loops: list[Points], colour: str, opacity: float) -> tuple[Surface, tuple[int, int]]:
    """Return the inside of some closed lines, tinted, and where its corner lies.

    A loop that runs the opposite way to the largest is a hole. The edge is not smoothed, as a line covers it.
    """
    points = np.concatenate(loops)
    corner = np.floor(points.min(axis=0))
    surface = Surface(np.ceil(points.max(axis=0) - corner).astype(int).tolist(), pygame.SRCALPHA)
    ink, clear = Color(colour), Color(colour)
    ink.a, clear.a = round(255 * opacity), 0
    shapes = sorted(((_signed_area(loop), loop) for loop in loops), key=lambda shape: -abs(shape[0]))
    for area, loop in shapes:
        pygame.draw.polygon(surface, ink if area * shapes[0][0] > 0 else clear, (loop - corner).tolist())
    return surface, (int(corner[0]), int(corner[1]))


def _signed_area(loop: Points) -> float:
    x, y = loop.T
    return float(x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2
