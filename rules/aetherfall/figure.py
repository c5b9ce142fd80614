"""These structs hold all that the rules keep about someone in a fight."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from rules.aetherfall.tables import Armour, Charm, Device, Weapon
from rules.aetherfall.terms import Fault, Guard, Life, Skill, Stat

UNDISPELLABLE_TIER = 0
"""No spell can end an enchantment of this tier."""


class Character(Struct, frozen=True):
    """This holds what a battle doesn't change."""

    stats: dict[Stat, int]
    levels: dict[Skill, int]
    spells: tuple[str, ...]
    hp: int
    """This and `ep` are the points in each tier. A device has one tier."""
    ep: int
    device: Device | None = None

    @property
    def wild(self) -> bool:
        return Skill.WILD in self.levels


class Vitals(Struct, frozen=True, omit_defaults=True):
    wounds: int = 0
    exhaustion: int = 0
    life: Life = Life.UP
    strikes: int = 0


class CarriedWeapon(Struct, frozen=True, omit_defaults=True):
    weapon: Weapon
    shots: int = 0
    fault: Fault | None = None
    lies_at: tuple[int, int] | None = None
    """This is the cell where it was dropped or thrown."""

    @property
    def name(self) -> str:
        return self.weapon.name


class Loadout(Struct, frozen=True, omit_defaults=True):
    arms: tuple[CarriedWeapon, ...]
    """The last is bare hands."""
    ready: int = 0
    armour: tuple[Armour, ...] = ()
    """Each piece has the soak that is left to it."""
    items: tuple[str, ...] = ()

    @property
    def in_hand(self) -> CarriedWeapon:
        return self.arms[self.ready]

    @property
    def bare(self) -> int:
        return len(self.arms) - 1

    @property
    def hinder(self) -> int:
        return sum(piece.hinder for piece in self.armour)

    @property
    def shielded(self) -> bool:
        return any(piece.shield for piece in self.armour)


class Enchantment(Struct, frozen=True):
    name: str
    tier: int
    charm: Charm
    """Its `absorbs` is what it can still absorb."""
    until: int | None
    """This is the count on which it ends."""
    caster: int | None = None


class Stance(Struct, frozen=True, omit_defaults=True):
    prone: bool = False
    taking_cover: bool = False
    guard: Guard = Guard.NOTHING
    defended: int | None = None
    """This is the count of its last active defence."""
    delay: int = 0
    """These counts are added to the next action that it declares."""
    dragging: int | None = None
    enchantments: tuple[Enchantment, ...] = ()
    wild_effects: tuple[str, ...] = ()
    """A name appears once for each time that it has been rolled."""


class Figure(Struct, frozen=True):
    character: Character
    vitals: Vitals
    loadout: Loadout
    stance: Stance

    @property
    def up(self) -> bool:
        return self.vitals.life is Life.UP

    @property
    def charms(self) -> Iterator[tuple[str, Charm]]:
        return ((each.name, each.charm) for each in self.stance.enchantments)

    @property
    def held(self) -> bool:
        return any(charm.holds for _, charm in self.charms)

    def stat(self, stat: Stat) -> int:
        return self.character.stats[stat] + sum(charm.stats.get(stat, 0) for _, charm in self.charms)

    def with_vitals(self, **changes: Any) -> "Figure":
        return replace(self, vitals=replace(self.vitals, **changes))

    def with_loadout(self, **changes: Any) -> "Figure":
        return replace(self, loadout=replace(self.loadout, **changes))

    def with_stance(self, **changes: Any) -> "Figure":
        return replace(self, stance=replace(self.stance, **changes))

    def with_arm(self, index: int, **changes: Any) -> "Figure":
        arms = list(self.loadout.arms)
        arms[index] = replace(arms[index], **changes)
        return self.with_loadout(arms=tuple(arms))

    def without_enchantments(self, *ending: Enchantment) -> "Figure":
        kept = tuple(each for each in self.stance.enchantments if each not in ending)
        return self.with_stance(enchantments=kept) if ending else self
