"""This module renders miniatures as outlined sprites in their side's colour, with bases and shadows."""

from enum import Enum, auto

import pygame
from pygame import Surface, Vector2

from game.render import svg_art
from game.render.faces import Face, with_face
from game.render.own_pictures import as_surface, fitted, round_token
from game.render.sprite import AnchoredSprite, silhouette, team_paint
from game.render.surfaces import opaque_surface
from game.render.theme import INK, KEYLINE, WHITE, mix_colours
from game.render.vehicle_sprites import is_vehicle_art, vehicle_sprite
from game.render.wound_marks import SCAR, WoundMarks, wounds_markup
from rules.caches import bounded_cache

PIXELS_PER_METRE = 22
"""This is the zoom at which a miniature is drawn at its own size."""
BIPED_FRAMES = {"gear-frame", "i-rig", "scout-rig", "rig", "a-rig", "eidolon"}
DRAWN_FALLEN = BIPED_FRAMES | {"quad-rig", "behemoth", "generator"}
"""These are too large to be tipped over like a person: each has a second drawing, `<name>-fallen`."""
TEAM_BLUE, DARK_TEAM_BLUE, LIGHT_TEAM_BLUE = "#2E9FE6", "#1A64A8", "#7FD6FF"
OVERSAMPLE = 2
MASTER_SCALES, LEAST_OVERSAMPLE = (1.1, 2.6), 1.25
RIM = 4
TALLEST = 1.2
"""Close in, a figure's greatest height is this share of its footprint."""
TOKEN_FEET = 0.82
CARCASS_SHADE = (140, 130, 140)
FACE_CLOSE_UP, FACE_DROP = 1.45, 3.4
"""A portrait with a face to show is enlarged by this much, and centred this much higher on the drawing."""
SCAR_BADGE = f'<svg width="7" height="7"><circle cx="3.5" cy="3.5" r="3.4" fill="{INK}"/>' + (
    f'<g transform="translate(3.5 3.5) scale(0.85)">{SCAR}</g></svg>'
)
SCAR_BADGE_SHARE = 0.19


class Pose(Enum):
    STANDING = auto()
    PRONE = auto()
    FALLEN = auto()


@bounded_cache(192)
def figure_sprite(
    name: str,
    colour: str,
    zoom: float,
    left: bool = False,
    pose: Pose = Pose.STANDING,
    face: Face | None = None,
    wounds: WoundMarks = (),
) -> AnchoredSprite:
    redrawn = pose is Pose.FALLEN and name in DRAWN_FALLEN
    scale = zoom / PIXELS_PER_METRE * svg_art.miniature(name).scale
    drawing, wounds = (f"{name}-fallen", ()) if redrawn else (name, wounds)
    surface, anchor = _outlined_sprite(drawing, colour, scale, face, wounds)
    if face and (token := round_token(face.token, colour, round(_token_width(name, zoom)))):
        surface, anchor = token, Vector2(token.width / 2, token.height * TOKEN_FEET)
        redrawn = left = False
    if pose is not Pose.STANDING and not redrawn:
        upright = name in BIPED_FRAMES or surface.height > surface.width * 0.9
        if upright:
            surface = pygame.transform.rotozoom(surface, -78 if pose is Pose.PRONE else 90, 0.9)
        else:
            surface = pygame.transform.smoothscale_by(
                pygame.transform.flip(surface, False, pose is Pose.FALLEN), (0.9, 0.6)
            )
        anchor = Vector2(surface.get_rect().center) + Vector2(0, zoom * 0.15)
    if pose is Pose.FALLEN:
        # A fallen person may yet be saved, so they are dimmed less than a carcass.
        shade = (215, 205, 205) if face else (178, 164, 164) if redrawn else CARCASS_SHADE
        surface.fill(shade, special_flags=pygame.BLEND_RGB_MULT)
    if left:
        surface, anchor = (
            pygame.transform.flip(surface, True, False),
            Vector2(surface.width - anchor.x, anchor.y),
        )
    return AnchoredSprite(surface, anchor)


@bounded_cache(16)
def vehicle_token(picture: str, colour: str, width: int, pose: Pose) -> AnchoredSprite | None:
    """Return the token that lies on a vehicle's footprint in place of its hull."""
    if (token := round_token(picture, colour, width)) is None:
        return None
    if pose is Pose.FALLEN:
        token.fill(CARCASS_SHADE, special_flags=pygame.BLEND_RGB_MULT)
    return AnchoredSprite(token, Vector2(token.size) / 2)


def _token_width(name: str, zoom: float) -> float:
    """Return the width of a token that takes no more room than the miniature that it stands in for."""
    width, height = figure_sprite(name, WHITE, PIXELS_PER_METRE).surface.get_bounding_rect(128).size
    return max(width, height / TALLEST) * zoom / PIXELS_PER_METRE


