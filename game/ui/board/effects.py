"""Short-lived things drawn over the figures: tracers, sparks, dice and rising words."""

import random
from dataclasses import dataclass

import pygame
from pygame import Surface, Vector2

from game.ui.board.camera import Camera
from game.ui.board.plates import centred, chip, dice_plate
from game.ui.board.puppets import Puppet
from game.ui.narration import Entry, Tone
from game.ui.theme import CHOICE, INK, SECONDARY, WHITE

TUMBLE = 0.45
TRACER = 0.16
BETWEEN_ROUNDS = 0.05


@dataclass(kw_only=True)
class Effect:
    lasts: float
    age: float = 0

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        raise NotImplementedError


@dataclass(kw_only=True)
class Words(Effect):
    over: Puppet
    text: str
    colour: str
    row: int = 0

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        x, y = self.over.feet(camera)
        settle = 1 - (1 - min(1, self.age * 5)) ** 2
        centred(
            screen,
            chip(scale, self.text, INK, self.colour),
            x,
            y + (18 + 12 * settle + 27 * self.row) * scale,
        )


@dataclass(kw_only=True)
class Roll(Effect):
    over: Puppet
    entry: Entry

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        entry = self.entry
        if self.age < TUMBLE:
            spin = random.Random(int(self.age * 18))
            faces = tuple(spin.randint(1, 10) for _ in entry.dice)
            plate = dice_plate(scale, faces, None, "", entry.detail, SECONDARY)
        else:
            colour = CHOICE if entry.tone is Tone.SUCCESS else SECONDARY
            plate = dice_plate(scale, entry.dice, entry.lit, entry.verdict, entry.score, colour)
        x, y = self.over.crown(camera)
        centred(screen, plate, x, y - 48 * scale)


@dataclass(kw_only=True)
class Tracers(Effect):
    source: Puppet
    target: Puppet
    rounds: int
    hit: bool

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        start, end = self.source.chest(camera), self.target.chest(camera)
        heading = (end - start).normalize() if end != start else Vector2(1, 0)
        muzzle = start + heading * camera.zoom * 0.8
        for index in range(self.rounds):
            flight = (self.age - index * BETWEEN_ROUNDS) / TRACER
            if not 0 <= flight <= 1:
                continue
            stray = random.Random(index).uniform(-0.2, 0.2) if self.hit else (-1) ** index * 0.9
            mark = end + (heading.rotate(90) * stray + heading * 4 * (not self.hit)) * camera.zoom
            tail, tip = muzzle.lerp(mark, max(0, flight - 0.35)), muzzle.lerp(mark, flight)
            pygame.draw.line(screen, "#FFB347", tail, tip, max(2, round(4 * scale)))
            pygame.draw.aaline(screen, WHITE, tail, tip)
            if flight < 0.4:
                spikes = [
                    muzzle + heading.rotate(45 * i) * camera.zoom * (0.12 if i % 2 else 0.45)
                    for i in range(8)
                ]
                pygame.draw.polygon(screen, "#FFF2B0", spikes)


@dataclass(kw_only=True)
class Sparks(Effect):
    on: Puppet
    colour: str
    count: int

    def draw(self, screen: Surface, camera: Camera, scale: float) -> None:
        centre, spent, scatter = self.on.chest(camera), self.age / self.lasts, random.Random(self.count)
        for _ in range(self.count):
            flight = Vector2(camera.zoom * scatter.uniform(0.6, 1.7), 0).rotate(scatter.uniform(0, 360))
            tail, tip = centre + flight * spent, centre + flight * spent**0.5
            pygame.draw.line(screen, self.colour, tail, tip, max(1, round(3 * scale * (1 - spent))))
