"""A match is a battle with its players. It knows whose view the screen may show."""

import dataclasses
import secrets
from collections import deque
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.content.replays import Replay
from game.content.save_format import Save, read_memory
from game.engine.battle import Battle, ReplayViewer
from game.engine.bots.reasoning import Reasoning
from game.engine.commands import Command
from game.engine.events import Event
from game.engine.match_config import MatchConfig
from game.engine.organiser_edits import Edit
from game.engine.recorded_steps import perceived, perceived_history, states
from game.engine.view import View
from game.match.campaign_save_file import CampaignSaveFile
from game.match.workers import BotWorker
from game.rulesets import make_bot, ruleset_for

SEEDS = 1_000_000


class MissedEvents(NamedTuple):
    """How things stood when a side left the screen, and what it has seen since."""

    view: View
    history: list[Event]
    missed: list[Event]


class Match:
    def __init__(
        self, config: MatchConfig, battle: Battle | None = None, save_file: CampaignSaveFile | None = None
    ) -> None:
        self.config = config
        self.save_file = save_file
        """The campaign's file, if this is one of its missions."""
        people, seed = config.people, config.setup.scenario.seed if config.seed is None else config.seed
        self.battle = battle or Battle(
            config.setup,
            secrets.randbelow(SEEDS) if seed is None else seed,
            ruleset=ruleset_for(config.setup),
            typing_dice=people if config.table_dice else (),
            open_table=people if len(people) > 1 and not config.secrets else (),
            deploying=config.deploying,
        )
        self._bots = {
            index: make_bot(
                player.controller, player.side, self.battle.seed, config.difficulty, player.personality
            )
            for index, player in enumerate(config.players)
            if not player.person
        }
        self._worker: BotWorker | None = None
        self.reasoning: Reasoning | None = None
        """The latest reasoning of a veteran whose side the screen knows all about."""
        self.overseen = False
        """Whether an organiser has the screen, so that it shows everything and nobody plays."""
        self.edited = False
        """Whether an organiser has ever had the screen."""
        self.lesson = 0
        """How many of the scenario's lessons are done."""
        self._seat = people[0] if people else None
        self._seated = False
        self._steps_seen = dict.fromkeys(people, len(self.battle.steps))

    @classmethod
    def resume(cls, save: Save, save_file: CampaignSaveFile | None = None) -> "Match":
        ruleset = ruleset_for(save.config.setup)
        match = cls(save.config, Battle.resume(save.snapshot, save.steps, ruleset=ruleset), save_file)
        for index, memory in save.memories.items():
            match._bots[index].memory = read_memory(memory, ruleset)
        match._steps_seen, match.lesson = dict(save.watched), save.lesson
        return match

    def save(self) -> Save:
        memories = {index: msgspec.to_builtins(bot.memory) for index, bot in self._bots.items()}
        return Save(
            self.config,
            self.battle.snapshot(),
            self.battle.steps,
            memories,
            dict(self._steps_seen),
            self.lesson,
        )

    def use_table_dice(self, wanted: bool) -> None:
        """Have people enter their own dice, or stop. Don't call it while a decision is pending."""
        self.config = replace(self.config, table_dice=wanted)
        snapshot = replace(
            self.battle.snapshot(), typing_dice=frozenset(self.config.people if wanted else ())
        )
        self.battle = Battle.resume(snapshot, self.battle.steps, ruleset=self.battle.ruleset)

    def replay(self) -> Replay:
        return Replay.of(
            self.config.setup,
            self.battle.seed,
            self.battle.steps,
            tuple(self.config.people),
            self.config.opposition,
        )

    @property
    def curtained(self) -> bool:
        """Return whether the screen is hidden while it passes from one person to another."""
        config = self.config
        return config.has_curtain(config.deploying and bool(self.battle.view(self._seat).deploying))

    @property
    def viewer(self) -> str | None:
        """Return the side whose view is on screen, or None for all that there is."""
        alone = len(self.config.people) == 1
        return self._seat if (alone or self.curtained) and not self.overseen else None

    @property
    def view(self) -> View:
        return self.battle.view(self.viewer)

    @property
    def mover(self) -> int | None:
        """Return the index of the player whom the battle is waiting for."""
        side = self.battle.to_act
        if side is None or self.overseen:
            return None
        team, view = self.config.team(side), self.battle.view(side)
        people = [index for index in team if index not in self._bots]
        decision = view.decision
        if decision and not decision.roller and (asked := view.units.get(decision.about or 0)):
            return self.config.owner(side, asked.identity.number)
        if decision or not view.my_turn:
            return (people or team)[0]
        return self.config.owner(side, view.actor.identity.number)

    @property
    def awaited(self) -> str | None:
        """Return the side that must take the seat before anything more is shown."""
        if not self.curtained or (mover := self.mover) is None:
            return None
        side = self._seat if mover in self._bots else self.config.players[mover].side
        return None if self._seated and side == self._seat else side

    @property
    def player(self) -> View | None:
        """Return the view of the person at the screen, if the battle is waiting for them."""
        mover = self.mover
        if mover is None or mover in self._bots or self.awaited:
            return None
        return self.battle.view(self.config.players[mover].side)

    @property
    def bot_to_act(self) -> bool:
        return self.mover in self._bots and not self.awaited

    @property
    def conceder(self) -> str | None:
        """Return the side that Concede would give up."""
        if self.view.deploying or self.view.decision or self.awaited or self.battle.outcome:
            return None
        return self.viewer or (self.battle.to_act if self.player else None)

    def names(self, side: str) -> str:
        """Return the names of a team's people."""
        team = (index for index in self.config.team(side) if index not in self._bots)
        return " and ".join(map(self.config.name_of, team))

    def take_seat(self) -> MissedEvents:
        """Give the screen to the awaited side, and return what it has missed."""
        side = self._seat = self.awaited or self._seat
        assert side is not None
        steps, self._seated, self.reasoning = self.battle.steps, True, None
        left, self._steps_seen[side] = self._steps_seen.get(side, len(steps)), len(steps)
        if not (missed := perceived_history(steps[left:], side)):
            return MissedEvents(self.view, self.battle.history(side), [])
        viewer = ReplayViewer(self.config.setup, self.battle.ruleset)
        then = viewer.view(deque(states(steps[:left]), 1)[0], side)
        return MissedEvents(then, perceived_history(steps[:left], side), missed)

    def play(self, command: Command) -> list[Event]:
        """Apply a command, and return the events that the screen may show. Raise IllegalCommand."""
        viewer = self.viewer
        events = self.battle.apply(command)
        if viewer and self._seated:
            self._steps_seen[viewer] = len(self.battle.steps)
        return perceived(events, viewer)

    def think(self) -> BotWorker:
        """Set the bot that is to act thinking, if it isn't already, and return its worker."""
        mover = self.mover
        assert mover is not None
        view = self.battle.view(self.config.players[mover].side)
        if self._worker is None or self._worker.view is not view:
            self._worker = BotWorker(self._bots[mover], view)
        return self._worker

    def play_bot(self) -> list[Event]:
        """Wait for the bot that is to act, and play its command."""
        worker, mover = self.think(), self.mover
        assert mover is not None
        command, self._worker = worker.command(), None
        bot = self._bots[mover] = worker.bot
        if bot.reasoning and self.viewer in (None, worker.view.side):
            # The bot has its own names for its enemies, and the screen may be showing the true ones.
            shown = {id: unit.identity for id, unit in self.view.units.items()}
            self.reasoning = dataclasses.replace(bot.reasoning, view=bot.reasoning.view.renamed(shown))
        return self.play(command)

    def edit(self, edit: Edit) -> list[Event]:
        """Make an edit, and return the events that the screen may show. Raise IllegalCommand."""
        viewer = self.viewer
        events = self.battle.edit(edit)
        return perceived(events, viewer)