@bounded_cache(64)
def shadow_sprite(name: str, colour: str, zoom: float, left: bool) -> AnchoredSprite:
    """Return a figure's shadow, sheared to the south-east as the terrain's shadows fall."""
    surface, anchor = figure_sprite(name, colour, zoom, left)
    dark, height = silhouette(surface, "#0C0E1E", 110), int(anchor.y)
    cast = Surface((surface.width + height, height // 2 + 4), pygame.SRCALPHA)
    for row in range(height):
        up = height - row
        cast.blit(dark, (up * 0.85, 2 + up * 0.42), (0, row, surface.width, 1), pygame.BLEND_RGBA_MAX)
    return AnchoredSprite(pygame.transform.gaussian_blur(cast, 1), Vector2(anchor.x, 2))


@bounded_cache(32)
def base_sprite(colour: str, zoom: float, round_base: bool, active: bool, cells: int = 1) -> AnchoredSprite:
    """Return a circle for the first side or a diamond for its enemies, so that hue is never the only sign."""

    def outline(radius: float, paint: str) -> str:
        if round_base:
            return f'<circle cx="32" cy="32" r="{radius}" {paint}/>'
        corner = radius * 1.3
        return (
            f'<path d="M32,{32 - corner}l{corner},{corner} -{corner},{corner} -{corner},-{corner}Z" {paint}/>'
        )

    weight = cells**-0.6
    shapes = outline(
        13, f'fill="{INK}" stroke="{INK}" stroke-width="{6 * weight}" opacity=".65" stroke-linejoin="round"'
    )
    shapes += outline(
        13, f'fill="none" stroke="{colour}" stroke-width="{2.5 * weight}" stroke-linejoin="round"'
    )
    if active:
        shapes += outline(
            13 + 6 * weight, f'fill="none" stroke="{INK}" stroke-width="{5 * weight}" opacity=".6"'
        )
        shapes += outline(13 + 6 * weight, f'fill="none" stroke="#FFFFFF" stroke-width="{2.4 * weight}"')
    side = 64 * zoom / PIXELS_PER_METRE
    surface = svg_art.render_svg(f'<svg width="64" height="64">{shapes}</svg>', (side, side))
    return AnchoredSprite(surface, Vector2(surface.size) / 2)


@bounded_cache(128)
def portrait(name: str, colour: str, size: tuple[int, int], face: Face | None = None) -> Surface:
    picture = opaque_surface(size)
    picture.fill(mix_colours(colour, INK, 0.6 if face else 0.76))
    if face and (own := fitted(face.portrait, size)):
        picture.blit(as_surface(own))
        _mark_scars(picture, len(face.scars))
        return picture
    if is_vehicle_art(name):
        width, height = vehicle_sprite(name, colour, PIXELS_PER_METRE, 1).surface.get_bounding_rect(128).size
        zoom = PIXELS_PER_METRE * min(size[0] / width, size[1] / height)
        vehicle = vehicle_sprite(name, colour, zoom, 1).surface
        picture.blit(vehicle, Vector2(size) / 2 - vehicle.get_bounding_rect(128).center)
        return picture
    x, y, enlarge = svg_art.miniature(name).face
    if face and name not in DRAWN_FALLEN:
        y, enlarge = y - FACE_DROP, enlarge * FACE_CLOSE_UP
    scale = enlarge * size[1] / 56
    picture.blit(
        _outlined_sprite(name, colour, scale, face)[0],
        (size[0] / 2 - (x + RIM) * scale, size[1] / 2 - (y + RIM) * scale),
    )
    _mark_scars(picture, len(face.body_scars) if face else 0)
    return picture


def _mark_scars(picture: Surface, count: int) -> None:
    """Put a badge down a portrait's left edge for each scar on the body, which is out of the picture."""
    side = picture.height * SCAR_BADGE_SHARE
    for index in range(count):
        picture.blit(svg_art.render_svg(SCAR_BADGE, (side, side)), (1, 1 + index * side))


def _outlined_sprite(
    name: str, colour: str, scale: float, face: Face | None = None, wounds: WoundMarks = ()
) -> AnchoredSprite:
    """Return a drawing with its outline, reduced from a larger picture that serves several zooms."""
    large = next((each for each in MASTER_SCALES if each >= scale * LEAST_OVERSAMPLE), scale * OVERSAMPLE)
    sheet = _outlined_sheet(name, colour, large, face, wounds)
    anchor = Vector2(svg_art.miniature(name).anchor) + Vector2(RIM, RIM)
    return AnchoredSprite(pygame.transform.smoothscale_by(sheet, scale / large), anchor * scale)


@bounded_cache(48)
def _outlined_sheet(name: str, colour: str, large: float, face: Face | None, wounds: WoundMarks) -> Surface:
    markup, (width, height), *_ = svg_art.miniature(name)
    wears_colours = TEAM_BLUE in markup
    if face:
        markup = with_face(markup, face)
    for blue, paint in [
        (TEAM_BLUE, team_paint(colour, 0.12)),
        (DARK_TEAM_BLUE, team_paint(colour, 0.42)),
        (LIGHT_TEAM_BLUE, mix_colours(colour, WHITE, 0.22)),
    ]:
        markup = markup.replace(blue, paint)
    body = svg_art.render_svg(markup, (width * large, height * large))
    scars = face.body_scars if face else []
    if wounds or scars:
        shape = silhouette(body, WHITE)
        body.blit(svg_art.render_svg(wounds_markup(name, wounds, scars), (width * large, height * large)))
        body.blit(shape, special_flags=pygame.BLEND_RGBA_MIN)
    sheet = Surface((round((width + 2 * RIM) * large), round((height + 2 * RIM) * large)), pygame.SRCALPHA)
    corner = Vector2(RIM, RIM) * large
    # Red Chimera look sand-coloured to some players, so they get a pale keyline outside the ink.
    outlines = [(INK, 1.5)] if wears_colours else [(KEYLINE, 2.7), (INK, 1.5)]
    for line, thickness in outlines:
        edge, turn = silhouette(body, line), 24 if large < 3 * OVERSAMPLE else 8
        sheet.fblits(
            [(edge, corner + Vector2(thickness * large, 0).rotate(angle)) for angle in range(0, 360, turn)]
        )
    sheet.blit(body, corner)
    return sheet
