"""The plates under a unit's name: attributes, AP, initiative and paces."""

from contextlib import suppress

from game.printing.aegis.subject import SheetSubject
from game.printing.aegis.wording import listed
from game.printing.blocks import Block
from game.printing.boxes import plates, ticks
from game.printing.fonts import BODY, STRONG
from game.printing.sections import Section
from game.printing.text_blocks import entry
from game.text.templates import plain, with_sign
from rules.aegis.actions import movement
from rules.aegis.actions.turns import action_points, roll_initiative, start_turn
from rules.aegis.book import Book
from rules.aegis.chimera import behemoth
from rules.aegis.combat.to_hit import Situation, to_hit
from rules.aegis.health.conditions import conditions
from rules.aegis.machines import vehicles
from rules.aegis.terms import Attribute
from rules.aegis.units import encumbrance
from rules.aegis.units.combatant import Combatant
from rules.dice import ScriptedDice
from rules.names import RuleError
from rules.terms import Pace

Figure = tuple[str, Block | str, str]
CHARGES = 32


def figures(subject: SheetSubject, width: float) -> Section:
    book, who = subject.book, subject.who
    shown = _vehicle(book, who) if who.character.vehicle else [*_attributes(who), *_turn(book, who)]
    burden = encumbrance.load(book, who)
    states = listed(*conditions(book, who), burden != book.core.loads[0] and burden.name)
    notes = {
        "Moves": _paces(book, who),
        "Condition": states and f"{states}. The figures on this sheet allow for that.",
    }
    rows = [entry(term, STRONG, text, BODY, width).padded(1.2) for term, text in notes.items() if text]
    return Section("", [plates(shown, width), *rows])


def _attributes(who: Combatant) -> list[Figure]:
    platform = who.character.platform
    return [
        (each, str(who[each]), f"base {who.character[each]}" * (who[each] != who.character[each]))
        for each in (platform.ranges if platform else Attribute)
    ]


def _turn(book: Book, who: Combatant) -> list[Figure]:
    rolled = roll_initiative(book, ScriptedDice([1]), who)
    initiative = "Initiative", f"d{book.core.checks.die}{with_sign(rolled.total - rolled.die)}", ""
    if behemoth.is_behemoth(who):
        tread, swipe = behemoth.stride(book, who), behemoth.swipe_metres(book, who)
        return [initiative, ("Tread", f"{tread:g} m", ""), ("Swipe", f"{swipe:g} m", "")]
    ap, full = start_turn(book, who).turn.ap, action_points(book, who)
    most = movement.max_sprint_charges(book, who)
    charges = ticks(most, most - movement.sprint_charges(book, who), CHARGES) if most else "0"
    jumps = who.character.jumps
    return [
        ("AP", str(ap), f"base {full}" * (ap != full)),
        initiative,
        ("Sprint Charges", charges, ""),
        *([("Jumps", ticks(jumps, jumps - who.frame.jumps, CHARGES), "")] if jumps and who.frame else []),
    ]


def _vehicle(book: Book, who: Combatant) -> list[Figure]:
    row, hull, speed = vehicles.class_of(who), who.body.parts[0], vehicles.speed(book, who)
    metres, most = book.machinery.rulings.speeds[speed], book.machinery.rulings.driving_ap
    return [
        ("DR", str(hull.dr), ""),
        ("Integrity", str(hull.first), f"of {row.integrity}" * (hull.first < row.integrity)),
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
    for pace in (Pace.WALK, Pace.RUN, Pace.SPRINT, Pace.JUMP, *[Pace.CRAWL] * who.character.person):
        with suppress(RuleError):
            gait = movement.gait(book, rested.with_stance(prone=pace is Pace.CRAWL), pace)
            limp = f" and {gait.limp_ap} to start" * bool(gait.limp_ap)
            found.append(
                f"{pace.label} {plain(gait.metres)} m for {gait.ap} AP{limp}{_haste(book, who, pace)}"
            )
    return listed(*found) or "It can't move."


def _haste(book: Book, who: Combatant, pace: Pace) -> str:
    if pace not in (Pace.RUN, Pace.SPRINT):
        return ""
    hurried = who.with_turn(run_ap=1) if pace is Pace.RUN else who.with_turn(sprinted=True)
    steady, moving = (to_hit(book, each, None, None, Situation(0)).tn for each in (who, hurried))
    each_ap = " an AP" * (pace is Pace.RUN)
    return f" (own TN {with_sign(moving - steady)}{each_ap}, enemy TN {book.core.paces[pace].target_tn:+})"
