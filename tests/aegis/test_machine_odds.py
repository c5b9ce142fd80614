"""The odds for machines and the Behemoth, against every way that a real battle's dice can fall."""

import json
import math
from collections import Counter
from itertools import product

import pytest
from typer.testing import CliRunner

from game.aegis.commands import Ram, Swipe
from game.aegis.events import Checked, Wounded
from game.cli import build_app
from game.engine.commands import Attack, Move
from game.engine.context.dice_and_decisions import BattleDice
from rules.aegis.machines import frames, lace
from rules.terms import FireMode
from tests.support.aegis_battle import AegisBattle, of
from tests.support.machines import GREEN, card, damaged, ground, with_pool
from tests.support.units import BOOK, sheet

PAIRS = list(product(range(1, 11), repeat=2))
AFTERWARDS = ("Reactor breach", "Telluric", "Initiative", "Stagger", "Stability", "Crash")


def passes(pair, needed):
    return pair == (10, 10) or (pair != (1, 1) and sum(pair) >= needed)


class Forks:
    """One path through the dice. Faces that the rulebook treats alike share a branch."""

    def __init__(self, path, needed):
        self.path, self.needed, self.widths, self.weight, self.queue = path, needed, [], 1, []
        self.settled = False

    def roll(self, sides, purpose):
        self.settled = self.settled or purpose.startswith(AFTERWARDS)
        if self.settled:
            return sides
        if not self.queue:
            branches = self.branches(sides, purpose)
            faces, weight = branches[self.path[len(self.widths)] if len(self.widths) < len(self.path) else 0]
            self.widths.append(len(branches))
            self.queue, self.weight = list(faces), self.weight * weight
        return self.queue.pop()

    def branches(self, sides, purpose):
        if purpose.endswith(("check", "Dodge", "Dive clear")):
            # Weighed afterwards, by the TN that the battle reports.
            return [((1, 1), 1), ((10, 10), 1)]
        if purpose == "System struck":
            return [((1,), 0.4), ((5,), 0.3), ((8,), 0.3)]
        if self.needed is not None and not self.widths:
            alike = {}
            for pair in PAIRS:
                alike.setdefault(
                    passes(pair, self.needed) and (2 if 2 <= min(pair) <= 5 else min(pair)), []
                ).append(pair)
            return [(pairs[0], len(pairs) / 100) for pairs in alike.values()]
        return [((face,), 1 / sides) for face in range(1, sides + 1)]


@pytest.fixture
def enumerate_battle(monkeypatch):
    def run(field, command, target, needed=None):
        totals, paths, start = Counter(), [()], field.snapshot().state
        while paths:
            dice = Forks(path := paths.pop(), needed)
            monkeypatch.setattr(BattleDice, "for_unit", lambda *_, dice=dice: dice)
            events = field.apply(command)
            depths = range(len(path), len(dice.widths))
            paths += [
                (*path, *[0] * (depth - len(path)), other)
                for depth in depths
                for other in range(1, dice.widths[depth])
            ]
            rolls = [each.roll for each in of(Checked, events) if not each.purpose.startswith(AFTERWARDS)]
            weight = dice.weight * math.prod(
                sum(passes(pair, roll.tn - roll.bonus) == roll.success for pair in PAIRS) / 100
                for roll in rolls
            )
            wounds = [
                wound
                for each in of(Wounded, events)
                if each.unit == field[target].id
                for wound in each.wounds
            ]
            totals.update(
                all=weight,
                hit=weight * bool(wounds),
                drop=weight * (not field[target].able),
                damage=weight * sum(each.net for each in wounds),
            )
            with field._context.world.entered():
                field._rewind(start)
        assert totals["all"] == pytest.approx(1)
        return pytest.approx([totals[key] for key in ("hit", "drop", "damage")])

    return run


