"""This module renders vehicles as sprites: solids built from stacked slices, turned, shaded and outlined.

A file in assets/vehicles is a `HullPlan`. It measures in metres from the middle of the footprint: x forward,
y to the right and z up. Where two parts run into each other, the later one is painted on top.
"""

import math
import random
from functools import cache
from importlib.resources import files
from itertools import combinations, pairwise
from typing import NamedTuple

import msgspec
import pygame
from pygame import Color, Surface, Vector2, Vector3

from game.render.sprite import AnchoredSprite, silhouette, team_paint
from game.render.surfaces import opaque_surface
from game.render.theme import INK, mix_colours
from rules.caches import bounded_cache

HEADINGS = 16
RISE = 0.66
"""This is how far up the screen a metre of height goes."""
HOVER = 0.5
SUN = Vector3(-0.55, -0.2, 0.81)
SHADOW_FALL = Vector2(0.5, 0.28)
SHADOW, GLOW, SOOT, RUST = "#0C0E1E", "#4FE0FF", "#25222A", "#7E553F"
PAINTS = {
    "white": "#F6F4EC",
    "plate": "#BFCBD4",
    "steel": "#6F8496",
    "iron": "#46566A",
    "dark": "#222C3A",
    "tyre": "#30343F",
    "yellow": "#F2B632",
    "canvas": "#A9A06C",
    "rust": "#B8683C",
    "glass": "#14293C",
}
LIGHTS = {"glow": "#9FF0FF", "lamp": "#FFE066"}


class HullPart(msgspec.Struct, forbid_unknown_fields=True):
    paint: str
    slices: list[tuple[float, float, float, float]]
    """Each is a height, back, front and half-width, from the bottom up. A lone slice is a flat marking."""
    sides: str = ""
    y: float = 0
    pair: bool = False
    cut: float = 0
    """This is how much of the half-width each corner loses: 0.6 turns a square into an octagon."""
    nose: float = 1
    """This is the width of the front, as a share of the back's."""
    chevron: bool = False
    lost: bool = False
    """If this is true, a wreck no longer has the part."""


class Axle(msgspec.Struct, forbid_unknown_fields=True):
    x: float
    y: float
    radius: float
    width: float


class HullPlan(msgspec.Struct, forbid_unknown_fields=True):
    parts: list[HullPart]
    axles: list[Axle] = []
    hovers: bool = False


class HullFace(NamedTuple):
    corners: list[int]
    normal: Vector3
    paint: str


class Solid(NamedTuple):
    points: list[Vector3]
    faces: list[HullFace]
    low: Vector3
    high: Vector3


@cache
def is_vehicle_art(name: str) -> bool:
    return (files("assets") / "vehicles" / f"{name}.toml").is_file()


@bounded_cache(192)
def vehicle_sprite(
    name: str, colour: str, zoom: float, heading: int, wrecked: bool = False
) -> AnchoredSprite:
    """Render a vehicle.

    `zoom` is pixels a metre, and `heading` is sixteenths of a turn clockwise from east.
    """
    angle = heading % HEADINGS * 360 / HEADINGS
    solids = _back_to_front(_solids(name, wrecked), angle)
    hovering = _load_plan(name).hovers and not wrecked
    lift = Vector3(0, 0, HOVER if hovering else 0)
    placed = [[(point.rotate_z(angle) + lift) * zoom for point in solid.points] for solid in solids]
    body = _render_body(solids, placed, angle, colour, zoom, wrecked)
    if wrecked:
        _scorch(body, name, angle, zoom)

    ground = _render_shadow(solids, placed, zoom, hovering)
    rim = max(1, zoom / 15)
    body_box = body.surface.get_rect(topleft=-body.anchor).inflate(2 * rim + 2, 2 * rim + 2)
    box = body_box.union(ground.surface.get_rect(topleft=-ground.anchor))
    sheet, anchor = Surface(box.size, pygame.SRCALPHA), -Vector2(box.topleft)
    sheet.blit(ground.surface, anchor - ground.anchor)
    edge, corner = silhouette(body.surface, INK), anchor - body.anchor
    sheet.fblits([(edge, corner + round(Vector2(rim, 0).rotate(turn))) for turn in range(0, 360, 45)])
    sheet.blit(body.surface, corner)
    return AnchoredSprite(sheet, anchor)


@cache
def _load_plan(name: str) -> HullPlan:
    return msgspec.toml.decode((files("assets") / "vehicles" / f"{name}.toml").read_bytes(), type=HullPlan)


