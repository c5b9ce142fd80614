"""This module chooses the zoom and the ground with which to show a unit and its fight."""

from collections.abc import Collection, Iterable, Sequence
from itertools import combinations
from typing import NamedTuple

from pygame import FRect

from game.render.miniature_sprites import TALLEST, Pose
from game.ui.board.figure_size import FITTING_ZOOM
from game.ui.board.unit_sprites import UnitSprite

BRAWL_GAP, BRAWL_RANGE = 1.5, 7
"""Enemies within the first of these metres of each other are brawling. It counts within the second."""
NEIGHBOURHOOD = 4
"""Everyone with no more than these metres between them and the unit is part of its fight."""
MOST_ENEMIES = 6
BIG_BRAWL = 4
"""The camera stays close to a brawl of so many, and those on their way to it are marked at the edge."""
ELBOW_ROOM = 3
"""These metres round the unit are shown if there is room."""
HEADROOM = 0.3
SLACK = 0.1
MOST_OVERLAP = 0.15
"""A zoom at which more of a figure than this would be behind others is too far out."""


class Fight(NamedTuple):
    unit: UnitSprite
    needed: list[UnitSprite]
    """The camera draws back to show these, the most important first."""
    wanted: list[UnitSprite]
    """These are shown if there is room."""
    everyone: Collection[UnitSprite]
    brawl: bool
    contact: bool
    partner: UnitSprite | None
    """It is the other end of the unit's attack, and comes before all the rest."""
    threatened: bool
    """Whether the unit, or a friend near it, is about to be attacked."""
    endangered: UnitSprite | None = None
    """It is in most danger of the unit's side. If it doesn't fit, the frame leans toward it."""
    big_brawl: bool = False


class Frame(NamedTuple):
    zoom: int
    ground: FRect
    """It is in metres, as drawn."""
    shown: int
    """This many of the needed figures are in it. Outside a brawl, elbow room counts as one more."""


def fight_around(
    unit: UnitSprite,
    living: Collection[UnitSprite],
    partner: UnitSprite | None = None,
    attacks: Sequence[tuple[UnitSprite, UnitSprite]] = (),
    endangered: UnitSprite | None = None,
) -> Fight:
    """Return a unit's fight. Each of the `attacks` that are to come is an attacker and its victim."""
    others = sorted((each for each in living if each is not unit), key=lambda each: _gap(unit, each))
    enemies = [each for each in others if _opposed(unit, each) and each.pose is not Pose.FALLEN]
    near = [unit, *(each for each in others if _gap(unit, each) <= BRAWL_RANGE)]
    brawlers = [each for pair in combinations(near, 2) if _brawling(*pair) for each in pair]
    neighbours = [each for each in others if _gap(unit, each) <= NEIGHBOURHOOD]
    touching = [each for each in neighbours if _gap(unit, each) <= BRAWL_GAP]
    involved = [each for pair in attacks if any(each is unit for each in pair) for each in pair]
    attackers = [attacker for attacker, victim in attacks if _gap(unit, victim) <= BRAWL_RANGE]
    needed = [partner] if partner else []
    needed += [*touching, *neighbours, *brawlers]
    wanted = [endangered] if endangered else []
    wanted += [victim for _, victim in attacks if _gap(unit, victim) <= 2 * BRAWL_RANGE]
    big_brawl = len(_once_each(brawlers)) >= BIG_BRAWL
    if not big_brawl:
        needed += [*involved, *([] if brawlers else enemies[:MOST_ENEMIES]), *attackers]
        wanted += [
            *(attacker for attacker, victim in attacks if victim is endangered),
            *enemies[:MOST_ENEMIES],
        ]
    wanted += near
    contact = any(_opposed(unit, each) for each in others)
    return Fight(
        unit,
        _once_each(needed),
        wanted,
        living,
        bool(brawlers),
        contact,
        partner,
        bool(attackers),
        endangered,
        big_brawl,
    )


