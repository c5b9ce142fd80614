"""The objective panel, and the banner that announces a turn of events."""

from collections.abc import Mapping, Sequence

import pygame

from game.engine.objectives import Progress
from game.engine.scenario import Goal
from game.engine.view import View
from game.render.theme import CHOICE, DISABLED, PADDING, SECONDARY, TEXT, Typeface
from game.ui.toolkit.canvas import RIGHT, Canvas, text_width
from game.ui.toolkit.input import key_labels
from game.ui.toolkit.input.key_labels import InputDevice, key_name
from game.ui.toolkit.input.keys import MENU

WIDTH = 336
EXPLANATIONS = {
    Goal.ELIMINATE: "Leave none of them standing, nor any who come later.",
    Goal.REACH: "End a move inside the marked ground.",
    Goal.HOLD: "Scores at the end of each round in which you are inside the marked ground and no enemy is. "
    "The hidden count for neither side.",
    Goal.SURVIVE: "Scores at the end of each round in which one of yours still stands.",
    Goal.EXTRACT: "Move into the marked ground, then use Get out.",
    Goal.RETRIEVE: "Take it from beside it, carry it to the marked ground, then use Get out.",
    Goal.RESCUE: "Drag them to the marked ground alive, then use Get out.",
}


def paint_objectives(scale: float, view: View, side: str | None, colours: Mapping[str, str]) -> Canvas:
    """One side's objectives, and how far its rivals are with any ground of their own."""
    name, round, rounds = view.scenario.name, view.round, view.scenario.rounds
    rows = [row for row in view.objectives if row.side == side]
    rivals = [row for row in view.objectives if row.side != side and row.objective.area and row.open]
    canvas = Canvas(scale, WIDTH, 80 + 24 * (len(rows + rivals) + len(view.queues)))
    if side is None or (view.scenario.solo and side == view.scenario.sides[0].id):
        heading, accent = "Objective", CHOICE
    else:
        heading, accent = view.scenario.side(side).title, colours[side]
    canvas.plate(accent=accent)
    canvas.label(heading, PADDING, 28, accent, room=WIDTH / 2)
    canvas.label(f"Round {round} of {rounds}" if round else "Mustering", WIDTH - PADDING, 28, TEXT, RIGHT)
    canvas.text(name, PADDING, 60, 28, TEXT, Typeface.HEADING, room=WIDTH - 2 * PADDING - 48)
    canvas.keycap(
        key_name(MENU if key_labels.current.device is InputDevice.PAD else pygame.K_ESCAPE) or "Menu",
        WIDTH - PADDING,
        41,
        align=RIGHT,
    )
    canvas.hotspot(
        "menu",
        (WIDTH - PADDING - 48, 33, 56, 36),
        tip=("Menu", "Save, settings, the rules, and ways to stop."),
    )
    baseline = checklist(canvas, rows, PADDING, 88, WIDTH - 2 * PADDING, findable=True)
    for row in rivals:
        text, colour = f"{view.scenario.side(row.side).title}: {row.objective.title}", colours[row.side]
        canvas.text(text, PADDING, baseline, 16, colour, room=WIDTH - 2 * PADDING - 50)
        canvas.text(_score(row), WIDTH - PADDING, baseline, 16, colour, Typeface.STRONG, RIGHT)
        baseline += 24
    for queue in view.queues:
        title = view.scenario.side(queue.side).title
        text = f"Waiting for room: {', '.join(queue.forces) or title}"
        canvas.text(text, PADDING, baseline, 16, colours[queue.side], room=WIDTH - 2 * PADDING)
        tip = (
            text,
            f"{title} has units that will arrive at the start of a round, once there is room for them.",
        )
        canvas.hotspot("queue", (PADDING, baseline - 18, WIDTH - 2 * PADDING, 24), tip=tip, pressable=False)
        baseline += 24
    return canvas


def _score(row: Progress) -> str:
    if not row.at_least:
        return f"{row.have} / {row.need}"
    return "0 / ?" if row.need == 1 else f"{row.have} / {row.need}+"


def checklist(
    canvas: Canvas, rows: Sequence[Progress], x: float, baseline: float, width: float, findable: bool = False
) -> float:
    """With `findable`, a row that marks ground can be pressed, and its id is that ground's middle."""
    for row in rows:
        objective = row.objective
        canvas.fill(
            (x, baseline - 12, 12, 12), CHOICE if row.unlocked else DISABLED, outline=0 if row.met else 2
        )
        score = f"{_score(row)} rounds" if objective.terms.timed else _score(row)
        room = width - 30 - text_width(canvas.scale, score, 18, Typeface.STRONG)
        canvas.text(objective.title, x + 22, baseline, colour=TEXT if row.open else SECONDARY, room=room)
        canvas.text(score, x + width, baseline, 18, SECONDARY, Typeface.STRONG, RIGHT)
        tip = (
            objective.title,
            EXPLANATIONS[objective.kind],
            *(["The count is of those that you have seen. There may be more."] if row.at_least else []),
            *["Opens once the objective before it is met."] * (not row.unlocked),
        )
        box = x, baseline - 18, width, 24
        if findable and objective.area:
            canvas.hotspot(
                "place:{},{}".format(*objective.area.middle), box, tip=(*tip, "Click to look at it.")
            )
        else:
            canvas.hotspot("objective", box, tip=tip, pressable=False)
        baseline += 24
    return baseline
