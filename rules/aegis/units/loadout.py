"""These structs hold what a creature or machine carries."""

from msgspec import Struct
from msgspec.structs import replace

from rules.aegis.schema.tables import Equipment, Exo, Pack, Weapon
from rules.aegis.terms import (
    Attribute,
    Protection,
)
from rules.aegis.value import Value
from rules.terms import Term


class Fault(Term):
    JAMMED = "jammed"
    PUSHED = "pushed"
    """It works once more, and is then broken."""
    BROKEN = "broken"
    PATCHED = "patched"
    """It is broken, but Jury Rig has it working for one more use."""


class CarriedWeapon(Value, frozen=True):
    """This is a weapon that someone carries, with its ammunition."""

    weapon: Weapon
    rounds: int = 0
    spares: tuple[int, ...] = ()
    """Each entry is the rounds in one spare magazine."""
    packed: bool = False
    fault: Fault | None = None
    mounted: bool = False
    """It is a vehicle's, and goes with the gunner's seat."""

    @property
    def name(self) -> str:
        return self.weapon.name

    @property
    def needs_workshop(self) -> bool:
        return self.fault in (Fault.BROKEN, Fault.PATCHED)


class Kit(Struct, frozen=True):
    """This is a piece of equipment that someone carries, with the uses that are left in it."""

    item: Equipment
    supply: int = 0
    packed: bool = False

    @property
    def name(self) -> str:
        return self.item.name


class Loadout(Value, frozen=True):
    weapons: tuple[CarriedWeapon, ...]
    ready: int = 0
    """This is the index of the weapon in hand."""
    kits: tuple[Kit, ...] = ()
    armour_kg: float = 0
    pack: Pack | None = None
    reloaded: bool = False
    assisted_kg: float = 0
    """Powered Assist bears this much of the armour's weight."""
    protections: tuple[Protection, ...] = ()
    """These come from its armour."""
    fouled: bool = False
    """Acid has ruined its Haz-Filter."""
    offline: bool = False
    bulky: bool = False
    """It wears Heavy armour."""
    exo: Exo | None = None
    power: int = 0
    """Its Exo-Frame or Powered Assist had this many charges as the scene began."""
    assist_charges: int = 0
    """Its Powered Assist holds this many charges when full. With 0, it needs none of its own."""

    @property
    def full_power(self) -> int:
        return self.exo.charges if self.exo else self.assist_charges

    @property
    def assist_drained(self) -> bool:
        return bool(self.assist_charges) and not self.power

    @property
    def assisted(self) -> bool:
        """Return whether Powered Assist is bearing weight just now."""
        return bool(self.assisted_kg) and not (self.offline or self.assist_drained)

    @property
    def powered_exo(self) -> Exo | None:
        return self.exo if self.power and not self.offline else None

    def boost(self, attribute: Attribute) -> int:
        exo = self.powered_exo
        return sum(amount for which, amount in exo.boosts if which is attribute) if exo else 0

    @property
    def laced(self) -> bool:
        return any(kit.item.lace for kit in self.kits)

    @property
    def in_hand(self) -> CarriedWeapon:
        return self.weapons[self.ready]

    def with_weapon(self, index: int, carried: CarriedWeapon) -> "Loadout":
        return replace(self, weapons=(*self.weapons[:index], carried, *self.weapons[index + 1 :]))
