"""A soldier's face is drawn in place of the visor of their miniature."""

import re
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from game.render.theme import mix_colours

DRAWN_SKIN, DRAWN_SHADE, DRAWN_HAIR = "#E8B486", "#BF8459", "#4A3226"
"""The drawings use these colours, which each face replaces with its own."""
SKINS = ("#F7D5B8", "#E8B486", "#CF9663", "#A96F45", "#80502F")
HAIRS = ("#1F1A1C", "#4A3226", "#B5501F", "#E3BC5A", "#C9CCD1")
HAIRSTYLES = ("", "braid", "fringe")
ACCESSORIES = ("headset", "paint", "respirator", "eyepiece", "", "goggles", "scarf")
"""These and the hairstyles are the names of drawings in assets/faces, and an empty name is none."""
VISOR = re.compile(r'<g id="visor"(?: data-face="([^"]*)")?>.*?</g>', re.DOTALL)
"""`data-face` says how far this head is from where the faces are drawn."""


class Face(NamedTuple):
    skin: str
    hair: str
    hairstyle: str = ""
    accessory: str = ""


def face_of(name: str, number: int | None = None) -> Face:
    """Return the face that always goes with a name. In a squad, each number wears something else on it."""
    draws = Random(name)
    skin, hair, style = (each[int(draws.random() * len(each))] for each in (SKINS, HAIRS, HAIRSTYLES))
    return Face(skin, hair, style, "" if number is None else ACCESSORIES[(number - 1) % len(ACCESSORIES)])


def with_face(markup: str, face: Face) -> str:
    """Return a miniature's drawing with a face. One that has no visor takes only the skin."""
    layers = filter(None, ("bare", face.hairstyle, face.accessory))
    shapes = "".join(map(_shapes, layers)).replace(DRAWN_HAIR, face.hair)
    markup = VISOR.sub(lambda visor: f'<g transform="translate({visor[1] or "0 0"})">{shapes}</g>', markup)
    return markup.replace(DRAWN_SHADE, mix_colours(face.skin, "#4A1F12", 0.3)).replace(DRAWN_SKIN, face.skin)


@cache
def _shapes(name: str) -> str:
    document = (files("assets") / "faces" / f"{name}.svg").read_text("utf-8")
    return document[document.index("<g") : document.rindex("</svg>")]
