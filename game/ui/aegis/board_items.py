"""Ash & Aegis has its own icons for conditions, and its own things that lie on the board."""

from pygame import Surface

from game.aegis.view import AegisView
from game.grid.areas import Circle
from game.render.theme import ENEMY
from game.ui.board.camera import Camera
from game.ui.board.clouds_hazards_and_items import draw_thing, ring
from game.ui.board.unit_sprites import map_position
from rules.aegis.chimera.form_abilities import PEARLS

CONDITION_ICONS = {
    "Dying": "skull",
    "Stabilised": "treat",
    "Critical": "warning",
    "Held": "rend",
    "Hidden": "hide",
    "Taking cover": "cover",
    "Pinned": "pinned",
    "Overwatch": "overwatch",
    "Dormant": "dormant",
    "Dragging": "drag",
    "Pearls": "pearl",
    "Offline": "emp",
    "Poisoned": "hazard",
    "Acid": "acid",
    "Unstable": "stabilise",
    "Siege Mode": "cover",
    "Empty": "seat",
    "Bleed": "link",
}
GEAR_DRAWINGS = {PEARLS: "pearls"}


def draw_charges(screen: Surface, camera: Camera, scale: float, view: AegisView) -> None:
    """Draw each planted charge, in a ring as wide as its blast."""
    for charge in view.charges:
        x, y = map_position(view.terrain, charge.cell)
        ring(Circle(x, y, charge.blast.radius + 0.5), ENEMY, camera.zoom, scale).draw(screen, camera.origin)
        draw_thing(screen, camera, view.terrain, "charge", charge.cell)
