"""Battles drawn as text.

The marks of tests/drawing.py place the units: a, d, e and f are blue, m, n, p and q are red, and u is green.
Any other mark, such as z, only names a cell.
"""

from msgspec.structs import replace

from game.api import Battle
from game.engine.commands import Answer, EndTurn
from game.engine.scenario import Crew, Force, Scenario, Setup, Side
from rules.aegis.schema.sheet import Sheet
from rules.terms import Light
from tests.support.drawn_maps import read
from tests.support.units import BOOK

TEAMS = {"blue": "adef", "red": "mnpq", "green": "u"}


def setup(
    drawing, *, hidden="", sizes=None, forces_of=None, sides=None, options=None, elevation="", **details
):
    """A mark as a keyword gives that unit's Sheet or ready-made id: `m="stalker"`. The rest are riflemen.

    `sides` gives fields of each Side by its id, and `forces_of` of each Force by its mark. `crews` gives
    those aboard each machine, named a1, a2 and so on. Any other keyword is a field of the Scenario.
    """
    map, marks = read(drawing, elevation=elevation)
    details["light"] = Light(details.get("light", "day"))
    sheets, teams = dict(BOOK.units), []
    crews = details.pop("crews", {})
    for id, team in TEAMS.items():
        forces = []
        for mark in filter(marks.__contains__, team):
            unit = details.pop(mark, "rifleman")
            sheets[mark] = unit if isinstance(unit, Sheet) else BOOK.units[unit]
            forces.append(
                Force(
                    mark,
                    marks[mark],
                    mark,
                    size=(sizes or {}).get(mark),
                    hidden=mark in hidden,
                    crew=tuple(_crew(sheets, mark, crews.get(mark, ()))),
                    **(forces_of or {}).get(mark, {}),
                )
            )
        if forces or id != "green":
            teams.append(replace(Side(id, units=tuple(forces)), **(sides or {}).get(id, {})))
    return Setup(Scenario("Test", "test", tuple(teams), **details), map, sheets, options or {})


def _crew(sheets, mark, units):
    for number, unit in enumerate(units, 1):
        sheets[f"{mark}{number}"] = unit if isinstance(unit, Sheet) else BOOK.units[unit]
        yield Crew(f"{mark}{number}", f"{mark}{number}")


class AegisBattle(Battle):
    """A Battle whose units are named by their marks. It takes the keywords of `setup`."""

    def __init__(self, drawing, *, seed=0, typing_dice=(), open_table=(), **details):
        super().__init__(setup(drawing, **details), seed, typing_dice=typing_dice, open_table=open_table)
        self.marks = read(drawing)[1]

    def __getitem__(self, mark):
        """The unit as it is now."""
        return {unit.name: unit for unit in self.view(None).units.values()}[mark]

    def play(self, command, *faces):
        """Applies a command, types in `faces` for its first dice, and leaves any others to the game."""
        return self.apply(command) + self.answer(*faces)

    def answer(self, *faces):
        events = [event for face in faces for event in self.apply(Answer(face))]
        while self.view(None).decision:
            events += self.apply(Answer())
        return events

    def become(self, mark, change):
        """Puts a unit in a state that would take long to reach by play."""
        self.answer()
        with self._context.world.entered():
            self._context.units.store(self[mark].id, change(self[mark].state))
            self._state = self._context.save()
        self._views.clear()
        return self

    def conditions(self, mark):
        return self.view(None).card(self[mark].id).conditions

    def turn_of(self, mark):
        """Ends turns until it is this unit's."""
        self.answer()
        while self.view(None).active != self[mark].id:
            self.play(EndTurn())
        return self

    def until_round(self, number):
        """Ends turns until that round begins or the battle is over."""
        self.answer()
        while not self.outcome and self.view(None).round < number:
            self.play(EndTurn())
        return self


def of(kind, events):
    return [event for event in events if isinstance(event, kind)]


def parts(check):
    """Every labelled part of a check."""
    return dict(check.bonuses + check.modifiers)


BOTH = ("blue", "red")
