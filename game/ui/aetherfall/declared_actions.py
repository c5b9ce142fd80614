"""The board shows what each declared action is about to do, and whom a spell would catch."""

from collections.abc import Mapping
from typing import cast

import numpy as np
import pygame
from pygame import Surface, Vector2

from game.aetherfall.plans.affected_units import affected_by_spell
from game.aetherfall.plans.plan_types import CastPlan
from game.aetherfall.view import AetherfallView
from game.engine.card_and_action_types import percent
from game.engine.commands import EndTurn, Targeted
from game.grid.areas import Circle
from game.match.click_planner import ClickPreview
from game.render.theme import ENEMY, INK
from game.ui.aetherfall.colours import AETHER, SCHOOLS
from game.ui.board.camera import Camera
from game.ui.board.clouds_hazards_and_items import draw_thing, ring
from game.ui.board.event_animator import EventAnimator
from game.ui.board.label_chips import chip
from game.ui.board.label_placement import Labels, Rank
from game.ui.board.line_drawing import Pen, Stroke, stroke
from game.ui.board.unit_sprites import UnitSprite, map_position
from rules.aetherfall import spell_effects
from rules.caches import bounded_cache

CLEARANCE = 0.8
"""The metres that an arrow leaves round each figure."""


def draw_ground_marks(
    labels: Labels, camera: Camera, scale: float, view: AetherfallView, colours: Mapping[str, str]
) -> None:
    """Draw the weapons that lie where they fell."""
    for unit in view.units.values():
        for arm in unit.state.loadout.arms:
            if arm.lies_at:
                draw_thing(labels.screen, camera, view.terrain, "gear", arm.lies_at)


def annotate(
    labels: Labels, camera: Camera, scale: float, view: AetherfallView, animator: EventAnimator, aiming: bool
) -> None:
    """Draw each declared action, except while the animation is ahead of the view."""
    if animator.busy:
        return
    screen, terrain = labels.screen, view.terrain
    for unit in view.units.values():
        if (token := unit.token) is None or isinstance(token.command, EndTurn):
            continue
        colour, here = animator.sprites[unit.id].colour, map_position(terrain, unit.footprint.cell)
        if token.path:
            _dashed_line(
                tuple(tuple(map_position(terrain, cell)) for cell in token.path), colour, camera.zoom, scale
            ).draw(screen, camera.origin)
            ring(_circle(map_position(terrain, token.path[-1]), 0.45), colour, camera.zoom, scale).draw(
                screen, camera.origin
            )
        elif isinstance(token.command, Targeted) and (target := view.units.get(token.command.target)):
            _draw_arrow(screen, camera, scale, here, map_position(terrain, target.footprint.cell), colour)
        if unit.casting:
            ring(_circle(here, 0.8), AETHER, camera.zoom, scale).draw(screen, camera.origin)
        if token.command and not camera.is_far(scale):
            label = chip(scale * 0.9, f"{token.label} · {token.lands}", colour)
            box = animator.sprites[unit.id].box(camera, scale)
            labels.place(label, box, below=True, colour=colour, rank=Rank.DETAIL)


def _circle(middle: Vector2, radius: float) -> Circle:
    return Circle(middle.x, middle.y, radius)


@bounded_cache(64)
def _dashed_line(points: tuple[tuple[float, ...], ...], colour: str, zoom: int, scale: float) -> Stroke:
    return stroke([np.array(points) * zoom], Pen(colour, 2.4 * scale, 5 * scale, 7 * scale)).fused()


def _draw_arrow(
    screen: Surface, camera: Camera, scale: float, start: Vector2, end: Vector2, colour: str
) -> None:
    """Draw an arrow a little to one side, so that two units who face each other have one each."""
    if start == end:
        return
    heading = (end - start).normalize()
    aside, clear = heading.rotate(90) * 0.2, min(CLEARANCE, start.distance_to(end) / 3)
    start, end = start + heading * clear + aside, end - heading * clear + aside
    _dashed_line((tuple(start), tuple(end)), colour, camera.zoom, scale).draw(screen, camera.origin)
    tip = Vector2(camera.to_screen(*end))
    head = [tip, *(tip - heading.rotate(turn) * 14 * scale for turn in (-26, 26))]
    pygame.draw.polygon(screen, colour, head)
    pygame.draw.aalines(screen, INK, True, head)


class SpellArea:
    """The marks for how far each tier of a spell spreads, and for its chance of catching each other unit."""

    def __init__(
        self, plan: CastPlan, view: AetherfallView, sprites: dict[int, UnitSprite], zoom: int, scale: float
    ) -> None:
        self._sprites, self._scale = sprites, scale
        colour, middle = SCHOOLS[plan.spell.school], map_position(view.terrain, plan.target.footprint.cell)
        likely = {
            tier: spell_effects.effect_at_tier(plan.spell, tier)
            for tier, chance in plan.odds.tiers.items()
            if chance
        }
        radii = {each.radius for each in likely.values() if each.radius}
        self._rings = [ring(_circle(middle, radius + 0.3), colour, zoom, scale) for radius in radii]
        self._caught: dict[int, tuple[float, str]] = {}
        for tier, effect in likely.items():
            for unit in affected_by_spell(
                view.book, view.terrain, view.actor, plan.target, effect, view.units.values()
            )[1:]:
                chance = self._caught.get(unit.id, (0, ""))[0] + plan.odds.tiers[tier]
                self._caught[unit.id] = chance, ENEMY if effect.damage and unit.side == view.side else colour

    def settle(self) -> None:
        pass

    def draw_ground(self, screen: Surface, camera: Camera) -> None:
        for each in self._rings:
            each.draw(screen, camera.origin)

    def draw_labels(self, labels: Labels, camera: Camera) -> None:
        for id, (chance, colour) in self._caught.items():
            label = chip(
                self._scale * 0.9,
                f"{percent(chance)} caught",
                INK,
                colour,
                "warning" if colour == ENEMY else None,
            )
            labels.place(label, self._sprites[id].box(camera, self._scale), below=True, colour=colour)


def overlay(
    preview: ClickPreview, view: AetherfallView, sprites: dict[int, UnitSprite], zoom: int, scale: float
) -> SpellArea | None:
    plan = preview.focus.plan if preview.focus else None
    there = cast(AetherfallView, preview.there or view)
    return SpellArea(plan, there, sprites, zoom, scale) if isinstance(plan, CastPlan) else None
