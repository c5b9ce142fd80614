"""These rules cover getting a grenade or a charge to its place (SRD §12, §27)."""

from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Check, check, mobbed
from rules.aegis.actions.initiative_and_ap import adjust_next_turn_ap, note_attempt
from rules.aegis.actions.skilled_work import field_check
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.combat.attack_costs import after_attacking, pay_for_attack, require_open_air
from rules.aegis.combat.blast import BlastExposure, expected_harm, zone
from rules.aegis.combat.odds import Odds
from rules.aegis.combat.scatter_dice import scatter_odds
from rules.aegis.schema.tables import Blast, Equipment, Weapon
from rules.aegis.terms import Attribute, Location, Payload, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.names import RuleError
from rules.terms import FireMode, Light

KICK = "Kick it clear"


def throw(book: Book, who: Combatant, name: str) -> tuple[Combatant, str, Blast]:
    """Return the thrower once the grenade has left the hand, its proper name, and its blast.

    Raises RuleError.
    """
    wanted = book.gear[name]
    if not isinstance(wanted, Equipment) or wanted.blast is None or wanted.planted:
        raise RuleError("Not a grenade")
    require_arm(who)
    require_open_air(who)
    who, _ = item_use.use(who, lambda item: item.name == wanted.name, book.core.ap.attack, "None left")
    return after_attacking(who), wanted.name, wanted.blast


def launch(book: Book, who: Combatant, index: int | None = None) -> tuple[Combatant, Weapon, Blast]:
    """Pay to fire a launcher, which with no index is the weapon in hand. Raises RuleError."""
    index = who.loadout.ready if index is None else index
    weapon = who.loadout.weapons[index].weapon if 0 <= index < len(who.loadout.weapons) else None
    if weapon is None or weapon.blast is None:
        raise RuleError("No launcher in hand")
    return pay_for_attack(book, who, index, FireMode.SINGLE, aimed=False), weapon, weapon.blast


def plant(book: Book, who: Combatant, door: bool, light: Light) -> tuple[Combatant, str, Blast, Check | None]:
    """Return the planter, the charge's name and blast, and any check to set it. Raises RuleError."""
    require_arm(who, fine_work=True)
    who, charge = item_use.use(who, lambda item: item.planted, book.core.ap.equipment, "No Breaching Charge")
    assert charge.blast is not None
    precision = who.character.effect(TalentEffect.DEMOLITIONS)
    blast, who = (
        replace(charge.blast, base=charge.blast.base + precision),
        who.credit(TalentEffect.DEMOLITIONS),
    )
    if precision and door:
        return who, charge.name, blast, None
    setting = field_check(
        book, who, "Set charge", "Engineering: Demolitions", book.core.rulings.field_tn, light
    )
    return note_attempt(who, setting.purpose), charge.name, blast, setting


def will_kick(who: Combatant, blast: Blast) -> bool:
    """Return whether a person has chosen to kick grenades, and hasn't yet borrowed AP to kick one."""
    free = (
        who.conscious
        and who.character.person
        and not (who.ride or who.stance.dormant)
        and all(cause != KICK for cause, _ in who.body.ap_due)
    )
    return free and who.stance.kicks and blast.payload is not Payload.SMOKE


def kick(book: Book, who: Combatant) -> tuple[Combatant, Check]:
    attempt = check(book, who, KICK, Attribute.AGI, book.core.checks.kick, modifiers=[mobbed(book, who)])
    return adjust_next_turn_ap(who, KICK, -book.core.ap.kick), attempt


def open_ground_odds(book: Book, aim: Check, blast: Blast, target: Combatant, choice: Location) -> Odds:
    """Return the odds of a launched round aimed at someone's feet, with no obstacle or cover near."""
    scatters = scatter_odds(book, aim.tn - aim.bonus, falls_short=False)
    outcomes = [
        (expected_harm(book, blast, BlastExposure(where), target, False, choice), chance)
        for scatter, chance in scatters.items()
        if (where := zone(blast, scatter.metres if scatter else 0))
    ]
    drop, damage = sum(each.drop * p for each, p in outcomes), sum(each.damage * p for each, p in outcomes)
    return Odds(aim.chance, drop, damage, ())
