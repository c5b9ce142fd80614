"""These rules turn the weight that a unit carries into its load (SRD §12b)."""

from rules.aegis.book import Book
from rules.aegis.schema.core import Load
from rules.aegis.terms import Attribute
from rules.aegis.units.combatant import Combatant
from rules.aegis.units.loadout import Loadout
from rules.caches import bounded_cache


@bounded_cache(256)
def counted_kg(loadout: Loadout) -> float:
    """Return the weight of all that is carried, less what a pack's frame takes off its contents."""
    weights = [(carried.weapon.kg, carried.packed) for carried in loadout.weapons if not carried.mounted]
    weights += [(kit.item.kg, kit.packed) for kit in loadout.kits]
    weights += [(loadout.exo.kg, False)] if loadout.exo and not loadout.powered_exo else []
    relief = min(loadout.pack.relief, sum(kg for kg, packed in weights if packed)) if loadout.pack else 0
    armour = loadout.armour_kg + (0 if loadout.assisted else loadout.assisted_kg)
    return round(armour + sum(kg for kg, _ in weights) - relief, 3)


def limit(who: Combatant, load: Load) -> float:
    """Return the most kg that it carries at this load."""
    exo = who.loadout.powered_exo
    return (load.kg * exo.load_times + exo.load_per_str if exo else load.kg) * who[Attribute.STR]


def load(book: Book, who: Combatant) -> Load:
    kg = counted_kg(who.loadout)
    for load in book.core.loads:
        if kg <= limit(who, load):
            break
    return load
