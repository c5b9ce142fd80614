"""These short-lived effects are drawn over the figures: tracers, sparks, dice and rising words."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field

import pygame
from pygame import Rect, Surface, Vector2

from game.render import svg_art
from game.render.theme import ENEMY, HIGHLIGHT, INK, SECONDARY, WHITE
from game.text.log import LogEntry, Tone
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip, dice_plate
from game.ui.board.label_placement import Labels, LastPlace, Rank
from game.ui.board.unit_sprites import UnitSprite

TUMBLE_SECONDS = 0.45
TRACER_SECONDS = 0.16
SECONDS_BETWEEN_ROUNDS = 0.05
SUPPRESSION_METRES = 16


def arc(start: Vector2, end: Vector2, progress: float) -> Vector2:
    """Return a point on the path of something lobbed, as it is drawn."""
    return start.lerp(end, progress) - Vector2(
        0, min(8, 0.4 * start.distance_to(end)) * 4 * progress * (1 - progress)
    )


@dataclass(kw_only=True)
class VisualEffect:
    lasts: float
    age: float = 0

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        """Draw all of it but its words."""

    def label(self, labels: Labels, camera: Camera) -> None:
        """Ask for a place for its words, if it has any."""


@dataclass(kw_only=True)
class FloatingText(VisualEffect):
    over: UnitSprite
    text: str
    colour: str
    _last: LastPlace = field(default_factory=LastPlace)

    def label(self, labels: Labels, camera: Camera) -> None:
        label, box = chip(labels.scale, self.text, INK, self.colour), self.over.box(camera, labels.scale)
        labels.place(label, box, below=True, colour=self.colour, rank=Rank.EVENT, last=self._last)


@dataclass(kw_only=True)
class DiceEffect(VisualEffect):
    over: UnitSprite
    entry: LogEntry
    _last: LastPlace = field(default_factory=LastPlace)

    def label(self, labels: Labels, camera: Camera) -> None:
        entry, scale = self.entry, labels.scale
        if self.age < TUMBLE_SECONDS:
            spin = random.Random(int(self.age * 18))
            faces = tuple(spin.randint(1, 10) for _ in entry.dice)
            turn = 15 * round(36 * (1 - self.age / TUMBLE_SECONDS) ** 2)
            plate = dice_plate(scale, faces, None, "", entry.detail, SECONDARY, turn)
        else:
            colour = HIGHLIGHT if entry.tone is Tone.SUCCESS else SECONDARY
            plate = dice_plate(scale, entry.dice, entry.lit, entry.verdict, entry.score, colour)
        labels.place(plate, self.over.box(camera, scale), rank=Rank.EVENT, last=self._last)


@dataclass(kw_only=True)
class Tracers(VisualEffect):
    source: UnitSprite
    target: UnitSprite
    rounds: int
    hit: bool

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        start, end = self.source.chest(camera), self.target.chest(camera)
        heading = (end - start).normalize() if end != start else Vector2(1, 0)
        muzzle = start + heading * camera.zoom * 0.8
        for index in range(self.rounds):
            flight = (self.age - index * SECONDS_BETWEEN_ROUNDS) / TRACER_SECONDS
            if not 0 <= flight <= 1:
                continue
            stray = random.Random(index).uniform(-0.2, 0.2) if self.hit else (-1) ** index * 0.9
            overshoot = 0 if self.hit else 4
            mark = end + (heading.rotate(90) * stray + heading * overshoot) * camera.zoom
            _draw_tracer(screen, camera, scale, muzzle, mark, flight)


@dataclass(kw_only=True)
class Sparks(VisualEffect):
    on: UnitSprite
    colour: str
    count: int

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        centre, spent, scatter = self.on.chest(camera), self.age / self.lasts, random.Random(self.count)
        for _ in range(self.count):
            flight = Vector2(camera.zoom * scatter.uniform(0.6, 1.7), 0).rotate(scatter.uniform(0, 360))
            tail, tip = centre + flight * spent, centre + flight * spent**0.5
            pygame.draw.line(screen, self.colour, tail, tip, max(1, round(3 * scale * (1 - spent))))


@dataclass(kw_only=True)
class Slash(VisualEffect):
    """Three streaks that cross a figure as a blow lands."""

    on: UnitSprite
    leftward: bool

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        spent, size = self.age / self.lasts, max(camera.zoom, 24 * scale)
        along = Vector2(-0.8 if self.leftward else 0.8, 0.6) * size / 2
        across = along.rotate(90) * 0.4
        for streak in (-1, 0, 1):
            middle, width = self.on.chest(camera) + across * streak, across * 0.3 * (1 - spent)
            tail, tip = middle - along * (1 - spent), middle + along * min(1, 4 * spent)
            waist = tail.lerp(tip, 0.5)
            corners = [tail, waist + width, tip, waist - width]
            pygame.draw.polygon(screen, WHITE, corners)
            pygame.draw.aalines(screen, INK, True, corners)


@dataclass(kw_only=True)
class ClosingRing(VisualEffect):
    """It draws the eye to someone who is falling."""

    on: UnitSprite

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        metres = 0.7 * self.on.size + 3 * (1 - self.age / self.lasts) ** 3
        middle, radius = camera.to_screen(*self.on.at), metres * max(camera.zoom, 20 * scale)
        for colour, width in ((INK, 7), (ENEMY, 4)):
            pygame.draw.circle(screen, colour, middle, radius + width * scale / 2, round(width * scale))


@dataclass(kw_only=True)
class Lob(VisualEffect):
    """Something in the air between two points of the map."""

    start: Vector2
    end: Vector2
    icon: str
    colour: str = HIGHLIGHT

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        progress = self.age / self.lasts
        for back in range(1, 6):
            behind = camera.to_screen(*arc(self.start, self.end, max(0, progress - 0.03 * back)))
            pygame.draw.aacircle(screen, self.colour, behind, (4 - 0.6 * back) * scale)
        at = camera.to_screen(*arc(self.start, self.end, progress))
        pygame.draw.aacircle(screen, INK, at, 14 * scale)
        centred(
            screen,
            pygame.transform.rotozoom(
                svg_art.icon(self.icon, self.colour, round(22 * scale)), -540 * progress, 1
            ),
            *at,
        )


@dataclass(kw_only=True)
class BurstEffect(VisualEffect):
    paint: Callable[[Surface, Camera, tuple[float, float], float, float, float], None]
    at: tuple[float, float]
    level: float
    radius: float

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        self.paint(screen, camera, self.at, self.level, self.radius, self.age / self.lasts)


@dataclass(kw_only=True)
class Marker(VisualEffect):
    """A ring and a label at a point of the map."""

    at: Vector2
    text: str

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        x, y = camera.to_screen(*self.at)
        pygame.draw.aacircle(screen, HIGHLIGHT, (x, y), camera.zoom * 0.6, max(1, round(3 * scale)))

    def label(self, labels: Labels, camera: Camera) -> None:
        ring = Rect(camera.to_screen(*self.at), (0, 0)).inflate(camera.zoom * 1.2, camera.zoom * 1.2)
        labels.place(chip(labels.scale, self.text, INK, HIGHLIGHT), ring, colour=HIGHLIGHT, rank=Rank.EVENT)


@dataclass(kw_only=True)
class SuppressingFire(VisualEffect):
    """Tracers that go from one edge of a cone to the other."""

    source: UnitSprite
    heading: Vector2
    degrees: float
    rounds: int

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        start = self.source.chest(camera)
        for index in range(self.rounds):
            flight = (self.age - index * SECONDS_BETWEEN_ROUNDS) / TRACER_SECONDS
            if 0 <= flight <= 1:
                heading = self.heading.rotate(self.degrees * (index / (self.rounds - 1) - 0.5))
                _draw_tracer(
                    screen,
                    camera,
                    scale,
                    start + heading * camera.zoom * 0.8,
                    start + heading * camera.zoom * SUPPRESSION_METRES,
                    flight,
                )


def _draw_tracer(
    screen: Surface, camera: Camera, scale: float, muzzle: Vector2, mark: Vector2, flight: float
) -> None:
    tail, tip = muzzle.lerp(mark, max(0, flight - 0.35)), muzzle.lerp(mark, flight)
    pygame.draw.line(screen, "#FFB347", tail, tip, max(2, round(4 * scale)))
    pygame.draw.aaline(screen, WHITE, tail, tip)
    if flight < 0.4:
        spikes = [
            muzzle
            + Vector2(camera.zoom * (0.12 if i % 2 else 0.45), 0).rotate(45 * i + (mark - muzzle).angle)
            for i in range(8)
        ]
        pygame.draw.polygon(screen, "#FFF2B0", spikes)
