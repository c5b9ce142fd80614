from game.editor.scenario_test import ScenarioTest
from game.engine.scenario import Controller, Goal, Objective
from game.grid.cells import Area
from tests.support.aegis_battle import setup


def test_bots_find_that_an_exit_beside_the_start_needs_no_thought():
    exit = Objective(Goal.EXTRACT, area=Area(0, 0, 2, 1))
    sides = {"blue": {"objectives": (exit,)}, "red": {"controller": Controller.CHIMERA}}
    test = ScenarioTest(setup("..a....#....m", m="pack-hunter", sides=sides), games=3, lazy_games=1)
    test.wait()
    report = test.report
    assert (report.finished, report.error, report.games, report.wins.value) == (True, "", 3, 1)
    assert report.wins.low < 0.5 and report.length.longest <= 2 and report.lazy_wins
    assert report.threat == 1
