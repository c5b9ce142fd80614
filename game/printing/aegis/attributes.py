"""This module prints the boxes under a unit's name: its attributes, AP, initiative and paces."""

from contextlib import suppress

from game.printing.aegis.subject import SheetSubject
from game.printing.blocks import Block
from game.printing.boxes import stat_boxes, ticks
from game.printing.fonts import BODY, STRONG
from game.printing.sections import Section
from game.printing.text_blocks import entry
from game.text.templates import listed, plain, with_sign
from rules.aegis.actions.initiative_and_ap import action_points, roll_initiative, start_turn
from rules.aegis.book import Book
from rules.aegis.chimera import behemoth
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit
from rules.aegis.machines import vehicles
from rules.aegis.movement import movement
from rules.aegis.terms import Attribute
from rules.aegis.units import encumbrance
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import conditions
from rules.dice import ScriptedDice
from rules.names import RuleError
from rules.terms import Pace

StatBox = tuple[str, Block | str, str]
CHARGES_WIDTH = 32


def headline_stats(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    shown = _vehicle(book, who) if who.character.vehicle else [*_attributes(who), *_turn(book, who)]
    burden = encumbrance.load(book, who)
    states = listed(*conditions(book, who), burden != book.core.loads[0] and burden.name)
    notes = {
        "Moves": _paces(book, who),
        "Condition": states and f"{states}. The figures on this sheet allow for that.",
    }
    rows = [entry(term, STRONG, text, BODY, width).padded(1.2) for term, text in notes.items() if text]
    return Section("", [stat_boxes(shown, width), *rows])


def _attributes(who: Combatant) -> list[StatBox]:
    platform = who.character.platform
    return [
        (each, str(who[each]), f"base {who.character[each]}" if who[each] != who.character[each] else "")
        for each in (platform.ranges if platform else Attribute)
    ]


def _turn(book: Book, who: Combatant) -> list[StatBox]:
    rolled = roll_initiative(book, ScriptedDice([1]), who)
    initiative = "Initiative", f"d{book.core.checks.die}{with_sign(rolled.total - rolled.die)}", ""
    if behemoth.is_behemoth(who):
        tread, swipe = behemoth.stride(book, who), behemoth.swipe_metres(book, who)
        return [initiative, ("Tread", f"{tread:g} m", ""), ("Swipe", f"{swipe:g} m", "")]
    ap, full = start_turn(book, who).turn.ap, action_points(book, who)
    most = movement.max_sprint_charges(book, who)
    charges = ticks(most, most - movement.sprint_charges(book, who), CHARGES_WIDTH) if most else "0"
    jumps = who.character.jumps
    boxes: list[StatBox] = [
        ("AP", str(ap), f"base {full}" if ap != full else ""),
        initiative,
        ("Sprint Charges", charges, ""),
    ]
    if jumps and who.frame:
        boxes.append(("Jumps", ticks(jumps, jumps - who.frame.jumps, CHARGES_WIDTH), ""))
    return boxes


def _vehicle(book: Book, who: Combatant) -> list[StatBox]:
    row, hull, speed = vehicles.class_of(who), who.body.parts[0], vehicles.speed(book, who)
    metres, most = book.machinery.rulings.speeds[speed], book.machinery.rulings.driving_ap
    return [
        ("DR", str(hull.dr), ""),
        ("Integrity", str(hull.first), f"of {row.integrity}" if hull.first < row.integrity else ""),
        (f"Speed: {speed.label}", f"{metres} m", "an AP"),
        ("Full speed", f"{metres * most} m", f"for {most} AP"),
        ("Seats", str(len(row.seats)), ""),
        *([("Sensors", with_sign(row.sensor_mod), "")] if row.sensor_mod else []),
    ]


def _paces(book: Book, who: Combatant) -> str:
    if who.character.vehicle or behemoth.is_behemoth(who):
        return ""
    found = []
    rested = who.with_body(sprints=0).with_turn(began_steady=False)
    paces = [Pace.WALK, Pace.RUN, Pace.SPRINT, Pace.JUMP]
    if who.character.person:
        paces.append(Pace.CRAWL)
    for pace in paces:
        with suppress(RuleError):
            gait = movement.gait(book, rested.with_stance(prone=pace is Pace.CRAWL), pace)
            limp = f" and {gait.limp_ap} to start" if gait.limp_ap else ""
            found.append(
                f"{pace.label} {plain(gait.metres)} m for {gait.ap} AP{limp}{_hurry_note(book, who, pace)}"
            )
    return listed(*found) or "It can't move."


def _hurry_note(book: Book, who: Combatant, pace: Pace) -> str:
    if pace not in (Pace.RUN, Pace.SPRINT):
        return ""
    hurried = who.with_turn(run_ap=1) if pace is Pace.RUN else who.with_turn(sprinted=True)
    steady, moving = (to_hit(book, each, None, None, Situation(0)).tn for each in (who, hurried))
    each_ap = " an AP" if pace is Pace.RUN else ""
    return f" (own TN {with_sign(moving - steady)}{each_ap}, enemy TN {book.core.paces[pace].target_tn:+})"