@cache
def _solids(name: str, wrecked: bool) -> list[Solid]:
    plan = _load_plan(name)
    solids = [solid for axle in plan.axles for side in (-1, 1) for solid in _wheel(axle, side)]
    for part in plan.parts:
        if not (wrecked and part.lost):
            for y in (-part.y, part.y) if part.pair else (part.y,):
                rings = [_outline(part, y, *measures) for measures in part.slices]
                solids.append(_solid_from_rings(rings, part.paint, part.sides or part.paint))
    return solids


def _outline(part: HullPart, y: float, z: float, back: float, front: float, half: float) -> list[Vector3]:
    tip, cut = half * part.nose, half * part.cut
    if part.chevron:
        sweep = (front - back) / 2
        right = [(front, 0.0), (front - sweep, half), (back, half), (back + sweep, 0.0)]
    elif cut:
        right = [(front, tip * (1 - part.cut)), (front - cut, tip), (back + cut, half), (back, half - cut)]
    else:
        right = [(front, tip), (back, half)]
    left = [(x, -across) for x, across in reversed(right) if across]
    return [Vector3(x, y + across, z) for x, across in right + left]


def _wheel(axle: Axle, side: int) -> list[Solid]:
    def rim(radius: float, y: float) -> list[Vector3]:
        middle = Vector3(axle.x, y, axle.radius)
        return [middle + Vector3(radius, 0, 0).rotate_y(turn * side) for turn in range(15, 375, 30)]

    inner, outer = (side * (axle.y + reach * axle.width / 2) for reach in (-1, 1))
    return [
        _solid_from_rings([rim(axle.radius, inner), rim(axle.radius, outer)], "tyre", "tyre"),
        _solid_from_rings([rim(axle.radius * 0.5, outer)], "white", "white"),
    ]


def _solid_from_rings(rings: list[list[Vector3]], ends: str, sides: str) -> Solid:
    points, count = [point for ring in rings for point in ring], len(rings[0])
    loops = [(list(range(len(points) - count, len(points))), ends)]
    if len(rings) > 1:
        loops.append((list(reversed(range(count))), ends))
    for start in range(0, len(points) - count, count):
        for a, b in pairwise([*range(start, start + count), start]):
            loops.append(([a, b, b + count, a + count], sides))
    faces = []
    for corners, paint in loops:
        normal = sum((points[a].cross(points[b]) for a, b in pairwise([*corners, corners[0]])), Vector3())
        faces.append(HullFace(corners, normal.normalize(), paint))
    low, high = (Vector3([pick(point[axis] for point in points) for axis in range(3)]) for pick in (min, max))
    return Solid(points, faces, low, high)


def _view_direction(angle: float) -> Vector3:
    """Return the direction to the viewer, in the vehicle's own axes."""
    return Vector3(0, RISE, 1).rotate_z(-angle)


def _back_to_front(solids: list[Solid], angle: float) -> list[Solid]:
    eye, touch = _view_direction(angle), 0.001
    behind: list[list[int]] = [[] for _ in solids]
    for (first, a), (second, b) in combinations(enumerate(solids), 2):
        nearer = set()
        for toward, after, before in zip(eye, b.low - a.high, a.low - b.high, strict=True):
            if (after > -touch) != (before > -touch):
                nearer.add(0 if abs(toward) < touch else 1 if (after > before) == (toward > 0) else -1)
        # If the axes that part them disagree, neither can hide the other.
        if nearer <= {1}:
            behind[second].append(first)
        elif nearer == {-1}:
            behind[first].append(second)

    order: list[Solid] = []
    seen: set[int] = set()

    def place(index: int) -> None:
        if index not in seen:
            seen.add(index)
            for other in behind[index]:
                place(other)
            order.append(solids[index])

    for index in range(len(solids)):
        place(index)
    return order


def _bounds(shapes: list[list[Vector2]], margin: int) -> tuple[Vector2, tuple[int, int]]:
    """Return where the origin falls on a surface that holds every shape, and that surface's size."""
    xs, ys = ([point[axis] for shape in shapes for point in shape] for axis in range(2))
    anchor = Vector2(margin - math.floor(min(xs)), margin - math.floor(min(ys)))
    return anchor, (math.ceil(max(xs) + anchor.x) + margin, math.ceil(max(ys) + anchor.y) + margin)


