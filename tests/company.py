"""A small campaign to test on: `here`, a skirmish, and `there`, from which the same skirmish ends it."""

from contextlib import contextmanager
from unittest.mock import patch

from msgspec.structs import replace

from game.battle.commands import Concede
from game.battle.scenario import Controller
from game.campaign import orders
from game.campaign.journey import Journey
from game.files.campaigns import Campaign, Choice, Ending, Event, Hand, Mission, Saga, Stop
from rules.aegis.terms import Availability
from rules.dice import SeededDice
from tests.field import Field, setup
from tests.machines import ground

TOWN = {"facility": True, "depot": True, "market": Availability.RESTRICTED}
PASS, FAIL = (10, 9), (1, 2)
LEAVE = Choice("Leave")


def skirmish(frames=False):
    drawn = setup(
        ground(24, 9, a=(0, 0), d=(0, 1), e=(0, 2), m=(6, 0), **({"f": (2, 4)} if frames else {})),
        **({"f": "line-rig"} if frames else {}),
        sides={"red": {"controller": Controller.GREEDY}},
    )
    ours, theirs = drawn.scenario.sides
    ours = replace(ours, units=tuple(replace(each, name=None) for each in ours.units))
    return replace(drawn, scenario=replace(drawn.scenario, sides=(ours, theirs)))


def company(*sheets, here=TOWN, there=TOWN, choices=(), trait=None, mission=None, **campaign):
    """Its members are named A, B and so on."""
    sheets = {chr(ord("A") + index): sheet for index, sheet in enumerate(sheets)}
    events = {"event": Event("Event", "It happens to {who}.", (*choices, LEAVE), trait)} if choices else {}
    saga = Saga(
        Campaign(
            "Trek",
            tuple(Hand(name, name) for name in sheets),
            {
                "here": Stop("Here", **{"scenes": 9, "events": tuple(events), "missions": ("out",)} | here),
                "there": Stop("There", **{"scenes": 9, "missions": ("home",)} | there),
                "won": Stop("Won", ending=Ending.WON),
                "lost": Stop("Lost", ending=Ending.LOST),
            },
            {"out": Mission("", "there", "there", **mission or {}), "home": Mission("", "won", "lost")},
            events=events,
            **campaign,
        ),
        dict.fromkeys(("out", "home"), skirmish(any(each.platform for each in sheets.values()))),
        sheets,
    )
    return Journey.begin(saga)


@contextmanager
def rolling(*faces):
    """These dice first, and then passes."""
    faces = list(faces)
    with patch.object(SeededDice, "roll", lambda _, sides, purpose="": faces.pop(0) if faces else sides - 1):
        yield


def order(journey, command, *faces):
    with rolling(*faces):
        return journey.apply(command)


def spend(journey, chore, *faces):
    return order(journey, orders.Spend(orders.Chore(chore)), *faces)


def move_on(journey, *faces):
    return order(journey, orders.Forfeit(journey.state.missions[0]), *faces)


def member(journey, id=0):
    return journey.state.members[id]


def update(journey, id=0, **changes):
    camp = journey.camp()
    camp.update(id, **changes)
    journey.state = camp.state
    return journey


def tns(lines):
    return [line.roll.tn for line in lines if line.roll]


class Fight(Field):
    """The battle of a mission, whose units are named as the members are."""

    def __init__(self, journey, *squad):
        journey.apply(orders.Embark(journey.state.missions[0], squad or tuple(journey.state.present)))
        super(Field, self).__init__(journey.seating().setup, 0)
        self.journey = journey

    def end(self, won=True, *faces):
        self.apply(Concede("red" if won else "blue"))
        with rolling(*faces):
            return self.journey.conclude(self)
