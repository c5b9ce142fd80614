"""Frames, vehicles and their crews, for tests."""

from msgspec.structs import replace

from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from rules.aegis.actions.initiative_and_ap import start_turn
from rules.aegis.combat import frame_system_damage
from rules.aegis.machines import frames, lace
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Coverage
from rules.aegis.terms import Attribute, Quirk, RigSystem, SystemCondition
from tests.support.aegis_battle import AegisBattle, setup
from tests.support.units import BOOK, sheet

RANKS = {
    "Frame Operation: RIG": 3,
    "Frame Systems: Weapons Control": 2,
    "Frame Systems: Damage Control": 2,
    "Firearms: Heavy Weapons": 1,
    "Firearms: Rifles": 1,
    "Lace Interface: Pilot Grade": 2,
    "Lace Interface: Combat Lace": 2,
    "Lace Interface: Eidolon Interface": 1,
}


def pilot(*talents, gear=(), ranks=None, **attributes):
    return sheet(
        "Pistol", "Pilot-Grade Lace", *gear, skills=RANKS | (ranks or {}), talents=talents, **attributes
    )


GREEN = pilot(ranks={"Lace Interface: Pilot Grade": 0})
"""Never leaves Link State 0, and so is offered nothing."""


def card(
    *quirks,
    gear=("Medium Cannon", "RIG Blade", "Point Defence"),
    dr=12,
    platform="RIG",
    jumps=0,
    redundancy=0,
    **attributes,
):
    return Sheet(
        "Frame",
        platform=platform,
        attributes={
            Attribute(name): value
            for name, value in ({"STR": 14, "AGI": 8, "FOR": 12, "AWR": 8} | attributes).items()
        },
        dr=Coverage(dr, dr, dr, dr),
        redundancy=Coverage(redundancy, 0, redundancy, redundancy),
        quirks=tuple(map(Quirk, quirks)),
        gear=gear,
        jumps=jumps,
    )


def rig(frame=None, crew=None, link=0, book=BOOK):
    """At the start of a turn."""
    seated = frames.seated(build_combatant(book, frame or card()), build_combatant(book, crew or pilot()))
    return start_turn(book, lace.with_link_state(seated, link))


def damaged(frame, **conditions):
    """Such as `left_mobility=2`."""
    systems = frame.frame.systems
    for name, condition in conditions.items():
        systems = systems.put(RigSystem(name.replace("_", "-")), SystemCondition(condition))
    return frame_system_damage.with_systems(frame, systems)


def with_pool(who, first, second=0, location="torso"):
    return who.with_part(location, first=first, second=second)


def ground(width, height, **marks):
    """Open ground as a drawing. Each keyword puts a mark at a cell, or `things` symbols in rectangles."""
    rows = [["."] * width for _ in range(height)]
    for symbol, *area in marks.pop("things", ()):
        for x, y in Area(*area).cells():
            rows[y][x] = symbol
    for mark, (x, y) in marks.items():
        rows[y][x] = mark
    return "\n".join(map("".join, rows))


def duel(a=None, m=None, pilots=(GREEN, GREEN), gap=20, things=(), **details):
    """Two Frames that type their dice, at the first one's turn."""
    drawing = ground(gap + 16, 9, a=(3, 3), m=(gap + 5, 3), things=things)
    crews = {"a": pilots[:1], "m": pilots[1:]}
    field = AegisBattle(
        drawing, a=a or card(), m=m or card(), crews=crews, typing_dice=("blue", "red"), **details
    )
    return field.turn_of("a")


def motor_pool(seed):
    """Every kind of machine, with a Behemoth in some, on ground with all that they cross or can't."""
    things = [
        ("~", 12, 0, 3, 9),
        ("=", 8, 12, 1, 6),
        ("B", 17, 10, 6, 5),
        ("#", 27, 0, 1, 8),
        ("X", 4, 9, 3, 1),
        ("@", 20, 21, 3, 2),
        ("+", 27, 3, 1, 1),
    ]
    giant = seed % 3 == 0
    drawing = ground(
        40,
        26,
        a=(0, 0),
        d=(0, 5),
        e=(4, 1),
        f=(4, 5),
        m=(31, 16),
        n=(30, 1),
        p=(34, 5),
        q=(29, 10),
        things=things,
    )
    hot = pilot("Hot Start", "Reactive Systems", "Combat Sync", gear=("Stim Pack",))
    fragile = card(
        "adaptable", "sympathetic-cascade", gear=("Light Autocannon", "Heavy Ordnance"), dr=4, FOR=5, jumps=3
    )
    wall = (Objective(Goal.REACH, area=Area(0, 20, 2, 4), target="m"),)
    return setup(
        drawing,
        a=fragile,
        d=("hover-apc", "wheeled-4x4", "hover-cargo-skimmer", "hoverbike")[seed % 4],
        e=replace(
            BOOK.units["ace-pilot"], gear=(*BOOK.units["ace-pilot"].gear, "EMP Grenade", "Frag Grenade")
        ),
        f="gear-frame",
        m="behemoth" if giant else replace(fragile, quirks=(Quirk.QUAD_LEGS, Quirk.LAST_STAND)),
        n=("hovercar-2-seat", "wheeled-runner")[seed % 2],
        p=("exo-trooper", "elite-burrower", "corroder")[seed % 3],
        q="elite-stalker",
        crews={
            "a": [hot],
            "d": ["outrider", "trooper"][: 2 - (seed % 4 == 3)],
            "m": [hot] * (not giant),
            "n": ["driver", "trooper"],
        },
        sides={"red": {"objectives": wall}} if giant else None,
        sight=(20, 12)[seed % 2],
        rounds=4,
    )
