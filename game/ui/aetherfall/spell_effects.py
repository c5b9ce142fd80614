"""These effects show spells and galvanic weapons on the board."""

import math
from dataclasses import dataclass
from random import Random

import pygame
from pygame import Surface, Vector2

from game.render import svg_art
from game.render.theme import WHITE
from game.ui.board.area_effects.particles import ParticleBurst, ease_out, rise_and_fall
from game.ui.board.area_effects.sprites import glow, ring
from game.ui.board.camera import Camera
from game.ui.board.effects import VisualEffect
from game.ui.board.label_chips import centred
from game.ui.board.unit_sprites import UnitSprite


@dataclass(kw_only=True)
class Sigil(VisualEffect):
    """A turning star in a ring, with a point more for each tier, and motes that rise from it."""

    on: UnitSprite
    colour: str
    radius: float
    points: int
    icon: str | None = None

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        progress, middle = self.age / self.lasts, Vector2()
        burst = ParticleBurst(screen, camera, (self.on.at.x, self.on.at.y), 0, self.radius, progress)
        if not burst.visible:
            return
        size, strength = ease_out(min(1, progress * 3)), min(1, 2.5 * (1 - progress))
        burst.draw_sprite(glow(self.colour), middle, 1.2, rise_and_fall(progress**0.5) * 0.8)
        burst.draw_sprite(ring(self.colour, WHITE), middle, size, strength)
        turns = (360 / self.points * 2 * index + 90 * progress for index in range(self.points + 1))
        star = [Vector2(0.88 * size, 0).rotate(turn) for turn in turns]
        for each in (star, [point.rotate(360 / self.points) for point in star])[: 2 - self.points % 2]:
            burst.line(self.colour, each, 0.16 * burst.metre * strength)
            burst.line(WHITE, each, 0.05 * burst.metre * strength)
        for _, way, _, luck in burst.particles(4 * self.points):
            rise = Vector2(0, -2.2 * burst.metre * progress * (0.4 + luck))
            burst.draw_sprite(glow(self.colour), way * luck * size + rise, 0.3 * burst.metre, strength)
        if self.icon:
            emblem = svg_art.icon(self.icon, WHITE, round(34 * scale)).copy()
            emblem.set_alpha(round(255 * strength))
            x, y = self.on.crown(camera)
            centred(screen, emblem, x, y - 24 * scale * progress)


@dataclass(kw_only=True)
class Stream(VisualEffect):
    """Two strands that wind from a caster to their subject."""

    source: UnitSprite
    target: UnitSprite
    colour: str

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        start, end, progress = self.source.chest(camera), self.target.chest(camera), self.age / self.lasts
        if start == end:
            return
        aside = (end - start).normalize().rotate(90) * camera.zoom * 0.4
        for back in range(24):
            if (along := progress - back * 0.022) >= 0:
                for side in (1, -1):
                    at = start.lerp(end, along) + aside * side * math.sin(along * 14) * math.sin(
                        along * math.pi
                    )
                    pygame.draw.aacircle(screen, self.colour, at, (5 - back / 6) * scale)
        pygame.draw.aacircle(screen, self.colour, start.lerp(end, progress), 10 * scale)
        pygame.draw.aacircle(screen, WHITE, start.lerp(end, progress), 6 * scale)


@dataclass(kw_only=True)
class Lightning(VisualEffect):
    source: UnitSprite
    target: UnitSprite
    colour: str
    astray: bool = False

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        start, end = self.source.chest(camera), self.target.chest(camera)
        if start == end:
            return
        aside = (end - start).normalize().rotate(90) * camera.zoom
        end, jitter = end + aside * 1.2 * self.astray, Random(int(self.age * 30))
        joints = max(4, round(start.distance_to(end) / camera.zoom))
        for width in (5, 3):
            course = [
                start.lerp(end, each / joints) + aside * jitter.uniform(-0.45, 0.45) * (0 < each < joints)
                for each in range(joints + 1)
            ]
            pygame.draw.lines(screen, self.colour, False, course, max(1, round(width * scale)))
            pygame.draw.aalines(screen, WHITE, False, course)
