"""A lesson shows a panel, a ring round the button that it speaks of, and a mark on the ground."""

import math

import pygame
from pygame import FRect

from game.engine.scenario import Lesson, LessonTask
from game.grid.cells import Area
from game.grid.terrain import Terrain
from game.match.lesson_tasks import MOVING
from game.render.theme import DIVIDER_COLOUR, ENEMY, HIGHLIGHT, INK, WHITE
from game.ui.board.camera import Camera
from game.ui.board.ground_marks import area_on_screen, tint_area
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels
from game.ui.hud.banner import banner_plate
from game.ui.toolkit.canvas import RIGHT, Canvas, chamfer
from game.ui.toolkit.layer import TOP, PanelLayer
from game.ui.toolkit.layout import Column, Padding, Row, Stack, Widget
from game.ui.toolkit.panels import Panel
from game.ui.toolkit.pictures import Drawing, Icon, Meter
from game.ui.toolkit.style import BODY, LABEL, MEDIUM, NAME, SMALL, STRONG, WIDE
from game.ui.toolkit.text import Paragraph, Text

WIDTH, PROGRESS_WIDTH, FOOT_HEIGHT = 840, 156, 50
RING_MARGIN = 8
GROUND_TASKS = (*MOVING, LessonTask.THROW)
TINT_ALPHA, PULSE_ALPHA = 60, 30


def lay_out(
    layer: PanelLayer,
    top: float,
    lesson: Lesson,
    progress: tuple[int, int],
    direction: str,
    error: str,
    button_id: str,
) -> None:
    """Place a lesson's panel at `top`. Its `progress` is how many lessons are done, and of how many."""
    for box in [box for hotspot, box in layer.hotspots() if hotspot.id == button_id and box.width][:1]:
        layer.fill(box.inflate(2 * RING_MARGIN, 2 * RING_MARGIN), Drawing, _draw_ring)
    panel = layer.build(_lesson_panel, lesson, *progress, direction)
    layer.place(panel, TOP, dy=top)
    if error:
        layer.place(layer.build(_error_banner, error), TOP, dy=top + panel.height + MEDIUM / 2)


def draw_ground(
    labels: Labels,
    camera: Camera,
    terrain: Terrain,
    task: LessonTask,
    area: Area,
    found: bool,
    seconds: float,
) -> None:
    """Mark a lesson's ground. Once the player has `found` it, the mark makes way for the preview's labels."""
    ground = task in GROUND_TASKS
    if found and not ground:
        return
    screen, scale, box = labels.screen, labels.scale, area_on_screen(camera, terrain, area)
    if ground:
        alpha = TINT_ALPHA if found else round(TINT_ALPHA + PULSE_ALPHA * (1 + math.sin(seconds * 4)))
        tint_area(screen, camera, terrain, area, HIGHLIGHT, alpha)
    else:
        box.inflate_ip(2 * camera.zoom, 2 * camera.zoom)
    if not found:
        pygame.draw.rect(screen, INK, box.inflate(6 * scale, 6 * scale), max(3, round(7 * scale)))
        pygame.draw.rect(screen, HIGHLIGHT, box.inflate(2 * scale, 2 * scale), max(1, round(3 * scale)))
        words = f"{'move' if task is LessonTask.EVADE else task} here" if ground else "target"
        label = chip(scale * 1.3, words, INK, HIGHLIGHT)
        labels.place(label, box.inflate(16 * scale, 16 * scale), below=True, colour=HIGHLIGHT)


def _lesson_panel(lesson: Lesson, done: int, total: int, direction: str) -> Widget:
    colours = [
        HIGHLIGHT if index < done else WHITE if index == done else DIVIDER_COLOUR for index in range(total)
    ]
    pips = Row([Meter(1, colour, thickness=6, grow=1) for colour in colours], gap=PROGRESS_WIDTH / total / 4)
    count = Text(f"Lesson {done + 1} of {total}", LABEL, align=RIGHT)
    header = Row([Text(lesson.title, NAME, size=32, grow=1), Column([count, pips], 2, width=PROGRESS_WIDTH)])
    body = Column([header, Paragraph(lesson.text, BODY, size=24, max_lines=5)], gap=6)
    # The foot keeps its room while it is empty, so that the panel holds still.
    words = Padding(Text(direction, STRONG, INK, size=26), (WIDE, 0))
    foot = Stack([Drawing(_draw_foot), words] if direction else [], height=FOOT_HEIGHT)
    contents = Column([Padding(body, (WIDE, 15, WIDE, 10)), foot], gap=0)
    return Panel(contents, 0, fill=INK, edge=HIGHLIGHT, width=WIDTH)


def _draw_foot(canvas: Canvas, box: FRect) -> None:
    bottom_corners = chamfer((*box.topleft, *box.size), 12)[3:]
    canvas.polygon([box.topleft, box.topright, *bottom_corners], HIGHLIGHT)


def _error_banner(error: str) -> Widget:
    return banner_plate(Row([Icon("warning", ENEMY, 24), Text(error, STRONG, size=22)], SMALL), ENEMY, WIDTH)


def _draw_ring(canvas: Canvas, box: FRect) -> None:
    ring = box.inflate(-RING_MARGIN, -RING_MARGIN)
    for colour, thickness in ((INK, 7), (HIGHLIGHT, 4)):
        canvas.polygon(chamfer((*ring.topleft, *ring.size), 10), edge=colour, width=thickness)
