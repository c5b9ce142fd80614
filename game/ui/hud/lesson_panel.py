"""What a lesson shows: its panel, a ring round the button that it speaks of, and its ground."""

import math

import pygame
from pygame import Rect, Surface

from game.engine.scenario import Lesson, Task
from game.grid.terrain import Terrain
from game.render.surfaces import opaque_surface
from game.render.theme import CHOICE, ENEMY, INK, RULE, TEXT, WHITE, Typeface
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip
from game.ui.toolkit.canvas import RIGHT, Canvas, capitals, chamfer, leading, text_width, wrap
from game.ui.toolkit.layer import TOP, PanelLayer

WIDTH, INSET = 840, 24
INNER = WIDTH - 2 * INSET
SIZE, FOOT = 24, 50
RING = 8
GROUND_TASKS = (Task.WALK, Task.RUN, Task.SPRINT, Task.THROW)
TINT, PULSE = 60, 30


def lay_out(
    layer: PanelLayer,
    top: float,
    lesson: Lesson,
    count: tuple[int, int],
    direction: str,
    rebuke: str,
    button: str,
) -> None:
    for box in [box for spot, box in layer.hotspots() if spot.id == button and box.width]:
        layer.placed.append((layer.paint(_paint_ring, box.width, box.height), (box.x - RING, box.y - RING)))
    panel = layer.paint(_paint, lesson, count, direction)
    layer.place(panel, TOP, dy=top)
    if rebuke:
        layer.place(layer.paint(_paint_rebuke, rebuke), TOP, dy=top + panel.height + 6)


def draw_ground(
    screen: Surface,
    camera: Camera,
    scale: float,
    terrain: Terrain,
    lesson: Lesson,
    found: bool,
    seconds: float,
) -> None:
    """Once the player has `found` it, the mark makes way for the preview's own labels."""
    ground, area = lesson.task in GROUND_TASKS, lesson.area
    if area is None or lesson.task is Task.PLAY or (found and not ground):
        return
    corner = camera.to_screen(area.x, area.y, terrain.level(area.middle))
    box = Rect(corner, (area.width * camera.zoom, area.height * camera.zoom))
    if ground:
        tint = opaque_surface(box.clip(screen.get_rect()).size)
        tint.fill(CHOICE)
        tint.set_alpha(TINT if found else round(TINT + PULSE * (1 + math.sin(seconds * 4))))
        screen.blit(tint, box.clip(screen.get_rect()))
    else:
        box.inflate_ip(2 * camera.zoom, 2 * camera.zoom)
    if not found:
        pygame.draw.rect(screen, INK, box.inflate(6 * scale, 6 * scale), max(3, round(7 * scale)))
        pygame.draw.rect(screen, CHOICE, box.inflate(2 * scale, 2 * scale), max(1, round(3 * scale)))
        label = chip(scale * 1.3, f"{lesson.task} here" if ground else "target", INK, CHOICE)
        centred(screen, label, box.centerx, box.bottom + 24 * scale)


def _paint(scale: float, lesson: Lesson, count: tuple[int, int], direction: str) -> Canvas:
    lines, (done, total) = wrap(scale, lesson.text, INNER, SIZE, 5), count
    foot = 66 + leading(SIZE) * len(lines)
    canvas = Canvas(scale, WIDTH, foot + FOOT)
    canvas.plate(fill=INK, edge=CHOICE)
    canvas.text(capitals(lesson.title), INSET, 44, 32, TEXT, Typeface.DISPLAY, room=INNER - 180)
    canvas.label(f"Lesson {done + 1} of {total}", WIDTH - INSET, 30, align=RIGHT)
    step = 156 / total
    for index in range(total):
        colour = CHOICE if index < done else WHITE if index == done else RULE
        canvas.fill((WIDTH - INSET - step * (total - index - 0.25), 38, step * 0.75, 6), colour)
    canvas.lines(lines, INSET, 80, SIZE)
    if direction:
        canvas.polygon([(0, foot), (WIDTH, foot), *chamfer((0, foot, WIDTH, FOOT), 12)[3:]], CHOICE)
        canvas.text(direction, INSET, foot + 34, 26, INK, Typeface.STRONG, room=INNER)
    return canvas


def _paint_rebuke(scale: float, reason: str) -> Canvas:
    canvas = Canvas(scale, min(WIDTH, text_width(scale, reason, 22, Typeface.STRONG) + 80), 42)
    canvas.plate(fill=INK, edge=ENEMY, cut=8)
    canvas.solid.clear()
    canvas.icon("warning", 16, 9, ENEMY, 24)
    canvas.text(reason, 50, 29, 22, TEXT, Typeface.STRONG, room=WIDTH - 66)
    return canvas


def _paint_ring(scale: float, width: float, height: float) -> Canvas:
    canvas = Canvas(scale, width + 2 * RING, height + 2 * RING)
    for colour, thickness in ((INK, 7), (CHOICE, 4)):
        canvas.polygon(chamfer((4, 4, width + RING, height + RING), 10), edge=colour, width=thickness)
    return canvas
