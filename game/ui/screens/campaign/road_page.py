"""The page of the road: the map of the campaign, and the missions on offer."""

import math
from graphlib import TopologicalSorter

import pygame
from pygame import FRect, Surface, Vector2

from game.campaign import mission_setup
from game.campaign.definition import CampaignFile, Ending, Stop, places
from game.campaign.state import CampaignState
from game.render import svg_art
from game.render.theme import ALLY, CHOICE, ENEMY, INK, RULE, SECONDARY, TEXT, Typeface
from game.ui.screens.builder.parts import heading, paragraph
from game.ui.screens.campaign.order_buttons import OrderButtons, StopPosition
from game.ui.toolkit import widgets
from game.ui.toolkit.canvas import CENTRE, Box, Canvas, capitals, text_width, wrap

MISSIONS, MOST_THREAT = 330, 4
LAND = """<svg width="{w}" height="{h}"><defs>
<linearGradient id="dusk" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{h}">
<stop offset="0" stop-color="#1B1B2B"/><stop offset="0.55" stop-color="#4A2A44"/>
<stop offset="1" stop-color="#8A4A48"/></linearGradient></defs>
<rect width="{w}" height="{h}" fill="url(#dusk)"/>{ridges}</svg>"""
RIDGES = ((0.5, "#3F2540"), (0.68, "#2E1D33"), (0.86, "#1E1526"))
PICTURE = 420


def services(stop: Stop) -> list[str]:
    offered = {"Ward": stop.ward, "Medical facility": stop.facility, "Depot": stop.depot}
    names = [name for name, there in offered.items() if there]
    return [*names, f"{stop.market.label} market"] if stop.market else names


def paint(
    canvas: Canvas, area: FRect, counter: OrderButtons, state: CampaignState, place: StopPosition
) -> None:
    paragraph(canvas, state.stop.text, (area.x, area.y, area.width, 60), 20, TEXT)
    top = area.bottom - MISSIONS
    draw_route(canvas, state, FRect(area.x, area.y + 68, area.width, top - area.y - 80))
    recall, stakes = state.definition.campaign.recall, "A defeat or a retreat also leads on"
    stakes += f". Defeats so far: {state.defeats}; {recall.defeats} end the campaign" if recall else ""
    heading(canvas, "The way on", area.x, top, area.width, stakes)
    step = (area.width + 8) / len(state.missions)
    for index, id in enumerate(state.missions):
        _mission(
            canvas,
            state,
            id,
            (area.x + step * index, top + 36, step - 8, MISSIONS - 36),
            not index,
            dict(place.pictures).get(id),
        )


def _mission(
    canvas: Canvas, state: CampaignState, id: str, box: Box, first: bool, picture: Surface | None
) -> None:
    (x, y, width, height), campaign, setup = box, state.definition.campaign, state.definition.setups[id]
    mission, scenario = campaign.missions[id], setup.scenario
    canvas.plate(box, fill=INK, cut=10)
    frame = max(0, min(width - 470, PICTURE)), height - 24
    left, inner = x + 18 + frame[0] + 8 * bool(frame[0]), width - 44 - frame[0]
    canvas.fill((x + 12, y + 12, *frame), RULE)
    if picture and frame[0] > 1:
        crop = pygame.Rect(0, 0, *frame).fit(picture.get_rect())
        size = round(frame[0] * canvas.scale), round(frame[1] * canvas.scale)
        canvas.picture(pygame.transform.smoothscale(picture.subsurface(crop), size), x + 12, y + 12)
    canvas.text(capitals(scenario.name), left, y + 42, 32, TEXT, Typeface.DISPLAY, room=inner - 84)
    for level in range(MOST_THREAT):
        canvas.diamond(x + width - 80 + level * 18, y + 30, 8, ENEMY if level < scenario.threat else RULE)
    paragraph(canvas, scenario.summary, (left, y + 52, inner, 50), 18, TEXT)
    people, frames = (len(places(setup, kind)) for kind in ("character", "frame"))
    enemies = ", ".join(f"{count} {name}" for name, count in mission_setup.opposition(setup).items())
    spoils = [
        *[f"{mission.pay} scrip"] * bool(mission.pay),
        *mission.salvage,
        *["a milestone"] * mission.milestone,
    ]
    won, lost = (
        campaign.stops[mission.won].name,
        campaign.stops[campaign.leads_to(id, False, state.defeats + 1)].name,
    )
    facts = {
        "Room for": f"{people} on foot" + f", and {frames} Frame{'s' * (frames > 1)}" * bool(frames),
        "Against": enemies if state.intel else "Not known",
        "Spoils": ", ".join(spoils) or "None",
        "Leads to": won + f"; if lost, {lost}" * (won != lost),
    }
    for row, (label, value) in enumerate(facts.items()):
        baseline = y + 128 + 27 * row
        canvas.label(label, left, baseline)
        canvas.text(
            value,
            left + 88,
            baseline,
            18,
            ALLY if label == "Against" and state.intel else TEXT,
            room=inner - 88,
        )
        canvas.hotspot("fact", (left, baseline - 19, inner, 26), tip=(label, value), pressable=False)
    foot = y + height - 64
    canvas.button(
        f"mission:{id}",
        "Briefing",
        (left, foot, min(260, inner - 112), 48),
        pygame.K_RETURN if first else None,
        first,
    )
    tip = "Pass it by", "It counts as a defeat, and earns no XP."
    widgets.tab(canvas, f"forfeit:{id}", "Pass it by", (x + width - 122, foot, 104, 48), tip=tip)


