"""These are legal builds of the kinds that a player would try in order to beat the prices."""

from game.lab.aegis.build_bouts import Build
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import Attribute, Quirk


def character(gear, skill, talents=(), **attributes):
    levels = {Attribute(name): level for name, level in attributes.items()}
    return Build(Sheet("Build", attributes=levels, skills={skill: 4}, talents=talents, gear=gear))


def frame(platform, gear, dr, quirks, redundancy=(0, 0, 0, 0), **attributes):
    levels = {Attribute(name): level for name, level in attributes.items()}
    figures = {"dr": Coverage(*dr), "redundancy": Coverage(*redundancy), "quirks": tuple(map(Quirk, quirks))}
    return Build(Sheet("Build", platform=platform, attributes=levels, gear=gear, **figures))


RIFLES, HEAVY, PISTOLS = "Firearms: Rifles", "Firearms: Heavy Weapons", "Firearms: Pistols"
ARMOURED_RIFLEMAN = character(
    ("Assault Rifle", "Heavy Assault Armour"), RIFLES, ("Called Shot",), AGI=6, FOR=5, STR=4, AWR=4
)
CANNON_I_RIG = frame("I-RIG", ("Medium Cannon",), (4, 4, 4, 4), ("adaptable",), STR=10, AGI=6, FOR=8, AWR=5)

STRONG_BUILDS = {
    "character": (
        ARMOURED_RIFLEMAN,
        character(("Assault Rifle", "Heavy Assault Armour"), RIFLES, ("Double Tap",), AGI=6, FOR=6, STR=4),
        character(
            ("Battle Rifle", "Full Combat Armour", "Helmet"),
            RIFLES,
            ("Called Shot",),
            AGI=6,
            FOR=5,
            STR=4,
            AWR=4,
        ),
        character(("Assault Rifle",), RIFLES, AGI=5),
        character(("Marksman Rifle",), RIFLES, ("Called Shot",), AGI=6, AWR=6),
        character(("LMG", "Combat Armour + Helmet"), HEAVY, AGI=6, FOR=6, STR=4),
        character(("SMG",), PISTOLS, ("Double Tap",), AGI=5),
        character(("Heavy Pistol",), PISTOLS, ("Called Shot",), AGI=6, AWR=4),
    ),
    "frame": (
        CANNON_I_RIG,
        frame(
            "I-RIG",
            ("Medium Cannon", "Heavy Ordnance"),
            (6, 6, 6, 6),
            ("veteran-machine",),
            STR=14,
            AGI=6,
            FOR=10,
            AWR=5,
        ),
        frame("Gear-Frame", ("Medium Cannon",), (6, 6, 6, 6), ("adaptable",), STR=8, AGI=6, FOR=6, AWR=4),
        frame(
            "Gear-Frame",
            ("Heavy Ordnance", "Light Autocannon"),
            (8, 8, 8, 8),
            ("siege-mode",),
            STR=12,
            AGI=6,
            FOR=8,
            AWR=4,
        ),
        frame("RIG", ("Medium Cannon",), (12, 12, 12, 12), ("adaptable",), STR=12, AGI=10, FOR=10, AWR=10),
        frame(
            "RIG",
            ("Medium Cannon", "Light Autocannon"),
            (16, 16, 16, 16),
            ("siege-mode", "veteran-machine"),
            STR=16,
            AGI=10,
            FOR=14,
            AWR=10,
        ),
        frame(
            "RIG", ("RIG Blade",), (16, 16, 16, 16), ("aggressive-actuators",), STR=16, AGI=10, FOR=14, AWR=10
        ),
        frame(
            "RIG",
            ("Medium Cannon", "Heavy Ordnance", "RIG Blade"),
            (12, 12, 12, 12),
            ("jury-rigged",),
            STR=16,
            AGI=10,
            FOR=10,
            AWR=8,
        ),
        frame(
            "A-RIG",
            ("Heavy Ordnance", "RIG Blade"),
            (16, 22, 22, 19),
            ("reinforced-capsule",),
            (3, 0, 1, 1),
            STR=15,
            AGI=7,
            FOR=14,
            AWR=12,
        ),
        frame(
            "A-RIG",
            ("Medium Cannon", "Heavy Ordnance"),
            (16, 22, 16, 16),
            ("veteran-machine",),
            (1, 0, 1, 1),
            STR=16,
            AGI=7,
            FOR=14,
            AWR=12,
        ),
        frame(
            "Eidolon",
            ("Point Defence",),
            (18, 18, 18, 18),
            ("adaptable",),
            (2, 0, 2, 2),
            STR=20,
            AGI=12,
            FOR=16,
            AWR=12,
        ),
    ),
}
