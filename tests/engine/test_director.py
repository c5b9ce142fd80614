"""A director varies a side's arrivals by seed, signals them, and answers only what its side perceives."""

import re

import pytest
from msgspec.structs import replace

from game.api import BadInput, commands, events, load_scenario
from game.engine.components import ThingKind
from game.engine.scenario import Controller, DirectedUnit, Director, Force, Goal, Objective, Wave
from game.grid.cells import Area
from tests.support.aegis_battle import AegisBattle, of
from tests.support.examples import lay_out

WEST, EAST, NORTH = (0, 30), (99, 30), (50, 0)
KINDS = (DirectedUnit("pack-hunter", "Hunter", cost=2), DirectedUnit("stalker", "Stalker", cost=3, most=1))
DIRECTOR = Director(KINDS, budget=20, entrances=(WEST, EAST, NORTH), opening=4, waves=3, rounds=(2, 10))
LATE = Director(KINDS[:1], budget=2, entrances=(WEST, EAST, NORTH), waves=1, rounds=(9, 9))
EXIT = Area(90, 40, 3, 3)
LEAVE = {"objectives": (Objective(Goal.EXTRACT, area=EXIT),)}


def drawing(walled=False):
    rows = [["."] * 100 for _ in range(50)]
    rows[30][25], rows[48][1] = "a", "m"
    if walled:
        rows[47][:3], rows[48][0], rows[48][2], rows[49][:3] = "###", "#", "#", "###"
    return " ".join(map("".join, rows))


def directed(director, seed=0, walled=False, blue=None, red=None, **details):
    red = {"director": director, "controller": Controller.CHIMERA} | (red or {})
    return AegisBattle(drawing(walled), seed=seed, sides={"red": red, "blue": blue or {}}, **details)


def arrivals(battle):
    """The round, cell and name of each unit that a wave brought."""
    found, round = {}, 0
    for event in battle.history(None):
        round = event.round if isinstance(event, events.RoundBegan) else round
        if isinstance(event, events.Appeared) and event.identity.wave:
            found.setdefault(event.unit, (round, event.footprint.cell, event.identity.group))
    return list(found.values())


def test_seeds_differ_in_timing_entrances_and_composition_within_the_budget():
    battles = [directed(DIRECTOR, seed, walled=True).until_round(11) for seed in range(8)]
    for battle in battles:
        names = [unit.identity.group for unit in battle.view(None).units.values()]
        assert 19 <= 2 * names.count("Hunter") + 3 * names.count("Stalker") <= 20
        assert battle.view(None).objectives[0].need == len(names) - 1
    for aspect in range(3):
        assert len({tuple(each[aspect] for each in arrivals(battle)) for battle in battles}) >= 5
    assert arrivals(directed(DIRECTOR, 3, walled=True).until_round(11)) == arrivals(battles[3])


def test_every_arrival_is_signalled_a_round_ahead_with_its_direction():
    written = (Wave((Force("rifleman", NORTH),), round=3, warning="Boots."),)
    battle, expected = directed(DIRECTOR, red={"waves": written}), set()
    while (view := battle.view("blue")).round < 11:
        expected |= {(view.round + 1, each.cell) for each in view.signals}
        battle.until_round(view.round + 1)
    came = arrivals(battle)
    assert came and all(
        any(round == due and max(abs(x - cx), abs(y - cy)) <= 3 for due, (cx, cy) in expected)
        for round, (x, y), _ in came
    )
    said = [each.text for each in of(events.Announced, battle.history("blue"))]
    assert said.count("Boots. They arrive in round 3, from the north-east.") == 1


def test_a_wave_that_waits_for_an_objective_is_signalled_too():
    blue = {"objectives": (Objective(Goal.SURVIVE, id="wait"), Objective(Goal.ELIMINATE))}
    written = (Wave((Force("rifleman", NORTH),), after="wait"),)
    battle = directed(LATE, walled=True, blue=blue, red={"waves": written}).until_round(2)
    assert [each.cell for each in battle.view("blue").signals] == [NORTH] and not arrivals(battle)
    assert [each[:2] for each in arrivals(battle.until_round(4))] == [(3, NORTH)]


