"""This module paints the Ward: towers crowded behind a wall."""

import math
from random import Random

from pygame import Rect, Surface

from game.render.title_backdrop.framing import Framing

BOUNDS = Rect(560, 380, 660, 450)
MIDDLE = 890
WALL_TOP = 692
RANKS = (("#B0665A", 290, 26), ("#8F5458", 215, 26), ("#704352", 130, 24))
"""These are the colour, greatest height and number of the towers in each rank, from far to near."""


def paint(picture: Surface, framing: Framing) -> None:
    random = Random(9)
    towers = [
        _tower_svg(random, MIDDLE + (index / (count - 1) - 0.5) * 450, shade, tallest)
        for shade, tallest, count in RANKS
        for index in range(count)
    ]
    framing.draw(picture, "".join(towers) + _wall_svg(), BOUNDS)


def _tower_svg(random: Random, middle: float, shade: str, tallest: float) -> str:
    width = random.uniform(13, 27)
    height = 18 + tallest * random.uniform(0.45, 0.92) * math.exp(-(((middle - MIDDLE) / 150) ** 2))
    left, top = middle - width / 2, WALL_TOP - height
    setback = width * random.uniform(0.15, 0.35)
    outline = f"M{left},{WALL_TOP}V{top + 12}h{setback}V{top}h{width / 2}v7H{left + width}V{WALL_TOP}Z"
    mast = f"M{middle},{top}v{-random.uniform(0, 24)}h1.3V{top}Z"
    windows = "".join(
        f"M{left + 3 + 5 * random.randrange(int(width / 5) - 1)},{y}h3v1.6h-3Z"
        for y in range(round(top) + 16, WALL_TOP, 6)
        if random.random() < 0.3
    )
    return f'<path d="{outline}{mast}" fill="{shade}"/><path d="{windows}" fill="#FFDC9A" opacity="0.8"/>'


def _wall_svg() -> str:
    posts = range(MIDDLE - 245, MIDDLE + 246, 70)
    face = f"M{BOUNDS.left},{BOUNDS.bottom}L{posts[0]},{WALL_TOP}H{posts[-1]}L{BOUNDS.right},{BOUNDS.bottom}Z"
    buttresses = "".join(
        f"M{x - 19},{BOUNDS.bottom}L{x - 9},{WALL_TOP - 17}h18L{x + 19},{BOUNDS.bottom}Z" for x in posts
    )
    lamps = "".join(f"M{x - 4},{WALL_TOP - 10}h8v2h-8Z" for x in posts)
    return (
        f'<path d="{face}" fill="#573A4C"/>'
        f'<path d="M{posts[0]},{WALL_TOP + 11}H{posts[-1]}" stroke="#9FF0FF" opacity="0.45"/>'
        f'<path d="{buttresses}" fill="#463044"/><path d="{lamps}" fill="#9FF0FF"/>'
    )
