"""Play a scenario with one bot as its first side, and count what makes a fight worth thinking about."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from typing import NamedTuple

from game.api import Battle, commands, events, hire, load_scenario, make_contract
from game.engine.components import Outcome
from game.lab.series_bots import default_bot_name

IDLE = (commands.Move, commands.EndTurn, commands.Answer, commands.Recover)
GUARDS = (commands.TakeCover, commands.Overwatch, commands.Search, commands.Hide)
"""These count as doing something only with an enemy in sight."""


class Played(NamedTuple):
    won: bool
    outcome: Outcome
    counts: Counter
    arrivals: tuple
    """The round, cell, kind and number of each enemy force that came."""


def tool_of(command):
    if isinstance(command, commands.Throw):
        return "smoke" if "smoke" in command.item.lower() else "grenades"
    if isinstance(command, commands.Launch):
        return "grenades"
    if isinstance(command, commands.Attack):
        return "aimed" if command.aim else "shots"
    return type(command).__name__.lower()


def play(scenario, bot, seed, difficulty="normal"):
    setup = load_scenario(scenario) if isinstance(scenario, str) else scenario
    battle, sides = Battle(setup, seed), setup.scenario.sides
    squad, counts = sides[0].id, Counter()
    bots = {side.id: hire(default_bot_name(side), side.id, seed, difficulty) for side in sides[1:]}
    bots[squad] = hire(bot, squad, seed)
    busy, known, arrivals = {}, set(), {}
    while side := battle.to_act:
        view = battle.view(side)
        command = bots[side].decide(view)
        mine = battle.view(squad)
        if side == squad and view.actor:
            acted = not isinstance(command, IDLE) and (bool(view.enemies) or not isinstance(command, GUARDS))
            busy[view.turn] = busy.get(view.turn, False) or acted
            counts[tool_of(command)] += 1
        known.update(mine.units, (each.id for each in mine.last_known))
        happened = battle.apply(command)
        after = battle.view(None)
        if side != squad and view.actor:
            fallen = [
                each for each in mine.allies if each.id in after.units and not after.units[each.id].able
            ]
            unannounced = view.actor.id not in known and not view.actor.identity.wave
            counts["drops"] += len(fallen)
            counts["drops-unseen"] += len(fallen) * (view.actor.id not in known)
            counts["drops-unannounced"] += len(fallen) * unannounced
        for event in happened:
            if isinstance(event, events.Attacked) and not event.melee and event.target in after.units:
                if after.units[event.target].kind == "character":
                    counts["shots-at-people"] += 1
                    counts["covered"] += any(label.endswith(" cover") for label, _ in event.check.modifiers)
            elif isinstance(event, events.Appeared) and event.identity.wave and event.identity.side != squad:
                arrivals.setdefault(event.unit, (after.round, event.footprint.cell, event.identity.sheet))
    counts["turns"], counts["idle"] = len(busy), sum(not each for each in busy.values())
    return Played(battle.outcome.winner == squad, battle.outcome, counts, tuple(sorted(arrivals.values())))


def play_contract(threat, bot, seed):
    return play(make_contract(seed, threat), bot, seed)


def trials(scenario, bot, seeds, difficulty="normal"):
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        return list(pool.map(partial(play, scenario, bot, difficulty=difficulty), seeds))


def total(games):
    return sum((each.counts for each in games), Counter())
