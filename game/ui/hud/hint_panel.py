"""A veteran's hint, and the turns and places that it chose between."""

import numpy as np
import pygame
from pygame import Surface

from game.engine.bots.reasoning import Reasoning
from game.engine.commands import Move
from game.match.hints import Hint, in_words, middle
from game.render.theme import ALLY, CHOICE, ENEMY, INK, SECONDARY, TEXT, Typeface
from game.ui.board.camera import Camera
from game.ui.board.label_chips import centred, chip
from game.ui.board.unit_sprites import spot
from game.ui.toolkit.canvas import RIGHT, Canvas
from game.ui.toolkit.input.keys import HINT

WIDTH, INSET, ROW, COLUMN, BUTTON = 720, 20, 26, 70, 150
MOST_OPTIONS = 5
COLUMNS = {
    "Deals": "What its attacks are expected to take, in hundredths of a soldier dropped.",
    "Risks": "What it stands to lose where it ends the turn, weighed by its caution.",
    "Ground": "For the objective, cover and company, less the effort of moving.",
    "Score": "What it deals, less what it risks, plus the ground.",
}
UNWEIGHED = "Nothing was weighed: a veteran does this by a fixed rule."
AWAITED = "Reasons show for a hint, and as a veteran whose side you can see weighs its turn."
THEN = " › "


def paint_advice(scale: float, advice: Hint, room: float) -> Canvas:
    width = min(WIDTH, room)
    first, *rest = in_words(advice.view, advice.steps)
    canvas, inner = Canvas(scale, width, 76), width - 3 * INSET - BUTTON - 44
    canvas.plate(accent=CHOICE)
    canvas.icon("hint", INSET, 22, CHOICE)
    canvas.text(first, INSET + 44, 34, 26, TEXT, Typeface.HEADING, room=inner)
    after = f"Then: {THEN.join(rest)}" if rest else f"What a veteran would do as {advice.view.actor.name}"
    canvas.text(after, INSET + 44, 60, 18, SECONDARY, room=inner)
    canvas.button("advice", "Do it", (width - INSET - BUTTON, 16, BUTTON, 44), HINT, primary=True)
    return canvas


def paint_reasons(scale: float, reasoning: Reasoning | None, hinted: bool, room: float) -> Canvas:
    width, options = min(WIDTH, room), reasoning.options[:MOST_OPTIONS] if reasoning else []
    canvas = Canvas(scale, width, 52 + ROW * len(options))
    canvas.plate()
    if reasoning is None:
        text = UNWEIGHED if hinted else AWAITED
        canvas.text(text, INSET, 32, 18, SECONDARY, room=width - 2 * INSET)
        return canvas
    edges = [width - INSET - COLUMN * index for index in reversed(range(len(COLUMNS)))]
    inner = edges[0] - COLUMN - INSET
    canvas.text(f"{reasoning.view.actor.name} weighed", INSET, 30, 20, TEXT, Typeface.HEADING, room=inner)
    for edge, (name, meaning) in zip(edges, COLUMNS.items(), strict=True):
        canvas.text(name, edge, 30, 17, SECONDARY, align=RIGHT)
        canvas.hotspot(name, (edge - COLUMN, 10, COLUMN, ROW), tip=(name, meaning), pressable=False)
    for index, option in enumerate(options):
        y, colour = 58 + ROW * index, TEXT if index else CHOICE
        plan = THEN.join(in_words(reasoning.view, option.steps))
        canvas.text(f"{index + 1}  {plan}", INSET, y, 18, colour, room=inner)
        for edge, figure in zip(
            edges, (option.dealt, option.taken, option.purpose, option.score), strict=True
        ):
            canvas.text(str(round(figure)).replace("-", "−"), edge, y, 18, colour, Typeface.STRONG, RIGHT)
    return canvas


def draw_reasons(screen: Surface, camera: Camera, scale: float, reasoning: Reasoning) -> None:
    """A disc on each place that is better than staying, a cross on each that is worse, both by how much."""
    view, gains = reasoning.view, reasoning.merits - reasoning.merits[0]
    shares = gains / max(1, np.percentile(abs(gains), 90))
    for (x, y), share in zip(reasoning.cells.tolist(), shares.clip(-1, 1).tolist(), strict=True):
        at = pygame.Vector2(camera.to_screen(*spot(view.terrain, middle(view, (x, y)))))
        radius = max(2, camera.zoom * (0.08 + 0.22 * abs(share)))
        if share >= 0:
            pygame.draw.circle(screen, INK, at, radius + 1.5)
            pygame.draw.circle(screen, ALLY, at, radius)
        for arm in ((radius, radius), (radius, -radius)) if share < 0 else ():
            pygame.draw.line(screen, ENEMY, at - arm, at + arm, max(2, round(2 * scale)))
    for number, option in reversed(list(enumerate(reasoning.options[:MOST_OPTIONS], 1))):
        ends = [step.to for step in option.steps if isinstance(step, Move)] or [view.actor.footprint.cell]
        label = chip(scale, str(number), INK, TEXT if number > 1 else CHOICE)
        centred(screen, label, *camera.to_screen(*spot(view.terrain, middle(view, ends[-1]))))
