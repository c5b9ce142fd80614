"""The initiative strip: who acts now, and who after."""

import math
from collections.abc import Mapping

from game.engine.unit import Unit
from game.engine.view import View
from game.render.miniature_sprites import portrait
from game.render.theme import ALLY, RULE, SECONDARY, TEXT, WHITE, Typeface
from game.text.glossary import explain
from game.ui.hud.preview_parts import badge
from game.ui.toolkit.canvas import CENTRE, Canvas

SLOT, ACTIVE_SLOT, DIVIDER = 67, 84, 50
MOST = 14


def paint_initiative(
    scale: float, view: View, colours: Mapping[str, str], page: int = 0, room: float = math.inf
) -> Canvas:
    """An order too long for the strip is shown a page at a time, and the pages go round."""
    most = int(min(MOST, (room - 23 - ACTIVE_SLOT - DIVIDER) / SLOT + 1))
    now = [id for id in (view.active, *view.waiting) if id in view.order]
    queue = now + [id for id in view.order if id not in now]
    paged = len(queue) > most
    first = page % math.ceil(len(queue) / (most - 1)) * (most - 1) if paged else 0
    shown = queue[first : first + most - paged]
    now, later = [id for id in shown if id in now], [id for id in shown if id not in now]
    width = 23 + SLOT * len(shown) + (ACTIVE_SLOT - SLOT) * (view.active in now) + DIVIDER * bool(later)
    # Every page is as wide as any can be, so that its button stays under the pointer.
    canvas = Canvas(scale, 23 + SLOT * (most - 1) + ACTIVE_SLOT + DIVIDER if paged else width, 100, view.book)
    canvas.plate()
    x = 14.0
    for id in now:
        x = _slot(canvas, view.units[id], colours, x, id == view.active)
    if later:
        canvas.fill((x + 21, 10, 1, 18), RULE)
        canvas.fill((x + 21, 72, 1, 18), RULE)
        canvas.label("Rnd", x + 22, 46, align=CENTRE)
        canvas.text(str(view.round + 1), x + 22, 67, 22, TEXT, Typeface.HEADING, CENTRE)
        x += DIVIDER
    for id in later:
        x = _slot(canvas, view.units[id], colours, x, active=False)
    if paged:
        _pager(
            canvas, x if len(shown) == most - 1 else canvas.width - SLOT - 9, len(queue) - first - len(shown)
        )
    return canvas


def _pager(canvas: Canvas, x: float, left: int) -> None:
    width = canvas.width - 14 - x
    canvas.fill((x, 10, width, 60), RULE, outline=1)
    canvas.text(f"+{left}" if left else "…", x + width / 2, 50, 28, TEXT, Typeface.HEADING, CENTRE)
    canvas.text("More" if left else "Back", x + width / 2, 90, 16, SECONDARY, Typeface.STRONG, CENTRE)
    canvas.hotspot("initiative", (x - 2, 8, width + 4, 86))


def _slot(canvas: Canvas, unit: Unit, colours: Mapping[str, str], x: float, active: bool) -> float:
    colour, width = colours[unit.side], 76 if active else 62
    size = round(width * canvas.scale), round(56 * canvas.scale)
    canvas.picture(portrait(unit.identity.miniature, colour, size), x, 10)
    canvas.fill((x, 66, width, 4), RULE)
    canvas.fill((x, 66, width * unit.health, 4), colour)
    badge(canvas, unit, colour, x + width - 9, 55)
    if active:
        canvas.fill((x - 2, 8, width + 4, 64), WHITE, outline=2)
    name = unit.name.removesuffix(f" {unit.identity.number}") if colour != ALLY else unit.name
    canvas.text(
        name, x + width / 2, 90, 16, TEXT if active else SECONDARY, Typeface.STRONG, CENTRE, room=width + 2
    )
    canvas.hotspot(
        f"unit:{unit.id}", (x - 2, 8, width + 4, 86), tip=(unit.name, explain("Initiative", canvas.book)[1])
    )
    return x + (ACTIVE_SLOT if active else SLOT)
