"""The panel of what holds for every side: map, objective, budget, light and difficulty."""

from typing import NamedTuple

import pygame

from game.render.theme import CHOICE, DISABLED, ENEMY, INK, RULE, SECONDARY, TEXT, Typeface
from game.render.title_backdrop import weathered
from game.skirmish.battle_setup import describe
from game.skirmish.choices import Skirmish, SkirmishMission
from game.skirmish.map_sources import MapListing
from game.ui.screens.briefing.player_rows import DIFFICULTIES
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, RIGHT, Canvas, capitals, wrap
from game.ui.toolkit.widgets import ROW
from rules.aegis.book import Book
from rules.aegis.options import Options
from rules.terms import Light

WIDTH, INSET = 416, 24
INNER = WIDTH - 2 * INSET
LEAST_HEIGHT = 852
ARROW = 48


class Notice(NamedTuple):
    text: str = ""
    icon: str = "warning"


def paint_terms(
    scale: float, height: float, book: Book, skirmish: Skirmish, map: MapListing, notice: Notice, ready: bool
) -> Canvas:
    canvas, heading = Canvas(scale, WIDTH, height), Canvas(scale, INNER, 72)
    canvas.plate(accent=CHOICE)
    heading.text("SKIRMISH", 0, 60, 72, TEXT, Typeface.DISPLAY, tracking=2)
    canvas.picture(weathered(heading.surface), INSET, 16)
    gap = min(24, (height - LEAST_HEIGHT) / 7)
    y = 110 + gap

    def section(label: str, depth: float, note: str = "") -> float:
        nonlocal y
        top, y = y + 10, y + depth + gap
        canvas.label(label, INSET, top - 10, CHOICE)
        canvas.text(note, WIDTH - INSET, top - 10, 16, SECONDARY, align=RIGHT)
        return top

    _map(canvas, map.name, section("Map", 86, map.note))
    top = section("Objective", 124, f"Within {book.skirmish.rounds} rounds")
    missions = {each.value: describe(book, each) for each in SkirmishMission}
    widgets.choices(canvas, "mission", "", missions, skirmish.mission, (INSET, top, INNER, ROW))
    canvas.lines(wrap(scale, missions[skirmish.mission][1], INNER, 17, 2), INSET, top + 57, 17, SECONDARY)
    budgets = book.skirmish.budgets
    share = sum(each <= skirmish.budget for each in budgets) / len(budgets)
    box = INSET, section("Budget", 74), INNER, ROW
    widgets.stepper(canvas, "budget", "", f"{skirmish.budget} points a side", box, share)
    lights = {each.value: (each.label, _light(book, each)) for each in Light}
    widgets.choices(canvas, "light", "", lights, skirmish.light, (INSET, section("Light", 74), INNER, ROW))
    box = INSET, section("Difficulty", 74, "Of the computer’s Chimera"), INNER, ROW
    widgets.choices(canvas, "difficulty", "", DIFFICULTIES, skirmish.difficulty, box)
    usual = Options.of(skirmish.options) == Options.of(book.skirmish.options)
    box = INSET, section("Rules", 74, "As usual" if usual else "Changed"), INNER, ROW - 8
    widgets.tab(canvas, "options", "Rule options", box)
    _foot(canvas, notice, ready)
    return canvas


def _light(book: Book, light: Light) -> str:
    tn, sight = book.core.light[light], book.skirmish.sight.get(light)
    return (f"{tn:+} to the TN of an attack." if tn else "No modifier.") + (
        f" Sight ends at {sight:g} m." if sight else ""
    )


def _map(canvas: Canvas, name: str, top: float) -> None:
    canvas.plate((INSET + ARROW + 4, top, INNER - 2 * ARROW - 8, ARROW), fill=INK, cut=6)
    canvas.text(
        capitals(name), WIDTH / 2, top + 34, 28, TEXT, Typeface.DISPLAY, CENTRE, room=INNER - 2 * ARROW - 24
    )
    for way, x, tip in ((-1, INSET, "Previous map"), (1, WIDTH - INSET - ARROW, "Next map")):
        widgets.tab(canvas, f"map:{way}", "", (x, top, ARROW, ARROW), tip=(tip,))
        middle, y = x + ARROW / 2, top + ARROW / 2
        canvas.polygon([(middle - 5 * way, y - 9), (middle + 7 * way, y), (middle - 5 * way, y + 9)], TEXT)


def _foot(canvas: Canvas, notice: Notice, ready: bool) -> None:
    top = canvas.height - INSET - 108
    if notice.text:
        lines = wrap(canvas.scale, notice.text, INNER - 36, 17, 4)
        y = top - 14 - 23 * len(lines)
        canvas.icon(notice.icon, INSET, y + 2, CHOICE if ready else ENEMY, 26)
        canvas.lines(lines, INSET + 36, y + 20, 17)
    box = INSET, top, INNER, 56
    if ready:
        canvas.button("start", "To the briefing", box, pygame.K_RETURN, primary=True)
    else:
        canvas.plate(box, fill=INK, edge=RULE, cut=8)
        canvas.text("NOT READY", INSET + 18, top + 37, 26, DISABLED, Typeface.DISPLAY, tracking=1)
        canvas.hotspot("start", box, (pygame.K_RETURN,))
    half = (INNER - 8) / 2
    canvas.button("back", "Back", (INSET, top + 64, half, 44), pygame.K_ESCAPE)
    # It has no tip, which would hide the notice of where the file went.
    widgets.tab(
        canvas, "keep-scenario", "Keep as a scenario", (INSET + half + 8, top + 64, half, 44), live=ready
    )
