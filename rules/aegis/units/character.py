"""A character has attributes, skills and talents."""

from rules.aegis.schema.tables import Platform, Talent, Vehicle
from rules.aegis.terms import (
    Attribute,
    Instinct,
    Quirk,
    TalentEffect,
    Tier,
)
from rules.aegis.value import Value

_ATTRIBUTES = {attribute: index for index, attribute in enumerate(Attribute)}


def is_skill_or_specialty(skill: str, entry: str) -> bool:
    """Return whether an entry is this skill, or a specialty of it."""
    return skill in (entry, entry.partition(": ")[0])


class Character(Value, frozen=True):
    """This holds what doesn't change in a fight (SRD §2, §4, §9)."""

    attributes: tuple[int, ...]
    skills: tuple[tuple[str, int], ...] = ()
    talents: tuple[Talent, ...] = ()
    form: str | None = None
    """This is the role-form of a Chimera."""
    instincts: tuple[Instinct, ...] = ()
    tier: Tier | None = None
    platform: Platform | None = None
    quirks: tuple[Quirk, ...] = ()
    jumps: int = 0
    vehicle: Vehicle | None = None

    @property
    def machine(self) -> bool:
        return self.platform is not None or self.vehicle is not None

    @property
    def person(self) -> bool:
        return not (self.form or self.machine)

    @property
    def personal_scale(self) -> bool:
        return self.person or self.tier in (Tier.MINOR, Tier.STANDARD)

    def __getitem__(self, attribute: Attribute) -> int:
        return self.attributes[_ATTRIBUTES[attribute]]

    def rank(self, skill: str) -> int:
        return dict(self.skills).get(skill, 0)

    def best(self, skill: str) -> str:
        """Return its highest-ranked specialty of a skill, or the bare skill if it has none."""
        return max(
            (name for name, _ in self.skills if is_skill_or_specialty(skill, name)),
            key=self.rank,
            default=skill,
        )

    def talents_for(self, effect: TalentEffect) -> list[Talent]:
        return [talent for talent in self.talents if talent.effect is effect]

    def effect(self, effect: TalentEffect) -> int:
        return sum([talent.amount for talent in self.talents if talent.effect is effect])
