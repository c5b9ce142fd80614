"""What a player or a steward can ask for between battles. A `member` is an index into the members."""

from msgspec import Struct

from rules.aegis.terms import Attribute
from rules.terms import Term


class _Order(Struct, frozen=True):
    pass


class AnswerEvent(_Order, frozen=True):
    """Answers the event that is waiting."""

    choice: int


class Chore(Term):
    """What a downtime scene can be spent on."""

    INFIRMARY = "infirmary"
    SURGERY = "surgery"
    WORKSHOP = "workshop"
    DECON = "decon"
    HARD_TREATMENT = "hard-treatment"
    GET_CLEAN = "get-clean"
    SCAVENGE = "scavenge"


class Spend(_Order, frozen=True):
    chore: Chore


class Buy(_Order, frozen=True):
    item: str


class Sell(_Order, frozen=True):
    piece: int
    """An index into the stores."""


class Issue(_Order, frozen=True):
    member: int
    piece: int
    packed: bool = False


class Stow(_Order, frozen=True):
    member: int
    item: str
    packed: bool = False


class Wield(_Order, frozen=True):
    """Sets the weapon that someone starts a battle holding."""

    member: int
    item: str


class Restock(_Order, frozen=True):
    member: int


class Hire(_Order, frozen=True):
    recruit: int


class Flush(_Order, frozen=True):
    """Uses a Rad-Flush Injector."""

    member: int


class Use(_Order, frozen=True):
    """A dose for the next mission."""

    member: int
    drug: str


class Quit(_Order, frozen=True):
    """Declares that someone is getting clean."""

    member: int
    drug: str


class Raise(_Order, frozen=True):
    member: int
    attribute: Attribute


class Train(_Order, frozen=True):
    member: int
    skill: str


class Learn(_Order, frozen=True):
    member: int
    talent: str


class BuyOff(_Order, frozen=True):
    member: int
    talent: str


class Embark(_Order, frozen=True):
    mission: str
    squad: tuple[int, ...]


class Forfeit(_Order, frozen=True):
    """Goes on as though the mission had been lost."""

    mission: str


Trade = Buy | Sell | Issue | Stow | Wield | Restock | Hire
Advance = Raise | Train | Learn | BuyOff
Order = AnswerEvent | Spend | Trade | Flush | Use | Quit | Advance | Embark | Forfeit
