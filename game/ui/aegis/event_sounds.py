"""This module chooses the sound that goes with an event of Ash & Aegis."""

from game.aegis.unit import AegisUnit
from game.engine.events import Attacked
from game.ui.sound import Cue
from rules.aegis.book import Book
from rules.aegis.terms import BodyType, Payload
from rules.terms import AttackKind, FireMode, Pace

_PACES = {Pace.BURROW: Cue.BURROW, Pace.JUMP: Cue.JETS, Pace.TREAD: Cue.TREAD}
_SKILLS = {"Firearms: Pistols": Cue.PISTOL, "Firearms: Shotguns": Cue.SHOTGUN}
_PAYLOADS = {
    Payload.SMOKE: Cue.SMOKE,
    Payload.EMP: Cue.EMP,
    Payload.ACID: Cue.ACID,
    Payload.SURGE: Cue.RUBBLE,
}


def attack_cue(book: Book, event: Attacked) -> Cue:
    """Return the sound of an attack being made, whether or not it hits."""
    if event.manner is AttackKind.THROWN:
        return Cue.THROW
    if event.melee:
        return Cue.SWING
    if event.mode is not FireMode.SINGLE:
        return Cue.AUTOMATIC
    # A replay may name a weapon that the tables no longer hold.
    if event.weapon not in book.weapons:
        return Cue.RIFLE
    weapon = book.weapons[event.weapon]
    if weapon.outright or weapon.blast:
        return Cue.CANNON
    return _SKILLS.get(weapon.skill or "", Cue.RIFLE)


def movement_cue(unit: AegisUnit | None, pace: Pace) -> Cue:
    """Return the sound of moving. With no unit, the pace alone decides."""
    if pace in _PACES:
        return _PACES[pace]
    if unit is None:
        return Cue.WHEELS if pace is Pace.DRIVE else Cue.STEP
    state = unit.state.ride.carrier if unit.state.ride else unit.state
    if vehicle := state.character.vehicle:
        return Cue.HOVER if vehicle.hover else Cue.WHEELS
    if state.character.platform:
        return Cue.RIG_STEP
    if state.body.build is BodyType.VITALITY:
        return Cue.TREAD
    return Cue.CHIMERA if state.character.form else Cue.STEP


def blast_cue(payload: Payload) -> Cue:
    """Return the sound of an area attack going off."""
    return _PAYLOADS.get(payload, Cue.EXPLOSION)
