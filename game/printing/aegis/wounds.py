"""This module prints the boxes for HP, armour Integrity, a hull and a Behemoth's Vitality."""

import math

from game.printing.aegis.subject import SheetSubject
from game.printing.aegis.wording import meanings
from game.printing.blocks import CENTRE, LEFT, RIGHT, Block, beside, flow, stack
from game.printing.boxes import LITTLE, blank, ticks
from game.printing.fonts import LABEL, NUMBER, SMALL, SMALL_STRONG, STRONG, TOTAL
from game.printing.sections import Column, PrintTable, Section, ruled
from game.printing.text_blocks import entry, line, paragraph
from game.text.templates import STYLES, fill, series
from rules.aegis.book import Book
from rules.aegis.combat.frame_system_damage import SYSTEM_AT, life_support_thresholds
from rules.aegis.mustering.lasting_effects import locations
from rules.aegis.terms import ARMS, FORELEGS, LEGS, BodyType, Location
from rules.aegis.units import anatomy
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import THRESHOLDS, thresholds

CRITICAL = "−{core.wounds.critical_rolls} to rolls; FOR {core.checks.critical} each round or drop."
FIRST_POOL = {
    Location.HEAD: (
        "Concussed",
        "−{core.wounds.concussed_ap} AP, −{core.wounds.concussed_awr} to AWR rolls.",
    ),
    Location.TORSO: ("Critical", CRITICAL),
    **dict.fromkeys(ARMS, ("Disabled", "{core.rulings.one_arm_tn:+} TN two-handed, no heavy weapons.")),
    **dict.fromkeys(
        LEGS,
        (
            "Broken",
            "{core.wounds.broken_leg_distance:share} pace, {core.wounds.broken_leg_ap:+} AP, no Sprint.",
        ),
    ),
}
BYPASS = (
    "Net {core.wounds.moderate_bypass}+: FOR {core.checks.stagger} or Staggered "
    "(−{core.wounds.stagger_ap} AP). Net {core.wounds.severe_bypass}+: Staggered, and a pool empties. "
    "Both empty: Mangled, or dropped if head or torso."
)


