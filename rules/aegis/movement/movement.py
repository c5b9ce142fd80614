"""These rules cover paces, Sprint Charges and posture (SRD §3, §20)."""

import math
from typing import NamedTuple

from rules.aegis.actions.initiative_and_ap import hold_steady, require_ap, simple_task, spend
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.machines.vehicles import speed
from rules.aegis.terms import (
    LEGS,
    MOBILITY,
    Attribute,
    BodyType,
    Quirk,
    Remedy,
    Seat,
    SystemCondition,
    TalentEffect,
)
from rules.aegis.units import anatomy
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.encumbrance import load
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import Pace

METRES_TOLERANCE = 1e-6
"""These metres are forgiven, so that rounding in a sum of steps never costs an AP."""
ADVANCED_MOBILITY = "Frame Operation: Advanced Mobility"


def max_sprint_charges(book: Book, who: Combatant) -> int:
    charges = who[Attribute.FOR] + who.character.effect(TalentEffect.SPRINT_CHARGES)
    return int(charges * load(book, who).sprint_charges)


def sprint_charges(book: Book, who: Combatant) -> int:
    return max(0, max_sprint_charges(book, who) - who.body.sprints)


def difficult_ground(book: Book, who: Combatant) -> int:
    """Return how many metres each metre of difficult ground counts as."""
    return (
        1
        if who.character.effect(TalentEffect.IGNORES_DIFFICULT_GROUND)
        else book.core.rulings.difficult_ground
    )


