"""The objective panel, and the banner that announces a turn of events."""

from collections.abc import Sequence

from game.battle.objectives import Progress
from game.battle.scenario import Goal
from game.ui.canvas import CENTRE, RIGHT, Canvas, text_width
from game.ui.theme import CHOICE, DISABLED, INK, PADDING, SECONDARY, TEXT, Face

WIDTH = 336
EXPLANATIONS = {
    Goal.ELIMINATE: "Leave no enemy standing, reinforcements included.",
    Goal.REACH: "End a move inside the marked ground.",
    Goal.HOLD: "Scores at the end of each round in which you are inside the marked ground and no enemy is.",
    Goal.SURVIVE: "Scores at the end of each round in which one of yours still stands.",
    Goal.EXTRACT: "Move into the marked ground, then use Get out.",
}


def paint_objectives(scale: float, name: str, round: int, rounds: int, rows: Sequence[Progress]) -> Canvas:
    canvas = Canvas(scale, WIDTH, 80 + 24 * len(rows))
    canvas.plate(accent=CHOICE)
    canvas.label("Objective", PADDING, 28, CHOICE)
    canvas.label(f"Round {round} of {rounds}", WIDTH - PADDING, 28, TEXT, RIGHT)
    canvas.text(name, PADDING, 60, 28, TEXT, Face.HEADING, room=WIDTH - 2 * PADDING - 48)
    canvas.keycap("Esc", WIDTH - PADDING - 32, 41)
    canvas.hotspot("menu", (WIDTH - PADDING - 38, 37, 42, 28), tip=("Menu", "Pause, restart or concede."))
    checklist(canvas, rows, PADDING, 88, WIDTH - 2 * PADDING)
    return canvas


def checklist(canvas: Canvas, rows: Sequence[Progress], x: float, baseline: float, width: float) -> float:
    for row in rows:
        objective = row.objective
        canvas.fill(
            (x, baseline - 12, 12, 12), CHOICE if row.unlocked else DISABLED, outline=0 if row.met else 2
        )
        unit = " rounds" if objective.kind in (Goal.HOLD, Goal.SURVIVE) else ""
        score = f"{row.have} / {row.need}{unit}"
        room = width - 30 - text_width(canvas.scale, score, 18, Face.STRONG)
        canvas.text(objective.title, x + 22, baseline, colour=TEXT if row.open else SECONDARY, room=room)
        canvas.text(score, x + width, baseline, 18, SECONDARY, Face.STRONG, RIGHT)
        tip = (
            objective.title,
            EXPLANATIONS[objective.kind],
            *["Opens once the objective before it is met."] * (not row.unlocked),
        )
        canvas.hotspot("objective", (x, baseline - 18, width, 24), tip=tip, pressable=False)
        baseline += 24
    return baseline


def paint_banner(scale: float, text: str, colour: str) -> Canvas:
    width = min(1100, text_width(scale, text, 22, Face.HEADING) + 48)
    canvas = Canvas(scale, width, 42)
    canvas.plate(fill=INK, edge=colour, cut=8)
    canvas.solid.clear()
    canvas.text(text, width / 2, 29, 22, colour, Face.HEADING, CENTRE, room=width - 32)
    return canvas
