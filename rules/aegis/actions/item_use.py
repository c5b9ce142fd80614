"""These rules cover using up, dropping and picking up what is carried (SRD §12, §12b)."""

from collections.abc import Callable

from msgspec.structs import replace

from rules.aegis.actions.initiative_and_ap import simple_task, spend
from rules.aegis.actions.weapon_handling import require_arm, retrieval_ap
from rules.aegis.book import Book
from rules.aegis.schema.tables import Equipment
from rules.aegis.terms import HARDPOINTS, SystemCondition, Tag
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import CarriedWeapon, Kit
from rules.names import RuleError, name_key

Item = CarriedWeapon | Kit


def items(who: Combatant) -> list[Item]:
    """Return all that could be dropped or taken from it."""
    loadout = who.loadout
    loose = (each for each in loadout.weapons if Tag.INNATE not in each.weapon.tags and not each.mounted)
    return [*loose, *(kit for kit in loadout.kits if not kit.item.lace)]


def count(who: Combatant, name: str) -> int:
    return sum(name_key(item.name) == name_key(name) for item in items(who))


def supply(who: Combatant, suits: Callable[[Equipment], object]) -> int:
    return sum(kit.supply for kit in who.loadout.kits if suits(kit.item))


def use(
    who: Combatant, suits: Callable[[Equipment], object], ap: int, lack: str
) -> tuple[Combatant, Equipment]:
    """Spend the AP and one use of the handiest suitable kit. With none, raises RuleError(lack)."""
    kits = list(who.loadout.kits)
    usable = [kit for kit in kits if suits(kit.item) and kit.supply]
    if not usable:
        raise RuleError(lack)
    kit = min(usable, key=lambda kit: kit.packed)
    index = kits.index(kit)
    if kit.item.supply > 1:
        kits[index] = replace(kit, supply=kit.supply - 1, packed=False)
    else:
        del kits[index]
    return spend(who, ap + retrieval_ap(who.loadout, kit.packed)).with_loadout(kits=tuple(kits)), kit.item


def drop_item(who: Combatant, name: str) -> tuple[Combatant, list[Item]]:
    """Remove one item of a name, and return what falls: a pack takes its contents with it.

    Raises RuleError.
    """
    item = next((item for item in items(who) if name_key(item.name) == name_key(name)), None)
    if item is None:
        raise RuleError("Not carrying that")
    falling = [item]
    if isinstance(item, Kit) and item.item.pack and not item.packed:
        falling += [each for each in items(who) if each.packed]
        who = who.with_loadout(pack=None)
    for each in falling:
        who = without(who, each)
    return who, [replace(each, packed=False) for each in falling]


def without(who: Combatant, item: Item) -> Combatant:
    loadout = who.loadout
    if isinstance(item, Kit):
        index = loadout.kits.index(item)
        return who.with_loadout(kits=(*loadout.kits[:index], *loadout.kits[index + 1 :]))
    index = loadout.ready if item == loadout.in_hand else loadout.weapons.index(item)
    weapons = (*loadout.weapons[:index], *loadout.weapons[index + 1 :])
    if index != loadout.ready:
        return who.with_loadout(weapons=weapons, ready=loadout.ready - (index < loadout.ready))
    bare = next(index for index, each in enumerate(weapons) if Tag.INNATE in each.weapon.tags)
    return who.with_loadout(weapons=weapons, ready=bare).with_turn(overwatch=False)


def can_hold(who: Combatant, item: Item) -> bool:
    """Return whether it can hold an item. A Frame's weapons are for Frames, and all else is for people."""
    return bool(who.frame) if isinstance(item, CarriedWeapon) and item.weapon.mount else who.character.person


def take(book: Book, who: Combatant, item: Item) -> Combatant:
    """Pay to pick an item up. A weapon goes straight into empty hands. Raises RuleError."""
    if who.character.form:
        raise RuleError("A Chimera carries nothing")
    require_arm(who)
    loadout, item = who.loadout, replace(item, packed=False)
    if not can_hold(who, item):
        raise RuleError("Too small for a Frame's hand" if who.frame else "Too big to lift")
    if who.frame and isinstance(item, CarriedWeapon):
        arms = [arm for arm in HARDPOINTS if who.system(arm) < SystemCondition.OFFLINE]
        if not arms:
            raise RuleError("Both arms are Offline")
        item = replace(item, weapon=replace(item.weapon, hardpoints=(arms[0],)))
    if isinstance(item, Kit):
        if item.item.pack and loadout.pack:
            raise RuleError("Already wearing a pack")
        return simple_task(book, who).with_loadout(
            kits=(*loadout.kits, item), pack=item.item.pack or loadout.pack
        )
    slung = [each.weapon for each in loadout.weapons if not each.packed]
    if Tag.UNWIELDY in item.weapon.tags and any(Tag.UNWIELDY in weapon.tags for weapon in slung):
        raise RuleError("One Unwieldy weapon at a time")
    ready = len(loadout.weapons) if Tag.INNATE in loadout.in_hand.weapon.tags else loadout.ready
    return simple_task(book, who).with_loadout(weapons=(*loadout.weapons, item), ready=ready)
