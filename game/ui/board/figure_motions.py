"""A figure lunges, recoils and topples over its base, while the animation goes on."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from pygame import Vector2

from game.render.unit_looks import wears_colours
from game.ui.board.unit_sprites import UnitSprite

STRIKE_SECONDS = 0.14
"""How long a lunge takes to land. It takes as long again to come back."""
RECOIL_SECONDS, KICK_SECONDS, TOPPLE_SECONDS = 0.3, 0.2, 0.25


@dataclass
class _Motion:
    sprite: UnitSprite
    push: Vector2
    degrees: float
    curve: Callable[[float], float]
    """It gives the share of the push and the tilt that shows at each share of the time."""
    lasts: float
    age: float = 0


class FigureMotions:
    """A figure has one motion at a time. With reduced motion it only lunges, which shows who attacks."""

    def __init__(self) -> None:
        self.reduced = False
        self._motions: list[_Motion] = []

    def lunge(self, sprite: UnitSprite, toward: Vector2) -> None:
        reach = min(0.55 * sprite.at.distance_to(toward), 0.7 * sprite.size)
        push = _direction(sprite.at, toward) * reach
        self._start(sprite, push, 0 if self.reduced else 14, _wind_up_and_strike, 2 * STRIKE_SECONDS)

    def recoil(self, sprite: UnitSprite, source: Vector2, force: float) -> None:
        """Knock a figure back from a blow, whose force runs from 0 to 1."""
        if not self.reduced:
            push = _direction(source, sprite.at) * (0.1 + 0.22 * force)
            self._start(sprite, push, 5 + 15 * force, _jolt, RECOIL_SECONDS)

    def kick(self, sprite: UnitSprite, target: Vector2) -> None:
        """Rock a figure back with its own shot."""
        if not self.reduced:
            self._start(sprite, _direction(target, sprite.at) * 0.14, 5, _jolt, KICK_SECONDS)

    def dodge(self, sprite: UnitSprite, source: Vector2) -> None:
        if not self.reduced:
            push = _direction(source, sprite.at).rotate(70) * 0.25
            self._start(sprite, push, 0, lambda share: math.sin(share * math.pi), RECOIL_SECONDS)

    def topple(self, sprite: UnitSprite) -> None:
        """Tip a figure over backwards, with its feet sliding out from under it."""
        if not self.reduced and sprite.size == 1:
            forward = Vector2(-0.4 if sprite.faces_left else 0.4, 0)
            degrees = -85 if wears_colours(sprite.identity.miniature) else -35
            self._start(sprite, forward, degrees, lambda share: share**2, TOPPLE_SECONDS)

    def stop(self, sprite: UnitSprite) -> None:
        self._motions = [each for each in self._motions if each.sprite is not sprite]
        sprite.offset, sprite.tilt = Vector2(), 0

    def update(self, seconds: float) -> None:
        for motion in list(self._motions):
            motion.age += seconds
            if motion.age >= motion.lasts:
                self.stop(motion.sprite)
            else:
                share = motion.curve(motion.age / motion.lasts)
                motion.sprite.offset, motion.sprite.tilt = motion.push * share, motion.degrees * share

    def _start(
        self, sprite: UnitSprite, push: Vector2, lean: float, curve: Callable[[float], float], lasts: float
    ) -> None:
        """Start a motion, in which a figure leans the way that it is pushed, unless it is large."""
        self.stop(sprite)
        degrees = lean * math.copysign(1, push.x) if sprite.size == 1 else 0
        self._motions.append(_Motion(sprite, push, degrees, curve, lasts))


def _direction(start: Vector2, end: Vector2) -> Vector2:
    return (end - start).normalize() if end != start else Vector2(1, 0)


def _wind_up_and_strike(share: float) -> float:
    if share < 0.25:
        return -share
    return -0.25 + 5 * (share - 0.25) if share < 0.5 else (2 - 2 * share) ** 2


def _jolt(share: float) -> float:
    return min(share / 0.15, ((1 - share) / 0.85) ** 2)
