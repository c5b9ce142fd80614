"""The route map draws a campaign's stops over a landscape, with the way that the company has come."""

import math
from functools import partial
from graphlib import TopologicalSorter

from pygame import FRect, Vector2

from game.campaign.definition import CampaignFile, Ending, Stop
from game.campaign.state import CampaignState, MissionResult
from game.render import svg_art
from game.render.theme import ALLY, ENEMY, HIGHLIGHT, INK, SECONDARY, TEXT
from game.ui.screens.campaign.wording import stop_services
from game.ui.shared.grade_marks import GRADE_COLOURS
from game.ui.toolkit.canvas import CENTRE, Canvas, text_width, wrap
from game.ui.toolkit.layout import Widget
from game.ui.toolkit.pictures import Drawing
from game.ui.toolkit.style import MEDIUM, SMALL, TIGHT

LANDSCAPE = """<svg width="{w}" height="{h}"><defs>
<linearGradient id="dusk" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{h}">
<stop offset="0" stop-color="#1B1B2B"/><stop offset="0.55" stop-color="#4A2A44"/>
<stop offset="1" stop-color="#8A4A48"/></linearGradient></defs>
<rect width="{w}" height="{h}" fill="url(#dusk)"/>{ridges}</svg>"""
RIDGES = ((0.5, "#3F2540"), (0.68, "#2E1D33"), (0.86, "#1E1526"))
"""Each ridge has a colour, and a crest that lies this share of the way down."""
RIDGE_STEP = 40
STOP_RADIUS, CURRENT_STOP_RADIUS, ICON_SIZE = 17, 21, 22
ROAD_WIDTH, TRAVELLED_ROAD_WIDTH = 2, 5
LABEL_SIZE, LABEL_LINE, LABEL_ASCENT, LABEL_FILL = 16, 18, 15, RIDGES[1][1]
LABEL_ABOVE, LABEL_BELOW = 10, 40
"""These are how far a name is from the centre of its stop."""


def route_map(state: CampaignState) -> Widget:
    return Drawing(partial(_draw, state), grow=1)


def _draw(state: CampaignState, canvas: Canvas, area: FRect) -> None:
    campaign = state.definition.campaign
    columns = _stops_by_depth(campaign)
    step = (area.width - 2 * MEDIUM) / len(columns)
    points = {
        id: Vector2(area.x + MEDIUM + step * (depth + 0.5), area.y + area.height * (row + 0.5) / len(ids))
        for depth, ids in enumerate(columns)
        for row, id in enumerate(ids)
    }
    visited = [campaign.start, *(result.to for result in state.results)]
    results = {(start, result.to): result for start, result in zip(visited, state.results, strict=False)}
    _draw_landscape(canvas, area)
    for start in points:
        for end in campaign.onward(start):
            _draw_road(canvas, points[start], points[end], results.get((start, end)), step)
    for id, point in points.items():
        stop, current = campaign.stops[id], id == state.at
        _draw_stop(canvas, stop, point, current, id in visited)
        _draw_name(canvas, stop.name, point, area, HIGHLIGHT if current else TEXT, step)


def _stops_by_depth(campaign: CampaignFile) -> list[list[str]]:
    """Return the stops that can be reached, in columns, each after all that lead to it."""
    last_first = TopologicalSorter({id: campaign.onward(id) for id in campaign.stops}).static_order()
    depths = {campaign.start: 0}
    for id in reversed(list(last_first)):
        if id in depths:
            for onward in campaign.onward(id):
                depths[onward] = max(depths.get(onward, 0), depths[id] + 1)
    return [
        [id for id in campaign.stops if depths.get(id) == depth] for depth in range(max(depths.values()) + 1)
    ]


def _draw_landscape(canvas: Canvas, area: FRect) -> None:
    width, height = max(1, round(area.width)), max(1, round(area.height))
    ridges = ""
    for level, colour in RIDGES:
        crest = (
            f"{x},{height * level + 9 * math.sin(x * level / 23) + 7 * math.sin(x / 61):.0f}"
            for x in range(0, width + RIDGE_STEP, RIDGE_STEP)
        )
        ridges += f'<path d="M0,{height} {" ".join(crest)} {width},{height}Z" fill="{colour}"/>'
    size = width * canvas.scale, height * canvas.scale
    canvas.picture(
        svg_art.render_svg(LANDSCAPE.format(w=width, h=height, ridges=ridges), size), area.x, area.y
    )


def _draw_road(
    canvas: Canvas, start: Vector2, end: Vector2, result: MissionResult | None, step: float
) -> None:
    """Draw the road between two stops. If the company hasn't taken it, `result` is None."""
    ends = [(start.x, start.y), (end.x, end.y)]
    if result is None:
        canvas.polygon(ends, edge=SECONDARY, width=ROAD_WIDTH)
        return
    label, colour = ("won", ALLY) if result.won else ("lost", ENEMY)
    canvas.polygon(ends, edge=colour, width=TRAVELLED_ROAD_WIDTH)
    if result.grade:
        label, colour = result.grade.label, GRADE_COLOURS[result.grade]
    x, y = (start + end) / 2
    _draw_label(canvas, label, x, y - MEDIUM, colour, step / 2)


def _draw_stop(canvas: Canvas, stop: Stop, point: Vector2, current: bool, visited: bool) -> None:
    x, y = point
    colour = HIGHLIGHT if current else ALLY if visited else SECONDARY
    canvas.disc(x, y, CURRENT_STOP_RADIUS if current else STOP_RADIUS, colour)
    canvas.icon(_stop_icon(stop), x - ICON_SIZE / 2, y - ICON_SIZE / 2, INK, ICON_SIZE)
    services = ", ".join(stop_services(stop)) or "No services"
    tip = stop.name, "The end." if stop.ending else f"{services}. Scenes: {stop.scenes}."
    canvas.hotspot(
        "stop", (x - ICON_SIZE, y - ICON_SIZE, 2 * ICON_SIZE, 2 * ICON_SIZE), tip=tip, pressable=False
    )


def _draw_name(canvas: Canvas, name: str, point: Vector2, area: FRect, colour: str, step: float) -> None:
    room, above = step - SMALL, point.y < area.centery - STOP_RADIUS
    two_lines_fit = above or point.y + LABEL_BELOW + LABEL_LINE <= area.bottom
    lines = wrap(canvas.scale, name, room, LABEL_SIZE, 2) if two_lines_fit else [name]
    baseline = point.y - LABEL_ABOVE - LABEL_LINE * len(lines) if above else point.y + LABEL_BELOW
    for line in lines:
        _draw_label(canvas, line, point.x, baseline, colour, room)
        baseline += LABEL_LINE


def _draw_label(canvas: Canvas, text: str, x: float, baseline: float, colour: str, room: float) -> None:
    width = min(room, text_width(canvas.scale, text, LABEL_SIZE)) + SMALL
    canvas.fill((x - width / 2, baseline - LABEL_ASCENT, width, LABEL_LINE + 1), LABEL_FILL, TIGHT)
    canvas.text(text, x, baseline, LABEL_SIZE, colour, align=CENTRE, room=room)


def _stop_icon(stop: Stop) -> str:
    if stop.ending:
        return "extract" if stop.ending is Ending.WON else "skull"
    return "cover" if stop.ward else "treat" if stop.facility else "repair" if stop.depot else "flame"
