"""This module lists what the player should know of but can't see, as it is off screen or behind a panel."""

from collections.abc import Callable, Container, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from pygame import Rect, Vector2

from game.engine.card_and_action_types import LEAST_PERCENT
from game.engine.forecast import Forecast
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Footprint, adjacent, distance
from game.render.theme import ENEMY, HIGHLIGHT, SECONDARY
from game.ui.board.camera import Camera
from game.ui.board.danger_plates import chance_of_loss
from game.ui.board.ground_marks import area_on_screen, place_name, recent_sightings, signal_marks
from game.ui.board.plates import Plate
from game.ui.board.unit_sprites import UnitSprite, map_position

SEEN_SHARE = 0.7
"""A figure is in sight if this middle share of its footprint is."""


class Concern(Enum):
    """Each is a reason for a marker. The first have the first choice of places."""

    FALLEN = auto()
    ENDANGERED = auto()
    ACTOR = auto()
    ENEMY = auto()
    ARRIVAL = auto()
    TARGET = auto()
    OBJECTIVE = auto()
    LAST_SEEN = auto()
    FALLEN_ENEMY = auto()


class Unseen(NamedTuple):
    concern: Concern
    plate: Plate
    at: Vector2
    unit: int | None = None


class Interests(NamedTuple):
    """This is what matters besides the enemies, the fallen and the objectives."""

    targets: Container[int]
    forecast: Forecast | None
    """Without one, those beside an enemy are taken to be in danger."""
    fallen_plate: Callable[[View, Unit], Plate | None]
    attackable: Container[int] = ()
    """The actor could attack these, whether or not they are still in the fight."""
    plated: Container[int] = ()
    """A plate in sight already gives the danger of each of these."""


def out_of_sight(
    view: View,
    sprites: Mapping[int, UnitSprite],
    camera: Camera,
    interests: Interests,
    hidden: Callable[[Rect], bool],
) -> Iterator[Unseen]:
    active = view.units.get(view.active or 0)
    side = view.side or (active.side if active else None)
    own = [unit for unit in view.units.values() if unit.side == side and unit.able]
    observers = [active] if active and active.side == side else own
    for id, sprite in sprites.items():
        pixels = SEEN_SHARE * sprite.size * camera.zoom
        box = Rect(camera.to_screen(*sprite.at), (0, 0)).inflate(max(2, pixels), max(2, pixels))
        if (unit := view.units.get(id)) and not unit.dead and hidden(box):
            where = _whereabouts(unit.footprint, observers)
            if found := _concern(view, unit, side, interests, Plate(unit.name, where, sprite.colour, "aim")):
                yield Unseen(*found, sprite.at, id)
    places = {row.objective.area: row for row in view.objectives if row.open and row.side == side}
    for area, row in places.items():
        if area and _mostly_hidden(area_on_screen(camera, view.terrain, area), hidden):
            where = _whereabouts(Footprint(*area.middle), observers)
            plate = Plate(place_name(row), where, HIGHLIGHT, "territory")
            yield Unseen(Concern.OBJECTIVE, plate, map_position(view.terrain, area.middle))
    for signal, words in signal_marks(view):
        at = map_position(view.terrain, signal.cell)
        if signal.side != side and hidden(Rect(camera.to_screen(*at), (2, 2))):
            where = _whereabouts(Footprint(*signal.cell), observers)
            yield Unseen(Concern.ARRIVAL, Plate(words, where, ENEMY, "warning"), at)
    for sighting in recent_sightings(view):
        at = map_position(view.terrain, sighting.footprint.cell, sighting.footprint.size)
        if sighting.unit not in sprites and hidden(Rect(camera.to_screen(*at), (2, 2))):
            where = _whereabouts(sighting.footprint, observers)
            plate = Plate(f"{sighting.identity.name} · last seen", where, SECONDARY, "sensor")
            yield Unseen(Concern.LAST_SEEN, plate, at)


def _concern(
    view: View, unit: Unit, side: str | None, interests: Interests, plain: Plate
) -> tuple[Concern, Plate] | None:
    if unit.side != side and unit.able and not unit.derelict:
        return Concern.ENEMY, plain
    if unit.side == side and not unit.able:
        plate = interests.fallen_plate(view, unit) or plain._replace(
            title=f"{unit.name} · down", icon="prone"
        )
        return Concern.FALLEN, plate._replace(detail=plain.detail)
    if unit.id in interests.plated:
        return None
    if unit.side == side and (danger := _danger(view, unit, interests.forecast)):
        return Concern.ENDANGERED, Plate(f"{unit.name} · {danger}", plain.detail, ENEMY, "warning")
    if view.active is not None and unit.id == view.units[view.active].mover:
        return Concern.ACTOR, plain._replace(detail="Acting now", icon="move")
    if unit.id in interests.targets:
        return Concern.TARGET, plain
    if unit.side != side and unit.id in interests.attackable:
        state = "empty" if unit.derelict else "down"
        return Concern.FALLEN_ENEMY, Plate(f"{unit.name} · {state}", plain.detail, SECONDARY, "prone")
    return None


def _danger(view: View, unit: Unit, forecast: Forecast | None) -> str:
    if forecast:
        chance = forecast.dangers.get(unit.id, 0)
        return chance_of_loss(unit, chance) if chance >= LEAST_PERCENT else ""
    enemies = (each for each in view.units.values() if each.side != unit.side and each.threat)
    return "in melee" if any(adjacent(each.footprint, unit.footprint) for each in enemies) else ""


def _whereabouts(place: Footprint, observers: list[Unit]) -> str:
    nearest = min(observers, key=lambda each: distance(each.footprint, place), default=None)
    if nearest is None or not (metres := distance(nearest.footprint, place)):
        return "Out of view"
    return f"{metres:.0f} m from {nearest.name}"


def _mostly_hidden(box: Rect, hidden: Callable[[Rect], bool]) -> bool:
    shares = (0.15, 0.5, 0.85)
    spots = [hidden(Rect(box.x + box.w * x, box.y + box.h * y, 1, 1)) for x in shares for y in shares]
    return sum(spots) >= len(spots) - len(shares)
