"""This module defines an Aetherfall unit: a person or a device."""

from game.aetherfall.commands import Cast
from game.aetherfall.components import Token
from game.engine.unit import Unit, WeaponSummary
from rules.aetherfall import wounds_and_exhaustion
from rules.aetherfall.figure import Figure
from rules.aetherfall.terms import Life
from rules.cached_property import once
from rules.terms import FireMode


class AetherfallUnit(Unit, frozen=True, kw_only=True):
    state: Figure
    token: Token | None = None

    @once
    def able(self) -> bool:
        return self.state.up

    @once
    def dead(self) -> bool:
        return self.state.vitals.life is Life.DEAD

    @once
    def prone(self) -> bool:
        return self.state.stance.prone

    @once
    def health(self) -> float:
        return max(0, wounds_and_exhaustion.hp(self.state)) / wounds_and_exhaustion.full_hp(self.state)

    @once
    def machine(self) -> bool:
        return self.state.character.device is not None

    @once
    def acts(self) -> bool:
        return self.able and not self.machine

    @once
    def dragging(self) -> int | None:
        return self.state.stance.dragging

    @once
    def sensing(self) -> tuple[float, float]:
        """Return the metres within which it feels life, and magic, through any wall."""
        charms = [charm for _, charm in self.state.charms if self.able]
        return max([0, *(each.senses for each in charms)]), max([0, *(each.detects for each in charms)])

    @once
    def magical(self) -> bool:
        return bool(self.state.character.spells or self.state.stance.enchantments)

    @once
    def senses_life(self) -> bool:
        return any(self.sensing)

    @once
    def sight_key(self) -> tuple[object, ...]:
        return self.id, self.footprint, self.state.vitals.life, self.sensing, self.magical

    @property
    def casting(self) -> Cast | None:
        return self.token.command if self.token and isinstance(self.token.command, Cast) else None

    def strikes_with(self, weapon: int | None) -> bool:
        loadout = self.state.loadout
        return loadout.arms[loadout.ready if weapon is None else weapon].weapon.melee

    @once
    def weapons(self) -> tuple[WeaponSummary, ...]:
        loadout = self.state.loadout
        return tuple(
            WeaponSummary(
                each.name,
                each.weapon.melee,
                (FireMode.SINGLE,),
                each.shots if each.weapon.shots else None,
                index == loadout.ready,
            )
            for index, each in enumerate(loadout.arms)
        )

    @once
    def kind(self) -> str:
        return "device" if self.machine else "character"

    def holding(self, item: str) -> int:
        return self.state.loadout.items.count(item)
