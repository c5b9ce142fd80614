from collections import Counter
from random import Random

import pytest

from game.api import Battle
from game.engine.bots.play_out import play_out
from game.engine.scenario import Controller
from game.grid.generation.recipe import Landscape, MapRecipe
from game.rulesets import make_bot
from game.skirmish import random_forces
from game.skirmish.battle_setup import skirmish_setup
from game.skirmish.choices import SIDE_NAMES, Roster, Skirmish, SkirmishMission
from rules.aegis.book import open_book
from tests.support.soaks import rate, sized

BOOK = open_book()
FORCES = (
    ("trooper", "scout", "grenadier"),
    ("sergeant", "trooper", "support-gunner", "corpsman"),
    ("elite-pack-hunter", "pack-hunter", "stalker", "corroder"),
    ("elite-stalker", "burrower", "pack-hunter"),
    ("scout-rig", "trooper"),
    ("line-rig", "gear-frame"),
    ("armoured-personnel-carrier", "trooper", "sapper"),
    ("hover-apc", "hoverbike", "trooper"),
    ("behemoth", "pack-hunter"),
)


def play(seed):
    dice = Random(seed)
    size = dice.choice([(48, 32), (40, 56), (60, 40), (80, 60)])
    recipe = MapRecipe(list(Landscape)[seed % 4], *size, seed, seed % 3 == 0)
    rosters = tuple(Roster(name, dice.choice(FORCES)) for name in SIDE_NAMES[:2])
    budget = max(random_forces.cost(BOOK, roster.units) for roster in rosters)
    setup = skirmish_setup(BOOK, Skirmish(recipe, budget, rosters, dice.choice(list(SkirmishMission))))
    assert tuple(side.zone for side in setup.scenario.sides) == setup.map.zones, recipe
    battle, bots = Battle(setup, seed), {}
    for side in setup.scenario.sides:
        assert {unit.side for unit in battle.view(side.id).units.values()} == {side.id}, recipe
        bot = Controller.CHIMERA if side.controller is Controller.CHIMERA else Controller.GREEDY
        bots[side.id] = make_bot(bot, side.id, seed)
    for _ in play_out(battle, bots):
        pass
    return battle.outcome, any("behemoth" in roster.units for roster in rosters)


@pytest.mark.soak
def test_bots_finish_a_game_on_each_of_200_generated_maps():
    games = [play(seed) for seed in range(sized(200, 6))]
    print("\n", Counter((outcome.reason, "Behemoth" * giant) for outcome, giant in games))
    assert rate(not outcome.winner for outcome, _ in games).low < 0.05
