"""These rules cover skilled work and recovery between battles (SRD §1, §9, §24, §28)."""

from msgspec.structs import replace

from rules.aegis.actions.checks import Check, check, nonzero_modifiers, talent_modifiers, untrained
from rules.aegis.actions.skilled_work import FIELD_CARE
from rules.aegis.book import Book
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Equipment
from rules.aegis.terms import ARMS, LEGS, Attribute, Location, TalentEffect, Track
from rules.aegis.units.body import PoolState
from rules.aegis.units.character import is_skill_or_specialty
from rules.aegis.units.combatant import Combatant
from rules.terms import Modifier

SURGERY, DECON = "Medicine: Surgery", "Decon & Containment"
INFLUENCE, DECEPTION, INVESTIGATION = "Influence", "Deception", "Investigation"
FINE_WORK = ("Medicine", "Engineering", "Systems")


def task_check(
    book: Book, who: Combatant, purpose: str, skill: str, tn: int, in_a_ward: bool = False
) -> Check:
    """Return a skill check for work between battles. A bare skill is rolled with its best specialty."""
    family = book.families[skill] if skill in book.families else book.family(skill)
    entry = who.character.best(skill)
    kits = [
        kit.item
        for kit in who.loadout.kits
        if _aids(kit.item, entry, family.attribute) and (kit.supply or not kit.item.supply)
    ]
    local = in_a_ward and family.social
    return check(
        book,
        who,
        purpose,
        family.attribute,
        tn,
        skill=entry,
        equipment=nonzero_modifiers(*((kit.name, kit.equip_mod) for kit in kits)),
        bonuses=talent_modifiers(who, TalentEffect.WARD_SOCIAL, local),
        modifiers=nonzero_modifiers(
            untrained(book, who, entry),
            *talent_modifiers(who, TalentEffect.WARD_SOCIAL_TN, local),
            *talent_modifiers(who, TalentEffect.DECEPTION_TN, family.name == DECEPTION),
            *talent_modifiers(
                who, TalentEffect.FINE_MOTOR_TN, family.name in FINE_WORK and entry != FIELD_CARE
            ),
        ),
    )


def _aids(item: Equipment, skill: str, attribute: Attribute) -> bool:
    return any(is_skill_or_specialty(each, skill) for each in item.aids) or (
        item.sensor and attribute is Attribute.AWR
    )


def staff_check(book: Book, purpose: str, tn: int) -> Check:
    """Return the check that the staff of a clinic or a depot roll."""
    bonus = Modifier("Staff", book.career.rulings.staff_bonus)
    return Check(purpose, book.core.checks.die, (bonus,), (Modifier("Base", tn),))


def mangled(who: Combatant) -> list[Location]:
    return [limb for limb in (*ARMS, *LEGS) if who.body[limb].state is PoolState.GONE]


def is_slow_to_heal(book: Book, who: Combatant) -> bool:
    contaminated = who.body.stage(Track.SOFT) >= book.career.treatment.slow_from
    return contaminated and any(part.state for part in who.body.parts)


def after_care(sheet: Sheet, who: Combatant) -> Sheet:
    """Apply a scene in care: a Gone head or torso is Depleted, and all else but the Mangled is whole."""
    wounds = {
        location: lost if location in mangled(who) else who.body[location].full[0]
        for location, lost in sheet.wounds.items()
        if who.body[location].state is PoolState.GONE
    }
    return replace(sheet, wounds=wounds)


def hurt(sheet: Sheet, who: Combatant, location: Location, points: int) -> Sheet:
    lost = min(sum(who.body[location].full), sheet.wounds.get(location, 0) + points)
    return replace(sheet, wounds=sheet.wounds | {location: lost})


def at_stage(sheet: Sheet, track: Track, stage: int) -> Sheet:
    stages = sheet.contamination | {track: stage}
    return replace(
        sheet,
        contamination={each: number for each, number in stages.items() if number > 0},
        iodine=min(sheet.iodine, stages.get(Track.HARD, 0)),
    )
