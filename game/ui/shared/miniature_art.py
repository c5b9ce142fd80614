"""These functions draw a large miniature on its base, with or without a sky behind it."""

from pygame import FRect

from game.render import miniature_sprites, svg_art
from game.render.theme import ALLY, INK
from game.ui.shared.portrait import Portrait
from game.ui.toolkit.canvas import Canvas

BASE = f"""<svg width="100" height="30">
<ellipse cx="50" cy="15" rx="48" ry="13" fill="{INK}" stroke="{ALLY}" stroke-width="1.6"/></svg>"""
DUSK = """<svg width="{w}" height="{h}"><defs>
<linearGradient id="sky" gradientUnits="userSpaceOnUse" x1="0" y1="0" x2="0" y2="{far_hills}">
<stop offset="0" stop-color="#232334"/><stop offset="0.5" stop-color="#7A4458"/>
<stop offset="1" stop-color="#E98B5A"/></linearGradient></defs>
<rect width="{w}" height="{h}" fill="url(#sky)"/>
<circle cx="{sun_x}" cy="{sun_y}" r="{sun_radius}" fill="#FFE7B8"/>
<path d="M0,{far_hills}l40,-8 50,5 45,-12 60,9 70,-6 50,10 {w},-14V{h}H0Z" fill="#693A5C"/>
<path d="M0,{near_hills}l60,-7 80,4 70,-5 90,6 {w},-8V{h}H0Z" fill="#241A28"/></svg>"""
FIGURE_MARGIN = 4


def draw_miniature(
    who: Portrait, canvas: Canvas, box: FRect, feet: float = 0.82, headroom: float = 0.1
) -> None:
    """Draw a miniature as large as fits. `feet` and `headroom` are shares of the box, from its top."""
    name = who.miniature
    _, (art_width, _), (anchor_x, anchor_y), art_scale, *_ = svg_art.miniature(name)
    half_width = max(anchor_x, art_width - anchor_x)
    fit = min(
        box.height * (feet - headroom) / (anchor_y + FIGURE_MARGIN),
        box.width / 2 / (half_width + FIGURE_MARGIN),
    )
    x, y = box.centerx, box.y + box.height * feet
    radius = min(box.width * 0.36, art_width * fit * 0.46)
    base = svg_art.render_svg(BASE, (2 * radius * canvas.scale, radius * canvas.scale))
    canvas.picture(base, x - radius, y - radius * 0.34)
    zoom = fit * canvas.scale * miniature_sprites.PIXELS_PER_METRE / art_scale
    figure, anchor = miniature_sprites.figure_sprite(name, who.colour, round(zoom, 1), face=who.face)
    canvas.picture(figure, x - anchor.x / canvas.scale, y - anchor.y / canvas.scale)


def draw_miniature_at_dusk(who: Portrait, canvas: Canvas, box: FRect) -> None:
    width, height = box.size
    sky = DUSK.format(
        w=width,
        h=height,
        sun_x=width * 0.62,
        sun_y=height * 0.5,
        sun_radius=min(width, height) * 0.3,
        far_hills=height * 0.74,
        near_hills=height * 0.82,
    )
    canvas.picture(svg_art.render_svg(sky, (width * canvas.scale, height * canvas.scale)), box.x, box.y)
    draw_miniature(who, canvas, box, feet=0.88, headroom=0.14)
