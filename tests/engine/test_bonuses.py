"""Bonus goals are scored by what a side knows, never decide who wins, and grade a win."""

import pytest

from game.aegis.commands import Drop, Smash, Throw
from game.api import Series, events, run_trial
from game.content.replays import read_replay, write_replay
from game.content.save_format import read_save, write_save
from game.engine.battle import ReplayViewer
from game.engine.commands import Concede, EndTurn, Extract, Move, Undo
from game.engine.match_config import MatchConfig
from game.engine.recorded_steps import states
from game.engine.scenario import Bonus, BonusKind, Controller, Force, Goal, Lure, Objective, Wave
from game.grid.cells import Area
from game.match.match import Match
from rules.aegis.health import injury
from tests.support.aegis_battle import BOTH, AegisBattle, of, setup
from tests.support.aetherfall_battle import AetherfallBattle
from tests.support.machines import GREEN, card
from tests.support.units import sheet

QUICK, UNHARMED = Bonus(BonusKind.QUICK, rounds=2), Bonus(BonusKind.UNHARMED)
GATE = Area(0, 0, 2, 3)
PEARLS = "Veil Pearls"
WAIT = Objective(Goal.SURVIVE, rounds=9)
YARD = "a...d.n.#.m e.......#.. ........#.p"
"""Blue sees n, but not m or p. Its a and e are in the gate, and d is outside."""


def field(*bonuses, objectives=(WAIT,), game=AegisBattle, red=None, blue=None, **details):
    sides = {"blue": {"bonuses": bonuses, "objectives": objectives, **(blue or {})}, "red": red or {}}
    return game(YARD, sides=sides, **details)


def scores(battle):
    return [(row.have, row.state.value, row.on_course) for row in battle.view("blue").bonuses]


def decided(battle, side="blue"):
    return [(each.label, each.met) for each in of(events.BonusDecided, battle.history(side))]


def fall(battle, mark, change=injury.fall):
    battle.become(mark, change).play(EndTurn())
    return battle


def won(battle):
    battle.play(Concede("red"))
    assert battle.outcome.winner == "blue"
    return battle.view("blue").grade


@pytest.mark.parametrize("game", [AegisBattle, AetherfallBattle])
def test_a_quick_win_is_lost_as_the_next_round_begins(game):
    battle = field(QUICK, UNHARMED, game=game).until_round(2)
    assert (scores(battle), battle.view("blue").grade) == ([(2, "open", True), (0, "open", True)], None)
    assert won(battle) == "gold"
    late = field(QUICK, UNHARMED, game=game).until_round(3)
    assert decided(late) == [("Win by the end of round 2", False)]
    assert (won(late), [row.met for row in late.view("blue").bonuses]) == ("silver", [False, True])
    assert (decided(late, "red"), late.view("red").bonuses, late.view("red").grade) == ([], (), None)


def test_an_objective_that_is_met_as_the_last_round_ends_is_quick_enough():
    battle = field(QUICK, objectives=(Objective(Goal.SURVIVE, rounds=2),)).until_round(9)
    assert (battle.view("blue").grade, battle.view(None).grade) == ("gold", "gold")


def test_a_win_with_no_bonus_met_is_bronze_and_a_defeat_or_a_plain_win_has_no_grade():
    assert won(field(QUICK).until_round(3)) == "bronze"
    assert won(field()) is None
    battle = field(QUICK, UNHARMED)
    battle.play(Concede("blue"))
    assert (battle.view("blue").grade, decided(battle)) == (None, [])
    assert [row.state for row in battle.view("blue").bonuses] == ["failed", "failed"]


def test_unharmed_counts_each_who_drops_for_good_but_no_casualty():
    battle = field(Bonus(BonusKind.UNHARMED, count=1), UNHARMED, forces_of={"e": {"casualty": True}})
    assert scores(battle) == [(0, "open", True)] * 2
    upright = battle["d"].state
    assert scores(fall(battle, "d")) == [(1, "open", True), (1, "failed", False)]
    assert scores(fall(battle, "d", lambda _: upright)) == [(1, "open", True), (1, "failed", False)]
    assert decided(battle) == [("Keep everyone standing", False)]


def test_a_machine_counts_only_as_a_target():
    bonuses = Bonus(BonusKind.UNHARMED, target="d"), UNHARMED
    sides = {"blue": {"bonuses": bonuses}}
    battle = AegisBattle("a.d....#m " + ".......#. " * 4, d=card(), crews={"d": [GREEN]}, sides=sides)
    fall(battle, "d", injury.wreck)
    assert battle["d1"].able
    assert [state for _, state, _ in scores(battle)] == ["failed", "open"]


def test_an_unseen_drop_counts_only_once_the_battle_is_over():
    battle = field(Bonus(BonusKind.ELIMINATE, count=2), Bonus(BonusKind.ELIMINATE, target="n"))
    assert scores(fall(battle, "m")) == [(0, "open", False)] * 2
    assert scores(fall(battle, "n")) == [(1, "open", False), (1, "met", True)]
    assert (won(battle), decided(battle)) == ("gold", [("Drop n", True), ("Drop 2 enemies", True)])


