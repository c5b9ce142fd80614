"""This module lists what the player should know of but can't see, as it is off screen or behind a panel."""

from collections.abc import Callable, Container, Iterator, Mapping
from enum import Enum, auto
from typing import NamedTuple

from pygame import Rect, Vector2

from game.engine.card_and_action_types import LEAST_PERCENT
from game.engine.forecast import Forecast, attacks_on
from game.engine.unit import Unit
from game.engine.view import View
from game.grid.cells import Footprint, adjacent, distance
from game.render.theme import ENEMY, HIGHLIGHT, SECONDARY
from game.ui.board.camera import Camera
from game.ui.board.danger_plates import danger_plate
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
    ATTACKER = auto()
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
    metres: float = 0
    """It is this far from the actor, or else from the nearest of the side."""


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
        unit = view.units.get(id)
        if unit is None or unit.dead or not hidden(box):
            continue
        if found := _concern(view, unit, side, interests, sprite.colour):
            yield Unseen(*found, sprite.at, id, _metres_from(observers, unit.footprint))
    places = {row.objective.area: row for row in view.objectives if row.open and row.side == side}
    for area, row in places.items():
        if area and _mostly_hidden(area_on_screen(camera, view.terrain, area), hidden):
            plate, at = (
                Plate(place_name(row), "", HIGHLIGHT, "territory"),
                map_position(view.terrain, area.middle),
            )
            yield Unseen(
                Concern.OBJECTIVE, plate, at, metres=_metres_from(observers, Footprint(*area.middle))
            )
    for signal, words in signal_marks(view):
        at = map_position(view.terrain, signal.cell)
        if signal.side != side and hidden(Rect(camera.to_screen(*at), (2, 2))):
            metres = _metres_from(observers, Footprint(*signal.cell))
            yield Unseen(Concern.ARRIVAL, Plate(words, "", ENEMY, "warning"), at, metres=metres)
    for sighting in recent_sightings(view):
        at = map_position(view.terrain, sighting.footprint.cell, sighting.footprint.size)
        if sighting.unit not in sprites and hidden(Rect(camera.to_screen(*at), (2, 2))):
            plate = Plate(f"{sighting.identity.name} · last seen", "", SECONDARY, "sensor")
            yield Unseen(Concern.LAST_SEEN, plate, at, metres=_metres_from(observers, sighting.footprint))


def _concern(
    view: View, unit: Unit, side: str | None, interests: Interests, colour: str
) -> tuple[Concern, Plate] | None:
    """Return why a unit is marked, if it is. Only what bears on a life has a plate of two lines."""
    plain, forecast = Plate(unit.name, "", colour, "aim"), interests.forecast
    if unit.side != side and unit.able and not unit.derelict:
        threat = (
            next((each for each in forecast.attacks if each.enemy == unit.id), None) if forecast else None
        )
        if forecast and threat and threat.scripted and threat.drop >= LEAST_PERCENT:
            return Concern.ATTACKER, plain._replace(
                detail=f"Will attack {forecast.units[threat.victim or 0].name}"
            )
        return Concern.ENEMY, plain
    if unit.side == side and not unit.able:
        down = plain._replace(title=f"{unit.name} · down", icon="prone")
        return Concern.FALLEN, interests.fallen_plate(view, unit) or down
    if unit.id in interests.plated:
        return None
    if unit.side == side and (plate := _danger(view, unit, forecast)):
        return Concern.ENDANGERED, plate
    if view.active is not None and unit.id == view.units[view.active].mover:
        return Concern.ACTOR, plain._replace(detail="Acting now", icon="move")
    if unit.id in interests.targets:
        return Concern.TARGET, plain
    if unit.side != side and unit.id in interests.attackable:
        state = "empty" if unit.derelict else "down"
        return Concern.FALLEN_ENEMY, Plate(f"{unit.name} · {state}", "", SECONDARY, "prone")
    return None


def _danger(view: View, unit: Unit, forecast: Forecast | None) -> Plate | None:
    if forecast:
        hunted = any(each.scripted for each in attacks_on(unit.id, forecast))
        endangered = hunted or forecast.dangers.get(unit.id, 0) >= LEAST_PERCENT
        return danger_plate(forecast, unit) if endangered else None
    enemies = (each for each in view.units.values() if each.side != unit.side and each.threat)
    in_melee = any(adjacent(each.footprint, unit.footprint) for each in enemies)
    return Plate(f"{unit.name} · in melee", "", ENEMY, "warning") if in_melee else None


def _metres_from(observers: list[Unit], place: Footprint) -> float:
    return min((distance(each.footprint, place) for each in observers), default=0)


def _mostly_hidden(box: Rect, hidden: Callable[[Rect], bool]) -> bool:
    shares = (0.15, 0.5, 0.85)
    spots = [hidden(Rect(box.x + box.w * x, box.y + box.h * y, 1, 1)) for x in shares for y in shares]
    return sum(spots) >= len(spots) - len(shares)