class Gait(NamedTuple):
    """A gait is what moving at one pace costs one combatant just now."""

    pace: Pace
    metres: float
    ap: int
    """This many AP buy `metres` more."""
    most: float
    """That can be bought this many times."""
    paid_metres: float
    limp_ap: int
    effort_ap: int
    """Each vault, climb or door costs this many AP."""

    def strides(self, metres: float) -> int:
        return max(0, math.ceil((metres - self.paid_metres - METRES_TOLERANCE) / self.metres))

    def cost(self, metres: float, efforts: int = 0) -> float:
        """Return the AP that a move costs, which is infinite if this pace can't go so far."""
        strides = self.strides(metres)
        return (
            math.inf if strides > self.most else strides * self.ap + efforts * self.effort_ap + self.limp_ap
        )

    def reach(self, ap: int, efforts: int = 0) -> float:
        """Return the metres that `ap` covers: negative if it doesn't pay for the efforts."""
        left = ap - efforts * self.effort_ap - self.limp_ap
        return (
            -1
            if left < 0
            else self.paid_metres + min(self.most, left // self.ap) * self.metres + METRES_TOLERANCE
        )


@bounded_cache(256)
def gait(book: Book, who: Combatant, pace: Pace) -> Gait:
    """Return what moving at a pace costs. Raises RuleError if the pace is ruled out."""
    if who.ride or pace is Pace.DRIVE:
        return _driving_gait(book, who, pace)
    if who.body.build is BodyType.VITALITY or pace is Pace.TREAD:
        raise RuleError("A Behemoth treads its marked path")
    if who.frame and who.loadout.offline:
        raise RuleError("Offline: reboot")
    if who.frame and all(who.system(leg) >= SystemCondition.OFFLINE for leg in MOBILITY):
        raise RuleError("Both legs are Offline")
    if pace is Pace.JUMP:
        return _jump_gait(book, who)
    row, wounds, legs_out = book.core.paces[pace], book.core.wounds, who.body.out(LEGS)
    burden = load(book, who)
    if not burden.moves:
        raise RuleError("Carrying too much to move")
    if who.stance.burrowed != (pace is Pace.BURROW):
        raise RuleError("Underground" if who.stance.burrowed else "Not underground")
    if who.stance.prone != (pace is Pace.CRAWL):
        raise RuleError("Prone: stand up or crawl" if who.stance.prone else "Go prone to crawl")
    if pace in (Pace.RUN, Pace.SPRINT) and who.turn.stays_steady:
        raise RuleError("Must stay Steady this turn")
    ap, most = row.ap, math.inf
    if pace is Pace.SPRINT:
        if legs_out or who.body.fixed(LEGS, Remedy.SPLINT):
            raise RuleError("No Sprint on a Broken leg")
        if who.stance.dragging is not None:
            raise RuleError("No Sprint while dragging")
        if not burden.sprint_charges:
            raise RuleError(f"No Sprint while {burden.name}")
        if not who.turn.sprinted and not sprint_charges(book, who):
            raise RuleError("No Sprint Charges left")
        if who.turn.began_steady:
            ap += who.character.effect(TalentEffect.SPRINT_AP)
        ap += _extra_sprint_ap(book, who)
        most = 0 if who.turn.sprinted else 1
    share = min(wounds.broken_leg_distance if legs_out else 1, anatomy.pace_share(book, who))
    metres = row.metres * (1 if pace is Pace.CRAWL else share)
    metres *= 1 if who.stance.dragging is None else book.core.rulings.drag_pace
    limp = wounds.broken_leg_ap if legs_out and not who.turn.limped else 0
    return Gait(pace, metres, ap, most, who.turn.metres, limp, book.core.ap.simple_task)


def _extra_sprint_ap(book: Book, who: Combatant) -> int:
    """Return the AP that machinery adds to a Sprint. Raises RuleError."""
    rules, exo = book.machinery.frames, who.loadout.powered_exo
    if exo and not exo.sprints:
        raise RuleError(f"No Sprint in a {exo.name}")
    if who.turn.jumped:
        raise RuleError("No Sprint after a jump")
    legs = [who.system(leg) for leg in MOBILITY]
    if max(legs) >= SystemCondition.OFFLINE:
        raise RuleError("No Sprint with a leg Offline")
    return rules.mobility_ap * sum(legs) + rules.quirks[Quirk.QUAD_LEGS] * who.body.quad


def _jump_gait(book: Book, who: Combatant) -> Gait:
    rules = book.machinery.frames
    if not (who.frame and who.frame.jumps):
        raise RuleError("No charges left" if who.character.jumps else "No jump jets")
    if who.turn.sprinted:
        raise RuleError("Not after a Sprint")
    if who.turn.stays_steady and not who.mind.character.rank(ADVANCED_MOBILITY):
        raise RuleError("Must stay Steady this turn")
    return Gait(Pace.JUMP, rules.jump_metres, rules.jump_ap, 1, 0, 0, 0)


def _driving_gait(book: Book, who: Combatant, pace: Pace) -> Gait:
    if not who.ride or who.ride.seat is not Seat.DRIVER:
        raise RuleError("Not at the wheel")
    vehicle, rulings, turn = who.ride.carrier, book.machinery.rulings, who.turn
    if pace is not Pace.DRIVE:
        raise RuleError("Get out first")
    if vehicle.loadout.offline:
        raise RuleError("Offline: reboot")
    if turn.stays_steady or turn.rammed:
        raise RuleError("Stopped by the ram" if turn.rammed else "Must stay Steady this turn")
    # SRD §18: nobody both fires and drives at full speed.
    most = max(0, rulings.driving_ap - bool(turn.attacks) - turn.driven)
    return Gait(pace, rulings.speeds[speed(book, vehicle)], 1, most, turn.metres, 0, 0)


@bounded_cache(256)
def gaits(book: Book, who: Combatant) -> list[Gait]:
    """Return each pace that is open, the steadiest first. Raises RuleError if there is none."""
    if who.ride:
        return [gait(book, who, Pace.DRIVE)]
    slowest = Pace.BURROW if who.stance.burrowed else Pace.CRAWL if who.stance.prone else Pace.WALK
    found = [gait(book, who, slowest)]
    for pace in (Pace.RUN, Pace.SPRINT):
        try:
            found.append(gait(book, who, pace))
        except RuleError:
            break
    return found


@bounded_cache(256)
def move(book: Book, who: Combatant, pace: Pace, metres: float, efforts: int = 0) -> Combatant:
    """Pay for a move. Paying for it in pieces costs the same. Raises RuleError."""
    going = gait(book, who, pace)
    cost, strides = going.cost(metres, efforts), going.strides(metres)
    if cost == math.inf and pace is not Pace.SPRINT:
        raise RuleError("Too far")
    if cost == math.inf:
        raise RuleError("One Sprint a turn" if who.turn.sprinted else "Too far for one Sprint")
    require_ap(who, int(cost))
    who = who.with_turn(
        ap=who.turn.ap - int(cost),
        metres=max(0, going.paid_metres + strides * going.metres - metres),
        limped=who.turn.limped or bool(going.limp_ap),
        taking_cover=False,
        moved=True,
        follow_up=(),
        disengaging=who.turn.disengaging and not strides,
    ).with_stance(undermining=False)
    if pace is Pace.JUMP:
        return _after_jump(who)
    if strides and pace is Pace.DRIVE:
        driven = who.turn.driven + strides
        flat_out = who.turn.sprinted or driven >= book.machinery.rulings.driving_ap
        return who.with_turn(driven=driven, run_ap=max(1, who.turn.run_ap), sprinted=flat_out)
    if strides and pace is Pace.RUN:
        hidden = who.stance.hidden and bool(who.character.effect(TalentEffect.RUNS_HIDDEN))
        who = who.with_turn(run_ap=who.turn.run_ap + strides)
        return who.with_stance(hidden=hidden).credit(TalentEffect.RUNS_HIDDEN, hidden)
    if strides and pace is Pace.SPRINT:
        hidden = who.stance.hidden and bool(who.character.effect(TalentEffect.SPRINTS_HIDDEN))
        who = who.with_turn(sprinted=True).with_body(sprints=who.body.sprints + 1).with_stance(hidden=hidden)
        who = who.credit(TalentEffect.SPRINTS_HIDDEN, hidden).credit(
            TalentEffect.SPRINT_AP, who.turn.began_steady
        )
        return who.credit(TalentEffect.SPRINT_CHARGES, who.body.sprints > who[Attribute.FOR])
    return who


def _after_jump(who: Combatant) -> Combatant:
    assert who.frame is not None
    poised = who.mind.character.rank(ADVANCED_MOBILITY) > 0
    who = who.with_frame(jumps=who.frame.jumps - 1).with_stance(hidden=False)
    if poised:
        who = who.cite("Advanced Mobility")
    return who.with_turn(jumped=True, metres=0, run_ap=who.turn.run_ap + (not poised))


def recover(book: Book, who: Combatant) -> Combatant:
    if not who.body.sprints:
        raise RuleError("Charges are full")
    for talent in who.character.talents_for(TalentEffect.NO_REST):
        raise RuleError(f"{talent.name}: no rest here")
    regained = who[Attribute.FOR] // 2 + who.character.effect(TalentEffect.RECOVERY)
    return spend(hold_steady(who).credit(TalentEffect.RECOVERY), book.core.ap.recover).with_body(
        sprints=max(0, who.body.sprints - regained)
    )


def take_cover(book: Book, who: Combatant, sheltered: bool) -> Combatant:
    if who.turn.taking_cover:
        raise RuleError("In cover now")
    if not sheltered:
        raise RuleError("No cover near")
    return spend(who, book.core.ap.take_cover).with_turn(taking_cover=True)


def go_prone(book: Book, who: Combatant) -> Combatant:
    if who.stance.prone or who.body.build is not BodyType.FLESH:
        raise RuleError("Already prone" if who.stance.prone else "Too big to lie down")
    return spend(who, book.core.ap.prone).with_stance(prone=True)


def stand(book: Book, who: Combatant) -> Combatant:
    if not who.stance.prone:
        raise RuleError("Already standing")
    if who.body.out(LEGS) == len(LEGS):
        raise RuleError("Both legs are Broken")
    return spend(who, book.core.ap.stand).with_stance(prone=False)


def drag(book: Book, who: Combatant, id: int, body: Combatant) -> Combatant:
    """Take hold of someone who is down. Raises RuleError."""
    if body.conscious or not (body.character.person and who.character.person):
        raise RuleError("Only a fallen person can be dragged, by a person")
    if who.stance.dragging is not None:
        raise RuleError("Already dragging")
    if body.stance.dragged:
        raise RuleError("Already dragged this round")
    require_arm(who)
    return simple_task(book, who).with_stance(dragging=id)


def stop_dragging(who: Combatant) -> Combatant:
    if who.stance.dragging is None:
        raise RuleError("Not dragging anyone")
    return who.with_stance(dragging=None)