def _columns(campaign: CampaignFile) -> list[list[str]]:
    """The stops that can be reached, each after all that lead to it."""
    depths = {campaign.start: 0}
    for id in reversed(
        list(TopologicalSorter({id: campaign.onward(id) for id in campaign.stops}).static_order())
    ):
        for onward in campaign.onward(id) if id in depths else ():
            depths[onward] = max(depths.get(onward, 0), depths[id] + 1)
    return [
        [id for id in campaign.stops if depths.get(id) == depth] for depth in range(max(depths.values()) + 1)
    ]


def draw_route(canvas: Canvas, state: CampaignState, area: FRect) -> None:
    campaign = state.definition.campaign
    _landscape(canvas, area)
    columns = _columns(campaign)
    step = (area.width - 24) / len(columns)
    at = {
        id: Vector2(area.x + 12 + step * (depth + 0.5), area.y + area.height * (row + 0.5) / len(ids))
        for depth, ids in enumerate(columns)
        for row, id in enumerate(ids)
    }
    been = [campaign.start, *(leg.to for leg in state.legs)]
    results = {(start, leg.to): leg.won for start, leg in zip(been, state.legs, strict=False)}
    for start in at:
        for end in campaign.onward(start):
            won = results.get((start, end))
            colour = SECONDARY if won is None else ALLY if won else ENEMY
            canvas.polygon(
                [(at[each].x, at[each].y) for each in (start, end)],
                edge=colour,
                width=2 if won is None else 5,
            )
            if won is not None:
                middle = (at[start] + at[end]) / 2
                canvas.text(
                    "won" if won else "lost", middle.x, middle.y - 12, 16, colour, align=CENTRE, room=step / 2
                )
    for id, (x, y) in at.items():
        stop, here = campaign.stops[id], id == state.at
        colour = CHOICE if here else ALLY if id in been else SECONDARY
        canvas.disc(x, y, 21 if here else 17, colour)
        canvas.icon(_sign(stop), x - 11, y - 11, INK, 22)
        lines = wrap(canvas.scale, stop.name, step - 8, 16, most=2)
        top = y - 10 - 18 * len(lines) if y < area.centery - 20 else y + 40
        for row, line in enumerate(lines):
            wide = min(step - 6, text_width(canvas.scale, line, 16)) + 8
            canvas.fill((x - wide / 2, top + 18 * row - 15, wide, 19), RIDGES[1][1], 4)
            canvas.text(line, x, top + 18 * row, 16, colour if here else TEXT, align=CENTRE, room=step - 6)
        offers = (
            "The end."
            if stop.ending
            else f"{', '.join(services(stop)) or 'No services'}. Scenes: {stop.scenes}."
        )
        canvas.hotspot("stop", (x - 22, y - 22, 44, 44), tip=(stop.name, offers), pressable=False)


def _landscape(canvas: Canvas, area: FRect) -> None:
    width, height = max(1, round(area.width)), max(1, round(area.height))
    ridges = ""
    for level, colour in RIDGES:
        crest = (
            f"{x},{height * level + 9 * math.sin(x * level / 23) + 7 * math.sin(x / 61):.0f}"
            for x in range(0, width + 40, 40)
        )
        ridges += f'<path d="M0,{height} {" ".join(crest)} {width},{height}Z" fill="{colour}"/>'
    size = width * canvas.scale, height * canvas.scale
    canvas.picture(svg_art.svg(LAND.format(w=width, h=height, ridges=ridges), size), area.x, area.y)


def _sign(stop: Stop) -> str:
    if stop.ending:
        return "extract" if stop.ending is Ending.WON else "skull"
    return "cover" if stop.ward else "treat" if stop.facility else "repair" if stop.depot else "flame"
