"""Whole games of `first-contact` are played in the window, and their inputs set against release 1.0.0's.

An input is a click or a key press. Pointing and panning are not counted on either side.
"""

import pytest
from msgspec.structs import replace

from game.api import Battle
from game.content.scenarios import load_scenario
from game.engine.commands import Attack, EndTurn, Move, TakeCover, Treat
from game.engine.match_config import MatchConfig
from game.grid.cells import Footprint, distance
from game.match.match import Match
from game.rulesets import make_bot
from game.ui.screens.battle.screen import BattleScreen
from tests.support.counting_player import CountingPlayer
from tests.support.examples import PLAIN_FIRST_CONTACT
from tests.support.old_input_count import old_inputs
from tests.support.soaks import sized

pytestmark = [pytest.mark.soak, pytest.mark.usefixtures("unpainted")]
RELAY, GATHERED_METRES = (54, 24), 5
WORTH_A_CHANGE = 1.25
"""A soldier changes their fire mode for one that drops this many times as much."""


class RecordedMatch(Match):
    def __init__(self, config):
        super().__init__(config)
        self.played, self.screen = [], None

    def play(self, command):
        view = self.battle.view(self.battle.to_act)
        by_order = view.active in self.screen.standing.of(view).orders
        events = super().play(command)
        self.played.append((view, command, by_order))
        return events


class AsAdvised:
    """Out of contact the squad goes to the relay and holds there. In a fight it does all that Hint says."""

    def __init__(self, player, seed):
        self.player, self._veteran = player, make_bot("veteran", "squad", seed)

    def decide(self, view):
        player, advice = self.player, self._veteran.decide(view)
        fallen = any(unit.side == view.side and not (unit.able or unit.dead) for unit in view.units.values())
        if view.enemies or fallen or not isinstance(advice, Move | EndTurn):
            self.fight(view, advice)
        elif "carry-on" in player.buttons():
            player.press("carry-on")
        elif any(distance(ally.footprint, Footprint(*RELAY)) > GATHERED_METRES for ally in view.allies):
            player.choose("squad")
            player.click(player.find(RELAY))
        else:
            player.choose("squad")
            player.choose("hold")

    def fight(self, view, advice):
        self.player.carry_out(view, advice)


class AsBriefed(AsAdvised):
    """It stays together and shoots first, and takes Hint's advice only with no shot, or to treat someone."""

    def __init__(self, player, seed):
        super().__init__(player, seed)
        self._modes = {}

    def fight(self, view, advice):
        shots = [
            each
            for action in view.actions
            for each in action.commands
            if isinstance(each, Attack) and each.weapon is None and view.units[each.target].threat
        ]
        if shots and not isinstance(advice, Treat):
            shot = max(shots, key=lambda each: self._worth(view, each))
            self._modes[view.active] = replace(shot, target=0)
            self.player.keep_firing(view, shot)
        elif view.actor.state.turn.attacks and isinstance(advice, Move):
            self.player.carry_out(view, EndTurn() if view.objection(TakeCover()) else TakeCover())
        else:
            self.player.carry_out(view, advice)

    def _worth(self, view, shot):
        plan, usual = view.preview(shot), replace(shot, target=0) == self._modes.get(view.active)
        return plan.odds.drop * (view.actor.ap // plan.ap) * (WORTH_A_CHANGE if usual else 1)


def play(style, seed):
    """Play a whole game in the window, and return its match and how many inputs it took."""
    match = RecordedMatch(MatchConfig.of(load_scenario(PLAIN_FIRST_CONTACT), seed=seed))
    player = CountingPlayer()
    match.screen, commander = BattleScreen(player.window, match), style(player, seed)
    player.window.show(match.screen)
    player.wait()
    while not match.battle.outcome:
        commander.decide(view := match.screen.player)
        assert match.battle.view("squad") is not view, player.reads()
        player.wait()
    player.leave()
    return match, player.inputs


def share_of_old_inputs(style, seeds):
    now = then = 0
    for seed in seeds:
        match, inputs = play(style, seed)
        twin = Battle(match.battle.setup, seed)
        for _, command, _ in match.played:
            twin.apply(command)
        assert twin.history() == match.battle.history()
        now += inputs
        then += sum(old_inputs(each for each in match.played if each[0].side == "squad"))
    return now / then


def test_playing_as_the_briefing_says_takes_at_most_half_the_inputs():
    assert share_of_old_inputs(AsBriefed, range(1, 1 + sized(10, 3))) <= 1 / 2


def test_following_every_hint_in_a_fight_takes_at_most_three_fifths():
    assert share_of_old_inputs(AsAdvised, range(1, 1 + sized(10, 2))) <= 3 / 5