def facing(a, m, metres):
    """Each machine has the crew that `odds` gives it, at Link State 0."""
    units = {"a": a, "m": m}
    crews = {
        mark: ["rig-pilot"] if BOOK.units[id].platform else ["driver"] * (1 + (mark == "a"))
        for mark, id in units.items()
        if BOOK.units[id].machine
    }
    size = BOOK.bulk(BOOK.units[a])[0]
    field = AegisBattle(ground(metres + 26, 7, a=(8, 0), m=(7 + size + metres, 0)), crews=crews, **units)
    for mark in filter(lambda mark: field[mark].state.frame, units):
        field.become(
            mark,
            lambda who: frames.with_reactive_systems(
                lace.with_link_state(who, 0).with_mind(who.pilot.with_stance(reacts=False))
            ),
        )
    return field


def printed(a, m, weapon, metres):
    result = CliRunner().invoke(
        build_app(), ["odds", a, m, "--weapon", weapon, "--range", str(metres), "--json"]
    )
    return [json.loads(result.stdout)[key] for key in ("hit", "drop", "damage")]


@pytest.mark.parametrize(
    ("a", "m", "weapon", "metres"),
    [
        ("line-rig", "gear-frame", "medium-cannon", 20),
        ("line-rig", "quad-rig", "medium-cannon", 60),
        ("line-rig", "marksman", "medium-cannon", 20),
        ("quad-rig", "hover-apc", "light-autocannon", 20),
        ("line-rig", "behemoth", "medium-cannon", 20),
        ("heavy-gun-platform", "elite-warden", "medium-cannon", 20),
        ("elite-burrower", "i-rig", "bite", 1),
        ("marksman", "heavy-hauler", "marksman-rifle", 20),
    ],
)
def test_odds_prints_what_the_battle_would_do(enumerate_battle, a, m, weapon, metres):
    field = facing(a, m, metres)
    shot = Attack(field.turn_of("a2" if a == "heavy-gun-platform" else "a")["m"].id)
    check = field.preview(shot).attack.check
    assert printed(a, m, weapon, metres) == enumerate_battle(field, shot, "m", check.tn - check.bonus)


@pytest.mark.parametrize("m", ["gear-frame", "heavy-hauler", "marksman"])
def test_odds_of_a_swipe(enumerate_battle, m):
    field = facing("behemoth", m, 5).turn_of("a")
    assert printed("behemoth", m, "cascade-swipe", 5) == enumerate_battle(
        field, Swipe(field["m"].footprint.cell), "m"
    )


@pytest.mark.soak
def test_the_preview_of_a_burst_on_a_failing_frame_counts_its_reactor_and_its_pilot(enumerate_battle):
    worn = card("veteran-machine", dr=7, FOR=4)
    field = AegisBattle(
        ground(16, 4, a=(0, 0), m=(8, 0)), a=card(), m=worn, crews={"a": [GREEN], "m": [GREEN]}
    ).turn_of("a")
    field.become(
        "m", lambda who: damaged(with_pool(who, 5, 6), reactor=1).with_mind(with_pool(who.pilot, 0, 2))
    )
    burst = next(
        each for each in field.legal_commands() if isinstance(each, Attack) and each.mode is FireMode.BURST
    )
    plan = field.preview(burst)
    check = plan.attack.check
    assert 0.05 < plan.odds.drop < 0.5
    assert [plan.odds.hit, plan.odds.drop, plan.odds.damage] == enumerate_battle(
        field, burst, "m", check.tn - check.bonus
    )


def test_the_preview_of_a_ram(enumerate_battle):
    field = AegisBattle(
        ground(16, 4, a=(0, 0), m=(8, 1)), a="heavy-hauler", m=sheet(FOR=2), crews={"a": ["driver"]}
    ).turn_of("a1")
    field.play(Move((5, 0)))
    ((_, odds),) = field.preview(ram := Ram(field["m"].id)).odds
    assert [odds.hit, odds.drop, odds.damage] == enumerate_battle(field, ram, "m")
