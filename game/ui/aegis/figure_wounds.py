"""A hurt location is marked on its figure."""

from game.aegis.unit import AegisUnit
from game.render.unit_looks import wears_colours
from game.render.wound_marks import (
    BLOOD_STAIN,
    ICHOR_STAIN,
    SCORCH,
    Spot,
    WoundMark,
    WoundMarks,
    marks_for_health,
    with_mark,
)
from rules.aegis.terms import BodyType, Location
from rules.aegis.units.body import BodyPart

SPOTS = {
    Location.HEAD: Spot.HEAD,
    Location.TORSO: Spot.BODY,
    Location.RIGHT_ARM: Spot.RIGHT_ARM,
    Location.LEFT_ARM: Spot.LEFT_ARM,
    Location.RIGHT_LEG: Spot.RIGHT_LEG,
    Location.LEFT_LEG: Spot.LEFT_LEG,
    Location.FRONT_RIGHT_LEG: Spot.RIGHT_ARM,
    Location.FRONT_LEFT_LEG: Spot.LEFT_ARM,
}


def unit_wounds(unit: AegisUnit) -> WoundMarks:
    marks: WoundMarks = ()
    for location in unit.state.body.locations:
        marks = with_wound(marks, unit.identity.miniature, location, unit.state.body[location])
    return marks


def with_wound(marks: WoundMarks, miniature: str, location: Location, part: BodyPart) -> WoundMarks:
    """Return a figure's marks with one location brought up to date. An empty first pool is a grave wound."""
    if part.share == 1 or part.build is BodyType.HULL:
        return marks
    if part.build is BodyType.VITALITY:
        return marks_for_health(part.share, ICHOR_STAIN)
    flesh = BLOOD_STAIN if wears_colours(miniature) else ICHOR_STAIN
    colour = flesh if part.build is BodyType.FLESH else SCORCH
    return with_mark(marks, WoundMark(SPOTS[location], not part.first, colour))
