"""This module defines a series, which is one way of playing a scenario, and plays its games."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from msgspec import Struct, structs

from game.content.replays import Replay, write_replay
from game.engine.battle import Battle
from game.engine.bonus_progress import BonusProgress, Grade
from game.engine.bots.play_out import play_out
from game.engine.components import Outcome
from game.engine.damage_record import DamageRecord
from game.engine.match_config import Difficulty, Opposition
from game.engine.scenario import Controller, Setup
from game.files.player_folder import REPLAY
from game.lab.series_bots import BotChoice, canonical_bot, default_bot_name, hire, name_of, parse_difficulty
from game.rulesets import OPTIONS, options_for, ruleset_for
from rules.names import RuleError, known_spelling, slug

DIFFICULTY = "difficulty"


class Stopped(Exception):
    """A game was left unfinished, as was asked."""


class Game(Struct, frozen=True):
    seed: int
    swapped: bool
    bots: dict[str, str]
    outcome: Outcome
    damage_record: DamageRecord
    bonuses: tuple[BonusProgress, ...] = ()
    grade: Grade | None = None
    """This is the winner's."""

    @property
    def winning_bot(self) -> str | None:
        return self.bots[self.outcome.winner] if self.outcome.winner else None


@dataclass(frozen=True)
class Series:
    setup: Setup
    bots: Mapping[str, BotChoice]
    difficulty: Difficulty = Difficulty.NORMAL
    swap: bool = False
    """Each seed is played again with the two sides' bots exchanged."""
    replays: Path | None = None
    """Replays are written to this folder, which must be there already."""
    setting: tuple[str, str] | None = None
    """This is the name and the value that tell it from the series that it is compared with."""

    @staticmethod
    def of(
        setup: Setup,
        bots: Mapping[str, BotChoice] | None = None,
        difficulty: str = Difficulty.NORMAL,
        swap: bool = False,
    ) -> "Series":
        """Return a series of a setup. A side that isn't in `bots` gets its usual one. Raises RuleError."""
        chosen: dict[str, BotChoice] = {side.id: default_bot_name(side) for side in setup.scenario.sides}
        for side, bot in (bots or {}).items():
            chosen[known_spelling("side", side, chosen)] = canonical_bot(bot)
        series = Series(setup, chosen, parse_difficulty(difficulty))
        return series.swapping() if swap else series

    def swapping(self) -> "Series":
        """Return this series with each seed played again, and the bots exchanged. Raises RuleError."""
        if len(self.bots) != 2:
            raise RuleError(f"bots are swapped between two sides, and this scenario has {len(self.bots)}")
        return replace(self, swap=True)

    def varied(self, name: str, value: str) -> "Series":
        """Return this series with another value for a rule option, for `difficulty`, or for a side's bot.

        Raises RuleError.
        """
        name = known_spelling("option or side", name, [*self.bots, *OPTIONS, DIFFICULTY])
        if name == DIFFICULTY:
            return replace(
                self, difficulty=parse_difficulty(value), setting=(name, parse_difficulty(value).value)
            )
        if name in OPTIONS:
            options = self.setup.options | options_for(self.setup.scenario.ruleset, {name: value})
            setup = structs.replace(self.setup, options=options)
            return replace(self, setup=setup, setting=(name, options[name]))
        if self.swap:
            raise RuleError("a side's bots can't be compared while they are swapped: use one or the other")
        return replace(
            self,
            bots={**self.bots, name: canonical_bot(value)},
            setting=(name, name_of(canonical_bot(value))),
        )

    def play(self, seed: int, stop: Callable[[], object] = bool) -> Iterator[Game]:
        """Yield the games of one seed. Raises Stopped once `stop` says so."""
        for swapped in (False, True) if self.swap else (False,):
            try:
                yield self._game(seed, swapped, stop)
            except Exception as error:
                error.add_note(f"In the game of seed {seed}{', swapped' if swapped else ''}.")
                raise

    def replay_name(self, seed: int, swapped: bool) -> str:
        parts = [slug(self.setup.scenario.name) or "battle", *map(slug, self.setting or ()), str(seed)]
        return "-".join([*parts, "swapped"] if swapped else parts) + REPLAY

    def _game(self, seed: int, swapped: bool, stop: Callable[[], object]) -> Game:
        contenders = list(self.bots.values())
        seats = dict(zip(self.bots, contenders[::-1] if swapped else contenders, strict=True))
        battle = Battle(self.setup, seed, ruleset=ruleset_for(self.setup))
        for _ in play_out(battle, {id: hire(bot, id, seed, self.difficulty) for id, bot in seats.items()}):
            if stop():
                raise Stopped
        assert battle.outcome is not None
        if self.replays:
            path = self.replays / self.replay_name(seed, swapped)
            scripted = tuple(side for side, bot in seats.items() if bot == Controller.CHIMERA)
            write_replay(
                path, Replay.of(self.setup, seed, battle.steps, (), Opposition(self.difficulty, scripted))
            )
        names = {side: name_of(bot) for side, bot in seats.items()}
        return Game(
            seed,
            swapped,
            names,
            battle.outcome,
            battle.ruleset.damage_recorder(self.setup.rules).record(battle.steps),
            battle.view(None).bonuses,
            battle.view(None).grade,
        )
