"""What must hold after every command of seeded random games."""

import gc
import random
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations

import esper
import pytest
from msgspec.structs import replace

from game.aegis.events import Boarded, Checked
from game.api import Battle, commands
from game.engine.commands import Answer, Attack, EndTurn, IllegalCommand, Move, Undo
from game.engine.events import Appeared, Attacked, Moved, Shifted, Vanished
from game.engine.recorded_steps import perceived
from game.engine.scenario import Force, Hazard, Lure, LureKind, Wave
from game.grid.cells import distance
from game.grid.footing import fits
from game.grid.line_of_sight import sees
from rules.aegis.terms import Location, Remedy, RigSystem, Seat
from rules.terms import FireMode, Pace
from tests.support.aegis_battle import setup
from tests.support.machines import motor_pool
from tests.support.snapshots import through_json
from tests.support.soaks import some_soaking
from tests.support.units import sheet

RUIN = """
    a....#......,,....#..m..
    d.=..+..##..,,....+.....
    e.=..#..#...===...#.n...
    .....W..#.........W.....
    ..####......#/#...###+##
    ............#.#.........
    ..f.....==..###....p....
    ........................
    ...;;.......#.......q...
    ...;;.......#...........
"""
SEEDS = some_soaking(range(12), quick=(0, 4, 10))
GRENADES = [f"{kind} Grenade" for kind in ("Frag", "Smoke", "Incendiary", "EMP", "Concussion")]
ARSENAL = sheet(
    "Assault Rifle", "Knife", *GRENADES * 2, "Breaching Charge", "Stim Pack", "Basic Medkit", "Decon Foam",
    talents=("Overwatch", "Voice of Command", "Snap Shot Trained", "Double Tap", "Hair Trigger"),
    AGI=7,
    STR=4,
    FOR=8,
)  # fmt: skip


def ruin(seed):
    """Doors, windows, a hider, a wave and large units, with short sight in every other game."""
    if seed >= 8:
        return motor_pool(seed)
    if seed >= 4:
        return war(seed)
    wave = Wave((Force("pack-hunter", (22, 7), count=2, size=2 + seed % 2),), round=2)
    return setup(
        RUIN,
        d="medic",
        e="breacher",
        m="stalker",
        n="pack-hunter",
        p="pack-hunter",
        hidden="m",
        sizes={"f": 2, "q": 2 + seed % 2},
        sides={"red": {"waves": (wave,)}},
        sight=6 if seed % 2 else None,
        rounds=5,
    )