def test_a_squad_that_is_seen_to_sit_still_is_pressed_from_the_nearest_entrance():
    assert [each[:2] for each in arrivals(directed(LATE).until_round(10))] == [(4, WEST)]


def test_it_does_not_press_a_squad_that_it_cannot_see_or_one_that_holds_its_objective():
    hold = {"objectives": (Objective(Goal.HOLD, area=Area(24, 29, 3, 3), rounds=15),)}
    for battle in (directed(LATE, walled=True), directed(LATE, blue=hold)):
        assert [each[0] for each in arrivals(battle.until_round(10))] == [9]


def run_east(battle):
    for round, x in ((2, 45), (3, 65)):
        battle.turn_of("a").play(commands.Move((x, 30)))
        battle.until_round(round)
    return [each.cell for each in battle.view(None).things if each.kind is ThingKind.LURE]


def test_a_runner_is_cut_off_and_a_lure_is_laid_at_the_exit_and_sleepers_wake():
    units = (Force("rifleman", (1, 48)), Force("pack-hunter", (99, 0), "Sleeper", dormant=True))
    battle = directed(replace(LATE, rounds=(6, 6)), blue=LEAVE, red={"units": units})
    assert run_east(battle) == [EXIT.middle]
    assert not battle["Sleeper"].dormant
    assert [each[:2] for each in arrivals(battle.until_round(5))] == [(4, EAST)]


def test_a_runner_that_it_cannot_see_draws_nothing():
    assert run_east(directed(LATE, walled=True, blue=LEAVE)) == []


def test_a_side_with_waves_to_come_is_not_beaten_and_keeps_them_secret():
    battle = directed(LATE, walled=True, forces_of={"m": {"casualty": True}}).until_round(3)
    view = battle.view("blue")
    assert not battle.outcome and view.scenario.side("red").director is None and view.objectives[0].need == 1


def test_a_directed_side_outlasts_its_losses_and_wins_when_time_runs_out():
    early = replace(LATE, rounds=(2, 2), units=(DirectedUnit("medic", cost=2),), budget=1)
    battle = directed(early, walled=True, blue=LEAVE, forces_of={"m": {"casualty": True}}, rounds=3)
    while not battle.outcome:
        battle.play(commands.EndTurn())
    assert (battle.outcome.winner, battle.outcome.reason) == ("red", "Out of time")


def test_a_file_without_a_director_has_no_signals():
    written = (Wave((Force("rifleman", NORTH),), round=2, warning="Boots."),)
    battle = directed(None, red={"waves": written})
    assert not battle.view("blue").signals
    assert [each.text for each in of(events.Announced, battle.until_round(2).history("blue"))] == ["Boots."]


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('budget = 2\nunits = [{ unit = "stalker" }]', "it needs 'entrances'"),
        ('budget = 2\nentrances = [[99, 0]]\nunits = [{ unit = "stalker" }]', r"entrances\[0\].*outside"),
        ('budget = 2\nentrances = [[9, 0]]\nunits = [{ unit = "stalkr" }]', "stalker"),
        (
            'budget = 2\nentrances = [[9, 0]]\nunits = [{ unit = "stalker", cost = 3 }]',
            "more than the budget",
        ),
        ('budget = 2\nrounds = [1, 3]\nentrances = [[9, 0]]\nunits = [{ unit = "stalker" }]', "2 or more"),
        ('budget = 900\nentrances = [[9, 0]]\nunits = [{ unit = "stalker" }]', "limit of 200"),
        ('budget = 2\nentrances = [[9, 0]]\nunits = [{ unit = "hoverbike" }]', "no crew"),
    ],
)
def test_a_faulty_director_is_refused(tmp_path, table, message):
    lay_out(tmp_path)
    path = tmp_path / "raid.toml"
    path.write_text(f"{path.read_text()}\n[sides.director]\n{table}\n")
    with pytest.raises(BadInput) as caught:
        load_scenario(path)
    assert any(re.search(message, str(each)) for each in (caught.value, *caught.value.further))
