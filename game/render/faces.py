"""A soldier's face is put together from the drawings in assets/faces, in place of their miniature's visor."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from game.content.soldier_looks import filled_in
from game.render.theme import WHITE, mix_colours
from game.render.wound_marks import Spot
from rules.looks import Accessory, Beard, Features, Hair, Hairstyle, Headwear, Looks, Skin

DRAWN_SKIN, DRAWN_SHADE, DRAWN_HAIR, DRAWN_SHINE = "#E8B486", "#BF8459", "#4A3226", "#6B4A38"
"""The drawings use these colours, which each face replaces with its own."""
SKINS = {
    Skin.PALE: "#FBE3D0",
    Skin.FAIR: "#F2C6A2",
    Skin.OLIVE: "#D9B27C",
    Skin.TAN: "#CF9663",
    Skin.BRONZE: "#B5774A",
    Skin.BROWN: "#96603A",
    Skin.DARK: "#74482C",
}
HAIRS = {
    Hair.BLACK: "#2A2328",
    Hair.BROWN: "#5C3B28",
    Hair.AUBURN: "#8E3420",
    Hair.GINGER: "#D9702A",
    Hair.BLOND: "#E3BC5A",
    Hair.GREY: "#9A9DA5",
    Hair.WHITE: "#ECE9E2",
    Hair.TEAL: "#2FB8AE",
    Hair.PINK: "#EE6FA8",
}
SCAR_SPOTS = {
    "head": Spot.HEAD,
    "torso": Spot.BODY,
    "right-arm": Spot.RIGHT_ARM,
    "left-arm": Spot.LEFT_ARM,
    "right-leg": Spot.RIGHT_LEG,
    "left-leg": Spot.LEFT_LEG,
}
UNDRAWN = (Hairstyle.BALD, Beard.NONE, Headwear.NONE, Accessory.NONE)
SHOWING_CROWN = (Headwear.NONE, Headwear.HEADBAND)
VISOR = re.compile(r'<g id="visor"(?: data-face="([^"]*)")?>.*?</g>', re.DOTALL)
"""`data-face` says how far this head is from where the faces are drawn."""
HELMET = re.compile(r'<\w+ class="helmet"[^>]*/>')
CROWN = re.compile(r'<\w+ class="crown"[^>]*/>')
"""These are the shapes of a hairstyle that a hat would cover."""


class Face(NamedTuple):
    skin: str
    hair: str
    hairstyle: Hairstyle = Hairstyle.BALD
    accessory: Accessory = Accessory.NONE
    features: Features = Features.STEADY
    beard: Beard = Beard.NONE
    headwear: Headwear = Headwear.NONE
    scars: tuple[Spot, ...] = ()
    portrait: str = ""
    token: str = ""
    """These two are the player's own pictures, which are shown in place of the drawing."""

    @property
    def body_scars(self) -> list[Spot]:
        return [spot for spot in self.scars if spot is not Spot.HEAD]


def face_of(name: str, looks: Looks | None = None, scars: Iterable[str] = ()) -> Face:
    """Return a face with the parts that were chosen, and for the rest those that always go with a name."""
    full = filled_in(name, looks or Looks())
    assert full.skin and full.hair and full.hairstyle and full.accessory
    assert full.features and full.beard and full.headwear
    return Face(
        SKINS[full.skin],
        HAIRS[full.hair],
        full.hairstyle,
        full.accessory,
        full.features,
        full.beard,
        full.headwear,
        tuple(sorted({SCAR_SPOTS[each] for each in scars if each in SCAR_SPOTS})),
        full.portrait,
        full.token,
    )


def with_face(markup: str, face: Face) -> str:
    """Return a miniature's drawing with a face. One that has no visor takes only the skin."""
    if face.headwear is not Headwear.HELMET:
        markup = HELMET.sub("", markup)
    head = _head(face)
    markup = VISOR.sub(lambda visor: f'<g transform="translate({visor[1] or "0 0"})">{head}</g>', markup)
    return markup.replace(DRAWN_SHADE, mix_colours(face.skin, "#4A1F12", 0.3)).replace(DRAWN_SKIN, face.skin)


def _head(face: Face) -> str:
    hair = _part("hairstyle", face.hairstyle)
    layers = [
        "" if face.headwear is Headwear.HELMET else _shapes("skull"),
        _shapes("face"),
        _part("features", face.features),
        _part("beard", face.beard),
        hair if face.headwear in SHOWING_CROWN else CROWN.sub("", hair),
        _part("headwear", face.headwear),
        _part("accessory", face.accessory),
        # It is drawn last, so that nothing that is worn can hide it.
        _shapes("scars/head") if Spot.HEAD in face.scars else "",
    ]
    shine = mix_colours(face.hair, WHITE, 0.28)
    return "".join(layers).replace(DRAWN_SHINE, shine).replace(DRAWN_HAIR, face.hair)


def _part(folder: str, name: str) -> str:
    return "" if name in UNDRAWN else _shapes(f"{folder}/{name}")


@cache
def _shapes(name: str) -> str:
    document = (files("assets") / "faces" / f"{name}.svg").read_text("utf-8")
    return document[document.index("<g") : document.rindex("</svg>")]
