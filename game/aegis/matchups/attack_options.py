"""This module lists every way that a unit could attack from some distance, with all that it carries."""

import math
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from typing import NamedTuple

from rules.aegis.actions.weapon_handling import why_unusable
from rules.aegis.book import Book
from rules.aegis.combat.attack import Damage, declare, outright, throwing_range
from rules.aegis.combat.attack_costs import attack_ap, require_mode
from rules.aegis.combat.blast import HARMFUL
from rules.aegis.combat.to_hit_modifiers import Situation, to_hit
from rules.aegis.mustering.muster import build_combatant
from rules.aegis.schema.sheet import Sheet
from rules.aegis.schema.tables import Blast
from rules.aegis.terms import Location, Tag
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import CarriedWeapon
from rules.caches import bounded_cache
from rules.names import RuleError
from rules.terms import FireMode

AIMS_AT_A_PERSON = (None, Location.HEAD, Location.TORSO)
AIMS_AT_A_FRAME = (*AIMS_AT_A_PERSON, Location.RIGHT_ARM)


class AttackOption(NamedTuple):
    ap: int
    needed: int
    """The dice must show this much in the open."""
    damage: Damage
    aim: Location | None = None
    blast: Blast | None = None
    melee: bool = False
    loaded: float = math.inf
    """It can be made this many times before a reload."""
    spare: float = 0
    """The spare magazines allow this many more."""
    reload_ap: int = 0
    light_single: bool = False
    """It is one unaimed round from a light gun, as Snap Shot and Overwatch ask for."""


Arsenal = tuple[tuple[AttackOption, ...], ...]
"""Each weapon, and each kind of grenade, has its own options, which share its ammunition."""


@bounded_cache(1024)
def arsenal(book: Book, who: Combatant, at_frame: bool, metres: float) -> Arsenal:
    """Return a unit's attacks on a person or on a Frame. Those of melee are as if it had closed."""
    target, situation = _plain_target(book, at_frame), Situation(metres, small=not at_frame)
    usable = (each for each in who.loadout.weapons if not why_unusable(who.loadout, each))
    weapons = [tuple(_weapon_options(book, who, target, each, situation)) for each in usable]
    return tuple(filter(None, [*weapons, *((each,) for each in _throws(book, who, target, situation))]))


@bounded_cache(8)
def _plain_target(book: Book, frame: bool) -> Combatant:
    return build_combatant(book, Sheet("Target", platform=next(iter(book.platforms)) if frame else None))


def _weapon_options(
    book: Book, who: Combatant, target: Combatant, carried: CarriedWeapon, situation: Situation
) -> Iterator[AttackOption]:
    weapon, costs = carried.weapon, book.core.ap
    heavy = Tag.HEAVY in weapon.tags
    for mode, aim in product(weapon.modes, AIMS_AT_A_FRAME if target.frame else AIMS_AT_A_PERSON):
        with suppress(RuleError):
            require_mode(who, weapon, mode, aimed=bool(aim))
            if weapon.blast:
                check = to_hit(book, who, None, weapon, situation)
                damage = _blast_damage(weapon.blast, target)
            else:
                attack = declare(book, who, target, weapon, situation, mode, aim)
                check, damage = attack.check, attack.damage
            ap, needed = attack_ap(book, who, weapon, mode, bool(aim)), check.tn - check.bonus
            if weapon.melee:
                yield AttackOption(ap, needed, damage, melee=True)
                continue
            rounds = book.core.fire_modes[mode].rounds
            yield AttackOption(
                ap,
                needed,
                damage,
                aim,
                weapon.blast,
                loaded=carried.rounds // rounds,
                spare=sum(each // rounds for each in carried.spares),
                reload_ap=costs.heavy_reload if heavy else costs.reload,
                light_single=mode is FireMode.SINGLE and not (aim or heavy or weapon.blast),
            )


def _throws(book: Book, who: Combatant, target: Combatant, situation: Situation) -> Iterator[AttackOption]:
    """Yield an option for each kind of grenade that is in range, and for a charge, which is set by hand."""
    for item, count in Counter(kit.item for kit in who.loadout.kits if kit.supply).items():
        blast = item.blast
        if blast is None or blast.payload not in HARMFUL:
            continue
        if item.planted or situation.metres <= throwing_range(book, who):
            check = to_hit(book, who, None, None, situation)
            yield AttackOption(
                book.core.ap.equipment if item.planted else book.core.ap.attack,
                check.tn - check.bonus,
                _blast_damage(blast, target),
                blast=blast,
                melee=item.planted,
                loaded=count * item.supply,
            )


def _blast_damage(blast: Blast, target: Combatant) -> Damage:
    return Damage(blast.base, blast.die, outright=outright(blast.outright, target))
