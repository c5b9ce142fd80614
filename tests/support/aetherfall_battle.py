"""Aetherfall battles drawn as in field.py, with every die given by what it is for."""

from collections import defaultdict

from msgspec.structs import replace

from game.aetherfall.ruleset import AETHERFALL
from game.api import Battle
from game.engine.commands import Answer, EndTurn
from game.engine.scenario import Force, Scenario, Setup, Side
from rules.aetherfall.book import open_book
from rules.aetherfall.muster import build_figure
from rules.aetherfall.tables import Profile
from rules.aetherfall.terms import School, Skill, Stat
from tests.support.aegis_battle import BOTH, TEAMS, AegisBattle
from tests.support.drawn_maps import read

AETHER = open_book()
UNEVENTFUL = {"Reliability": 1, "To hit": 20, "Concentration": 1, "Death save": 2, "Casting": 40}
"""Any other d100 shows 99, and any other die 1."""


def profile(*weapons, armour=(), spells=(), schools=(), wounds=0, exhaustion=0, items=(), **levels):
    """Keywords are stats and skills: PC=2, firearms=3. `spells` makes a scholar of target 60."""
    levels |= {"scholarly": 3} if spells else {}
    return Profile(
        "Test",
        stats={Stat(name): value for name, value in levels.items() if name.isupper()},
        skills={Skill[name.upper()]: value for name, value in levels.items() if name.islower()},
        weapons=weapons,
        armour=armour,
        items=items,
        spells=spells,
        schools=tuple(map(School, schools)),
        wounds=wounds,
        exhaustion=exhaustion,
    )


def figure(*weapons, **details):
    return build_figure(AETHER, profile(*weapons, **details))


def duel_setup(drawing, *, sides=None, forces_of=None, options=None, elevation="", **details):
    map, marks = read(drawing, elevation=elevation)
    profiles, teams = {}, []
    for id in BOTH:
        present = [mark for mark in TEAMS[id] if mark in marks]
        for mark in present:
            unit = details.pop(mark, profile("Revolver", firearms=3))
            profiles[mark] = AETHER.units[unit] if isinstance(unit, str) else unit
        forces = tuple(Force(mark, marks[mark], mark, **(forces_of or {}).get(mark, {})) for mark in present)
        teams.append(replace(Side(id, units=forces), **(sides or {}).get(id, {})))
    scenario = Scenario("Test", "test", tuple(teams), ruleset=AETHERFALL.name, **details)
    return Setup(scenario, map, {}, options or {}, profiles=profiles)


class AetherfallBattle(AegisBattle):
    def __init__(self, drawing, *, typing_dice=BOTH, seed=0, **details):
        Battle.__init__(self, duel_setup(drawing, **details), seed, typing_dice=typing_dice)
        self.marks = read(drawing)[1]

    def id(self, mark):
        return self[mark].id

    def run(self, until, dice=None, choices=(), **orders):
        """Plays to the declarations of a count, and gives the events. Whoever has no order left waits.

        `dice` has a face or a list of faces for each purpose, and `choices` answers each dilemma in turn.
        """
        faces = defaultdict(list, {name: _listed(each) for name, each in (dice or {}).items()})
        orders, choices, events = {mark: _listed(each) for mark, each in orders.items()}, list(choices), []
        while not self.outcome:
            view = self.view(self.to_act)
            if asked := view.decision:
                events += (
                    self._give(asked, faces)
                    if asked.roller
                    else self.apply(Answer(choices.pop(0) if choices else None))
                )
            elif view.count >= until:
                break
            else:
                events += self.apply((orders.get(view.actor.name) or [EndTurn()]).pop(0))
        assert not any(faces.values()), f"dice that were never rolled: {dict(faces)}"
        assert not any(orders.values()) and not choices, "orders or choices were left over"
        return events

    def _give(self, asked, faces):
        purpose, tens, _ = asked.prompt.partition(":")[0].partition(", tens")
        face = faces[purpose].pop(0) if faces[purpose] else UNEVENTFUL.get(purpose, 99) if tens else 1
        digits = (face // 10 % 10 or 10, face % 10 or 10) if tens else (face,)
        return [event for digit in digits for event in self.apply(Answer(digit))]

    def hp_lost(self, mark):
        return self[mark].state.vitals.wounds

    def ep_lost(self, mark):
        return self[mark].state.vitals.exhaustion

    def charms(self, mark):
        return dict(self[mark].state.charms)


def _listed(value):
    return list(value) if isinstance(value, list) else [value]
