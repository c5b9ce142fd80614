"""A player or a bot gives these orders between battles. A `member` is an index into the members."""

from msgspec import Struct

from rules.aegis.terms import Attribute
from rules.looks import Looks
from rules.terms import Term


class _Order(Struct, frozen=True):
    pass


class AnswerEvent(_Order, frozen=True):
    """Answer the event that is waiting."""

    choice: int


class DowntimeActivity(Term):
    """A downtime scene is spent on one of these."""

    INFIRMARY = "infirmary"
    SURGERY = "surgery"
    WORKSHOP = "workshop"
    DECON = "decon"
    HARD_TREATMENT = "hard-treatment"
    GET_CLEAN = "get-clean"
    SCAVENGE = "scavenge"


class SpendScene(_Order, frozen=True):
    activity: DowntimeActivity


class BuyItem(_Order, frozen=True):
    item: str


class SellItem(_Order, frozen=True):
    piece: int
    """This is an index into the stores."""


class Issue(_Order, frozen=True):
    """Give a member a piece from the stores."""

    member: int
    piece: int
    packed: bool = False


class Stow(_Order, frozen=True):
    """Put something that a member carries in the stores."""

    member: int
    item: str
    packed: bool = False


class WieldWeapon(_Order, frozen=True):
    """Set the weapon that someone starts a battle holding."""

    member: int
    item: str


class Restock(_Order, frozen=True):
    member: int


class Hire(_Order, frozen=True):
    recruit: int


class UseRadFlush(_Order, frozen=True):
    """Use a Rad-Flush Injector."""

    member: int


class TakeDose(_Order, frozen=True):
    """Take a dose for the next mission."""

    member: int
    drug: str


class QuitDrug(_Order, frozen=True):
    """Declare that someone is getting clean."""

    member: int
    drug: str


class RaiseAttribute(_Order, frozen=True):
    member: int
    attribute: Attribute


class TrainSkill(_Order, frozen=True):
    member: int
    skill: str


class LearnTalent(_Order, frozen=True):
    member: int
    talent: str


class BuyOffTalent(_Order, frozen=True):
    member: int
    talent: str


class Restyle(_Order, frozen=True):
    """Change someone's name, callsign and looks, none of which changes a rule."""

    member: int
    name: str
    callsign: str
    looks: Looks


class Embark(_Order, frozen=True):
    mission: str
    squad: tuple[int, ...]


class Forfeit(_Order, frozen=True):
    """Go on as though the mission had been lost."""

    mission: str


Trade = BuyItem | SellItem | Issue | Stow | WieldWeapon | Restock | Hire
Advance = RaiseAttribute | TrainSkill | LearnTalent | BuyOffTalent
Order = (
    AnswerEvent
    | SpendScene
    | Trade
    | UseRadFlush
    | TakeDose
    | QuitDrug
    | Advance
    | Restyle
    | Embark
    | Forfeit
)
