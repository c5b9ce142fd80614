"""Each soldier has a face, and a colour of their own within their side's.

Where these were not chosen, they come from the name and the number by which the viewer knows the unit.
"""

from game.engine.components import Identity
from game.render import svg_art
from game.render.faces import Face, face_of
from game.render.miniature_sprites import TEAM_BLUE
from game.render.theme import SIDE_COLOURS
from game.render.vehicle_sprites import is_vehicle_art
from rules.looks import OwnColour

OTHER_COLOURS = (
    ("#8F9BFF", "#4FF0C0", "#A9DC55", "#C79BFF", "#3C7DF0", "#2FB3B3", "#55C873"),
    ("#FFA53C", "#FF6C96", "#C9402F", "#D9884A", "#D14A78"),
    ("#FFB0EE", "#E033B4", "#B04A9E"),
    ("#C8E65A", "#45B067", "#8FAE45"),
)
SOLDIER_COLOURS = {side: (side, *others) for side, others in zip(SIDE_COLOURS, OTHER_COLOURS, strict=True)}


def wears_colours(miniature: str) -> bool:
    """Return whether a miniature is painted for its wearer, as a Chimera or a vehicle is not."""
    return not is_vehicle_art(miniature) and TEAM_BLUE in svg_art.miniature(miniature).markup


def unit_colour(who: Identity, side_colour: str) -> str:
    if not wears_colours(who.miniature):
        return side_colour
    return own_colour(who.looks.colour, side_colour, who.number)


def own_colour(chosen: OwnColour | None, side_colour: str, number: int = 1) -> str:
    """Return a side's shade of a chosen colour, or else the shade for a place on its roster."""
    colours = SOLDIER_COLOURS[side_colour]
    return colours[(list(OwnColour).index(chosen) if chosen else number - 1) % len(colours)]


def unit_face(who: Identity) -> Face | None:
    has_face = wears_colours(who.miniature) or who.looks.portrait or who.looks.token
    return face_of(who.name, who.looks, who.scars) if has_face else None
