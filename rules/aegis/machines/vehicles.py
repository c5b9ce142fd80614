"""These rules cover seats, speed, handling and crashes (SRD §18)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Check, check, nonzero_modifiers, talent_modifiers, untrained
from rules.aegis.actions.initiative_and_ap import simple_task, spend
from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage
from rules.aegis.combat.attack_roll_and_hit_location import Hit, hit, roll_location
from rules.aegis.schema.tables import Vehicle
from rules.aegis.terms import Attribute, Seat, Speed, Stability, TalentEffect
from rules.aegis.units.combatant import Combatant, Turn
from rules.aegis.units.conditions import thresholds_crossed
from rules.dice import Dice
from rules.names import RuleError
from rules.terms import Modifier

PILOTING = "Piloting"


def class_of(vehicle: Combatant) -> Vehicle:
    assert vehicle.character.vehicle is not None
    return vehicle.character.vehicle


def driven_by(book: Book, vehicle: Combatant, driver: Combatant | None) -> Combatant:
    """Return the vehicle with its driver, and in the Stability State that the driver last gave it."""
    ap = max(driver.turn.driven if driver else 0, vehicle.stance.handled)
    turn = Turn(run_ap=min(ap, 1), sprinted=ap >= book.machinery.rulings.driving_ap)
    return replace(vehicle, pilot=driver, turn=turn)


def speed(book: Book, vehicle: Combatant) -> Speed:
    row, damage = class_of(vehicle), thresholds_crossed(book, vehicle.body)
    step = row.speed.step - (damage >= (1 if row.hover else 2))
    if row.hover and (damage > 1 or vehicle.stance.unstable):
        step = min(step, Speed.SLOW.step)
    return list(Speed)[step]


def free_seats(vehicle: Combatant, taken: Sequence[Seat]) -> list[Seat]:
    seats = class_of(vehicle).seats
    for seat in taken:
        seats.remove(seat)
    return seats


def board(book: Book, who: Combatant) -> Combatant:
    """Pay for getting in, changing seats, or getting out. Raises RuleError."""
    if not who.character.person:
        raise RuleError("Only a person fits")
    if who.stance.dragging is not None:
        raise RuleError("Let go first")
    return spend(who, book.machinery.rulings.board_ap).with_turn(taking_cover=False, overwatch=False)


def take_seat(who: Combatant, vehicle: Combatant, seat: Seat) -> tuple[Combatant, Combatant]:
    """Return someone and their vehicle once they are seated. A gunner takes over a mount."""
    who = who.with_stance(prone=False, hidden=False)
    if seat is not Seat.GUNNER:
        return who, vehicle
    mount, *rest = vehicle.loadout.weapons
    who = who.with_loadout(weapons=(*who.loadout.weapons, mount), ready=len(who.loadout.weapons))
    return who, vehicle.with_loadout(weapons=tuple(rest))


def leave_seat(who: Combatant, vehicle: Combatant) -> tuple[Combatant, Combatant]:
    if who.ride and who.ride.seat is Seat.DRIVER:
        vehicle = vehicle.with_stance(handled=who.turn.driven)
    who = replace(who, ride=None).with_turn(metres=0)
    for mount in (each for each in who.loadout.weapons if each.mounted):
        who = item_use.without(who, mount).with_loadout(ready=0)
        vehicle = vehicle.with_loadout(weapons=(mount, *vehicle.loadout.weapons))
    return who, vehicle


def handling_check(
    book: Book, vehicle: Combatant, purpose: str, tn: int, *extras: Modifier, skilled: bool = True
) -> Check | None:
    """Return the driver's check, or None if nobody is at the wheel."""
    driver = vehicle.pilot
    if driver is None:
        return None
    damage = 0 if class_of(vehicle).hover else min(2, thresholds_crossed(book, vehicle.body))
    skill = PILOTING if skilled else None
    modifiers = nonzero_modifiers(
        *extras,
        untrained(book, driver, skill),
        ("Damaged", (0, *book.machinery.rulings.handling_tn)[damage]),
        *talent_modifiers(driver, TalentEffect.HANDLING_TN),
    )
    return check(book, driver, purpose, Attribute.AGI, tn, skill=skill, modifiers=modifiers)


def stability_check(book: Book, vehicle: Combatant) -> Check | None:
    return handling_check(book, vehicle, "Stability", book.machinery.vehicles.stability_tn, skilled=False)


def roll_skid(book: Book, dice: Dice) -> int:
    rules = book.machinery.vehicles
    return dice.roll(rules.skid_die, "Skid") * rules.skid_metres


def stabilise(book: Book, driver: Combatant, vehicle: Combatant) -> tuple[Combatant, Check | None]:
    """Pay to regain control, and return the driver and the check to make. Raises RuleError."""
    if not vehicle.stance.unstable:
        raise RuleError("It is steady")
    return simple_task(book, driver), handling_check(
        book, vehicle, "Regain control", book.machinery.vehicles.stability_tn
    )


def crash_dice(book: Book, vehicle: Combatant) -> int:
    """Return a crash's dice: one for each speed step if under way. A halted hover vehicle still falls."""
    steps = 0 if vehicle.turn.stability is Stability.STEADY else speed(book, vehicle).step
    return max(steps, 1) if class_of(vehicle).hover else steps


def crash_hit(book: Book, dice: Dice, count: int, occupant: Combatant) -> Hit:
    total = sum(dice.roll(book.machinery.rulings.crash_die, "Crash") for _ in range(count))
    return hit(book, dice, Damage(total, 0), occupant.body, roll_location(book, dice))


def ram(book: Book, driver: Combatant) -> Combatant:
    """Pay for a ram, which ends the turn's driving. Raises RuleError."""
    if not driver.turn.driven or driver.turn.rammed:
        raise RuleError("Once a turn" if driver.turn.rammed else "Drive at it first")
    return spend(driver, book.machinery.rulings.ram_ap).with_turn(rammed=True)


def ram_recoil(book: Book, dice: Dice, vehicle: Combatant) -> Hit:
    """Return what a ram that lands costs the rammer: the least damage, and so 1 Integrity."""
    return hit(book, dice, Damage(1, 0, past_armour=True), vehicle.body, vehicle.body.locations[0])
