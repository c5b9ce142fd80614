"""Systems are handed only the triggers that they declare, and find entities by their components."""

from types import SimpleNamespace

import pytest

from game.engine.commands import Command, EndTurn, Reload
from game.engine.components import Entity, Outcome, Standing, Withdrawn
from game.engine.organiser_edits import Edit, Heal
from game.engine.plans import Plan, TargetedPlan
from game.engine.system import Schedule, System, handles, runs_always, runs_on, runs_on_change, runs_while_any
from game.engine.triggers import BattlePhase, PlannedCommand
from game.engine.world import World

AIMED = TargetedPlan()


class Recorder(System):
    @runs_on(BattlePhase.ROUND_END, EndTurn, Edit)
    def any_of(self, context):
        context.calls.append("any of")

    @handles(Heal)
    def edit(self, context, edit):
        context.calls.append(edit)

    @handles(TargetedPlan)
    def plan(self, context, plan):
        context.calls.append(plan)

    @handles(Reload, TargetedPlan)
    def both(self, context, command, plan):
        context.calls.append((command, plan))


class Watcher(System):
    @runs_while_any(Withdrawn)
    def sometimes(self, context, trigger):
        context.calls.append("withdrawn")

    @runs_always
    def always(self, context, trigger):
        context.calls.append(trigger)


@pytest.fixture
def world():
    world = World(Entity)
    with world.entered():
        yield world


def calls(world, trigger, *systems):
    context = SimpleNamespace(world=world, calls=[])
    Schedule(systems).run(context, trigger)
    return context.calls


@pytest.mark.parametrize(
    ("trigger", "expected"),
    [
        (BattlePhase.ROUND_START, []),
        (BattlePhase.ROUND_END, ["any of"]),
        (Heal(3), ["any of", Heal(3)]),
        (PlannedCommand(Reload(), Plan()), []),
        (PlannedCommand(EndTurn(), AIMED), ["any of", AIMED]),
        (PlannedCommand(Reload(), AIMED), [AIMED, (Reload(), AIMED)]),
    ],
)
def test_a_handler_runs_only_on_what_it_declares(world, trigger, expected):
    assert calls(world, trigger, Recorder()) == expected


def test_a_system_with_no_handler_for_a_trigger_is_not_run(world):
    class Idle(System):
        @runs_on(Command)
        def never(self, context):
            pass

        def process(self, *_):
            pytest.fail("It was run")

    assert calls(world, BattlePhase.TURN_END, Idle()) == []


def test_systems_run_in_order_and_a_watcher_only_while_its_component_exists(world):
    end = BattlePhase.ROUND_END
    assert calls(world, end, Watcher(), Recorder()) == [end, "any of"]
    id = world.create(Withdrawn(False))
    assert calls(world, end, Recorder(), Watcher()) == ["any of", "withdrawn", end]
    world.remove(id, Withdrawn)
    assert calls(world, end, Watcher()) == [end]


def test_a_change_runs_its_handler_once(world):
    class Reactor(System):
        @runs_on_change(Withdrawn)
        def react(self, context):
            context.calls.append("changed")

    system, end, id = Reactor(), BattlePhase.ROUND_END, world.create(Withdrawn(False))
    assert calls(world, end, system) == ["changed"]
    world.put(id, Standing(()))
    assert calls(world, end, system) == []
    world.change(id, Withdrawn, machine=True)
    assert calls(world, end, system) == ["changed"]
    world.load(world.dump())
    assert calls(world, end, system) == ["changed"]


def test_a_query_by_several_components_follows_changes_in_order_of_id(world):
    standing, gone = Standing(()), Withdrawn(False)
    first, second = world.create(standing), world.create(standing, gone)
    before = world.query(Standing, Withdrawn)
    world.create(Outcome(None, "", 1))
    assert world.query(Standing, Withdrawn) is before

    world.put(first, gone)
    world.change(second, Withdrawn, machine=True)
    assert world.query(Standing, Withdrawn) == [(first, standing, gone), (second, standing, Withdrawn(True))]
    assert before == [(second, standing, gone)]

    saved = world.dump()
    world.remove(first, Standing)
    assert [id for id, *_ in world.query(Standing, Withdrawn)] == [second]
    world.load(saved)
    assert [id for id, *_ in world.query(Standing, Withdrawn)] == [first, second]