def _render_body(
    solids: list[Solid], placed: list[list[Vector3]], angle: float, colour: str, zoom: float, wrecked: bool
) -> AnchoredSprite:
    shapes = [[Vector2(x, y - z * RISE) for x, y, z in points] for points in placed]
    anchor, size = _bounds(shapes, 1)
    oversample = 3 if zoom < 28 else 2
    sheet = Surface(Vector2(size) * oversample, pygame.SRCALPHA)
    sheet.fill(_with_opacity(INK, 0))
    eye, sun, line = _view_direction(angle), SUN.rotate_z(-angle), max(1, round(zoom * oversample / 32))
    for solid, shape in zip(solids, shapes, strict=True):
        points = [(point + anchor) * oversample for point in shape]
        edges: set[frozenset[int]] = set()
        for corners, normal, paint in solid.faces:
            if normal.dot(eye) > 0.001:
                tone = _face_colour(paint, colour, round(normal.dot(sun), 1), wrecked)
                pygame.draw.polygon(sheet, tone, [points[corner] for corner in corners])
                edges ^= set(map(frozenset, pairwise([*corners, corners[0]])))
        if len(solid.faces) > 1:
            for a, b in edges:
                pygame.draw.line(sheet, PAINTS["dark"], points[a], points[b], line)
    return AnchoredSprite(pygame.transform.smoothscale(sheet, size), anchor)


@cache
def _face_colour(paint: str, colour: str, sunlight: float, wrecked: bool) -> Color:
    if paint in LIGHTS:
        return Color(SOOT if wrecked else LIGHTS[paint])
    plain = team_paint(colour, 0.12) if paint == "team" else PAINTS[paint]
    if wrecked:
        plain = INK if paint == "glass" else mix_colours(mix_colours(plain, RUST, 0.3), SOOT, 0.3)
    if sunlight > 0.8:
        return Color(plain).lerp("#FFFFFF", (sunlight - 0.8) * 1.4)
    return Color(plain).lerp("#1B2944", min(0.58, (0.8 - sunlight) * 0.4))


def _with_opacity(colour: str, opacity: int) -> Color:
    return Color(f"{colour}{opacity:02X}")


def _render_shadow(
    solids: list[Solid], placed: list[list[Vector3]], zoom: float, hovering: bool
) -> AnchoredSprite:
    """Render the shadow and any glow over it. Both stay too faint for `AnchoredSprite.contains`."""
    coarse = max(1, round(zoom / 10))
    shapes = [[(point.xy + SHADOW_FALL * point.z) / coarse for point in points] for points in placed]
    lowest = min(range(len(solids)), key=lambda index: solids[index].low.z)
    pool = [placed[lowest][corner].xy * 1.1 / coarse for corner in solids[lowest].faces[0].corners]
    anchor, size = _bounds([*shapes, pool], 4)
    sheet = Surface(size, pygame.SRCALPHA)
    sheet.fill(_with_opacity(SHADOW, 0))
    dark = _with_opacity(SHADOW, 120)
    for solid, shape in zip(solids, shapes, strict=True):
        points = [point + anchor for point in shape]
        for face in solid.faces:
            if face.normal.z > -0.5:
                pygame.draw.polygon(sheet, dark, [points[corner] for corner in face.corners])
    if hovering:
        pygame.draw.polygon(sheet, _with_opacity(GLOW, 126), [point + anchor for point in pool])
    soft = pygame.transform.box_blur(sheet, 1)
    return AnchoredSprite(pygame.transform.smoothscale_by(soft, coarse), anchor * coarse)


def _scorch(body: AnchoredSprite, name: str, angle: float, zoom: float) -> None:
    """Add soot and one burning breach, which keep their places as the wreck turns."""
    rng = random.Random(name)
    burns = opaque_surface(body.surface.size)
    burns.fill("#FFFFFF")
    deck = max(_solids(name, True), key=lambda solid: math.prod((solid.high - solid.low).xy) * solid.high.z)

    def blotch(onto: Surface, paint: str, along: float, across: float, radius: float) -> None:
        middle = (deck.low + deck.high).xy / 2 + (deck.high - deck.low).xy.elementwise() * Vector2(
            along, across
        )
        at = body.anchor + (middle.rotate(angle) - Vector2(0, deck.high.z * RISE)) * zoom
        spokes = [radius * zoom * rng.uniform(0.7, 1.1) * (1 - spoke % 2 * 0.4) for spoke in range(14)]
        corners = [at + Vector2(reach, 0).rotate(angle + 360 * i / 14) for i, reach in enumerate(spokes)]
        pygame.draw.polygon(onto, paint, corners)

    for paint in ("#D8A888", "#8C8488") * 4:
        blotch(burns, paint, rng.uniform(-0.55, 0.55), rng.uniform(-0.6, 0.6), 0.6)
    width = min(1, deck.high.y - deck.low.y)
    blotch(burns, "#585058", -0.1, 0, width)
    body.surface.blit(burns, special_flags=pygame.BLEND_RGB_MULT)
    for paint, radius in [(INK, 0.58), ("#B8401F", 0.26), ("#FFB347", 0.11)]:
        blotch(body.surface, paint, -0.1, 0, radius * width)
