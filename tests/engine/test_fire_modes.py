import pytest

from game import api
from game.api import commands, events
from game.content.replays import Replay, read_replay, write_replay
from game.content.shipped import shipped_scenarios
from rules.terms import AttackKind, FireMode


def test_an_attack_is_a_single_shot_by_default():
    assert commands.Attack(1).mode is commands.FireMode.SINGLE


def _first_setup(ruleset):
    setups = map(api.load_scenario, shipped_scenarios())
    return next(each for each in setups if each.scenario.ruleset == ruleset)


@pytest.mark.parametrize("ruleset", ["aegis", "aetherfall"])
def test_an_attack_event_holds_the_shared_enums_in_play_and_in_a_replay(ruleset, tmp_path):
    setup = _first_setup(ruleset)
    battle = api.Battle(setup, 1)

    def attacks(steps):
        return [event for step in steps for event in step.events if isinstance(event, events.Attacked)]

    for _ in api.play_out(battle, {side.id: api.hire("greedy", side.id) for side in setup.scenario.sides}):
        if attacks(battle.steps[-1:]):
            break
    write_replay(path := tmp_path / "battle.jsonl", Replay.of(setup, 1, battle.steps))
    for steps in (battle.steps, read_replay(path).steps):
        attack = attacks(steps)[0]
        assert attack.mode is commands.FireMode(attack.mode)
        assert (type(attack.mode), type(attack.manner)) == (FireMode, AttackKind)