def wounds(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    if len(who.body.parts) == 1:
        return _one_pool(book, who, width)
    parts = [who.body[each] for each in locations(who)]
    protection = "Redundancy" if any(each.redundancy for each in parts) or subject.sheet.rerouted else ""
    protection = "Armour Integrity" if any(each.layers for each in parts) else protection
    table = PrintTable(
        width,
        Column(f"d{book.core.checks.die}", 7, CENTRE, NUMBER),
        Column("Location", 23 if who.character.form else 20 if len(parts) > 6 else 14, style=STRONG),
        Column("DR", 6, CENTRE, TOTAL),
        Column(protection, 32 if who.character.person and protection else 15 if protection else 0.1),
        Column("First pool", 0),
        Column("Second pool", 35 if who.character.person else 50),
        Column("Acts on" if who.frame else "With the first pool empty", 24 if who.frame else 35),
    )
    rows = (
        table.row(
            _faces(book, location),
            anatomy.location_name(book, who, location),
            str(part.dr),
            _protection(subject, location, table.room(protection)),
            _pool(part.first, part.full[0], table.room("First pool")),
            _pool(part.second, part.full[1], table.room("Second pool"), shaded=True),
            _effect(book, who, location, table.columns[-1].width),
        )
        for location, part in zip(locations(who), parts, strict=True)
    )
    title = "Damage" if who.frame else "Wounds"
    return table.section(
        title, rows, "".join(f"For {name}. " for name in subject.pack[:1]) + _how_to_locate(book, who)
    )


def rest_of_pack(subject: SheetSubject, width: float) -> Section:
    """Return a few lines of boxes for each Chimera after the first."""
    body, names, labels = subject.who.body, 24, 17
    column = (width - names) / min(2, len(body.locations))
    room = column - labels - 3

    def pools(location: Location) -> Block:
        part = body[location]
        first, second = part.full
        both = (
            ticks(first, first - part.first, room, LITTLE),
            ticks(second, second - part.second, room, LITTLE, shaded=True),
        )
        label = line(_short(anatomy.location_name(subject.book, subject.who, location)), LABEL)
        label = label.within(labels, LITTLE, RIGHT)
        boxes = beside((label, flow(both, room, 1.4, 0.7)), 1, LEFT)
        return boxes.within(column - 0.01, boxes.height, LEFT)

    grid = flow(map(pools, body.locations), width - names, 0, 0.9)
    titles = (stack((paragraph(name, STRONG, names - 2), blank(names - 8))) for name in subject.pack[1:])
    rows = [ruled(beside((each.within(names, each.height, LEFT), grid)), width, 1.2) for each in titles]
    return Section("The others", rows, "The second pool is shaded. The line is for initiative.")


def _short(name: str) -> str:
    return name.upper().replace("LEFT ", "L ").replace("RIGHT ", "R ")


def _faces(book: Book, location: Location) -> str:
    rear = {front: back for back, front in FORELEGS.items()}.get(location, location)
    faces = book.core.hit_locations.get(rear, ())
    return STYLES["faces"](faces) if faces else "–"


def _how_to_locate(book: Book, who: Combatant) -> str:
    die = book.core.checks.die
    taken = {face for faces in book.core.hit_locations.values() for face in faces}
    free = series((face for face in range(1, die + 1) if face not in taken), "or")
    which = "a fresh die" if book.options.own_location_die else "the lower die"
    where = f"Use {which}" + (f"; {free} is a choice" if free else "") + "."
    if who.frame:
        legs = " On four legs, a die picks front or rear." if len(locations(who)) > 6 else ""
        return f"{where} One pool empty: its system is Degraded. Both: Offline.{legs}"
    return f"{where} {fill(BYPASS, book)}"


def _pool(left: int, full: int, width: float, shaded: bool = False) -> Block:
    count = line(str(full), LABEL).within(3, 2.9, 1)
    return beside((count, ticks(full, full - left, width - 3.7, shaded=shaded)), 0.7, 0)


def _protection(subject: SheetSubject, location: Location, width: float) -> Block:
    part = subject.who.body[location]
    if subject.who.frame:
        used = subject.sheet.rerouted.get(location, 0)
        return ticks(part.redundancy + used, used, width)
    layers = []
    for layer in part.layers:
        label = line(f"DR {layer.dr}" if len(part.layers) > 1 else "", LABEL)
        lost = layer.full_integrity - layer.integrity
        layers.append(beside((label, ticks(layer.full_integrity, lost, width - label.width - 1, 2.4)), 1))
    return stack(layers, 0.3)


def _effect(book: Book, who: Combatant, location: Location, width: float) -> Block:
    if who.frame:
        marks = series(
            math.floor(sum(who.body[location].full) * share) for share in life_support_thresholds(book, who)
        )
        support = f"; life support at {marks} left" if location is Location.TORSO else ""
        return paragraph(SYSTEM_AT[location].label + support, SMALL, width)
    part = anatomy.anatomy_of(book, who).get(location)
    costs = ", ".join(anatomy.costs_in_words(part)) if part else ""
    if part and location in ARMS:
        return entry(part.condition, SMALL_STRONG, f"{costs or 'no cost'}. Both: no attacks.", SMALL, width)
    term, text = FIRST_POOL[location]
    if location is Location.TORSO and book.options.critical_takes_both_pools:
        term, text = "Both empty: Critical", CRITICAL
    also = f" Also {costs}." if costs else ""
    return entry(term, SMALL_STRONG, fill(text, book) + also, SMALL, width)


def _one_pool(book: Book, who: Combatant, width: float) -> Section:
    """Return a row for each stretch between thresholds, with what crossing off its last box does."""
    part, hull = who.body.parts[0], who.body.build is BodyType.HULL
    full = part.full[0]
    marks = [math.floor(full * share) for share in thresholds(book, who.body)]
    end = meanings(book, "Wrecked" if hull else "Dead")
    table = PrintTable(
        width,
        Column("Down to", 11, CENTRE, TOTAL),
        Column("Cross off", 45 if hull else 95),
        Column("It is then", 0),
    )
    rows, top = [], full
    for mark, (term, text) in zip(
        [*marks, 0], meanings(book, *THRESHOLDS[who.body.build]) + end, strict=True
    ):
        boxes = ticks(
            top - mark, max(0, top - max(mark, part.first)), table.room("Cross off"), 6 if hull else 3.6
        )
        if mark or (term, text) in end:
            effect = entry(term, STRONG, text, SMALL, table.room("It is then"))
            rows.append(table.ruled(table.cells(str(mark), boxes, effect), 1.2))
            top = mark
    title = "Integrity" if hull else "Vitality"
    return table.section(title, rows, f"{full} points behind DR {part.dr}. {meanings(book, title)[0][1]}")