def test_an_enemy_who_starts_down_is_not_dropped():
    assert won(field(Bonus(BonusKind.ELIMINATE), forces_of={"n": {"casualty": True}})) == "bronze"


def test_those_in_the_exit_count_when_the_last_who_is_needed_gets_out():
    leave = (Objective(Goal.EXTRACT, area=GATE),)
    hasty, patient = (field(Bonus(BonusKind.EXTRACT, count=3), objectives=leave) for _ in range(2))
    patient.turn_of("d").play(Move((1, 2)))
    assert (scores(hasty), scores(patient)) == ([(2, "open", False)], [(3, "open", True)])
    patient.apply(Undo())
    assert scores(patient) == scores(hasty)
    patient.play(Move((1, 2)))
    for battle in hasty, patient:
        battle.turn_of("a").play(Extract())
    assert [battle.view("blue").grade for battle in (hasty, patient)] == ["bronze", "gold"]


def test_extract_fails_once_too_few_are_left_counting_those_to_come():
    leave, bonus = (Objective(Goal.EXTRACT, area=GATE),), Bonus(BonusKind.EXTRACT, count=3)
    relief = {"waves": (Wave((Force("a", (3, 2)),), round=5),)}
    assert scores(fall(field(bonus, objectives=leave), "d")) == [(2, "failed", False)]
    assert scores(fall(field(bonus, objectives=leave, blue=relief), "d")) == [(2, "open", False)]


def test_retrieve_counts_what_is_out_and_what_the_able_hold():
    carry = Objective(Goal.RETRIEVE, area=GATE, item=PEARLS), WAIT
    laden = dict.fromkeys("ade", sheet("Pistol", PEARLS))
    bonuses = (Bonus(BonusKind.RETRIEVE, item=PEARLS, count=count) for count in (1, 2))
    battle = field(*bonuses, objectives=carry, **laden)
    assert scores(battle) == [(3, "open", True)] * 2
    battle.turn_of("a").play(Extract())
    assert scores(fall(battle, "d")) == [(2, "met", True), (2, "open", True)]
    battle.turn_of("e").play(Drop(PEARLS))
    assert won(battle) == "silver"


def test_only_enemy_lures_count_and_an_unseen_one_only_at_the_end():
    bonuses = (Bonus(BonusKind.DESTROY_LURES, count=count) for count in (1, 2))
    red, blue = {"lures": (Lure((1, 0)), Lure((10, 1)))}, {"lures": (Lure((9, 1)),)}
    thrower = sheet("Pistol", "Frag Grenade", STR=12, FOR=30)
    battle = field(*bonuses, red=red, blue=blue, m=thrower, typing_dice=BOTH)
    battle.turn_of("m").play(Throw("Frag Grenade", (10, 1)), 9, 9)
    battle.until_round(3)
    assert [thing.cell for thing in battle.view(None).things if not thing.item] == [(1, 0)]
    assert scores(battle) == [(0, "open", False)] * 2
    battle.turn_of("a").play(Smash((1, 0)), *(9, 9) * bool(battle.preview(Smash((1, 0))).check))
    assert scores(battle) == [(1, "met", True), (1, "open", False)]
    assert (won(battle), scores(battle)[1]) == ("gold", (2, "met", True))


def test_bonuses_change_nothing_else_in_a_battle():
    def played(*bonuses):
        start = setup("a.d.....m.n", sides={"blue": {"bonuses": bonuses}})
        return run_trial(Series.of(start, dict.fromkeys(BOTH, "greedy")), games=6).results[0]

    plain, graded = played(), played(Bonus(BonusKind.QUICK, rounds=20), UNHARMED)
    assert [(each.outcome, each.damage_record) for each in plain.games] == [
        (each.outcome, each.damage_record) for each in graded.games
    ]
    wins = [game for game in graded.games if game.outcome.winner == "blue"]
    clean = sum(not game.damage_record.fallen("blue") for game in wins)
    assert wins
    assert [row.earned for row in graded.summary.bonuses] == [len(wins), clean]
    assert graded.summary.grades == {"blue": {"bronze": 0, "silver": len(wins) - clean, "gold": clean}}


def test_a_save_and_a_replay_keep_the_score(tmp_path):
    red = {"controller": Controller.GREEDY}
    battle = fall(field(Bonus(BonusKind.ELIMINATE), QUICK, red=red), "n").until_round(3)
    match = Match(MatchConfig.of(battle.setup), battle)
    write_save(save := tmp_path / "battle.save", match.save())
    write_replay(record := tmp_path / "battle.jsonl", match.replay())
    stored = read_save(save)
    resumed = AegisBattle.resume(stored.snapshot, stored.steps)
    assert scores(resumed) == [(1, "met", True), (3, "failed", False)]
    assert (decided(resumed), won(resumed)) == (decided(battle), "silver")
    viewer = ReplayViewer(battle.setup, battle.ruleset)
    first, *_, last = (viewer.view(each, "blue").bonuses for each in states(read_replay(record).steps))
    assert ([row.state for row in first], last) == (["open", "open"], battle.view("blue").bonuses)
