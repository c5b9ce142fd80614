"""This module says who plays each side of a battle, and on what terms."""

from enum import StrEnum
from typing import Generic

from msgspec import Struct
from msgspec.structs import replace

from game.engine.scenario import Controller, ListingT, Setup, Side

MAX_PEOPLE = 4


class Difficulty(StrEnum):
    """This says how hard the Chimera's scripts press. It changes no die and no printed number."""

    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Opposition(Struct, frozen=True):
    """This says how the bots play, which a forecast needs and which is no secret."""

    difficulty: Difficulty = Difficulty.NORMAL
    scripted_sides: tuple[str, ...] | None = None
    """The `chimera` bot plays these sides. With None, it plays those that the scenario gives it."""


class Player(Struct, frozen=True):
    """This is a person or a bot.

    The players of one side are a team: they share its sight and its objectives.
    """

    side: str
    controller: Controller
    name: str = ""
    units: tuple[int, ...] = ()
    """These are its units' places on the side's roster. Any that nobody claims are dealt round the team."""
    personality: str = ""
    """This is the personality of a veteran bot. If empty, it is the default."""

    @property
    def person(self) -> bool:
        return self.controller is Controller.PERSON


class MatchConfig(Struct, Generic[ListingT], frozen=True):
    setup: Setup[ListingT]
    players: tuple[Player, ...]
    secrets: bool = False
    """Each side keeps its own fog, with a curtain between them. Otherwise the table is open."""
    difficulty: Difficulty = Difficulty.NORMAL
    seed: int | None = None
    """With None, each battle has fresh dice."""
    deploying: bool = False
    """Sides that have a zone place their units in it, unseen."""
    table_dice: bool = False
    """People roll real dice, and enter them."""

    @staticmethod
    def of(
        setup: Setup,
        *,
        hot_seat: bool = False,
        secrets: bool = False,
        difficulty: Difficulty = Difficulty.NORMAL,
        seed: int | None = None,
    ) -> "MatchConfig":
        players = tuple(
            Player(side.id, Controller.PERSON if hot_seat else side.controller, personality=side.personality)
            for side in setup.scenario.sides
        )
        return MatchConfig(setup, players, secrets, difficulty, seed)

    @property
    def people(self) -> list[str]:
        """Return the sides on which someone plays."""
        return list(dict.fromkeys(player.side for player in self.players if player.person))

    @property
    def sides(self) -> list[str]:
        """Return every side, with those that people play first."""
        return list(dict.fromkeys([*self.people, *(player.side for player in self.players)]))

    @property
    def opposition(self) -> Opposition:
        scripted = (player.side for player in self.players if player.controller is Controller.CHIMERA)
        return Opposition(self.difficulty, tuple(sorted(set(scripted).difference(self.people))))

    def has_curtain(self, deploying: bool) -> bool:
        """Say whether its people keep secrets from each other. Even at an open table they deploy unseen."""
        return len(self.people) > 1 and (self.secrets or deploying)

    def team(self, side: str) -> list[int]:
        """Return a side's players, as indices into `players`."""
        return [index for index, player in enumerate(self.players) if player.side == side]

    def owner(self, side: str, number: int) -> int:
        """Return the index of the player who commands the unit at a place on a side's roster."""
        team = self.team(side)
        return next(
            (each for each in team if number in self.players[each].units), team[(number - 1) % len(team)]
        )

    def name_of(self, index: int) -> str:
        player = self.players[index]
        team, title = self.team(player.side), self.setup.scenario.side(player.side).title
        return player.name or (f"{title} {team.index(index) + 1}" if len(team) > 1 else title)

    def with_controller(self, side: str, controller: Controller) -> "MatchConfig":
        """Return this with a new controller for every player of a side."""
        players = (
            replace(each, controller=controller) if each.side == side else each for each in self.players
        )
        return replace(self, players=tuple(players))


def default_bot(side: Side) -> Controller:
    """Return who plays a side when no person does."""
    return Controller.VETERAN if side.controller is Controller.PERSON else side.controller
