"""The Aetherfall veteran's choices, and whole games of the scenarios that ship."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context

import pytest

from game.aetherfall.commands import Cast, Defend, TakeAim
from game.api import Battle, events
from game.content.replays import Replay, read_replay, write_replay
from game.content.scenarios import load_scenario
from game.engine.bots.play_out import play_out
from game.engine.commands import Answer, Attack, ClearJam, EndTurn, Move, Reload, Treat
from game.engine.match_config import default_bot
from game.engine.scenario import Goal, Objective
from game.grid.cells import Area
from game.rulesets import make_bot
from rules.aetherfall.terms import Fault, Guard, Life
from tests.support.aetherfall_battle import AetherfallBattle, profile
from tests.support.snapshots import through_json
from tests.support.soaks import overlaps, rate, sized

PAIR = """
..........m
a..........
..........n
"""
BANDS = {"alley-ambush": (0.55, 0.85), "the-generator": (0.55, 0.85), "spark-and-spell": (0.35, 0.65)}


def choice(duel, mark="a"):
    return make_bot("veteran", "blue", 0).decide(duel.turn_of(mark).view("blue"))


def test_it_shoots_the_caster_whom_it_can_interrupt_and_not_one_whom_it_cannot():
    def target(spell):
        slow = {"PC": -1, "spells": (spell,)}
        duel = AetherfallBattle(PAIR, m=profile(**slow, wounds=2), n=profile(**slow))
        duel.run(1, n=Cast(spell, duel.id("a")))
        return duel.view(None).units[choice(duel).target].name

    assert [target("Sever"), target("Elemental")] == ["n", "m"]


def test_it_weighs_counts_and_so_aims_only_when_it_would_seldom_hit():
    assert type(choice(AetherfallBattle(PAIR))) is Attack
    assert (
        type(choice(AetherfallBattle("#a........m", a=profile("Rifle", PC=-2), m=profile(), baseline=-5)))
        is TakeAim
    )


def test_it_pushes_the_balance_its_own_way():
    def fired(friend, foe):
        duel = AetherfallBattle("ad.......m", a=profile("Arc Pistol", firearms=3), d=friend, m=foe)
        bot = make_bot("veteran", "blue", 0)
        bot.decide(duel.turn_of("a").view("blue"))
        return next(each.dealt for each in bot.reasoning.options if each.steps == (Attack(duel.id("m")),))

    caster, gunner = profile(spells=("Shield",)), profile("Revolver")
    assert fired(gunner, caster) > fired(caster, gunner) + 3


def test_it_pushes_a_spell_when_that_pays_and_lowers_one_that_would_catch_friends():
    def settled(drawing, face, spell):
        duel = AetherfallBattle(drawing, a=profile(spells=(spell,)))
        duel.apply(Cast(spell, duel.id("m")))
        while not duel.view(None).decision:
            duel.apply(EndTurn())
        duel.apply(Answer(face // 10))
        duel.apply(Answer(10))
        return make_bot("veteran", "blue", 0).decide(duel.view("blue")).choice

    assert settled("a........mnp", 40, "Force") == 3
    assert settled("a......dem", 20, "Elemental") == 2


@pytest.mark.parametrize(("change", "wanted"), [({"shots": 0}, Reload()), ({"fault": Fault.JAM}, ClearJam())])
def test_it_sees_to_its_gun(change, wanted):
    assert (
        choice(
            AetherfallBattle(PAIR, m=profile(), n=profile()).become(
                "a", lambda who: who.with_arm(0, **change)
            )
        )
        == wanted
    )


def test_it_parries_when_a_blow_would_cost_more_than_the_delay():
    duel = AetherfallBattle("a.m", a=profile("Knife (Parrying)", melee=3), m=profile("Halberd", melee=3))
    assert choice(duel) == Defend(Guard.MELEE)


def test_it_tends_the_dying():
    duel = AetherfallBattle("ad#m", a=profile(medicine=3)).become(
        "d", lambda who: who.with_vitals(wounds=30, life=Life.DYING)
    )
    assert choice(duel) == Treat(duel.id("d"))


def test_a_swordsman_closes():
    assert (
        isinstance(order := choice(AetherfallBattle(PAIR, a=profile("Short Sword", melee=3))), Move)
        and order.to[0] >= 7
    )


@pytest.mark.parametrize("bot", ["veteran", "greedy"])
@pytest.mark.parametrize("goal", [Goal.REACH, Goal.HOLD, Goal.EXTRACT, Goal.RESCUE, Goal.RETRIEVE])
def test_bots_meet_each_kind_of_objective(bot, goal):
    objective = Objective(goal, area=Area(0, 0, 2, 1), item="Ledger" if goal is Goal.RETRIEVE else None)
    duel = AetherfallBattle(
        "......a..............d#m",
        d=profile(items=("Ledger",)),
        forces_of={"d": {"casualty": True}},
        sides={"blue": {"objectives": (objective,)}},
        typing_dice=(),
    )
    list(play_out(duel, {side: make_bot(bot, side, 0) for side in ("blue", "red")}))
    assert duel.outcome.winner == "blue"


def test_saving_and_loading_after_every_command_changes_nothing():
    setup = load_scenario("spark-and-spell")
    straight, reloaded = Battle(setup, 4), Battle(setup, 4)
    bots = {side.id: make_bot("veteran", side.id, 4) for side in setup.scenario.sides}
    while side := straight.to_act:
        command = bots[side].decide(straight.view(side))
        assert reloaded.apply(command) == straight.apply(command)
        reloaded = Battle.resume(through_json(reloaded.snapshot()))
    assert reloaded.outcome == straight.outcome


def recorded(name, folder, seed):
    """The outcome, and what the replay shows once it has been read back."""
    setup = load_scenario(name)
    battle = Battle(setup, seed)
    bots = {
        each.id: make_bot(default_bot(each), each.id, seed, personality=each.personality)
        for each in setup.scenario.sides
    }
    for _ in play_out(battle, bots):
        pass
    write_replay(path := folder / f"{seed}.jsonl", Replay.of(setup, seed, battle.steps))
    happened = [event for step in read_replay(path).steps for event in step.events]
    path.unlink()
    shown = Counter(each.__struct_config__.tag for each in happened)
    shown["broken"] = sum(isinstance(each, events.Concentrated) and not each.good for each in happened)
    return battle.outcome, {kind: shown[kind] for kind in ("cast", "backlash", "malfunction", "broken")}


def test_a_replay_shows_casts_and_backlash(tmp_path):
    _, shown = recorded("spark-and-spell", tmp_path, 1)
    assert shown["cast"] and shown["backlash"]


@pytest.mark.soak
@pytest.mark.parametrize("name", BANDS)
def test_three_hundred_games(name, tmp_path):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        games = list(
            pool.map(partial(recorded, name, tmp_path), range(1001, 1001 + sized(300, 10)), chunksize=10)
        )
    wins, shown = (
        Counter(outcome.winner for outcome, _ in games),
        sum((Counter(each) for _, each in games), Counter()),
    )
    rounds = sum(outcome.rounds for outcome, _ in games) / len(games)
    print(f"\n{name}: {dict(wins)}, {rounds:.1f} rounds, {dict(shown)}")
    (least, most), scenario = BANDS[name], load_scenario(name).scenario
    for side in scenario.sides[: 1 if scenario.solo else 2]:
        assert overlaps(rate(outcome.winner == side.id for outcome, _ in games), least, most)
    assert rate(outcome.winner is None for outcome, _ in games).low < 0.05
    assert len(shown) == 4