def frame_at(fight: Fight, zoom: int, room: tuple[float, float]) -> Frame:
    """Return as much of a fight as fits some pixels at a zoom."""
    width, height = room[0] / zoom, room[1] / zoom
    ground, shown = ground_under(fight.unit), 0
    counted = len(fight.needed) + (not fight.brawl)
    elbow_room = ground.inflate(2 * ELBOW_ROOM, 2 * ELBOW_ROOM)
    for index, box in enumerate(
        [*map(ground_under, fight.needed), elbow_room, *map(ground_under, fight.wanted)]
    ):
        if (wider := ground.union(box)).width <= width and wider.height <= height:
            ground, shown = wider, shown + (index < counted)
    if fight.endangered:
        ground = _leaning(ground, fight.endangered, width, height)
    # The middle of a large figure can be between the panels while much of it is under one.
    for large in (each for each in fight.everyone if each.size > 1):
        if FRect(ground.center, (0, 0)).inflate(width, height).collidepoint(large.at):
            ground = _leaning(ground, large, width, height)
    return Frame(zoom, ground, shown)


def _leaning(ground: FRect, toward: UnitSprite, width: float, height: float) -> FRect:
    """Return some ground, stretched toward a figure as far as a size in metres allows."""
    room_left = ground.inflate(2 * max(0, width - ground.width), 2 * max(0, height - ground.height))
    return ground.union(ground_under(toward).clamp(room_left.inflate(-SLACK, -SLACK)).clip(room_left))


def best_frame(
    fight: Fight, zooms: Sequence[int], room: tuple[float, float], scale: float, current: int
) -> Frame:
    """Return the frame that shows most of a fight with no figure hidden. The closest zoom comes last.

    Among equals, a brawl takes the closest, and any other fight the one nearest the `current` zoom.
    One that is threatened comes in at least until the figures fit their cells.
    """
    frames = [frame_at(fight, zoom, room) for zoom in zooms]
    legible = [
        frame for frame in frames if not is_crowded(fight, _view_of(frame, room), frame.zoom, scale)
    ] or frames[-1:]
    liked = zooms[-1] if fight.brawl else max(current, FITTING_ZOOM * scale * fight.threatened)
    return max(legible, key=lambda each: (_has_partner(fight, each), each.shown, -abs(each.zoom - liked)))


def is_good_enough(fight: Fight, frame: Frame, best: Frame, room: tuple[float, float], scale: float) -> bool:
    """Return whether a frame hides nobody, and has the unit's partner if the best frame has."""
    crowded = is_crowded(fight, _view_of(frame, room), frame.zoom, scale)
    return not crowded and _has_partner(fight, frame) >= _has_partner(fight, best)


def _has_partner(fight: Fight, frame: Frame) -> bool:
    return fight.partner is not None and frame.ground.collidepoint(fight.partner.at)


def _view_of(frame: Frame, room: tuple[float, float]) -> FRect:
    return FRect(frame.ground.center, (0, 0)).inflate(room[0] / frame.zoom, room[1] / frame.zoom)


def is_crowded(fight: Fight, ground: FRect, zoom: int, scale: float) -> bool:
    """Return whether, at a zoom, any figure on some ground would be hidden by others."""
    width = FITTING_ZOOM * scale / zoom
    if width <= 1:
        return False
    figures = [
        FRect(each.at, (0, 0)).inflate(width * each.size, width * each.size * TALLEST)
        for each in fight.everyone
        if ground.colliderect(ground_under(each))
    ]
    for box in figures:
        shared = (box.clip(figures[index]) for index in box.collidelistall(figures))
        if sum(each.w * each.h for each in shared) > (1 + MOST_OVERLAP) * box.w * box.h:
            return True
    return False


def ground_under(sprite: UnitSprite) -> FRect:
    return FRect(sprite.at, (0, 0)).inflate(sprite.size, sprite.size + 2 * HEADROOM)


def _gap(one: UnitSprite, other: UnitSprite) -> float:
    return max(abs(one.at.x - other.at.x), abs(one.at.y - other.at.y)) - (one.size + other.size) / 2


def _opposed(one: UnitSprite, other: UnitSprite) -> bool:
    return one.identity.side != other.identity.side


def _brawling(one: UnitSprite, other: UnitSprite) -> bool:
    fighting = one.pose is not Pose.FALLEN or other.pose is not Pose.FALLEN
    return fighting and _opposed(one, other) and _gap(one, other) <= BRAWL_GAP


def _once_each(sprites: Iterable[UnitSprite]) -> list[UnitSprite]:
    return list({id(each): each for each in sprites}.values())
