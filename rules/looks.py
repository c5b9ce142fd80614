"""A person's looks are made of parts, and change no rule."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from rules.terms import Term


class Skin(Term):
    PALE = "pale"
    FAIR = "fair"
    OLIVE = "olive"
    TAN = "tan"
    BRONZE = "bronze"
    BROWN = "brown"
    DARK = "dark"


class Hair(Term):
    BLACK = "black"
    BROWN = "brown"
    AUBURN = "auburn"
    GINGER = "ginger"
    BLOND = "blond"
    GREY = "grey"
    WHITE = "white"
    TEAL = "teal"
    PINK = "pink"


class Hairstyle(Term):
    BALD = "bald"
    CROPPED = "cropped"
    SWEPT = "swept"
    MOHAWK = "mohawk"
    CURLS = "curls"
    LOCS = "locs"
    FRINGE = "fringe"
    LONG = "long"
    BUN = "bun"
    PONYTAIL = "ponytail"
    BRAID = "braid"


class Features(Term):
    STEADY = "steady"
    STERN = "stern"
    KEEN = "keen"
    GRINNING = "grinning"
    FRECKLED = "freckled"
    LINED = "lined"


class Beard(Term):
    NONE = "none"
    STUBBLE = "stubble"
    MOUSTACHE = "moustache"
    GOATEE = "goatee"
    SIDEBURNS = "sideburns"
    FULL = "full"


class Headwear(Term):
    NONE = "none"
    HELMET = "helmet"
    CAP = "cap"
    BERET = "beret"
    BEANIE = "beanie"
    HEADBAND = "headband"


class Accessory(Term):
    NONE = "none"
    HEADSET = "headset"
    PAINT = "paint"
    GLASSES = "glasses"
    GOGGLES = "goggles"
    EYEPIECE = "eyepiece"
    EYEPATCH = "eyepatch"
    RESPIRATOR = "respirator"
    SCARF = "scarf"


class OwnColour(Term):
    """These are named as the first side wears them. Any other side has shades of its own colour instead."""

    SKY = "sky"
    INDIGO = "indigo"
    MINT = "mint"
    LIME = "lime"
    VIOLET = "violet"
    COBALT = "cobalt"
    TEAL = "teal"
    GREEN = "green"


OwnPicture = Annotated[str, Meta(max_length=200_000)]
"""This is an image file, in base64."""


class Looks(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A part that is left out comes from the person's name, and a colour from their place in the squad."""

    skin: Skin | None = None
    features: Features | None = None
    hair: Hair | None = None
    hairstyle: Hairstyle | None = None
    beard: Beard | None = None
    headwear: Headwear | None = None
    accessory: Accessory | None = None
    colour: OwnColour | None = None
    portrait: OwnPicture = ""
    """This takes the place of the face on cards and sheets."""
    token: OwnPicture = ""
    """This takes the place of the miniature on the board."""

    @property
    def pictures(self) -> "Looks":
        """Return these looks with only the player's own pictures."""
        return Looks(portrait=self.portrait, token=self.token)


class Person(Protocol):
    """This is all that a portrait or the editor of looks needs to know of someone."""

    @property
    def name(self) -> str: ...
    @property
    def miniature(self) -> str | None: ...
    @property
    def looks(self) -> Looks: ...
    @property
    def callsign(self) -> str: ...
    @property
    def scars(self) -> tuple[str, ...]: ...
