"""These rules cover exposure, and the Soft and Hard tracks (SRD §28)."""

from rules.aegis.actions.checks import Check, Roll, check, nonzero_modifiers, talent_modifiers
from rules.aegis.book import Book
from rules.aegis.combat.attack_roll_and_hit_location import Hit, direct_hit, roll_location
from rules.aegis.schema.tables import Contaminant, Stage
from rules.aegis.terms import (
    BIPED,
    Attribute,
    Location,
    Protection,
    Remedy,
    TalentEffect,
    Track,
)
from rules.aegis.units.body import Life
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.conditions import shelter
from rules.dice import Dice

ACID, TOXIN = "Corroder Acid", "Chimera Toxin"
SEALED = Protection.SEALED.label


def protections(who: Combatant) -> set[Protection]:
    loadout = who.loadout
    worn = {
        *loadout.protections,
        *(tag for kit in loadout.kits if not kit.packed for tag in kit.item.protections),
    }
    return (worn - {Protection.HAZ_FILTER} if loadout.fouled else worn) | shelter(who)


def immunity(who: Combatant, source: Contaminant) -> str | None:
    """Return why there is no check to make, or None if there is one."""
    if not who.character.person or who.body.life is Life.DEAD:
        return "Unaffected"
    if source.sealed_out and Protection.SEALED in protections(who):
        return SEALED
    return "Checked already" if not source.every_round and source.name in who.body.exposures else None


def exposure_check(book: Book, who: Combatant, source: Contaminant) -> Check:
    worn = protections(who)
    filtered = source.filtered_tn if Protection.HAZ_FILTER in worn else None
    return check(
        book,
        who,
        source.name,
        Attribute.FOR,
        source.tn,
        bonuses=nonzero_modifiers(
            *((tag.label, bonus) for tag, bonus in source.bonuses.items() if tag in worn),
            ("KI Tablets", source.ki_bonus * (Remedy.KI_TABLETS in who.body.guards)),
            *talent_modifiers(who, TalentEffect.RESISTANCE),
        ),
        modifiers=nonzero_modifiers(
            ("Haz-Filter", (filtered or source.tn) - source.tn),
            *talent_modifiers(who, TalentEffect.CHIMERA_TN if source.chimeric else TalentEffect.HAZARD_TN),
        ),
    )


def after_exposure(book: Book, dice: Dice, who: Combatant, source: Contaminant, roll: Roll) -> Combatant:
    """Return someone after an exposure check, passed or failed."""
    body = who.body
    if source.burns and Protection.HAZ_FILTER in protections(who):
        who = who.with_loadout(fouled=True)
    if not (source.every_round and roll.success) and source.name not in body.exposures:
        who = who.with_body(exposures=(*body.exposures, source.name))
    if source.poisons:
        immune = roll.success or Remedy.ANTIDOTE in body.guards
        who = who.with_body(poisoned=0 if immune else body.poisoned + 1)
    if roll.success:
        return who
    if source.burns:
        who = who.with_part(roll_location(book, dice), burning=True)
    stage, last = body.stage(source.track) + 1, len(book.stages[source.track])
    preventable = stage <= source.ki_prevents
    if set(source.halted_by) & set(body.guards) or (preventable and Remedy.KI_TABLETS in body.guards):
        return who
    if source.track is Track.SOFT and who.character.effect(TalentEffect.IRON_STOMACH) and not roll.critical:
        return who.credit(TalentEffect.IRON_STOMACH)
    fresh = preventable and source.track is Track.HARD and stage <= last
    who = who.with_body(acid_stages=body.acid_stages + source.burns, iodine=body.iodine + fresh)
    return at_stage(book, who, source.track, min(stage, last))


def after_ki_tablets(book: Book, who: Combatant) -> Combatant:
    """Undo the fresh Hard stages that KI Tablets would have prevented, had they been taken first."""
    if not who.body.iodine:
        return who
    return at_stage(book, who.with_body(iodine=0), Track.HARD, who.body.stage(Track.HARD) - who.body.iodine)


def at_stage(book: Book, who: Combatant, track: Track, number: int) -> Combatant:
    reached = book.stages[track][number - 1 : number] if number else []
    if any(stage.concusses for stage in reached):
        who = who.with_part(Location.HEAD, first=0)
    return who.with_body(stages=(*(stage for stage in who.body.stages if stage.track is not track), *reached))


def scene_check(book: Book, who: Combatant, stage: Stage) -> Check:
    """Return the check that a stage with a `tn` calls for as a battle starts."""
    return check(
        book,
        who,
        stage.label,
        Attribute.FOR,
        stage.tn,
        bonuses=talent_modifiers(who, TalentEffect.RESISTANCE),
    )


def acid_burn(book: Book, who: Combatant, location: Location) -> Hit:
    return direct_hit(book, who.body, location, book.core.cards.acid_damage, wears=True)


def poison(book: Book, who: Combatant) -> Hit | None:
    """Return a round's damage from Chimera Toxin."""
    if not who.body.poisoned or Remedy.TOXIN_VIAL in who.body.guards:
        return None
    return direct_hit(book, who.body, Location.TORSO, book.core.rulings.toxin_damage)


def antidote_in_time(book: Book, who: Combatant) -> bool:
    return who.body.poisoned <= book.contaminants[TOXIN].antidote_rounds


def after_decon_foam(book: Book, who: Combatant) -> Combatant:
    """Apply Decon Foam. It ends every burn, clears acid's share of an early stage, and halts a late one."""
    for location in BIPED:
        who = who.with_part(location, burning=False)
    body = who.body
    if ACID not in body.exposures:
        return who
    who = who.with_body(exposures=tuple(name for name in body.exposures if name != ACID))
    if body.stage(Track.SOFT) <= book.contaminants[ACID].foam_clears:
        left = max(0, body.stage(Track.SOFT) - body.acid_stages)
        return at_stage(book, who.with_body(acid_stages=0), Track.SOFT, left)
    return who.with_body(guards=(*body.guards, Remedy.DECON_FOAM))
