"""These rules cover getting a grenade or a charge to its place, and where a miss goes (SRD §12, §27)."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from rules.aegis.actions import item_use
from rules.aegis.actions.checks import Check, Roll, check, mobbed, roll_check
from rules.aegis.actions.skilled_work import field_check
from rules.aegis.actions.turns import adjust_next_turn_ap, note_attempt
from rules.aegis.actions.weapon_handling import require_arm
from rules.aegis.book import Book
from rules.aegis.combat.attack_costs import after_attacking, pay_for_attack, require_open_air
from rules.aegis.combat.blast import BlastExposure, expected_harm, zone
from rules.aegis.combat.odds import Odds
from rules.aegis.schema.tables import Blast, Equipment, Weapon
from rules.aegis.terms import Attribute, Location, Payload, ScatterDirection, TalentEffect
from rules.aegis.units.combatant import Combatant
from rules.caches import bounded_cache
from rules.dice import Dice
from rules.names import RuleError
from rules.odds import distribution
from rules.terms import FireMode, Light

KICK = "Kick it clear"


class Scatter(NamedTuple):
    direction: ScatterDirection
    metres: int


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


def roll_scatter(book: Book, dice: Dice, roll: Roll, falls_short: bool = False) -> Scatter | None:
    """Roll where a miss goes. Return None for a throw that is on target."""
    miss = _roll_miss(book, dice, roll, falls_short)
    return miss and Scatter(miss[0], roll_metres(book, dice, miss[1]))


def roll_metres(book: Book, dice: Dice, count: int) -> int:
    return sum(dice.roll(book.core.throwing.scatter_die, "Scatter") for _ in range(count))


def _roll_miss(book: Book, dice: Dice, roll: Roll, falls_short: bool) -> tuple[ScatterDirection, int] | None:
    """Return which way it strays, and how many dice say how far."""
    if roll.success and not falls_short:
        return None
    table = book.core.throwing
    face = (
        dice.roll(book.core.checks.die, "Scatter direction")
        if book.options.own_scatter_die
        else min(roll.dice)
    )
    count = max(1, sum(roll.tn - roll.total >= margin for margin in table.scatter_margins))
    return next(direction for direction, faces in table.directions.items() if face in faces), count


@bounded_cache(128)
def scatter_odds(book: Book, needed: int, falls_short: bool) -> dict[Scatter | None, float]:
    """Return the chance of each result of `roll_scatter`, when the dice must show `needed`."""
    die = book.core.checks.die
    misses = distribution(lambda dice: _roll_miss(book, dice, roll_check(dice, die, 0, needed), falls_short))
    chances: dict[Scatter | None, float] = defaultdict(float)
    for miss, chance in misses.items():
        for metres, share in metres_odds(book, miss[1] if miss else 0).items():
            chances[miss and Scatter(miss[0], metres)] += chance * share
    return dict(chances)


@bounded_cache(16)
def metres_odds(book: Book, count: int) -> dict[int, float]:
    return distribution(lambda dice: roll_metres(book, dice, count))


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
