"""Drawing and reloading (SRD §12b, §20, §23)."""

from msgspec.structs import replace

from rules.aegis.book import Book
from rules.aegis.combatant import Combatant, Loadout
from rules.aegis.terms import ARMS, Effect, Tag
from rules.aegis.turns import spend
from rules.names import RuleError


def need_an_arm(who: Combatant) -> None:
    if who.body.out(ARMS) == len(ARMS):
        raise RuleError("Both arms are out")


def retrieval_ap(loadout: Loadout, packed: bool) -> int:
    return loadout.pack.ap if packed and loadout.pack else 0


def draw(book: Book, who: Combatant, index: int) -> Combatant:
    """Changes the weapon in hand. Raises RuleError."""
    loadout = who.loadout
    if not 0 <= index < len(loadout.weapons) or Tag.INNATE in loadout.weapons[index].weapon.tags:
        raise RuleError("No such weapon to draw")
    if index == loadout.ready:
        raise RuleError("Already in hand")
    need_an_arm(who)
    wanted = loadout.weapons[index]
    if not wanted.packed:
        free = who.character.effect(Effect.FREE_DRAW) and not who.turn.drew
        return spend(who, 0 if free else book.core.ap.draw).with_turn(drew=True).with_loadout(ready=index)
    ap = retrieval_ap(loadout, packed=True)
    if Tag.UNWIELDY in wanted.weapon.tags:
        ap = book.core.ap.retrieve_unwieldy
        for other, carried in enumerate(loadout.weapons):
            if Tag.UNWIELDY in carried.weapon.tags:
                loadout = loadout.with_weapon(other, replace(carried, packed=True))
    loadout = loadout.with_weapon(index, replace(wanted, packed=False))
    return spend(replace(who, loadout=loadout), ap).with_loadout(ready=index)


def reload(book: Book, who: Combatant) -> Combatant:
    """Swaps in the fullest spare, and pockets the old magazine unless it is empty. Raises RuleError."""
    held = who.loadout.in_hand
    if held.weapon.melee:
        raise RuleError("No gun in hand")
    if held.rounds == held.weapon.magazine:
        raise RuleError("Magazine full")
    if max(held.spares, default=0) <= held.rounds:
        raise RuleError("No fuller spare")
    need_an_arm(who)
    heavy = Tag.HEAVY in held.weapon.tags
    ap = book.core.ap.heavy_reload if heavy else book.core.ap.reload
    if not heavy and not who.loadout.reloaded:
        ap += who.character.effect(Effect.FIRST_RELOAD_AP)
    fullest, *spares = sorted(filter(None, (*held.spares, held.rounds)), reverse=True)
    loadout = who.loadout.with_weapon(who.loadout.ready, replace(held, rounds=fullest, spares=tuple(spares)))
    return spend(replace(who, loadout=loadout), ap).with_loadout(reloaded=who.loadout.reloaded or not heavy)