def war(seed):
    """The same ground with grenades, hazards, darkness, a trigger and every other form."""
    return setup(
        RUIN,
        a=ARSENAL,
        d="grenadier",
        e="scout",
        f=ARSENAL,
        m=ARSENAL,
        n="burrower",
        p=("corroder", "warden")[seed % 2],
        q=("harvester", "burrower")[seed // 6],
        forces_of={"n": {"burrowed": True}, "p": {"dormant": seed == 4}, "e": {"casualty": seed == 5}},
        sides={"red": {"lures": (Lure((9, 7), LureKind.TRIGGER, 3), Lure((6, 0)))}},
        hazards=(Hazard("Chimera Toxin", (3, 7), 2), Hazard("Hot Zone", (9, 5), 3)),
        light=("day", "dark")[seed % 2],
        rounds=5,
    )


def pick(battle, rng):
    """A kind of command first, or nearly every pick would be a move."""
    kinds = {}
    for command in battle.legal_commands():
        kinds.setdefault(type(command), []).append(command)
    weights = [
        {
            Move: 6,
            Attack: 6,
            commands.Rend: 9,
            commands.GoProne: 0.2,
            commands.Drop: 0.2,
            commands.Emerge: 9,
            commands.Undermine: 4,
            commands.Throw: 4,
            commands.Dismount: 0.2,
            commands.Tread: 9,
            commands.Ram: 9,
        }.get(kind, 1)
        for kind in kinds
    ]
    return rng.choice(rng.choices(list(kinds.values()), weights)[0])


def game(seed, **details):
    """The battle before each command, with the command, which is left to the caller to apply."""
    battle, rng = Battle(ruin(seed), seed, **details), random.Random(seed)
    while not battle.outcome:
        yield battle, pick(battle, rng)


def played(seed):
    return [event for battle, command in game(seed) for event in battle.apply(command)]


def reopened(battle):
    return Battle.resume(through_json(battle.snapshot()))


@pytest.mark.parametrize("seed", SEEDS)
def test_sight_fog_and_targets_agree_with_a_fresh_look(seed):
    for battle, command in game(seed):
        battle.apply(command)
        truth = battle.view(None)
        for side in ("blue", "red"):
            view = battle.view(side)
            for unit in truth.units.values():
                if unit.side == side:
                    continue
                in_line = any(
                    sees.__wrapped__(truth.terrain, eye.footprint, unit.footprint)
                    for eye in view.allies
                    if eye.watching and distance(eye.footprint, unit.footprint) <= eye.sight
                )
                felt = unit.burrowed or any(ally.burrowed for ally in view.allies)
                assert (unit.id in view.units) == (in_line and not unit.hidden and not unit.burrowed) or felt
                x, y, size, _ = unit.footprint
                if size == 1 and not unit.hidden and view.terrain.standable[y, x]:
                    assert view.visible[y, x] == in_line
            for shot in view.legal_commands():
                if isinstance(shot, Attack):
                    assert sees.__wrapped__(
                        truth.terrain, view.actor.footprint, truth.units[shot.target].footprint
                    )


@pytest.mark.parametrize("seed", SEEDS)
def test_a_sides_events_keep_track_of_what_it_sees(seed):
    for battle, command in game(seed):
        battle.apply(command)
        for side in ("blue", "red"):
            places, carriers = {}, {}
            for event in battle.history(side):
                match event:
                    case Appeared() | Boarded():
                        places[event.unit], carriers[event.unit] = event.footprint.cell, event.aboard
                    case Moved():
                        assert places[event.unit] == event.path[0]
                        places[event.unit] = event.path[-1]
                    case Shifted():
                        places[event.unit] = event.to
                    case Vanished():
                        del places[event.unit]
            for id in [*places] * 2:
                places[id] = places[carriers[id].carrier] if carriers[id] else places[id]
            assert places == {id: unit.footprint.cell for id, unit in battle.view(side).units.items()}


@pytest.mark.parametrize("seed", SEEDS)
def test_every_footprint_is_on_free_ground(seed):
    for battle, command in game(seed):
        battle.apply(command)
        view = battle.view(None)
        living = [unit.footprint for unit in view.units.values() if unit.takes_room]
        assert all(fits(view.terrain, footprint) for footprint in living)
        assert all(distance(a, b) for a, b in combinations(living, 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_legal_commands_apply_as_previewed(seed):
    rng = random.Random(seed)
    for battle, command in game(seed):
        legal, snapshot = battle.legal_commands(), battle.snapshot()
        for other in rng.sample(legal, min(len(legal), 20)):
            battle.preview(other)
        Battle.resume(snapshot).apply(rng.choice(legal))
        plan, id = battle.preview(command), battle.view(None).active
        events = battle.apply(command)
        if isinstance(command, Attack):
            shot = next(event for event in events if isinstance(event, Attacked))
            assert (shot.chance, shot.tn, shot.ap) == (
                plan.odds.hit,
                plan.attack.check.tn,
                plan.after.turn.ap,
            )
        elif isinstance(command, Move) and (unit := battle.view(None).units[id]).footprint.cell == command.to:
            assert unit.state.turn.ap == plan.after.turn.ap


@pytest.mark.parametrize("seed", SEEDS[::3])
def test_an_unlisted_command_is_refused_and_changes_nothing(seed):
    rng = random.Random(seed)
    for battle, command in game(seed):
        legal, before, history = set(battle.legal_commands()), battle.snapshot(), battle.history()
        cell, id = (rng.randrange(-1, 25), rng.randrange(-1, 11)), rng.randrange(16)
        tries = [
            Move(cell, rng.choice(list(Pace))),
            Attack(id, mode=FireMode.BURST),
            Attack(id, aim=Location.HEAD),
            Attack(id, weapon=9),
            commands.Rend(id),
            commands.Disarm(id),
            commands.Drag(id),
            commands.Urge(id),
            commands.Smash(cell),
            commands.Take("nothing"),
            commands.Drop("nothing"),
            commands.Throw("Helmet", cell),
            commands.Apply(Remedy.SPLINT, id),
            *(kind() for kind in (commands.Emerge, commands.Burrow, commands.Reboot, commands.LetGo)),
            commands.Treat(id),
            *(kind(id) for kind in (commands.Carry, commands.Ram, commands.Link)),
            commands.Board(id, rng.choice(list(Seat))),
            commands.DamageControl(rng.choice(list(RigSystem))),
            commands.Launch(cell, 9),
            *(kind() for kind in (commands.Dismount, commands.Overclock, commands.Adapt, commands.Tread)),
            commands.Draw(rng.randrange(-1, 4)),
            commands.WorkDoor(cell),
            commands.Concede("nobody"),
            Answer(11),
            *(kind() for kind in (commands.BreakFree, commands.Reload, commands.Stand, commands.Extract)),
            *(kind() for kind in (commands.TakeCover, commands.Hide, commands.Search, commands.Recover)),
        ]
        for attempt in tries:
            if attempt not in legal:
                with pytest.raises(IllegalCommand, match=r"\w"):
                    battle.apply(attempt)
        assert (battle.snapshot(), battle.history()) == (before, history)
        battle.apply(command)


@pytest.mark.parametrize("seed", SEEDS)
def test_undo_restores_everything_and_never_follows_a_roll_or_a_discovery(seed):
    undone = 0
    for battle, command in game(seed):
        side, before, history = battle.to_act, battle.snapshot(), battle.history()
        events = battle.apply(command)
        if any(isinstance(event, Attacked | Checked | Appeared) for event in perceived(events, side)):
            assert not battle.view(side).can_undo
        elif battle.view(side).can_undo:
            battle.apply(Undo())
            assert (battle.snapshot(), battle.history()) == (before, history)
            assert battle.apply(command) == events
            undone += 1
    assert undone


@pytest.mark.parametrize(
    ("seed", "typing"),
    [
        *[(0, ()), (1, ()), (2, ("blue", "red")), (3, ("blue",)), (5, ())],
        *(pytest.param(*each, marks=pytest.mark.soak) for each in [(6, ("red",)), (9, ("blue",))]),
    ],
)
def test_saving_and_loading_after_every_command_changes_no_event(seed, typing):
    twin, decisions = None, 0
    for battle, command in game(seed, typing_dice=typing):
        twin = reopened(twin or battle)
        decisions += isinstance(command, Answer)
        assert twin.apply(command) == battle.apply(command)
        assert twin.snapshot() == battle.snapshot()
    assert bool(decisions) == bool(typing)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_move_costs_and_reveals_the_same_as_its_steps(seed):
    def discoveries(events):
        return [event for event in events if isinstance(event, Appeared | Vanished)]

    compared = 0
    for battle, command in game(seed):
        stepper, id = Battle.resume(battle.snapshot()), battle.view(None).active
        events = battle.apply(command)
        if not isinstance(command, Move) or command.pace is Pace.JUMP:
            continue
        path = [cell for event in events if isinstance(event, Moved) for cell in event.path[1:]]
        stops, stepped = stepper.view(stepper.to_act).reach.stops, []
        if not all(stops[y, x] for x, y in path):
            continue
        for cell in path:
            stepped += stepper.apply(Move(cell, command.pace))
        assert discoveries(stepped) == discoveries(events)
        whole, pieces = (each.view(None).units[id].state for each in (battle, stepper))
        assert pieces.with_turn(metres=0) == whole.with_turn(metres=0)
        assert pieces.turn.metres == pytest.approx(whole.turn.metres)
        compared += 1
    assert compared


def moved(snapshot, id, cell):
    entities = list(snapshot.state.entities)
    index = [each.id for each in entities].index(id)
    entities[index] = replace(entities[index], footprint=entities[index].footprint.at(cell))
    return replace(snapshot, state=replace(snapshot.state, entities=tuple(entities)))


def known(battle, side):
    view = battle.view(side)
    shots = [view.preview(each).odds for each in view.legal_commands() if isinstance(each, Attack)]
    lists = (view.last_known, view.order, view.waiting, view.objectives, view.actions, view.legal_commands())
    return dict(view.units), view.terrain.open_doors, view.visible.tobytes(), view.can_undo, shots, lists


@pytest.mark.parametrize("seed", SEEDS)
def test_where_an_unseen_enemy_is_changes_nothing_that_a_side_is_told(seed):
    rng, compared = random.Random(seed), 0
    for battle, command in game(seed):
        side, truth = battle.to_act, battle.view(None)
        view, twin = battle.view(side), None
        unseen = [unit for unit in truth.units.values() if unit.id not in view.units and unit.standing]
        if unseen and not isinstance(command, EndTurn | commands.Search):
            unit = rng.choice(unseen)
            place = unit.footprint.at((rng.randrange(24), rng.randrange(10)))
            apart = all(
                distance(place, other.footprint) > 3 for other in truth.units.values() if other != unit
            )
            watched = not unit.hidden and any(
                sees(truth.terrain, eye.footprint, place) for eye in view.allies
            )
            if fits(truth.terrain, place) and apart and not watched:
                twin = Battle.resume(moved(battle.snapshot(), unit.id, place.cell))
                assert known(twin, side) == known(Battle.resume(battle.snapshot()), side)
        events = perceived(battle.apply(command), side)
        if twin:
            theirs = perceived(twin.apply(command), side)
            if not any(isinstance(each, Appeared) and each.unit == unit.id for each in events + theirs):
                assert theirs == events
                assert known(twin, side) == known(battle, side)
                compared += 1
    assert compared


def test_the_same_seed_and_commands_give_the_same_events():
    assert played(0) == played(0)
    assert Battle(ruin(0), 0).history() != Battle(ruin(0), 1).history()


def test_two_battles_interleaved_do_not_mix():
    events, games = ([], []), (game(0), game(1))
    for turns in zip(*games, strict=False):
        for record, (battle, command) in zip(events, turns, strict=True):
            record += battle.apply(command)
    for seed, record in enumerate(events):
        assert record == played(seed)[: len(record)]
        assert len(record) > 50


def test_battles_on_two_threads_do_not_mix():
    with ThreadPoolExecutor(2) as pool:
        assert list(pool.map(played, range(2))) == [played(seed) for seed in range(2)]


def test_a_battles_world_is_freed_with_it():
    gc.collect()
    before = set(esper.list_worlds())
    battle = Battle(ruin(0), typing_dice=["blue"])
    assert len(set(esper.list_worlds()) - before) == 1
    del battle
    gc.collect()
    assert set(esper.list_worlds()) <= before
