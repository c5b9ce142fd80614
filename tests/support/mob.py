"""Twenty Pack Hunters are about to fall on a squad in the open."""

import math
from random import Random

from msgspec.structs import replace

from game.content.scenarios import load_scenario
from game.engine.commands import EndTurn
from game.engine.match_config import MatchConfig
from game.engine.scenario import Force, Wave
from game.grid.cell_set import CellSet
from game.grid.cells import Footprint
from game.grid.line_of_sight import viewshed
from game.grid.terrain import Terrain
from game.match.match import Match
from tests.support.examples import PLAIN_FIRST_CONTACT

MIDDLE = (19, 33)


def mobbed(seed=1):
    setup = load_scenario(PLAIN_FIRST_CONTACT)
    squad, pack = setup.scenario.sides
    squad = replace(squad, units=tuple(replace(force, at=MIDDLE) for force in squad.units))
    terrain = Terrain.of(setup.map)
    in_sight = CellSet(viewshed(terrain, Footprint(*MIDDLE)) & terrain.standable)
    places = [cell for cell in in_sight if 4 <= math.dist(cell, MIDDLE) <= 16 and not terrain.level(cell)]
    wave = Wave(tuple(Force("pack-hunter", at) for at in Random(seed).sample(places, 20)), round=1)
    pack = replace(pack, units=(), waves=(wave,))
    setup = replace(setup, scenario=replace(setup.scenario, sides=(squad, pack)))
    match = Match(MatchConfig.of(setup, seed=seed))
    while match.view.round < 2:
        match.play(EndTurn())
    # The last of the squad has had every Hunter's turn between them and their next.
    while any(match.view.units[id].side == squad.id for id in match.view.waiting):
        match.play(EndTurn())
    return match
