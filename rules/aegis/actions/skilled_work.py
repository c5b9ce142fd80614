"""Medicine, repair and demolition share this check for skilled work under fire."""

from rules.aegis.actions.checks import (
    Check,
    cancelled_by_talent,
    check,
    mobbed,
    nonzero_modifiers,
    poor_light,
    sprinting,
    talent_modifiers,
    untrained,
)
from rules.aegis.book import Book
from rules.aegis.schema.tables import Equipment
from rules.aegis.terms import Attribute, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.terms import Light, Modifier

FIELD_CARE, TRAUMA = "Medicine: Field Care", "Medicine: Trauma"
TREAT_CRITICAL, HALT_HARD = "Treat Critical", "Halt Hard track"
"""These are the purposes of the two checks that use Medicine: Trauma."""


def field_check(
    book: Book,
    who: Combatant,
    purpose: str,
    skill: str,
    tn: int,
    light: Light,
    kit: Equipment | None = None,
    *extras: Modifier,
) -> Check:
    distractions = poor_light(book, light), mobbed(book, who)
    return check(
        book,
        who,
        purpose,
        Attribute.INT,
        tn,
        skill=skill,
        equipment=nonzero_modifiers((kit.name, kit.equip_mod)) if kit else (),
        modifiers=nonzero_modifiers(
            *extras,
            untrained(book, who, skill),
            sprinting(book, who),
            *(
                cancelled_by_talent(who, TalentEffect.STEADY_HANDS, *distractions)
                if skill in (FIELD_CARE, TRAUMA)
                else distractions
            ),
            *talent_modifiers(who, TalentEffect.FINE_MOTOR_TN, skill != FIELD_CARE),
        ),
    )


def field_ap(book: Book, who: Combatant, skill: str | None) -> tuple[Combatant, int]:
    """Return the user, with Field Medic credited if it helps, and the AP that using equipment costs."""
    quick = skill == FIELD_CARE
    ap = book.core.ap.equipment + (who.character.effect(TalentEffect.FIELD_CARE_AP) if quick else 0)
    return who.credit(TalentEffect.FIELD_CARE_AP, quick), ap
